"""What the box shows when BACK is down at power-on, so that a stuck button does not leave it dark."""

from __future__ import annotations

from glovebox_engine.phrases import tr
from glovebox_firmware.draw.colours import picture
from glovebox_firmware.loop.display import Display
from glovebox_firmware.port import Port
from glovebox_firmware.saves.saves import Saves

_ARROW = "......... ......... ...W..... ..W...... .WWWWWWW. ..W...... ...W..... ......... ........."
_ADVICE = tr(
    "That keeps the game from starting. Let go, then switch off and on. "
    "If nobody holds it, it is stuck or miswired."
)


def explain(port: Port) -> None:
    display = Display(port, Saves(port.store).settings)
    display.oled.text(0, tr("BACK was held down"), bar=True)
    display.oled.paragraph(2, 6, _ADVICE)
    display.cells[:] = picture(_ARROW)
    display.flush()
