"""The view of a game that brings only a picture: a cursor over its legal moves."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from glovebox_engine import catalog
from glovebox_engine.game import DECK
from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import OK, RIGHT, UP
from glovebox_firmware.draw.colours import GRAY, OFF, PLAYER, TRAIL, WHITE, picture
from glovebox_firmware.draw.symbols import ARROWS, LEFT_RIGHT
from glovebox_firmware.page import key_lights_only, page_only
from glovebox_firmware.referee import NO_MOVE
from glovebox_firmware.screens import cursor
from glovebox_firmware.screens.view import Refused, View

if TYPE_CHECKING:
    from glovebox_engine.game import Game
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.referee import Played

_NOWHERE: Final = -1  # the cell of every move, in a game that does not say where its moves are


class PlainView(View):
    """The cursor picks a cell. If several moves share it, the arrows then pick among them."""

    BLINK = 280

    def __init__(self, first: int, name: str) -> None:
        super().__init__(first)
        about = catalog.about(name)
        pictures = about.pictures()
        self._picture, self._spot = pictures.picture, pictures.spot
        self._status_line = pictures.status_line
        self._name = about.notation().name
        self._at = 40
        self._last = ""

    def reset(self, game: Game, last: Played | None) -> None:
        self.game = game
        self._last = ""
        if last:
            mover, made = last.before.to_move, self._name(last.move)
            self._last = (
                tr("The deck played %s") % made if mover == DECK else tr("P%d played %s") % (mover, made)
            )
        self._cells = picture(" ".join(self._picture(game)))
        self._line = self._status_line(game) if self._status_line else ""
        self._moves: dict[int, list[int]] = {}
        for move in game.legal_moves() if self.choosing else ():
            self._moves.setdefault(self._cell(move), []).append(move)
        self._stops = sorted(self._moves)
        # Where every cell of a colour has a move, marks would say nothing and hide the pieces.
        mixed = {colour for cell, colour in enumerate(self._cells) if cell not in self._moves}
        self._marked = [cell for cell in self._stops if self._cells[cell] in mixed]
        if self._stops:
            self._at = cursor.nearest(self._stops, self._at) if self._spot else _NOWHERE
        self._which = -1 if self._spot else 0  # among the cell's moves; -1 while the cell is being picked

    def prompt(self) -> str:
        return tr("move?") if self.large else tr("pick a move")

    def help(self) -> str:
        return tr("%s OK pick") % ARROWS if self._which < 0 else tr("%s change  OK play") % LEFT_RIGHT

    def choose(self, button: int) -> int:
        moves = self._moves[self._at]
        if button == OK:
            if self._which >= 0 or len(moves) == 1:
                return moves[max(0, self._which)]
            self._which = 0
        elif button < UP:
            raise Refused(tr("Here, use the arrows and OK"))
        elif self._which >= 0:
            self._which = (self._which + (1 if button in (UP, RIGHT) else -1)) % len(moves)
        else:
            cell = cursor.step(self._stops, self._at, cursor.way(button, self.turns))
            if cell == self._at:
                raise Refused(tr("No move that way"))
            self._at = cell
        return NO_MOVE

    @page_only
    def touch(self, cell: int) -> int:
        """The move whose spot is nearest, as a spot may stand for a larger square."""
        if not self._spot:
            raise Refused(tr("Here, use the arrows and OK"))
        spot = cursor.nearest(self._stops, cell)
        if abs(spot // 9 - cell // 9) > 1 or abs(spot % 9 - cell % 9) > 1:
            raise Refused(tr("No move there"))
        if spot != self._at:
            self._at, self._which = spot, -1
        return self.choose(OK)

    @key_lights_only
    def live_buttons(self) -> list[int]:
        ways = [(arrow, cursor.way(arrow, self.turns)) for arrow in range(UP, OK)]
        at, among_moves = self._at, self._which >= 0
        return [OK] + [arrow for arrow, way in ways if among_moves or cursor.step(self._stops, at, way) != at]

    def on_show(self) -> int:
        return self._moves[self._at][max(0, self._which)]

    def at_cursor(self) -> str:
        return self._name(self.on_show())

    def step_back(self) -> bool:
        if self._which < 0 or not self._spot:
            return False
        self._which = -1
        return True

    def point_at(self, move: int) -> str:
        self._at = self._cell(move)
        moves = self._moves[self._at]
        self._which = -1 if self._spot and len(moves) == 1 else moves.index(move)
        return self._name(move)

    def animate(self, played: Played) -> Iterator[int]:
        self.reset(played.after, played)
        self.status = self._last
        if played.before.to_move != DECK:
            self.player = played.before.to_move
        yield 400

    def last_move(self) -> str:
        return self._last

    def draw(self, oled: Oled) -> None:
        moves = self._moves[self._at] if self.choosing else []
        oled.headline(2, self._name(moves[max(0, self._which)]) if moves else "")
        oled.centred(4, tr("%d of %d here") % (max(0, self._which) + 1, len(moves)) if len(moves) > 1 else "")
        oled.centred(5, self._line)
        oled.centred(6, self._last)

    def light(self, cells: bytearray) -> None:
        cells[:] = self._cells
        if self.choosing:
            self.blink(cells, True)

    def blink(self, cells: bytearray, lit: bool) -> None:
        """An empty cell with a move has the mover's faint colour. A piece with one fades between blinks."""
        if self._at == _NOWHERE:
            return
        cells[self._at] = self._cells[self._at]
        for cell in self._marked:
            colour = self._cells[cell]
            fades = PLAYER <= colour < TRAIL and not lit
            cells[cell] = (
                TRAIL + self.player - 1 if colour in (OFF, GRAY) else colour + (TRAIL - PLAYER) * fades
            )
        if lit:
            cells[self._at] = WHITE

    def _cell(self, move: int) -> int:
        if not self._spot:
            return _NOWHERE
        column, row = self._spot(move)
        return row * 9 + column
