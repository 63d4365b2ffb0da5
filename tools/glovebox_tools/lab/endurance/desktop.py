"""Runs the masher, or any code that uses its port, under the desktop `micropython`."""

import importlib
import json
import pkgutil
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tqdm import tqdm

from glovebox_firmware import games, screens
from glovebox_firmware.screens.base import Screen
from glovebox_tools.chip.regroup import module_of
from glovebox_tools.chip.squeeze import shortened, squeezed
from glovebox_tools.chip.strip import ADDED, chip_files, strip, trimmer
from glovebox_tools.emulator import tour
from glovebox_tools.errors import UserError

# A Pico W's 196 KB, as the same objects take some 1.7 times the room on a desktop.
HEAP_KB = 330
GROWTH_LIMIT = 3072  # a screen that is first reached late can add a block of 2 KB to the table of names
_MASH = """
import json
from glovebox_tools.lab.endurance.masher import Masher
masher = Masher({seed}, {paths!r})
masher.run({presses}, print)
print(json.dumps([masher.counts, sorted(masher.screens), masher.heap, masher.peak]))
"""


def prepare(folder: Path, runtime: str = "micropython", driver: str = "") -> None:
    """Fill a folder with the masher, and with the firmware as this runtime's build leaves its source.

    The names that the code in `driver` uses are not shortened.
    """
    files = dict(chip_files(runtime)) | {f"{ADDED}/driver.py": repr(_MASH + driver).encode()}
    for name in ("lab/endurance/bench.py", "lab/endurance/masher.py", "emulator/ways.py"):
        path = f"glovebox_tools/{name}"
        source = (Path(__file__).parents[2] / name).read_text(encoding="utf-8")
        files[path] = strip(source, runtime, trim=trimmer(module_of(path), frozenset(), False)).encode()
    if runtime == "micropython":
        files = shortened(files, runtime)  # as for a Pico W
    for name, content in squeezed(files, runtime, deflate=False).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def run(micropython: str, folder: Path, code: str) -> Iterator[str]:
    """The lines that some code prints, with the heap capped."""
    command = [micropython, "-X", f"heapsize={HEAP_KB}k", "-c", code]
    last: list[str] = []
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        assert process.stdout
        for line in process.stdout:
            last = [*last[-5:], line.strip()]
            yield line
    if process.returncode:
        raise UserError("MicroPython stopped: " + " ".join(last))


def mash(micropython: str, folder: Path, presses: int, seed: int) -> dict[str, Any]:
    paths = [path for _, itinerary in tour.itineraries() for path in itinerary]
    with tqdm(total=presses, unit=" presses", disable=None) as bar:
        for line in run(micropython, folder, _MASH.format(seed=seed, presses=presses, paths=paths)):
            if line.strip().isdigit():
                bar.update(min(presses, int(line)) - bar.n)
    counts, seen, heap, peak = json.loads(line)
    # Within the one long boot, and after its first half, by when nearly every name is interned.
    quarter = len(heap) // 8
    early, late = heap[2 * quarter : 3 * quarter], heap[3 * quarter : 4 * quarter]
    growth = statistics.median_low(late) - statistics.median_low(early) if quarter else None
    if growth is not None and growth > GROWTH_LIMIT:
        raise UserError(f"the live heap grew by {growth} bytes.")
    return {
        **counts,
        "screens in one boot": seen,
        "screens not reached": sorted(_screen_classes() - {screen.split()[0] for screen in seen}),
        "peak live heap": peak,
        "heap growth": growth,
    }


def _screen_classes() -> set[str]:
    """The firmware's screens, but for those that others are built on."""
    for package in (screens, games):
        for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
            importlib.import_module(module.name)
    classes = [Screen]
    for found in classes:
        classes += [
            kind for kind in found.__subclasses__() if kind.__module__.startswith("glovebox_firmware")
        ]
    return {kind.__name__ for kind in classes if not kind.__subclasses__()}
