"""A board's files, reached through its drive or its serial port. Paths are relative, with forward slashes."""

import base64
import contextlib
import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple, Protocol

from mpremote.transport_serial import SerialTransport

from glovebox_tools.chip.payload import digest

_CHUNK = 1024
# Each hash is printed as soon as it is known, because mpremote gives up after ten silent seconds.
_HELPERS = """
import binascii, hashlib, os
def survey(paths):
    buffer = memoryview(bytearray(1024))
    while paths:
        path = paths.pop()
        try:
            stat = os.stat(path)
        except OSError:
            continue
        if stat[0] & 0x4000:
            paths.extend(path + '/' + name for name in os.listdir(path))
            continue
        sha = hashlib.sha256()
        with open(path, 'rb') as file:
            while size := file.readinto(buffer):
                sha.update(buffer[:size])
        print(binascii.hexlify(sha.digest()).decode(), stat[6], path)
def make_folder(path):
    try:
        os.stat(path)
    except OSError:
        os.mkdir(path)
def remove(path):
    os.remove(path)
    try:
        while '/' in path:
            path = path.rsplit('/', 1)[0]
            os.rmdir(path)
    except OSError:
        pass
os.chdir('/')
"""


class Found(NamedTuple):
    digest: str
    size: int


class Volume(Protocol):
    def survey(self, paths: Iterable[str]) -> dict[str, Found]:
        """Those of these files that exist, and every file under these folders."""

    def space(self) -> tuple[int, int]:
        """The free bytes, and the size of the blocks that they are given out in."""

    def read(self, path: str) -> bytes: ...

    def write(self, path: str, content: bytes, progress: Callable[[int], object]) -> None:
        """Write a file, making its folders. `progress` is told each number of bytes sent."""

    def rename(self, path: str, new_path: str) -> None:
        """Replaces any file at `new_path`."""

    def remove(self, path: str) -> None:
        """Remove a file, and the folders that this leaves empty."""


class SerialVolume:
    def __init__(self, board: SerialTransport) -> None:
        self._board = board
        board.exec(_HELPERS)

    def survey(self, paths: Iterable[str]) -> dict[str, Found]:
        lines = self._board.exec(f"survey({list(paths)!r})").decode(errors="replace").splitlines()
        return {path: Found(sha, int(size)) for sha, size, path in (line.split(" ", 2) for line in lines)}

    def space(self) -> tuple[int, int]:
        _, block, _, _, free, *_ = self._board.eval("tuple(os.statvfs('/'))")
        return free * block, block

    def read(self, path: str) -> bytes:
        return bytes(self._board.eval(f"open({path!r}, 'rb').read()"))

    def write(self, path: str, content: bytes, progress: Callable[[int], object]) -> None:
        folders = [path[:at] for at, letter in enumerate(path) if letter == "/"]
        self._board.exec(f"for folder in {folders!r}: make_folder(folder)\nfile = open({path!r}, 'wb')")
        # Base64 is less than half the size of the escaped literals that mpremote's own copy sends.
        for at in range(0, len(content), _CHUNK):
            chunk = content[at : at + _CHUNK]
            self._board.exec(f"file.write(binascii.a2b_base64({base64.b64encode(chunk)!r}))")
            progress(len(chunk))
        self._board.exec("file.close()")

    def rename(self, path: str, new_path: str) -> None:
        self._board.exec(f"os.rename({path!r}, {new_path!r})")

    def remove(self, path: str) -> None:
        self._board.exec(f"remove({path!r})")


class DriveVolume:
    def __init__(self, root: Path) -> None:
        self._root = root

    def survey(self, paths: Iterable[str]) -> dict[str, Found]:
        tops = [self._root / path for path in paths]
        files = [
            file for top in tops for file in (top.rglob("*") if top.is_dir() else [top]) if file.is_file()
        ]
        contents = {file.relative_to(self._root).as_posix(): file.read_bytes() for file in files}
        return {path: Found(digest(content), len(content)) for path, content in contents.items()}

    def space(self) -> tuple[int, int]:
        # A Pico 2's drive has larger clusters, but room to spare.
        return shutil.disk_usage(self._root).free, 512

    def read(self, path: str) -> bytes:
        return (self._root / path).read_bytes()

    def write(self, path: str, content: bytes, progress: Callable[[int], object]) -> None:
        file = self._root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        write_through(file, content, progress)
        # macOS can give every new file a 4 KB companion, and together they would fill a Pico W.
        file.with_name(f"._{file.name}").unlink(missing_ok=True)

    def rename(self, path: str, new_path: str) -> None:
        (self._root / path).replace(self._root / new_path)
        with (self._root / new_path).open("ab") as file:
            os.fsync(file.fileno())

    def remove(self, path: str) -> None:
        # macOS takes a file's "._" companion away with it.
        (self._root / path).unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            for folder in Path(path).parents[:-1]:
                (self._root / folder).rmdir()


def write_through(path: Path, content: bytes, progress: Callable[[int], object]) -> None:
    """Write bare bytes, with no attributes, and wait for the drive to have them. Systems delay FAT writes."""
    step = 64 * 1024
    with path.open("wb") as file:
        for at in range(0, len(content) or 1, step):
            written = file.write(content[at : at + step])
            file.flush()
            os.fsync(file.fileno())
            progress(written)
        if hasattr(os, "posix_fadvise"):  # so that Linux reads it back from the drive, not from memory
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
