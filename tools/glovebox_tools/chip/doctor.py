"""What is attached and what is wrong with it, as lines for a bug report. Nothing is written to the board."""

import platform
import re
from collections.abc import Iterator
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from mpremote.transport import TransportExecError

from glovebox_firmware.buttons import NAMES
from glovebox_firmware.pins import OLED_ADDRESSES
from glovebox_tools.chip import find, link, receipt, startup, wiring
from glovebox_tools.chip.backup import back_up
from glovebox_tools.chip.boards import KIB, OLDEST, TITLES, Identity
from glovebox_tools.chip.inventory import ERROR_FILE, Inventory, added_games, stored_wiring
from glovebox_tools.chip.payload import ENTRY
from glovebox_tools.chip.receipt import Receipt
from glovebox_tools.chip.volumes import DriveVolume, SerialVolume, Volume, read_text
from glovebox_tools.errors import UserError
from glovebox_tools.languages import ENGLISH

Line = tuple[str, str]

_PIN_CODE = {
    "micropython": """
from machine import I2C, Pin
def is_low(gpio):
    pin = Pin(gpio, Pin.IN, Pin.PULL_UP)
    time.sleep(0.002)
    return not pin.value()
def set_high(gpio):
    return Pin(gpio, Pin.OUT, value=1)
def open_bus(number, sda, scl):
    return I2C(number, sda=Pin(sda), scl=Pin(scl), freq=100000)
""",
    "circuitpython": """
import busio, digitalio, microcontroller
def named(gpio):
    return getattr(microcontroller.pin, 'GPIO%d' % gpio)
def is_low(gpio):
    with digitalio.DigitalInOut(named(gpio)) as pin:
        pin.switch_to_input(digitalio.Pull.UP)
        time.sleep(0.002)
        return not pin.value
def set_high(gpio):
    pin = digitalio.DigitalInOut(named(gpio))
    pin.switch_to_output(True)
    return pin
def open_bus(number, sda, scl):
    bus = busio.I2C(named(scl), named(sda))
    bus.try_lock()
    return bus
""",
}
# The OLED's own addresses are tried as the game tries them, with a command that does nothing.
_SCAN = f"""
import time
def scan(*where):
    try:
        bus = open_bus(*where)
    except RuntimeError:
        return None
    found = set(bus.scan())
    for address in {OLED_ADDRESSES!r}:
        try:
            bus.writeto(address, b'\\x00\\xe3')
            found.add(address)
        except OSError:
            pass
    return sorted(found)
"""
_MANY_ADDRESSES = 100


def examine(device: str | None, port: str | None, wired: wiring.Wiring | None) -> Iterator[Line]:
    """Each finding under its heading, as soon as it is known."""
    yield "Computer", _computer()
    found = find.attached(device, port)
    if found.drive and (chip := find.bootsel_chip(found.drive)):
        yield "Board", f"an {chip} in BOOTSEL, at {_short(found.drive)}"
        yield "Not checked", "all else: plug it in without BOOTSEL, or run 'glovebox flash' to install"
        return
    if found.drive:
        identity = find.circuitpy(found.drive)
        if not identity.runtime:
            raise find.unrecognised(found.drive)
        yield from _runtime(identity, _short(found.drive))
        yield from _files(DriveVolume(found.drive), identity)
    if not found.port:
        yield "Not checked", "I2C, buttons, saves and errors, which need the serial port: name it with --port"
        return
    with link.connect(found.port) as board:
        identity = board.identity()
        volume = SerialVolume(board)
        if not found.drive:
            yield from _runtime(identity, found.port)
            if volume.can_hash:
                yield from _despite_faults("Files", _files(volume, identity))
            else:
                yield "Not checked", "the files, which need the CIRCUITPY drive: name it with --device"
        if board.boot_fault:
            yield "boot.py", f"{board.boot_fault}: 'glovebox flash' sets it aside"
        is_glovebox = "glovebox_firmware" in read_text(volume, ENTRY[identity.runtime or ""])
        yield from _despite_faults("Parts", _parts(board, identity, wired, is_glovebox))
        yield from _despite_faults("Saves", _saves(board))
        heard = re.search(r"(?s)Glovebox's last error:\n(.*)End of error", board.parting_words)
        yield "Last error", (heard[1] if heard else read_text(volume, ERROR_FILE)).strip() or "none"
        # An install whose receipt has no version is too old to print the line that says it has started.
        if is_glovebox and Receipt.read(read_text(volume, receipt.FILE)).version:
            start = startup.restart(board)
            outcome = f"fails, because {start.fault}" if start.fault else f"the game runs, and {start.oled}"
            yield "Restart", outcome


def _despite_faults(heading: str, lines: Iterator[Line]) -> Iterator[Line]:
    """A part of the board that cannot be read is a finding, and no reason to leave out the others."""
    try:
        yield from lines
    except TransportExecError as error:
        yield heading, f"cannot be read: the board reported '{link.last_line(error)}'"
    except UserError as error:
        yield heading, str(error)


def _saves(board: link.Link) -> Iterator[Line]:
    saves = back_up(board).saves()
    yield "Saves", f"{saves.count()} game{'s' * (saves.count() != 1)}. {saves.problem or 'No damage.'}"


