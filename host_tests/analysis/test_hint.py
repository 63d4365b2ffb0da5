import json

import pytest

from app.player import DATA, TILES, Player
from designing.examples import EXAMPLES
from glovebox_engine import catalog, record
from glovebox_engine.match import Match
from glovebox_engine.opponent import LADDER, LEVELS, PERSON, ROOKIE
from glovebox_tools.cli import main

RECORDS = DATA / "records"


@pytest.fixture
def hint(tmp_path, capsys):
    def run(text, *flags):
        (tmp_path / "game.txt").write_text(text)
        assert main(["hint", "--json", *flags, str(tmp_path / "game.txt")]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_a_gear_comes_with_the_risk_of_each_legal_gear(hint):
    found = hint("game gearit")
    assert (found["move"], found["to_move"], found["spin_risk"]["g6"]) == ("g5", 1, 3)
    assert list(hint("game gearit\ngearbox sequential")["spin_risk"]) == ["g1", "g2"]


@pytest.mark.parametrize("text", ["game gearit\ng3", TILES + "q1:a1+3"], ids=["gearit", "easypass"])
@pytest.mark.parametrize("runtime", ["micropython", "circuitpython"])
def test_the_same_seed_gives_the_devices_move(hint, text, runtime):
    start = record.read(text)
    name = catalog.part(start.name, "notation").name
    seen = set()
    for seed in range(5):
        player = Player(runtime=runtime).load(text, (PERSON, ROOKIE), seed)
        match = player.match
        player.settle()
        seen.add(move := name(match.moves[len(start.moves)]))
        assert hint(text, "--level", "rookie", "--seed", str(seed), "--runtime", runtime)["move"] == move
    assert len(seen) > 1


@pytest.mark.parametrize("level", LEVELS[1:])
def test_a_tile_is_hinted_on_an_empty_board(hint, level):
    move = catalog.part("easypass", "notation").parse(hint("game easypass", "--level", level)["move"])
    assert move in Match("easypass").game.legal_moves()


def test_a_level_is_its_name_or_its_number(hint, capsys):
    for level in LADDER:
        found = hint("game gearit", "--level", str(level))
        assert found == hint("game gearit", "--level", LEVELS[level].title())
        assert found["level"] == LEVELS[level]
    with pytest.raises(SystemExit):
        main(["hint", "--level", str(PERSON), "game.txt"])
    assert "'0' is no level" in capsys.readouterr().err


def test_every_file_gets_its_line_whether_over_waiting_for_a_card_or_bad(tmp_path, capsys):
    (tmp_path / "bad.txt").write_text("game gearit\ng7")
    paths = RECORDS / "gearit-flag.txt", tmp_path / "bad.txt", RECORDS / "gearit-real.txt"
    assert main(["hint", "--json", *map(str, paths)]) == 1
    out, err = capsys.readouterr()
    over, bad, card = map(json.loads, out.splitlines())
    assert (over["move"], over["winner"], card["move"], card["to_move"]) == (None, 2, None, "deck")
    assert "line 2" in bad["error"] and err.count("\n") == 1
    main(["hint", *map(str, paths)])
    out = capsys.readouterr().out
    assert "Player 2 has won" in out and "a card is due" in out


def test_a_drawn_game_is_said_to_be_over(tmp_path, capsys):
    (tmp_path / "drawn.txt").write_text("game noughts\na1 b1 c1 b2 a2 a3 c2 c3 b3")
    assert main(["hint", "--game", str(EXAMPLES / "noughts"), str(tmp_path / "drawn.txt")]) == 0
    assert "the game is over; it is a draw." in capsys.readouterr().out
