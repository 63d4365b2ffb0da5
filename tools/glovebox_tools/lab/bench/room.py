"""The benchmark's measure of free flash."""

from collections.abc import Iterator

from glovebox_firmware.saves.rollover import LOGS_KEPT
from glovebox_firmware.saves.store import LOG_SIZE
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.twins import stop_at_repl
from glovebox_tools.lab.bench import figure
from glovebox_tools.lab.bench.figure import Figure

_FULL_HISTORY = f"""\
import os
os.mkdir("/saves")
os.mkdir("/saves/logs")
for number in range({LOGS_KEPT}):
    with open("/saves/logs/%d" % (number + 1), "wb") as log:
        log.write(bytes({LOG_SIZE}))
"""
_FREE = "import os\nvolume = os.statvfs('/')\nprint(volume[1] * volume[4])"


def flash(build: Build) -> Iterator[Figure]:
    """As the board's own `statvfs` gives it. CircuitPython's saves take none of its drive."""
    rig = build.rig()
    stop_at_repl(rig)
    if build.runtime == "micropython":
        rig.execute(_FULL_HISTORY)
    free = int(rig.execute(_FREE)) / 1024
    yield Figure("Free flash, with a full history", free, "KB free", figure.FREE_FLASH_KB)
