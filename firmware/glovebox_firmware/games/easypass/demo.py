"""EasyPass's demonstration: the end of a short game, in which each side lets the other score a red."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_firmware.games.easypass.dashboard import reds
from glovebox_firmware.screens.steps import Demo

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.games.easypass.view import EasyPassView


def _draw_score(oled: Oled, view: EasyPassView) -> None:
    oled.headline(1, reds(view.game, 1) + "    " + reds(view.game, 2))


DEMO = Demo(
    {"blues": "1"},
    "b2 e2 c4 f4 b6 e6 c8 f8 q7:a1+3 q7:a1+4 q1:a9+4 q9:a3+4 q9:a7+3 c8+3 d1+4 q5:a1+4 b6+3 q3:a9+4 q1:a9+3 "
    "q3:a7+4 f3+3 g5+2 q5:a3+3 c9+4 f8+4 d1+3 e3+3 c3+4 e1+4 f5+3",
    "down ok down ok f5+3  up ok left ok c8+4  ok down ok d5+3  "
    "ok left ok ! f9+3  down down ok ok e6+4  ok ok",
    _draw_score,
)
