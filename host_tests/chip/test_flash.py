import errno
import functools

import pytest

from chip import fakes
from chip.fakes import bootsel_drive, circuitpy_drive, contents, fill, usb
from glovebox_tools.chip import bootsel, downloads, volumes
from glovebox_tools.chip.payload import payload
from glovebox_tools.chip.receipt import Receipt
from glovebox_tools.chip.uf2 import Firmware

pytestmark = pytest.mark.usefixtures("game")
SAVES = {"saves/game": b"a saved race"}


def test_a_running_micropython_board_is_found_updated_and_restarted(flash, board, attached, lib):
    attached.ports += [usb("a modem", 0x1234, 0x0005), usb(board.url)]
    fill(board.root, {"glovebox_firmware/app.py": b"source that would hide the new bytecode"})
    assert "Updated" in flash().out
    assert contents(board.root) == payload("micropython", lib, True) | SAVES
    assert board.started.wait(10)
    assert "up to date" in flash().out


@pytest.mark.parametrize("mpy", [7 | 4 << 10, 6 | 2 << 8 | 4 << 10, 6 | 3 << 8 | 11 << 10])
def test_a_board_with_another_bytecode_or_processor_gets_source(flash, board, lib, mpy):
    board.about._mpy = mpy
    assert flash("--device", board.url).code == 0
    assert contents(board.root) == payload("micropython", lib, False) | SAVES


def test_a_cable_pulled_mid_copy_is_mended_by_running_again(flash, board, lib):
    board.commands_left = 30
    assert "stopped answering" in flash("--device", board.url).err
    assert len(contents(board.root)) > 1 and "main.py" not in contents(board.root)
    board.commands_left = 1000
    assert flash("--device", board.url).code == 0
    assert contents(board.root) == payload("micropython", lib, True) | SAVES


def test_other_peoples_files_are_set_aside_only_with_consent(flash, board, lib):
    theirs = {"main.py": b"blink()", "main.py.bak": b"older()", "ssd1306.py": b"patched", "boot.py": b"pass"}
    fill(board.root, theirs)
    assert "--yes" in flash("--device", board.url).err
    assert "nothing was changed" in flash("--device", board.url, typed="\n").err
    assert contents(board.root) == theirs | SAVES
    assert "main.py to main.py.bak1" in flash("--device", board.url, typed="y\n").out
    kept = {
        "main.py.bak1": b"blink()",
        "main.py.bak": b"older()",
        "ssd1306.py.bak": b"patched",
        "boot.py": b"pass",
    }
    assert contents(board.root) == payload("micropython", lib, True) | kept | SAVES


@pytest.mark.parametrize(
    ("about", "flags", "complaint"),
    [
        (
            {"version": (1, 23, 0)},
            [],
            "needs 1.24 or later: to change that and keep the saves, add --reinstall",
        ),
        ({"name": "circuitpython"}, [], "pass its CIRCUITPY drive"),
        ({}, ["--runtime", "circuitpython"], "holds MicroPython, not CircuitPython"),
        ({}, ["--board", "pico2"], "for a Pico, not for a Pico 2"),
    ],
)
def test_the_wrong_serial_board_is_left_alone(flash, board, about, flags, complaint):
    vars(board.about).update(about)
    assert complaint in flash("--device", board.url, *flags).err
    assert contents(board.root) == SAVES


def test_a_full_board_is_left_alone(flash, board):
    board.free_blocks = 3
    assert "too full" in flash("--device", board.url).err
    assert contents(board.root) == SAVES


def test_the_blocks_that_micropython_counts_twice_are_room(flash, board, game):
    flash("--device", board.url)
    game["glovebox_firmware/app.py"] += b"NEWER = 1\n"
    board.free_blocks = -3  # and four folders
    assert "delete 4 KB" in flash("--device", board.url).err
    board.free_blocks = -2
    assert "Updated" in flash("--device", board.url).out


def test_a_new_circuitpy_is_found_and_filled_without_questions(flash, attached, lib, tmp_path):
    drive = circuitpy_drive(tmp_path / "CIRCUITPY", "9.0.0")
    others = [fill(tmp_path / "stick", {"a.jpg": b""}), circuitpy_drive(tmp_path / "other", model="Feather")]
    attached.drives += [drive, *others]
    assert "safe to unplug" in flash().out
    assert payload("circuitpython", lib, False).items() <= contents(drive).items()
    assert b"PYSTACK" in (drive / "settings.toml").read_bytes()


def test_code_txt_would_run_instead_so_it_is_set_aside(flash, tmp_path):
    drive = fill(circuitpy_drive(tmp_path / "CIRCUITPY"), {"code.txt": b"first()", "code.py": b"second()"})
    assert flash("--device", drive, "--yes").code == 0
    assert {"code.txt.bak": b"first()", "code.py.bak": b"second()"}.items() <= contents(drive).items()
    assert not (drive / "code.txt").exists()


