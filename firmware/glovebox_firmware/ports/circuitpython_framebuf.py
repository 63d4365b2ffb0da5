"""Stands in for `framebuf` under Adafruit's SSD1306 driver.

Without it the driver loads `adafruit_framebuf`, whose drawing code Glovebox never calls.
"""

from typing import Final

MONO_VLSB: Final = 0


class FrameBuffer:
    def __init__(self, *_: object) -> None:
        pass

    def fill(self, _: int) -> None:
        pass
