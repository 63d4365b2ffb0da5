"""EasyPass on both displays: the choice being made, the last move, and cars that drive cell by cell."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from glovebox_engine.easypass.rules import (
    RED,
    TILE,
    TILES,
    EasyPass,
    cell_name,
    cell_of,
    drive,
    source_of,
    spaces_of,
)
from glovebox_engine.phrases import tr, trn
from glovebox_firmware.buttons import OK, UP
from glovebox_firmware.draw.colours import GRAY, GREEN_ZONE, OFF, PLAYER, TRAIL, WHITE
from glovebox_firmware.draw.symbols import ARROWS

# `dashboard` comes after `plan`, which it needs, as nested imports fill the chip's stack.
from glovebox_firmware.games.easypass import board, plan

# isort: split
from glovebox_firmware.games.easypass import dashboard
from glovebox_firmware.games.easypass.picker import Picker
from glovebox_firmware.page import key_lights_only, page_only
from glovebox_firmware.referee import NO_MOVE
from glovebox_firmware.screens import cursor
from glovebox_firmware.screens.view import View
from glovebox_firmware.sounds import DRIVE, MOVE, SCORE

if TYPE_CHECKING:
    from glovebox_engine.game import Game
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.draw.scene import Scene
    from glovebox_firmware.referee import Played


class EasyPassView(View):
    BLINK = 280
    NAMES_SOUNDS = True
    SIGNALS = (b"\x3f\x47", b"\x1b\x2d\x23\x35", b"\x09\x11")  # at the edges, where no car ever stands

    def __init__(self, first: int) -> None:
        super().__init__(first)
        self._cells = bytearray(81)  # the board without the cursor
        self._near = 36  # the cursor starts as near here as it can
        self._picker: Picker | None = None
        self._route: list[int] = []  # of the move that is being shown, or else of the last
        self._last = ("", "")  # who moved last, and how

    def reset(self, game: Game, last: Played | None) -> None:
        assert isinstance(game, EasyPass)
        self.game = game
        board.paint(game, self._cells)
        self._last = ("", "")
        self._route = route = _route(last) if last else []
        if last:
            self._last = "P%d" % last.before.to_move, _words(last.move, route)
            for cell in route:
                if not game.cars[cell]:
                    self._cells[cell] = TRAIL + last.before.to_move - 1
        self._picker = Picker(game, self._near) if self.choosing else None

    @property
    def _choice(self) -> Picker:
        assert self._picker
        return self._picker

    def prompt(self) -> str:
        if self._choice.laying:
            return (tr("tile %d/%d") if self.large else tr("lay tile %d/%d")) % (self.game.tiles + 1, TILES)
        return tr("how far?") if self._choice.spaces else tr("which?") if self.large else tr("pick a car")

    def help(self) -> str:
        choice = self._choice
        if choice.laying:
            return tr("%s OK lay") % ARROWS
        west = ARROWS[cursor.WEST + self.turns & 3]
        if choice.spaces:
            return tr("%s less %s more  OK go") % (west, ARROWS[cursor.EAST + self.turns & 3])
        if choice.swaps_queue():
            return tr("%s other queue  OK pick") % west
        return tr("%s OK pick") % ARROWS

    @page_only
    def choices(self) -> tuple[str, ...]:
        return tuple([tr("Go %d") % (at + 1) for at in range(len(self._choice.path))])

    def choose(self, button: int) -> int:
        if button == OK:
            return self._choice.confirm()
        if button < UP:
            return self._choice.count(button + 1)
        self._choice.steer(cursor.way(button, self.turns))
        return NO_MOVE

    @key_lights_only
    def live_buttons(self) -> list[int]:
        choice = self._choice
        arrows = [arrow for arrow in range(UP, OK) if choice.can_steer(cursor.way(arrow, self.turns))]
        return list(range(len(choice.path))) + arrows + [OK]

    @page_only
    def touch(self, cell: int) -> int:
        return self._choice.touch(cell)

    def on_show(self) -> int:
        choice = self._choice
        return NO_MOVE if choice.laying else drive(choice.source(), choice.spaces or len(choice.path))

    def at_cursor(self) -> str:
        return dashboard.large_words(self._choice)

    def step_back(self) -> bool:
        chosen, self._choice.spaces = self._choice.spaces, 0
        return chosen > 0

    def point_at(self, move: int) -> str:
        choice = self._choice
        choice.point_at(move)
        return _words(move, [choice.at] + choice.path[: choice.spaces])

    def animate(self, played: Played) -> Iterator[int]:
        before, after, move, cells = played.before, played.after, played.move, self._cells
        assert isinstance(before, EasyPass) and isinstance(after, EasyPass)
        unseen = not self._picker  # nobody pointed at this move, so it needs showing
        self._route = route = _route(played)
        self.game, self._picker, self._near = before, None, route[-1]
        self.player = before.to_move
        self.status = "P%d: %s" % (self.player, _words(move, route))
        own = PLAYER + self.player - 1
        board.paint(before, cells)
        at = route[0]
        if move >= TILE:
            cells[at] = own
            self.hear(MOVE)
            yield 400 if unseen else 120
            cells[at] = OFF
        else:
            colour = before.colour(source_of(move))
            if unseen:
                cells[at] = WHITE
                yield 350
            self.hear(DRIVE)
            for cell in route[1:]:
                cells[at] = board.ground(at)
                cells[cell] = board.CAR_COLOURS[colour]
                at = cell
                yield 220 if unseen else 90
            if at % 9 == 8 and colour == RED:
                self.game, self.status = after, tr("P%d scores a red!") % self.player
                self.hear(SCORE)
                for flash in range(8):
                    for cell in range(8, 81, 9):
                        cells[cell] = board.ground(cell) if flash & 1 else own
                    yield 130
        self.reset(after, played)

    def last_move(self) -> str:
        return "%s: %s" % self._last if self._last[0] else ""

    def verdict(self) -> str:
        most, least = max(self.game.score), min(self.game.score)
        return trn("%d red to %d", "%d reds to %d", most) % (most, least)

    def draw(self, oled: Oled) -> None:
        choice = self._picker if self.choosing else None
        if self.large:
            dashboard.draw_large(oled, self.game, choice, self.turns, self.last_move())
        else:
            plan.PLAN.draw(oled, self.game, self.turns, choice.queue if choice else -1)
            dashboard.draw_panel(oled, self.game, choice, self.turns, self._last)

    def light(self, cells: bytearray) -> None:
        cells[:] = self._cells
        if self.choosing:
            choice = self._choice
            for cell in choice.path[: choice.spaces or 4]:
                cells[cell] = TRAIL + self.player - 1
            edge = range(9 + 8 * (self.player - 1 ^ self.first), 72, 18)  # on the side of whoever is to move
            for cell in () if self.signalled else edge:
                cells[cell] = PLAYER + self.player - 1
            self.blink(cells, True)

    def shapes(self) -> bytearray:
        from glovebox_firmware.games.easypass.shapes import describe

        return describe(self.game, self._cells, self._route, self._picker if self.choosing else None)

    @page_only
    def scene(self, scene: Scene) -> None:
        from glovebox_firmware.games.easypass import scene as art

        game, choice, shapes = self.game, self._picker if self.choosing else None, self.shapes()
        art.draw_road(scene, game, self._cells, shapes, choice)
        art.draw_route(
            scene, self._route, self.player if self.status or not self._last[0] else int(self._last[0][1])
        )
        art.draw_cars(scene, game, self._cells, shapes)
        art.draw_queues(scene, game, choice)
        if choice:
            art.draw_choice(scene, choice, self.player)

    def ponder(self, cells: bytearray, beat: int) -> None:
        for row in range(4):  # the green cells between the lanes, where no car ever stands
            cells[9 + 18 * row] = PLAYER + self.player - 1 if row == beat & 3 else GREEN_ZONE

    def blink(self, cells: bytearray, lit: bool) -> None:
        choice = self._choice
        under = GRAY if choice.laying else board.CAR_COLOURS[self.game.colour(choice.source())]
        cells[choice.at] = WHITE if lit else under
        if choice.spaces:
            cells[choice.path[choice.spaces - 1]] = PLAYER + self.player - 1


def _route(played: Played) -> list[int]:
    """A tile's cell; or where a car stood or entered, and then each cell that it drove to."""
    assert isinstance(played.before, EasyPass)
    move = played.move
    if move >= TILE:
        return [move - TILE]
    return [cell_of(source_of(move))] + played.before.path(source_of(move), spaces_of(move))


def _words(move: int, route: list[int]) -> str:
    start, end = cell_name(route[0]), cell_name(route[-1])
    if move >= TILE:
        return tr("tile %s") % start
    if route[0] == route[1]:
        return tr("new to %s") % end
    return tr("%s off") % start if route[-1] % 9 == 8 else tr("%s to %s") % (start, end)
