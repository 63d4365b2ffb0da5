"""The three ways onto a board: BOOTSEL, a MicroPython port and a CIRCUITPY drive."""

import contextlib
import dataclasses
import errno
from pathlib import Path

from glovebox_tools.chip import ask, bootsel, find, image, link, receipt, restore, safekeeping, startup
from glovebox_tools.chip.backup import Backup, back_up
from glovebox_tools.chip.boards import BOARDS, TITLES, Identity
from glovebox_tools.chip.fitting import fitted_to_files, fitted_to_nvm
from glovebox_tools.chip.inventory import stored_language, stored_wiring
from glovebox_tools.chip.payload import loads_bytecode, payload
from glovebox_tools.chip.uf2 import Firmware
from glovebox_tools.chip.update import set_aside, update
from glovebox_tools.chip.volumes import DriveVolume, SerialVolume, Volume
from glovebox_tools.chip.wiring import Wiring
from glovebox_tools.errors import UserError
from glovebox_tools.languages import ENGLISH

_REINSTALL = "to change that and keep the saves, add --reinstall"
_ERASES = {
    "micropython": "every file on the board, saved games included",
    "circuitpython": "every file on the board; saved games stay only if it ran CircuitPython for this model",
}
_BOOT = "boot.py"


@dataclasses.dataclass(frozen=True)
class Flasher:
    """The command's options. What is None is found out or asked."""

    runtime: str | None
    board: str | None
    firmware: Path | None
    lib: Path | None
    yes: bool
    wiring: Wiring | None = None
    backup: Path | None = None
    restore: Path | None = None
    language: str | None = None
    # What has been said about the saves. An install ends in an update, which would otherwise say it again.
    _told: set[str] = dataclasses.field(default_factory=set)

    def flash(self, device: str | None, port: str | None = None, reinstall: bool = False) -> None:
        safekeeping.check(self.backup, self.restore)
        found = find.attached(device, port)
        if found.drive and (chip := find.bootsel_chip(found.drive)):
            self._install(found.drive, chip)
        elif reinstall:
            self._reinstall(_port_of(found))
        else:
            if self.firmware:
                print("--firmware is not used: only BOOTSEL or --reinstall changes the runtime.")
            self._update(found)

    def _install(self, drive: Path, chip: str) -> None:
        if self.backup:
            raise UserError("a board in BOOTSEL cannot be read: plug it in without BOOTSEL for --backup.")
        runtime, installing, uf2 = self._image(Identity(chip=chip), drive)
        if self.restore and runtime == "circuitpython":
            self._tell(fitted_to_nvm(safekeeping.read(self.restore)))
        ask.confirm(
            f"{installing} at {drive} erases {_ERASES[runtime]}.\n"
            "To keep the saves, plug it in without BOOTSEL: 'glovebox flash' then updates the game, and "
            "'glovebox flash --reinstall' backs them up, replaces the runtime and puts them back.",
            self.yes,
        )
        self._burn(drive, runtime, uf2)

    def _reinstall(self, port: str) -> None:
        with link.connect(port) as board:
            volume = SerialVolume(board)
            wired = dataclasses.replace(
                self,
                wiring=self.wiring or stored_wiring(volume),
                language=self.language or stored_language(volume),
            )
            runtime, installing, uf2 = wired._image(board.identity(), port)
            if runtime == "circuitpython":
                self._tell(fitted_to_nvm(safekeeping.read(self.restore) if self.restore else back_up(board)))
            ask.confirm(
                f"{installing} at {port} erases every file on it. "
                "The saves are backed up first and put back, and the wiring is kept.",
                self.yes,
            )
            kept = safekeeping.take(board, self.backup)
            others = bootsel.drives()
            board.enter_bootsel()
        source = self.restore or kept
        try:
            drive = bootsel.new_drive(others)
            dataclasses.replace(wired, backup=None, restore=source)._burn(drive, runtime, uf2)
        except UserError as error:
            flags = [f"--restore {source}"] * bool(source) + ["the same --pins"] * bool(wired.wiring)
            flags += [f"--language {wired.language}"] * (wired.language != ENGLISH)
            again = f", with {' and '.join(flags)}." if flags else "."
            raise UserError(str(error).removesuffix(".") + again) from error

    def _image(self, current: Identity, device: object) -> tuple[str, str, bytes]:
        """The runtime, the words that open the warning, and the UF2, for a board of which this is known."""
        wiring = self.wiring
        base = Firmware.read(self.firmware) if self.firmware else None
        given = base.identity if base else Identity()
        usable = current.runtime if not wiring or wiring.runs_on(current.runtime or "") else None
        runtime = self.runtime or given.runtime or usable or (wiring.runtime if wiring else "micropython")
        models = [name for name, model in BOARDS.items() if model.chip == current.chip]
        board = self.board or (given.board if base else current.board)
        if not board and not base:
            if wiring and wiring.model and (wiring.title or wiring.model in models and not current.model):
                board = wiring.model
            elif current.model:
                raise UserError(
                    f"the board at {device} is a {current.model}: pass its runtime with --firmware."
                )
            else:
                board = ask.choose("Which model is it? A W has a metal shield.", models, "--board")
        if wiring and wiring.title and board and board not in models:
            raise UserError(f"the board at {device} has an {current.chip}, so it is no {wiring.title}.")
        if board and board not in models:
            raise UserError(
                f"the board at {device} has an {current.chip}, so it is no {BOARDS[board].title}: "
                f"pass --board {' or '.join(models)}, and no --firmware for another model."
            )
        if base and base.chip != current.chip:
            raise UserError(f"{base.path} is for the {base.chip}, and the board has an {current.chip}.")
        base = image.runtime_for(runtime, board, self.firmware, wiring)
        if caveat := image.caveat(base, wiring):
            print(caveat)
        release = f"{TITLES[runtime]} {base.identity.release or ''}".strip()
        installing = f"Installing {release} and Glovebox on the {image.title_of(base, wiring)}"
        if current.runtime == runtime and current.release not in (None, base.identity.release):
            older = (base.identity.version or (0, 0)) < (current.version or (0, 0))
            print(f"The board has {current.release}{', so this is a downgrade' * older}.")
        return runtime, installing, image.image_on(base, runtime, self.lib, wiring, self.language or ENGLISH)

    def _burn(self, drive: Path, runtime: str, uf2: bytes) -> None:
        if device := bootsel.install(drive, uf2, runtime):
            dataclasses.replace(self, runtime=runtime, board=None)._update(find.attached(device))
        elif self.restore:
            print(f"The saves are not on it yet: run 'glovebox flash --restore {self.restore}'.")

    def _update(self, found: find.Attached) -> None:
        if found.drive:
            self._update_drive(found.drive, found)
            return
        with link.connect(found.port) as board:
            identity = board.identity()
            if identity.runtime != "micropython":
                raise UserError(
                    f"{found.port} runs CircuitPython, but its CIRCUITPY drive was not found: plug the board "
                    "in again, or pass its CIRCUITPY drive with --device."
                )
            if self.restore:
                restore.tidy(board)  # so that the room and the saves that are seen are the board's own
            bytecode = loads_bytecode(board.bytecode_format())
            self._finish(board, self._send(SerialVolume(board), found.port, identity, bytecode))

    def _update_drive(self, drive: Path, found: find.Attached) -> None:
        identity = find.circuitpy(drive)
        if identity.runtime != "circuitpython":
            raise find.unrecognised(drive)
        needs_port = self.backup or self.restore
        if needs_port:
            _port_of(found)
        try:
            saves = self._send(DriveVolume(drive), drive, identity, bytecode=False)
        except OSError as error:
            locked = error.errno in (errno.EROFS, errno.EACCES, errno.EPERM)
            remedy = "see that it is mounted for writing" if locked else "plug the board in again"
            remedy = "delete some files" if error.errno == errno.ENOSPC else remedy
            raise UserError(
                f"cannot update {drive} ({error.strerror}): {remedy}, and run this again."
            ) from error
        print("Eject the drive, and it is safe to unplug.")
        with contextlib.ExitStack() as stack:
            try:
                board = stack.enter_context(link.connect(_port_of(found)))
            except UserError as error:
                if needs_port:
                    raise
                print(f"Whether the game starts could not be checked, because {error}")
                return
            self._finish(board, saves)

    def _send(self, volume: Volume, device: object, identity: Identity, bytecode: bool) -> Backup | None:
        """Update the game. Gives as much of the saves to restore as the board then has room for."""
        identity.check(f"the board at {device}", self.runtime, self.board, _REINSTALL)
        assert identity.runtime
        wiring = self.wiring or stored_wiring(volume)
        if wiring:
            wiring.check_fits(identity.chip, identity.board)
            wiring.check_runs_on(identity.runtime, " --reinstall")
            if wiring.crowds(identity.board):
                print(f"{image.CROWDED}: --reinstall gives it a Pico's, and keeps the saves.")
        elif not identity.board and not volume.read(receipt.FILE):
            ask.confirm(identity.unwired, self.yes)
        language = self.language or stored_language(volume)
        files = payload(identity.runtime, self.lib, bytecode, wiring, identity.board, language)
        saves = None

        def fit_saves(free: int) -> None:
            nonlocal saves
            if self.restore:
                whole, in_nvm = safekeeping.read(self.restore), identity.runtime == "circuitpython"
                saves = self._tell(fitted_to_nvm(whole) if in_nvm else fitted_to_files(whole, free))

        if sent := update(volume, identity.runtime, files, self.yes, fit_saves):
            print(f"Updated Glovebox on {device}, keeping its saves. Files sent and checked: {sent}.")
        else:
            print(f"Glovebox on {device} is up to date: every file was checked.")
        return saves

    def _tell(self, fitted: tuple[Backup, list[str]]) -> Backup:
        """Say what a restore will leave out. No question follows, since the backup's file loses nothing."""
        saves, sentences = fitted
        for sentence in sentences:
            if sentence not in self._told:
                print(sentence, flush=True)
        self._told.update(sentences)
        return saves

    def _finish(self, board: link.Link, saves: Backup | None) -> None:
        """Move the saves as asked, then see the game start."""
        if self.backup or self.restore:
            safekeeping.take(board, self.backup)
        if saves:
            restore.restore(board, saves)
            print(
                f"The board now has the saves in {self.restore}{', as far as they fit' * bool(self._told)}."
            )
        # CircuitPython's boot.py runs only at power-on, so a restart says nothing about it.
        has_boot = board.identity().runtime == "micropython" and SerialVolume(board).survey([_BOOT])
        if has_boot and board.boot_fault:
            set_aside(SerialVolume(board), [_BOOT], f"The board's {_BOOT} {board.boot_fault}.", self.yes)
            has_boot = False
        start = startup.restart(board)
        if start.fault and has_boot and not start.is_held:
            start = self._start_without_boot(board, start)
        elif has_boot:
            print(f"The board's {_BOOT} is not Glovebox's. It was left, and runs before the game.")
        if start.fault:
            raise UserError(f"the game did not start, because {start.fault}.")
        print(f"The game is running, and {start.oled}.")

    def _start_without_boot(self, board: link.Link, failed: startup.Start) -> startup.Start:
        board.stop()
        why = f"The game did not start ({failed.fault.rpartition(': ')[0]}), perhaps because of {_BOOT}."
        moved = set_aside(SerialVolume(board), [_BOOT], why, self.yes)
        start = startup.restart(board)
        if start.fault:
            board.stop()
            SerialVolume(board).rename(moved[_BOOT], _BOOT)
            print(f"That did not help, so {_BOOT} is back.")
        return start


def _port_of(found: find.Attached) -> str:
    if not found.port:
        raise UserError(f"the serial port of the board at {found.drive} was not found: name it with --port.")
    return found.port
