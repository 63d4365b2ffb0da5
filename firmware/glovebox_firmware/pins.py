"""Which GPIO each part is wired to. The ports and the wiring diagram both read this."""

from typing import Final

LED_DATA: Final = 2
OLED_I2C: Final = 0
OLED_SDA: Final = 4
OLED_SCL: Final = 5
OLED_ADDRESSES = (0x3C, 0x3D)
# In the order of buttons.NAMES. Each button joins its pin to ground.
BUTTONS = (6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17)
