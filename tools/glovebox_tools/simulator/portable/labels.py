"""Finds the button for a tap on a label such as "OK next". Each label begins with its button's name."""

from __future__ import annotations

from glovebox_firmware.buttons import BACK, DOWN, LEFT, NONE, OK, RIGHT, UP
from glovebox_firmware.draw import symbols
from glovebox_firmware.draw.oled import columns

_NAMES = {
    "OK": OK,
    "BACK": BACK,
    symbols.UP: UP,
    symbols.DOWN: DOWN,
    symbols.LEFT: LEFT,
    symbols.RIGHT: RIGHT,
}
_NAMES.update({f"{button + 1}=": button for button in range(6)})
_REACH = 8  # columns by which a finger may miss


def labels(line: list[tuple[int, str]]) -> list[tuple[int, int, int]]:
    """The first column, the end and the button of each. One runs from its name up to the next."""
    found = []
    for x, text in line:
        starts = [(at, name) for at in range(len(text)) for name in _NAMES if text.startswith(name, at)]
        for (at, name), (end, _) in zip(starts, starts[1:] + [(len(text), "")]):
            found.append((x + len(columns(text[:at])), x + len(columns(text[:end].rstrip())), _NAMES[name]))
    return found


def button_at(line: list[tuple[int, str]], x: int) -> int:
    misses = [(max(start - x, x + 1 - end, 0), button) for start, end, button in labels(line)]
    return min(misses + [(_REACH, NONE)])[1]
