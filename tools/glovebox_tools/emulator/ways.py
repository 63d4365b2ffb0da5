"""Finds the way about the menus by their labels. The masher runs this under MicroPython as well."""

from __future__ import annotations

from typing import Any

from glovebox_firmware.buttons import BACK, DOWN, OK, UP

EXITS = ("Save and go home", "Go home", "Leave")


def name_of(screen: Any) -> str:
    view = getattr(screen, "view", None)
    return type(screen).__name__ + (" " + view.game.NAME if view else "")


def row_of(screen: Any, label: str, otherwise: int = -1) -> int:
    for row, entry in enumerate(getattr(screen, "entries", ())):
        if label in getattr(entry.label, "english", entry.label):
            return row
    return otherwise


def towards(screen: Any, row: int, button: int) -> int:
    """The arrow that moves a menu's pointer nearer to a row, or `button` once it is there."""
    below = (row - screen.at) % len(screen.entries)
    if not below:
        return button
    return DOWN if (2 * below <= len(screen.entries)) != bool(screen.flipped) else UP


def homeward(screen: Any) -> int:
    """The next press on the way to the home screen."""
    for label in EXITS:
        if (row := row_of(screen, label)) >= 0:
            return towards(screen, row, OK)
    return OK if name_of(screen) == "Welcome" else BACK
