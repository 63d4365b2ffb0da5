"""EasyPass's rules. A cell is row * 9 + column, from 0 at a1; lanes and queues are 0 to 4 from the top."""

from __future__ import annotations

from typing import Final, Self

from glovebox_engine.game import NOBODY, Game
from glovebox_engine.phrases import tr

# A drive is source * 4 + spaces - 1. The source is a car's cell, or ENTRY + queue * 5 + lane.
# Laying a tile is TILE + cell.
ENTRY: Final = 81
TILE: Final = 424

# A byte of `cars` is a colour, plus the way that the car was crossing if it is in a gap or just out of one.
BLUE: Final = 1
RED: Final = 2
COLOUR: Final = 3
DOWNWARD: Final = 4
UPWARD: Final = 8

TILES: Final = 8
REDS_TO_WIN: Final = 3


def entry(queue: int, lane: int) -> int:
    """The source that enters a queue's front car in a lane."""
    return ENTRY + queue * 5 + lane


def drive(source: int, spaces: int) -> int:
    return source * 4 + spaces - 1


def source_of(move: int) -> int:
    return move >> 2


def spaces_of(move: int) -> int:
    return (move & 3) + 1


def queue_of(source: int) -> int:
    """The queue that an entering source draws on."""
    return (source - ENTRY) // 5


def cell_of(source: int) -> int:
    """Where a source's car stands, or the green cell at which it enters."""
    return source if source < ENTRY else (source - ENTRY) % 5 * 18


def cell_name(cell: int) -> str:
    return "%s%d" % ("abcdefghi"[cell % 9], cell // 9 + 1)


class EasyPass(Game):
    NAME = "easypass"
    OPTIONS = (("entry", ("any", "own")), ("blues", ("4", "2", "1", "0")))
    LATER_OPTIONS = ("blues",)
    reds_to_win = REDS_TO_WIN  # for a house rule to change

    def __init__(self, options: dict[str, str] | None = None) -> None:
        super().__init__(options)
        self.own_lane = self.options["entry"] == "own"
        self.cars = bytearray(81)
        self.gaps = bytearray(81)  # 1 where a tile lies
        self.beside = bytearray(81)  # for a lane cell, the gap next to it or 0; there is never a second
        self.queues = bytearray([int(self.options["blues"]) + 1] * 5)  # cars waiting; each one's last is red
        self.score = [0, 0]
        self.tiles = 0

    def colour(self, source: int) -> int:
        """The colour of the car that a source moves, or 0 if there is none."""
        if source < ENTRY:
            return self.cars[source] & COLOUR
        waiting = self.queues[queue_of(source)]
        return RED if waiting == 1 else BLUE if waiting else 0

    def path(self, source: int, spaces: int = 4) -> list[int]:
        """The cells that a car is forced along, ending early before another car or on the red zone."""
        cars = self.cars
        if source < ENTRY:
            at, crossing, cells = source, cars[source] & ~COLOUR, []
        else:
            at, crossing = cell_of(source), 0
            if cars[at]:
                return []
            cells = [at]
        while len(cells) < spaces and at % 9 < 8:
            gap = self.beside[at]
            if self.gaps[at]:
                at += 9 if crossing == DOWNWARD else -9
            elif gap and not crossing and not cars[gap]:
                crossing = DOWNWARD if gap > at else UPWARD
                at = gap
            else:
                crossing = 0
                at += 1
            if cars[at]:
                break
            cells.append(at)
        return cells

    def sources(self) -> list[int]:
        """Every car on the board and every way to enter one, blocked or not."""
        found = [cell for cell, car in enumerate(self.cars) if car]
        for queue in range(5):
            if self.queues[queue]:
                found += [entry(queue, lane) for lane in ((queue,) if self.own_lane else range(5))]
        return found

    def tile_cells(self) -> list[int]:
        """The gray cars that may take the next tile."""
        gaps = self.gaps
        return [
            cell
            for row in (9, 27, 45, 63)
            if sum(gaps[row : row + 9]) < 2
            for cell in range(row + 1, row + 8)
            if not (self.beside[cell - 9] or self.beside[cell + 9])
        ]

    def legal_moves(self) -> list[int]:
        if self.is_over:
            return []
        if self.tiles < TILES:
            return [TILE + cell for cell in self.tile_cells()]
        return [source * 4 + n for source in self.sources() for n in range(len(self.path(source)))]

    def mark(self) -> bytes:
        return bytes([self.to_move, self.winner, self.tiles] + self.score) + self.queues + self.cars

    def at_mark(self, mark: bytearray) -> Self:
        """Marks are made only once the tiles are laid, so the gaps are this position's."""
        game = self.copy()
        game.to_move, game.winner, game.tiles = mark[:3]
        game.score, game.queues, game.cars = list(mark[3:5]), mark[5:10], mark[10:]
        return game

    def _refusal(self, move: int) -> str:
        if not 0 <= move < TILE + 81:
            return tr("that is no EasyPass move")
        if move >= TILE:
            return self._tile_refusal(move - TILE)
        if self.tiles < TILES:
            return tr("all 8 tiles are laid before a car moves")
        source, spaces = source_of(move), spaces_of(move)
        if source < ENTRY:
            if not self.cars[source]:
                return tr("there is no blue or red car on %s") % cell_name(source)
        else:
            queue, lane = divmod(source - ENTRY, 5)
            if not self.queues[queue]:
                return tr("that queue is empty")
            if self.own_lane and queue != lane:
                return tr("with 'entry own' each queue feeds only its own lane")
        cells = self.path(source, spaces)
        if len(cells) == spaces:
            return ""
        if not cells:
            return tr("the first space is blocked by another car")
        if cells[-1] % 9 == 8:
            return tr("the car leaves the board after %d, and a longer count is not a move") % len(cells)
        return tr("the car is blocked after %d") % len(cells)

    def _tile_refusal(self, cell: int) -> str:
        row, column = divmod(cell, 9)
        if self.tiles == TILES:
            return tr("all 8 tiles are already laid; a car's move has spaces, such as c3+2")
        if row % 2 == 0 or not 0 < column < 8:
            return tr("a tile goes on a gray car: an even row, columns b to h")
        if self.gaps[cell]:
            return tr("there is already a tile there")
        if sum(self.gaps[row * 9 : row * 9 + 9]) == 2:
            return tr("a row takes two tiles at most")
        if self.beside[cell - 9] or self.beside[cell + 9]:
            return tr("the next gray row already has a tile in that column")
        return ""

    def apply(self, move: int) -> None:
        if move >= TILE:
            cell = move - TILE
            self.gaps[cell] = 1
            self.beside[cell - 9] = self.beside[cell + 9] = cell
            self.tiles += 1
        else:
            self._drive(source_of(move), spaces_of(move))
        self.to_move = NOBODY if self.winner else 3 - self.to_move

    def _drive(self, source: int, spaces: int) -> None:
        colour = self.colour(source)
        cells = self.path(source, spaces)
        end = cells[-1]
        if source < ENTRY:
            self.cars[source] = 0
        else:
            self.queues[queue_of(source)] -= 1
            source = end  # a car that has only just entered is not crossing
        if end % 9 < 8:
            last_step = end - (cells[-2] if spaces > 1 else source)
            self.cars[end] = colour | (DOWNWARD if last_step == 9 else UPWARD if last_step == -9 else 0)
        elif colour == RED:
            self.score[self.to_move - 1] += 1
            if self.score[self.to_move - 1] == self.reds_to_win:
                self.winner = self.to_move


RULES = EasyPass
