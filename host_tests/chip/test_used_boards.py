"""Boards with a past, and whether the game is seen to start on them."""

import itertools

import pytest

from chip.fakes import READY, UID, circuitpy_drive, contents, fill, usb
from glovebox_tools.chip import startup
from glovebox_tools.chip.payload import payload

pytestmark = pytest.mark.usefixtures("game")
SAVES = {"saves/game": b"a saved race"}


def traceback(file, error):
    frames = f'  File "main.py", line 1, in <module>\n  File "{file}", line 7, in start\n'
    return f"Traceback (most recent call last):\n{frames}{error}\n"


@pytest.mark.parametrize(
    ("theirs", "kept_as"),
    [
        ("neopixel.py", "neopixel.py.bak"),
        ("neopixel.mpy", "neopixel.mpy.bak"),
        ("ssd1306/README", "ssd1306.bak/README"),
        ("lib/time.py", "lib/time.py.bak"),
        ("main.py/a.py", "main.py.bak/a.py"),
        ("glovebox_engine", "glovebox_engine.bak"),
        ("saves/logs", "saves/logs.bak"),
        ("glovebox_firmware/modules.bin/notes.txt", "glovebox_firmware/modules.bin.bak/notes.txt"),
        ("glovebox_firmware/app/notes.txt", "glovebox_firmware/app/notes.txt"),
        *[(name, name) for name in ("lib/neopixel.py", "time", "main/a.py", "code.txt", "blink.py")],
    ],
)
def test_only_what_is_in_the_way_is_set_aside(flash, board, lib, theirs, kept_as):
    fill(board.root, {theirs: b"theirs"})
    assert "The game is running" in flash("--device", board.url, "--yes").out
    assert contents(board.root) == payload("micropython", lib, True) | SAVES | {kept_as: b"theirs"}


def test_an_older_releases_folder_does_not_hide_a_module(flash, board, lib):
    fill(board.root, {"glovebox_firmware/app/old/view.mpy": b"old", "glovebox-error.txt": b"of that release"})
    assert flash("--device", board.url).code == 0
    assert contents(board.root) == payload("micropython", lib, True) | SAVES
    assert not (board.root / "glovebox_firmware/app").exists()


def test_other_output_in_the_replies_is_survived_or_named(flash, board, lib):
    board.noise = itertools.cycle([b"tick\r\n", b"tick", b""])
    assert flash("--device", board.url).code == 0
    assert contents(board.root) == payload("micropython", lib, True) | SAVES
    board.noise = itertools.repeat(b"tick\r\n")
    assert "boot.py" in flash("--device", board.url).err


@pytest.mark.parametrize(
    ("said", "words"),
    [
        (READY, "running, and its OLED answers at 0x3C."),
        (READY.replace("at 0x3C", "missing"), "running, and no OLED answers"),
        (READY.replace("at 0x3C", "no pull-ups"), "4.7 kOhm"),
    ],
)
def test_success_is_the_game_heard_running(flash, board, said, words):
    board.says = lambda: said
    assert words in flash("--device", board.url).out


@pytest.mark.parametrize(
    ("said", "words"),
    [
        (
            traceback("a.py", "MemoryError: no") + ">>> ",
            "'MemoryError: no' in a.py, line 7: give it the current",
        ),
        (
            traceback("glovebox_games/dots/rules.py", "KeyError: 1") + READY,
            "mend that line of the added game",
        ),
        (traceback("a.py", "ValueError: bad SCL pin") + ">>> ", "--pins"),
        (traceback("a.py", "KeyError: 1") + "\nCode done running.\nPress any key", "bug report"),
        ("BACK was held at power-on\n>>> ", "BACK is down"),
        ("Running in safe mode!\nPress any key", "safe mode"),
        (">>> ", "its program ended"),
        ("", "it said nothing"),
    ],
)
def test_a_game_that_does_not_start_is_a_failure(flash, board, monkeypatch, said, words):
    if not said:
        monkeypatch.setattr(startup, "START_SECONDS", 0.1)
    board.says = lambda: said
    result = flash("--device", board.url)
    assert words in result.err and "is running" not in result.out


@pytest.mark.parametrize("is_to_blame", [True, False])
def test_boot_py_stays_aside_only_if_that_lets_the_game_start(flash, board, is_to_blame):
    boot = fill(board.root, {"boot.py": b"theirs"}) / "boot.py"
    board.says = lambda: READY if is_to_blame and not boot.exists() else ">>> "
    assert (flash("--device", board.url, "--yes").code == 0) == is_to_blame
    assert contents(board.root)["boot.py.bak" if is_to_blame else "boot.py"] == b"theirs"


def test_circuitpython_is_heard_on_the_port_with_its_own_id(flash, board, attached, tmp_path):
    attached.drives.append(circuitpy_drive(tmp_path / "CIRCUITPY"))
    attached.ports.append(usb(str(tmp_path / "another"), 0x239A, 0x80F4, serial_number="1"))
    assert "could not be checked" in flash().out
    board.about.name = "circuitpython"
    attached.ports.append(usb(board.url, 1, 2, serial_number=UID.lower()))
    assert "The game is running" in flash().out
    assert "The game is running" in flash("--device", board.url).out
