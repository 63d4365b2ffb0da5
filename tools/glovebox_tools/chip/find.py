"""Finding attached boards, and saying what to try when there is none."""

import os
import platform
import re
from pathlib import Path
from typing import NamedTuple

import psutil
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from glovebox_tools.chip import ask
from glovebox_tools.chip.boards import Identity
from glovebox_tools.errors import UserError

# USB ids are from MicroPython's ports/rp2/boards and CircuitPython's ports/raspberrypi/boards.
_USB_IDS = {
    (0x2E8A, 0x0005): "micropython",  # every Pico, and any board that has no id of its own
    (0x2341, 0x025E): "micropython",  # Arduino Nano RP2040 Connect
    (0x1FFB, 0x2043): "micropython",  # Pololu 3pi+ 2040
    (0x1FFB, 0x2044): "micropython",  # Pololu Zumo 2040
    (0x239A, 0x80F4): "circuitpython",
    (0x239A, 0x8120): "circuitpython",
    (0x2E8A, 0x000B): "circuitpython",
    (0x239A, 0x8162): "circuitpython",
}
# CircuitPython on boards that often have another job: the Adafruit MacroPad and the Pimoroni PicoSystem.
_GADGET_IDS = {(0x239A, 0x8108), (0x16D0, 0x08C8)}
# MicroPython's products by vendor, where the id names the board and other firmware may use it too.
_SHARED_IDS = {
    0x1209: (0xF502,),  # Silicognition
    0x16D0: (0x08C7,),  # Pimoroni
    0x1B4F: (0x0025, 0x0026, 0x0038, 0x0039, 0x0044, 0x0046, 0x0047),  # SparkFun
    0x239A: (0x80F2, 0x80F8, 0x80FE, 0x814F),  # Adafruit
    0x2E8A: (0x1002, 0x1003, 0x101F, 0x1020, 0x1021, 0x10EC, 0x110A),  # Pimoroni, Waveshare, Soldered, Cytron
}
# On Windows a port's manufacturer is its driver's, such as Microsoft, and not what the board says.
_HIDES_MANUFACTURER = os.name == "nt"
_BOOTSEL_CHIPS = {"RPI-RP2": "RP2040", "RP2350": "RP2350"}
_LINUX_LABELS = Path("/dev/disk/by-label")


class Attached(NamedTuple):
    """One board. MicroPython has only a port, BOOTSEL only a drive, and CircuitPython has both."""

    drive: Path | None
    port: str | None


def attached(device: str | None, port: str | None = None) -> Attached:
    """The board that --device and --port name, or else the one that is plugged in."""
    device = device or _only_device()
    if Path(device).is_dir():
        return Attached(Path(device), port or _port_of(Path(device)))
    return Attached(
        next((Path(drive) for drive in drives() if _port_of(Path(drive)) == device), None), device
    )


def only_port() -> str:
    if found := _likely_ports() or sorted({*ports(), *_ports_of_drives()}):
        return ask.choose("Which board?", found, "--device")
    raise _no_board("plug it in without holding BOOTSEL")


def ports(runtime: str | None = None) -> list[str]:
    """The serial ports of boards that run this runtime, or either."""
    runtimes = {port.device: _runtime_of(port) for port in list_ports.comports()}
    return sorted(device for device, runs in runtimes.items() if runs and runtime in (runs, None))


def usb_ports() -> dict[str, str]:
    """Every USB serial port, whatever is on it, with its id."""
    found = (port for port in list_ports.comports() if port.vid is not None)
    return dict(sorted((port.device, "{:04X}:{:04X}".format(*_usb_id(port))) for port in found))


def drives() -> list[str]:
    """The mounted drives of RP2040 and RP2350 boards that are in BOOTSEL or run CircuitPython."""
    return sorted(str(mount) for mount in _mounts() if bootsel_chip(mount) or circuitpy(mount).is_rp2)


def bootsel_chip(drive: Path) -> str | None:
    """The chip whose boot ROM shows this drive, if one does."""
    found = re.search(r"Board-ID: *(\S+)", _text(drive / "INFO_UF2.TXT"))
    return _BOOTSEL_CHIPS.get(found[1]) if found else None


def circuitpy(drive: Path) -> Identity:
    """What CircuitPython wrote about itself on this drive."""
    return Identity.read(_text(drive / "boot_out.txt"))


def unrecognised(drive: Path) -> UserError:
    return UserError(
        f"{drive} is mounted but is not a Pico's drive, by its INFO_UF2.TXT or boot_out.txt: if it is one, "
        "plug the board in again, so that CircuitPython writes boot_out.txt afresh."
    )


