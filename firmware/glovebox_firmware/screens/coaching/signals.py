"""The beginner's help that needs no reading: like a traffic light, green at the bottom and red at the top."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from glovebox_engine import catalog
from glovebox_engine.grades import GIFT
from glovebox_engine.phrases import tr
from glovebox_firmware.draw.colours import AMBER, GREEN, RED
from glovebox_firmware.referee import NO_MOVE
from glovebox_firmware.saves.saved import LIGHTS, SIGNALS

if TYPE_CHECKING:
    from glovebox_engine.game import Game


class Signals:
    """A move is weighed after the cursor has been shown on it, so that no press waits for that."""

    def __init__(self, table: Any) -> None:
        """For the Play screen."""
        self._table, self._app, self._referee = table, table.app, table.referee
        grader = catalog.about(table.referee.match.name).GRADER
        self._grader = catalog.load(grader).grade if grader else self._by_warning
        self._weighed: object = None
        self._grade = -1

    def follow(self) -> str:
        """Take up the move on show, and give its grade in a word if that is known yet."""
        view = self._table.view
        view.signalled = bool(self._table.help(view.player) & SIGNALS)
        move = view.on_show() if view.choosing and view.signalled else NO_MOVE
        if (self._referee.last, move) != self._weighed:
            self._weighed, self._grade = (self._referee.last, move), -1
            if move != NO_MOVE:
                self._app.later(lambda: self._weigh(move))
        return (tr("safe"), tr("risky"), tr("gift"), "")[self._grade]

    def light(self, cells: bytearray) -> None:
        if self._app.screen is self._table:
            self.follow()
        for cell in self._table.view.SIGNALS[self._grade] if self._grade >= 0 else ():
            cells[cell] = (GREEN, AMBER, RED)[self._grade]

    def _weigh(self, move: int) -> None:
        self._grade = self._grader(self._referee.game, move)
        self._referee.note_help(LIGHTS)
        self._referee.save()
        self._app.redraw()

    def _by_warning(self, game: Game, move: int) -> int:
        port = self._app.port
        return GIFT * bool(self._referee.advice().warning(game, move, port.read_table, port.edition()))
