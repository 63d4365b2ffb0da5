"""What lies behind a hint: the game's figures, or else the play that follows from it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from glovebox_engine.game import DECK
from glovebox_engine.opponent import CHAMPION
from glovebox_engine.phrases import tr
from glovebox_firmware.referee import NO_MOVE
from glovebox_firmware.screens.notice import Notice

if TYPE_CHECKING:
    from glovebox_firmware.referee import Referee
    from glovebox_firmware.screens.coaching.coach_table import CoachTable


def why(table: CoachTable, referee: Referee, move: int, words: str) -> Iterator[None]:
    """A script for the table that shows the hint."""
    figures, game = referee.advice().figures, referee.game
    if figures:
        rows = yield from figures(game)
        title, pages = rows[0], ["\n".join(rows[1:])]
    else:
        shown = yield from table.play_out(game, _line(referee, move))
        winner, title = shown.game.winner, tr("Why %s") % words
        text = tr("The lights show where the box's best play for both sides leads.")
        if winner:
            end = (
                tr("P%d wins.")
                if winner == game.to_move
                else tr("P%d wins all the same, if they make no mistake.")
            )
            text += "\n\n" + end % winner
        pages = [text] + (yield from table.counts(game, shown.moves))
    table.app.show(Notice(table.app, table, title, pages))


def _line(referee: Referee, move: int) -> Iterator[int]:
    """The champion's play for both sides: to the end while that is proved, and otherwise a move each."""
    game, computer, count = referee.game, referee.computer(), 0
    while True:
        yield move
        game, count = game.after(move), count + 1
        if game.is_over or game.to_move == DECK or (count > 2 and not computer.proven):
            return
        computer.begin(game, CHAMPION, count)
        while not computer.step():
            yield NO_MOVE
        move = computer.move
