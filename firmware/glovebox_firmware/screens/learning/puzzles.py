"""Every game's puzzles: choosing one, and solving it against the best defence."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from glovebox_engine import catalog
from glovebox_engine.match import Match
from glovebox_engine.phrases import tr, trc
from glovebox_engine.puzzle import HARDEST, NO_WIN, WON
from glovebox_firmware.referee import Referee
from glovebox_firmware.saves import players
from glovebox_firmware.saves.puzzle_progress import MISSED, SOLVED, Progress
from glovebox_firmware.screens.coaching.find_the_move import FindTheMove
from glovebox_firmware.screens.kit import kit_for
from glovebox_firmware.screens.menu import Entry
from glovebox_firmware.screens.notice import Notice
from glovebox_firmware.screens.picture_menu import GO, PictureMenu, initial, picture_of
from glovebox_firmware.sounds import SCORE

if TYPE_CHECKING:
    from glovebox_engine.puzzle import Problem
    from glovebox_firmware.screens.base import Screen, Shell

_STATES = (trc("puzzle", "new"), trc("puzzle", "solved"), trc("puzzle", "missed"))
_ONWARD = "......... W...W.... WW..WW... WWW.WWW.. WWWWWWWW. WWW.WWW.. WW..WW... W...W...."


class Puzzles(PictureMenu):
    """One game's puzzles. Its Game row asks for the same menu for another game."""

    rows = 5

    def __init__(self, app: Shell, game: int, change: Callable[[int, int], None], solver: int = -1) -> None:
        """`game` is the Game row's value, or -1 at first. `change` is given a new one, and the solver."""
        names = [name for name in catalog.NAMES if kit_for(name).PUZZLES][::-1]  # the newest game first
        titles = [catalog.title(name) for name in names]
        self._game: Entry = Entry(
            tr("Game"),
            lambda: change(self._game.index, self.solver),
            titles,
            (app.settings.puzzle_game if game < 0 else game) % len(names),
        )
        # Three values stand for them all: the one before, this one and the one after.
        self._number: Entry = Entry(tr("Puzzle"), lambda: self._select(self._index + self._number.index - 1))
        ten = Entry(tr("Ten further"), lambda: self._select(self._index + 10), picture=_ONWARD)
        entries = [
            Entry(tr("Start"), self._solve, picture=GO),
            self._number,
            ten,
            Entry(tr("Next missed"), self._to_missed, picture=initial("X", "R")),
            self._game,
        ]
        super().__init__(app, app.screen, tr("Puzzles"), entries)
        everyone = players.everyone(app.saves)
        name = names[self._game.index]
        kit_for(name).view(0)  # so that its code loads now, behind the loading screen
        about = catalog.about(name)
        self._game.picture, self._number.picture = picture_of(name), initial("#")
        self._set = about.puzzles()
        self._reached = app.settings.puzzles_solved * about.FORMAT_1_PUZZLES
        self._id, self._ids = about.ID, [each.id for each in everyone] + [players.nameless(app.saves)]
        last = app.saves.current
        likely = (
            [solver] + [id for id in ((last.player(1), last.player(2)) if last else ()) if id] + self._ids
        )
        at = self._ids.index([id for id in likely if id in self._ids][0])
        self._solver = Entry(
            tr("Player"), self._change_solver, [each.name for each in everyone] + [tr("guest")], at
        )
        if everyone:
            entries.insert(1, self._solver)
        self.at = 0 if game < 0 else entries.index(self._game)
        self._take_progress()

    @property
    def solver(self) -> int:
        return self._ids[self._solver.index]

    def _take_progress(self) -> None:
        self.progress = Progress(self.app.saves, self._id, self._set.COUNT, self._reached, self.solver)
        self._index = self.progress.due(-1)
        self._solver.picture = initial(self._solver.values[self._solver.index], "1")

    def _change_solver(self) -> None:
        self._take_progress()
        self.enter()

    def first_screen(self) -> Screen:
        if not self.progress.carried_over:
            return self
        self.app.later(self.progress.save)
        text = tr("Your old save kept only the highest puzzle that you solved: %d. You go on from there.")
        return Notice(self.app, self, tr("Puzzles"), (text % self._reached,))

    def enter(self) -> None:
        progress = self.progress
        self.title = tr("Puzzles: %d/%d solved") % (progress.total(SOLVED), progress.count)
        self._game.notes = (tr("%d missed, to come back") % progress.total(MISSED),)
        self._select(self._index)

    def go_on(self) -> None:
        """From a puzzle to the one that is due next."""
        self._index = self.progress.due(self._index)
        self._solve()

    def _select(self, index: int) -> None:
        self._index = index = index % self.progress.count
        self._number.values, self._number.index = (str(index + 1),) * 3, 1
        note = "%s %d: %s" % (
            self._game.values[self._game.index],
            index + 1,
            _STATES[self.progress.state(index)],
        )
        for entry in self.entries[:-1]:
            entry.notes = (note,)

    def _to_missed(self) -> None:
        index = self.progress.next_missed(self._index)
        if index < 0:
            self.refuse(tr("None has been missed"))
        else:
            self._select(index)

    def _solve(self) -> None:
        self.app.loading()
        if self.app.settings.puzzle_game != self._game.index:
            self.app.settings.puzzle_game = self._game.index
            self.app.later(self.app.saves.save_settings)
        puzzle = self._set.Puzzle(self.app.port.read_table, self._index)
        self.app.show(Solving(self.app, self, puzzle, self._index).brief())


