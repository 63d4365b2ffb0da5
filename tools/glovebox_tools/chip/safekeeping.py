"""A board's saves as a file on this computer."""

import time
from pathlib import Path

import platformdirs

from glovebox_tools.chip.backup import Backup, back_up
from glovebox_tools.chip.link import Link
from glovebox_tools.chip.receipt import digest
from glovebox_tools.errors import UserError
from glovebox_tools.files import check_output, read_text, write_output

FOLDER = platformdirs.user_data_path("glovebox", appauthor=False) / "backups"


def check(target: Path | None, source: Path | None) -> None:
    """Refuse either file before the board is touched."""
    if target:
        check_output(target)
        if target.exists():
            raise UserError(f"{target} exists, and may be the only copy of some saves: give another name.")
    if source:
        read(source)


def take(board: Link, path: Path | None) -> Path | None:
    """Copy the saves to `path`, or else to FOLDER. Gives the file, if there were any."""
    saves = back_up(board)
    if saves.is_empty:
        print("The board has no saves to back up.")
        return None
    if not path:
        FOLDER.mkdir(parents=True, exist_ok=True)
        # The hash keeps one backup from replacing another that was made in the same second.
        path = FOLDER / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{digest(saves.pack())[:6]}.saves"
    write_output(path, saves.pack())
    print(f"Backed up the board's saves to {path}.")
    return path


def read(path: Path) -> Backup:
    return Backup.unpack(read_text(path).encode(), str(path))
