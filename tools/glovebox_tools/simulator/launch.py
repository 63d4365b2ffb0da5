"""Starting the simulator: its saves, its socket and its browser tab."""

import contextlib
import errno
import os
import socket
import threading
import webbrowser
from collections.abc import Iterator
from pathlib import Path

from aiohttp import web
from filelock import FileLock, Timeout

from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.saves.store import Store
from glovebox_tools.errors import UserError, report
from glovebox_tools.simulator.device import memory_store
from glovebox_tools.simulator.port import LivePort
from glovebox_tools.simulator.server import Simulator

DEFAULT_PORT = 8642


@contextlib.contextmanager
def folder_store(folder: Path) -> Iterator[Store]:
    """The saves in a folder, or saves in memory if another simulator is writing to it."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / "simulator.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        report(f"another simulator is using {folder}, so this one saves nothing; --data gives it a folder.")
        yield memory_store()
        return
    try:
        yield FileStore(str(folder / "saves"))
    finally:
        lock.release()


def serve(store: Store, seed: int | None, port: int | None, browser: bool) -> None:
    listener = _listen(port)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    print(f"Glovebox is at {address} (Ctrl-C stops it)", flush=True)
    if browser:
        # A terminal browser would not return until it is closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    web.run_app(Simulator(LivePort(store, seed)).application(), sock=listener, print=None)


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return socket.create_server(("127.0.0.1", 0))
        cause = "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0).lower()
        raise UserError(
            f"cannot listen on port {port}: {cause}; leave out --port to take a free one."
        ) from error
