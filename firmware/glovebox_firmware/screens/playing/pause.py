"""The pause menu."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from glovebox_engine import catalog
from glovebox_engine.game import DECK
from glovebox_engine.phrases import tr
from glovebox_firmware.saves.saved import GUARDED, HINTS, SIGNALS
from glovebox_firmware.screens.base import HINT_ROW
from glovebox_firmware.screens.kit import kit_for
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.notice import Notice

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.referee import SavingReferee
    from glovebox_firmware.screens.base import Screen, Shell


def chosen_help(table: Any, player: int) -> int:
    """The kinds of help that the player in this seat has turned on. A guest's are in the settings."""
    settings, own = table.app.settings, table.cast.own[player - 1] if table.cast else b""
    return int(
        own[2] if own else HINTS * settings.hints | GUARDED * settings.guard | SIGNALS * settings.signals
    )


class Pause(Menu):
    def __init__(
        self,
        app: Shell,
        table: Any,
        referee: SavingReferee,
        play: Callable[[int], None],
        undo: Callable[[int], None],
        resign: Callable[[int], None],
    ) -> None:
        """`table` is the Play screen, or what stands in for it."""
        super().__init__(app, table, tr("Paused: P%d to play") % table.view.player, [])
        self._table = table
        self._referee = referee
        self._play = play
        self._undo = undo
        self._resign = resign
        self._count = 0  # of its rows
        self.top = 1 + bool(table.score)
        self.rows = 7 - self.top - (referee.saved.can_rate() or referee.game.real)

    def enter(self) -> None:
        """The rows are made afresh, as the settings may have changed."""
        app, table, referee = self.app, self._table, self._referee
        view = table.view
        helps = chosen_help(table, view.player) & HINTS and view.choosing and referee.game.to_move != DECK
        rated = referee.saved.can_rate()
        cost = (tr("Makes this game unrated"),) * rated
        at = referee.decision(len(referee.match.moves), -1) if referee.game.real else -1
        card = (tr("Takes back a mistyped card"),) * (at >= 0 and referee.match.movers[at] == DECK)
        hint = Entry(tr("hint"), opens=self._hint) if helps else None
        entries = [
            Entry(
                tr("Play on"),
                self.leave,
                notes=(tr("A hint makes it unrated"),) * (rated and bool(hint)),
                side=hint,
            ),
            Entry(tr("Undo"), notes=card or cost, opens=self._choose_undo),
            Entry(tr("Hint"), notes=cost, opens=self._hint) if helps else None,
            Entry(tr("Rules"), opens=self._rules),
            Entry(tr("Settings"), opens=self._settings),
            None
            if min(referee.seats)
            else Entry(tr("Resign"), notes=(tr("Counts as a loss"),), opens=self._confirm),
            Entry(tr("Save and go home") if app.saves.all_saved else tr("Go home (not saved)"), app.home),
        ]
        self.entries = [entry for entry in entries if entry]
        if self.at > 1:
            self.at += len(self.entries) - self._count
        self._count = len(self.entries)

    def _choose(self, entry: Entry) -> None:
        if entry.opens:
            self.entries = []  # freed, as the next screen may need their memory; `enter` makes them again
            self.app.beside_game(
                entry.opens, HINT_ROW if entry.label in (tr("hint"), tr("Hint")) else self.at
            )
        else:
            super()._choose(entry)

    def draw_heading(self, oled: Oled) -> None:
        super().draw_heading(oled)
        if self.top > 1:
            oled.centred(1, self._table.score)

    def _confirm(self, player: int = 0) -> Screen:
        from glovebox_firmware.screens.confirm import Confirm

        player = player or self._referee.saved.lone_person() or self._table.view.player
        text = tr("P%d gives up this game, and P%d wins it.") % (player, 3 - player)
        return Confirm(self.app, self, tr("Resign?"), text, tr("Yes, resign"), lambda: self._resign(player))

    def _hint(self) -> Screen:
        self._referee.computer()  # the hint comes from it, so it too is fetched behind the loading screen
        from glovebox_firmware.screens.coaching.hint import Hint

        return Hint(self.app, self._table, self._referee, self._play)

    def _choose_undo(self) -> Screen:
        from glovebox_firmware.screens.playing.undo import undo

        return undo(self.app, self, self._referee, self._undo)

    def _rules(self) -> Screen:
        match = self._referee.match
        pages = kit_for(match.name).rules(match.game.options)
        return Notice(self.app, self, tr("%s rules") % catalog.title(match.name), pages)

    def _settings(self) -> Screen:
        from glovebox_firmware.screens.menus.settings import SettingsMenu

        return SettingsMenu(self.app, self)
