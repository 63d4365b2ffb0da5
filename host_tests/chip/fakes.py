"""Stand-ins for a maker's downloads, drives and serial boards, and readers for built images."""

import builtins
import contextlib
import errno
import io
import os
import select
import socket
import struct
import threading
from types import SimpleNamespace

from pyfatfs.PyFat import PyFat

from glovebox_firmware.ports.micropython_bundle import Bundle
from glovebox_tools.chip import bundle
from glovebox_tools.emulator import filesystem

RP2040, RP2350, RISC_V, ABSOLUTE = 0xE48BFF56, 0xE48BFF59, 0xE48BFF5A, 0xE48BFF57
FLASH = 0x10000000
UID = "E6614C311B2F5A21"
READY = "Glovebox 0.1.0 is ready: OLED at 0x3C\n"
ARMV6M_MPY = 6 | 3 << 8 | 4 << 10


def block(address, data, number, count, family):
    head = struct.pack("<8I", 0x0A324655, 0x9E5D5157, 0x2000, address, 256, number, count, family)
    return head + data.ljust(476, b"\0") + struct.pack("<I", 0x0AB16F30)


def runtime_uf2(banner="MicroPython v1.28.0", model="Pico", family=RP2040, pages=5, files=None):
    """`files` is the address and size of the filesystem, for the image to state as the Pico SDK does."""
    program = f"3.4.0; {banner} on 2026-04-06\0; {machine(model, family)}\0".encode().ljust(256, b"p")
    if files:
        at = FLASH + len(program)
        program += struct.pack("<5I", 0x7188EBF2, at + 20, at + 28, 0, 0xE71AA390)
        program += struct.pack("<2I2H3I", 0x20000000, at + 28, 7, 0, at + 44, *files)
        program += banner.split()[0].encode() + b"\0"
    program = program.ljust(pages * 256, b"p")
    return b"".join(block(FLASH + n * 256, program[n * 256 :][:256], n, pages, family) for n in range(pages))


def machine(model, family=RP2040):
    maker = "Raspberry Pi " * model.startswith("Pico")
    return f"{maker}{model} with {'RP2040' if family == RP2040 else 'RP2350'}"


def burn(image, family, size):
    """The flash that a boot ROM leaves, starting from junk. Like the RP2040's, it erases by block number."""
    flash, numbers = bytearray(b"\x5a" * size), []
    for _, _, _, address, length, number, count, its_family, data, _ in struct.iter_unpack("<8I476sI", image):
        if its_family == family:
            at = address - FLASH
            assert (length, at % 4096) == (256, number % 16 * 256) and at < size
            flash[at : at + 256] = data[:256]
            numbers.append(number)
            total = count
    assert numbers == list(range(total)) and total % 16 == 0
    return flash


def littlefs_files(region):
    volume = filesystem.mount(region)
    assert volume.fs_stat().disk_version <= 0x00020001  # the newest that MicroPython 1.24 mounts
    return filesystem.read_files(volume)


def bundled(files, name):
    """What a board with these files would import as a module's file, such as glovebox_firmware/app.mpy."""
    reader, path = Bundle(io.BytesIO(files[bundle.FILE])), "/" + name.removeprefix("glovebox_")
    content = bytearray(reader.stat(path)[6])
    reader.open(path, "rb").readinto(content)
    return bytes(content)


def fat_files(region):
    volume = PyFat()
    volume.set_fp(io.BytesIO(region))
    files, folders = {}, [("", volume.root_dir)]
    for prefix, folder in folders:
        subfolders, entries, _ = folder.get_entries()
        folders += [(f"{prefix}{each}/", each) for each in subfolders]
        for entry in entries:
            clusters = volume.get_cluster_chain(entry.get_cluster()) if entry.filesize else []
            files[f"{prefix}{entry}"] = b"".join(map(volume.read_cluster_contents, clusters))[
                : entry.filesize
            ]
    return files


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def bootsel_drive(folder, board_id="RPI-RP2"):
    return fill(folder, {"INFO_UF2.TXT": f"UF2 Bootloader v3.0\nModel: Pi\nBoard-ID: {board_id}\n".encode()})


def circuitpy_drive(folder, version="10.2.1", model="Raspberry Pi Pico", chip="rp2040"):
    banner = f"Adafruit CircuitPython {version} on 2026-05-13; {model} with {chip}\r\nUID:{UID}\r\n"
    files = {"boot_out.txt": banner.encode(), "code.py": b'print("Hello World!")\n', "settings.toml": b""}
    return fill(folder, files)


def usb(device, vid=0x2E8A, pid=0x0005, manufacturer=None, serial_number=None):
    return SimpleNamespace(**locals())


