"""What the device remembers about its build and its table. Every setting is a small number."""

from __future__ import annotations

# Name, number of values and default, in stored order: only ever append.
FIELDS = (
    ("confirmed", 2, 0),
    ("sh1106", 2, 0),
    ("panel", 2, 0),
    ("corner", 4, 0),
    ("columns", 2, 0),
    ("zigzag", 2, 1),
    ("order", 6, 0),
    ("rgbw", 2, 0),
    ("stock_timing", 2, 0),
    ("brightness", 5, 2),
    ("speed", 4, 1),
    ("colour_blind", 2, 0),
    ("rotation", 4, 0),
    ("face_to_face", 2, 0),
    ("hints", 2, 1),
    ("puzzles_solved", 256, 0),
    ("large", 2, 0),
    ("guard", 2, 0),
    ("nimh", 2, 0),
    ("swapped", 2, 0),
    ("signals", 2, 0),
    ("puzzle_game", 8, 0),
    ("sound", 3, 1),
)
# Those that say how a matrix of NeoPixels is built.
MATRIX_FIELDS = ("panel", "corner", "columns", "zigzag", "order", "rgbw", "stock_timing")
ORDERS = ("GRB", "RGB", "BRG", "RBG", "GBR", "BGR")


class Settings:
    confirmed: int  # set-up has been accepted
    sh1106: int  # the OLED's controller is an SH1106, not an SSD1306
    panel: int  # the matrix is the 9x9 window at a 16x16 panel's first LED
    corner: int  # of the first LED: bit 0 for right, bit 1 for bottom
    columns: int  # the chain runs along columns, not rows
    zigzag: int
    order: int  # index into ORDERS
    rgbw: int
    stock_timing: int  # MicroPython's own LED bit timing, not the shorter zero pulse
    brightness: int
    speed: int  # slow, normal, fast, instant
    colour_blind: int
    rotation: int  # quarter turns of the matrix picture, clockwise
    face_to_face: int
    hints: int
    puzzles_solved: int  # the highest solved under save format 1
    large: int  # games are shown in large type
    guard: int  # ask before a move that throws something away
    nimh: int  # the travel board's cells are NiMH, not alkaline
    swapped: int  # NeoPixels that a profile names have red and green the other way round
    signals: int  # the lights say whether the move on show is safe
    puzzle_game: int  # whose puzzles were played last
    sound: int  # off, quiet, loud

    def __init__(self, stored: bytes = b"") -> None:
        """A setting that is missing from `stored`, or out of range, takes its default."""
        for index, (name, count, default) in enumerate(FIELDS):
            setattr(self, name, stored[index] if index < len(stored) and stored[index] < count else default)

    def pack(self) -> bytes:
        return bytes([getattr(self, field[0]) for field in FIELDS])
