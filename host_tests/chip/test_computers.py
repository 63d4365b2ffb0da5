"""Computers on which finding a board, or building for it, is not straightforward."""

import functools
import importlib.util
import re
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from chip import fakes
from chip.fakes import UID, bootsel_drive, circuitpy_drive, contents, usb
from glovebox_engine.easypass.rules import EasyPass
from glovebox_tools.chip import bootsel, find, link
from glovebox_tools.lab.matches import playouts

pytestmark = pytest.mark.usefixtures("game")
FEATHER, MACROPAD, PICOSYSTEM = (0x239A, 0x80F2), (0x239A, 0x8108), (0x16D0, 0x08C8)
UNKNOWN = 0x1209, 0x0001


@pytest.fixture
def windows(monkeypatch):
    """Makes ports as Windows lists them."""
    monkeypatch.setattr(find, "_HIDES_MANUFACTURER", True)
    return functools.partial(usb, manufacturer="Microsoft")


@pytest.fixture
def opened(monkeypatch):
    """The ports that have been opened."""
    devices, really_open = [], link._open
    monkeypatch.setattr(link, "_open", lambda device: devices.append(device) or really_open(device))
    return devices


@pytest.fixture
def install(flash, firmware, board, attached, monkeypatch, tmp_path):
    """install(*ports) installs MicroPython through BOOTSEL, and then those ports appear."""
    drive = bootsel_drive(tmp_path / "RPI-RP2")

    def run(*ports):
        def copy(path, image, progress):
            (drive / "INFO_UF2.TXT").unlink()
            attached.ports += ports

        monkeypatch.setattr(bootsel, "write_through", copy)
        return flash("--device", drive, "--firmware", firmware(), "--yes")

    return run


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


@pytest.mark.parametrize(
    "usb_id",
    ["2E8A:0005", "2E8A:101F", "239A:80F2", "2341:025E", "16D0:08C7", "1FFB:2043", "1209:F502", "1B4F:0026"],
)
def test_windows_finds_micropython_by_its_usb_id(flash, board, attached, windows, opened, usb_id):
    vendor, product = (int(part, 16) for part in usb_id.split(":"))
    attached.ports += [windows("the same maker's modem", vendor, 0x7777), windows(board.url, vendor, product)]
    assert "The game is running" in flash().out
    assert opened == [board.url] == [find.only_port()]


def test_a_shared_id_is_not_micropython_where_the_board_names_another_maker(flash, attached, opened):
    attached.ports.append(usb("a sketch", *FEATHER, manufacturer="Adafruit"))
    assert "a sketch (239A:80F2)" in flash().err and not opened


def test_pololus_micropython_is_found_under_its_own_name(attached):
    attached.ports.append(usb("a robot", 0x1FFB, 0x2044, manufacturer="Pololu Corporation"))
    assert find.attached(None) == (None, "a robot")


@pytest.mark.parametrize("usb_id", [FEATHER, MACROPAD, PICOSYSTEM, UNKNOWN])
def test_another_makers_circuitpython_gives_way_to_a_likelier_board(attached, windows, tmp_path, usb_id):
    attached.drives.append(drive := circuitpy_drive(tmp_path / "CIRCUITPY", model="Keyboard"))
    attached.ports.append(windows("keyboard", *usb_id, serial_number=UID))
    assert (find.attached(None), find.only_port()) == ((drive, "keyboard"), "keyboard")
    attached.ports.append(windows("box", 0x1B4F, 0x0026))
    assert (find.attached(None), find.only_port()) == ((None, "box"), "box")


@pytest.mark.parametrize("usb_id", [MACROPAD, PICOSYSTEM])
def test_a_macropad_or_a_picosystem_is_known_without_its_drive(attached, windows, usb_id):
    attached.ports.append(windows("gadget", *usb_id))
    assert find.ports("circuitpython") == ["gadget"] == [find.only_port()]
    attached.ports.append(windows("pico", 0x239A, 0x80F4))
    assert find.attached(None).port == find.only_port() == "pico"


@pytest.mark.parametrize("release", ["11", "5.15.167.4-microsoft-standard-WSL2"])
def test_unrecognised_ports_are_named_and_not_opened(glovebox, attached, windows, opened, tmp_path, release):
    attached.release = release
    attached.ports += [windows("b", 0x0403, 0x6001), windows("a", *UNKNOWN), usb("built in", None, None)]
    for command in (["flash"], ["pull", tmp_path / "games"]):
        assert "on a (1209:0001) or b (0403:6001), pass that port with --device" in glovebox(*command).err
    assert not opened


def test_after_an_install_any_new_usb_port_is_the_board(install, board, attached, windows, opened):
    attached.ports += [windows("an old modem", *UNKNOWN), windows("an old Pico")]
    assert "The game is running" in install(windows(board.url, *UNKNOWN), usb("Bluetooth", None, None)).out
    assert opened == [board.url]


def test_after_an_install_a_recognised_port_is_preferred(install, board, windows, opened):
    assert install(windows("a modem", *UNKNOWN), windows(board.url, *FEATHER)).code == 0
    assert opened == [board.url]


def test_after_an_install_a_recognised_port_may_come_late(
    install, board, attached, windows, opened, monkeypatch
):
    late = SimpleNamespace(monotonic=lambda: 0, sleep=lambda _: attached.ports.append(windows(board.url)))
    monkeypatch.setattr(bootsel, "time", late)
    monkeypatch.setattr(bootsel, "SETTLE_SECONDS", 1)
    assert install(windows("a modem", *UNKNOWN)).code == 0
    assert opened == [board.url]


@pytest.mark.parametrize("usb_id", [UNKNOWN, FEATHER])
def test_after_an_install_no_guess_is_made_between_new_ports(install, windows, opened, usb_id):
    said = install(windows("one", *usb_id), windows("two", *usb_id)).err
    assert "one and two have appeared" in said and "--device" in said and not opened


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


@pytest.mark.parametrize("command", ["emulate", "bench", "calibrate", "mash --emulated"])
def test_without_numba_the_emulators_commands_say_so(glovebox, monkeypatch, command):
    monkeypatch.setitem(sys.modules, "numba", None)
    assert re.search("the emulator needs (numba|rp2040py)", glovebox(*command.split()).err)


def test_without_numba_the_playouts_end_alike(need, monkeypatch):
    need(importlib.util.find_spec("numba"), "numba")
    compiled = [playouts.random_winner(EasyPass(), seed) for seed in range(8)]
    monkeypatch.setitem(sys.modules, "numba", None)
    plain = runpy.run_path(playouts.__file__)["random_winner"]
    assert [plain(EasyPass(), seed) for seed in range(8)] == compiled and set(compiled) == {1, 2}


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
