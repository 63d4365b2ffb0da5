"""The three ways onto a board: BOOTSEL, a MicroPython port and a CIRCUITPY drive."""

import dataclasses
import errno
from pathlib import Path

from glovebox_tools.chip import ask, bootsel, find, link
from glovebox_tools.chip.boards import BOARDS, TITLES, Identity
from glovebox_tools.chip.image import build_image
from glovebox_tools.chip.payload import loads_bytecode, payload
from glovebox_tools.chip.uf2 import Firmware
from glovebox_tools.chip.update import update
from glovebox_tools.chip.volumes import DriveVolume, SerialVolume
from glovebox_tools.errors import UserError

_REINSTALL = "to change that, hold BOOTSEL while you plug the board in, and run this again"
_ERASES = {
    "micropython": "every file on the board, saved games included",
    "circuitpython": "every file on the board; saved games stay only if it ran CircuitPython for this model",
}


@dataclasses.dataclass(frozen=True)
class Flasher:
    """The command's options. What is None is found out or asked."""

    runtime: str | None
    board: str | None
    firmware: Path | None
    lib: Path | None
    yes: bool

    def flash(self, device: str | None) -> None:
        device = device or _only_device()
        if not Path(device).is_dir():
            self._update_port(device)
        elif chip := find.bootsel_chip(Path(device)):
            self._install(Path(device), chip)
        else:
            self._update_drive(Path(device))

    def _install(self, drive: Path, chip: str) -> None:
        given = Firmware.read(self.firmware).identity if self.firmware else Identity(None, None, None)
        runtime = self.runtime or given.runtime or "micropython"
        models = [name for name, model in BOARDS.items() if model.chip == chip]
        board = (
            self.board
            or given.board
            or ask.choose("Which model is it? A W has a metal shield.", models, "--board")
        )
        if board not in models:
            raise UserError(
                f"the board at {drive} has an {chip}, so it is no {BOARDS[board].title}: "
                f"pass --board {' or '.join(models)}, and no --firmware for another model."
            )
        image = build_image(runtime, board, self.firmware, self.lib)
        ask.confirm(
            f"Installing {TITLES[runtime]} and Glovebox on the {BOARDS[board].title} at {drive} erases "
            f"{_ERASES[runtime]}.\nTo update a Glovebox and keep everything, plug it in without BOOTSEL.",
            self.yes,
        )
        if device := bootsel.install(drive, image, runtime):
            Flasher(runtime, board, None, self.lib, self.yes).flash(device)
        else:
            print(f"Wrote {drive / bootsel.FILE}. That folder is not a mounted drive, so no board restarts.")

    def _update_port(self, port: str) -> None:
        with link.connect(port) as board:
            board.exec("import sys\nabout = sys.implementation")
            name, version, machine, mpy = board.eval(
                "(about.name, about.version, getattr(about, '_machine', ''), getattr(about, '_mpy', 0))"
            )
            if name != "micropython":
                raise UserError(f"{port} runs CircuitPython: pass its CIRCUITPY drive with --device instead.")
            self._accept(port, Identity(name, version[:2], Identity.read(machine).board))
            files = payload(name, self.lib, loads_bytecode(mpy))
            sent = update(SerialVolume(board), name, files, self.yes)
        print(f"{_outcome(port, sent)} The game is starting.")

    def _update_drive(self, drive: Path) -> None:
        identity = find.circuitpy(drive)
        if identity.runtime != "circuitpython":
            raise UserError(
                f"{drive} is not a Pico's drive: it has no INFO_UF2.TXT or boot_out.txt from one."
            )
        self._accept(drive, identity)
        files = payload("circuitpython", self.lib, bytecode=False)
        try:
            sent = update(DriveVolume(drive), "circuitpython", files, self.yes)
        except OSError as error:
            locked = error.errno in (errno.EROFS, errno.EACCES, errno.EPERM)
            remedy = "see that it is mounted for writing" if locked else "plug the board in again"
            raise UserError(
                f"cannot update {drive} ({error.strerror}): {remedy}, and run this again."
            ) from error
        print(f"{_outcome(drive, sent)} Eject the drive, and it is safe to unplug.")

    def _accept(self, device: object, identity: Identity) -> None:
        identity.check(f"the board at {device}", self.runtime, self.board, _REINSTALL)
        if not identity.board:
            print(f"The board at {device} does not call itself a Pico, so its pins may differ.")
        if self.firmware:
            print("--firmware is not used: only an install through BOOTSEL changes the runtime.")


def _only_device() -> str:
    if devices := find.drives() + find.ports("micropython"):
        return ask.choose("Which board?", devices, "--device")
    raise find.nothing_to_flash()


def _outcome(device: object, sent: int) -> str:
    if not sent:
        return f"Glovebox on {device} is up to date: every file was checked."
    return f"Updated Glovebox on {device}, keeping its saves. Files sent and checked: {sent}."
