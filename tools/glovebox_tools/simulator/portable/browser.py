"""The browser's port, as page/worker.js starts it."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from typing import Any

import glovebox_engine
from glovebox_engine import pasted
from glovebox_engine.easypass import kernel
from glovebox_engine.phrases import tr
from glovebox_firmware.port import TICKS_MASK, elapsed
from glovebox_firmware.saves.files import FileStore
from glovebox_tools.simulator.portable.box import Box
from glovebox_tools.simulator.portable.port import MemoryPort

_BATCH_MS = 60
# This runtime is slow, and frees no memory until a request is answered, so a megabyte of short lines would
# hold up a phone for minutes. The record of a long game has a few thousand characters.
_MOST_TEXT = 50_000
_TOO_LONG = tr(
    "%s has over 50,000 characters besides its comments, which is too many for this page: shorten it."
)
_TABLES = glovebox_engine.__file__.rpartition("/")[0] + "/tables/"


def search_with(native: Callable[..., int]) -> None:
    """Have the search use the kernel as JavaScript, which is given the addresses of its buffers."""
    from uctypes import addressof  # type: ignore[import-not-found]

    def search(*arguments: Any) -> int:
        return native(*[addressof(buffer) for buffer in arguments[:-1]] + [arguments[-1]])

    kernel.search = search  # type: ignore[assignment]


class BrowserPort(MemoryPort):
    runtime = "browser"

    def __init__(self, store: FileStore, entropy: Callable[[], int]) -> None:
        super().__init__(store)
        self._entropy = entropy

    def ticks(self) -> int:
        now: int = time.ticks_ms()  # type: ignore[attr-defined]
        return now & TICKS_MASK

    def entropy(self) -> int:
        return self._entropy()

    def read_table(self, name: str, offset: int, into: bytearray) -> None:
        with open(_TABLES + name, "rb") as file:
            file.seek(offset)
            file.readinto(into)


class WatchedStore(FileStore):
    """The folder is in memory, so the worker has to know when to copy it to the browser's storage."""

    more_logs = 32  # each link that is opened stores its game again
    written = False

    def append(self, data: bytes) -> None:
        self.written = True
        super().append(data)

    def begin(self, data: bytes | list[bytes]) -> None:
        self.written = True
        super().begin(data)


class BrowserBox(Box):
    def __init__(self, folder: str, entropy: Callable[[], int]) -> None:
        self._store = WatchedStore(folder)
        super().__init__(BrowserPort(self._store, entropy))

    def step(self) -> int:
        """Sending a state costs as much as a slice of thinking, so a think gets several turns at a time."""
        began = self._port.ticks()
        wait = super().step()
        while not wait and self._thinks() and elapsed(self._port.ticks(), began) < _BATCH_MS:
            wait = super().step()
        return wait

    def _thinks(self) -> bool:
        return bool(self.app.screen.working or self.app.screen.backdrop.behind)

    def answer_json(self, request: str, text: str | None = None) -> str:
        """The request's `text` field comes apart from its JSON, as a long string is slow to parse."""
        asked = json.loads(request)
        if text is not None:
            if asked["ask"] in ("open", "gather") and pasted.exceeds(text, _MOST_TEXT):
                return json.dumps({"error": _TOO_LONG % asked["name"]})
            asked["text"] = text
        return json.dumps(self.answer(asked))

    def news_json(self) -> str:
        """The state, or "" if it has not changed."""
        return json.dumps(self.state()) if self.changed() else ""

    def wrote(self) -> bool:
        written, self._store.written = self._store.written, False
        return written
