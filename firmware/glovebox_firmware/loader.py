"""The one place that brings screens and games into memory, and drops them again."""

from __future__ import annotations

import gc
import sys
from typing import Any

from glovebox_engine.catalog import NAMES

_SCREENS = "glovebox_firmware.screens."


class Loader:
    def __init__(self) -> None:
        self._core = list(sys.modules)
        self._loaded: set[str] = set()

    def has(self, name: str) -> bool:
        return name in self._loaded

    def load(self, name: str) -> Any:
        """A module under `screens`, such as "pause" or "gearit.view". One game's drives out another's."""
        if name not in self._loaded:
            game, _, part = name.partition(".")
            others = [other for other in NAMES if part and other != game]
            self._loaded = {kept for kept in self._loaded if kept.split(".")[0] not in others}
            _forget([module for module in self._extras() for word in module.split(".") if word in others])
            self._loaded.add(name)
        return __import__(_SCREENS + name, None, None, ("_",))

    def keep_only(self, *names: str) -> None:
        """Forget the modules that `load` has brought in, but for these."""
        others = [name for name in self._loaded if name not in names]
        if others:
            self._loaded.difference_update(others)
            _forget([_SCREENS + name for name in others])

    def drop_opponent(self, game: str) -> None:
        _forget([module for module in self._extras() if module.endswith(game + ".opponent")])

    def drop(self, *names: str) -> None:
        """Forget every module of ours that was loaded after power-on, but for these."""
        self._loaded.intersection_update(names)
        kept = [_SCREENS + name for name in names]
        _forget([module for module in self._extras() if module not in kept])

    def _extras(self) -> list[str]:
        return [name for name in sys.modules if name.startswith("glovebox_") and name not in self._core]


def _forget(names: list[str]) -> None:
    if sys.implementation.name == "cpython":
        return  # CPython's modules are shared with whatever else the process runs
    for name in names:
        del sys.modules[name]
        package, _, child = name.rpartition(".")
        if package in sys.modules:
            delattr(sys.modules[package], child)
    gc.collect()  # also so that what is loaded next is not scattered among garbage
