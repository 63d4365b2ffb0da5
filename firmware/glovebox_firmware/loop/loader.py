"""The one place that drops modules from memory: those that a flow imported go when it ends."""

from __future__ import annotations

import sys
from typing import Final

REGROUPED: Final = "_gb"  # the package into which the build for a small heap moves most modules
_OURS = ("glovebox_engine", "glovebox_firmware", "glovebox_games", REGROUPED)


class Loader:
    def __init__(self) -> None:
        self._before: list[list[str]] = []  # for each open flow, the modules that were there as it began

    @property
    def depth(self) -> int:
        return len(self._before)

    def begin(self) -> None:
        names = [""] * len(sys.modules)  # a list that grew would need a hole of twice the size
        for at, name in enumerate(sys.modules):
            names[at] = name
        self._before.append(names)

    def end(self, depth: int) -> None:
        """End all flows but the outermost `depth`."""
        if depth >= len(self._before):
            return
        kept = self._before[depth]
        del self._before[depth:]
        if sys.implementation.name == "cpython":
            return  # CPython's modules are shared with whatever else the process runs
        for name in [name for name in sys.modules if name not in kept and name.split(".")[0] in _OURS]:
            del sys.modules[name]
            package, _, child = name.rpartition(".")
            if package in kept and hasattr(sys.modules[package], child):
                delattr(sys.modules[package], child)
