"""Stepping through a game's moves: what looking back and undo have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine.game import DECK
from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import BACK, LEFT, RIGHT
from glovebox_firmware.page import key_lights_only
from glovebox_firmware.referee import latest
from glovebox_firmware.screens.kit import kit_for
from glovebox_firmware.screens.table import Table

if TYPE_CHECKING:
    from glovebox_engine.match import Match
    from glovebox_firmware.screens.base import Screen, Shell


class MoveByMove(Table):
    """Shows the position before a move, with that move chosen. The match itself is left alone."""

    BACK_LABEL = "BACK"
    PICKS = False
    HELP = ""  # for a press that does nothing

    def __init__(self, app: Shell, parent: Screen, match: Match, first: int) -> None:
        super().__init__(app, parent, kit_for(match.name).view(first))
        self.match = match
        self.at = len(match.moves)  # how many moves the position on show has had
        self._label = ""

    def label(self, words: str) -> str:
        """The heading for the move on show, which the view calls this."""
        raise NotImplementedError

    def next_stop(self, way: int) -> int:
        """The next move in this direction that is worth stopping before, or -1."""
        movers, at = self.match.movers, self.at + way
        while 0 <= at < len(movers) and movers[at] == DECK:
            at += way
        return at if at < len(movers) else -1

    def step(self, way: int) -> bool:
        """Go to the next stop in this direction, if there is one. The end of the moves is a stop."""
        at, end = self.next_stop(way), len(self.match.moves)
        if at < 0 and (way < 0 or self.at == end):
            return False
        self.go_to(end if at < 0 else at)
        return True

    def go_to(self, at: int) -> None:
        moves, last = self.match.moves, latest(self.match, at)
        self.at, game = at, last.after if last else self.match.position(0)
        self.present(game, at < len(moves), last)
        if self.view.choosing:
            self._label = self.label(self.view.point_at(moves[at]))
        elif self.match.resigned:
            self._label = tr("P%d resigned") % self.match.resigned
        elif game.is_over:
            self._label = tr("P%d won") % game.winner if game.winner else tr("A draw")
        else:
            self._label = tr("The latest position")

    def press(self, button: int) -> None:
        self.notice = ""
        if button == BACK:
            self.leave()
        elif button not in (LEFT, RIGHT):
            self.refuse(self.HELP)
        elif not self.step(1 if button == RIGHT else -1):
            self.refuse(tr("No later move") if button == RIGHT else tr("No earlier move"))

    @key_lights_only
    def live_buttons(self) -> list[int]:
        return [LEFT] * (self.next_stop(-1) >= 0) + [RIGHT] * (self.at < len(self.match.moves)) + [BACK]

    def heading(self) -> str:
        return self._label
