"""Reads past games, one log at a time."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from glovebox_engine.phrases import tr
from glovebox_firmware.saves import moved, reader
from glovebox_firmware.saves.log import HEADER, Contents
from glovebox_firmware.saves.saved import DAMAGED, FAMILY, MISSING, MOVED, SavedGame

if TYPE_CHECKING:
    from glovebox_firmware.saves.span import Span
    from glovebox_firmware.saves.store import Store

DAMAGE = tr("Damaged games in this part of the list: %d. What is left of each is kept.")


def page(store: Store, contents: Contents, numbers: list[int]) -> list[SavedGame]:
    """The games with these numbers, highest first, with a stand-in for each that cannot be found."""
    found = {contents.number: contents.current}
    try:
        for saved in games(store, contents, min(numbers[0] + 1, contents.number)) if numbers else ():
            if saved.number in numbers:
                found[saved.number] = saved
            if saved.number <= numbers[-1]:
                break
    except OSError:
        pass  # the stand-ins tell of it
    return [found.get(number) or reader.stand_in(number) for number in numbers if number >= contents.oldest]


def damage_notice(shown: list[SavedGame], told: set[int]) -> str:
    """A notice of the damaged games among these, unless all their numbers are in `told` already."""
    numbers = {saved.number for saved in shown if saved.flags & DAMAGED}
    notice = DAMAGE % len(numbers) if numbers - told else ""
    told.update(numbers)
    return notice


def games(
    store: Store, contents: Contents, below: int, kind: type[SavedGame] = SavedGame
) -> Iterator[SavedGame]:
    """What is left of each game with a number under `below`, newest first."""
    for saved in _versions(store, contents, below, kind):
        if contents.oldest <= saved.number < below and saved.begun and saved.game != MISSING:
            below = saved.number
            if not moved.has_left(contents.note(FAMILY, MOVED), below):
                yield saved


def chapters(log: Span) -> Iterator[tuple[list[Span], Span]]:
    """Newest first, each chapter that starts soundly: its sound commits, and what is lost after them."""
    starts = reader.split(log)
    for index in range(len(starts) - 1, -1, -1):
        yield [reader.chapter(log, starts, index)], log.cut(0, 0)
    if not starts:
        from glovebox_firmware.saves import mend

        starts = mend.starts(log)
        for index in range(len(starts) - 1, -1, -1):
            yield mend.mend(reader.chapter(log, starts, index), 0)


def _versions(store: Store, contents: Contents, below: int, kind: type[SavedGame]) -> Iterator[SavedGame]:
    """Games as each log has them, newest first. One that runs over two logs is in both."""
    lowest = contents.number  # of those seen so far
    for saved in contents.unfiled[::-1]:
        lowest = saved.number
        yield saved
    log = None
    for log in store.spans():
        last = True
        for runs, lost in chapters(log):
            number = reader.number_of(runs[0])
            lowest = min(lowest, number or lowest)
            game = _game(runs, kind) if 0 < number < below else None
            if game:
                # A log's last game is given again by the next log, so it is needed only after damage there.
                if (lost.size and not lost.begins(HEADER)) or (last and not game.winner):
                    game.flags |= DAMAGED
                yield game
            last = False
        if last:  # it has no chapters
            from glovebox_firmware.saves import format1

            lowest -= format1.count(log, contents, kind)
            if lowest < below:
                yield from format1.games(log, lowest, kind)[::-1]
    if log and lowest > contents.oldest and _is_whole(log, kind):
        contents.dropped_below(lowest)


def _is_whole(log: Span, kind: type[SavedGame]) -> bool:
    if log.begins(HEADER):
        return bool(reader.split(log))
    from glovebox_firmware.saves import format1

    old = format1.OldLog(log, kind)
    return old.has_head and not old.broken and not old.lost.size


def _game(runs: list[Span], kind: type[SavedGame]) -> SavedGame | None:
    try:
        return reader.Reader(kind).read(runs)
    except ValueError:
        return None
