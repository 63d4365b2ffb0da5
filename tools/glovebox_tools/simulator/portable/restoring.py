"""Bringing things back: a backup, or the records from a zip."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine import record
from glovebox_engine.opponent import PERSON
from glovebox_engine.phrases import tr, trn
from glovebox_firmware.saves import log, players, recover
from glovebox_firmware.saves.saved import OPENED, SavedGame
from glovebox_firmware.saves.saves import Saves
from glovebox_firmware.saves.settings import MATRIX_FIELDS, Settings
from glovebox_firmware.saves.store import LOG_SIZE
from glovebox_tools.simulator.portable import backup, friends, shelf
from glovebox_tools.simulator.portable.merge import Merge, add_games

if TYPE_CHECKING:
    from glovebox_firmware.saves.store import Store

_UNCHANGED = " " + tr("Nothing was changed.")


def restore(store: Store, saves: Saves, text: str, name: str) -> str:
    """Gives what to say. The saves must then be opened again. After a ValueError, nothing has changed."""
    try:
        logs = backup.unpack(text)
    except backup.Newer:
        raise ValueError(tr("%s is from a newer Glovebox.") % name + _UNCHANGED) from None
    except ValueError:
        raise ValueError(
            tr("%s is a backup that has been cut short or altered.") % name + _UNCHANGED
        ) from None
    problem = recover.load(backup.Copy(logs))[1]
    if problem == recover.NEWER:
        raise ValueError(tr("%s is from a newer Glovebox.") % name + _UNCHANGED)
    theirs = Saves(backup.Copy(logs))
    if not (theirs.count() or theirs.notes()):
        raise ValueError(tr("%s holds nothing that can be read.") % name + _UNCHANGED)
    if not saves.all_saved:
        raise ValueError(tr("This box cannot save just now.") + _UNCHANGED)
    damage = (" " + tr("Part of it was damaged, and all that is sound was taken.")) * bool(problem)
    if _is_new(saves) and not (store.erases or problem) and max([len(data) for data in logs]) <= LOG_SIZE:
        _replace(store, logs)
        games, count = shelf.count_games(len(shelf.everything(theirs))), len(players.everyone(theirs))
        people = trn("%d player", "%d players", count) % count
        return tr("%s is restored: %s, %s, and all ratings and progress.") % (name, games, people)
    merge = Merge(saves, theirs)
    if not saves.note(0, log.SETTINGS):
        saves.settings = _for_the_page(theirs.settings)
        saves.save_settings()
    merge.run()
    cups = merge.left_out
    left_out = (
        " " + trn("There was no room for %d cup.", "There was no room for %d cups.", cups) % cups
        if cups
        else ""
    )
    games = _count(merge.added, merge.advanced, merge.known)
    return tr("%s is merged with what was here: %s") % (name, games) + left_out + damage


def read_record(saves: Saves, text: str, name: str) -> SavedGame:
    """Raises ValueError. Its players are those here who have the record's names."""
    try:
        match, seats, first, _ = record.read_seated(text)
    except record.RecordError as error:
        raise ValueError(f"{name}: {error}.{_UNCHANGED}") from None
    saved = SavedGame.of(match, seats or (PERSON, PERSON), first or 0)
    saved.players = tuple([friends.player_called(saves, each) for each in match.names])
    saved.aid(OPENED)
    return saved


def add_records(saves: Saves, games: list[SavedGame], name: str) -> str:
    return f"{name}: {_count(*add_games(saves, games))} " + tr("Records hold no ratings or progress.")


def _count(added: int, advanced: int, known: int) -> str:
    parts = [trn("%d game added", "%d games added", added) % added]
    parts += [trn("%d brought up to date", "%d brought up to date", advanced) % advanced] * bool(advanced)
    parts += [trn("%d already here", "%d already here", known) % known] * bool(known)
    return ", ".join(parts) + "."


def _is_new(saves: Saves) -> bool:
    """Whether the box has nothing but settings."""
    kept = [
        key
        for game, notes in saves.notes().items()
        for key in notes
        if notes[key] and (game, key) != (0, log.SETTINGS)
    ]
    return not (kept or saves.count())


def _replace(store: Store, logs: tuple[bytes, ...]) -> None:
    old = store.numbers()
    for data in reversed(logs):
        store.begin(data)
    for number in old:
        store.remove(number)
    saves = Saves(store)
    if saves.note(0, log.SETTINGS):
        _for_the_page(saves.settings)
        saves.save_settings()


def _for_the_page(settings: Settings) -> Settings:
    """A box's own wiring means nothing here."""
    for field in MATRIX_FIELDS + ("sh1106",):
        setattr(settings, field, getattr(Settings(), field))
    return settings
