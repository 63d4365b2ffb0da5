"""Going over a game with the coach."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from glovebox_engine import catalog
from glovebox_engine.coach import Coach
from glovebox_engine.hindsight import Hindsight
from glovebox_firmware.saves.saved import AIDED

if TYPE_CHECKING:
    from glovebox_engine.match import Match
    from glovebox_firmware.port import Port
    from glovebox_firmware.saves.saved import SavedGame


class Debrief(Hindsight):
    """The game's own coach is loaded a module to a slice, so that no press waits long for it."""

    def __init__(self, port: Port, match: Match, only: int, saved: SavedGame | None = None) -> None:
        """For the moves of `only` one player, or with 0 of both."""
        self._edition, self._about = port.edition(), catalog.about(match.name)
        super().__init__(Coach(port.read_table, self._edition.runtime), match, (only,) if only else (1, 2))
        self._parts = list(self._about.COACH_PARTS) + [""]
        if saved:
            saved.moves = match.moves  # one copy serves both, as nothing here changes them
            self.hinted, self.may_be_hinted = saved.hinted, self._edition.roomy and bool(saved.flags & AIDED)

    def search(self) -> Iterator[bool]:
        while self._parts:
            part = self._parts.pop(0)
            if part:
                catalog.load(self._about.package + "." + part)
            else:
                self.coach = self._about.coach(self.coach.read_table, self._edition)
            yield False
        yield from super().search()
