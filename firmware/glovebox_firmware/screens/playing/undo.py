"""Choosing how far to undo."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import OK
from glovebox_firmware.draw import symbols
from glovebox_firmware.page import key_lights_only
from glovebox_firmware.screens.notice import Notice
from glovebox_firmware.screens.playing.move_by_move import MoveByMove

if TYPE_CHECKING:
    from glovebox_firmware.referee import SavingReferee
    from glovebox_firmware.screens.base import Screen, Shell


def undo(app: Shell, parent: Screen, referee: SavingReferee, confirm: Callable[[int], None]) -> Screen:
    """`confirm` is given the number of moves to keep."""
    screen = Undo(app, parent, referee, confirm)
    if screen.step(-1):
        return screen
    return Notice(app, parent, tr("Undo"), (tr("There is no move of yours to take back."),))


class Undo(MoveByMove):
    """Nothing is taken back until OK is pressed."""

    HELP = tr("OK undoes, BACK cancels")

    def __init__(
        self, app: Shell, parent: Screen, referee: SavingReferee, confirm: Callable[[int], None]
    ) -> None:
        super().__init__(app, parent, referee.match, referee.saved.first)
        self._referee = referee
        self._confirm = confirm

    def label(self, words: str) -> str:
        return tr("Undo P%d: %s?") % (self.view.player, words)

    def next_stop(self, way: int) -> int:
        return self._referee.decision(self.at, way)

    def press(self, button: int) -> None:
        if button != OK:
            super().press(button)
        elif self.view.choosing:
            self._confirm(self.at)
        else:
            self.leave()

    @key_lights_only
    def live_buttons(self) -> list[int]:
        return super().live_buttons() + [OK]

    def footer(self) -> str:
        if not self.view.choosing:
            return tr("%s earlier  OK keep") % symbols.LEFT
        if self._referee.saved.can_rate() and self._referee.is_help(self.at):
            over = self.match.game.is_over
            return (
                tr("OK practise; the result stays")
                if over
                else tr("%s earlier  OK undo, unrated") % symbols.LEFT
            )
        return tr("%s earlier  OK undo") % symbols.LEFT
