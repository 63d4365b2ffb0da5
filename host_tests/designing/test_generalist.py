"""The general opponent, what it learns, and what the plain view and the checker do for an added game."""

import subprocess
import sys
from random import Random

import pytest

from app.player import Player
from designing.examples import EXAMPLES, edited
from glovebox_engine import catalog, record
from glovebox_engine.advice import loses, winning_move
from glovebox_engine.generalist import MOST_WORK
from glovebox_engine.opponent import CHAMPION, LADDER
from glovebox_firmware.draw import colours
from glovebox_tools import games
from glovebox_tools.chip.strip import write_tree
from glovebox_tools.errors import UserError
from glovebox_tools.files import read_table
from glovebox_tools.lab.matches.general import entrant, results

STATE = "        self.squares = [NOBODY] * 9"
MOVED = "        squares[move] = player\n"


def computer(name):
    return catalog.opponent(name, read_table, "micropython")


def test_it_blocks_at_every_rung_but_the_lowest_and_beats_a_line_builder():
    with games.added([EXAMPLES / "five"]):
        game, player = record.read("game five\na5 a1 b5 c1 c5 i9 d5").game, computer("five")
        assert {player.choose(game, level, seed) for level in LADDER[1:] for seed in range(3)} == {40}
        assert sum(results("five", entrant("champion", "five"), entrant("lines", "five"), 8, 1)) >= 4


def test_it_takes_any_win_and_avoids_any_loss_that_it_can():
    with games.added([EXAMPLES / "noughts"]):
        player, random, threats = computer("noughts"), Random(1), 0
        for seed in range(150):
            game = catalog.new_game("noughts")
            while not game.is_over:
                move = player.choose(game, random.choice(LADDER[1:]), seed)
                safe = [each for each in game.legal_moves() if not loses(game, each)]
                threats += 0 < len(safe) < len(game.legal_moves())
                assert game.after(move).winner if winning_move(game) >= 0 else move in safe or not safe
                game.apply(random.choice(game.legal_moves()))
        assert threats > 100


def test_it_learns_corners_and_thinks_alike_on_the_chip_within_its_work(micropython, tmp_path):
    with games.added([EXAMPLES / "reversi"]):
        ((_, _, worth),) = catalog.about("reversi").study()["symbols"]
        lead = [one - two for one, two in zip(worth[1], worth[2], strict=True)]
        assert set(sorted(range(64), key=lead.__getitem__)[-4:]) == {0, 7, 56, 63}
        game, player, moves = catalog.new_game("reversi"), computer("reversi"), []
        for seed in range(16):
            moves.append(player.choose(game, CHAMPION, seed))
            assert player._work < MOST_WORK * 1.1
            game.apply(moves[-1])
        write_tree("micropython", tmp_path)
    script = """
from glovebox_engine.catalog import *
game, player = new_game("reversi"), opponent("reversi", None, "micropython")
for seed in range(16):
    game.apply(player.choose(game, 3, seed))
    print(player.move)
"""
    said = subprocess.check_output([micropython, "-c", script], cwd=tmp_path, text=True)
    assert list(map(int, said.split())) == moves


def test_it_learns_when_to_hold_at_dice():
    with games.added([EXAMPLES / "pig"]):
        few, many = (record.read("game pig\n" + "roll d6 " * rolls).game for rolls in (1, 6))
        assert [computer("pig").choose(game, CHAMPION) for game in (few, many)] == [1, 0]


def test_an_authors_score_is_weighed(tmp_path):
    score = "def score(game):\n    return game.banked[0] - game.banked[1]\nTITLE"
    with games.added([edited(tmp_path, "pig", ("__init__.py", "TITLE", score))]):
        assert catalog.about("pig").study()["score"] > 50


def test_an_author_hears_if_safety_cannot_fit_and_it_is_safe_all_the_same(tmp_path, capsys):
    slow = MOVED + "        self.spare = sum(n * n for n in range(1000))\n"
    with games.added([edited(tmp_path, "noughts", ("rules.py", MOVED, slow))]):
        game = record.read("game noughts\na1 b2 b1").game
        assert {computer("noughts").choose(game, CHAMPION, seed) for seed in range(5)} == {2}
    assert "s over a move of noughts" in capsys.readouterr().err


def test_nested_state_is_copied_and_other_shared_state_is_refused_by_name(tmp_path):
    def keeping(folder, state):
        made = ("rules.py", STATE, f"        self.own = {state}\n{STATE}")
        return edited(
            tmp_path / folder,
            "noughts",
            made,
            ("rules.py", MOVED, MOVED + "        self.own[player][0].append(move)\n"),
        )

    with games.added([keeping("dict", "{1: [[]], 2: [[]]}")]):
        game = catalog.new_game("noughts")
        assert game.after(4).own == {1: [[4]], 2: [[]]} and game.own == {1: [[]], 2: [[]]}
    with pytest.raises(UserError, match="a copy shares self.own"):
        games.load(keeping("tuple", "((), [[]], [[]])"))


def test_the_plain_view_has_a_status_line_and_marks_the_legal_cells():
    with games.added([EXAMPLES / "reversi"]):
        player = Player().start("Reversi")
        assert player.says("Discs: 2 to 2")
        assert player.lit(colours.TRAIL) | player.lit(colours.WHITE) == {"d3", "c4", "f5", "e6"}
        assert player.move("d3").says("Discs: 4 to 1")
    with games.added([EXAMPLES / "five"]):  # where any empty cell will do
        assert not Player().start("Five").move("e5 d4").lit(colours.TRAIL)


def test_a_program_can_load_a_game():
    script = "import sys; from glovebox_tools import games; from glovebox_engine import catalog\n"
    script += "print(catalog.new_game(games.load(sys.argv[1])).legal_moves())"
    assert subprocess.check_output([sys.executable, "-c", script, EXAMPLES / "pig"], text=True) == "[1]\n"
