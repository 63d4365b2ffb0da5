"""Exchanges the saves for restored ones, so that a power cut at any point leaves one set or the other whole.

`glovebox flash` writes the restored logs into NEW, and runs this module's source on the board. Renaming NEW
is the one step that counts: for as long as that folder exists, `tidy` puts the box's own saves back.
"""

from __future__ import annotations

import os
from typing import Final

SAVES = "/saves"
WORK = "/glovebox-restore"
NEW = WORK + "/new"
_PARTS = ("logs", "tail")  # whatever else is among the saves is the owner's
_FOLDER: Final = 0x4000


def exchange() -> None:
    _move(SAVES, WORK)
    os.rename(NEW, SAVES + "/logs")


def tidy() -> None:
    """Undo an exchange that was cut short, and free the room of whichever saves are not wanted."""
    if WORK[1:] not in os.listdir("/"):
        return
    # After a cut in mid-rename, LittleFS leaves names out of its listings until it is next asked to write.
    os.rename(WORK, WORK)
    if "new" in os.listdir(WORK):
        _move(WORK, SAVES)
    paths = [WORK]
    for path in paths:
        if _is_folder(path):
            paths.extend([path + "/" + name for name in os.listdir(path)])
    for path in paths[::-1]:
        (os.rmdir if _is_folder(path) else os.remove)(path)


def _move(source: str, target: str) -> None:
    for part in _PARTS:
        if part in os.listdir(source):
            os.rename(source + "/" + part, target + "/" + part)


def _is_folder(path: str) -> bool:
    return bool(os.stat(path)[0] & _FOLDER)
