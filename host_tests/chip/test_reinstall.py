"""Saves and wiring across a step that erases the board."""

import shutil

import pytest

from chip import fakes
from chip.fakes import bootsel_drive, contents, fill, usb
from glovebox_firmware.saves.files import FileStore
from glovebox_tools.chip import bootsel, payload, safekeeping

pytestmark = pytest.mark.usefixtures("game")
LOG = b"a log of saves"


def logs(board):
    return list(FileStore(str(board.root / "saves")).logs())


@pytest.fixture
def box(board, flash, attached, monkeypatch, tmp_path):
    """A wired board with saves, which enters BOOTSEL when told and comes back with what it was sent."""
    drive = tmp_path / "RPI-RP2"

    def enter():
        attached.ports.clear()
        attached.drives.append(bootsel_drive(drive))

    def copy(path, image, progress):
        shutil.rmtree(drive)
        shutil.rmtree(board.root)
        fill(board.root, fakes.littlefs_files(fakes.burn(image, fakes.RP2040, 0x200000)[0xA0000:]))
        attached.ports.append(usb(board.url))

    board.on_bootsel = enter
    attached.ports.append(usb(board.url))
    monkeypatch.setattr(bootsel, "write_through", copy)
    monkeypatch.setattr(bootsel, "RETURN_SECONDS", 30)
    fill(board.root, {"saves/logs/1": LOG})
    flash("--pins", "xiao-rp2040")
    return board


def test_a_reinstall_keeps_the_saves_and_the_wiring(box, flash, firmware):
    box.about.version, before = (1, 19, 1), contents(box.root)
    assert "--yes" in flash("--reinstall", "--firmware", firmware()).err
    assert (
        "is for the RP2350"
        in flash("--reinstall", "--firmware", firmware(model="?", family=fakes.RP2350)).err
    )
    assert contents(box.root) == before
    box.about.version = (1, 28, 0)
    assert "The game is running" in flash("--reinstall", "--firmware", firmware(), "--yes").out
    assert logs(box) == [LOG] and "saves/game" not in contents(box.root)
    assert contents(box.root)[payload.PROFILE] == before[payload.PROFILE]


def test_a_reinstall_that_is_cut_short_says_where_the_saves_are(box, flash, firmware, monkeypatch):
    box.on_bootsel = lambda: None
    monkeypatch.setattr(bootsel, "RETURN_SECONDS", 0)
    said = flash("--reinstall", "--firmware", firmware(), "--yes").err
    (backup,) = safekeeping.FOLDER.iterdir()
    assert f"--restore {backup} and the same --pins" in said


def test_a_restore_first_backs_up_what_it_replaces(box, flash, tmp_path):
    file = tmp_path / "box.saves"
    assert flash("--backup", file).code == 0
    fill(box.root, {"saves/logs/1": b"newer"})
    assert "give another name" in flash("--backup", file).err
    assert flash("--restore", file).code == 0 and logs(box) == [LOG]
    assert flash("--restore", *safekeeping.FOLDER.iterdir()).code == 0 and logs(box) == [b"newer"]
    file.write_text("a letter")
    assert "is not a backup" in flash("--restore", file).err and logs(box) == [b"newer"]


@pytest.mark.parametrize(("release", "downgrade"), [("1.29.0", True), ("1.24.1", False)])
def test_a_reinstall_names_the_version_that_it_installs(box, flash, firmware, release, downgrade):
    box.about.version = tuple(map(int, release.split(".")))
    said = flash("--reinstall", "--firmware", firmware()).out
    assert "Installing MicroPython 1.28.0" in said and f"The board has {release}" in said
    assert ("downgrade" in said) == downgrade
