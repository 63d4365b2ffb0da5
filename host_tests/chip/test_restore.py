"""A restore is whole or changes nothing, and a board with less room gets the newest games."""

import itertools
import shutil
from pathlib import Path

import pytest
from mpremote.transport import TransportExecError

from chip.fakes import circuitpy_drive, contents, fill
from glovebox_firmware.ports import micropython_restore
from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.saves.saves import Saves
from glovebox_tools.chip import restore
from glovebox_tools.chip.backup import Backup
from glovebox_tools.chip.fitting import fitted_to_files, fitted_to_nvm
from glovebox_tools.errors import UserError
from saves.media import Little
from saves.table import Table, evening, facts, run, state
from saves.test_pull import Board

FORMAT_1 = Path(__file__).parents[1] / "data/saves/v1/backup-32-logs.json"
OWN = {"saves/logs/7": b"its own", "saves/tail": b"\7\0 and more", "saves/game": b"the owner's"}
SMALL = Backup((b"newest" * 100, b"oldest" * 600))


@pytest.fixture(scope="module", params=["format 1", "format 2"])
def history(request, tmp_path_factory):
    if request.param == "format 1":
        return Backup.unpack(FORMAT_1.read_bytes(), "the file")
    store = FileStore(str(tmp_path_factory.mktemp("saves")))
    run(evening(Table(Saves(store)), 70))
    return Backup(tuple(store.logs()))


@pytest.mark.parametrize("blocks", [1, 2, 5, "nvm"])
def test_with_less_room_the_oldest_games_are_dropped_and_all_else_is_kept(history, blocks):
    fitted, (sentence,) = (
        fitted_to_nvm(history) if blocks == "nvm" else fitted_to_files(history, (blocks + 6) * 4096)
    )
    whole, saves = history.saves(), fitted.saves()
    assert len(fitted.logs) == (1 if blocks == "nvm" else blocks)
    assert f"no room for games 1 to {saves.dropped}," in sentence
    assert state(saves) == state(whole) and saves.dropped + saves.count() == whole.count()
    kept = saves.page(0, 999)
    assert [(it.number, facts(it)) for it in kept] == [
        (it.number, facts(it)) for it in whole.page(0, len(kept))
    ]
    assert saves.problem.startswith("To make room")
    assert len(kept) > 1 or blocks in (1, 2)


def test_a_backup_that_fits_is_not_rewritten_and_no_room_at_all_is_refused(history):
    assert fitted_to_files(history, (len(history.logs) + 6) * 4096) == (history, [])
    with pytest.raises(UserError, match="nothing was changed: delete 4 KB"):
        fitted_to_files(history, 6 * 4096)


class ChipErrors(Board):
    def exec(self, code):
        try:
            super().exec(code)
        except OSError as error:
            raise TransportExecError(b"", f"OSError: {error.errno}") from error


def littlefs_board(monkeypatch, sectors):
    little = Little(sectors).install(monkeypatch)
    monkeypatch.setattr(micropython_restore, "os", little)
    little.store()
    little.volume.makedirs("saves/logs")
    for name, content in OWN.items():
        with little.open(name, "wb") as file:
            file.write(content)
    return little


def everything(little):
    found = {}
    for top, folders, names in little.volume.walk("/"):
        assert "glovebox-restore" not in folders
        for path in (f"{top}/{name}".lstrip("/") for name in names):
            with little.open(path, "rb") as file:
                found[path] = file.read()
    return found


def test_a_power_cut_at_any_write_leaves_the_old_saves_or_the_new(monkeypatch):
    little = littlefs_board(monkeypatch, 24)
    before, little.journal, little.stride = little.image(), [], 61
    restore.restore(ChipErrors("micropython", little), SMALL)
    new = {"saves/logs/1": SMALL.logs[1], "saves/logs/2": SMALL.logs[0], "saves/game": OWN["saves/game"]}
    outcomes = []
    for _ in little.cuts(before):
        image, little.journal = little.image(), []
        little.store()
        micropython_restore.tidy()  # as the port does at power-on
        outcomes.append([OWN, new].index(outcome := everything(little)))
        little.stride = 256
        for _ in little.cuts(image):  # and the power goes again during that
            little.store()
            micropython_restore.tidy()
            assert everything(little) == outcome
        little.stride = 61
    assert outcomes == sorted(outcomes) and {*outcomes} == {0, 1}


@pytest.mark.parametrize("sectors", range(7, 12))
def test_running_out_of_room_part_way_changes_nothing(monkeypatch, sectors):
    little = littlefs_board(monkeypatch, sectors)
    with pytest.raises(UserError, match="filled up, so it keeps its own saves"):
        restore.restore(ChipErrors("micropython", little), SMALL)
    assert everything(little) == OWN


def saves_on(board):
    return {name: content for name, content in contents(board.root).items() if name.startswith("saves/")}


@pytest.mark.usefixtures("game")
class TestTheCommand:
    def test_a_cable_pulled_at_any_exchange_is_mended_by_running_again(self, flash, board, tmp_path):
        file = fill(tmp_path, {"box.saves": SMALL.pack()}) / "box.saves"
        flash("--device", board.url)
        installed = contents(fill(board.root, OWN))
        board.commands_left = 1000
        assert flash("--device", board.url, "--restore", file).code == 0
        finished, commands = contents(board.root), 1000 - board.commands_left
        for left in itertools.islice(range(commands, 0, -3), 2, 8):
            shutil.rmtree(board.root)
            fill(board.root, installed)
            board.commands_left = left
            assert "stopped answering" in flash("--device", board.url, "--restore", file).err
            assert saves_on(board) == OWN or finished.items() <= contents(board.root).items()
            board.commands_left = 1000
            assert flash("--device", board.url, "--restore", file).code == 0
            assert contents(board.root) == finished

    def test_what_will_not_fit_is_said_before_anything_changes(self, flash, board):
        board.free_blocks = 30
        said = flash("--device", board.url, "--restore", FORMAT_1).out
        saves = Saves(FileStore(str(board.root / "saves")))
        assert said.startswith(f"The board has no room for games 1 to {saves.dropped},")
        assert "as far as they fit" in said and saves.current.number == 321

    def test_circuitpython_says_so_first_too_and_asks_nothing(self, flash, board, tmp_path):
        board.about.name = "circuitpython"
        drive = circuitpy_drive(tmp_path / "CIRCUITPY")
        result = flash("--device", drive, "--port", board.url, "--restore", FORMAT_1)
        assert result.code == 0 and result.out.startswith("CircuitPython has no room for games 1 to")
        assert Backup((bytes(board.nvm).rstrip(b"\xff"),)).saves().current.number == 321

    def test_a_reinstall_says_so_before_it_asks_to_erase(self, flash, board, firmware):
        logs = Backup.unpack(FORMAT_1.read_bytes(), "the file").logs
        fill(board.root, {f"saves/logs/{number}": data for number, data in enumerate(logs[::-1], 1)})
        result = flash("--device", board.url, "--reinstall", "--firmware", firmware("CircuitPython 10.2.1"))
        assert result.out.startswith("CircuitPython has no room") and "nothing was changed" in result.err

    def test_a_full_file_system_is_called_full(self, flash, board):
        board.write_fault = 28
        assert "is full: delete some files" in flash("--device", board.url).err
        board.write_fault = 30
        assert "read-only or damaged" in flash("--device", board.url).err
