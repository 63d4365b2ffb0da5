"""The file that holds all the saves. The page and `glovebox flash` read and write the same one."""

from __future__ import annotations

import json
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterable, Iterator

from glovebox_firmware.saves.files import FILE_SIZE
from glovebox_firmware.saves.store import Store

MARK = "glovebox_saves"


class Newer(ValueError):
    """A later version wrote it."""


class Copy(Store):
    """Logs in memory. A new log takes the place of them all, as it does in `nvm`."""

    erases = True

    def __init__(self, logs: tuple[bytes, ...]) -> None:
        self._logs = logs

    def logs(self) -> Iterator[bytes]:
        return iter(self._logs)

    def begin(self, data: bytes) -> None:
        self._logs = (data,)


def pack(logs: Iterable[bytes]) -> bytes:
    """Newest first."""
    lines = ",\n".join(['  "%s"' % as_text(data) for data in logs])
    return ('{\n "%s": 1,\n "logs": [\n%s\n ]\n}\n' % (MARK, lines)).encode()


def unpack(text: str | bytes) -> tuple[bytes, ...]:
    """The logs in a backup. Raises Newer for a later version's, and ValueError for a damaged one."""
    try:
        found = json.loads(text)
        if found[MARK] != 1:
            raise Newer
        logs = tuple([a2b_base64(each) for each in found["logs"]])
        if [as_text(data) for data in logs] != found["logs"] or max(
            [0] + [len(data) for data in logs]
        ) > 2 * FILE_SIZE:
            raise ValueError
        return logs
    except (LookupError, TypeError, RuntimeError):  # the last is for nesting that is too deep
        raise ValueError from None


def as_text(data: bytes) -> str:
    return b2a_base64(data).decode().strip()
