import itertools
import tomllib

import pytest

from chip.fakes import contents, fill
from glovebox_tools.chip import bundle, pystack, receipt
from glovebox_tools.chip.payload import ENTRY, payload
from glovebox_tools.chip.receipt import FILE as RECEIPT
from glovebox_tools.chip.receipt import digest
from glovebox_tools.chip.update import update
from glovebox_tools.chip.volumes import DriveVolume
from glovebox_tools.errors import UserError

THEIRS = {"saves/game": b"a race", "lib/ssd1306.py": b"theirs", "glovebox_engine/notes.txt": b"mine"}


class Unplugged(Exception):
    pass


class Failing(DriveVolume):
    """Loses power at its nth change, halfway through if that is a write."""

    def __init__(self, root, changes):
        super().__init__(root)
        self.changes = changes

    def _change(self):
        self.changes -= 1
        if self.changes < 0:
            raise Unplugged

    def write(self, path, parts, progress):
        super().write(path, parts, progress)
        whole = self.read(path)
        super().write(path, [whole[: len(whole) // 2]], progress)
        self._change()
        super().write(path, [whole], progress)

    def rename(self, *paths):
        self._change()
        super().rename(*paths)

    def remove(self, path):
        self._change()
        super().remove(path)


def unbundled(game, lib):
    """As the first two releases installed MicroPython's modules: a file for each."""
    files = {name.replace(".py", ".mpy"): content + b"old" for name, content in game.items()}
    files |= {name: payload("micropython", lib, True)[name] for name in ("main.py", "ssd1306.mpy")}
    return files | {RECEIPT: receipt.write(files)}


@pytest.mark.parametrize("install", [*ENTRY, "unbundled"])
def test_an_update_cut_at_any_step_never_runs_half_done_and_mends_unasked(install, game, lib, tmp_path):
    runtime = install if install in ENTRY else "micropython"
    game["glovebox_firmware/old/screen.py"] = b"GONE = 1\n"
    old = payload(runtime, lib, False) if install in ENTRY else unbundled(game, lib)
    old |= THEIRS | {"settings.toml": b'KEY = "secret"\n'}
    del game["glovebox_firmware/old/screen.py"]
    game["glovebox_firmware/app.py"] = b"print('RELEASE 2')\n"
    fill(lib, {path.name: b"WIDTH = 64\n" for path in lib.iterdir()})
    new = payload(runtime, lib, runtime == "micropython")
    stack = b"CIRCUITPY_PYSTACK_SIZE = 4096\n" * (runtime == "circuitpython")
    finished = new | THEIRS | {"settings.toml": stack + old["settings.toml"]}

    for changes in itertools.count():
        drive = fill(tmp_path / str(changes), old)
        try:
            update(Failing(drive, changes), runtime, new, yes=False)
            break
        except Unplugged:
            whole = {**contents(drive), RECEIPT: new[RECEIPT]}.items() >= new.items()
            assert contents(drive) == old or whole or not (drive / ENTRY[runtime]).exists()
        update(DriveVolume(drive), runtime, new, yes=False)
        assert contents(drive) == finished
    assert changes > 8
    assert contents(drive) == finished and not (drive / "glovebox_firmware/old").exists()


def test_only_what_differs_is_sent(game, lib, tmp_path):
    drive = DriveVolume(fill(tmp_path / "drive", payload("micropython", lib, True)))
    assert update(drive, "micropython", payload("micropython", lib, True), yes=False) == 0
    game["glovebox_firmware/app.py"] = b"print('RELEASE 2')\n"
    assert (
        update(drive, "micropython", payload("micropython", lib, True), yes=False) == 3
    )  # and main.py and the receipt


class Metered(DriveVolume):
    sent = 0

    def write(self, path, parts, progress):
        self.sent += sum(len(part) for part in parts if isinstance(part, bytes))
        super().write(path, parts, progress)


@pytest.mark.parametrize(
    ("fault", "is_resent"),
    [
        (lambda old: old, False),
        (lambda old: old.replace(b"xxxx", b"xxxy", 1), True),
        (lambda old: old[:9000], True),
        (lambda old: b"\xff" * 99 + old, True),
    ],
    ids=["sound", "flipped", "cut", "shifted"],
)
def test_of_the_bundle_only_modules_that_the_board_lacks_are_sent(game, lib, tmp_path, fault, is_resent):
    game["glovebox_engine/large.py"] = b"TEXT = '%s'\n" % (b"x" * 50_000)
    old = payload("micropython", lib, True)
    drive = Metered(fill(tmp_path / "drive", old | {bundle.FILE: fault(old[bundle.FILE])}))
    game["glovebox_engine/earlier.py"] = b"MOVES_THE_REST = 1\n"
    update(drive, "micropython", new := payload("micropython", lib, True), yes=False)
    assert contents(tmp_path / "drive") == new and (drive.sent > 50_000) == is_resent


def test_with_no_room_for_two_bundles_the_old_one_goes_first(game, lib, tmp_path):
    class Small(DriveVolume):
        def space(self):
            return 90_000 - sum(map(len, contents(tmp_path / "drive").values())), 4096

        def write(self, path, parts, progress):
            super().write(path, parts, progress)
            assert self.space()[0] >= 0

    game["glovebox_engine/large.py"] = b"TEXT = '%s'\n" % (b"x" * 50_000)
    drive = Small(fill(tmp_path / "drive", payload("micropython", lib, True)))
    game["glovebox_firmware/app.py"] = b"print('RELEASE 2')\n"
    assert update(drive, "micropython", payload("micropython", lib, True), yes=False) == 3


def test_a_file_that_reads_back_wrong_is_reported_and_never_started(game, lib, tmp_path):
    class Garbling(DriveVolume):
        def write(self, path, parts, progress):
            super().write(path, [part.replace(b"RELEASE", b"RELAXED") for part in parts], progress)

    with pytest.raises(UserError, match="app.py did not read back"):
        update(Garbling(tmp_path), "circuitpython", payload("circuitpython", lib, False), yes=False)
    assert not (tmp_path / "code.py").exists()


def test_macos_companion_files_are_cleared(game, lib, tmp_path):
    drive = fill(tmp_path / "drive", {"glovebox_firmware/._gone.py": b"x", "._neopixel.py": b"x"})
    fill(drive, {"glovebox_engine/tables/._odds.bin": b"x", "._glovebox.tmp": b"x"})
    update(DriveVolume(drive), "circuitpython", payload("circuitpython", lib, False), yes=False)
    assert [name for name in contents(drive) if "._" in name] == ["._neopixel.py"]


@pytest.mark.parametrize(
    ("before", "size"),
    [
        ("", 4096),
        ('WIFI = "x"  # home', 4096),
        ('A = 1\r\n  CIRCUITPY_PYSTACK_SIZE=2048 # small\r\nB = "2"\r\n', 4096),
        ('CIRCUITPY_PYSTACK_SIZE = "8192"\n', 4096),  # CircuitPython ignores a quoted number
        ("CIRCUITPY_PYSTACK_SIZE = 0x2000\n", 8192),
        ("# CIRCUITPY_PYSTACK_SIZE = 9000\n", 4096),
        ("[table]\nCIRCUITPY_PYSTACK_SIZE = 9000\n", 4096),
    ],
)
def test_the_stack_is_raised_and_other_settings_stay(before, size):
    after = pystack.raised(before.encode())
    assert tomllib.loads(after.decode()) == tomllib.loads(before) | {"CIRCUITPY_PYSTACK_SIZE": size}
    assert after.count(b"#") == before.count("#")
    assert pystack.raised(after) == after


@pytest.mark.parametrize("edited", [False, True])
def test_a_driver_that_is_no_longer_shipped_goes_unless_its_owner_changed_it(game, lib, tmp_path, edited):
    new = payload("circuitpython", lib, False)
    old = {"adafruit_framebuf.py": b"FONT = 1\n"}
    vouching = new[RECEIPT] + f"{digest(old['adafruit_framebuf.py'])}  adafruit_framebuf.py\n".encode()
    drive = fill(tmp_path / "drive", new | old | {RECEIPT: vouching})
    fill(drive, {"adafruit_framebuf.py": b"FONT = 2\n"} if edited else {})
    update(DriveVolume(drive), "circuitpython", new, yes=False)
    assert (drive / "adafruit_framebuf.py").exists() == edited
