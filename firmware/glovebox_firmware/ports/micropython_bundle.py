"""A read-only file system for `import`, over the one file that holds the engine's and firmware's modules.

LittleFS gives every file whole 4 KB blocks, and is slow to find one among many. The bundle starts with a
hash table of SLOTS entries, which stays in flash, so the heap pays the same however many modules there are.
The build puts this module beside the bundle, and has the package's `__init__` call `mount`.
"""

from __future__ import annotations

from binascii import crc32
from collections.abc import Callable, Iterator
from io import IOBase
from struct import unpack
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from io import BufferedReader

ROOT = "/glovebox"
SLOT = "<III"  # a path's CRC, where its bytes start (0 in a free slot), and their number (0 for a folder)
SLOT_SIZE: Final = 12
SLOTS: Final = 512
_FOLDER: Final = 0x4000
_FILE: Final = 0x8000
_NO_ENTRY: Final = 2
_BUFFER_SIZE: Final = 255  # the most that `import` reads at a time


class _Member(IOBase):
    """One module's bytes. `import` reads a module to its end before it runs it, so one object serves all."""

    file: BufferedReader
    left: int
    readinto: Callable[[bytearray], int]

    def read_source(self, buffer: bytearray) -> int:
        count = min(self.file.readinto(buffer), self.left)
        self.left -= count
        return count

    def ioctl(self, request: int, argument: int) -> int:
        """`import` asks only for the size of its buffer, and to close, where any size means success."""
        return _BUFFER_SIZE


class Bundle:
    def __init__(self, file: BufferedReader) -> None:
        # The file stays open, because opening one takes a free block of 1 KB, which a worn heap may lack.
        self._member = _Member()
        self._member.file = file
        self._ready = ""  # the path at whose start the stream is

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def ilistdir(self, path: str) -> Iterator[object]:
        """The names are not stored. This is for editors that walk the board's files."""
        return iter(())

    def stat(self, path: str) -> tuple[int, ...]:
        """Also moves the stream to the start of that file."""
        member, crc = self._member, crc32(path.encode())
        file, first = member.file, crc % SLOTS
        self._ready = ""
        for slot in range(first, first + SLOTS):
            file.seek(slot % SLOTS * SLOT_SIZE)
            found, start, member.left = unpack(SLOT, file.read(SLOT_SIZE))
            if not start:
                break
            if found == crc:
                file.seek(start)
                self._ready = path
                return (_FILE if member.left else _FOLDER, 0, 0, 0, 0, 0, member.left, 0, 0, 0)
        raise OSError(_NO_ENTRY)

    def open(self, path: str, mode: str) -> _Member:
        # `import` has just called `stat`, and a second call from in here would be the C stack's deepest.
        if path != self._ready:
            self.stat(path)
        member, self._ready = self._member, ""
        # Bytecode knows its own end, so it is read with no Python call, which spares the C stack too.
        member.readinto = member.file.readinto if path.endswith(".mpy") else member.read_source
        return member


def mount(path: str) -> None:
    import vfs

    bundle = Bundle(open(path, "rb"))  # noqa: SIM115
    try:
        vfs.mount(bundle, ROOT)
    except OSError:
        pass  # it is mounted already, because the package was dropped and is being imported again
