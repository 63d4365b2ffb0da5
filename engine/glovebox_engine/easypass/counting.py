"""Counting safe moves, which is how EasyPass is won: whoever runs out first must give a red away."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import Final

from glovebox_engine.easypass.exchanges import repeats_a_queue, scoring_move
from glovebox_engine.easypass.rules import TILES, EasyPass, source_of
from glovebox_engine.phrases import tr

_MOST_TURNS: Final = 7  # for each player, which with a long name fills a line of the screen
_MOST_WIDE_TURNS: Final = 4  # the same, if a count has two digits


def safe_count(game: EasyPass) -> Generator[None, None, int]:
    """The moves that leave the rival no red to score. The same car from an equal queue counts once."""
    count = 0
    for move in game.legal_moves():
        if not repeats_a_queue(game, source_of(move)):
            position = game.after(move)
            count += bool(position.winner) or scoring_move(position) < 0
            yield
    return count


def counted(game: EasyPass, line: Sequence[int]) -> Generator[None, None, str]:
    """A page with each side's count, turn by turn, until someone has none or a red is on offer; or ""."""
    counts: tuple[list[int], list[int]] = [], []
    for move in list(line) + [-1]:
        if game.winner or game.tiles < TILES or scoring_move(game) >= 0:
            break
        mover = game.to_move
        counts[mover - 1].append((yield from safe_count(game)))
        if move < 0 or not counts[mover - 1][-1]:
            break
        game = game.after(move)
    ended = [at + 1 for at in (0, 1) if counts[at][-1:] == [0]]
    rows = ["P%d\t%s" % (at + 1, _latest(counts[at])) for at in (0, 1) if counts[at]]
    moral = (
        tr("P%d runs out first, and must offer a red.") % ended[0]
        if ended
        else tr("Whoever runs out first must offer a red.")
    )
    return "\n".join([tr("Safe moves, turn by turn:")] + rows + ["", moral]) if rows else ""


def _latest(counts: list[int]) -> str:
    most = _MOST_TURNS if max(counts[-_MOST_TURNS:]) < 10 else _MOST_WIDE_TURNS
    return ".. " * (len(counts) > most) + " ".join([str(each) for each in counts[-most:]])
