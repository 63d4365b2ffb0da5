"""Going over a game with the coach."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from glovebox_engine import catalog
from glovebox_engine.coach import Coach
from glovebox_engine.hindsight import Hindsight

if TYPE_CHECKING:
    from glovebox_engine.match import Match
    from glovebox_firmware.port import Port


class Debrief(Hindsight):
    """The game's own coach is loaded as the search begins, so that the screen need not wait for it."""

    def __init__(self, port: Port, match: Match, only: int) -> None:
        """For the moves of `only` one player, or with 0 of both."""
        self._edition = port.edition()
        super().__init__(Coach(port.read_table, self._edition.runtime), match, (only,) if only else (1, 2))
        self._begun = False

    def search(self) -> Iterator[bool]:
        if not self._begun:
            self._begun = True
            self.coach = catalog.about(self.match.name).coach(self.coach.read_table, self._edition)
        return super().search()
