"""The screen of a game by link, on which only one side can be played."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import BACK
from glovebox_firmware.referee import SavingReferee
from glovebox_firmware.saves.saved import GUEST
from glovebox_firmware.screens.menu import Entry
from glovebox_firmware.screens.playing.pause import Pause
from glovebox_firmware.screens.playing.play import Play
from glovebox_tools.simulator.portable import friends

if TYPE_CHECKING:
    from glovebox_firmware.screens.base import Screen, Shell
    from glovebox_firmware.screens.cast import Cast


class _Referee(SavingReferee):
    def decision(self, count: int, way: int) -> int:
        """An undo stops short of the friend's last move."""
        at = super().decision(count, way)
        return -1 if at >= 0 and way < 0 and self.match.movers[at] == 3 - friends.side_of(self.saved) else at


class LinkPlay(Play):
    def __init__(self, app: Shell, cast: Cast | None) -> None:
        super().__init__(app, _Referee(app.saves, app.port), cast)
        self.side = friends.side_of(self.referee.saved)
        self.waiting = False  # for the friend

    def press(self, button: int) -> None:
        if self.waiting and button != BACK:
            self._refuse()
        else:
            super().press(button)

    def tap(self, cell: int) -> None:
        if self.waiting:
            self._refuse()
        else:
            super().tap(cell)

    def pause(self) -> None:
        self.app.show(_Pause(self.app, self, self.referee, self._make, self._undo, self._resign))

    def name(self) -> str:
        return tr("You")

    def heading(self) -> str:
        return tr("Waiting for P%d") % (3 - self.side) if self.waiting else super().heading()

    def footer(self) -> str:
        return tr("Their turn") if self.waiting else super().footer()

    def _refuse(self) -> None:
        self.refuse(tr("It is P%d's turn") % (3 - self.side))

    def _run(self, move: int) -> Iterator[int]:
        self.waiting = False
        yield from super()._run(move)
        if self.view.choosing and self.view.player != self.side:
            self.waiting = True
            self.present(self.referee.game, False, self.referee.last)

    def _face(self) -> None:
        """The friend is elsewhere, so the screen never turns to face the far seat."""


class _Pause(Pause):
    def enter(self) -> None:
        # Pause keeps the pointer's place by counting its rows, so the row added here is hidden from it.
        self._count -= bool(self._count)
        super().enter()
        self.entries.insert(-1, Entry(tr("Play both sides here"), opens=self._take_over))
        self._count += 1

    def _confirm(self, player: int = 0) -> Screen:
        return super()._confirm(self._table.side)

    def _take_over(self) -> Screen:
        from glovebox_firmware.screens.confirm import Confirm

        app, saved, side = self.app, self._referee.saved, self._table.side

        def act() -> None:
            saved.players = friends.seated(side, saved.player(side), GUEST)
            app.saves.rewrite()
            app.play(saved)

        text = tr("You can then move for P%d too. Share makes it a game by link again.") % (3 - side)
        return Confirm(app, self, tr("Play both sides?"), text, tr("Yes, both sides"), act)
