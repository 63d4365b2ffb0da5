"""How a move looks on the beginner's lights."""

from __future__ import annotations

from glovebox_engine.easypass.advice import lead
from glovebox_engine.easypass.exchanges import scoring_move
from glovebox_engine.easypass.rules import EasyPass
from glovebox_engine.grades import GIFT, RISKY, SAFE


def grade(game: EasyPass, move: int) -> int:
    """It is risky if the rival can then score, and a gift if the mover is the worse for the exchange."""
    position, mover = game.after(move), game.to_move
    if position.is_over or scoring_move(position) < 0:
        return SAFE
    return GIFT if lead(game, move) < game.score[mover - 1] - game.score[2 - mover] else RISKY