def in_wsl() -> bool:
    return "microsoft" in platform.release().lower() or any(map(_is_windows_drive, _partitions()))


def _only_device() -> str:
    found = drives()
    # A keyboard or a macro pad that runs CircuitPython is not offered while there is a likelier board.
    likely = [drive for drive in found if bootsel_chip(Path(drive)) or circuitpy(Path(drive)).board]
    if devices := likely + ports("micropython") or found:
        return ask.choose("Which board?", devices, "--device")
    for mount in _mounts():
        if mount.name.startswith("CIRCUITPY") or circuitpy(mount).runtime:
            circuitpy(mount).check(f"the board at {mount}", None, None, "use another board")
            raise unrecognised(mount)
    for label in (*_BOOTSEL_CHIPS, "CIRCUITPY"):
        if os.path.exists(device := _LINUX_LABELS / label):
            for partition in _partitions():
                if partition.device == str(device.resolve()):
                    raise unrecognised(Path(partition.mountpoint))
            raise UserError(
                f"the board's {label} drive is not mounted: open it in the file manager, "
                f"or run 'udisksctl mount -b {device}'."
            )
    if devices := _likely_ports() or ports():
        return ask.choose("Which board?", devices, "--device")
    raise _no_board("plug it in, holding its BOOTSEL button for a first install")


def _likely_ports() -> list[str]:
    """Of MicroPython on any board, and of CircuitPython on a Pico."""
    known = {port.device for port in list_ports.comports() if _usb_id(port) in _USB_IDS}
    return sorted(known.union(ports("micropython")))


def _no_board(first_step: str) -> UserError:
    # These are only named: the bytes that would tell a board from a modem or a printer could upset those.
    strangers = " or ".join(f"{device} ({usb_id})" for device, usb_id in usb_ports().items())
    otherwise = f"if it is on {strangers}, pass that port with --device; otherwise " if strangers else ""
    if in_wsl():
        return UserError(
            f"no board was found, because WSL does not see USB by itself: {otherwise}run Glovebox from "
            "Windows, or mount the board's drive ('sudo mkdir -p /mnt/e && sudo mount -t drvfs E: /mnt/e' "
            "for E:), or lend WSL its serial port with 'usbipd attach --wsl'."
        )
    return UserError(
        f"no board was found: {otherwise}{first_step}; if it is plugged in and this computer shows no new "
        "drive or port, the cable is probably charge-only, so try one that carries data."
    )


def _runtime_of(port: ListPortInfo) -> str | None:
    vendor, product = usb_id = _usb_id(port)
    if port.manufacturer == "MicroPython":
        return "micropython"
    if usb_id in _GADGET_IDS:
        return "circuitpython"
    if product in _SHARED_IDS.get(vendor, ()):
        if port.device in _ports_of_drives():
            return "circuitpython"
        return "micropython" if _HIDES_MANUFACTURER else None
    return _USB_IDS.get(usb_id)


def _usb_id(port: ListPortInfo) -> tuple[int, int]:
    return port.vid or 0, port.pid or 0


def _ports_of_drives() -> list[str]:
    return [port for drive in drives() if (port := _port_of(Path(drive)))]


def _port_of(drive: Path) -> str | None:
    """CircuitPython gives the chip's id both in boot_out.txt and as its USB serial number."""
    uid = re.search(r"UID:(\w+)", _text(drive / "boot_out.txt"))
    serials = {port.device: (port.serial_number or "").upper() for port in list_ports.comports()}
    return min(
        (device for device, serial in serials.items() if uid and serial == uid[1].upper()), default=None
    )


class _Partition(NamedTuple):
    device: str
    mountpoint: str
    fstype: str
    opts: str


def _partitions() -> list[_Partition]:
    return [
        _Partition(each.device, each.mountpoint, each.fstype, each.opts)
        for each in psutil.disk_partitions(all=True)
    ]


def _is_windows_drive(partition: _Partition) -> bool:
    """As WSL 1 and WSL 2 mount one."""
    described = f"{partition.device} {partition.opts}"
    return (
        partition.fstype == "drvfs" or partition.fstype == "9p" and bool(re.search(r"drvfs|^\w:", described))
    )


def _mounts() -> list[Path]:
    # Other volumes are not opened, so that a sleeping disk or a dead network share holds nothing up.
    removable = [
        each
        for each in _partitions()
        if re.search("(?i)fat|msdos|lifs", each.fstype) or _is_windows_drive(each)
    ]
    return sorted({Path(each.mountpoint) for each in removable})


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="latin-1")
    except OSError:
        return ""
