"""Stands in for `framebuf` under Adafruit's SSD1306 driver.

Without it the driver loads `adafruit_framebuf`, whose drawing code Glovebox never calls.
"""

MONO_VLSB = 0  # not Final, as the build would fold it away before the driver could read it


class FrameBuffer:
    def __init__(self, *_: object) -> None:
        pass

    def fill(self, _: int) -> None:
        pass
