"""A board's files, reached through its drive or its serial port. Paths are relative, with forward slashes."""

import base64
import os
import shutil
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from glovebox_tools.chip.link import Link
from glovebox_tools.chip.receipt import FOLDERS, digest
from glovebox_tools.errors import UserError

_CHUNK = 1024
_BATCH = 8  # files hashed in one exchange
_HELPERS = """
import binascii, os
try:
    import hashlib
    sha256 = getattr(hashlib, 'sha256', lambda: hashlib.new('sha256'))
    sha256()
except (ImportError, ValueError):
    sha256 = None
buffer = memoryview(bytearray(1024))
def found(path):
    try:
        stat = os.stat(path)
    except OSError:
        return None
    if stat[0] & 0x4000:
        return '', 0
    sha = sha256()
    with open(path, 'rb') as file:
        while size := file.readinto(buffer):
            sha.update(buffer[:size])
    return binascii.hexlify(sha.digest()).decode(), stat[6]
def part(file, start, size, take):
    file.seek(start)
    while size and (count := file.readinto(buffer[:min(size, 1024)])):
        take(buffer[:count])
        size -= count
def digests(path, spans):
    with open(path, 'rb') as file:
        for start, size in spans:
            sha = sha256()
            part(file, start, size, sha.update)
            yield binascii.hexlify(sha.digest()).decode()
def copy(path, start, size):
    with open(path, 'rb') as source:
        part(source, start, size, file.write)
def read(path, size):
    try:
        with open(path, 'rb') as file:
            return file.read(size)
    except OSError:
        return b''
def count_folders(folders):
    for path in folders:
        folders += [path + '/' + it[0] for it in os.ilistdir(path) if it[1] == 0x4000]
    return len(folders)
def make_folder(path):
    try:
        os.stat(path)
    except OSError:
        os.mkdir(path)
os.chdir('/')
"""
_READ_LIMIT = 8192  # enough for the bundle's index


class Found(NamedTuple):
    digest: str  # empty for a folder
    size: int

    @property
    def is_folder(self) -> bool:
        return not self.digest


class Span(NamedTuple):
    """Bytes that a file on the board already has."""

    path: str
    start: int
    size: int


class Volume(Protocol):
    def survey(self, paths: Iterable[str]) -> dict[str, Found]:
        """Those of these files and folders that exist."""

    def names(self, folder: str) -> list[str]: ...

    def space(self) -> tuple[int, int]:
        """The free bytes, and the size of the blocks that they are given out in."""

    def read(self, path: str) -> bytes:
        """A small file or the beginning of a large one, or nothing if it is not there."""

    def digests(self, path: str, spans: Sequence[tuple[int, int]]) -> list[str]:
        """The hash of each of these parts of a file, which are given by their start and size."""

    def make_folders(self, path: str) -> None:
        """Make the folders that lead to a file."""

    def write(self, path: str, parts: Sequence[bytes | Span], progress: Callable[[int], object]) -> None:
        """`progress` is told each number of bytes written."""

    def rename(self, path: str, new_path: str) -> None:
        """Replaces any file at `new_path`."""

    def remove(self, path: str) -> None:
        """Remove a file, or a folder that is empty."""


def tree(volume: Volume, tops: Iterable[str]) -> dict[str, Found]:
    """These folders, and everything under them."""
    found: dict[str, Found] = {}
    while level := volume.survey(tops):
        found |= level
        tops = [f"{path}/{name}" for path in level if level[path].is_folder for name in volume.names(path)]
    return found


def read_text(volume: Volume, path: str) -> str:
    return volume.read(path).decode(errors="replace")


