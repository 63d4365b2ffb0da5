"""A player's ratings, puzzles and results, as pages."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine import catalog, rating
from glovebox_engine.opponent import LADDER
from glovebox_engine.phrases import tr, trn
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
    rows = [tr("Cups won") + "\t%d" % (me.cups if me else 0)]
    for other in players.everyone(app.saves):
        counts = players.rivals(ledger, min(id, other.id)).get(max(id, other.id), [0] * 6)
        if other.id < id:
            counts = [counts[at] for at in (1, 0, 2, 4, 3, 5)]
        if other.id != id:
            rows += _results(tr("v %s") % other.name, counts)
    pages += ["\n".join(rows[at : at + _LINES]) for at in range(0, len(rows), _LINES)]
    return Notice(app, parent, tr("P1: won-lost"), pages)


def _game_page(ledger: Ledger, name: str, id: int) -> str:
    game = catalog.game_id(name)
    book = players.Book(ledger, game, id)
    owed = len([row for row in ledger.waiting if row[2] and (row[1], row[3]) == (game, id)])
    rows = [tr("%s rating") % catalog.title(name)[:12] + "\t%d" % rating.figure(ledger.rating(game, id))]
    rows += ["  " + trn("with %d unfinished as lost", "with %d unfinished as lost", owed) % owed] * bool(
        owed
    ) + _results(tr("v the computer"), book.record)
    if book.record[6]:
        rows.append(tr("Best level beaten") + "\t" + tr("%d of %d") % (book.record[6], len(LADDER)))
    if book.puzzles:
        rows.append(
            tr("Puzzles solved")
            + "\t%d" % Progress(ledger.saves, game, 4 * len(book.puzzles), 0, id).total(SOLVED)
        )
    return "\n".join(rows)


def _results(who: str, counts: list[int]) -> list[str]:
    """Games in which either side had help are counted apart."""
    rows = []
    for label, (won, lost, drawn) in ((who, counts[:3]), ("  " + tr("with help"), counts[3:6])):
        if label is who or won or lost or drawn:
            rows.append("%s\t%d-%d" % (label, won, lost) + " =%d" % drawn * bool(drawn))
    return rows
