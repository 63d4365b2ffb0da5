"""One UF2 file that holds a runtime and the game."""

import tempfile
from pathlib import Path

import folder2uf2
from littlefs import LittleFS, LittleFSError

from glovebox_tools.chip import downloads, pystack
from glovebox_tools.chip.boards import BOARDS, KIB, TITLES
from glovebox_tools.chip.payload import MPY_RELEASES, Files, payload
from glovebox_tools.chip.uf2 import RISC_V, SECTOR, Firmware
from glovebox_tools.errors import UserError


def build_image(runtime: str, board: str, firmware: Path | None = None, lib: Path | None = None) -> bytes:
    """The UF2 for a first install. `firmware` (a runtime's UF2) and `lib` (drivers) replace downloads."""
    base = Firmware.read(firmware) if firmware else downloads.firmware(runtime, board)
    model = BOARDS[board]
    remedy = f"pass the {TITLES[runtime]} file for {model.ids[runtime]} with --firmware"
    if base.chip != model.chip:
        raise UserError(
            f"{base.path} is for the {base.chip}, and a {model.title} has an {model.chip}: {remedy}."
        )
    base.identity.check(base.path, runtime, board, remedy)
    offset = model.files_at[runtime]
    if len(base.program) > offset:
        raise UserError(
            f"{base.path} reaches into the flash where a {model.title} keeps its files: {remedy}."
        )

    files = payload(runtime, lib, base.identity.version in MPY_RELEASES and base.family != RISC_V)
    size = model.flash_size - offset
    try:
        filesystem = _littlefs(files, size) if runtime == "micropython" else _fat(files, size)
    except (LittleFSError, ValueError) as error:
        raise UserError(
            f"the game does not fit the {size // KIB} KB that a {model.title} has for files."
        ) from error
    return base.with_filesystem(offset, filesystem)


def _littlefs(files: Files, size: int) -> bytes:
    # The geometry is that of the rp2 port's _boot.py. The cache size sets which files are stored inline.
    volume = LittleFS(
        block_size=SECTOR, block_count=size // SECTOR, read_size=32, prog_size=256, cache_size=1024
    )
    for name, content in files.items():
        volume.makedirs(name.rpartition("/")[0], exist_ok=True)
        with volume.open(name, "wb") as file:
            file.write(content)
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
