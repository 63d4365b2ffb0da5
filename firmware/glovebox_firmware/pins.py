"""Which GPIO each part is wired to, or -1 for a part that is absent.

The ports and the wiring diagram both read this. A build for another wiring replaces the values.
"""

from typing import Any, Final

LED_DATA: Final = 2
OLED_I2C: Final = 0
OLED_SDA: Final = 4
OLED_SCL: Final = 5
OLED_ADDRESSES = (0x3C, 0x3D)
# In the order of buttons.NAMES. Each button joins its pin to ground.
BUTTONS = (6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17)
SPEAKER: Final = 18
AMPLIFIER: Final = -1  # high switches the speaker's on

# The parts that a profile names: each one's role, its module in ports/parts, and what its `attach` is told.
PARTS: tuple[tuple[str, str, dict[str, Any]], ...] = ()

# The travel board's extras.
TRAVEL_STRAP: Final = 22  # tied to ground there
OLED_RESET: Final = 21  # active low
LED_POWER: Final = 20  # high switches the LEDs' supply on
POWER_OFF: Final = 19  # high cuts the cells off, until the switch is slid off and on again
CELLS_SENSE: Final = 26  # half the cells' voltage
USB_SENSE: Final = 27  # half of VBUS
