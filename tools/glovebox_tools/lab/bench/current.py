"""The whole box's current, calculated from the bytes that its lights were sent."""

from collections.abc import Iterator

from glovebox_firmware.ports import power
from glovebox_firmware.ports.parts import is31fl3741, spare_ma
from glovebox_tools.emulator.twins import Twins
from glovebox_tools.lab.bench import figure
from glovebox_tools.lab.bench.figure import Figure


def currents(twins: Twins) -> Iterator[Figure]:
    """For the brightest frame so far, and the limiter's ceiling. Other parts are taken at their most."""
    rig, port = twins.rig, twins.device.port
    lights = rig.wiring.parts.get("lights")
    spare = spare_ma(port) if rig.wiring.parts else power.SUPPLY_MA - power.PICO_MA - power.OLED_MA
    if rig.named.matrix:
        seen, most = rig.named.matrix.most_ma, min(spare, is31fl3741.MOST_MA)
    elif rig.led_wire.transfers:
        leds = lights.number("width") * lights.number("height") if lights else 81
        light = max(sum(transfer.data) for transfer in rig.led_wire.transfers)
        seen, most = leds * power.DARK_LED_MA + light * power.CHANNEL_MA / 255, spare
    else:
        seen = most = 0
    for name, milliamps in (("brightest frame of that race", seen), ("the limiter's ceiling", most)):
        total = power.SUPPLY_MA - spare + milliamps
        yield Figure(f"Current, {name}", total, "mA", figure.CURRENT_MA, "calculated from the LED bytes")
