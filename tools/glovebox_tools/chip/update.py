"""Bringing a board's files up to date, with saves and other people's files left as they are."""

import itertools
import math
from collections.abc import Callable

from tqdm import tqdm

from glovebox_tools.chip import ask, bundle, pystack, receipt
from glovebox_tools.chip.boards import KIB
from glovebox_tools.chip.inventory import ERROR_FILE, Inventory, added_games, folders_of
from glovebox_tools.chip.payload import ENTRY, PROFILE, Files
from glovebox_tools.chip.volumes import Found, Span, Volume
from glovebox_tools.errors import UserError

_PARTIAL = "glovebox.tmp"
_SPARE_BLOCKS = 6  # for the game to save in
_FOLDER_BLOCKS = 3  # LittleFS gives a folder two, and two more for each dozen or so small files
_INLINE_SIZE = 512  # LittleFS keeps a file of this size or less among its folder's entries

Parts = list[bytes | Span]


def update(
    volume: Volume, runtime: str, files: Files, yes: bool, foresee: Callable[[int], object] = lambda _: None
) -> int:
    """Send the files that differ, check them, and give their number. If stopped, it can be run again.

    Before anything changes, `foresee` is told how many bytes will be free afterwards.
    """
    entry = ENTRY[runtime]
    if runtime == "circuitpython":
        files = {**files, pystack.FILE: pystack.raised(volume.read(pystack.FILE))}
    inventory = Inventory(volume, runtime, files)
    present = inventory.present | volume.survey([_PARTIAL])
    changed = _differing(files, present)
    foreign = [path for path in inventory.in_the_way if path not in files or path in changed]
    stale = [path for path in inventory.stale if not path.startswith(tuple(f"{top}/" for top in foreign))]
    free, block = volume.space()
    if not changed and not stale and not foreign:
        foresee(free)
        return 0

    freed = [present[path] for path in (*changed, *stale, _PARTIAL) if path in present.keys() - foreign]
    free += sum(2 * block if found.is_folder else _room(found.size, block) for found in freed)
    free -= sum(_room(len(files[path]), block) for path in changed)
    free -= _FOLDER_BLOCKS * block * len(folders_of(changed) - {*present})
    spare = free - _SPARE_BLOCKS * block
    if spare < 0:
        raise UserError(
            f"the board is too full, so nothing was changed: delete {math.ceil(-spare / KIB)} KB of files."
        )
    foresee(free)
    set_aside(volume, foreign, "Files that Glovebox did not write are in its way.", yes)
    for name in sorted(added_games(present) - added_games(files)):
        print(f"Removing the added game {name}, whose saves are kept. To have it again, pass it with --game.")

    # Without its entry file, a half-updated game cannot start and write to the saves.
    # Old versions go first too, because LittleFS holds both until the new one is closed.
    replaced = [path for path in changed if _is_game(path) and path in inventory.ours]
    patches = {}
    if bundle.FILE in replaced and _room(present[bundle.FILE].size, block) <= spare:
        replaced.remove(bundle.FILE)
        patches[bundle.FILE] = _patch(volume, present[bundle.FILE].size, files[bundle.FILE])
    for path in (*volume.survey([entry]), *replaced, *stale, *volume.survey([_PARTIAL, ERROR_FILE])):
        volume.remove(path)
    # The receipt goes last, because the old one has to outlast the files that it vouches for. It is always
    # written, because a write to the drive is what restarts CircuitPython.
    # The profile comes first, so that running this again after a cut needs no --pins.
    game = sorted(set(changed) - {entry, receipt.FILE}, key=lambda path: (path != PROFILE, path))
    batches = [game, [entry], [receipt.FILE]]
    total = sum(len(files[path]) for batch in batches for path in batch)
    with tqdm(desc="Sending", total=total, unit="B", unit_scale=True, leave=False, disable=None) as bar:
        for batch in batches:
            _send(volume, {path: files[path] for path in batch}, patches, bar.update)
    return sum(map(len, batches))


def set_aside(volume: Volume, paths: list[str], why: str, yes: bool) -> dict[str, str]:
    """Rename these, once their owner agrees. Gives each one's new name."""
    backups = {}
    for path in paths:
        names = (f"{path}.bak{number or ''}" for number in itertools.count())
        backups[path] = next(name for name in names if not volume.survey([name]))
    if backups:
        moves = ", ".join(f"{path} to {backup}" for path, backup in backups.items())
        ask.confirm(f"{why} It will rename {moves}.", yes)
    for path, backup in backups.items():
        volume.rename(path, backup)
    return backups


def _is_game(path: str) -> bool:
    return "/" in path and receipt.is_code(path)


def _differing(files: Files, present: dict[str, Found]) -> list[str]:
    digests = {path: found.digest for path, found in present.items()}
    return [path for path, content in files.items() if digests.get(path) != receipt.digest(content)]


def _room(size: int, block: int) -> int:
    """The bytes that a file takes up."""
    return 0 if size <= _INLINE_SIZE < block else math.ceil(size / block) * block


def _patch(volume: Volume, old_size: int, new: bytes) -> Parts:
    """The new bundle, made as far as can be of modules that the board's own bundle has unharmed."""
    spans = bundle.spans(volume.read(bundle.FILE), old_size)
    held = dict(zip(volume.digests(bundle.FILE, spans), spans, strict=True))
    parts: Parts = [new[: bundle.INDEX_SIZE]]
    for start, size in bundle.spans(new, len(new)):
        module = new[start : start + size]
        span = held.get(receipt.digest(module))
        parts.append(Span(bundle.FILE, *span) if span else module)
    return parts


def _send(volume: Volume, files: Files, patches: dict[str, Parts], progress: Callable[[int], object]) -> None:
    for path, content in files.items():
        volume.make_folders(path)
        if _is_game(path) and path not in patches:
            volume.write(path, [content], progress)
        else:
            # A patch reads the file that it replaces. Half of any other of these would pass for the
            # owner's file, or cost them their settings or wiring.
            volume.write(_PARTIAL, patches.get(path, [content]), progress)
            volume.rename(_PARTIAL, path)
    if wrong := _differing(files, volume.survey(files)):
        raise UserError(
            f"{wrong[0]} did not read back as it was written: run this again, with another cable."
        )
