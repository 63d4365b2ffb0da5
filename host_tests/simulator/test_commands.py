import json
import shutil

import pytest
from PIL import Image

from app.player import DATA
from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.saves.saves import Saves
from glovebox_tools.cli import main


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, **files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return main(command.split()), *capsys.readouterr()

    return run


def test_replay_prints_a_line_per_file_and_goes_on_past_a_bad_one(run):
    code, out, err = run("replay --json a b c", a="game gearit\ng3", b="game gearit\ng9", c="game easypass")
    first, second, third = map(json.loads, out.splitlines())
    assert (code, first["to_move"], first["gear"], len(third["legal"])) == (1, 2, [3, 0], 28)
    assert "b: line 2, 'g9'" in second["error"] and err == f"glovebox: {second['error']}\n"


def test_replay_draws_the_position(run):
    out = run(
        "replay a b", a="game gearit\ng3 g2 QS 7H KC", b="game easypass\nb2 e2 c4 d4 b6 h6 c8 f8 q1:a1+3"
    )[1]
    assert "gear 2  line 1  owes KC(+3)" in out
    assert " RBBB 1  .  ." in out and "2  #  Bv #  #  .  #" in out and "Player 2 is to move." in out
    assert "has won" in run("replay a", a=(DATA / "records/gearit-flag.txt").read_text())[1]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "no game line"),
        ("game gearit".encode("utf-16"), "cannot be read as text"),
        ("game gearit".encode("utf-16-le"), "cannot be read as text"),
        (b"\x89PNG\r\n", "cannot be read as text"),
        (b"game gearit" + b" " * 2**20, "1 MiB"),
    ],
    ids=range(5),
)
def test_a_file_that_is_no_record_is_one_sentence(run, content, complaint):
    code, out, err = run("replay a", a=content)
    assert (code, out, err.count("\n")) == (1, "", 1) and complaint in err


@pytest.mark.parametrize(
    "command",
    ["replay nowhere", "replay .", "play --script s --screenshot no/where.png", "play --script s --data s"],
)
def test_a_bad_path_is_one_sentence(run, command):
    code, _, err = run(command, s="ok")
    assert (code, err.count("\n")) == (1, 1)


def test_a_bad_script_is_refused_before_any_press(run, tmp_path):
    code, _, err = run("play --script s --data saves", s="down ok ok ok\nok jump # comment")
    assert code == 1 and "line 2, 'jump'" in err and not (tmp_path / "saves").exists()


def test_a_screenshot_replaces_only_a_picture(run, tmp_path):
    code, _, err = run("play --script s --screenshot s --data saves", s="ok")
    assert code == 1 and "not a PNG" in err
    assert (tmp_path / "s").read_text() == "ok" and not (tmp_path / "saves").exists()


def test_a_script_that_could_not_save_says_so(run, tmp_path):
    (tmp_path / "data").mkdir()
    code, _, err = run("play --script s --data data", s="ok down ok ok ok", **{"data/saves": ""})
    assert code == 1 and "could not be saved" in err


def test_a_script_depends_on_its_seed_and_goes_on_from_its_data_folder(run):
    def shot(flags, script):
        assert run(f"play --script s --screenshot out.png {flags}", s=script)[0] == 0
        with Image.open("out.png") as image:
            return image.tobytes()

    race = "\ufeffDOWN ok ok ok\r\n3, 2  # both shift\r\n"
    assert shot("--seed 5 --data saves", race) == shot("--seed 5", race) != shot("--seed 6", race)
    assert shot("--data saves", "ok") == shot("--seed 5", race)


def test_the_script_version_says_how_a_script_without_a_version_line_is_read(run):
    def gear(flags):
        assert run(f"play --script s --data saves {flags}", s="down ok ok ok up up left ok")[0] == 0
        found = Saves(FileStore("saves/saves")).current.moves[0]
        shutil.rmtree("saves")
        return found

    assert (gear("--script-version 1"), gear("--script-version 2"), gear("")) == (3, 2, 2)  # LEFT did nothing
    for flags in ("--script s --script-version 4", "--script s --script-version 0", "--script-version 1"):
        code, _, err = run("play " + flags)
        assert (code, err.count("\n")) == (1, 1) and "version" in err
