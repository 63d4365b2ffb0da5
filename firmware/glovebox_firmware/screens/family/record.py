"""A player's ratings, puzzles and results, as pages."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine import catalog, rating
from glovebox_engine.opponent import LADDER
from glovebox_firmware.saves import players
from glovebox_firmware.saves.puzzle_progress import SOLVED, Progress
from glovebox_firmware.saves.standing import Ledger
from glovebox_firmware.screens.notice import Notice

if TYPE_CHECKING:
    from glovebox_firmware.screens.base import Screen, Shell

_LINES: Final = 6


def record(app: Shell, parent: Screen, id: int) -> Screen:
    ledger = Ledger(app.saves)
    pages = [_game_page(ledger, name, id) for name in catalog.NAMES]
    me = players.player(ledger, id)
    rows = ["Cups won\t%d" % (me.cups if me else 0)]
    for other in players.everyone(app.saves):
        counts = players.rivals(ledger, min(id, other.id)).get(max(id, other.id), [0] * 6)
        if other.id < id:
            counts = [counts[at] for at in (1, 0, 2, 4, 3, 5)]
        if other.id != id:
            rows += _results("v " + other.name, counts)
    pages += ["\n".join(rows[at : at + _LINES]) for at in range(0, len(rows), _LINES)]
    return Notice(app, parent, "P1: won-lost", pages)


def _game_page(ledger: Ledger, name: str, id: int) -> str:
    game = catalog.game_id(name)
    book = players.Book(ledger, game, id)
    owed = len([row for row in ledger.waiting if row[2] and (row[1], row[3]) == (game, id)])
    rows = ["%s rating\t%d" % (catalog.title(name)[:12], rating.figure(ledger.rating(game, id)))]
    rows += ["  with %d unfinished as lost" % owed] * bool(owed) + _results("v the computer", book.record)
    if book.record[6]:
        rows.append("Best level beaten\t%d of %d" % (book.record[6], len(LADDER)))
    if book.puzzles:
        rows.append(
            "Puzzles solved\t%d" % Progress(ledger.saves, game, 4 * len(book.puzzles), 0, id).total(SOLVED)
        )
    return "\n".join(rows)


def _results(who: str, counts: list[int]) -> list[str]:
    """Games in which either side had help are counted apart."""
    rows = []
    for label, (won, lost, drawn) in ((who, counts[:3]), ("  with help", counts[3:6])):
        if label is who or won or lost or drawn:
            rows.append("%s\t%d-%d" % (label, won, lost) + " =%d" % drawn * bool(drawn))
    return rows
