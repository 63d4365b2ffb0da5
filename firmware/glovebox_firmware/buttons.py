"""The twelve buttons. Number button n has the code n - 1."""

from typing import Final

NONE: Final = -1
UP: Final = 6
DOWN: Final = 7
LEFT: Final = 8
RIGHT: Final = 9
OK: Final = 10
BACK: Final = 11
NAMES = ("1", "2", "3", "4", "5", "6", "up", "down", "left", "right", "ok", "back")
