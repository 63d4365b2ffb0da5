"""The drivers that a profile can name. A board carries only those that its profile does.

Each has `attach(port, buses, config)`, which gives a part.
docs/development/ports.md says what each role's part must do.
"""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from glovebox_firmware import pins
from glovebox_firmware.ports.power import OLED_MA, PICO_MA, SPEAKER_MA, SUPPLY_MA

if TYPE_CHECKING:
    from glovebox_firmware.port import Port


def attach_all(port: Port) -> None:
    buses = _module(port.runtime + "_buses")
    port.parts = {}
    for role, name, config in pins.PARTS:
        port.parts[role] = _module(name).attach(port, buses, config)


def spare_ma(port: Port) -> int:
    """What one USB port leaves for the lights, which are attached last."""
    others: int = sum([port.parts[role].milliamps for role in port.parts if role != "lights"])
    return (
        SUPPLY_MA - PICO_MA - SPEAKER_MA * port.voiced - others - (0 if "screen" in port.parts else OLED_MA)
    )


def _module(name: str) -> Any:
    name = "glovebox_firmware.ports.parts." + name
    __import__(name)
    return sys.modules[name]
