"""A table on which the coach thinks and shows things, leaving the real game alone."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from glovebox_engine import catalog
from glovebox_engine.match import Match
from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import BACK
from glovebox_firmware.page import key_lights_only
from glovebox_firmware.referee import NO_MOVE, Referee
from glovebox_firmware.screens.table import Table

if TYPE_CHECKING:
    from glovebox_engine.game import Game
    from glovebox_firmware.referee import Played


class CoachTable(Table):
    _script: Iterator[object]

    def run(self, script: Iterator[object]) -> None:
        """Go through a generator in slices. It yields something true to have the screen drawn again."""
        self.hands_off()
        self._script, self.working = script, True

    def work(self) -> bool:
        for redraw in self._script:
            return bool(redraw)
        self.working, self.notice = False, ""
        self.app.hold_off()
        return True

    def stop(self) -> None:
        """BACK has cut the script short."""
        self.enter()

    def play_out(self, game: Game, moves: Iterable[int]) -> Generator[None, None, Match]:
        """For a script: show moves from the position on show, and give them. NO_MOVE is a slice of work."""
        referee = Referee(Match(game.NAME, start=game), self.app.port)
        for move in moves:
            if move != NO_MOVE:
                self.motion = self._slowly(referee.play(move))
            yield
        return referee.match

    def counts(self, game: Game, moves: Sequence[int]) -> Generator[None, None, list[str]]:
        """For a script: the page that counts what matters along these moves, if the box has one."""
        counter = self.app.port.edition().full and catalog.about(game.NAME).COUNTER
        page = (yield from catalog.load(counter).counted(game, moves)) if counter else ""
        return [page] if page else []

    def press(self, button: int) -> None:
        self.notice = ""
        if not self.working:
            self.answer(button)
        elif button == BACK:
            self.working = False
            self.stop()
            self.app.hold_off()
        else:
            self.refuse(tr("Thinking. BACK stops"))

    @key_lights_only
    def live_buttons(self) -> list[int]:
        return [BACK] if self.working else super().live_buttons()

    def answer(self, button: int) -> None:
        """Take a press while no script runs."""
        super().press(button)

    def acts_after_skip(self, button: int) -> bool:
        return button == BACK and self.working

    def _slowly(self, played: Played) -> Iterator[int]:
        yield from self.animate(played)
        yield -700
