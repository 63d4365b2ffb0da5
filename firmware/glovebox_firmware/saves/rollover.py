"""Begins a new log when the newest cannot be added to, and drops old games when there is no room for them."""

from __future__ import annotations

from binascii import crc32
from collections.abc import Iterable
from typing import Final

from glovebox_firmware.saves import log, past, reader
from glovebox_firmware.saves.saved import SavedGame
from glovebox_firmware.saves.scattered import ScatteredGame
from glovebox_firmware.saves.span import evened, span_of
from glovebox_firmware.saves.store import LOG_SIZE, NO_SPACE, RESERVE, Store

LOGS_KEPT: Final = 32


def write(store: Store, contents: log.Contents, failed: bytes, crc: int) -> tuple[int, bool]:
    """Store the contents somehow. `failed` is an append that did not work, and `crc` is the CRC after it.

    Gives the last chapter's CRC, and whether a new log was begun.
    """
    room = store.room
    current = _chapter(log.pack_game(contents.current)) if contents.current else []
    spare = LOG_SIZE - _size(current) - _size(_head(contents, contents.oldest))
    if spare < 0:
        raise OSError(NO_SPACE, "the game is too long for a log")
    try:
        return _begin(store, contents, current, spare), True
    except OSError as error:
        numbers = store.numbers() if error.args[:1] == (NO_SPACE,) and store.cramped else []
        if len(numbers) < 2 or not contents.may_drop:
            raise
    oldest = _oldest_without(store, numbers[0], contents)
    store.remove(numbers[0])
    contents.oldest, contents.may_drop = oldest, False
    book = log.seal(contents.book(oldest), crc)
    next(store.spans())  # to learn whether the failed writes left anything
    # Every log takes a whole block, so filling this one keeps more games than beginning another would.
    fills = bool(failed) and store.room == room >= len(failed) + len(book)
    if fills:
        store.append(failed + book)
    crc = crc32(book, crc) if fills else _begin(store, contents, current, spare)
    contents.may_drop = True
    return crc, not fills


def _begin(store: Store, contents: log.Contents, current: list[bytes], spare: int) -> int:
    if store.erases:
        games = past.games(store, contents, contents.number, ScatteredGame)
        old, all_fit = _packed(games, spare - RESERVE)
        oldest = contents.oldest
        if not all_fit:
            # Drop a third at once, so that the next few games need no notice.
            most = (spare - RESERVE) * 2 // 3
            while len(old) > 1 and sum(map(_size, old)) - len(old) * len(log.HEADER) > most:
                old.pop(0)
            oldest = _first_number(old, contents)
    else:
        old, oldest = _packed(contents.unfiled[::-1], spare)[0], contents.oldest
    spent = store.numbers()
    if spent and _repeats(store, _first_number(old, contents)):
        spent = spent[-1:]
    else:
        spent = spent[: max(0, len(spent) + 1 - LOGS_KEPT - store.more_logs)]
        if spent:
            oldest = _oldest_without(store, spent[-1], contents)
    head = _head(contents, oldest)
    crc = _crc(current or (old[-1] if old else head))
    pieces = [piece for chapter in [head] + old + [current] for piece in chapter]
    del old, head
    store.begin(pieces if store.takes_pieces else b"".join(pieces))
    contents.oldest = oldest
    for number in spent:
        store.remove(number)
    return crc


def _chapter(changes: list[bytes]) -> list[bytes]:
    """In pieces: a header, and these changes as one commit."""
    pieces = [log.HEADER] + changes
    return evened(pieces + [log.check(_crc(pieces))])


def _crc(chapter: list[bytes]) -> int:
    crc = crc32(chapter[0][len(log.HEADER) :])
    for piece in chapter[1:]:
        crc = crc32(piece, crc)
    return crc


def _size(chapter: list[bytes]) -> int:
    return sum(map(len, chapter))


def _head(contents: log.Contents, oldest: int) -> list[bytes]:
    pieces = [contents.book(oldest)]
    for game, notes in sorted(contents.notes.items()):
        pieces += [log.pack_note(game, key, notes[key]) for key in sorted(notes) if notes[key]]
    return _chapter(pieces)


def _first_number(chapters: list[list[bytes]], contents: log.Contents) -> int:
    """Of the games in these new chapters and the current one."""
    return reader.number_of(span_of(chapters[0]).cut(len(log.HEADER))) if chapters else contents.number


def _packed(newest_first: Iterable[SavedGame], room: int) -> tuple[list[list[bytes]], bool]:
    """Chapters for as many of these games as fit, oldest first; and whether that is all of them."""
    chapters: list[list[bytes]] = []
    for saved in newest_first:
        chapter = _chapter(log.pack_game(saved))
        room -= _size(chapter)
        if room < 0:
            return chapters, False
        chapters.insert(0, chapter)
    return chapters, True


def _repeats(store: Store, lowest: int) -> bool:
    """Whether the newest log says no more than a new one will that has every game from this number on."""
    for newest in store.spans():
        starts = reader.split(newest)
        numbers = [reader.number_of(reader.chapter(newest, starts, index)) for index in range(len(starts))]
        return bool(starts) and not any(0 < number < lowest for number in numbers)
    return False


def _oldest_without(store: Store, number: int, contents: log.Contents) -> int:
    """The oldest game's number once this log, the oldest, has gone. Its last game is in the next log too."""
    going = next(store.spans(number))
    numbers = [reader.number_of(runs[0]) for runs, _ in past.chapters(going)]
    if not numbers:
        from glovebox_firmware.saves import format1

        numbers = [contents.oldest + format1.count(going, contents, ScatteredGame)]
    return min(max(numbers + [contents.oldest]), contents.number)
