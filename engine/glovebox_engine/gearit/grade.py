"""How a gear looks on the beginner's lights."""

from __future__ import annotations

from typing import Final

from glovebox_engine.gearit.risk import spin_risk
from glovebox_engine.gearit.rules import GearIt
from glovebox_engine.grades import GIFT, RISKY, SAFE

_RISKY: Final = 5  # percent, of a spin this turn
_GIFT: Final = 35


def grade(game: GearIt, move: int) -> int:
    risk = spin_risk(game, move)
    return GIFT if risk >= _GIFT else RISKY if risk >= _RISKY else SAFE
