"""The guard for beginners, which asks before a move that throws something away."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from glovebox_engine.game import DECK
from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import BACK, OK
from glovebox_firmware.page import key_lights_only
from glovebox_firmware.saves.saved import GUARD
from glovebox_firmware.screens.table import Table

if TYPE_CHECKING:
    from glovebox_firmware.referee import Referee
    from glovebox_firmware.screens.base import Shell


class Guard(Table):
    """It is made once for a game, so that no press waits for its code to load."""

    BACK_LABEL = tr("BACK no")
    PICKS = False
    WORDY = True

    def __init__(self, app: Shell, table: Table, referee: Referee, play: Callable[[int], None]) -> None:
        super().__init__(app, table, table.view)
        self._table, self._referee, self._play = table, referee, play
        self._advice = referee.advice()
        self._move, self._warning = 0, ""

    def chosen(self, move: int) -> None:
        """Play a person's move, or ask about it first."""
        game, port = self._referee.game, self.app.port
        self._move, self._warning = move, ""
        if game.to_move != DECK:
            self.app.loading(tr("Checking..."))
            self._referee.note_help(GUARD)  # even with no warning, the player has learnt something
            self._warning = self._advice.warning(game, move, port.read_table, port.edition())
        if self._warning and not self._is_hint(move):
            self.view.point_at(move)
            self.flipped, self.period, self.notice = self._table.flipped, self.view.BLINK, ""
            self.app.later(self._referee.save)
            self.app.show(self)
        else:
            self._play(move)

    def _is_hint(self, move: int) -> bool:
        """The champion sees further than the guard and may sacrifice, so its move gets no warning."""
        self._referee.begin_thinking()
        while (best := self._referee.think()) < 0:
            pass
        if best == move:
            self._referee.note_hint(move)
        return best == move

    def press(self, button: int) -> None:
        if button == OK:
            self.leave()
            self._play(self._move)
        elif button == BACK:
            self.view.step_back()
            self.leave()
        else:
            self.refuse(tr("OK plays it, BACK does not"))

    @key_lights_only
    def live_buttons(self) -> list[int]:
        return [OK, BACK]

    def heading(self) -> str:
        return self._warning

    def footer(self) -> str:
        return tr("Are you sure? OK")
