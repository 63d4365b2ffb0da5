"""Reads a table that the build has deflated to fit a Pico W.

The file has the size of a record, then where each piece starts, then the pieces. A piece holds one byte,
such as the first, from each of 1,024 records, as like bytes pack better together.
"""

from __future__ import annotations

import struct
import zlib
from typing import Final

_PIECE: Final = 1024


def read_deflated(path: str, offset: int, into: bytearray) -> None:
    with open(path, "rb") as table:
        size, loaded, piece = table.read(4)[0], -1, b""
        for done in range(len(into)):
            record, byte = divmod(offset + done, size)
            number = record // _PIECE * size + byte
            if number != loaded:
                table.seek(4 + 4 * number)
                start, end = struct.unpack("<2I", table.read(8))
                table.seek(start)
                loaded, piece = number, zlib.decompress(table.read(end - start), -10)
            if record % _PIECE >= len(piece):
                raise OSError(path + " is cut short")
            into[done] = piece[record % _PIECE]
