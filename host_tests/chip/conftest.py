import functools
import io
from types import SimpleNamespace

import pytest

from chip.fakes import SerialBoard, fill, runtime_uf2
from glovebox_tools import cli
from glovebox_tools.chip import bootsel, downloads, find, link, payload, safekeeping

DRIVER = b'# SPDX-License-Identifier: MIT\n"""A driver."""\nwidth: int = 128  # pixels\n'


@pytest.fixture(autouse=True)
def attached(monkeypatch, tmp_path):
    """What is plugged in. No test sees this computer's own boards, cache or network."""
    seen = SimpleNamespace(ports=[], drives=[], fstype="vfat", release="6.1.0")

    def mounts(all):
        return [
            SimpleNamespace(device="E:", mountpoint=str(path), fstype=seen.fstype, opts="rw")
            for path in seen.drives
        ]

    monkeypatch.setattr(find.platform, "release", lambda: seen.release)
    monkeypatch.setattr(safekeeping, "FOLDER", tmp_path / "backups")
    monkeypatch.setattr(find.list_ports, "comports", lambda: seen.ports)
    monkeypatch.setattr(find.psutil, "disk_partitions", mounts)
    monkeypatch.setattr(find, "_LINUX_LABELS", tmp_path / "labels")
    monkeypatch.setattr(find, "_HIDES_MANUFACTURER", False)
    monkeypatch.setattr(link, "OPEN_SECONDS", 0)
    monkeypatch.setattr(bootsel, "RESTART_SECONDS", 0)
    monkeypatch.setattr(bootsel, "RETURN_SECONDS", 0)
    monkeypatch.setattr(bootsel, "SETTLE_SECONDS", 0)
    monkeypatch.setattr(downloads, "RUNTIME_URLS", {})
    monkeypatch.setattr(downloads, "SSD1306_URL", None)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path / "wheels"))
    monkeypatch.setenv("GLOVEBOX_CACHE", str(tmp_path / "cache"))
    return seen


@pytest.fixture
def lib(tmp_path):
    names = ["ssd1306.py", "adafruit_ssd1306.py", "neopixel.py"]
    return fill(tmp_path / "lib", dict.fromkeys(names, DRIVER))


@pytest.fixture
def game(monkeypatch):
    """A few small files in place of the game. Change them to make a new release."""
    files = {
        "glovebox_engine/__init__.py": b"",
        "glovebox_engine/tables/odds.bin": bytes(range(256)) * 9,
        "glovebox_firmware/app.py": b"import time\nprint('RELEASE 1')\n",
        "glovebox_firmware/pins.py": b"LED_DATA = const(2)\n",
        "glovebox_firmware/port.py": b"def start():\n    import neopixel, ssd1306\n",
    }
    monkeypatch.setattr(payload, "chip_files", lambda *_: files.items())
    return files


@pytest.fixture
def board(tmp_path):
    board = SerialBoard(fill(tmp_path / "board", {"saves/game": b"a saved race"}))
    yield board
    board.close()


@pytest.fixture
def flash(glovebox, lib):
    return functools.partial(glovebox, "flash", "--lib", lib)


@pytest.fixture
def firmware(tmp_path):
    def write(*args, **kwargs):
        return fill(tmp_path, {"runtime.uf2": runtime_uf2(*args, **kwargs)}) / "runtime.uf2"

    return write


@pytest.fixture
def glovebox(capsys, monkeypatch):
    """Runs the command. `typed` is what the user answers. An error must be one line."""

    def run(*args, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        code = cli.main([str(arg) for arg in args])
        out, err = capsys.readouterr()
        errors = [line for line in err.splitlines() if not line.startswith("Downloading")]
        assert len(errors) == (code != 0), err
        return SimpleNamespace(code=code, out=out, err=err)

    return run
