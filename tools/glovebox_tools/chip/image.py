"""One UF2 file that holds a runtime and the game."""

import tempfile
from pathlib import Path
from typing import Any

import folder2uf2

from glovebox_tools.chip import downloads, pystack
from glovebox_tools.chip.boards import BOARDS, KIB, TITLES
from glovebox_tools.chip.payload import MPY_RELEASES, Files, install_line, payload
from glovebox_tools.chip.uf2 import RISC_V, SECTOR, Firmware
from glovebox_tools.chip.wiring import Wiring
from glovebox_tools.errors import UserError
from glovebox_tools.languages import ENGLISH

CROWDED = "The Pico W's runtime leaves this screen so little memory that a long game may run out"
_LEAST_FLASH = 2 << 20
# As in the rp2 port's _boot.py. The cache size sets which files are stored inline.
LITTLEFS_GEOMETRY: dict[str, Any] = {
    "block_size": SECTOR,
    "read_size": 32,
    "prog_size": 256,
    "cache_size": 1024,
}
_FEWEST_BLOCKS = 8


def build_image(
    runtime: str,
    board: str | None,
    firmware: Path | None = None,
    lib: Path | None = None,
    wiring: Wiring | None = None,
    language: str = ENGLISH,
) -> bytes:
    """The UF2 for a first install. `firmware` (a runtime's UF2) and `lib` (drivers) replace downloads.

    With no `board`, it is for whichever board `firmware` is for, or else for the one that `wiring` names.
    """
    return image_on(runtime_for(runtime, board, firmware, wiring), runtime, lib, wiring, language)


def image_on(
    base: Firmware, runtime: str, lib: Path | None, wiring: Wiring | None, language: str = ENGLISH
) -> bytes:
    offset, size = _files_region(base, runtime)
    if wiring:
        wiring.check_fits(base.chip, base.identity.board)
    bytecode = base.identity.version in MPY_RELEASES and base.family != RISC_V
    files = payload(runtime, lib, bytecode, wiring, base.identity.board, language)
    sure = size if base.identity.board else min(size, _known_flash(offset) - offset)
    try:
        filesystem = (
            littlefs_image(files, size, base.path, sure) if runtime == "micropython" else _fat(files, size)
        )
        if len(filesystem) > sure:
            raise ValueError
    except ValueError as error:
        if sure < size:
            raise UserError(
                f"the game would reach past the first {_known_flash(offset) >> 20} MB, where this board may "
                f"have no flash: {_two_steps(base.path)}."
            ) from error
        raise UserError(
            f"the game does not fit the {size // KIB} KB that a {base.identity.title} has for files."
        ) from error
    return base.with_filesystem(offset, filesystem)


def _known_flash(files_at: int) -> int:
    """How much flash a board that is not a Pico is sure to have.

    Its runtime can claim more than there is, and a write past the end wraps round onto the runtime. But flash
    comes in powers of two, and the runtime would be of no use if its files did not at least begin in it.
    """
    return max(_LEAST_FLASH, 1 << files_at.bit_length())


def download_for(runtime: str, board: str | None, wiring: Wiring | None) -> str | None:
    """The board whose runtime is to be downloaded, as `downloads.runtime_url` takes it."""
    if wiring and runtime == "circuitpython" and wiring.own_circuitpython:
        return wiring.own_circuitpython
    if wiring and wiring.crowds(board):
        return "pico"
    return board or (wiring.model if wiring else None)


def runtime_for(runtime: str, board: str | None, firmware: Path | None, wiring: Wiring | None) -> Firmware:
    if wiring:
        wiring.check_runs_on(runtime)
    if wiring and wiring.title and wiring.model and board not in (None, wiring.model):
        raise UserError(f"a {wiring.title} is no {BOARDS[board or ''].title}: leave out --board.")
    if firmware:
        base = Firmware.read(firmware)
    elif download := download_for(runtime, board, wiring):
        base, board = downloads.firmware(runtime, download), download if download in BOARDS else None
    else:
        raise UserError(
            "name the board: pass --board for a Pico, or another board's runtime with --firmware."
        )
    name = BOARDS[board].ids[runtime] if board else "the board"
    remedy = f"pass the {TITLES[runtime]} file for {name} with --firmware"
    if board and base.chip != (model := BOARDS[board]).chip:
        raise UserError(
            f"{base.path} is for the {base.chip}, and a {model.title} has an {model.chip}: {remedy}."
        )
    base.identity.check(base.path, runtime, board, remedy)
    return base