class Solving(FindTheMove):
    def __init__(self, app: Shell, menu: Puzzles, puzzle: Problem, index: int) -> None:
        name, mover = puzzle.game.NAME, puzzle.game.to_move
        super().__init__(app, menu, kit_for(name).view(mover - 1))  # the solver sits on the left
        self._menu, self._puzzle, self._index = menu, puzzle, index
        self._title = tr("Puzzle %d") % (index + 1)
        self._missed = menu.progress.is_fresh(index)
        self.referee = Referee(Match(name, start=puzzle.game), app.port)
        puzzle.game = self.referee.game
        self.enter()

    def brief(self) -> Screen:
        puzzle = self._puzzle
        title = tr("Puzzle %d, grade %d of %d") % (self._index + 1, puzzle.grade, HARDEST)
        text = tr("You are P%d.") % puzzle.game.to_move + "\n" + puzzle.brief()
        return Notice(self.app, self, title, (text,), lambda: self.app.show(self))

    def answer_move(self) -> int:
        self._miss()
        return self._puzzle.solution()

    def rows(self) -> tuple[str, list[Entry]]:
        return self._title, [
            Entry(tr("What is asked?"), lambda: self.app.show(self.brief())),
            Entry(tr("Leave the puzzle"), self.leave),
        ]

    def heading(self) -> str:
        return self.view.status or "%s, P%d: %s" % (self._title, self.view.player, self._puzzle.task())

    def chosen(self, move: int) -> None:
        reply = self._puzzle.attempt(move)
        if reply == NO_WIN:
            self._miss()
            self.run(self._refute(move))
        else:
            self.hands_off()
            self.motion = self._advance(move, reply)

    def _refute(self, move: int) -> Iterator[None]:
        line, why = self._puzzle.refutation(move)
        yield from self.play_out(self.referee.game, line)
        self.tell(tr("Not that one"), why + "\n\n" + tr("Try again."))

    def _advance(self, move: int, reply: int) -> Iterator[int]:
        yield from self.animate(self.referee.play(move))
        if reply != WON:
            yield from self.animate(self.referee.play(reply))
            self.enter()
            return
        menu, app = self._menu, self.app
        text = tr("You found it in the end. It will come back later, to be solved at the first try.")
        if not self._missed:
            self._mark(SOLVED)
            text = tr("Puzzle %d is solved: that makes %d of %d.")
            text %= self._index + 1, menu.progress.total(SOLVED), menu.progress.count
        done = Notice(
            app, self, tr("Well played"), [page for page in (text, self._puzzle.moral()) if page], menu.go_on
        )
        done.parent, done.sound = menu, SCORE
        app.show(done)

    def _miss(self) -> None:
        if not self._missed and self._menu.progress.state(self._index) != SOLVED:
            self._missed = True
            self._mark(MISSED)

    def _mark(self, state: int) -> None:
        self._menu.progress.played(self._index, state)
        self.app.later(self._menu.progress.save)
