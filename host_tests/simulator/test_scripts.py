"""Version lines, and the commands that name a row, a value or a move."""

import re
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from app.player import Player
from glovebox_engine import record
from glovebox_tools import games
from glovebox_tools.cli import main
from glovebox_tools.errors import UserError
from glovebox_tools.simulator import film, script

DOCS = Path(__file__).parents[2] / "docs"
RACE = (
    'version 3\npick "Play GearIt"\nset "Left seat" "person"\nset "Laps" "2"\npick "Start"\nok\nmove g5 g3\n'
)
IN_EASYPASS = "pick Play EasyPass\npick Start\nok\n"


def played(text):
    return Player().run(text, 3)


@pytest.mark.parametrize(
    "text",
    [
        RACE,
        RACE.upper(),
        RACE.replace('"', ""),
        RACE.replace('"', "'"),
        re.sub('"(.*?)"', r"“\1”", RACE),
        re.sub('"(.*?)"', r"„\1“", RACE),
        RACE.replace(" ", "\u00a0").replace("\n", ' # it\'s "so"\r\n'),
        RACE.replace(" ", ";"),
        RACE.replace("version 3", "# A race\n\nVersion: 3").replace('"\n', '" '),
        RACE.replace('"Laps" "2"', "laps = 2").replace("Left seat", "left").replace("g5 g3", '"1. G5, G3"'),
    ],
)
def test_a_script_as_people_type_it(text):
    match = Player().run(text).match
    assert (match.name, match.game.options["laps"], list(match.moves[:2])) == ("gearit", "2", [5, 3])


def test_the_manuals_example_ends_on_a_hint():
    (text,) = re.findall(
        r"```script\n(.*?)```", (DOCS / "development/formats.md").read_text(encoding="utf-8"), re.DOTALL
    )
    assert Player().run(text).screen == "Hint"


def test_a_version_line_wins_over_the_version_that_is_asked_for():
    assert script.read("ok").version == 2
    assert script.read("ok", version=1).version == 1
    assert script.read("# old\nversion 1\nok", version=3).version == 1


def test_a_value_is_told_from_its_row_and_from_longer_values():
    text = (
        "pick Play GearIt\nset Right seat level 1\nset Player 1 right\nset Series first to 3\npick Start\nok"
    )
    saved = played(text).app.saves.current
    assert (saved.seats, saved.first, saved.series[0]) == ((4, 0), 1, 3)


def test_an_offer_on_the_right_and_a_real_deck():
    assert played("side Play EasyPass\npick Start\nok").match.game.options["blues"] == "0"
    match = played("pick Play GearIt\nset Deck real\npick Start\nok\nmove g3 g2 J - K").match
    assert record.write(match).endswith("g3 g2 J - K\n")


def test_names_work_for_the_far_player_and_over_a_half_made_choice():
    facing = (
        "pick Settings\nset Seats face to face\nback\npick Play EasyPass\nset Player 1 far\npick Start\nok\n"
    )
    player = played(facing + "move b2 e2 c4 d4 b6 h6 c8 f8\nok\nmove q3:a9+2 b9+1")
    assert record.write(player.match).endswith("q3:a9+2 b9+1\n") and player.frames.flipped
    assert player.run("back\npick Settings\nset Brightness 4", 3).app.settings.brightness == 3


def test_a_puzzle_by_number_a_lesson_and_an_added_game():
    assert played("pick Puzzles\nset Game GearIt\nset Puzzle 12").says("GearIt 12")
    assert played("pick Learn\npick GearIt\nok ok\nmove g3").says("step 2")
    with games.added([DOCS / "examples/noughts"]):
        match = played("pick Play Noughts\npick Start\nok\nmove b2 a1").match
        assert record.write(match).endswith("b2 a1\n")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("version 4\nwhatever", 1, "is version 4, and this Glovebox reads 1 to 3"),
        ("version three", 1, "only a number"),
        ("ok\nversion 3", 2, "before all else"),
        ("version 3\nversion 2", 2, "one version line"),
        ("version 2\npick Settings", 2, "needs the line 'version 3'"),
        ("ok jump", 1, "the commands are pick"),
        ("\npick # what", 2, 'as in pick "Play GearIt"'),
        ("pick Play Chess", 1, 'no "Play Chess"; the rows are "Learn to play", "Play GearIt"'),
        ("pick Play", 1, 'could be "Play GearIt" or "Play EasyPass"'),
        ("side Settings", 1, 'RIGHT are "Play EasyPass"'),
        ("set Laps 2", 1, "no rows with values"),
        ("pick Settings\nset Volume 2", 2, 'the rows with values are "Brightness"'),
        ("pick Settings\nset Hints maybe", 2, 'the values of Hints are "off", "on"'),
        ("pick Settings\nset Hints", 2, "the value is missing"),
        ("pick Puzzles\nset Puzzle 0", 2, "goes from 1 to 200"),
        ("move g3", 1, 'no game is waiting for "g3", as the screen offers "Learn to play"'),
        ("pick Play GearIt\npick Start\nmove g3", 3, "OK begin"),
        (IN_EASYPASS + "pick Undo", 4, "no menu"),
        (IN_EASYPASS + "move b2 b4", 4, "tile in that column"),
        (IN_EASYPASS + "move zz", 4, "the moves are b2 b4"),
    ],
)
def test_a_fault_is_named_with_its_line_and_what_is_on_offer(text, line, words):
    with pytest.raises(UserError, match=f"line {line}\\b.*{re.escape(words)}"):
        played(text)


def test_the_readmes_animation_is_what_its_script_shows(tmp_path):
    made = tmp_path / "race.gif"
    race = DOCS / "scripts/animations/race.txt"
    assert main(["play", "--script", str(race), "--seed", "3", "--animation", str(made)]) == 0
    with Image.open(made) as fresh, Image.open(DOCS / "img/race.gif") as shipped:
        times = [[frame.info["duration"] for frame in ImageSequence.Iterator(it)] for it in (fresh, shipped)]
        assert times[0] == times[1] and len(times[0]) > 50
        assert max(ImageStat.Stat(ImageChops.difference(fresh.convert("L"), shipped.convert("L"))).mean) < 1


def test_an_animation_that_is_too_long_is_refused_and_writes_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(film, "MOST_PICTURES", 3)
    (tmp_path / "long.txt").write_text("down down down down")
    assert main(["play", "--script", str(tmp_path / "long.txt"), "--animation", str(tmp_path / "a.gif")])
    assert "can have 3 pictures" in capsys.readouterr().err and not (tmp_path / "a.gif").exists()
