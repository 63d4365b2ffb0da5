"""Saves and games for a box to start from."""

import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock

from glovebox_engine import catalog
from glovebox_engine.easypass.solver import Solver
from glovebox_engine.game import DECK
from glovebox_engine.match import Match
from glovebox_engine.opponent import CLUB, PERSON
from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.saves.saved import SavedGame
from glovebox_firmware.saves.saves import Saves
from glovebox_firmware.saves.store import Store
from glovebox_tools.analysis.solvers.compiled import speed_up
from glovebox_tools.files import read_table
from glovebox_tools.simulator.device import as_saved, memory_store

NORMAL, INSTANT = 1, 3  # speeds
_NO_GAME = 99
_EMPTY_NOTE = 11  # the bytes that saving an empty note adds to the log
_PLAIN_INIT = Solver.__init__


def make_log(*games: SavedGame | None, **settings: int) -> bytes:
    """The saves of a box that has been set up, with these settings and these games, the last one current."""
    store = memory_store()
    saves = Saves(store)
    for name, value in {"confirmed": 1, **settings}.items():
        setattr(saves.settings, name, value)
    saves.save_settings()
    for saved in filter(None, games):
        saves.start(saved)
    return next(store.logs())


def nearly_full(log: bytes, room: int) -> bytes:
    """The same saves, after so many changes that the log has only this many bytes left."""
    store = store_with(log)
    saves = Saves(store)
    while store.room > room + 5 * _EMPTY_NOTE:
        saves.keep(_NO_GAME, 0, b"1")
        saves.keep(_NO_GAME, 0, b"")
    saves.keep(_NO_GAME, 0, bytes(store.room - room - 2 * _EMPTY_NOTE))
    saves.keep(_NO_GAME, 0, b"")
    return next(store.logs())


def game_log(match: Match, seats: tuple[int, int] = (PERSON, PERSON), speed: int = NORMAL) -> bytes:
    return make_log(as_saved(match, match.seed, seats), speed=speed)


def store_with(log: bytes, runtime: str = "circuitpython") -> Store:
    """A store of the kind that this runtime has."""
    store = memory_store()
    if runtime == "micropython":
        folder = tempfile.TemporaryDirectory()
        store = FileStore(folder.name)
        weakref.finalize(store, folder.cleanup)
    if log:
        store.begin(log)
    return store


@contextmanager
def compiled_search() -> Iterator[None]:
    """Solvers made meanwhile choose as the chip does. In plain Python they would be slower than it."""

    def compiled(solver: Solver, *sizes: Any) -> None:
        _PLAIN_INIT(solver, *sizes)
        speed_up(solver)

    with mock.patch.object(Solver, "__init__", compiled):
        yield


@compiled_search()
def good_move(match: Match) -> int:
    opponent = catalog.opponent(match.name, read_table, "micropython")
    opponent.begin(match.game, CLUB, len(match.moves))
    while not opponent.step():
        pass
    return opponent.move


def played_out(match: Match) -> Match:
    while not match.game.is_over:
        match.play(match.next_card() if match.game.to_move == DECK else good_move(match))
    return match
