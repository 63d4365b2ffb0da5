"""The case's measurements, and those of the bought parts that it must fit. Millimetres."""

from dataclasses import dataclass

from glovebox_tools.kit.travel import layout
from glovebox_tools.kit.travel.layout import Point

WALL, PLAY = 2.4, 0.3
TOP, CEILING = 10.0, 8.4  # the face's plate
FLOOR, BOTTOM = -20.0, -22.0  # the back's
BOARD_BACK = -layout.THICKNESS
SEAM = BOARD_BACK / 2  # the board's edge lines up the two halves
ENGRAVED = 0.6

GRID_WALL, DIFFUSER = 1.2, 0.6
# The nubs are 1.5 high, so the keys' springs are always a little bent and nothing can rattle.
KEYS_BOTTOM = 1.3
KEYS_GUIDE = 4.4  # the face is solid from here up, to guide the keys and hold the screen
KEYS_TOP, KEY_PLAY = 11.6, 0.25

SCREW_LENGTH, SCREW_HEAD, SCREW_CLEAR, SCREW_PILOT = 12.0, 6.4, 3.4, 2.6  # M3, countersunk
SCREW_SEAT = -6.0  # the top of the head, up its pillar

NUT, NUT_TOP = (5.5, 2.4), -11.0  # the door's: across its flats, and its thickness
FEET, FOOT = [(x, y) for y in (14, 90) for x in (15, 175)], (10.0, 2.0)  # stick-on rubber: across, and high
TAPE = 1.1  # of foam, under the screen
LINER = 1.0  # between the battery holder's rivets and the board
LEAD_ROOM = (2.5 + 14, 5.0)  # below the screen: its header and the sockets on it, then the wires' bend
PICO_STANDOFF = 11.0  # socket and header
PICO_Y = layout.PICO_PIN_1[1] - layout.PICO_ROWS / 2
PICO_X = layout.PICO_PIN_1[0] - 9.5 * layout.PIN
BOOTSEL = (PICO_X + 13.5, PICO_Y + 3.5)
USB_Z, USB_PLUG = BOARD_BACK - PICO_STANDOFF - 2.3, (12.0, 8.0)
SLIDER_Z, GUARD = BOARD_BACK - 2.3, 2.4  # its cheeks stand this far out of the wall


@dataclass(frozen=True)
class Screen:
    board: tuple[float, float, float]
    glass: tuple[float, float, float]
    picture: Point
    pins_from_top: float
    glass_from_top: float  # from the module's top edge to the middle of each
    picture_from_top: float

    def at(self, from_top: float) -> Point:
        return layout.SCREEN_PINS[0], layout.SCREEN_PINS[1] - self.pins_from_top + from_top

    @property
    def underside(self) -> float:
        """Its glass lies against the face."""
        return CEILING - self.glass[2] - self.board[2]


SCREENS = {
    "large": Screen((70.1, 48.0, 1.0), (63.0, 40.0, 3.1), (55.0, 27.5), 1.8, 24.4, 20.8),
    "small": Screen((27.5, 28.0, 1.2), (26.7, 19.3, 1.6), (21.7, 10.9), 1.5, 14.0, 12.2),
}
