"""How the first release's buttons chose a move and asked for a hint, where that differs from today."""

from glovebox_engine.easypass.rules import TILE, cell_of, source_of
from glovebox_engine.game import DECK, Game
from glovebox_firmware.app import App
from glovebox_firmware.buttons import BACK, LEFT, RIGHT, UP
from glovebox_firmware.games.easypass.picker import Picker
from glovebox_firmware.games.easypass.view import EasyPassView
from glovebox_firmware.games.gearit.view import GearItView
from glovebox_firmware.referee import NO_MOVE
from glovebox_firmware.screens import cursor
from glovebox_firmware.screens.coaching.hint import Hint
from glovebox_firmware.screens.playing.play import Play
from glovebox_tools.simulator.old_scripts.version1_learning import OldLesson, OldPuzzle

OldTable = Play | OldLesson | OldPuzzle

_SIX = 5  # the button that gave EasyPass's hint; GearIt's was RIGHT


class Controls:
    def __init__(self, app: App) -> None:
        self._app = app
        self._turn: tuple[OldTable, object] | None = None  # the table and turn that the hint is for
        self.forget()

    def forget(self) -> None:
        self._hint = NO_MOVE
        self._asked = 0  # EasyPass's first hint showed the car, and the second how far
        self._showing = False  # GearIt's hint is up, and BACK will only take it down

    def take(self, table: OldTable, button: int) -> bool:
        """Do what a press did then. False if today's table does the same with it."""
        view = table.view
        self._note_turn(table)
        if isinstance(view, EasyPassView) and UP <= button <= RIGHT:
            table.notice = ""
            _steer(view._choice, button, cursor.way(button, view.turns))
        elif isinstance(view, EasyPassView) and button == _SIX:
            self.hint(table)
        elif not isinstance(view, GearItView) or view.game.to_move == DECK:
            return False
        elif button == RIGHT:
            self.hint(table)
        elif button < UP and isinstance(table, OldLesson):
            table.notice = ""
            table.chosen(button + 1)  # a gear that the lesson refused did not become the one on show
        elif button == BACK and self._showing:
            self._showing = False
        else:
            return button == LEFT  # which did nothing
        return True

    def hint(self, table: OldTable) -> None:
        self._note_turn(table)
        table.notice = ""
        if isinstance(table, OldLesson):
            table.hint()
        elif not self._app.settings.hints:
            table.notice = "Hints are switched off"
        elif isinstance(table, OldPuzzle):
            self.hinted(table, table.puzzle.solution())
        elif self._hint != NO_MOVE:
            self.hinted(table, self._hint)
        else:
            self._app.open(lambda: Hint(self._app, table, table.referee, table.chosen))

    def hinted(self, table: OldTable, move: int) -> None:
        """Point at a hint that has been found."""
        self._hint, self._asked = move, self._asked + 1
        self._showing = isinstance(table.view, GearItView)
        table.view.point_at(move)
        if self._asked == 1 and not self._showing:
            table.view.step_back()

    def _note_turn(self, table: OldTable) -> None:
        turn = table, table.referee.last
        if turn != self._turn:
            self._turn = turn
            self.forget()


def cursor_cell(table: Play) -> int:
    """Where EasyPass's cursor is, or after the last move, where that ended. -1 in another game."""
    view = table.view
    if not isinstance(view, EasyPassView):
        return -1
    return view._choice.at if view.choosing else view._near


def put_cursor_near(table: Play, cell: int) -> None:
    if isinstance(table.view, EasyPassView) and cell >= 0:
        picker = table.view._choice
        picker._go(cursor.nearest(_stops(picker.game), cell))


def _steer(picker: Picker, arrow: int, way: int) -> None:
    if picker.spaces:  # UP and RIGHT meant further, however the path ran, and the count wrapped round
        picker.spaces = (picker.spaces - 1 + (1 if arrow in (UP, RIGHT) else -1)) % len(picker.path) + 1
    elif way == cursor.WEST and picker.swaps_queue():
        picker.steer(way)
    else:
        picker._go(_next_stop(_stops(picker.game), picker.at, way))


def _stops(game: Game) -> list[int]:
    return sorted({move - TILE if move >= TILE else cell_of(source_of(move)) for move in game.legal_moves()})


def _next_stop(stops: list[int], cell: int, way: int) -> int:
    """Sideways was reading order, and up or down the next row with a stop. All four wrapped round."""
    sign = 1 if way in (cursor.EAST, cursor.SOUTH) else -1
    if way in (cursor.EAST, cursor.WEST):
        return stops[(stops.index(cell) + sign) % len(stops)]
    row, column = divmod(cell, 9)
    return min(stops, key=lambda stop: (((stop // 9 - row) * sign - 1) % 9, abs(stop % 9 - column), stop))
