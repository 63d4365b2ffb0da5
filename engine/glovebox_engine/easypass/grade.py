"""How a move looks on the beginner's lights."""

from __future__ import annotations

from glovebox_engine.easypass.exchanges import ahead, lead, scoring_move
from glovebox_engine.easypass.rules import EasyPass
from glovebox_engine.grades import GIFT, RISKY, SAFE


def grade(game: EasyPass, move: int) -> int:
    """It is risky if the rival can then score, and a gift if the mover is the worse for the exchange."""
    position = game.after(move)
    if position.is_over or scoring_move(position) < 0:
        return SAFE
    return GIFT if lead(game, move) < ahead(game, game.to_move) else RISKY
