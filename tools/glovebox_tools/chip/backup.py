"""Copies a board's saves over serial, from either runtime."""

import tempfile
from base64 import b64decode
from dataclasses import dataclass
from pathlib import Path

from mpremote.transport_serial import SerialTransport
from tqdm import tqdm

from glovebox_firmware.saves.files import FILE_SIZE, FileStore
from glovebox_firmware.saves.nvm import NvmStore
from glovebox_firmware.saves.saves import Saves
from glovebox_firmware.saves.store import LOG_SIZE
from glovebox_tools.errors import UserError
from glovebox_tools.files import Kind
from glovebox_tools.simulator.portable import backup
from glovebox_tools.simulator.portable.backup import Copy

BACKUP = Kind("a backup of Glovebox's saves", rb'\{\s*"glovebox_saves"')
_FOLDER = "/saves"
# The board only hands over bytes, so this works whichever Glovebox it has, and with a broken one.
_HELPERS = f"""
import binascii, os, sys
ABSENT = (2, 19, 20)  # no such file, no file system, or a file where the folder would be
def names(folder):
    try:
        return os.listdir(folder)
    except OSError as error:
        if error.errno not in ABSENT:
            raise
        return []
def nvm():
    import microcontroller
    return microcontroller.nvm
def file(path, size={FILE_SIZE}):
    try:
        with open(path, 'rb') as source:
            return binascii.b2a_base64(source.read(size))
    except OSError as error:
        return b'' if error.errno in ABSENT else b'Pz8/'  # "???", which reads as damage
"""


@dataclass(frozen=True)
class Backup:
    logs: tuple[bytes, ...]  # newest first, exactly as they were stored

    @property
    def is_empty(self) -> bool:
        return not self.logs

    def saves(self) -> Saves:
        """For reading. A change to them goes nowhere."""
        return Saves(Copy(self.logs))

    def pack(self) -> bytes:
        return backup.pack(self.logs)

    @staticmethod
    def unpack(data: bytes, name: str) -> "Backup":
        try:
            return Backup(backup.unpack(data))
        except backup.Newer as error:
            raise UserError(f"{name} is from a newer Glovebox: update glovebox-games here.") from error
        except ValueError as error:
            raise UserError(f"{name} is not {BACKUP.name}, or is damaged.") from error


def back_up(board: SerialTransport) -> Backup:
    """Changes nothing on the board."""
    if keeps_nvm(board):
        sector = b64decode(board.eval(f"binascii.b2a_base64(nvm()[0:{LOG_SIZE}])"))
        return Backup(tuple(NvmStore(bytearray(sector)).logs()))
    with tempfile.TemporaryDirectory() as copy:
        Path(copy, "logs").mkdir()
        for name in tqdm(["tail", *_log_files(board)], "Reading", unit="file", leave=False, disable=None):
            Path(copy, name).write_bytes(b64decode(board.eval(f"file('{_FOLDER}/{name}')")))
        return Backup(tuple(FileStore(copy).logs()))


def keeps_nvm(board: SerialTransport) -> bool:
    """Also readies the board for `nvm()`, `names()` and `file()`."""
    board.exec(_HELPERS)
    return bool(board.eval("sys.implementation.name") == "circuitpython")


def _log_files(board: SerialTransport) -> list[str]:
    return [f"logs/{name}" for name in board.eval(f"names('{_FOLDER}/logs')") if name.isdecimal()]
