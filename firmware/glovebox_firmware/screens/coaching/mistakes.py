"""Learning from mistakes: the few moves that decided a game, each set up to be tried again."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from glovebox_engine.coach import NO_MOVE
from glovebox_engine.match import Match
from glovebox_engine.phrases import tr
from glovebox_firmware.referee import Referee, latest
from glovebox_firmware.screens.coaching.debrief import Debrief
from glovebox_firmware.screens.coaching.find_the_move import FindTheMove
from glovebox_firmware.screens.kit import kit_for
from glovebox_firmware.screens.menu import Entry
from glovebox_firmware.screens.notice import Notice

if TYPE_CHECKING:
    from glovebox_engine.coach import Verdict
    from glovebox_engine.hindsight import Hindsight
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_firmware.screens.base import Screen, Shell
    from glovebox_firmware.screens.view import View

_LAST_MOVES: Final = 24  # the most of the real game that is counted


def learn(app: Shell, parent: Screen, saved: SavedGame) -> Screen:
    match = saved.match()
    view, debrief = (
        kit_for(match.name).view(saved.first),
        Debrief(app.port, match, saved.lone_person(), saved),
    )
    screen = Mistakes(app, parent, view, debrief)
    screen.cast = app.cast_of(saved)
    return screen


class Mistakes(FindTheMove):
    """The coach goes on searching while a lesson is read and tried, so later lessons can go deeper."""

    def __init__(self, app: Shell, parent: Screen, view: View, hindsight: Hindsight) -> None:
        super().__init__(app, parent, view)
        self._hindsight = hindsight
        self._match = match = hindsight.match
        self._taught: list[tuple[int, Verdict]] = []  # the last is the one on show
        self._told = False  # of what is known when no mistake is
        self._seeking = False
        self.present(match.game, False, latest(match, len(match.moves), match.game))
        self._next()

    def stop(self) -> None:
        if self._seeking:
            self.leave()
        else:
            self.enter()

    def enter(self) -> None:
        if self._taught:
            super().enter()

    def answer_move(self) -> int:
        return self._taught[-1][1].better

    def rows(self) -> tuple[str, list[Entry]]:
        return self._title(), [
            Entry(tr("Show what went wrong"), self._replay),
            Entry(tr("Skip this one"), self._go_on),
            Entry(tr("Leave the mistakes"), self.leave),
        ]

    def chosen(self, move: int) -> None:
        self.run(self._try(move))

    def name(self) -> str:
        return "P%d" % self.view.player if self.view.large else tr("Retry P%d") % self.view.player

    def heading(self) -> str:
        hindsight = self._hindsight
        if self._seeking:
            is_first = not (self._taught or self._told)
            return (
                tr("Finding mistakes: %d%%") % hindsight.percent_ready
                if is_first
                else tr("Looking deeper: %d%%") % hindsight.percent
            )
        return self.view.status or tr("Checking") if self.working else super().heading()

    def _title(self) -> str:
        count, waiting = len(self._taught), len(self._untaught())
        if self._hindsight.percent < 100:
            return tr("Mistake %d") % count
        return tr("Mistake %d of %d") % (count, count + waiting)

    def _untaught(self) -> list[tuple[int, Verdict]]:
        """One that has been taught comes again if the coach has since proved more about it."""
        return [mistake for mistake in self._hindsight.mistakes if mistake not in self._taught]

    def _go_on(self) -> None:
        self._next()
        self.app.show(self)

    def _next(self) -> None:
        self._seeking, self.behind = True, None
        self.run(self._seek())

    def _seek(self) -> Iterator[bool]:
        hindsight, is_first = self._hindsight, not (self._taught or self._told)
        for redraw in hindsight.search():
            found = self._untaught()
            if any([verdict.proved for _, verdict in found]) or (
                hindsight.percent_ready == 100 if is_first else found
            ):
                break
            yield redraw
        self.behind = hindsight.search()
        if self._untaught():
            self._teach()
        elif is_first:
            yield from self._tell_what_is_known()  # type: ignore[misc]
        else:
            self._close(
                [tr("That was the last one.") if self._taught else tr("The coach can prove no more.")]
            )

    def _teach(self) -> None:
        match, waiting = self._match, self._untaught()
        at, verdict = ([each for each in waiting if each[1].proved][-1:] or waiting)[0]
        self._taught.append((at, verdict))
        self._seeking, game = False, match.position(at)
        self.referee = Referee(Match(match.name, start=game), self.app.port)
        self.referee.last = latest(match, at, game)
        self.present(game, True, self.referee.last)
        words = self.view.point_at(match.moves[at])
        text = tr("Move %d, by P%d: %s.") % (self._hindsight.number(at), game.to_move, words)
        task = verdict.detail + " " + tr("Find it.") if verdict.detail else "\n" + tr("Find a better move.")
        self.tell(self._title(), "%s\n%s.\n%s" % (text, verdict.reason, task))

    def _tell_what_is_known(self) -> Iterator[None]:
        hindsight, match = self._hindsight, self._match
        searching, self._told = hindsight.percent < 100, True
        first = (
            tr("No mistake is proved yet.")
            if searching
            else tr("The coach can show no mistake in this game.")
        )
        start = max(0, len(match.moves) - _LAST_MOVES)
        counts: list[str] = []
        while not counts and start < len(match.moves):
            counts = yield from self.counts(match.position(start), match.moves[start:])
            start += 1
        pages = [first + "\n\n" + hindsight.lost + (" " + tr("OK looks deeper.")) * searching] + counts
        if searching:
            self.tell(tr("Learn from mistakes"), pages, self._go_on)
        else:
            self._close(pages)

    def _close(self, pages: list[str]) -> None:
        done = Notice(self.app, self, tr("Learn from mistakes"), pages)
        done.parent = self.parent
        self.app.show(done)

    def _replay(self) -> None:
        self.app.show(self)
        self.chosen(self._match.moves[self._taught[-1][0]])

    def _try(self, move: int) -> Iterator[None]:
        coach, game, match = self._hindsight.coach, self.referee.game, self._match
        at, mistake = self._taught[-1]
        if move == mistake.better:
            verdict = None
        else:
            verdict = mistake if move == match.moves[at] else (yield from coach.retry(game, move, mistake))
        if verdict and verdict.better != NO_MOVE:
            # A long proof cannot be played out at once, but the game itself went that way.
            as_played = mistake.goal and mistake.proved and move == match.moves[at]
            line = match.moves[at:] if as_played else coach.lesson_line(game, move, mistake)
            shown = yield from self.play_out(game, line)
            odds = "\n" + tr("It wins about %d games in 100 fewer than the best.") % verdict.cost
            text = (
                verdict.reason + "." + odds * (verdict.chance >= 0 < verdict.cost) + "\n\n" + tr("Try again.")
            )
            self.tell(tr("Not that one"), [text] + (yield from self.counts(game, shown.moves)))
        elif verdict and not verdict.proved and (mistake.proved or mistake.goal):
            self.tell(
                tr("Too deep to tell"), tr("The coach cannot settle this move, but is sure of another.")
            )
        else:
            shown = yield from self.play_out(
                game, coach.lesson_line(game, move, mistake) if mistake.goal else (move,)
            )
            text = verdict.reason + "." if verdict else tr("That is the move that the coach found.")
            text = mistake.praise or text
            self.tell(tr("Good move"), [text] + (yield from self.counts(game, shown.moves)), self._go_on)
