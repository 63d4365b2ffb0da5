"""Stepping through a game's moves: to look back, or to choose how far to undo."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine.catalog import new_game
from glovebox_engine.game import DECK
from glovebox_firmware.buttons import BACK, DOWN, LEFT, OK, RIGHT, UP
from glovebox_firmware.draw import symbols
from glovebox_firmware.draw.symbols import LEFT_RIGHT
from glovebox_firmware.screens.notice import Notice
from glovebox_firmware.screens.table import Table, new_view

if TYPE_CHECKING:
    from glovebox_engine.match import Match
    from glovebox_firmware.app import App
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_firmware.screens.base import Screen
    from glovebox_firmware.screens.play import Play


def look_back(app: App, saved: SavedGame, parent: Screen) -> Screen:
    app.loading()
    try:
        return LookBack(app, parent, saved.match(), saved.first)
    except ValueError:
        return Notice(app, parent, "Storage", ("This game is damaged and cannot be shown.",))


def undo(app: App, play: Play, parent: Screen) -> Screen:
    screen = Undo(app, parent, play)
    return (
        screen
        if screen.step(-1)
        else Notice(app, parent, "Undo", ("There is no move of yours to take back.",))
    )


class Review(Table):
    """Shows the position before a move, with that move chosen. The match itself is left alone."""

    LABEL = "P%d plays %s"
    HELP = "%s step, BACK leaves" % LEFT_RIGHT

    def __init__(self, app: App, parent: Screen, match: Match, first: int) -> None:
        super().__init__(app, parent, new_view(app, match.name, first))
        self._moves, self._movers = match.moves, match.movers
        self.game = match.game
        self.at = len(match.moves)  # how many moves `game` has had
        self._label = ""

    def stops_for(self, mover: int) -> bool:
        return mover != DECK

    def step(self, way: int) -> bool:
        """Go to the next stop in this direction, if there is one. The end of the moves is a stop."""
        at = self.at + way
        while 0 <= at < len(self._moves) and not self.stops_for(self._movers[at]):
            at += way
        if not 0 <= at <= len(self._moves):
            return False
        self.go_to(at)
        return True

    def go_to(self, at: int) -> None:
        if at < self.at:
            self.game, self.at = new_game(self.game.NAME, self.game.options), 0
        game = self.game
        for index in range(self.at, at):
            game.apply(self._moves[index])
        self.at = at
        self.present(game, at < len(self._moves))
        if self.view.choosing:
            self._label = self.LABEL % (self.view.player, self.view.point_at(self._moves[at]))
        else:
            self._label = "P%d won" % game.winner if game.winner else "The latest position"

    def press(self, button: int) -> None:
        self.view.notice = ""
        if button == BACK:
            self.leave()
        elif button not in (LEFT, RIGHT):
            self.view.notice = self.HELP
        elif not self.step(1 if button == RIGHT else -1):
            self.view.notice = "No later move" if button == RIGHT else "No earlier move"

    def heading(self) -> str:
        return self._label


class LookBack(Review):
    def __init__(self, app: App, parent: Screen, match: Match, first: int) -> None:
        super().__init__(app, parent, match, first)
        self.go_to(len(self._moves))

    def press(self, button: int) -> None:
        if button in (UP, DOWN):
            self.view.notice = ""
            self.go_to(0 if button == UP else len(self._moves))
        else:
            super().press(button)

    def footer(self) -> str:
        return "%s step  %s start" % (LEFT_RIGHT, symbols.UP)


class Undo(Review):
    """Nothing is taken back until OK is pressed."""

    LABEL = "Undo P%d's %s?"
    HELP = "OK undoes, BACK cancels"

    def __init__(self, app: App, parent: Screen, play: Play) -> None:
        super().__init__(app, parent, play.match, play.saved.first)
        self._play = play

    def stops_for(self, mover: int) -> bool:
        return self._play.decides(mover)

    def step(self, way: int) -> bool:
        """Pass over moves that would only play themselves again."""
        while super().step(way):
            game = self.game
            forced = self.view.PLAYS_FORCED and game.to_move != DECK and len(game.legal_moves()) == 1
            if not (forced and self.view.choosing):
                return True
        return False

    def press(self, button: int) -> None:
        if button != OK:
            super().press(button)
        elif not self.view.choosing:
            self.leave()
        else:
            self.app.loading()
            self._play.match.rewind(self.at)
            self._play.restart()
            self.app.show(self._play)

    def footer(self) -> str:
        return "%s earlier  OK %s" % (symbols.LEFT, "undo" if self.view.choosing else "keep")
