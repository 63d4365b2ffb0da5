"""A game that is one folder, given with --game."""

import json
import re
import shutil
from pathlib import Path

import pytest

from app.player import Player
from glovebox_engine import catalog, record
from glovebox_engine.match import Match
from glovebox_engine.opponent import CHAMPION, LADDER
from glovebox_firmware.draw import colours
from glovebox_tools import games
from glovebox_tools.cli import main
from glovebox_tools.files import read_table

DOCS = Path(__file__).parents[2] / "docs"
NOUGHTS = DOCS / "examples/noughts"
DRAWN = "b2 a1 c1 a3 a2 c2 b1 b3 c3"


@pytest.fixture
def noughts():
    with games.added([NOUGHTS]):
        yield


def variant(tmp_path, *edits, name="noughts"):
    folder = shutil.copytree(NOUGHTS, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file, old, new in [("rules.py", '"noughts"', f'"{name}"'), *edits]:
        text = (folder / file).read_text()
        assert old in text
        (folder / file).write_text(text.replace(old, new))
    return folder


def test_the_example_is_short_and_not_installed():
    assert sum(len(path.read_text().splitlines()) for path in NOUGHTS.glob("*.py")) <= 150
    assert catalog.NAMES == ("gearit", "easypass")


def test_it_is_played_drawn_tallied_and_looked_back_at(noughts):
    player = Player().start("Noughts").move("b2 a1")
    assert player.lit(colours.PLAYER) == {"d4", "e4", "d5", "e5"} and player.reads("P2 played a1")
    player = player.power_cycle().pick("Continue Noughts").move(DRAWN[6:])
    assert player.says("A DRAW")
    assert player.pick("Look back").press("left").reads("c3")
    player = player.power_cycle().pick("Past games")
    assert player.reads("1 Noughts: drawn") and player.pick("Tally").press("ok ok").reads("0 : 0 =1")


def test_a_finger_claims_the_square_that_it_is_on(noughts):
    player = Player().start("Noughts")
    player.app.tap(7 * 9 + 4)
    player.settle()
    assert record.write(player.match).split()[-1] == "b3"


def test_its_saves_wait_while_it_is_absent_and_another_game_does_not_take_them(tmp_path):
    with games.added([NOUGHTS]):
        player = Player().start("Noughts").move("a1 b1 a2")
    with games.added([variant(tmp_path, ("__init__.py", "the Glovebox example", "by Kim"))]):
        assert not player.power_cycle().reads("Continue")
    player = player.power_cycle().pick("Past games", "1 ?")
    assert player.says("not installed") or player.says("not on this")
    with games.added([NOUGHTS]):
        assert len(player.power_cycle().pick("Continue").match.moves) == 3
    player = player.power_cycle().start("GearIt").press("2")
    with games.added([NOUGHTS]):
        assert len(player.power_cycle().pick("Past games", "1 Noughts").app.screen.match.moves) == 3


def test_a_game_without_spots_offers_a_list_of_moves(tmp_path):
    with games.added([variant(tmp_path, ("picture.py", "def spot", "def unused"))]):
        assert Player().start("Noughts").move("a1 b1 a2 b2 a3").says("P1 WINS")


def test_the_general_opponent_wins_blocks_and_beats_its_lowest_rung(noughts):
    computer = catalog.opponent("noughts", read_table, "micropython")

    def choice(moves):
        return computer.choose(record.read("game noughts\n" + moves).game, CHAMPION)

    assert [choice("a1 a2 b1 b2"), choice("a1 b2 b1")] == [2, 2]
    points = 0
    for seed in range(20):
        match, strong = Match("noughts"), seed % 2 + 1
        while not match.game.is_over:
            level = CHAMPION if match.game.to_move == strong else LADDER[0]
            match.play(computer.choose(match.game, level, seed * 9 + len(match.moves)))
        assert match.game.winner != 3 - strong
        points += match.game.winner == strong
    assert points >= 12


def test_the_verbs_read_its_records(tmp_path, capsys):
    def run(*words):
        code = main([*words, "--game", str(NOUGHTS), str(path)])
        return code, capsys.readouterr().out

    path = tmp_path / "game.txt"
    path.write_text("game noughts\n" + DRAWN)
    state = json.loads(run("replay", "--json")[1])
    assert (state["winner"], state["to_move"], state["legal"]) == (None, None, [])
    assert run("analyse")[0] == run("hint")[0] == 0
    path.write_text("game noughts\na1 a2 b1 b2")
    assert json.loads(run("hint", "--json")[1])["move"] == "c1"
    assert "1 1 . 1 1 . # # ." in run("replay")[1]


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("rules.py", "def apply(self, move: int) -> None:", "def apply(", r"rules.py, line \d+: SyntaxError"),
        ("rules.py", "squares[move] = player", "square[move] = player", r"line 23: NameError"),
        ("rules.py", "self.finish(NOBODY)", "pass", "must have called finish"),
        ("rules.py", "RULES = Noughts", "", "RULES must name a subclass of Game"),
        ("rules.py", 'NAME = "noughts"', 'NAME = "x"', "the folder's name"),
        ("notation.py", '"b1"', '"a1"', r"parse\('a1'\) must give 1 back"),
        ("picture.py", '"........."', '"...."', "nine strings of nine"),
        ("picture.py", '"#12"', '"#XO"', "a picture's letters are"),
        ("picture.py", "move % 3 * 3", "move * 3", "from 0 to 8"),
        ("__init__.py", "ID =", "KEY =", "needs a line such as ID"),
        ("__init__.py", '"Noughts"', '"Noughts and crosses for two"', "TITLE is too wide"),
    ],
)
def test_a_pupils_slip_gets_one_sentence(file, old, new, complaint, tmp_path, capsys):
    assert main(["replay", "--game", str(variant(tmp_path, (file, old, new))), "unread.txt"]) == 1
    (said,) = capsys.readouterr().err.splitlines()
    assert re.search(complaint, said) and file in said
    assert catalog.NAMES == ("gearit", "easypass")


