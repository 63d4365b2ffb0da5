"""Cuts a backup down to the room that a board has, keeping the newest games and all that lasts."""

import math
import tempfile
from pathlib import Path

from glovebox_firmware.saves import recover, rollover
from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.saves.log import Contents
from glovebox_firmware.saves.saves import Saves
from glovebox_firmware.saves.store import LOG_SIZE, Store
from glovebox_tools.chip.backup import Backup
from glovebox_tools.chip.boards import KIB
from glovebox_tools.chip.uf2 import SECTOR
from glovebox_tools.errors import UserError
from glovebox_tools.simulator.portable.backup import Copy

# Two blocks for each of the three folders that a restore may make. At least one folder is removed again,
# which leaves the box room to save.
_FOLDER_BLOCKS = 6


def fitted_to_nvm(backup: Backup) -> tuple[Backup, list[str]]:
    """As much as CircuitPython's one sector holds, and sentences on what it does not."""
    if len(backup.logs) <= 1 and sum(map(len, backup.logs)) <= LOG_SIZE:
        return backup, []
    store = Copy(backup.logs)
    contents, problem = _load(store)
    oldest = contents.oldest
    rollover.write(store, contents, b"", 0)
    return Backup(tuple(store.logs())), _sentences(problem, "CircuitPython", oldest, contents.oldest)


def fitted_to_files(backup: Backup, free: int) -> tuple[Backup, list[str]]:
    """The same for LittleFS with this many bytes free, beside the saves that the board still has."""
    blocks = free // SECTOR - _FOLDER_BLOCKS
    if _blocks(backup.logs) <= blocks and len(backup.logs) <= rollover.LOGS_KEPT:
        return backup, []
    if blocks < 1:
        short = (1 - blocks) * SECTOR // KIB
        raise UserError(f"the board is too full, so nothing was changed: delete {short} KB of files.")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "logs").mkdir()
        for number, data in enumerate(reversed(backup.logs), 1):
            Path(folder, "logs", str(number)).write_bytes(data)
        store = FileStore(folder)
        contents, problem = _load(store)
        oldest = contents.oldest
        # First a new log takes over whatever needs the older ones, such as format 1's numbering.
        rollover.write(store, contents, b"", 0)
        while _blocks(tuple(store.logs())) > blocks:
            store.remove(store.numbers()[0])
        # Then it is written again with the oldest game that is left, or the others would count as damaged.
        numbers = [saved.number for saved in Saves(store).past()]
        contents, _ = _load(store)
        contents.oldest = min(numbers, default=contents.number)
        rollover.write(store, contents, b"", 0)
        fitted = Backup(tuple(store.logs()))
    return fitted, _sentences(problem, "The board", oldest, contents.oldest)


def _blocks(logs: tuple[bytes, ...]) -> int:
    return sum(math.ceil(len(data) / SECTOR) for data in logs)


def _load(store: Store) -> tuple[Contents, str]:
    contents, problem, _, _ = recover.load(store)
    if problem == recover.NEWER:
        raise UserError("the saves are from a newer Glovebox: update glovebox-games here.")
    return contents, problem


def _sentences(problem: str, who: str, oldest: int, oldest_kept: int) -> list[str]:
    sentences = [problem] if problem else []
    if oldest_kept > oldest:
        games = f"game {oldest}" if oldest_kept == oldest + 1 else f"games {oldest} to {oldest_kept - 1}"
        sentences.append(
            f"{who} has no room for {games}, which only the backup will have. "
            "Later games, the current game, settings, ratings and the tally are kept."
        )
    return sentences