def title_of(base: Firmware, wiring: Wiring | None) -> str:
    """What to call the board that an image is for."""
    return wiring.title if wiring and wiring.title else base.identity.title


def caveat(base: Firmware, wiring: Wiring | None) -> str:
    """What to say before this runtime goes on a board with this wiring, if anything."""
    region = base.files_region
    if "XIAO RP2350" in base.identity.title and region and sum(region) > _LEAST_FLASH:
        return (
            "This runtime takes the XIAO RP2350's 2 MB of flash for more, so a saved game can erase "
            "the runtime itself. Use a MicroPython later than 1.28, or CircuitPython."
        )
    if not wiring:
        return "" if base.identity.board else base.identity.unwired
    if wiring.crowds(base.identity.board):
        return f"{CROWDED}: leave out --firmware, and a Pico's is used, which works on a Pico W too."
    if wiring.own_circuitpython and base.identity.board:
        return (
            f"This is a Pico's runtime, which may not start on every {title_of(base, wiring)}. "
            "If it stays dark, install CircuitPython, which has a build for this board."
        )
    return ""


def _files_region(base: Firmware, runtime: str) -> tuple[int, int]:
    region, pico = base.files_region, BOARDS.get(base.identity.board or "")
    if pico and (not region or runtime == "circuitpython"):
        # CircuitPython states the size for the smallest flash, and measures the real one as it starts.
        offset = region[0] if region else pico.files_at[runtime]
        region = offset, pico.flash_size - offset
    if not region:
        raise UserError(f"{base.path} does not say where it keeps its files: {_two_steps('it')}.")
    if len(base.program) > region[0]:
        raise UserError(f"{base.path} reaches into the flash where it keeps its files: {_two_steps('it')}.")
    return region


def _two_steps(runtime: object) -> str:
    return f"copy {runtime} to the board's BOOTSEL drive yourself, then run 'glovebox flash'"


def littlefs_image(files: Files, size: int, runtime: Path, used: int | None = None) -> bytes:
    """The first `used` bytes of a file system of this size, or all of it. The rest are free blocks."""
    try:
        from littlefs import LittleFS, LittleFSError
    except ImportError as error:
        raise UserError(
            "a UF2 for MicroPython needs littlefs-python, which this Python lacks: use Python 3.14 or older, "
            f"or with a C compiler run {install_line('littlefs-python')}, or {_two_steps(runtime)}."
        ) from error
    blocks = (size if used is None else used) // SECTOR
    if blocks < _FEWEST_BLOCKS:
        raise ValueError
    volume = LittleFS(block_count=blocks, **LITTLEFS_GEOMETRY)
    try:
        for name, content in files.items():
            volume.makedirs(name.rpartition("/")[0], exist_ok=True)
            with volume.open(name, "wb") as file:
                file.write(content)
        volume.fs_grow(size // SECTOR)
    except LittleFSError as error:
        raise ValueError from error
    # Empty blocks too: a folder's spare block must not hold newer-looking leftovers of an old filesystem.
    return bytes(volume.context.buffer)


def _fat(files: Files, size: int) -> bytes:
    volume = folder2uf2.FatBuilder(folder2uf2.Geometry(size // folder2uf2.SECTOR))
    with tempfile.TemporaryDirectory() as folder:
        for name, content in {**files, pystack.FILE: pystack.raised(b"")}.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        volume.layout(folder2uf2.build_tree(folder))
    return bytes(volume.image[: volume.used_bytes()])