def _computer() -> str:
    system = f"{platform.system()} {platform.release()} {platform.machine()}{' (WSL)' * find.in_wsl()}"
    packages = {"littlefs": "littlefs-python", "mpy_cross": "mpy-cross"}
    lacks = "".join(f", no {name}" for module, name in packages.items() if not find_spec(module))
    return f"glovebox {version('glovebox-games')}, Python {platform.python_version()}, {system}{lacks}"


def _short(drive: Path) -> str:
    """A drive's whole path often holds its user's name."""
    return drive.name or str(drive)


def _runtime(identity: Identity, where: str) -> Iterator[Line]:
    yield "Board", f"{identity.model or 'unnamed'} with {identity.chip or 'an unknown chip'}, at {where}"
    assert identity.runtime and identity.version
    advice = ", which is too old: run 'glovebox flash --reinstall'" * (
        identity.version < OLDEST[identity.runtime]
    )
    yield "Runtime", f"{TITLES[identity.runtime]} {identity.release}{advice}"


def _files(volume: Volume, identity: Identity) -> Iterator[Line]:
    inventory = Inventory(volume, identity.runtime or "")
    installed = inventory.receipt
    if installed.version:
        state = "as installed" if inventory.is_whole else "changed or missing: run 'glovebox flash'"
        games = "".join(f", with {name}" for name in sorted(added_games(inventory.present)))
        spoken = f", in the language {installed.language}" * (installed.language != ENGLISH)
        yield "Glovebox", f"{installed.version}, build {installed.fingerprint}{games}{spoken}; files {state}"
    elif "glovebox_firmware" in inventory.present:
        yield "Glovebox", "an early version, or half installed: run 'glovebox flash'"
    else:
        yield "Glovebox", "not installed"
    blocking = ", ".join(inventory.in_the_way)
    yield "In the way", f"{blocking}: 'glovebox flash' sets these aside" if blocking else "nothing"
    if volume.survey(["boot.py"]):
        yield "boot.py", "is not Glovebox's, and runs before the game"
    yield "Free", f"{volume.space()[0] // KIB} KB"


def _parts(
    board: link.Link, identity: Identity, wired: wiring.Wiring | None, is_glovebox: bool
) -> Iterator[Line]:
    wired = wired or stored_wiring(SerialVolume(board))
    if not identity.is_rp2 or not (wired or identity.board or is_glovebox):
        yield "Not checked", "I2C and buttons, because this board's wiring is not known: pass --pins"
        return
    pico = wiring.load("pico")
    wired = wired or pico
    wired.check_fits(identity.chip, identity.board)
    yield "Wiring", "the Pico's" if wired.gpios == pico.gpios else _described(wired)
    board.exec(_PIN_CODE[identity.runtime or ""] + _SCAN)
    if "travel.strap" in wired.gpios and board.eval(f"is_low({wired.gpios['travel.strap']})"):
        board.exec(f"reset = set_high({wired.gpios['travel.oled_reset']})\ntime.sleep(0.01)")
    if wired.sda != wiring.ABSENT:
        board.exec(f"answering = scan({wired.i2c}, {wired.sda}, {wired.scl})")
        yield "I2C", _bus(board.eval("answering"), wired.sda, wired.scl, "OLED", OLED_ADDRESSES)
    for part in wired.parts.values():
        if address := part.driver.address:
            sda, scl = part.number("sda"), part.number("scl")
            board.exec(f"answering = scan({part.number('bus')}, {sda}, {scl})")
            yield "I2C", _bus(board.eval("answering"), sda, scl, part.driver.title, (address,))
    drivers = [part.driver for part in wired.parts.values()]
    if mute := [driver.title for driver in drivers if driver.pins and not driver.address]:
        yield "Not checked", f"{', '.join(mute)}, which cannot answer: use the box's self-test"
    fitted = {gpio: name for name, gpio in zip(NAMES, wired.buttons, strict=True) if gpio != wiring.ABSENT}
    down = ", ".join(
        f"{fitted[gpio].upper()} (GP{gpio})" for gpio in board.eval(f"list(filter(is_low, {[*fitted]}))")
    )
    yield "Buttons", f"held or stuck: {down}" if down else "none is down"


def _described(wired: wiring.Wiring) -> str:
    """A shipped profile that names its parts goes by its name. Any other is spelt out."""
    for known in wiring.ready_made():
        if known.constants == wired.constants:
            return f"{known.name}, {known.about}"
    parts = [part.driver.title for part in wired.parts.values()]
    pins = [f"{re.sub('^(buttons|travel).', '', key)} GP{gpio}" for key, gpio in wired.gpios.items()]
    return ", ".join(parts + pins)


def _bus(addresses: list[int] | None, sda: int, scl: int, part: str, expected: tuple[int, ...]) -> str:
    wires = f"SDA (GP{sda}) and SCL (GP{scl})"
    if addresses is None:
        return f"no pull-ups on {wires}: the {part} is unplugged, or needs 4.7 kOhm from each to 3V3"
    if len(addresses) > _MANY_ADDRESSES:
        return f"every address answers, so SDA (GP{sda}) is shorted to ground"
    if not addresses:
        return f"nothing answers: check the {part}'s power, and that {wires} are not swapped"
    named = ", ".join(f"0x{address:02X}{f' ({part})' * (address in expected)}" for address in addresses)
    return named if {*addresses} & {*expected} else f"{named}, but no {part}"
