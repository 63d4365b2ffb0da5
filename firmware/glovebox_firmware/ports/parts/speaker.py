"""A speaker or a passive buzzer on one pin, perhaps behind an amplifier that has to be enabled."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from glovebox_firmware.port import Port
    from glovebox_firmware.ports.parts.buses import Buses, Config

_HALF: Final = 32768
_RESTING_HZ: Final = 1000


class Speaker:
    milliamps = 60

    def __init__(self, buses: Buses, config: Config) -> None:
        self.report = "speaker on GP%d" % config["pin"]
        self._pwm = buses.pwm(config["pin"])
        self._enable = buses.output(config["enable"]) if "enable" in config else None

    def tone(self, hertz: int) -> None:
        """Sound until the next call, or with 0 fall silent and leave the pin low."""
        self._pwm(hertz or _RESTING_HZ, _HALF if hertz else 0)
        if self._enable:
            self._enable(hertz > 0)


def attach(port: Port, buses: Buses, config: Config) -> Speaker:
    return Speaker(buses, config)
