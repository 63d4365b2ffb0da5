"""What runs the box in a browser: MicroPython's WebAssembly build, and the firmware as files for it."""

import hashlib
import json
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from types import FunctionType
from typing import cast

from glovebox_engine.easypass import kernel
from glovebox_tools import languages
from glovebox_tools.chip import downloads
from glovebox_tools.chip.strip import chip_files, strip
from glovebox_tools.errors import UserError
from glovebox_tools.files import write_output
from glovebox_tools.simulator.to_javascript import to_javascript

PACKAGE = "@micropython/micropython-webassembly-pyscript@1.28.0-6"
_ARCHIVE = "micropython-micropython-webassembly-pyscript-1.28.0-6.tgz"
_SHA256 = "1f22644874da319a46bf607840d518cca320d67b16b21fb2633cd1147a7a198b"
# Not every host serves .mjs as JavaScript.
_FILES = {"micropython.js": "package/micropython.mjs", "micropython.wasm": "package/micropython.wasm"}
_PORTABLE = "glovebox_tools/simulator/portable"
_FROM_PORTS = ("/__init__.py", "/neopixels.py", "/power.py")  # the page shows what a matrix would be sent
# The WebAssembly build has no viper, so it takes the kernels as CircuitPython does: as plain Python.
_STRIPPED_FOR = "circuitpython"


def runtime_files() -> dict[str, bytes]:
    path = downloads.cache() / _ARCHIVE
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_output(path, _fetch())
    packed = path.read_bytes()
    if hashlib.sha256(packed).hexdigest() != _SHA256:
        path.unlink()
        raise UserError(f"{PACKAGE} arrived damaged: try again.")
    with tarfile.open(fileobj=BytesIO(packed)) as archive:
        return {name: _member(archive, member) for name, member in _FILES.items()}


def firmware_files() -> dict[str, bytes]:
    """All the Python and its tables as one download, its index, and the search's kernel."""
    index, joined = [], b""
    for path, content in _sources():
        index.append((path, len(joined), len(content)))
        joined += content
    return {
        "firmware.json": json.dumps(index).encode(),
        "firmware.bin": joined,
        "kernel.js": to_javascript(cast(FunctionType, kernel.search)).encode(),
    }


def _sources() -> Iterator[tuple[str, bytes]]:
    for name, content in chip_files(_STRIPPED_FOR, page=True):
        if "/ports/" not in name or name.endswith(_FROM_PORTS):
            yield name, content
    for path in sorted((Path(__file__).parent / "portable").glob("*.py")):
        yield (
            f"{_PORTABLE}/{path.name}",
            strip(path.read_text(encoding="utf-8"), _STRIPPED_FOR, page=True).encode(),
        )
    for code in languages.codes():
        yield f"glovebox_in_{code}.py", _phrases(code)


def _phrases(code: str) -> bytes:
    """A module that has the box speak this language."""
    language = languages.load(code)
    call = f"use({language.translations!r}, {language.forms!r})"
    return f"from glovebox_engine.phrases import use\n{call}\n".encode()


def _fetch() -> bytes:
    npm = shutil.which("npm")
    if not npm:
        raise UserError("the site needs npm once, to fetch MicroPython for the browser: install Node.js.")
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", "--ignore-scripts", "--fetch-retries=1", PACKAGE]
        if subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode:
            raise UserError(f"npm cannot fetch {PACKAGE}: check the network and try again.")
        return Path(folder, _ARCHIVE).read_bytes()


def _member(archive: tarfile.TarFile, name: str) -> bytes:
    file = archive.extractfile(name)
    assert file
    return file.read()