class SerialBoard:
    """A running program and a raw REPL on a local socket. What it is sent runs on CPython, inside `root`."""

    def __init__(self, root):
        self.root = root
        self.about = SimpleNamespace(
            name="micropython",
            version=(1, 28, 0, ""),
            _machine="Raspberry Pi Pico with RP2040",
            _mpy=ARMV6M_MPY,
        )
        self.free_blocks = 300
        self.write_fault = 0  # an errno for opening a file to write
        self.nvm = bytearray(b"\xff" * 4096)
        self.missed_interrupts = 0
        self.commands_left = float("inf")  # until the cable is pulled
        self.says = lambda: READY  # what its program prints as it starts
        self.noise = iter(())  # what other code prints into the middle of each reply
        self.grounded = set()
        self.i2c = [0x3C]
        self.on_bootsel = None
        self.started = threading.Event()
        self._server = socket.create_server(("127.0.0.1", 0))
        self.url = f"socket://127.0.0.1:{self._server.getsockname()[1]}"
        self._closing = False
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def close(self):
        # A thread left in `accept` can wake on the next board's socket, which gets the same descriptor.
        self._closing = True
        self._thread.join()
        self._server.close()

    def _serve(self):
        while not self._closing:
            if select.select([self._server], [], [], 0.02)[0]:
                with self._server.accept()[0] as wire, contextlib.suppress(ConnectionError):
                    wire.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    self._talk(wire)

    def _talk(self, wire):
        state, code, banner = "running", b"", b"raw REPL; CTRL-B to exit\r\n>"
        names = {"__builtins__": self._builtins()}
        for key in (bytes([byte]) for data in iter(lambda: wire.recv(4096), b"") for byte in data):
            if state == "running":
                if key == b"\x03":
                    self.missed_interrupts -= 1
                    if self.missed_interrupts < 0:
                        state = "friendly"
                        wire.sendall(b"KeyboardInterrupt\r\n>>> ")
            elif key == b"\x01":
                state, code = "raw", b""
                wire.sendall(banner)
            elif key == b"\x02":
                state = "friendly"
                wire.sendall(b"\r\n>>> ")
            elif key == b"\x04" and state == "friendly":
                state = "running"
                self.started.set()
                wire.sendall(f"MPY: soft reboot\n{self.says()}".replace("\n", "\r\n").encode())
            elif key == b"\x04" and not code:
                names = {"__builtins__": self._builtins()}
                wire.sendall(b"OK\r\nMPY: soft reboot\r\n" + banner)
            elif key == b"\x04":
                self.commands_left -= 1
                if self.commands_left < 0:
                    return
                reply, code = self._run(code, names), b""
                at = reply.index(b"\x04") // 2
                wire.sendall(b"OK" + reply[:at] + next(self.noise, b"") + reply[at:] + b"\x04>")
            else:
                code += key

    def _run(self, code, names):
        output, fault = io.StringIO(), ""
        names["print"] = lambda *values: print(*values, file=output, end="\r\n")
        try:
            exec(code, names)
        except Exception as error:
            fault = f"Traceback (most recent call last):\r\n{type(error).__name__}: {error}\r\n"
        return f"{output.getvalue()}\x04{fault}".encode()

    def _builtins(self):
        def rooted(function):
            return lambda *paths: function(*(self.root / path.lstrip("/") for path in paths))

        board_os = SimpleNamespace(
            **{name: rooted(getattr(os, name)) for name in ("stat", "listdir", "mkdir", "rmdir", "remove")},
            rename=rooted(os.replace),
            ilistdir=rooted(lambda path: [(it.name, 0x4000 * it.is_dir()) for it in path.iterdir()]),
            chdir=lambda path: None,
            statvfs=lambda path: (4096, 4096, 352, self.free_blocks, self.free_blocks, 0, 0, 0, 0, 255),
        )

        def pin(gpio, *_):
            return SimpleNamespace(value=lambda: gpio not in self.grounded)

        def write(address, _):
            if address not in self.i2c:
                raise OSError(errno.EIO)

        def open_file(path, mode):
            if self.write_fault and "w" in mode:
                raise OSError(self.write_fault)
            return (self.root / path.lstrip("/")).open(mode, buffering=0)

        pin.IN = pin.PULL_UP = None
        bus = SimpleNamespace(scan=lambda: self.i2c, writeto=write)
        modules = {
            "os": board_os,
            "sys": SimpleNamespace(implementation=self.about, path=[], platform="fake"),
            "microcontroller": SimpleNamespace(nvm=self.nvm),
            "machine": SimpleNamespace(Pin=pin, I2C=lambda *_, **__: bus, bootloader=self.on_bootsel),
        }
        return vars(builtins) | {
            "__import__": lambda name, *rest: modules.get(name) or __import__(name),
            "open": open_file,
        }
