"""The pause menu."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from glovebox_engine import catalog
from glovebox_engine.game import DECK
from glovebox_firmware.screens.kit import kit_for
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.notice import Notice

if TYPE_CHECKING:
    from glovebox_firmware.referee import SavingReferee
    from glovebox_firmware.screens.base import Screen, Shell
    from glovebox_firmware.screens.table import Table


class Pause(Menu):
    def __init__(
        self,
        app: Shell,
        table: Table,
        referee: SavingReferee,
        play: Callable[[int], None],
        undo: Callable[[int], None],
    ) -> None:
        super().__init__(app, table, "Paused: P%d to play" % table.view.player, [])
        self._table = table
        self._referee = referee
        self._play = play
        self._undo = undo

    def enter(self) -> None:
        """The rows are made afresh, as the settings may have changed."""
        app = self.app
        helps = app.settings.hints and self._table.view.choosing and self._referee.game.to_move != DECK
        entries = [
            Entry("Play on", self.leave, side=Entry("hint", opens=self._hint) if helps else None),
            Entry("Undo", opens=self._choose_undo),
            Entry("Rules", opens=self._rules),
            Entry("Settings", opens=self._settings),
            Entry("Save and go home" if app.saves.all_saved else "Go home (not saved)", app.home),
        ]
        if helps:
            entries.insert(2, Entry("Hint", opens=self._hint))
        if self.at > 1:
            self.at += len(entries) - len(self.entries)
        self.entries = entries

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
        return Notice(self.app, self, catalog.title(match.name) + " rules", pages)

    def _settings(self) -> Screen:
        from glovebox_firmware.screens.menus.settings import SettingsMenu

        return SettingsMenu(self.app, self)
