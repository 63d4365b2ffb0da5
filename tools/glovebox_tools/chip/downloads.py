"""The runtimes and drivers, fetched from their makers at pinned versions and kept in a cache."""

import hashlib
import logging
import os
import re
import subprocess
import sys
import zipfile
from collections.abc import Collection
from pathlib import Path

import platformdirs
import pooch
import requests

from glovebox_tools.chip.boards import BOARDS
from glovebox_tools.chip.uf2 import Firmware
from glovebox_tools.errors import UserError

RUNTIME_URLS = {
    "micropython": "https://micropython.org/resources/firmware/{id}-20260406-v1.28.0.uf2",
    "circuitpython": (
        "https://downloads.circuitpython.org/bin/{id}/en_US/adafruit-circuitpython-{id}-en_US-10.2.1.uf2"
    ),
}
# CircuitPython for a board that is not a Pico: the version that has been tried on the emulator, and its hash.
_OWN_BUILDS = {
    "adafruit_macropad_rp2040": ("9.2.8", "5a4e34ed4f9c9ba4db7969a9451081db6d251e9f5510a2ec6c580ae7da3b903c")
}
SSD1306_URL = (
    "https://raw.githubusercontent.com/micropython/micropython-lib/v1.28.0"
    "/micropython/drivers/display/ssd1306/ssd1306.py"
)
ADAFRUIT_VERSIONS = {"adafruit_ssd1306": "2.12.24", "neopixel": "6.4.2"}
# docs/getting-a-box/flashing.md says where each one comes from.
# A runtime without one is still checked for being whole.
SHA256 = {
    "RPI_PICO-20260406-v1.28.0.uf2": "00aedb8431ebea83b470ef909509f16432c5b1b43e8f6eaf015f6f9560bc8152",
    "RPI_PICO_W-20260406-v1.28.0.uf2": "a0210c9c8a085391cb66f530c298a5a4fb804a9d072289254c24df5fdf210f7a",
    "RPI_PICO2-20260406-v1.28.0.uf2": "e65ad62ae886a4f56da8ef2c07904fe504b92de69e5ae6489acf881bcf30b6ae",
    "adafruit-circuitpython-raspberry_pi_pico-en_US-10.2.1.uf2": (
        "4568ecbf69a4623ec5bfcbf9efc983e9d264c7b0d4ab56f14fe336543c708318"
    ),
    "adafruit-circuitpython-raspberry_pi_pico_w-en_US-10.2.1.uf2": (
        "df4edd8a783d0014ef276398c94a417c07f33677c9417326dd14c4ea5c659ce3"
    ),
    "adafruit-circuitpython-raspberry_pi_pico2-en_US-10.2.1.uf2": (
        "e60d7da53ffe2bdf56e60f1777430c027a2ebb905157d33f3c9d75684918619f"
    ),
    "adafruit-circuitpython-raspberry_pi_pico2_w-en_US-10.2.1.uf2": (
        "b02f6edecaca858f8136a52fb5fdd8db084c16f82a0ac8a1e91a1b2b8a4b5bb0"
    ),
    "ssd1306.py": "b9f5331c75297774bced61bdfd12c37d4363336d064d7cf58967c88d807efbe5",
    "adafruit_circuitpython_neopixel-6.4.2-py3-none-any.whl": (
        "1a471557e7b82c98894ec27c23910149c5ef76ce39420f054773943dfe56970e"
    ),
    "adafruit_circuitpython_ssd1306-2.12.24-py3-none-any.whl": (
        "f6bc9bf726cc7f8f8c79e1156d785a73dbf8770d64c2b78ec58396d4bfca4e1a"
    ),
}


def runtime_url(runtime: str, board: str) -> str:
    """`board` is a model of Pico, or the runtime's own name for another board."""
    url = RUNTIME_URLS[runtime].format(id=BOARDS[board].ids[runtime] if board in BOARDS else board)
    return re.sub(r"[\d.]+(?=\.uf2$)", _OWN_BUILDS[board][0], url) if board in _OWN_BUILDS else url


def firmware(runtime: str, board: str) -> Firmware:
    url = runtime_url(runtime, board)
    remedy = "pass it with --firmware"
    path = _download(url, remedy, _OWN_BUILDS[board][1] if board in _OWN_BUILDS else None)
    try:
        return Firmware.read(path)
    except UserError as error:
        path.unlink()
        raise _damaged(url, remedy) from error


def drivers(runtime: str, lib: Path | None, unused: Collection[str] = ()) -> dict[str, bytes]:
    """The source of each driver that a runtime lacks, by module. One that is in `lib` is not downloaded."""
    if lib and not lib.is_dir():
        raise UserError(f"{lib} is not a folder: --lib takes the folder that holds the drivers.")
    if runtime == "micropython":
        if "ssd1306" in unused:
            return {}
        path = lib / "ssd1306.py" if lib else _download(SSD1306_URL, "pass its folder with --lib")
        return {"ssd1306": path.read_bytes()}
    found = {path.stem: path for path in lib.glob("*.py")} if lib else {}
    wanted = [name for name in ADAFRUIT_VERSIONS if name not in unused]
    return {name: found[name].read_bytes() if name in found else _adafruit(name) for name in wanted}


def cache() -> Path:
    return Path(os.environ.get("GLOVEBOX_CACHE") or platformdirs.user_cache_dir("glovebox", appauthor=False))


def _download(url: str, remedy: str, sha256: str | None = None) -> Path:
    name = url.rpartition("/")[2]
    pooch.get_logger().setLevel(logging.ERROR)
    downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=30)
    try:
        return Path(pooch.retrieve(url, sha256 or SHA256.get(name), name, cache(), downloader=downloader))
    except requests.RequestException as error:
        raise UserError(f"cannot download {url}: get that file another way and {remedy}.") from error
    except ValueError as error:
        raise _damaged(url, remedy) from error


def _damaged(what: str, remedy: str) -> UserError:
    return UserError(f"{what} arrived damaged: try again, or get that file another way and {remedy}.")


def _adafruit(module: str) -> bytes:
    # Downloaded, not depended on: these packages require Blinka, which only a Linux board needs.
    package, version = "adafruit_circuitpython_" + module.removeprefix("adafruit_"), ADAFRUIT_VERSIONS[module]
    wheel = cache() / f"{package}-{version}-py3-none-any.whl"
    remedy = f"pass a folder that holds its {module}.py with --lib"
    if not wheel.exists():
        print(f"Downloading {wheel.name}", file=sys.stderr)
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--retries=1"]
        subprocess.run(
            [*pip, "--dest", wheel.parent, f"{package}=={version}"], capture_output=True, check=False
        )
    if not wheel.exists():
        raise UserError(f"pip cannot download {wheel.name}: get that file another way and {remedy}.")
    if hashlib.sha256(wheel.read_bytes()).hexdigest() != SHA256[wheel.name]:
        wheel.unlink()
        raise _damaged(wheel.name, remedy)
    with zipfile.ZipFile(wheel) as archive:
        return archive.read(f"{module}.py")
