"""A serial connection to a board, with its game stopped."""

import ast
import contextlib
import errno
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import serial
from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from glovebox_tools.chip import find
from glovebox_tools.chip.boards import TITLES, Identity
from glovebox_tools.errors import UserError

OPEN_SECONDS = 3.0  # ModemManager holds a new port for a moment, and udev sets its group late
INTERRUPT_SECONDS = 20.0
BOOT_SECONDS = 10.0
REPLY_SECONDS = 30.0
_TRIES = 5
_GULP = 1024  # bytes read between looks at the pattern and the clock
_RAW_PROMPT = rb"raw REPL; CTRL-B to exit\r\n>"
# A watchdog has no method that stops it, so its enable bit is cleared through the register's clearing alias.
_STOP_WATCHDOG = """
import sys
sys.path.clear()
watchdog = False
if sys.platform == 'rp2':
    from machine import mem32
    control = 0x400d8000 if 'RP2350' in getattr(sys.implementation, '_machine', '') else 0x40058000
    watchdog = bool(mem32[control] >> 30 & 1)
    mem32[control + 0x3000] = 1 << 30
"""
_BOOTSEL_CODE = {
    "micropython": b"import machine; machine.bootloader()",
    "circuitpython": b"from microcontroller import *; on_next_reset(RunMode.BOOTLOADER); reset()",
}
_SAY = """
def say(value):
    text = repr(value)
    print('<<%d %s>>' % (len(text.encode()), text))
"""


class Link(SerialTransport):  # type: ignore[misc]
    """mpremote's transport, with a deadline on each exchange and replies that survive other output.

    An earlier project's boot.py can leave a timer printing, and mpremote takes any stray byte for a reply.
    The board's `sys.path` is empty meanwhile, so that a file such as os.py cannot stand in for a built-in.
    """

    def __init__(self, device: str) -> None:
        super().__init__(device, timeout=REPLY_SECONDS)
        self.serial.write_timeout = REPLY_SECONDS
        self.parting_words = ""  # what the program printed as it was stopped
        self.boot_fault = ""  # what its boot.py does that no game can live with

    def listen(self, ending: bytes, seconds: float) -> tuple[re.Match[bytes] | None, bytes]:
        """Read until a pattern matches or time is up. Gives the match, and all that was heard."""
        deadline, heard = time.monotonic() + seconds, bytearray()
        while not (found := re.search(ending, bytes(heard), re.DOTALL)) and time.monotonic() < deadline:
            if not self.serial.in_waiting:
                time.sleep(0.002)
            enough = len(heard) + _GULP
            while len(heard) < enough and (waiting := self.serial.in_waiting):
                heard += self.serial.read(waiting)
        return found, bytes(heard)

    def exec_raw(
        self, command: str, timeout: object = None, data_consumer: object = None
    ) -> tuple[bytes, bytes]:
        self.serial.write(command.encode() + b"\x04")
        found, _ = self.listen(rb"\A(?>.*?OK)([^\x04]*)\x04([^\x04]*)\x04[^>]*>", REPLY_SECONDS)
        if not found:
            self.in_raw_repl = False  # so that no more time goes on restarting it
            raise TransportError
        return found[1], found[2]

    def eval(self, expression: str) -> Any:
        """The value of an expression. It is asked for again if other output lands inside the reply."""
        for _ in range(_TRIES):
            found = re.search(rb"<<(\d+) (.*)>>\r\n", self.exec(f"say(({expression}))"))
            if found and len(found[2]) == int(found[1]):
                return ast.literal_eval(found[2].decode())
        raise UserError(
            f"the board on {self.device_name} prints too much to be understood, probably from its boot.py: "
            "rename that file, or install through BOOTSEL."
        )

    def identity(self) -> Identity:
        self.exec("about = sys.implementation")
        name, version, machine = self.eval("about.name, tuple(about.version), getattr(about, '_machine', '')")
        if name not in TITLES:
            raise UserError(f"the board on {self.device_name} runs neither MicroPython nor CircuitPython.")
        return Identity.read(f"{TITLES[name]} {'.'.join(map(str, version[:3]))}; {machine or self._uname()}")

    def _uname(self) -> str:
        """Before 1.19, MicroPython names its board only here."""
        return str(self.eval("__import__('os').uname().machine"))

    def bytecode_format(self) -> int:
        return int(self.eval("getattr(sys.implementation, '_mpy', 0)"))

    def enter_bootsel(self) -> None:
        """Restart as the boot ROM's drive, which ends this connection."""
        self.serial.write(_BOOTSEL_CODE[self.identity().runtime or ""] + b"\x04")
        self.serial.flush()
        self.in_raw_repl = False

    def stop(self) -> None:
        """Stop the program, and free its memory, timers and interrupts with a soft reset."""
        self.parting_words = self._interrupt()
        self.boot_fault = ""
        self.exec(_STOP_WATCHDOG)
        self.serial.write(b"\x04")
        if not self.listen(_RAW_PROMPT, BOOT_SECONDS)[0]:
            self.boot_fault = "does not finish"
            self._interrupt()
        self.exec(_STOP_WATCHDOG + _SAY)
        if self.eval("watchdog"):
            self.boot_fault = "starts a watchdog"

    def restart(self) -> None:
        """Run the board's program from the beginning, as at power-on."""
        self.exit_raw_repl()
        self.listen(b">>> ", BOOT_SECONDS)
        self.serial.write(b"\x04")

    def _interrupt(self) -> str:
        # One Ctrl-C is not enough: a board that is starting misses it, and CircuitPython then wants a key.
        deadline, heard = time.monotonic() + INTERRUPT_SECONDS, b""
        while not re.search(_RAW_PROMPT, heard):
            if time.monotonic() >= deadline:
                raise UserError(
                    f"the program on {self.device_name} does not stop: close any other program that uses "
                    "the port and hold BACK while you plug the board in, or if it is not a Glovebox, BOOTSEL."
                )
            self.serial.write(b"\x03")
            heard += self.listen(b">>> |any key", 0.5)[1]
            self.serial.write(b"\r\x01")
            heard += self.listen(_RAW_PROMPT, 1)[1]
        self.in_raw_repl = True
        return heard.decode(errors="replace").replace("\r\n", "\n")


