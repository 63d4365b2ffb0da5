"""`glovebox playtest`, as a designer runs it."""

import json

import pytest

from designing.examples import EXAMPLES, edited
from glovebox_engine import record
from glovebox_tools import games
from glovebox_tools.cli import main
from glovebox_tools.designing import sitting

NOUGHTS = ["noughts", "--game", str(EXAMPLES / "noughts")]


def figures(capsys, *words):
    assert main(["playtest", "--json", *words]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_random_noughts_and_crosses_has_its_known_odds(capsys):
    (found,) = figures(capsys, *NOUGHTS, "--games", "1500", "--level", "learner")
    exact = {"first_wins": 737 / 1260, "second_wins": 121 / 420, "draws": 8 / 63, "moves": 3203 / 420}
    for field, value in exact.items():
        figure = found["at_random"][field]
        assert figure["low"] <= value <= figure["high"] < figure["low"] + 0.05
    assert any("Going first is an advantage" in remark for remark in found["remarks"])


def test_the_seed_decides_the_answer_and_the_cores_do_not(capsys):
    def run(*words):
        return figures(capsys, "gearit", "--games", "20", *words)

    assert run("--cores", "1") == run("--cores", "3") != run("--seed", "2")


def test_options_stand_side_by_side_and_an_idle_one_is_named(tmp_path, capsys):
    folder = edited(tmp_path, "pig", ("rules.py", '"100")),', '"100")), ("<b>", ("red", "blue"))'))
    page = tmp_path / "pig.html"
    words = ["pig", "--game", str(folder), "--games", "20", "--level", "rookie", "--html", str(page)]
    usual, long = figures(capsys, *words, "--compare", "goal")
    assert (usual["options"]["goal"], long["label"], usual["idle_options"]) == (
        "50",
        "pig goal=100",
        ["<b>=blue"],
    )
    assert any(remark.startswith("Moves, on average") for remark in long["remarks"])
    assert "&lt;b&gt;=blue" in page.read_text() and "<script" not in page.read_text()


def test_a_move_that_is_never_worth_making_is_named(tmp_path, capsys):
    suicide = (
        "rules.py",
        "        squares[move] = player\n",
        "        squares[move] = player\n        if move == 0:\n            return self.finish(3 - player)\n",
    )
    (found,) = figures(
        capsys, "noughts", "--game", str(edited(tmp_path, "noughts", suicide)), "--games", "40"
    )
    assert found["seldom_chosen"] == ["a1"]


def test_a_house_rule_and_its_original_get_the_same_opponent(capsys):
    words = ["playtest", "gearit", "slippery", "--game", str(EXAMPLES / "slippery"), "--games", "60"]
    assert main(words) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "The general opponent played gearit and slippery." in said and "- Ended by a spin:" in said


MOVED = "        squares[move] = player\n"
RARE = MOVED + "        if move == 8 and squares[0] == squares[4] == 2 and squares[1] == 1:\n            %s\n"


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (MOVED, RARE % "squares[9] = 0", "rules.py, line 25: IndexError"),
        (MOVED, RARE % "while True: pass", "rules.py, line 25: this was still running after 0.5 s"),
        ("self.finish(NOBODY)", "pass", "there is no legal move"),
        ("self.finish(NOBODY)", "self.squares = [NOBODY] * 9", "still going after 30 moves"),
    ],
)
def test_faulty_rules_get_a_sentence_and_a_record(old, new, complaint, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sitting, "PATIENCE_S", 0.5)
    folder = edited(tmp_path, "noughts", ("rules.py", old, new))
    assert main(["playtest", "noughts", "--game", str(folder), "--longest", "30"]) == 1
    (said,) = capsys.readouterr().err.splitlines()
    text = (tmp_path / "playtest-fault.txt").read_text()
    assert complaint in said and "playtest-fault.txt" in said
    with games.added([folder], trial=False):
        if "line 25" in complaint:
            before, last = text.rsplit(maxsplit=1)
            game = record.read(before).game
            assert last == "c3" and (game.squares[0], game.squares[1], game.squares[4]) == (2, 1, 2)
        else:
            match = record.read(text)
            assert not match.game.is_over and (len(match.moves) == 30 or not match.game.legal_moves())


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["chess"], "the games are gearit, easypass"),
        (["gearit", "--compare", "laps=0"], "laps must be one of 1,"),
        (["gearit", "--options", "colour"], "the options of gearit are"),
        (["gearit", "--compare", "laps,gearbox"], "27 sets of options"),
        (["gearit", "--games", "1"], "--games must be from 2"),
    ],
)
def test_a_bad_request_is_refused_at_once(words, complaint, capsys):
    assert main(["playtest", *words]) == 1
    assert complaint in capsys.readouterr().err


def test_matches_takes_a_game(capsys):
    assert main(["matches", "--game", str(EXAMPLES / "noughts"), "champion:random", "--games", "10"]) == 0
    assert "noughts champion:random" in capsys.readouterr().out
