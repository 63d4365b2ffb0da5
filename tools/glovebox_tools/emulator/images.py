"""Builds the game for an emulated board from the runtime images in a folder."""

import functools
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from unittest import mock

from glovebox_tools.chip import regroup
from glovebox_tools.chip.boards import BOARDS, TITLES, Version
from glovebox_tools.chip.downloads import SSD1306_URL, runtime_url
from glovebox_tools.chip.image import build_image, download_for
from glovebox_tools.chip.payload import ENTRY, Files, payload
from glovebox_tools.chip.squeeze import is_tight, moves_in
from glovebox_tools.chip.strip import chip_files
from glovebox_tools.chip.uf2 import Firmware
from glovebox_tools.chip.wiring import Wiring, load
from glovebox_tools.emulator.boards import PICOS, XIAO
from glovebox_tools.emulator.chip import with_uf2
from glovebox_tools.emulator.rig import Rig
from glovebox_tools.errors import UserError
from glovebox_tools.languages import spoken


@dataclass(frozen=True)
class Build:
    runtime: str
    firmware: Path  # the runtime alone; the drivers are beside it
    uf2: bytes
    board: str = "pico"
    version: Version = (0, 0)
    wiring: Wiring | None = field(default=None, compare=False)  # which is in `uf2`
    _files: Files = field(default_factory=dict, compare=False, repr=False)  # kept, as they take seconds

    @property
    def label(self) -> str:
        where = Path(self.wiring.name).name if self.wiring and self.wiring.parts else self.board
        where += f" on {self.board}" * (where != self.board != "pico")
        return "{} {}.{} {}".format(self.runtime, *self.version, where)

    @property
    def names_displays(self) -> bool:
        return bool(self.wiring and self.wiring.names_displays)

    @property
    def seeks_radio(self) -> bool:
        """Whether the runtime looks for a radio as it starts. None is emulated, so it leaks PIO machines.

        If it also waits for safe mode, it leaks so many that the LEDs get none.
        """
        return (self.runtime, self.board) == ("circuitpython", "pico-w")

    @functools.cached_property
    def flash(self) -> bytes:
        """A new board's flash after the install, ready for a Rig."""
        return with_uf2(b"", self.uf2)

    def probed(self, code: str) -> "Build":
        """The same, with some code at the top of each file that the runtime starts the app from."""

        def with_code(*options: Any) -> Files:
            if not self._files:
                self._files.update(payload(*options))
            starts = (ENTRY[self.runtime], "glovebox_firmware/ports/circuitpython_resume.py")
            return {name: code.encode() * (name in starts) + data for name, data in self._files.items()}

        with mock.patch("glovebox_tools.chip.image.payload", with_code):
            return replace(
                self,
                uf2=build_image(
                    self.runtime, None, self.firmware, self.firmware.parent, self.wiring, spoken()
                ),
            )

    def module(self, name: str) -> str:
        """The name by which a probe or the REPL must import one of our modules on this board."""
        return regroup.name_of(name, self._moved)

    @functools.cached_property
    def _moved(self) -> regroup.Moves:
        return moves_in(dict(chip_files(self.runtime))) if is_tight(self.runtime, self.board) else ()

    def rig(self, flash: bytes | None = None, **options: Any) -> Rig:
        """A box that is wired for this build, at the moment of power-on."""
        return Rig(flash or self.flash, wiring=self.wiring, **options)


def build(
    runtime: str,
    folder: Path,
    board: str = "pico",
    version: Version | None = None,
    wiring: Wiring | None = None,
) -> Build:
    """What `glovebox build` makes, in the simulator's language.

    With no `version`, it is on the pinned runtime, or else the newest.
    """
    wiring = wiring or (load(XIAO) if board == XIAO else None)
    download = download_for(runtime, board, wiring) or board
    is_pico = download in BOARDS
    title = BOARDS[board].title if is_pico else wiring and wiring.title or "XIAO RP2040"
    pinned = "one" if board == XIAO or version else runtime_url(runtime, download)
    suitable = [
        image
        for image in _images(folder)
        if image.identity.runtime == runtime
        and (image.identity.board == board if is_pico else title.lower() in image.identity.title.lower())
        and version in (None, image.identity.version)
    ]
    if not suitable:
        wanted = f"{runtime} {version[0]}.{version[1]}" if version else runtime
        raise UserError(f"{folder} has no {wanted} image for a {title}: put {pinned} in it.")
    if runtime == "micropython" and (not wiring or wiring.sda >= 0) and not (folder / "ssd1306.py").is_file():
        raise UserError(f"{folder} has no ssd1306.py: put {SSD1306_URL} in it.")
    image = max(suitable, key=lambda image: (pinned.endswith("/" + image.path.name), image.identity.version))
    uf2 = build_image(runtime, board if is_pico else None, image.path, folder, wiring, spoken())
    return Build(runtime, image.path, uf2, board, image.identity.version or (0, 0), wiring)


def on_offer(folder: Path) -> list[tuple[str, str, Version | None]]:
    """The runtime, board and version of each of the folder's images for a Pico or Pico W."""
    found = {(it.runtime, it.board, it.version) for it in (image.identity for image in _images(folder))}
    return [
        (runtime, board, version)
        for runtime in TITLES
        for board in PICOS
        for version in sorted((it[2] for it in found if it[:2] == (runtime, board) and it[2]), reverse=True)
    ]


def _images(folder: Path) -> list[Firmware]:
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder: --images takes the folder that holds the runtimes.")
    return [Firmware.read(path) for path in sorted(folder.glob("*.uf2"))]
