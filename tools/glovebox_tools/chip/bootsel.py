"""Handing a UF2 file to a board in BOOTSEL, and finding the board again once it has restarted."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from glovebox_tools.chip import find
from glovebox_tools.chip.volumes import write_through
from glovebox_tools.errors import UserError

FILE = "glovebox.uf2"
RESTART_SECONDS = 10.0
RETURN_SECONDS = 30.0
SETTLE_SECONDS = 2.0  # for a recognised port to follow one that is not

Answer = TypeVar("Answer")


def install(drive: Path, image: bytes, runtime: str) -> str | None:
    """Gives the port or drive that the board comes back as, or says why it cannot be seen and gives None."""
    others = set(_running(runtime))
    is_drive = os.path.ismount(drive.resolve())

    def restarted() -> bool:
        return not find.bootsel_chip(drive)

    try:
        with tqdm(
            desc="Copying", total=len(image), unit="B", unit_scale=True, leave=False, disable=None
        ) as bar:
            write_through(drive / FILE, image, bar.update)
    except OSError:
        # The board restarts on the last block, which can be before the system has finished with the file.
        if not _soon(restarted, RESTART_SECONDS):
            raise
    if not is_drive and not restarted() and (drive / FILE).read_bytes() == image:
        print(f"Wrote {drive / FILE}. That folder is not a mounted drive, so no board restarts.")
        return None
    if not _soon(restarted, RESTART_SECONDS):
        raise UserError(
            f"the board at {drive} did not take the file: replug it holding BOOTSEL, and run this again."
        )
    print("Copied. Waiting for the board to start.")
    returned = _soon(lambda: set(_running(runtime)) - others, RETURN_SECONDS)
    if not returned and find.in_wsl():
        print("Whether the game starts could not be checked, because WSL does not see the board's new port.")
        return None
    if not returned:
        raise UserError(
            "the file was copied, but the board has not come back to be checked: "
            "plug it in again (and open CIRCUITPY, if it shows), then run this again."
        )
    if runtime == "micropython":
        recognised = _soon(lambda: set(find.ports(runtime)) - others, SETTLE_SECONDS)
        returned = recognised or returned | set(_running(runtime)) - others
    if len(returned) > 1:
        raise UserError(
            f"the file was copied, but {' and '.join(sorted(returned))} have appeared together: "
            "name the board's with --device as you run this again."
        )
    return returned.pop()


def drives() -> list[str]:
    return [drive for drive in find.drives() if find.bootsel_chip(Path(drive))]


def new_drive(others: list[str]) -> Path:
    """The drive of a board that has been told to enter BOOTSEL. `others` were there before."""
    appeared = _soon(lambda: set(drives()) - set(others), RETURN_SECONDS)
    if not appeared:
        raise UserError("the board's BOOTSEL drive has not appeared: open or mount it, and run this again.")
    return Path(min(appeared))


def _running(runtime: str) -> list[str]:
    """Where a board with this runtime could be. A maker's MicroPython may have any USB id."""
    if runtime == "micropython":
        return list(find.usb_ports())
    return [drive for drive in find.drives() if find.circuitpy(Path(drive)).runtime]


def _soon(condition: Callable[[], Answer], seconds: float) -> Answer:
    """The condition's first true value, or its false one when time is up."""
    deadline = time.monotonic() + seconds
    while not (answer := condition()) and time.monotonic() < deadline:
        time.sleep(0.2)
    return answer
