"""Marks what only some boxes need. The build leaves it off the others, and this module off them all."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import TypeVar

    _F = TypeVar("_F", bound=Callable[..., object])


def page_only(function: _F) -> _F:
    """For the page in a browser."""
    return function


def key_lights_only(function: _F) -> _F:
    """For a box with a light under each key."""
    return function
