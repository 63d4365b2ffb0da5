"""A hint: the champion's move for the person who is to choose, and why."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import BACK, OK, RIGHT
from glovebox_firmware.draw import symbols
from glovebox_firmware.page import key_lights_only
from glovebox_firmware.referee import NO_MOVE
from glovebox_firmware.screens.coaching.coach_table import CoachTable
from glovebox_firmware.screens.coaching.why import why

if TYPE_CHECKING:
    from glovebox_firmware.referee import Referee
    from glovebox_firmware.screens.base import Shell
    from glovebox_firmware.screens.table import Table


class Hint(CoachTable):
    BACK_LABEL = "BACK"
    PICKS = False
    WORDY = True

    def __init__(self, app: Shell, table: Table, referee: Referee, play: Callable[[int], None]) -> None:
        super().__init__(app, table, table.view)
        self._table, self._referee, self._play = table, referee, play
        self._advice = referee.advice()
        self._move = NO_MOVE
        self._reason = self._words = ""
        referee.note_help()
        app.later(referee.save)
        self.run(self._think())

    def enter(self) -> None:
        if self._reason:
            self.present(self._referee.game, True, self._referee.last)
            self._words = self.view.point_at(self._move)

    def stop(self) -> None:
        if self._reason:
            self.enter()
        else:
            self.answer(BACK)

    def answer(self, button: int) -> None:
        if button == BACK:
            self._table.present(self._referee.game, True, self._referee.last)
            self.leave()
        elif button == OK:
            self.leave()
            self._play(self._move)
        elif button == RIGHT:
            self.run(why(self, self._referee, self._move, self._words))
        else:
            self.refuse(tr("OK plays it, BACK does not"))

    @key_lights_only
    def live_buttons(self) -> list[int]:
        return [BACK] if self.working else [RIGHT, OK, BACK]

    def heading(self) -> str:
        return self.view.status or self._reason or tr("Finding a hint")

    def footer(self) -> str:
        return tr("BACK stops") if self.working else tr("OK %s  %swhy") % (self._words, symbols.RIGHT)

    def _think(self) -> Iterator[None]:
        referee = self._referee
        referee.begin_thinking()
        while self._move == NO_MOVE:
            yield
            self._move = referee.think()
        referee.note_hint(self._move)
        self._reason = yield from self._advice.reason(referee.game, self._move, referee.computer().proven)
        self.enter()
