"""Where things are. Millimetres from the board's top left corner, from the front, with y running down."""

Point = tuple[float, float]

REVISION = 2
WIDTH, HEIGHT, CORNER, THICKNESS = 190.0, 104.0, 4.5, 1.6
SCREWS = [(x, y) for y in (4.5, 99.5) for x in (4.5, 103.5, 185.5)]

PITCH = 10.0
COLUMN_NAMES, ROW_NAMES = "abcdefghi", "123456789"

PIN = 2.54
PICO_PIN_1, PICO_ROWS = (187.5, 34.89), 7 * PIN
ANTENNA = (137.9, 19.0, 146.9, 33.0)  # left, top, right, bottom: the 14 x 9 mm that a W wants free of copper

SCREEN_PINS = (144.0, 3.8)  # the middle of a module's four pins
NOTCH = (137.5, 150.5, 6.2)  # left, right and depth: the screen's lead goes through it to the back
# The holes for each screen's cradle, under the module's lower corners.
PEGS = {"large": [(111.5, 47.5), (176.5, 47.5)], "small": [(132.5, 28.0), (155.5, 28.0)]}
FIDUCIALS = [(5.5, 15.0), (5.5, 85.0), (185.0, 90.0)]

SLIDER, BUZZER = (187.6, 60.0), (124.0, 32.0)  # the middle of each, on the back
UNFUSED = (154.2, 68.2, 162.8, 74.4)  # no pour comes near the cells' lead before its fuse

HOLDER, HOLDER_AT = (58.0, 48.3, 17.0), (54.0, 52.0)  # of the cells, behind the matrix

KEYS: dict[str, Point] = {
    **{str(number + 1): (111.5 + 13 * number, 57.5) for number in range(6)},
    "up": (124.5, 76.5),
    "down": (124.5, 89.5),
    "left": (111.5, 89.5),
    "right": (137.5, 89.5),
    "ok": (174.5, 83.0),
    "back": (157.5, 83.0),
}


def cell(column: float, row: float) -> Point:
    return 14 + PITCH * column, 10 + PITCH * row


def pico_pin(number: int) -> Point:
    """The Pico hangs behind the board, chips outward and USB to the right."""
    x, y = PICO_PIN_1
    return (x - PIN * (number - 1), y) if number <= 20 else (x - PIN * (40 - number), y - PICO_ROWS)
