"""The coach's word on a move in play, for any game: it knows only wins and losses at once.

A game's Description may give its own instead. These are the light part of a coach, which has to fit in
memory beside the game and its opponent. Each text is 25 characters at most.
"""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import TYPE_CHECKING

from glovebox_engine.game import DECK, Game
from glovebox_engine.phrases import tr

if TYPE_CHECKING:
    from glovebox_engine.edition import Edition

figures = None  # a game's own may give a table of numbers, which a hint shows in place of a line of play


def reason(game: Game, move: int, proven: int = 0) -> Generator[None, None, str]:
    """A true reason for a hint, in slices. `proven` is that of the opponent that chose it, if it has one."""
    if game.after(move).winner == game.to_move:
        return tr("Wins the game")
    threat = -1
    for other in game.legal_moves():
        if other != move:
            position = game.after(other)
            threat = winning_move(position, threat) if position.to_move == 3 - game.to_move else -1
            if threat < 0 and position.winner != 3 - game.to_move:
                return tr("The computer's choice")
        yield
    return tr("The computer's choice") if loses(game, move) else tr("Any other move loses")


def warning(
    game: Game, move: int, read_table: Callable[[str, int, bytearray], None], edition: Edition | None = None
) -> str:
    """Why a beginner should think again before this move, or "". It is quick enough for a press."""
    if loses(game, move) and not all(loses(game, other) for other in game.legal_moves()):
        return tr("That lets them win")
    return ""


def winning_move(game: Game, likely: int = -1) -> int:
    """A move that wins at once, or -1. The `likely` one is tried first."""
    if game.to_move != DECK:
        moves = game.legal_moves()
        for move in [likely] * (likely in moves) + moves:
            if game.after(move).winner == game.to_move:
                return move
    return -1


def loses(game: Game, move: int) -> bool:
    position, other = game.after(move), 3 - game.to_move
    return position.winner == other or (position.to_move == other and winning_move(position) >= 0)
