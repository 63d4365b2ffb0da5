"""`glovebox pull`, against a board whose Python is this one, with storage as each runtime has it."""

import ast
import builtins
import os
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from glovebox_engine import record
from glovebox_firmware.saves import files, log, records
from glovebox_firmware.saves.saved import SavedGame
from glovebox_firmware.saves.saves import Saves
from glovebox_tools.chip import backup, fitting, pull, restore
from glovebox_tools.cli import main
from glovebox_tools.errors import UserError
from glovebox_tools.files import read_record
from saves.media import flip
from saves.table import EASYPASS, GEARIT, Table, evening, facts, run, state


class Board:
    def __init__(self, runtime, medium):
        self.medium = medium
        modules = {"sys": SimpleNamespace(implementation=SimpleNamespace(name=runtime)), "os": medium}
        if runtime == "circuitpython":
            modules["microcontroller"] = SimpleNamespace(nvm=medium)
        own = {
            "__import__": lambda name, *_: modules.get(name) or __import__(name),
            "open": getattr(medium, "open", None),
        }
        self.names = {"__builtins__": vars(builtins) | own}

    def exec(self, code):
        exec(code, self.names)

    def eval(self, expression):
        return ast.literal_eval(repr(eval(expression, self.names)))


@pytest.fixture(params=["micropython", "circuitpython"])
def board(request, monkeypatch):
    """The storage of the attached board."""
    medium = request.getfixturevalue("little" if request.param == "micropython" else "nvm")
    medium.store()
    monkeypatch.setattr(pull, "connect", lambda device: nullcontext(Board(request.param, medium)))
    return medium


@pytest.fixture
def pulled(board, tmp_path, capsys, monkeypatch):
    """Runs the command, and gives its exit code, the folder's files and all that it said."""

    def command():
        image = board.image()
        with monkeypatch.context() as computer:  # the command's own file store is on this computer's disk
            computer.setattr(files, "os", os)
            computer.setattr(files, "open", open, raising=False)
            code = main(["pull", str(tmp_path / "games")])
        assert board.image() == image
        return code, sorted(tmp_path.glob("games/*")), "".join(capsys.readouterr())

    return command


def test_games_come_out_oldest_first_and_only_once(board, pulled):
    table = Table(Saves(board.store()))
    run(evening(table, 3))
    code, paths, said = pulled()
    assert code == 0 and "Copied 3 of the board's 3 games" in said
    assert [path.name for path in paths] == [
        "001-gearit.txt",
        "002-easypass.txt",
        "003-gearit-unfinished.txt",
    ]
    for path, saved in zip(paths, table.games, strict=True):
        assert record.write(read_record(path)) == record.write(saved.match())
        again, seated = records.from_record(path.read_text(), 0)
        assert seated and facts(again)[2:] == facts(saved)[2:]
    assert (
        paths[1].read_text().startswith("# EasyPass: Player 1 (person, left) against Player 2 (club, right).")
    )
    assert pulled()[:2] == (0, paths)


def test_renamed_and_annotated_records_are_recognised_and_other_files_are_untouched(board, pulled):
    table = Table(Saves(board.store()))
    run(evening(table, 2, count=9))
    first, second = pulled()[1]
    first.with_name("best ever.txt").write_text("My title\n" + first.read_text().upper() + "# phew\n")
    first.unlink()
    second.write_bytes(b"\xff not a record")
    second.with_name("photos").mkdir()
    names = [path.name for path in pulled()[1]]
    assert names == ["002-easypass.txt", "003-easypass.txt", "best ever.txt", "photos"]
    assert second.read_bytes() == b"\xff not a record"


def test_two_games_with_the_same_moves_are_two_records(board, pulled):
    table = Table(Saves(board.store()))
    for _ in range(2):
        table.start(GEARIT)
        table.play(gear=3)
    table.start(EASYPASS)
    assert len(pulled()[1]) == len(pulled()[1]) == 2


def test_a_board_without_saves(pulled):
    assert pulled() == (0, [], "The board has no saved games.\n")


def test_an_unknown_game_or_damage_does_not_stop_the_rest(board, pulled):
    table = Table(saves := Saves(store := board.store()))
    unknown = SavedGame(99, b"", 0, (0, 0), 0)
    unknown.moves.append(1)
    saves.start(unknown)
    run(evening(table, 1, count=9))
    store.append(b"\1\2")
    code, paths, said = pulled()
    assert (code, len(paths)) == (1, 1)
    assert "game 1 is from a newer version" in said and "cut short" in said


def test_damage_is_named_and_the_games_after_it_are_copied(nvm, tmp_path, capsys):
    table = Table(saves := Saves(nvm.store()))
    run(evening(table, 5, count=9))
    saves.start(SavedGame(0x2ABCDEF0, b"", 0, (0, 0), 0))
    saves.current.moves.append(1)
    saves.sync(0)
    for game, offset in ((1, 90), (2, 3)):
        nvm.restore(flip(nvm.image(), nvm.image().index(log.pack_game(table.games[game])[0][:14]) + offset))
    assert pull.copy_games(Saves(nvm.store()), tmp_path) == 1
    names = ["001-gearit", "002-easypass-damaged", "003-easypass", "004-gearit"]
    assert sorted(path.stem for path in tmp_path.iterdir()) == names
    said = "".join(capsys.readouterr())
    for words in (
        "4 of the board's 6",
        "game 2 is damaged, and",
        "game 3 is damaged or",
        "game 6 is of an added",
    ):
        assert words in said


def test_saves_move_from_files_to_nvm_and_back(little, nvm, monkeypatch):
    def on_this_computer(action, *args):
        with monkeypatch.context() as computer:
            computer.setattr(files, "os", os)
            computer.setattr(files, "open", open, raising=False)
            return action(*args)

    table = Table(Saves(little.store()))
    run(evening(table, 40, count=3))
    micro, circuit = Board("micropython", little), Board("circuitpython", nvm)
    assert backup.back_up(circuit).is_empty
    everything = backup.Backup.unpack(on_this_computer(backup.back_up, micro).pack(), "the file")
    fitted, (sentence,) = fitting.fitted_to_nvm(everything)
    restore.restore(circuit, fitted)
    saves = Saves(nvm.store())
    assert f"no room for games 1 to {saves.dropped}," in sentence
    for source, count in ((backup.back_up(circuit), 39 - saves.dropped), (everything, 39)):
        restore.restore(micro, source)
        saves = Saves(little.store())
        assert state(saves) == table.expected()
        assert [facts(saved) for saved in saves.past()] == table.history()[:count]


@pytest.mark.parametrize("data", [b"", b"\xff", b"[]", b'{"glovebox_saves": 1, "logs": ["?"]}'])
def test_a_file_that_is_no_backup_is_refused(data):
    with pytest.raises(UserError, match="is not a backup"):
        backup.Backup.unpack(data, "the file")


def test_newer_saves_are_refused(board, pulled):
    board.store().begin(b"GBX\x03\xfc?")
    assert pulled() == (
        1,
        [],
        "glovebox: the board's saves are from a newer Glovebox: update glovebox-games here.\n",
    )


def test_a_file_is_no_folder(tmp_path, capsys):
    (tmp_path / "games").write_text("mine")
    assert main(["pull", "--device", str(tmp_path / "port"), str(tmp_path / "games")]) == 1
    assert "is a file" in capsys.readouterr().err
