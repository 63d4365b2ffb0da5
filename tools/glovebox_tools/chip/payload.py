"""The files that make up Glovebox on a board."""

import itertools
import re
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from glovebox_tools.chip import bundle, downloads, receipt
from glovebox_tools.chip.carried import no_room_for, unused_libraries
from glovebox_tools.chip.squeeze import is_tight, shortened, squeezed
from glovebox_tools.chip.strip import ADDED, chip_files, imports, strip, with_values
from glovebox_tools.chip.trim import trim_driver
from glovebox_tools.chip.wiring import Wiring
from glovebox_tools.errors import UserError
from glovebox_tools.languages import ENGLISH

ENTRY = {"micropython": "main.py", "circuitpython": "code.py"}
PINS = "glovebox_firmware/pins.py"
PROFILE = "glovebox_firmware/pins.toml"  # what PINS was made from, for the next update
MPY_FORMAT = (6, 3)
MPY_RELEASES = [(1, minor) for minor in range(24, 30)]  # those known to use MPY_FORMAT
_THUMB_ARCHITECTURES = range(4, 9)  # armv6m to armv7emdp

Files = dict[str, bytes]


def payload(
    runtime: str,
    lib: Path | None,
    bytecode: bool,
    wiring: Wiring | None = None,
    board: str | None = None,
    language: str = ENGLISH,
) -> Files:
    """Every file by its path on the board. `bytecode` compiles for MicroPython on an Arm core."""
    board = board or (wiring.model if wiring else None)
    files = dict(chip_files(runtime, False, wiring if wiring and wiring.parts else None, language))
    if wiring:
        files[PINS] = with_values(files[PINS].decode(), wiring.constants).encode()
        files[PROFILE] = wiring.text.encode()
    absent = no_room_for(runtime, board, any(name.startswith(ADDED) for name in files))
    files = {name: content for name, content in files.items() if name not in absent}
    if runtime == "micropython":
        files = bundle.rearranged(shortened(files, runtime, is_tight(runtime, board)))
    if not bytecode or not find_spec("mpy_cross"):
        files = squeezed(files, runtime, deflate=not board or board == "pico-w")
    # At the root, drivers are found before any other copy in /lib, which can then stay.
    for module, source in downloads.drivers(runtime, lib, unused_libraries(wiring)).items():
        files[f"{module}.py"] = _strip_driver(module, source, runtime)
    if find_spec("mpy_cross"):
        # An added game is compiled in any case, which finds the syntax that CPython has and the chip lacks.
        wanted = [name for name in files if name.endswith(".py") and (bytecode or name.startswith(ADDED))]
        compiled = {name: _compile(name, files[name]) for name in wanted}
        if bytecode:
            files = dict(compiled.get(name, (name, content)) for name, content in files.items())
    elif bytecode:
        print(
            "Without mpy-cross the game goes as source, which starts more slowly. If this computer can run "
            f"it (on Windows on Arm, under an x64 Python), run {install_line('mpy-cross~=1.29.0')}."
        )
    if runtime == "micropython":
        files = bundle.packed(files)
    files[ENTRY[runtime]] = f"from glovebox_firmware.ports.{runtime}_port import main\n\nmain()\n".encode()
    files[receipt.FILE] = receipt.write(files, language)
    return files


def imported_modules(runtime: str) -> set[str]:
    """The runtime's modules and the drivers that the game imports."""
    sources = [content for name, content in chip_files(runtime) if name.endswith(".py")]
    return {module for source in sources for _, module, _ in imports(source)} - {*receipt.FOLDERS}


def install_line(package: str) -> str:
    return f"'{sys.executable} -m pip install {package}'"


def loads_bytecode(mpy: int) -> bool:
    """Whether a MicroPython whose `sys.implementation._mpy` is this can load what mpy-cross makes here."""
    version, subversion, architecture = mpy & 0xFF, mpy >> 8 & 3, mpy >> 10 & 15
    return (version, subversion) == MPY_FORMAT and architecture in _THUMB_ARCHITECTURES


def _strip_driver(module: str, source: bytes, runtime: str) -> bytes:
    try:
        text = source.decode("utf-8-sig")
        stripped = strip(text, runtime, trim=trim_driver)
    except (SyntaxError, ValueError) as error:
        raise UserError(
            f"{module}.py is not Python source: get the raw file, not a page about it."
        ) from error
    licence = list(itertools.takewhile(lambda line: line.startswith("#"), text.splitlines()))
    return "\n".join(licence + stripped.split("\n")[len(licence) :]).encode()


def _compile(name: str, source: bytes) -> tuple[str, bytes]:
    import mpy_cross

    compiled = name.removesuffix(".py") + ".mpy"
    added = name.startswith(ADDED)  # its author gets asserts, and the source's name in a traceback
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "module.py")
        path.write_bytes(source)
        # The RP2350's Cortex-M33 runs the RP2040's armv6m code, and MicroPython lets it load.
        compiler = mpy_cross.run(
            "-march=armv6m",
            "-O0" if added else "-O2",  # -O1 drops `assert`, and -O3 the line numbers
            "-s",
            name if added else compiled,  # the chip keeps one name if this is the same as `__file__`
            path.name,
            cwd=folder,
            stderr=subprocess.PIPE,
            text=True,
        )
        complaint = compiler.communicate()[1]
        if compiler.returncode:
            line = re.search(r", line \d+", complaint)
            fault = complaint.strip().rpartition("\n")[2]
            raise UserError(f"{name}{line[0] if line else ''}: the chip's Python cannot take this ({fault}).")
        return compiled, path.with_suffix(".mpy").read_bytes()