@contextlib.contextmanager
def connect(device: str | None) -> Iterator[Link]:
    """A board of either runtime in its raw REPL. Its program starts again afterwards.

    `device` is a port or a pyserial URL such as socket://127.0.0.1:4000; None finds the port.
    A fault of the link or on the board comes out as a UserError.
    """
    device = device or find.only_port()
    board = _open(device)
    try:
        board.stop()
        yield board
    except TransportExecError as error:
        fault = last_line(error)
        if is_out_of_room(error):
            raise UserError(
                f"the board on {device} is full: delete some files, and run this again."
            ) from error
        remedy = ": its file system is read-only or damaged, so install through BOOTSEL"
        raise UserError(
            f"the board on {device} reported '{fault}'{remedy if fault.startswith('OSError') else ''}."
        ) from error
    except (TransportError, OSError) as error:
        if getattr(error, "filename", None):  # one of this computer's files, not the link
            raise
        raise UserError(f"the board on {device} stopped answering: plug it in and run this again.") from error
    finally:
        with contextlib.suppress(OSError), contextlib.closing(board.serial):
            if board.in_raw_repl:
                board.restart()


def last_line(error: TransportExecError) -> str:
    """Of the board's traceback."""
    return str(error.error_output).strip().rpartition("\n")[2]


def is_out_of_room(error: TransportExecError) -> bool:
    return bool(re.match(r"OSError: (\[Errno )?(28|ENOSPC)\b", last_line(error)))


def _open(device: str) -> Link:
    deadline = time.monotonic() + OPEN_SECONDS
    while True:
        try:
            return Link(device)
        except ValueError as error:
            raise UserError(f"{device} is neither a serial port nor a board's drive.") from error
        except TransportError as error:
            if time.monotonic() >= deadline:
                raise UserError(_why_not_open(device)) from error
        time.sleep(0.25)


def _why_not_open(device: str) -> str:
    # mpremote hides the reason, so ask pyserial.
    try:
        serial.serial_for_url(device, exclusive=True).close()
    except OSError as error:
        # Windows has no permissions on ports: it denies access to one that is in use, and gives no errno.
        if error.errno in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
            return f"{device} is busy: close the program that has it, such as Thonny or a serial monitor."
        if error.errno in (errno.EACCES, errno.EPERM):
            return f"you have no permission to open {device}: {_permission_remedy(device)}."
    return f"no board is at {device}: check the name, or leave out --device to search for the board."


def _permission_remedy(device: str) -> str:
    if sys.platform != "win32":
        with contextlib.suppress(KeyError, OSError):
            if (group := Path(device).group()) != "root":
                return f"run 'sudo usermod -aG {group} $USER', then log out and in again"
    return "ask an administrator for read and write access to it"
