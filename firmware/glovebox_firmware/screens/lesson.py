"""Lessons: a page to read, then a move to make on the real engine. Each game has its own steps."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from glovebox_engine import catalog
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.notice import Notice
from glovebox_firmware.screens.table import Table, new_view

if TYPE_CHECKING:
    from glovebox_engine.game import Game
    from glovebox_firmware.app import App
    from glovebox_firmware.screens.base import Screen

FAREWELL = "|In a game, BACK pauses, and offers undo and the rules. Now try one!"


class Step:
    def __init__(
        self,
        text: str,
        task: str,
        wanted: str | Callable[[Game, int], str],
        then: str = "",
        before: str = "",
        cursor: str = "",
    ) -> None:
        """`wanted` is the move to make, or a judge that says what is wrong with a move.

        A bar in `text` starts a new page. The moves in `then` are shown after the wanted one. Those in
        `before` set up a new position first, and the cursor starts on the car that `cursor` moves.
        """
        self.text = text
        self.task = task
        self.wanted = wanted
        self.then = then
        self.before = before
        self.cursor = cursor


def choose(app: App) -> Menu:
    menu = Menu(app, app.screen, "Learn to play", [])

    def entry(game: int) -> Entry:
        return Entry(catalog.GAMES[game][1] + " lesson", lambda: app.show(Lesson(app, menu, game).page()))

    menu.entries = [entry(game) for game in range(len(catalog.GAMES))]
    return menu


class Lesson(Table):
    def __init__(self, app: App, parent: Screen, game: int) -> None:
        name = catalog.NAMES[game]
        super().__init__(app, parent, new_view(app, name))
        script = app.load(name + ".lesson")
        self._steps: tuple[Step, ...] = script.STEPS
        self._ending: str = script.ENDING
        self._parse: Callable[[str], int] = catalog.part(name, "notation").parse
        self._index = game
        self._game = catalog.new_game(name)
        self._at = 0

    def page(self) -> Screen:
        """Set the step up, and give its text."""
        if self._at == len(self._steps):
            self.present(self._game, False)
            return self._notice(
                "Lesson done", self._ending, lambda: self.app.switch("new_game", "NewGame", self._index)
            )
        step = self._steps[self._at]
        if step.before:
            self._game = catalog.new_game(self._game.NAME)
            for word in step.before.split():
                self._game.play(self._parse(word))
        self.present(self._game, True)
        if step.cursor:
            self.view.point_at(self._parse(step.cursor))
            self.view.step_back()
        return self._text()

    def pause(self) -> None:
        self.app.show(self._text())

    def hint(self) -> None:
        wanted = self._steps[self._at].wanted
        if isinstance(wanted, str):
            self.view.point_at(self._parse(wanted))
        else:
            super().hint()

    def chosen(self, move: int) -> None:
        step = self._steps[self._at]
        if isinstance(step.wanted, str):
            fault = "" if move == self._parse(step.wanted) else "Not yet: do the task above"
        else:
            fault = step.wanted(self._game, move)
        if fault:
            self.view.step_back()
            self.view.notice = fault
        else:
            self.motion = self._run([move] + [self._parse(word) for word in step.then.split()])

    def heading(self) -> str:
        return self.view.status or self._steps[self._at].task

    def _run(self, moves: list[int]) -> Iterator[int]:
        self.hands_off()
        for move in moves:
            yield from self.view.animate(move, self._game.play)
            yield 250
        yield -1500
        self._at += 1
        self.app.show(self.page())

    def _text(self) -> Screen:
        title = "Lesson %d/%d" % (self._at + 1, len(self._steps))
        return self._notice(title, self._steps[self._at].text, lambda: self.app.show(self))

    def _notice(self, title: str, text: str, then: Callable[[], None]) -> Screen:
        assert self.parent
        notice = Notice(self.app, self.parent, title, text.split("|"), then)
        notice.backdrop = self
        return notice
