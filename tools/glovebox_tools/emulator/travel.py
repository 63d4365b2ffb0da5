"""The travel board's extras as the chip's pins see them: the strap, two voltages, and three switches."""

from dataclasses import dataclass

from rp2040py.gpio_pin import GPIOPinState

from glovebox_firmware import pins
from glovebox_tools.emulator.chip import Chip
from glovebox_tools.emulator.oled import Oled
from glovebox_tools.emulator.wires import LedWire

_FIRST_ANALOGUE_PIN = 26


@dataclass
class TravelBoard:
    """Change either voltage at any time. The rig's serial port works whatever `usb_mv` is."""

    cells_mv: int = 4500
    usb_mv: int = 0
    cut_off: bool = False  # the firmware has asked to be switched off. The emulated chip keeps running

    def attach(self, chip: Chip, oled: Oled, leds: LedWire) -> None:
        gpio, adc = chip.mcu.gpio, chip.mcu.adc

        def measure(channel: int) -> None:
            sensed = {pins.CELLS_SENSE: self.cells_mv, pins.USB_SENSE: self.usb_mv}
            halved = sensed.get(_FIRST_ANALOGUE_PIN + channel, 0) / 2
            adc.complete_adc_read(min(4095, round(halved * 4096 / 3300)), False)

        def power_off(new: GPIOPinState, _: GPIOPinState) -> None:
            self.cut_off |= new == GPIOPinState.HIGH

        gpio[pins.POWER_OFF].add_listener(power_off)
        adc.on_adc_read = measure
        gpio[pins.TRAVEL_STRAP].set_input_value(False)
        gpio[pins.OLED_RESET].add_listener(lambda new, _: oled.hold_in_reset(new == GPIOPinState.LOW))
        gpio[pins.LED_POWER].add_listener(lambda new, _: leds.switch(new == GPIOPinState.HIGH))
        leds.switch(False)
