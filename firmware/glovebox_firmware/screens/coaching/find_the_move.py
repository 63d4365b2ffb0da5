"""A position in which a person looks for the right move: what puzzles and mistakes have in common."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from glovebox_engine.phrases import tr
from glovebox_firmware.screens.coaching.coach_table import CoachTable
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.notice import Notice

if TYPE_CHECKING:
    from glovebox_firmware.referee import Referee


class FindTheMove(CoachTable):
    referee: Referee  # has the position

    def enter(self) -> None:
        if not self.working:
            self.present(self.referee.game, True, self.referee.last)

    def answer_move(self) -> int:
        """A right move, for a hint."""
        raise NotImplementedError

    def rows(self) -> tuple[str, list[Entry]]:
        """The title of its menu, and the rows after those that every exercise has."""
        raise NotImplementedError

    def pause(self) -> None:
        app, (title, rows) = self.app, self.rows()
        first = Entry(tr("Try on"), lambda: app.show(self), side=Entry(tr("hint"), self._hint))
        app.show(Menu(app, self, title, [first, Entry(tr("Hint"), self._hint)] + rows))

    def tell(self, title: str, text: str | list[str], then: Callable[[], None] | None = None) -> None:
        """End the script with pages to read, over the matrix as it stands. By default the try goes on."""
        self.app.show(
            Notice(
                self.app,
                self,
                title,
                [text] if isinstance(text, str) else text,
                then or (lambda: self.app.show(self)),
            )
        )

    def footer(self) -> str:
        return tr("BACK stops") if self.working else self.view.help()

    def _hint(self) -> None:
        self.app.show(self)
        self.notice = tr("OK plays %s") % self.view.point_at(self.answer_move())
