"""A serial connection to a board, with its game stopped."""

import contextlib
import errno
import io
import struct
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import serial
from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from glovebox_tools.chip import ask, find
from glovebox_tools.errors import UserError

OPEN_SECONDS = 3.0  # ModemManager holds a new port for a moment, and udev sets its group late
INTERRUPT_SECONDS = 20.0
_SILENCE_SECONDS = 30
_RAW_PROMPT = b"raw REPL; CTRL-B to exit\r\n>"


@contextlib.contextmanager
def connect(device: str | None) -> Iterator[SerialTransport]:
    """A board of either runtime in its raw REPL. Its program starts again afterwards.

    `device` is a port or a pyserial URL such as socket://127.0.0.1:4000; None finds the port.
    A fault of the link or on the board comes out as a UserError.
    """
    device = device or _only_port()
    board = _open(device)
    try:
        _interrupt(board)
        yield board
    except TransportExecError as error:
        fault = error.error_output.strip().rpartition("\n")[2]
        raise UserError(f"the board on {device} reported '{fault}'.") from error
    except (TransportError, OSError, struct.error) as error:  # mpremote unpacks a reply cut short
        if getattr(error, "filename", None):  # one of this computer's files, not the link
            raise
        raise UserError(f"the board on {device} stopped answering: plug it in and run this again.") from error
    finally:
        with contextlib.suppress(OSError), contextlib.closing(board.serial):
            if board.in_raw_repl:
                board.exit_raw_repl()
                board.read_until(1, b">>> ", timeout=2, timeout_overall=5)
                board.serial.write(b"\x04")


def _only_port() -> str:
    if ports := find.ports():
        return ask.choose("Which board?", ports, "--device")
    raise find.no_board("plug it in without holding BOOTSEL")


def _open(device: str) -> SerialTransport:
    deadline = time.monotonic() + OPEN_SECONDS
    while True:
        try:
            return SerialTransport(device, timeout=_SILENCE_SECONDS)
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


def _interrupt(board: SerialTransport) -> None:
    # mpremote sends one Ctrl-C. A board that is starting misses it, and CircuitPython then wants a key.
    deadline = time.monotonic() + INTERRUPT_SECONDS
    heard = b""
    while _RAW_PROMPT not in heard:
        if time.monotonic() >= deadline:
            raise UserError(
                f"the program on {board.device_name} does not stop: close any other program that uses the "
                "port, then hold BACK while you plug the board in."
            )
        board.serial.write(b"\x03")
        heard += board.read_until(1, b">>> ", timeout_overall=0.2)
        board.serial.write(b"\r\x01")
        heard += board.read_until(1, _RAW_PROMPT, timeout_overall=1)
    # The soft reset frees the game's memory and its pin interrupts. When it fails, mpremote prints raw bytes.
    with contextlib.redirect_stdout(io.StringIO()):
        board.enter_raw_repl(soft_reset=True, timeout_overall=_SILENCE_SECONDS)