def test_two_games_with_one_id_are_refused(tmp_path, capsys):
    assert main(["replay", "--game", str(NOUGHTS), "--game", str(variant(tmp_path, name="copy")), "x"]) == 1
    assert "noughts has the same ID" in capsys.readouterr().err


def test_the_tutorials_change_works(tmp_path):
    (change,) = re.findall(
        r"```diff\n(.*?)```", (DOCS / "making-games/adding-a-game.md").read_text(), re.DOTALL
    )
    old, new = (line.strip()[2:] for line in change.strip().splitlines())
    edits = ("rules.py", old, new), ("__init__.py", "the Glovebox example", "but three lose")
    with games.added([variant(tmp_path, *edits, name="dodge")]):
        assert record.read("game dodge\na1 b1 a2 b2 a3").game.winner == 2


SIZES = ("rules.py", 'NAME = "noughts"', 'NAME = "noughts"\n    OPTIONS = (("size", ("3", "4")),)')
PUZZLES = """
from glovebox_firmware.screens.kit import Kit
class KIT(Kit):
    PUZZLES = True
"""


def test_a_short_form_needs_no_notes_on_its_options(tmp_path):
    with games.added(
        [variant(tmp_path, SIZES, ("__init__.py", "PITCH =", 'QUICK = {"size": "4"}\nPITCH ='))]
    ):
        player = Player()
        player._go_to("Play Noughts")
        assert player.press("right").reads("Quick Noughts") and player.reads("Get three in a line")
        assert player.pick("Start").press("ok").match.game.options == {"size": "4"}


def test_a_short_form_with_an_unknown_value_is_refused(tmp_path, capsys):
    folder = variant(tmp_path, SIZES, ("__init__.py", "PITCH =", 'QUICK = {"size": 4}\nPITCH ='))
    assert main(["replay", "--game", str(folder), str(DOCS / "examples/none.txt")]) == 1
    assert "in QUICK, size must be one of '3', '4'" in capsys.readouterr().err


def test_only_easypass_takes_the_puzzle_progress_of_format_1(tmp_path):
    folder = variant(tmp_path)
    (folder / "screens.py").write_text(PUZZLES)
    (folder / "puzzles.py").write_text("COUNT = 50")
    with games.added([folder]):
        player = Player().setting(puzzles_solved=40).pick("Puzzles")
        assert player.says("Noughts 1: new") and player.says("0/50 solved")
        assert player.set("Game", "EasyPass").says("highest puzzle that you solved: 40")
        assert player.press("ok right").says("0/48 solved")
        assert player.press("back").app.screen.entries[player.app.screen.at].label == "Puzzles"


def test_it_is_listed_with_the_other_games(noughts):
    labels = [entry.label for entry in Player().app.screen.entries]
    assert labels[1:4] == ["Play GearIt", "Play EasyPass", "Play Noughts"]


ADVICE = """
from glovebox_engine.advice import reason
def warning(game, move, read_table):
    return "The full word"
def light_warning(game, move, computer):
    return "The light word on %d" % computer().choose(game, 3, 0)
def figures(game):
    yield
    return ["Its own table", "a\\t1"]
"""


@pytest.mark.parametrize(("runtime", "word"), [("micropython", "full word"), ("circuitpython", "light word")])
def test_its_own_advice_is_used_in_each_edition(tmp_path, runtime, word):
    folder = variant(tmp_path)
    (folder / "advice.py").write_text(ADVICE)
    with games.added([folder]):
        player = Player(runtime=runtime).setting(guard=1).start("Noughts")
        assert player.press("left ok").says(word)
        assert player.press("back back right right").says("Its own table")