def test_the_wrong_drive_is_left_alone(flash, tmp_path):
    assert "not a Pico's drive" in flash("--device", fill(tmp_path / "stick", {"a.jpg": b""})).err
    assert "not a Pico's drive" in flash("--device", bootsel_drive(tmp_path / "feather", "SAMD21")).err
    assert "needs 9.0" in flash("--device", circuitpy_drive(tmp_path / "old", "8.2.10")).err
    assert not list(tmp_path.rglob("glovebox*"))


def test_a_read_only_drive_is_explained(flash, monkeypatch, tmp_path):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(volumes, "write_through", refuse)
    assert "mounted for writing" in flash("--device", circuitpy_drive(tmp_path / "CIRCUITPY")).err


def test_several_boards_are_asked_about(flash, attached, tmp_path):
    attached.drives += [circuitpy_drive(tmp_path / name) for name in "ab"]
    assert "pass --device with one of" in flash().err
    assert flash(typed="3\nb\n2\n").code == 0
    assert [(drive / "glovebox_engine").exists() for drive in attached.drives] == [False, True]


def test_each_way_of_finding_nothing_has_its_advice(flash, attached, board, tmp_path):
    nothing = flash().err
    assert "holding its BOOTSEL" in nothing and "charge-only" in nothing
    board.about.name = "circuitpython"
    attached.ports.append(usb(board.url, 0x239A, 0x80F4))
    assert "CIRCUITPY drive was not found" in flash().err
    fill(tmp_path / "labels", {"RP2350": b""})
    assert "RP2350 drive is not mounted" in flash().err


def test_bootsel_asks_the_model_and_warns_before_erasing(flash, firmware, tmp_path, monkeypatch):
    drive = bootsel_drive(tmp_path / "RP2350", "RP2350")
    runtimes = {"pico2-w": Firmware.read(firmware(model="Pico 2 W", family=fakes.RP2350))}
    monkeypatch.setattr(downloads, "firmware", lambda runtime, board: runtimes[board])
    install = functools.partial(flash, "--device", drive)
    assert "pass --board with one of pico2, pico2-w" in install("--yes").err
    assert "saved games included" in install(typed="2\nn\n").out
    assert list(contents(drive)) == ["INFO_UF2.TXT"]
    assert "no board restarts" in install(typed="2\ny\n").out
    burnt = fakes.burn((drive / bootsel.FILE).read_bytes(), fakes.RP2350, 0x400000)
    assert "main.py" in fakes.littlefs_files(burnt[0x180000:])


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [([], "has an RP2040, so it is no Pico 2"), (["--board", "pico"], "is for the RP2350")],
)
def test_a_uf2_for_the_other_chip_is_never_copied(flash, firmware, tmp_path, flags, complaint):
    drive, uf2 = bootsel_drive(tmp_path / "RPI-RP2"), firmware(model="Pico2", family=fakes.RP2350)
    assert complaint in flash("--device", drive, "--firmware", uf2, "--yes", *flags).err
    assert list(contents(drive)) == ["INFO_UF2.TXT"]


@pytest.fixture
def boot_rom(monkeypatch, attached, tmp_path):
    """boot_rom(restart) makes the board leave BOOTSEL on its last block, failing the copy as on macOS."""
    drive = bootsel_drive(tmp_path / "RPI-RP2")
    attached.drives.append(drive)
    monkeypatch.setattr(bootsel.os.path, "ismount", lambda path: path == drive)

    def plug(restart):
        def copy(path, image, progress):
            (drive / "INFO_UF2.TXT").unlink()
            restart(fakes.burn(image, fakes.RP2040, 0x200000))
            raise OSError(errno.EIO, "Input/output error")

        monkeypatch.setattr(bootsel, "write_through", copy)

    return plug


def test_a_micropython_install_is_checked_on_the_port_that_appears(
    flash, firmware, boot_rom, board, attached
):
    def restart(burnt):
        fill(board.root, fakes.littlefs_files(burnt[0xA0000:]))
        attached.ports.append(usb(board.url))

    attached.ports.append(usb("a board that was there before"))
    boot_rom(restart)
    result = flash("--device", attached.drives[0], "--firmware", firmware(), "--yes")
    assert f"{board.url} is up to date" in result.out


def test_a_circuitpython_install_is_checked_on_the_drive_that_appears(flash, firmware, boot_rom, attached):
    drive = attached.drives[0]  # Windows gives it the same letter
    boot_rom(lambda burnt: fill(circuitpy_drive(drive), fakes.fat_files(burnt[0x100000:])))
    assert "is up to date" in flash("--firmware", firmware("CircuitPython 10.2.1"), "--yes").out


def test_an_install_that_cannot_be_checked_is_not_called_done(flash, firmware, boot_rom):
    assert "did not take the file" in flash("--firmware", firmware(), "--yes").err
    boot_rom(lambda burnt: None)
    assert "has not come back" in flash("--firmware", firmware(), "--yes").err


def test_an_update_remembers_the_language(flash, board):
    def language():
        return Receipt.read(contents(board.root)["glovebox_firmware/installed.txt"].decode()).language

    assert flash("--device", board.url, "--language", "de").code == 0 and language() == "de"
    assert "up to date" in flash("--device", board.url).out and language() == "de"
    assert flash("--device", board.url, "--language", "en").code == 0 and language() == "en"
