"""Computers on which finding a board, or building for it, is not straightforward."""

import importlib.util
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from chip import fakes
from chip.fakes import bootsel_drive, circuitpy_drive, contents, usb
from glovebox_tools.chip import bootsel

pytestmark = pytest.mark.usefixtures("game")


@pytest.mark.parametrize("fstype", ["9p", "drvfs"])
def test_wsl_is_recognised_and_its_drives_are_used(flash, firmware, attached, monkeypatch, tmp_path, fstype):
    attached.release = "5.15.167.4-microsoft-standard-WSL2"
    assert "usbipd" in flash().err and "cable" not in flash().err
    attached.release, attached.fstype = "a kernel of its owner's", fstype
    attached.drives.append(drive := bootsel_drive(tmp_path / "e"))
    monkeypatch.setattr(bootsel, "write_through", lambda *_: (drive / "INFO_UF2.TXT").unlink())
    assert "could not be checked, because WSL" in flash("--firmware", firmware(), "--yes").out


@pytest.mark.parametrize("boot_out", [None, "", "boot.py output:\n"])
def test_a_mounted_circuitpy_that_is_not_recognised(flash, attached, tmp_path, boot_out):
    attached.drives.append(drive := circuitpy_drive(tmp_path / "CIRCUITPY"))
    (drive / "boot_out.txt").unlink()
    if boot_out is not None:
        (drive / "boot_out.txt").write_text(boot_out)
    assert "is mounted but" in flash().err


def test_a_board_with_another_chip_is_left_alone(flash, attached, tmp_path):
    attached.drives.append(
        drive := circuitpy_drive(tmp_path / "CIRCUITPY", model="Trinket M0", chip="samd21e18")
    )
    for flags in ([], ["--device", drive, "--yes"]):
        assert "Trinket M0 with SAMD21E18: Glovebox needs an RP2040" in flash(*flags).err
    assert not list(drive.glob("glovebox*"))


def test_another_makers_micropython_port_is_found(flash, board, attached):
    board.about._machine = fakes.machine("Tiny 2040")
    attached.ports.append(usb(board.url, 0x16D0, 0x08C7, manufacturer="MicroPython"))
    assert "The game is running" in flash("--pins", "xiao-rp2040").out


def test_without_mpy_cross_the_game_goes_as_source(flash, board, monkeypatch):
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    assert "Without mpy-cross" in flash("--device", board.url).out
    assert b"RELEASE 1" in fakes.bundled(contents(board.root), "glovebox_firmware/app.py")


def test_without_littlefs_only_a_micropython_uf2_is_refused(
    glovebox, flash, firmware, board, lib, monkeypatch
):
    def build(banner):
        return glovebox("build", "--firmware", firmware(banner), "--lib", lib, "-o", lib / "out.uf2")

    monkeypatch.setitem(sys.modules, "littlefs", None)
    assert "pip install littlefs-python" in build("MicroPython v1.28.0").err
    assert build("CircuitPython 10.2.1").code == flash("--device", board.url).code == 0


def test_start_py_sets_up_for_playing_where_a_build_package_will_not_install(monkeypatch, tmp_path):
    spec = importlib.util.spec_from_file_location("start", Path(__file__).parents[2] / "start.py")
    start, installed = importlib.util.module_from_spec(spec), []
    spec.loader.exec_module(start)

    def pip(*arguments):
        works = arguments != ("-e", ".") and not any(each.startswith("mpy-cross") for each in arguments)
        installed.extend(each.partition(">")[0] for each in arguments if works)
        return works

    monkeypatch.setattr(start, "VENV", tmp_path)
    monkeypatch.setattr(start, "venv", SimpleNamespace(create=lambda *_, **__: None))
    monkeypatch.setattr(start, "install", pip)
    start.set_up("")
    assert {"aiohttp", "littlefs-python", "."} <= set(installed) and (tmp_path / "installed-base").exists()
