"""Puts a backup in place of a board's saves: wholly, or not at all."""

from base64 import b64decode, b64encode
from pathlib import Path

from mpremote.transport import TransportExecError
from mpremote.transport_serial import SerialTransport
from tqdm import tqdm

from glovebox_firmware.ports import micropython_restore
from glovebox_firmware.ports.micropython_restore import NEW, SAVES, WORK
from glovebox_firmware.saves.store import LOG_SIZE
from glovebox_tools.chip.backup import Backup, back_up, keeps_nvm
from glovebox_tools.chip.link import is_out_of_room
from glovebox_tools.chip.strip import strip
from glovebox_tools.errors import UserError

_PIECE = 1024  # bytes sent in one command
_GARBLED = "the saves did not reach the board as they were sent, so it keeps its own: try another cable."


def restore(board: SerialTransport, backup: Backup) -> None:
    """The backup must fit, as fitting.py makes it."""
    if keeps_nvm(board):
        _to_nvm(board, backup)
        return
    tidy(board)
    try:
        _stage(board, backup)
        board.exec("exchange()")
    except (TransportExecError, UserError) as error:  # if the link is lost, the box tidies up as it starts
        board.exec("tidy()")
        if isinstance(error, TransportExecError) and is_out_of_room(error):
            raise UserError(
                "the board filled up, so it keeps its own saves: delete some files, and run this again."
            ) from error
        raise
    board.exec("tidy()")


def tidy(board: SerialTransport) -> None:
    """On MicroPython, clear away what an earlier restore left when it was cut short."""
    board.exec(board_source() + "tidy()")


def board_source() -> str:
    """The firmware's own `exchange` and `tidy`, as code for the REPL, where the game is out of reach."""
    source = Path(micropython_restore.__file__).read_text(encoding="utf-8")
    return "const = int\n" + strip(source, "micropython")


def _to_nvm(board: SerialTransport, backup: Backup) -> None:
    """The sector is written in one go, once all its bytes are known to be on the board."""
    sector = b"".join(backup.logs).ljust(LOG_SIZE, b"\xff")
    _send(board, sector)
    if b64decode(board.eval("binascii.b2a_base64(data)")) != sector:
        raise UserError(_GARBLED)
    board.exec(f"nvm()[0:{LOG_SIZE}] = data")
    if back_up(board) != backup:
        raise UserError("the saves read back from the board differ from those sent: restore them again.")


def _stage(board: SerialTransport, backup: Backup) -> None:
    """Write the logs beside the board's own, and read them back."""
    board.exec(f"{SAVES[1:]!r} in names('/') or os.mkdir({SAVES!r})\nos.mkdir({WORK!r})\nos.mkdir({NEW!r})")
    oldest_first = tqdm(backup.logs[::-1], "Restoring", unit="file", leave=False, disable=None)
    for number, data in enumerate(oldest_first, 1):
        _send(board, data)
        board.exec(f"with open('{NEW}/{number}', 'wb') as target:\n    target.write(data)")
        if b64decode(board.eval(f"file('{NEW}/{number}', {len(data) + 1})")) != data:
            raise UserError(_GARBLED)


def _send(board: SerialTransport, data: bytes) -> None:
    """Leave these bytes in the board's `data`."""
    board.exec("data = bytearray()")
    for at in range(0, len(data), _PIECE):
        board.exec(f"data.extend(binascii.a2b_base64({b64encode(data[at : at + _PIECE])!r}))")
