"""The power budget: how much light one USB port leaves for the matrix."""

from typing import Final

SUPPLY_MA: Final = 500
PICO_MA: Final = 105  # 95 at worst, and 10 more on a W
OLED_MA: Final = 25
SPEAKER_MA: Final = 60  # for a ready-made board's. A piezo disc takes next to nothing
DARK_LED_MA: Final = 1
CHANNEL_MA: Final = 20  # one colour of one LED at 255
PANEL_LEDS: Final = 256  # a 16x16 panel, and the count assumed until set-up is confirmed


def light_limit(leds: int) -> int:
    """The most that a frame's channel bytes may add up to, with this many LEDs attached."""
    return (SUPPLY_MA - PICO_MA - OLED_MA - leds * DARK_LED_MA) * 255 // CHANNEL_MA
