"""What somebody who cannot read goes by: the rows' pictures, the demonstrations, and the lights."""

import re
from pathlib import Path

import pytest

from app.player import TILES, Player
from glovebox_engine import catalog
from glovebox_engine.opponent import LADDER
from glovebox_firmware import VERSION
from glovebox_firmware.app import DIM_MS, SLEEP_MS
from glovebox_firmware.draw.colours import PLAYER
from glovebox_firmware.port import OLED_DIM, OLED_OFF
from glovebox_tools import games

EXAMPLES = Path(__file__).parents[2] / "docs/examples"


@pytest.mark.parametrize("way", ["", "Learn", "Play GearIt", "Play EasyPass", "A quick", "Puzzles", "Cups"])
def test_each_row_has_a_picture_of_its_own(way):
    with games.added([EXAMPLES / "noughts", EXAMPLES / "pig"], trial=False):
        box = (
            Player()
            .load("game gearit\ng3")
            .press("back")
            .pick("Save and go home", *way.split("|") * bool(way))
        )
        pictures = [box.press("down").frames.wire for _ in box.app.screen.entries]
    assert len(set(pictures)) == len(pictures) and all(map(any, pictures))


@pytest.mark.parametrize(("downs", "options"), [("", "gearit"), ("down", "easypass")])
def test_an_easy_game_takes_only_down_and_ok(downs, options):
    box = Player().press(f"down down down ok {downs} ok ok ok")
    assert (box.match.name, box.app.saves.current.seats) == (options, (0, LADDER[0]))
    assert box.match.game.options.get("blues", "0") == "0"


@pytest.mark.parametrize(("text", "move"), [("game gearit", "g3"), (TILES, "q1:a1+1")])
def test_the_lights_point_at_the_side_whose_turn_it_is(text, move):
    box = Player().load(text)
    box.settle()
    assert len({name for name in box.lit(PLAYER) if name < "d" and name[1] != "1"}) >= 3
    box.move(move)
    assert len({name for name in box.lit(PLAYER + 1) if name > "g"}) >= 1 and len(box.lit(PLAYER)) <= 1


@pytest.mark.parametrize("seats", [(0, 0), (1, 0)])
def test_the_result_is_in_the_winners_colour(seats):
    box = Player().load("game gearit\ndeck real\ng6 g1 K K K - -", seats=seats).press("4")
    assert box.screen == "Result" and box.app.display.cells.count(PLAYER + 1) > 10
    assert PLAYER not in box.app.display.cells


def demonstration(box):
    """The next one's length, its words, and its last lights."""
    while box.screen == "Home":
        box.idle(100)
    began, words, lights = box.port.ticks(), set(), b""
    while box.screen == "Demonstration":
        words |= set(re.findall("[A-Za-z]+", " ".join(box.app.display.oled.words()[1:])))
        lights = bytes(box.app.display.cells)
        box.idle(100)
    return box.port.ticks() - began, words, lights


@pytest.mark.parametrize("speed", [1, 3])
def test_each_game_demonstrates_itself_in_half_a_minute_with_no_words(speed):
    box = Player().setting(speed=speed)
    tones = []
    box.port.tone = lambda *note: tones.append(note)
    for _ in catalog.NAMES:
        ms, words, flag = demonstration(box)
        assert 25_000 < ms < 35_000 and words == {"OK"} and flag.count(PLAYER) > 20
    assert not tones and not box.app.saves.current


def test_an_added_game_has_one_too():
    with games.added([EXAMPLES / "noughts", EXAMPLES / "pig"], trial=False):
        box = Player()
        for _ in catalog.NAMES:
            assert demonstration(box.press("down"))[0] > 5000


def test_a_press_ends_a_demonstration_and_does_nothing_else():
    box = Player().press("down")
    box.idle(30_000)
    assert box.screen == "Demonstration" and box.press("ok").screen == "Home" and box.app.screen.at == 1


def test_demonstrations_do_not_keep_the_box_awake():
    box = Player()
    box.idle(DIM_MS + 3000)
    assert (box.frames.level, box.screen) == (OLED_DIM, "Home")
    box.idle(SLEEP_MS - DIM_MS)
    assert box.frames.level == OLED_OFF


def test_about_gives_the_version_and_both_authors():
    box = Player().pick("About")
    assert box.says(VERSION) and box.press("ok").says("Mark Ainsworth") and box.press("ok").says("Ludosoup")
