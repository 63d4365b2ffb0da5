"""Copies a board's saves over serial, from either runtime."""

import json
import tempfile
from base64 import b64decode, b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mpremote.transport_serial import SerialTransport
from tqdm import tqdm

from glovebox_firmware.saves.files import FILE_SIZE, FileStore
from glovebox_firmware.saves.nvm import NvmStore
from glovebox_firmware.saves.saves import Saves
from glovebox_firmware.saves.store import LOG_SIZE, Store
from glovebox_tools.errors import UserError
from glovebox_tools.files import Kind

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
        logs = [b64encode(data).decode() for data in self.logs]
        return json.dumps({"glovebox_saves": 1, "logs": logs}, indent=1).encode() + b"\n"

    @staticmethod
    def unpack(data: bytes, name: str) -> "Backup":
        try:
            found = json.loads(data)
            if found["glovebox_saves"] != 1:
                raise UserError(f"{name} is from a newer Glovebox: update glovebox-games here.")
            return Backup(tuple(b64decode(text, validate=True) for text in found["logs"]))
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise UserError(f"{name} is not {BACKUP.name}, or is damaged.") from error


class Copy(Store):
    """Logs in memory. A new log takes the place of them all, as it does in `nvm`."""

    erases = True

    def __init__(self, logs: tuple[bytes, ...]) -> None:
        self._logs = logs

    def logs(self) -> Iterator[bytes]:
        return iter(self._logs)

    def begin(self, data: bytes) -> None:
        self._logs = (data,)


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
