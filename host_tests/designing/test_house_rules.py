"""A folder that changes one rule of a built-in game."""

import json

import pytest

from app.player import Player
from designing.examples import EXAMPLES, edited
from glovebox_engine import catalog, record
from glovebox_engine.generalist import Generalist
from glovebox_tools import games
from glovebox_tools.cli import main
from glovebox_tools.errors import UserError
from glovebox_tools.files import read_table

SLIPPERY = EXAMPLES / "slippery"
RACE = "deck real\ng3 g1 K K Q\n"  # a line of 9
SPRINT = """
from glovebox_engine.easypass.rules import EasyPass
class RULES(EasyPass):
    NAME = "sprint"
    reds_to_win = 1
"""


def test_the_example_is_within_fifteen_lines_and_is_the_tutorials():
    sources = [path.read_text() for path in sorted(SLIPPERY.glob("*.py"))]
    assert sum(len(source.splitlines()) for source in sources) <= 15
    assert all(source in (EXAMPLES.parent / "making-games/playtesting.md").read_text() for source in sources)


def test_it_changes_the_rule_and_trusts_no_table():
    with games.added([SLIPPERY]):
        assert not record.read("game gearit\n" + RACE).game.is_over
        assert record.read("game slippery\n" + RACE).game.winner == 2
        assert isinstance(catalog.opponent("slippery", read_table, "micropython"), Generalist)


@pytest.mark.parametrize("runtime", ["micropython", "circuitpython"])
def test_it_has_its_originals_screens_with_help_and_a_debrief(runtime):
    with games.added([SLIPPERY]):
        player = Player(runtime=runtime).setting(speed=3, guard=1, signals=1)
        assert not player.pick("Learn").reads("Slippery")
        player = player.press("back").load("game slippery", (0, 3), 1).press([])
        assert player.says("pick a gear") and player.press("back").pick("Rules").says("Lines drop by only 2")
        assert player.press("ok ok ok ok").says("it drops by 2")
        player.press("back back")
        while player.screen == "Play":
            player.press("back right ok")
        assert player.power_cycle().pick("Past games", "1 Slippery").screen == "LookBack"


def test_its_records_are_hinted_and_analysed_without_the_originals_odds(tmp_path, capsys):
    path, game = tmp_path / "race.txt", ["--game", str(SLIPPERY)]
    path.write_text("game slippery\n")
    assert main(["hint", "--json", str(path), *game]) == 0
    assert "spin_risk" not in json.loads(capsys.readouterr().out)
    path.write_text("game slippery\n" + RACE)
    assert main(["analyse", "--json", str(path), "--html", str(tmp_path / "race.html"), *game]) == 0
    assert json.loads(capsys.readouterr().out)["luck"] is None


def test_easypass_can_have_one_too(tmp_path):
    folder = tmp_path / "sprint"
    folder.mkdir()
    (folder / "__init__.py").write_text('VARIANT_OF = "easypass"\nTITLE = ID = PITCH = "Sprint"')
    (folder / "rules.py").write_text(SPRINT)
    with games.added([folder]):
        text = "game sprint\nblues 0\nb2 e2 c4 d4 b6 h6 c8 f8 q1:a1+1"
        player = Player().load(text, (0, 0)).press([])
        while player.screen == "Play":
            player.press("back right ok")
        assert player.says("1 red to 0")


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("__init__.py", '"gearit"', '"chess"', "VARIANT_OF must be 'gearit' or 'easypass'"),
        ("__init__.py", '"gearit"', '"easypass"', "RULES must name a subclass of EasyPass"),
        (
            "rules.py",
            "drop = 2",
            "turns = 0\n    def apply(self, move):\n        self.turns += 1\n        super().apply(move)",
            "undo would lose self.turns",
        ),
    ],
)
def test_a_slip_is_named(file, old, new, complaint, tmp_path):
    with pytest.raises(UserError, match=complaint):
        games.load(edited(tmp_path, "slippery", (file, old, new)))
    assert catalog.NAMES == ("gearit", "easypass")
