"""One UF2 file that holds a runtime and the game."""

import tempfile
from pathlib import Path

import folder2uf2

from glovebox_tools.chip import downloads, pystack
from glovebox_tools.chip.boards import BOARDS, KIB, TITLES
from glovebox_tools.chip.payload import MPY_RELEASES, Files, install_line, payload
from glovebox_tools.chip.uf2 import RISC_V, SECTOR, Firmware
from glovebox_tools.chip.wiring import Wiring
from glovebox_tools.errors import UserError


def build_image(
    runtime: str,
    board: str | None,
    firmware: Path | None = None,
    lib: Path | None = None,
    wiring: Wiring | None = None,
) -> bytes:
    """The UF2 for a first install. `firmware` (a runtime's UF2) and `lib` (drivers) replace downloads.

    With no `board`, it is for whichever board `firmware` is for.
    """
    base = _base(runtime, board, firmware)
    offset, size = _files_region(base, runtime)
    if wiring:
        wiring.check_fits(base.chip, base.identity.board)
    bytecode = base.identity.version in MPY_RELEASES and base.family != RISC_V
    files = payload(runtime, lib, bytecode, wiring, base.identity.board)
    try:
        filesystem = littlefs_image(files, size, base.path) if runtime == "micropython" else _fat(files, size)
    except ValueError as error:
        raise UserError(
            f"the game does not fit the {size // KIB} KB that a {base.identity.title} has for files."
        ) from error
    return base.with_filesystem(offset, filesystem)


def _base(runtime: str, board: str | None, firmware: Path | None) -> Firmware:
    if firmware:
        base = Firmware.read(firmware)
    elif board:
        base = downloads.firmware(runtime, board)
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


def littlefs_image(files: Files, size: int, runtime: Path) -> bytes:
    try:
        from littlefs import LittleFS, LittleFSError
    except ImportError as error:
        raise UserError(
            "a UF2 for MicroPython needs littlefs-python, which this Python lacks: use Python 3.14 or older, "
            f"or with a C compiler run {install_line('littlefs-python')}, or {_two_steps(runtime)}."
        ) from error
    # The geometry is that of the rp2 port's _boot.py. The cache size sets which files are stored inline.
    volume = LittleFS(
        block_size=SECTOR, block_count=size // SECTOR, read_size=32, prog_size=256, cache_size=1024
    )
    try:
        for name, content in files.items():
            volume.makedirs(name.rpartition("/")[0], exist_ok=True)
            with volume.open(name, "wb") as file:
                file.write(content)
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
