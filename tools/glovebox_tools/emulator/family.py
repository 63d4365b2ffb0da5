"""The saves of a large family that has played a great deal, which are the most that a box holds in memory."""

import itertools

from glovebox_engine import catalog
from glovebox_engine.cup import LEAGUE
from glovebox_engine.opponent import LADDER, PERSON
from glovebox_firmware.saves import players, roster, standing
from glovebox_firmware.saves.cups import Contest
from glovebox_firmware.saves.saved import CUPS, GUARDED, HINTS, SIGNALS, SavedGame
from glovebox_firmware.saves.saves import Saves
from glovebox_tools.emulator.saved import make_log, store_with

NAMES = ("Grandpa", "Gran", "Mum", "Dad", "Wilhelm", "Pip", "Turbo", "Bee")


def family_log(saved: SavedGame, size: int = players.MOST, **settings: int) -> bytes:
    """Players who have all met and solved puzzles, with two cups under way and a game put aside.

    The last of them, who has every kind of help, is in the middle of `saved`.
    """
    store = store_with(make_log(**settings))
    saves = Saves(store)
    everyone = [roster.add(saves, name) for name in NAMES[-size:]]
    ids = [each.id for each in everyone]
    for id, name in itertools.product(ids, catalog.NAMES[:2]):
        book = players.Book(saves, catalog.game_id(name), id)
        book.rating, book.record, book.puzzles = b"\xbc\x02\x16", [9, 8, 0, 7, 6, 0, 5], b"\x55" * 25
        saves.keep_all(book.notes())
    saves.keep_all([players.rivals_note(id, {other: [1] * 6 for other in ids if other > id}) for id in ids])
    for key in (CUPS, CUPS + 1):
        saves.keep(*Contest(key, LEAGUE, [(PERSON, id) for id in ids], [(0, b""), (1, b"")]).note())
    everyone[-1].help = HINTS | GUARDED | SIGNALS
    saves.keep(*everyone[-1].note())
    aside = SavedGame(0, b"", 1, (PERSON, LADDER[0]), 0)
    aside.moves.append(3)
    standing.start(saves, aside)
    saved.players = tuple(0 if level else ids[-1 - at] for at, level in enumerate(saved.seats))
    standing.start(saves, saved)
    return next(store.logs())
