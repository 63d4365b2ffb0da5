"""The saves that a box would start with if its power were cut now, read from a copy of its flash."""

import tempfile
from pathlib import Path

from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.saves.nvm import NvmStore
from glovebox_firmware.saves.saves import Saves
from glovebox_firmware.saves.store import LOG_SIZE
from glovebox_tools.chip.backup import Backup
from glovebox_tools.chip.boards import BOARDS
from glovebox_tools.chip.uf2 import Firmware
from glovebox_tools.emulator import filesystem
from glovebox_tools.emulator.images import Build


def saves_in(build: Build, flash: bytes) -> Saves:
    if build.runtime == "circuitpython":
        drive = BOARDS[build.board].files_at[build.runtime]  # `nvm` is the sector before it
        return Saves(NvmStore(bytearray(flash[drive - LOG_SIZE : drive])))
    offset, size = Firmware.read(build.firmware).files_region or (0, 0)
    with tempfile.TemporaryDirectory() as folder:
        for name, content in filesystem.read_files(filesystem.mount(flash[offset:][:size])).items():
            if name.startswith("saves/"):
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_bytes(content)
        return Backup(tuple(FileStore(str(Path(folder, "saves"))).logs())).saves()
