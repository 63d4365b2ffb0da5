"""Writes a board's games out as records."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from glovebox_engine import record
from glovebox_firmware.saves import records
from glovebox_firmware.saves.recover import CUT, LOSSES, NEWER
from glovebox_firmware.saves.saved import ABSENT, BROKEN, DAMAGED, TOO_NEW, SavedGame
from glovebox_firmware.saves.saves import Saves
from glovebox_tools.chip.backup import back_up
from glovebox_tools.chip.link import connect
from glovebox_tools.errors import UserError, report
from glovebox_tools.files import read_record, write_output

_CUT_SHORT = "damaged, and copied as far as the damage"
_WHY_NOT = {
    BROKEN: "damaged or missing, and not copied",
    TOO_NEW: "from a newer version of Glovebox, and not copied: update glovebox-games here",
    ABSENT: "of an added game, and not copied: name that game's folder with --game",
}
_MOST_GAMES = 10_000  # far more than any store holds, in case damage has spoilt the count


def pull(device: str | None, folder: Path) -> int:
    """Write each of the board's games that `folder` does not hold yet, oldest first. Gives the exit code."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file: name a folder for the records.")
    with connect(device) as board:
        saves = back_up(board).saves()
    return copy_games(saves, folder)


def copy_games(saves: Saves, folder: Path) -> int:
    if saves.problem == NEWER:
        raise UserError("the board's saves are from a newer Glovebox: update glovebox-games here.")
    damage = saves.problem if saves.problem.startswith((CUT, *LOSSES)) else ""
    if damage:
        report(f"on the board: {damage}")
    games = saves.page(0, _MOST_GAMES)[::-1]
    folder.mkdir(parents=True, exist_ok=True)
    held = _records_in(folder)
    faults: defaultdict[str, list[int]] = defaultdict(list)
    copied = known = 0
    for saved in games:
        try:
            moves = record.write(saved.match())
        except ValueError as error:
            faults[_WHY_NOT[str(error)]].append(saved.label)
            continue
        if saved.flags & DAMAGED:
            faults[_CUT_SHORT].append(saved.label)
        if held[moves]:
            held[moves] -= 1
            known += 1
        else:
            print(_write_new(folder, saved, saves))
            copied += 1
    for fault, numbers in faults.items():
        report(f"{_named(sorted(numbers))} {'is' if len(numbers) == 1 else 'are'} {fault}.")
    if games:
        print(f"Copied {copied} of the board's {len(games)} games; {known} were in {folder} already.")
    else:
        print("The board has no saved games.")
    if saves.dropped:
        print(f"To make room, the board has dropped its oldest games, up to number {saves.dropped}.")
    return int(bool(faults) or damage not in ("", CUT))


def _named(numbers: list[int]) -> str:
    """Such as "games 3, 7 to 9"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    spans = [str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs]
    return ("game " if len(numbers) == 1 else "games ") + ", ".join(spans)


def _records_in(folder: Path) -> Counter[str]:
    """The games in a folder, whatever names, comments and layout their owner has since given them."""
    held: Counter[str] = Counter()
    for path in filter(Path.is_file, folder.iterdir()):
        with suppress(UserError):
            held[record.write(read_record(path))] += 1
    return held


def _write_new(folder: Path, saved: SavedGame, saves: Saves) -> Path:
    """Write a record under the folder's next number."""
    taken = [int(found[1]) for path in folder.iterdir() if (found := re.match(r"(\d+)-", path.name))]
    path = folder / f"{max(taken, default=0) + 1:03}-{records.file_stem(saved)}.txt"
    write_output(path, records.to_record(saved, saves).encode())
    return path
