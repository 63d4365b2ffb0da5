"""Builds the game for an emulated Pico from the runtime images in a folder."""

from dataclasses import dataclass
from pathlib import Path

from glovebox_tools.chip.boards import BOARDS
from glovebox_tools.chip.downloads import RUNTIME_URLS, SSD1306_URL
from glovebox_tools.chip.image import build_image
from glovebox_tools.chip.uf2 import Firmware
from glovebox_tools.emulator.chip import with_uf2
from glovebox_tools.errors import UserError


@dataclass(frozen=True)
class Build:
    runtime: str
    firmware: Path  # the runtime alone; the drivers are beside it
    uf2: bytes

    @property
    def flash(self) -> bytes:
        """A new board's flash after the install, ready for a Rig."""
        return with_uf2(b"", self.uf2)


def build(runtime: str, folder: Path) -> Build:
    """What `glovebox build` makes for a Pico, on the newest of the folder's images of this runtime."""
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder: --images takes the folder that holds the runtimes.")
    images = [Firmware.read(path) for path in sorted(folder.glob("*.uf2"))]
    suitable = [
        image for image in images if (image.identity.runtime, image.identity.board) == (runtime, "pico")
    ]
    if not suitable:
        url = RUNTIME_URLS[runtime].format(id=BOARDS["pico"].ids[runtime])
        raise UserError(f"{folder} has no {runtime} image for a Pico: put {url} in it.")
    if runtime == "micropython" and not (folder / "ssd1306.py").is_file():
        raise UserError(f"{folder} has no ssd1306.py: put {SSD1306_URL} in it.")
    firmware = max(suitable, key=lambda image: image.identity.version or (0, 0)).path
    return Build(runtime, firmware, build_image(runtime, "pico", firmware, folder))
