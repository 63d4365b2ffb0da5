"""Storage that notes its writes, so that a test can see what a power cut at any byte would leave.

Each medium has `store()`, a `journal` of writes, and `cuts(before)`, which puts it in every state that
those writes passed through on the way from an earlier `image()`, ending with the last.
"""

import errno
import io
import os
from contextlib import contextmanager

from littlefs import LFSStat, LittleFS, LittleFSError

from glovebox_firmware.saves import files
from glovebox_firmware.saves.nvm import NvmStore

SECTOR = 4096
ERASED = b"\xff" * SECTOR


def flip(data, at, bit=2):
    return data[:at] + bytes([data[at] ^ 1 << bit]) + data[at + 1 :]


def mangle(data, rng):
    """The same bytes with some cut out, written over or put in."""
    at, size = rng.randrange(len(data) + 1), rng.choice((1, 2, 9, 300, 5000))
    junk = rng.choice(
        (b"", bytes(size), b"\xff" * size, rng.randbytes(size), data[rng.randrange(99) :][:size])
    )
    return data[:at] + junk + data[at + rng.choice((0, size)) :]


class Flash:
    """NOR flash: an erase sets a sector's bits, and programming can only clear them."""

    def __init__(self, sectors):
        self.data = bytearray(ERASED * sectors)
        self.journal = []
        self.erases = 0
        self.stride = 1  # bytes between one cut and the next

    def image(self):
        return bytes(self.data)

    def restore(self, image):
        self.data[:] = image

    def wipe(self, at):
        self.erases += 1
        self.journal.append((at, None))
        self.data[at : at + SECTOR] = ERASED

    def program(self, at, data):
        assert self.data[at : at + len(data)] == ERASED[: len(data)]
        self.journal.append((at, bytes(data)))
        self.data[at : at + len(data)] = data

    def cuts(self, before):
        image = bytearray(before)
        for at, data in list(self.journal):
            # An erase works on every cell at once: half way, some bits of every byte are set.
            half = bytes(byte | 0x55 for byte in image[at : at + SECTOR])
            if data is None:
                stages = [half, ERASED]
            else:
                ends = [n + 1 for n, byte in enumerate(data) if byte != 0xFF]
                stages = [data[:end] for end in ends[:: -self.stride][::-1]]
            for stage in stages:
                image[at : at + len(stage)] = stage
                self.restore(image)
                yield


class Nvm(Flash):
    """`microcontroller.nvm` on a Pico: writing over anything but 0xFF erases and rewrites the sector."""

    def __init__(self):
        super().__init__(1)

    def store(self):
        return NvmStore(self)

    def __getitem__(self, span):
        return self.data[span]

    def __setitem__(self, span, data):
        assert span.stop - span.start == len(data) and span.stop <= SECTOR
        if self.data[span] == ERASED[: len(data)]:
            self.program(span.start, data)
        else:
            whole = self.data[: span.start] + data + self.data[span.stop :]
            self.wipe(0)
            self.program(0, whole)


class Filesystem:
    """Stands in for `os` and `open` in the file store."""

    sep = "/"
    cramped = True

    def install(self, monkeypatch):
        monkeypatch.setattr(files, "os", self)
        monkeypatch.setattr(files, "open", self.open, raising=False)
        return self

    def store(self):
        store = files.FileStore("/saves")
        store.cramped = self.cramped
        return store


@contextmanager
def _as_os_error():
    try:
        yield
    except LittleFSError as error:
        raise OSError(-error.code, error.name) from error


class Little(Flash, Filesystem):
    """Real LittleFS, set up as MicroPython does on a Pico."""

    def __init__(self, sectors=24):
        super().__init__(sectors)
        self._volume().format()

    def _volume(self):
        geometry = {"read_size": 32, "prog_size": 256, "cache_size": 1024, "lookahead_size": 32}
        count = len(self.data) // SECTOR
        return LittleFS(self, False, block_size=SECTOR, block_count=count, block_cycles=100, **geometry)

    def store(self):
        self.volume = self._volume()
        self.volume.mount()
        return super().store()

    def read(self, _, block, offset, size):
        return self.data[block * SECTOR + offset : block * SECTOR + offset + size]

    def prog(self, _, block, offset, data):
        self.program(block * SECTOR + offset, data)
        return 0

    def erase(self, _, block):
        self.wipe(block * SECTOR)
        return 0

    def sync(self, _):
        return 0

    @contextmanager
    def open(self, path, mode):
        try:
            with _as_os_error(), self.volume.open(path, mode, buffering=0) as file:
                yield file
        except FileNotFoundError as error:
            raise OSError(errno.ENOENT, path) from error

    def listdir(self, path):
        with _as_os_error():
            return self.volume.listdir(path)

    def mkdir(self, path):
        with _as_os_error():
            self.volume.mkdir(path)

    def remove(self, path):
        with _as_os_error():
            self.volume.remove(path)

    rmdir = remove

    def stat(self, path):
        with _as_os_error():
            return (0x4000 if self.volume.stat(path).type == LFSStat.TYPE_DIR else 0x8000,)

    def rename(self, old, new):
        with _as_os_error():
            self.volume.rename(old, new)


class Disk(Filesystem):
    """A filesystem that promises nothing: a file is cut short wherever the writing stops."""

    cramped = False

    def __init__(self):
        self.files = {}
        self.journal = []
        self.fault = 0  # an errno for every write to raise

    def image(self):
        return dict(self.files)

    def restore(self, image):
        self.files = dict(image)

    def cuts(self, before):
        image = dict(before)
        for path, content in list(self.journal):
            image[path] = content
            if content is None:
                del image[path]
            self.restore(image)
            yield

    @contextmanager
    def open(self, path, mode):
        if mode == "rb":
            if path not in self.files:
                raise OSError(errno.ENOENT, path)
            yield io.BytesIO(self.files[path])
            return
        if self.fault:
            raise OSError(self.fault, os.strerror(self.fault))
        old = self.files.get(path, b"") if mode == "ab" else b""
        yield (file := io.BytesIO())
        self.files[path] = new = old + file.getvalue()
        self.journal += [(path, new[:end]) for end in range(len(old), len(new) + 1)]

    def listdir(self, path):
        return [name.rpartition("/")[2] for name in self.files if name.startswith(path + "/")]

    def mkdir(self, path):
        pass

    def remove(self, path):
        del self.files[path]
        self.journal.append((path, None))

    def rename(self, old, new):
        self.files[new] = self.files[old]
        self.journal.append((new, self.files[new]))
        self.remove(old)