class SerialVolume:
    def __init__(self, board: Link) -> None:
        self._board = board
        board.exec(_HELPERS)
        self.can_hash: bool = board.eval("bool(sha256)")  # `survey` needs to, and CircuitPython 9 cannot

    def survey(self, paths: Iterable[str]) -> dict[str, Found]:
        paths = sorted(paths)
        answers = []
        for at in range(0, len(paths), _BATCH):
            answers += self._board.eval(f"[found(path) for path in {paths[at : at + _BATCH]!r}]")
        return {path: Found(*answer) for path, answer in zip(paths, answers, strict=True) if answer}

    def names(self, folder: str) -> list[str]:
        return list(self._board.eval(f"os.listdir({folder!r})"))

    def space(self) -> tuple[int, int]:
        _, block, _, _, free, *_ = self._board.eval("tuple(os.statvfs('/'))")
        if not block:
            raise UserError("the board has no file system: install through BOOTSEL.")
        if self._board.identity().runtime == "micropython":
            # Its statvfs counts each LittleFS folder's two blocks twice, and a Pico W has few to lose.
            ours = [path for path, found in self.survey([*FOLDERS, "saves"]).items() if found.is_folder]
            free += 2 * self._board.eval(f"count_folders({ours!r})")
        return max(free, 0) * block, block

    def read(self, path: str) -> bytes:
        return bytes(self._board.eval(f"read({path!r}, {_READ_LIMIT})"))

    def digests(self, path: str, spans: Sequence[tuple[int, int]]) -> list[str]:
        batches = [spans[at : at + _BATCH] for at in range(0, len(spans), _BATCH)]
        return [sha for batch in batches for sha in self._board.eval(f"list(digests({path!r}, {batch!r}))")]

    def make_folders(self, path: str) -> None:
        folders = [path[:at] for at, letter in enumerate(path) if letter == "/"]
        self._board.exec(f"for folder in {folders!r}: make_folder(folder)")

    def write(self, path: str, parts: Sequence[bytes | Span], progress: Callable[[int], object]) -> None:
        self._board.exec(f"file = open({path!r}, 'wb')")
        for part in parts:
            if isinstance(part, Span):
                self._board.exec(f"copy{tuple(part)!r}")
                progress(part.size)
                continue
            # Base64 is less than half the size of the escaped literals that mpremote's own copy sends.
            for at in range(0, len(part), _CHUNK):
                chunk = part[at : at + _CHUNK]
                self._board.exec(f"file.write(binascii.a2b_base64({base64.b64encode(chunk)!r}))")
                progress(len(chunk))
        self._board.exec("file.close()")

    def rename(self, path: str, new_path: str) -> None:
        self._board.exec(f"os.rename({path!r}, {new_path!r})")

    def remove(self, path: str) -> None:
        self._board.exec(f"(os.rmdir if os.stat({path!r})[0] & 0x4000 else os.remove)({path!r})")


class DriveVolume:
    def __init__(self, root: Path) -> None:
        self._root = root

    def survey(self, paths: Iterable[str]) -> dict[str, Found]:
        found = {}
        for path in paths:
            if (self._root / path).is_dir():
                found[path] = Found("", 0)
            elif (self._root / path).is_file():
                content = self.read(path)
                found[path] = Found(digest(content), len(content))
        return found

    def names(self, folder: str) -> list[str]:
        return os.listdir(self._root / folder)

    def space(self) -> tuple[int, int]:
        # A Pico 2's drive has larger clusters, but room to spare.
        return shutil.disk_usage(self._root).free, 512

    def read(self, path: str) -> bytes:
        file = self._root / path
        return file.read_bytes() if file.is_file() else b""

    def digests(self, path: str, spans: Sequence[tuple[int, int]]) -> list[str]:
        return [digest(self._bytes_of(Span(path, *span))) for span in spans]

    def _bytes_of(self, part: bytes | Span) -> bytes:
        return self.read(part.path)[part.start :][: part.size] if isinstance(part, Span) else part

    def make_folders(self, path: str) -> None:
        (self._root / path).parent.mkdir(parents=True, exist_ok=True)

    def write(self, path: str, parts: Sequence[bytes | Span], progress: Callable[[int], object]) -> None:
        file = self._root / path
        write_through(file, b"".join(map(self._bytes_of, parts)), progress)
        # macOS can give every new file a 4 KB companion, and together they would fill a Pico W.
        file.with_name(f"._{file.name}").unlink(missing_ok=True)

    def rename(self, path: str, new_path: str) -> None:
        (self._root / path).replace(self._root / new_path)
        if (self._root / new_path).is_file():
            with (self._root / new_path).open("ab") as file:
                os.fsync(file.fileno())

    def remove(self, path: str) -> None:
        if (self._root / path).is_dir():
            (self._root / path).rmdir()
        else:  # macOS takes a file's "._" companion away with it
            (self._root / path).unlink(missing_ok=True)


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
