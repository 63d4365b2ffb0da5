"""The one place that brings screens and games into memory, and drops them again."""

from __future__ import annotations

import gc
import sys
from typing import Any

_SCREENS = "glovebox_firmware.screens."


class Loader:
    def __init__(self) -> None:
        self._core = list(sys.modules)
        self._loaded: set[str] = set()

    def has(self, name: str) -> bool:
        return name in self._loaded

    def load(self, name: str) -> Any:
        """A module under `screens`, such as "pause" or "gearit.view"."""
        self._loaded.add(name)
        return __import__(_SCREENS + name, None, None, ("_",))

    def drop(self) -> None:
        """Forget every module of ours that was loaded after power-on."""
        self._loaded.clear()
        if sys.implementation.name == "cpython":
            return  # here the modules are shared with whatever else the process runs
        for name in list(sys.modules):
            if name.startswith("glovebox_") and name not in self._core:
                del sys.modules[name]
                package, _, child = name.rpartition(".")
                if package in self._core:
                    delattr(sys.modules[package], child)
        gc.collect()
