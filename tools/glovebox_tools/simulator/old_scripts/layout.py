"""Lays a live menu out as an earlier release had it."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from glovebox_firmware.screens.menu import Entry
from glovebox_tools.languages.phrase import english

# A label, in which * stands for anything. After a > comes what RIGHT offered on that row, and after an =
# how many values it had.
Rows = Sequence[str]


def arranged(entries: Iterable[Entry], rows: Rows) -> list[Entry]:
    """The entries that `rows` names, in its order, and without the offers and values that it does not."""
    left, found = list(entries), []
    for row in rows:
        pattern, _, count = row.partition(" = ")
        pattern, _, side = pattern.partition(" > ")
        for entry in [entry for entry in left if fnmatchcase(english(entry.label), pattern)]:
            if entry.side and english(entry.side.label) != side:
                entry.side = None
            if count and entry.index < int(count):  # a later release's save may hold a later value
                entry.values = entry.values[: int(count)]
            left.remove(entry)
            found.append(entry)
    return found


def forget_others(entries: Iterable[Entry], kept: Sequence[Entry]) -> None:
    """The new-game menu starts with the last game's choices. Rows that a script cannot see are reset."""
    for entry in entries:
        if entry not in kept:
            entry.index = 0


def literal(label: str) -> str:
    """A label as a row that names nothing else."""
    return "".join(f"[{letter}]" if letter in "*?[>=" else letter for letter in label)
