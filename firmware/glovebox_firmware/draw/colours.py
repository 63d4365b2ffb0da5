"""The matrix's colours. A frame is 81 of these indices, row by row."""

from __future__ import annotations

from typing import Final

OFF: Final = 0
GRAY: Final = 1
GREEN_ZONE: Final = 2
RED_ZONE: Final = 3
BLUE: Final = 4
RED: Final = 5
WHITE: Final = 6
GREEN: Final = 7
PLAYER: Final = 8  # and the next, for Player 2
TRAIL: Final = 10  # the players' colours, faint
SOFT: Final = 12
AMBER: Final = 13
LETTERS = ".#<>BRWG12absA"  # each index's letter in a picture

# R, G and B for each index at the middle brightness.
_USUAL = bytes((
    0, 0, 0,    4, 4, 4,    0, 10, 0,   9, 0, 0,    0, 8, 80,   80, 0, 0,   60, 60, 60,
    0, 60, 0,   64, 44, 0,  52, 0, 60,  14, 10, 0,  12, 0, 14,  18, 18, 18,  80, 34, 0,
))  # fmt: skip
# These stay apart under each kind of colour blindness, at the lowest brightness too. A test holds them so.
_COLOUR_BLIND = bytes((
    0, 0, 0,    3, 3, 3,    2, 19, 10,  20, 1, 0,   0, 30, 100, 110, 12, 4, 90, 90, 90,
    0, 70, 50,  90, 62, 0,  79, 16, 50, 20, 17, 0,  8, 0, 10,   18, 18, 18,  90, 62, 0,
))  # fmt: skip
_EIGHTHS = (3, 5, 8, 12, 18)  # by brightness setting


def palette(colour_blind: int, brightness: int, own: bytes = b"") -> bytes:
    """R, G, B triples. A colour that is lit at all stays lit at the lowest brightness.

    `own` takes the place of the two players' colours and their trails.
    """
    scale, colours = _EIGHTHS[brightness], _COLOUR_BLIND if colour_blind else _USUAL
    colours = colours[: 3 * PLAYER] + own + colours[3 * PLAYER + len(own) :]
    return bytes([value * scale + 7 >> 3 for value in colours])


def picture(rows: str) -> bytes:
    """A frame from nine words of nine letters."""
    frame, colours = bytearray(rows.replace(" ", "").encode()), bytearray(b"\xff" * 256)
    for colour, letter in enumerate(LETTERS.encode()):
        colours[letter] = colour
    for at in range(len(frame)):
        frame[at] = colours[frame[at]]
    if frame and max(frame) >= len(LETTERS):
        raise ValueError("a picture has a letter that is no colour")
    return bytes(frame)
