"""The font's pictures, as characters to put in a string."""

from typing import Final

UP: Final = "\x01"
RIGHT: Final = "\x02"
DOWN: Final = "\x03"
LEFT: Final = "\x04"
TO_LEFT: Final = "\x05"
TO_RIGHT: Final = "\x06"
FLAG: Final = "\x07"
FULL: Final = "\x0e"
EMPTY: Final = "\x0f"
TICK: Final = "\x10"
RED_CAR: Final = "\x11"
BLUE_CAR: Final = "\x12"
CLUB: Final = "\x13"
DIAMOND: Final = "\x14"
HEART: Final = "\x15"
SPADE: Final = "\x16"

UP_DOWN: Final = UP + DOWN
LEFT_RIGHT: Final = LEFT + RIGHT
ARROWS: Final = UP + RIGHT + DOWN + LEFT  # clockwise
