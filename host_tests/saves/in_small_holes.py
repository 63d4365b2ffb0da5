"""Run by the desktop `micropython`: each kind of save, with no hole in the heap as large as half a log."""

import binascii
import gc
import json
import sys

from glovebox_firmware.saves import format1, mend, nvm_rewrite, past, recover, rollover  # noqa: F401
from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.saves.nvm import NvmStore
from glovebox_firmware.saves.saves import Saves

HOLE = 700


def riddle():
    """Fill the heap, and let go of every other block."""
    blocks = [None] * 1000
    gc.collect()
    try:
        for at in range(len(blocks)):
            blocks[at] = bytearray(HOLE)
    except MemoryError:
        for at in range(0, len(blocks), 2):
            blocks[at] = None
    gc.collect()
    return blocks


def save(saves):
    saved = saves.current
    saved.moves[-1] = 300
    saves.sync(len(saved.moves) - 1)
    saves.settings.rotation = 3
    saves.save_settings()
    saves.keep(1, 1, bytes(50))
    saved.winner = 1
    saves.sync(0)  # as after undoing a whole game and playing it again
    saves.start(saved)


if __name__ == "__main__":
    if sys.argv[1] == "nvm":
        with open(sys.argv[2], "rb") as file:
            store = NvmStore(bytearray(file.read()))
    else:
        store = FileStore(sys.argv[2])
    saves = Saves(store)
    pins = riddle()
    try:
        bytearray(3 * HOLE)
        print("there is a large hole")
    except MemoryError:
        save(saves)
    del pins
    gc.collect()
    print(json.dumps([saves.all_saved, binascii.hexlify(next(store.logs())).decode()]))
