"""Stand-ins that let a viper kernel run as plain Python. The build removes every import of this module."""

from __future__ import annotations

from collections.abc import Callable, MutableSequence
from typing import TypeVar

_F = TypeVar("_F", bound=Callable[..., object])

# For annotating arguments: viper then reads and writes the buffer's memory directly, unsigned.
ptr8 = MutableSequence[int]
ptr16 = MutableSequence[int]
ptr32 = MutableSequence[int]


class micropython:
    @staticmethod
    def viper(function: _F) -> _F:
        return function
