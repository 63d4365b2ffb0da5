"""A screen of the pause menu, opened with the game closed, on a box that has no room for both."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_firmware.referee import SavingReferee
from glovebox_firmware.screens.base import HINT_ROW
from glovebox_firmware.screens.kit import kit_for
from glovebox_firmware.screens.playing.score import score_line
from glovebox_firmware.screens.table import Table

if TYPE_CHECKING:
    from glovebox_firmware.screens.base import Screen, Shell
    from glovebox_firmware.screens.cast import Cast


class Aside(Table):
    """It stands in for the Play screen, and to come back to it is to open the game again."""

    def __init__(self, app: Shell, cast: Cast | None) -> None:
        self._referee = referee = SavingReferee(app.saves, app.port)
        super().__init__(app, None, kit_for(referee.match.name).view(referee.saved.first))
        self.cast, self.score = cast, score_line(referee.saved)
        self.present(referee.game, referee.decides(referee.game.to_move), referee.last)

    def screen(self, row: int, flipped: bool) -> Screen:
        """What this row of the pause menu opens, or with HINT_ROW a hint, which has no room for that menu."""
        self.flipped = flipped
        if row == HINT_ROW:
            self._referee.computer()  # first, as it needs the largest holes
            from glovebox_firmware.screens.coaching.hint import Hint

            return Hint(self.app, self, self._referee, self._make)
        from glovebox_firmware.screens.playing.pause import Pause

        pause = Pause(self.app, self, self._referee, self._make, self._undo, self._resign)
        pause.enter()
        pause.at, flow = row, pause.entries[row].opens
        assert flow
        return flow()

    def enter(self) -> None:
        self.app.play(self._referee.saved)

    def _make(self, move: int) -> None:
        self._referee.play(move)
        self._referee.save()

    def _undo(self, count: int) -> None:
        self._referee.undo(count)
        self._go_on()

    def _resign(self, player: int) -> None:
        self._referee.resign(player)
        self._go_on()

    def _go_on(self) -> None:
        self.app.later(self._referee.save)
        self.enter()
