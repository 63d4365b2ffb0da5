"""What a chip has in place of `phrases`. They stay in flash until they are wanted, in any language.

The build puts each phrase's number in the call that marks it, and writes the table. That has a byte for each
count's plural form, then where each phrase begins and the last one ends, and then the phrases in UTF-8.
"""

from __future__ import annotations

from struct import unpack
from typing import Final

import glovebox_engine

_COUNTS: Final = 200
# It stays open, as opening a file takes milliseconds and a block that a crowded heap may lack.
_TABLE = open(glovebox_engine.__file__.rsplit("__init__", 1)[0] + "tables/phrases.bin", "rb")  # noqa: SIM115


def tr(number: int) -> str:
    _TABLE.seek(_COUNTS + 2 * number)
    start, end = unpack("<2H", _TABLE.read(4))
    _TABLE.seek(start)
    return _TABLE.read(end - start).decode()


def trn(first: int, count: int) -> str:
    _TABLE.seek(min(count, 100 + count % 100))
    return tr(first + _TABLE.read(1)[0])
