"""Finding attached boards, and saying what to try when there is none."""

import os
import re
from pathlib import Path

import psutil
from serial.tools import list_ports

from glovebox_tools.chip.boards import Identity
from glovebox_tools.errors import UserError

_USB_IDS = {
    (0x2E8A, 0x0005): "micropython",
    (0x239A, 0x80F4): "circuitpython",
    (0x239A, 0x8120): "circuitpython",
    (0x2E8A, 0x000B): "circuitpython",
    (0x239A, 0x8162): "circuitpython",
}
_BOOTSEL_CHIPS = {"RPI-RP2": "RP2040", "RP2350": "RP2350"}
_LINUX_LABELS = Path("/dev/disk/by-label")


def ports(runtime: str | None = None) -> list[str]:
    """The serial ports of boards that run this runtime, or either."""
    wanted = [usb_id for usb_id, name in _USB_IDS.items() if runtime in (name, None)]
    return sorted(port.device for port in list_ports.comports() if (port.vid, port.pid) in wanted)


def drives() -> list[str]:
    """The mounted drives of Picos that are in BOOTSEL or run CircuitPython."""
    # Only FAT volumes are opened, so that a sleeping disk or a dead network share holds nothing up.
    volumes = psutil.disk_partitions(all=True)
    mounts = {Path(each.mountpoint) for each in volumes if re.search("(?i)fat|msdos|lifs", each.fstype)}
    return sorted(str(mount) for mount in mounts if bootsel_chip(mount) or circuitpy(mount).board)


def bootsel_chip(drive: Path) -> str | None:
    """The chip whose boot ROM shows this drive, if one does."""
    found = re.search(r"Board-ID: *(\S+)", _text(drive / "INFO_UF2.TXT"))
    return _BOOTSEL_CHIPS.get(found[1]) if found else None


def circuitpy(drive: Path) -> Identity:
    """What CircuitPython wrote about itself on this drive."""
    return Identity.read(_text(drive / "boot_out.txt"))


def no_board(first_step: str) -> UserError:
    return UserError(
        f"no board was found: {first_step}; if it is plugged in and this computer shows no new drive or "
        "port, the cable is probably charge-only, so try one that carries data."
    )


def nothing_to_flash() -> UserError:
    for label in (*_BOOTSEL_CHIPS, "CIRCUITPY"):
        if os.path.exists(_LINUX_LABELS / label):
            return UserError(
                f"the board's {label} drive is not mounted: open it in the file manager, "
                f"or run 'udisksctl mount -b {_LINUX_LABELS / label}'."
            )
    if ports("circuitpython"):
        return UserError(
            "a CircuitPython board is attached, but its CIRCUITPY drive was not found: "
            "plug the board in again, or pass the drive with --device."
        )
    return no_board("plug it in, holding its BOOTSEL button for a first install")


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="latin-1")
    except OSError:
        return ""
