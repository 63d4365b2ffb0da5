"""Run by the desktop `micropython`: both stores, the files on its own LittleFS. Prints what they hold."""

import binascii
import json

import vfs

from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.saves.nvm import NvmStore
from saves.table import use_hard


class Flash:
    def __init__(self, sectors):
        self.data = bytearray(b"\xff" * 4096 * sectors)

    def readblocks(self, block, buffer, offset):
        at = block * 4096 + offset
        buffer[:] = memoryview(self.data)[at : at + len(buffer)]

    def writeblocks(self, block, buffer, offset):
        at = block * 4096 + offset
        self.data[at : at + len(buffer)] = buffer

    def ioctl(self, operation, block):
        if operation == 6:
            self.writeblocks(block, b"\xff" * 4096, 0)
        return {4: len(self.data) // 4096, 5: 4096}.get(operation, 0)


flash = Flash(32)
vfs.VfsLfs2.mkfs(flash, progsize=256)
vfs.mount(vfs.VfsLfs2(flash, progsize=256), "/flash")
nvm = bytearray(b"\xff" * 4096)
for store in (NvmStore(nvm), FileStore("/flash/saves")):
    use_hard(store)
    print(json.dumps([binascii.hexlify(data).decode() for data in store.logs()]))
