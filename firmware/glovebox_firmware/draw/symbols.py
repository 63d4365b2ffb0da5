"""The font's pictures, as characters to put in a string."""

UP = "\x01"
RIGHT = "\x02"
DOWN = "\x03"
LEFT = "\x04"
TO_LEFT = "\x05"
TO_RIGHT = "\x06"
FLAG = "\x07"
FULL = "\x0e"
EMPTY = "\x0f"
TICK = "\x10"
RED_CAR = "\x11"
BLUE_CAR = "\x12"
CLUB = "\x13"
DIAMOND = "\x14"
HEART = "\x15"
SPADE = "\x16"

UP_DOWN = UP + DOWN
LEFT_RIGHT = LEFT + RIGHT
ARROWS = UP + RIGHT + DOWN + LEFT  # clockwise
