"""GearIt's demonstration: two turns, and then the rival takes the corners too fast."""

from glovebox_firmware.games.gearit.dashboard import draw_track
from glovebox_firmware.screens.steps import Demo

DEMO = Demo(
    {},
    "",
    "up up ok g2 7C 8D 9S  up ok g3 QS JD 2C 3C  down down ok ! g6 KH 4C KD QH 5C KS",
    lambda oled, view: draw_track(oled, view.race),
)
