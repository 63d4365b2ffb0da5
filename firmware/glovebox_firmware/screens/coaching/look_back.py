"""Looking back over a game: numbered moves, marked mistakes, and playing on from any of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import DOWN, OK, UP
from glovebox_firmware.draw.symbols import LEFT_RIGHT, UP_DOWN
from glovebox_firmware.page import key_lights_only
from glovebox_firmware.saves.practice import practice
from glovebox_firmware.saves.saved import DAMAGED, SavedGame
from glovebox_firmware.screens.coaching.debrief import Debrief
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.notice import Notice
from glovebox_firmware.screens.playing.move_by_move import MoveByMove

if TYPE_CHECKING:
    from glovebox_engine.hindsight import Hindsight
    from glovebox_firmware.screens.base import Screen, Shell


def look_back(app: Shell, parent: Screen, saved: SavedGame, at: int = -1) -> Screen:
    try:
        match = saved.match()
    except ValueError as error:
        return Notice(app, parent, tr("Saved game"), (str(error),))
    screen = LookBack(app, parent, saved, Debrief(app.port, match, saved.lone_person(), saved))
    screen.at = screen.at if at < 0 else at
    return screen


class LookBack(MoveByMove):
    """The coach looks for the mistakes meanwhile, from the end of the game backward."""

    HELP = tr("%s step, OK for more") % LEFT_RIGHT

    def __init__(self, app: Shell, parent: Screen, saved: SavedGame, hindsight: Hindsight) -> None:
        super().__init__(app, parent, hindsight.match, saved.first)
        self.saved, self._hindsight = saved, hindsight
        self.cast, self.working = app.cast_of(saved), True

    def enter(self) -> None:
        self.go_to(self.at)

    def work(self) -> bool:
        try:
            for redraw in self._hindsight.search():
                return redraw
        except MemoryError:  # the moves can still be stepped through
            self.notice = tr("No room for the coach")
        self.working = False
        return True

    def press(self, button: int) -> None:
        self.notice = ""
        if button == OK:
            self._offer_more()
        elif button in (UP, DOWN):
            stops = [0, len(self.match.moves)] + list(self._hindsight.reasons)
            earlier, later = [at for at in stops if at < self.at], [at for at in stops if at > self.at]
            self.go_to(max(earlier + [0]) if button == UP else min(later + stops[1:2]))
        else:
            super().press(button)
        self.notice = self.notice or self._hindsight.reasons.get(self.at, "")

    @key_lights_only
    def live_buttons(self) -> list[int]:
        return (
            super().live_buttons() + [UP] * (self.at > 0) + [DOWN] * (self.at < len(self.match.moves)) + [OK]
        )

    def label(self, words: str) -> str:
        form = tr("%d. P%d slips: %s") if self.at in self._hindsight.reasons else "%d. P%d: %s"
        return form % (self._hindsight.number(self.at), self.view.player, words)

    def footer(self) -> str:
        if self.working:
            return tr("%s step  Checking %d%%") % (LEFT_RIGHT, self._hindsight.percent)
        form = tr("%s step %s errors OK more") if self._hindsight.reasons else tr("%s step %s ends OK more")
        return form % (LEFT_RIGHT, UP_DOWN)

    def _offer_more(self) -> None:
        app = self.app
        entries = [
            Entry(tr("Look on"), lambda: app.show(self)),
            Entry(tr("Learn from mistakes"), self._learn),
        ]
        if self.view.choosing or self.match.resigned or not self.match.game.is_over:
            entries.insert(1, Entry(tr("Play on from here"), self._confirm))
        app.show(Menu(app, self, tr("Looking back"), entries))

    def _learn(self) -> None:
        if self.app.port.edition().roomy:
            self.app.open(self._lessons)
        else:
            from glovebox_firmware.screens.detours import learn_alone

            assert self.parent
            learn_alone(self.app, __name__, self.parent, self.saved, self.at)

    def _lessons(self) -> Screen:
        from glovebox_firmware.screens.coaching.mistakes import Mistakes

        return Mistakes(self.app, self, self.view, self._hindsight)

    def _confirm(self) -> None:
        app, saved, count = self.app, self.saved, self.at
        stored = saved.number and not saved.flags & DAMAGED
        if saved.winner or count < len(saved.moves) or not stored:
            text = tr("This begins a practice game, which is not rated. The old one stays in Past games.")
            saved = practice(saved, count, app.port.entropy())
        else:
            text = tr("This is where the game was left. It goes on as itself.")
        current = app.saves.current
        if current and current is not saved and current.begun and not current.winner:
            text += " " + (
                tr("The game in play waits, as a loss for now.")
                if current.is_owed()
                else tr("The game in play waits.")
            )
        app.show(Notice(app, self, tr("Play on from here"), (text,), lambda: app.play(saved)))
