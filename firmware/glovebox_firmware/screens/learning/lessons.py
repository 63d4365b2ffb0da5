"""Lessons: a page to read, then a move to make on the real engine. Each game has its own steps."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from glovebox_engine import catalog
from glovebox_engine.match import Match
from glovebox_engine.phrases import tr
from glovebox_firmware.referee import Referee
from glovebox_firmware.screens.kit import kit_for
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.notice import Notice
from glovebox_firmware.screens.picture_menu import PictureMenu, picture_of
from glovebox_firmware.screens.table import Table

if TYPE_CHECKING:
    from glovebox_firmware.screens.base import Screen, Shell


class Lessons(PictureMenu):
    def __init__(self, app: Shell) -> None:
        entries = [self._entry(name) for name in catalog.NAMES if kit_for(name).TEACHES]
        super().__init__(app, app.screen, tr("Learn to play"), entries)

    def _entry(self, name: str) -> Entry:
        return Entry(
            tr("%s lesson") % catalog.title(name),
            opens=lambda: Lesson(self.app, self, name).begin_step(),
            picture=picture_of(name),
        )


class Lesson(Table):
    WORDY = True

    def __init__(self, app: Shell, parent: Screen, name: str) -> None:
        kit = kit_for(name)
        super().__init__(app, parent, kit.view(0))
        self._name = name
        self._steps = kit.lesson()
        self._parse = catalog.about(name).notation().parse
        self._referee = Referee(Match(name), app.port)
        self._at = 0

    def begin_step(self) -> Screen:
        """Set the step up, and give its text."""
        step = self._steps[self._at]
        if step.before:
            self._referee = Referee(Match(self._name, moves=self._moves(step.before)), self.app.port)
        self.present(self._referee.game, bool(step.wanted), self._referee.last)
        if step.cursor:
            self.view.point_at(self._parse(step.cursor))
            self.view.step_back()
        return self._text()

    def pause(self) -> None:
        self.app.show(self._menu(self))

    def chosen(self, move: int) -> None:
        step = self._steps[self._at]
        if step.judge:
            self.notice = step.judge(self._referee.game, move, self._parse(step.wanted))
        elif move != self._parse(step.wanted):
            self.notice = tr("Not yet: do the task above")
        if self.notice:
            self.refuse(self.notice)
            self.view.step_back()
        else:
            self.motion = self._run([move] + self._moves(step.then))

    def heading(self) -> str:
        return self.view.status or self._steps[self._at].task

    def _moves(self, words: str) -> list[int]:
        return [self._parse(word) for word in words.split()]

    def _run(self, moves: list[int]) -> Iterator[int]:
        self.hands_off()
        for move in moves:
            yield from self.animate(self._referee.play(move))
            yield 250
        yield -1500
        self._at += 1
        self.app.show(self.begin_step())

    def _text(self) -> Screen:
        step = self._steps[self._at]
        pages = (self.app.settings.large and step.large or step.text).split("|")
        if step.wanted:
            title = tr("Lesson step %d of %d") % (self._at + 1, len(self._steps) - 1)
            notice = Notice(self.app, self, title, pages, lambda: self.app.show(self))
        else:
            notice = Notice(self.app, self, tr("Lesson done"), pages, self._new_game)
        notice.parent = self._menu(notice)  # so that one BACK does not lose the lesson
        return notice

    def _menu(self, parent: Screen) -> Menu:
        app = self.app
        menu = Menu(app, parent, tr("Lesson paused"), [Entry(tr("Go on"), lambda: app.show(parent))])
        if self.view.choosing:
            menu.entries[0].side = Entry(tr("hint"), self._hint)
            menu.entries += [
                Entry(tr("Read it again"), lambda: app.show(self._text())),
                Entry(tr("Hint"), self._hint),
            ]
        menu.entries.append(Entry(tr("Leave the lesson"), self.leave))
        return menu

    def _hint(self) -> None:
        self.notice = tr("OK plays %s") % self.view.point_at(self._parse(self._steps[self._at].wanted))
        self.app.show(self)

    def _new_game(self) -> None:
        app, name = self.app, self._name

        def flow() -> Screen:
            from glovebox_firmware.screens.playing.new_game import NewGame

            return NewGame(app, name, quick=True, gentle=True)

        app.switch(flow)
