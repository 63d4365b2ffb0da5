"""The app as the page runs it: with games by link, taps on its labels, and stillness for those who ask."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine.phrases import tr
from glovebox_firmware.app import App
from glovebox_firmware.buttons import NONE, RIGHT, UP
from glovebox_firmware.saves import log
from glovebox_firmware.screens.coaching.look_back import LookBack
from glovebox_firmware.screens.menu import Menu
from glovebox_firmware.screens.notice import Notice
from glovebox_firmware.screens.playing.play import Play
from glovebox_firmware.screens.playing.result import Result
from glovebox_firmware.screens.playing.seats import Seats
from glovebox_firmware.screens.table import Table
from glovebox_tools.simulator.portable import friends, labels
from glovebox_tools.simulator.portable.link_play import LinkPlay
from glovebox_tools.simulator.portable.voice import PageVoice

if TYPE_CHECKING:
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_firmware.screens.base import Screen
    from glovebox_firmware.screens.cast import Cast
    from glovebox_tools.simulator.portable.port import MemoryPort

_FOOTER = 7
_INSTANT = 3
_FULL_OF_WORDS = (Menu, Notice, Seats, Table)  # above the footer, a button's name on these is no label


class PageApp(App):
    voice: PageVoice

    def __init__(self, port: MemoryPort, calm: bool = False) -> None:
        super().__init__(port)
        self._presses, self.voice = port.presses, PageVoice(port)
        self.is_calm = False
        self.settings.confirmed = 0  # so that a box which is given these saves asks how its lights are wired
        self.home()
        if calm:
            self.calm()

    def calm(self) -> None:
        """Nothing blinks, and moves are not animated unless the player has been to the settings."""
        self.is_calm = True
        if not self.saves.note(0, log.SETTINGS):
            self.settings.speed = _INSTANT

    def tap_spot(self, page: int, x: int) -> None:
        """A finger on the OLED. On a label, it is a press of the button that the label names."""
        screen = self.screen
        button = NONE if self.deaf or page == _FOOTER else screen.button_at(page, x)
        if button == NONE and (page == _FOOTER or not isinstance(screen, _FULL_OF_WORDS)):
            button = labels.button_at(self.display.oled.line(page), x)
        if button != NONE:
            self._presses.append(button ^ (screen.flipped and UP <= button <= RIGHT))
        elif page != _FOOTER or screen.motion:
            self.tap_line(page)
        else:
            self.wake()

    def shown(self) -> SavedGame | None:
        """The game that is being looked back at, or else the current one."""
        table = self.screen.backdrop  # while a mistake is being tried again, LookBack is its parent
        found = [screen.saved for screen in (table, table.parent) if isinstance(screen, LookBack)]
        return found[0] if found else self.saves.current

    def cast_of(self, saved: SavedGame) -> Cast | None:
        """In a game by link, a phone's owner who has no name is shown as P1 or P2, not as a guest."""
        cast, side = super().cast_of(saved), friends.side_of(saved)
        if cast and side and not cast.own[side - 1]:
            cast.names = ("P1", cast.names[1]) if side == 1 else (cast.names[0], "P2")
        return cast

    def show(self, screen: Screen) -> None:
        saved = self.saves.current
        if isinstance(screen, Result) and saved and saved.winner == friends.side_of(saved):
            screen.title = tr("YOU WIN")
        super().show(screen)

    def _draw(self) -> None:
        if self.is_calm:
            self._pulsed = self.port.ticks()  # so that the next blink never falls due
        super()._draw()

    def _game(self) -> Screen:
        screen = super()._game()
        if isinstance(screen, Play) and friends.side_of(screen.referee.saved):
            screen = LinkPlay(self, screen.cast)
        return screen
