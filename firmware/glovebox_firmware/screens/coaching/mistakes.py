"""Learning from mistakes: the few moves that decided a game, each set up to be tried again."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from glovebox_engine.coach import NO_MOVE
from glovebox_engine.match import Match
from glovebox_firmware.referee import Referee, latest
from glovebox_firmware.screens.coaching.debrief import Debrief
from glovebox_firmware.screens.coaching.find_the_move import FindTheMove
from glovebox_firmware.screens.kit import kit_for
from glovebox_firmware.screens.menu import Entry
from glovebox_firmware.screens.notice import Notice

if TYPE_CHECKING:
    from glovebox_engine.hindsight import Hindsight
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_firmware.screens.base import Screen, Shell
    from glovebox_firmware.screens.view import View


def learn(app: Shell, parent: Screen, saved: SavedGame) -> Screen:
    match = saved.match()
    view, debrief = kit_for(match.name).view(saved.first), Debrief(app.port, match, saved.lone_person())
    screen = Mistakes(app, parent, view, debrief)
    screen.cast = app.cast_of(saved)
    return screen


class Mistakes(FindTheMove):
    def __init__(self, app: Shell, parent: Screen, view: View, hindsight: Hindsight) -> None:
        super().__init__(app, parent, view)
        self._hindsight = hindsight
        self._match = match = hindsight.match
        self._count = -1  # of the mistakes before this one
        self.present(match.game, False, latest(match, len(match.moves), match.game))
        self.run(self._search())

    def stop(self) -> None:
        if self._count < 0:
            self.leave()
        else:
            self.enter()

    def answer_move(self) -> int:
        return self._hindsight.mistakes[self._count][1].better

    def rows(self) -> tuple[str, list[Entry]]:
        return self._title(), [
            Entry("Show what went wrong", self._replay),
            Entry("Skip this one", self._next),
            Entry("Leave the mistakes", self.leave),
        ]

    def chosen(self, move: int) -> None:
        self.run(self._try(move))

    def name(self) -> str:
        return "P%d" % self.view.player if self.view.large else "Retry P%d" % self.view.player

    def heading(self) -> str:
        if self._count < 0:
            return "Finding mistakes: %d%%" % self._hindsight.percent
        return self.view.status or "Checking" if self.working else super().heading()

    def _title(self) -> str:
        return "Mistake %d of %d" % (self._count + 1, len(self._hindsight.mistakes))

    def _search(self) -> Iterator[bool]:
        yield from self._hindsight.search()
        self._next()

    def _next(self) -> None:
        app, match, mistakes = self.app, self._match, self._hindsight.mistakes
        if self._count + 1 == len(mistakes):
            text = "That was the last one." if mistakes else "The coach can show no mistake in this game."
            done = Notice(app, self, "Learn from mistakes", (text,))
            done.parent = self.parent
            app.show(done)
            return
        self._count += 1
        at, verdict = mistakes[self._count]
        game = match.position(at)
        self.referee = Referee(Match(match.name, start=game), app.port)
        self.referee.last = latest(match, at, game)
        self.present(game, True, self.referee.last)
        words = self.view.point_at(match.moves[at])
        text = "Move %d, by P%d: %s." % (self._hindsight.number(at), game.to_move, words)
        self.tell(self._title(), "%s\n%s.\n\nFind a better move." % (text, verdict.reason))

    def _replay(self) -> None:
        self.app.show(self)
        self.chosen(self._match.moves[self._hindsight.mistakes[self._count][0]])

    def _try(self, move: int) -> Iterator[None]:
        coach, game = self._hindsight.coach, self.referee.game
        at, mistake = self._hindsight.mistakes[self._count]
        verdict = mistake if move == self._match.moves[at] else (yield from coach.judge(game, move))
        if verdict.better == NO_MOVE and mistake.proved and not verdict.proved:
            self.tell("Too deep to tell", "The coach cannot prove that this wins, but another move does.")
        elif verdict.better == NO_MOVE:
            yield from self.play_out(game, (move,))
            self.tell("Good move", verdict.reason + ".", self._next)
        else:
            yield from self.play_out(game, coach.line(game, move))
            odds = "\nIt wins about %d games in 100 fewer than the best." % verdict.cost
            self.tell("Not that one", "%s.%s\n\nTry again." % (verdict.reason, odds * (verdict.chance >= 0)))
