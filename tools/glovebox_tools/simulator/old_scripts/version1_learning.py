"""The first release's way through the lessons and the puzzles, on today's screens."""

import copy
from collections.abc import Iterator

from glovebox_engine.easypass.puzzles import Puzzle
from glovebox_engine.match import Match
from glovebox_engine.puzzle import NO_WIN, WON
from glovebox_firmware.app import App
from glovebox_firmware.referee import Referee
from glovebox_firmware.screens.base import Screen
from glovebox_firmware.screens.kit import kit_for
from glovebox_firmware.screens.learning.lessons import Lesson
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.notice import Notice
from glovebox_firmware.screens.playing.new_game import NewGame
from glovebox_firmware.screens.steps import Step
from glovebox_firmware.screens.table import Table

# Each lesson's steps: the move that today's step asks for, and how many pages came before it.
_STEPS = {
    "gearit": (("g3", 1), ("g4", 2), ("g1", 2), ("g4", 1), ("g2", 1), ("", 2)),
    "easypass": (("f8", 2), ("q5:a5+3", 2), ("a1+4", 1), ("q1:a1+3", 1), ("a9+1", 2), ("f9+3", 1), ("", 2)),
}
_ANY_SAFE_MOVE = "a9+1"  # the one step that took other moves too, and so had no hint
_PUZZLES = 40  # they are still EasyPass's first


class OldLesson(Lesson):
    """It had no menu: BACK showed the step's text again, and BACK from there left the lesson."""

    def __init__(self, app: App, parent: Screen, name: str) -> None:
        super().__init__(app, parent, name)
        today = iter(self._steps)
        self._steps = [
            _with_pages(next(step for step in today if step.wanted == wanted), pages)
            for wanted, pages in _STEPS[name]
        ]

    @property
    def referee(self) -> Referee:
        return self._referee

    def pause(self) -> None:
        self.app.show(self._text())

    def hint(self) -> None:
        step = self._steps[self._at]
        if not step.judge:
            self.view.point_at(self._parse(step.wanted))

    def _text(self) -> Screen:
        notice = super()._text()
        notice.parent = self.parent
        return notice

    def _new_game(self) -> None:
        self.app.switch(lambda: NewGame(self.app, self._name))


def _with_pages(today: Step, count: int) -> Step:
    step, pages = copy.copy(today), today.text.split("|")
    step.text = "|".join((pages + pages[-1:] * count)[:count])
    if step.wanted != _ANY_SAFE_MOVE:
        step.judge = None
    return step


class OldPuzzles(Menu):
    """Progress was one setting, the highest solved, which today's puzzles take over from an old save."""

    rows = 5

    def __init__(self, app: App) -> None:
        reached = min(app.settings.puzzles_solved, _PUZZLES)
        self._number = Entry("Puzzle", None, [str(at + 1) for at in range(_PUZZLES)], reached % _PUZZLES)
        super().__init__(app, app.screen, "EasyPass puzzles", [Entry("Start", self._start), self._number])

    def solved(self) -> None:
        app, number = self.app, self._number.index + 1
        if number > app.settings.puzzles_solved:
            app.settings.puzzles_solved = number
            app.later(app.saves.save_settings)
        self._number.index = number % _PUZZLES
        then = self._start if number < _PUZZLES else None
        app.show(Notice(app, self, "Well played", (f"Puzzle {number} is solved.",), then))

    def _start(self) -> None:
        self.app.show(OldPuzzle(self, Puzzle(self.app.port.read_table, self._number.index)))


class OldPuzzle(Table):
    """It had no page before it and no menu, and a wrong move was only refused."""

    def __init__(self, menu: OldPuzzles, puzzle: Puzzle) -> None:
        super().__init__(menu.app, menu, kit_for("easypass").view(puzzle.game.to_move - 1))
        self.puzzle, self._menu = puzzle, menu
        self.referee = Referee(Match("easypass", start=puzzle.game), menu.app.port)
        self.present(self.referee.game, True)

    def heading(self) -> str:
        return self.view.status or f"P{self.view.player} (you): {self.puzzle.task()}"

    def chosen(self, move: int) -> None:
        reply = self.puzzle.attempt(move)
        if reply == NO_WIN:
            self.view.step_back()
            self.notice = f"No {self.puzzle.task()} that way"
        else:
            self.motion = self._advance(move, reply)

    def _advance(self, move: int, reply: int) -> Iterator[int]:
        self.hands_off()
        yield from self.view.animate(self.referee.play(move))
        if reply == WON:
            self._menu.solved()
        else:
            yield from self.view.animate(self.referee.play(reply))
            self.present(self.referee.game, True, self.referee.last)
