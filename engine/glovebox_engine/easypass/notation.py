"""EasyPass's moves and positions as text."""

from __future__ import annotations

import re

from glovebox_engine.easypass.rules import (
    COLOUR,
    DOWNWARD,
    ENTRY,
    RED,
    TILE,
    TILES,
    EasyPass,
    cell_name,
    drive,
    entry,
    source_of,
    spaces_of,
)
from glovebox_engine.game import MalformedMove
from glovebox_engine.notation import Notation
from glovebox_engine.phrases import tr

_MOVE = re.compile(r"^(q([0-9]):)?([a-i])([1-9])(\+([0-9]+))?$")


def name(move: int) -> str:
    if move >= TILE:
        return cell_name(move - TILE)
    source, spaces = source_of(move), spaces_of(move)
    if source < ENTRY:
        return "%s+%d" % (cell_name(source), spaces)
    queue, lane = divmod(source - ENTRY, 5)
    return "q%d:a%d+%d" % (queue * 2 + 1, lane * 2 + 1, spaces)


def parse(word: str) -> int:
    found = _MOVE.match(word.lower())
    if not found or (found.group(1) and not found.group(5)):
        raise MalformedMove(tr("an EasyPass move is a tile (c4), a car (c3+4) or an entering car (q3:a5+2)"))
    cell = (int(found.group(4)) - 1) * 9 + ord(found.group(3)) - ord("a")
    if not found.group(5):
        return TILE + cell
    if found.group(6) not in ("1", "2", "3", "4"):
        raise MalformedMove(tr("a car moves 1 to 4 spaces"))
    spaces = int(found.group(6))
    if not found.group(1):
        return drive(cell, spaces)
    if found.group(2) not in "13579":
        raise MalformedMove(tr("the queues wait beside rows 1, 3, 5, 7 and 9"))
    if cell % 18:
        raise MalformedMove(tr("a car enters on a green lane cell: a1, a3, a5, a7 or a9"))
    return drive(entry(int(found.group(2)) // 2, cell // 18), spaces)


def starts_line(game: EasyPass) -> bool:
    """Whether a record starts a new line before the next move: the tiles, then a pair of moves a line."""
    return game.tiles == TILES and game.to_move == 1


def fields(game: EasyPass) -> dict[str, object]:
    return {
        "score": list(game.score),
        "queues": list(game.queues),
        "cars": {
            cell_name(cell): "red" if car & COLOUR == RED else "blue"
            for cell, car in enumerate(game.cars)
            if car
        },
    }


def diagram(game: EasyPass) -> list[str]:
    rows = ["         a  b  c  d  e  f  g  h  i"]
    for row in range(9):
        waiting = 0 if row % 2 else game.queues[row // 2]
        queue = "RBBBB"[:waiting]
        cells = "".join([_cell(game, row * 9 + column) for column in range(9)])
        rows.append(("%5s %d  %s" % (queue, row + 1, cells)).rstrip())
    rows.append("B blue, R red, # gray; v or ^ is a car's way across a gap.")
    rows.append("Reds: Player 1 has %d, Player 2 has %d." % tuple(game.score))
    return rows


def _cell(game: EasyPass, cell: int) -> str:
    car = game.cars[cell]
    if car:
        way = " " if not game.gaps[cell] else "v" if car & DOWNWARD else "^"
        return " BR"[car & COLOUR] + way + " "
    return "#  " if cell // 9 % 2 and not game.gaps[cell] else ".  "


NOTATION = Notation(parse, name, starts_line, fields, diagram)
