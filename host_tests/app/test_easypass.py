import random
import statistics

import pytest

from app.player import DATA, TILES, Player
from glovebox_engine import record
from glovebox_engine.match import Match
from glovebox_firmware.draw import colours
from glovebox_firmware.draw.symbols import DOWN, LEFT, RIGHT, UP
from glovebox_firmware.games.easypass.view import EasyPassView
from glovebox_tools.simulator.autoplay import presses_for, routes
from glovebox_tools.simulator.picture import oled_image


@pytest.mark.parametrize(("numbers", "median"), [(True, 4), (False, 5)])
def test_a_whole_game_by_buttons_is_quick_to_enter(numbers, median):
    wanted = record.read((DATA / "records/easypass-won.txt").read_text())
    player, counts = Player().start("EasyPass"), []
    match = player.match
    for move in wanted.moves:
        presses = presses_for(player.app, move, numbers)
        counts.append(len(presses))
        player.press(presses)
    assert match.moves == wanted.moves and player.reads("3 reds to")
    assert statistics.median(counts) <= median


@pytest.mark.parametrize("entry", ["any", "own"])
def test_the_six_buttons_reach_every_legal_move_and_no_other(entry):
    match, view, chooser = Match("easypass", {"entry": entry}), EasyPassView(0), random.Random(3)
    while not match.game.winner:
        legal = match.game.legal_moves()
        if len(match.moves) < 10 or len(match.moves) % 5 == 0:
            view.suit(chooser.randrange(4), False, False)
            view.present(match.game, True)
            assert sorted(move for move, _ in routes(view, numbers=False)) == sorted(legal)
        match.play(chooser.choice(legal))


def at_a1():
    player = Player().load(TILES + "q1:a1+1 q1:a3+1")
    return player.press("up up")


def test_the_forced_path_lights_before_the_move():
    player = at_a1()
    assert player.lit(colours.TRAIL) == {"b1", "b2", "b3", "c3"}
    assert player.reads(f"{RIGHT}{DOWN}{DOWN}{RIGHT}")
    player.press("ok left")
    assert player.lit(colours.PLAYER) == {"b3", "a2", "a4", "a6", "a8"} and len(player.match.moves) == 10


def test_back_steps_out_of_a_choice_and_then_pauses():
    player = at_a1().press("ok back")
    assert player.reads("P1: pick a car")
    assert player.press("back").screen == "Pause"


def test_a_car_drives_cell_by_cell():
    player, seen = at_a1().tap("4"), []
    while player.app.screen.motion:
        seen += player.lit(colours.BLUE) - {"a3", *seen}
        player.step()
    assert seen == ["b1", "b2", "b3", "c3"]


def test_an_arrow_during_a_drive_also_moves_the_cursor_but_a_number_does_not():
    assert at_a1().tap("4 1").lit(colours.WHITE) == {"c3"}
    player = at_a1().tap("4 left")
    assert player.lit(colours.WHITE) == {"a3"} and len(player.match.moves) == 11


def test_a_blocked_count_says_why():
    player = Player().load(TILES + "q1:a9+3").press("down down 4")
    assert player.reads("Blocked after 2") and len(player.match.moves) == 9


def test_the_cursor_blinks_to_show_the_car_under_it():
    player = at_a1()
    player.idle(600)
    assert "a1" in player.lit(colours.BLUE)


@pytest.mark.parametrize(("rotation", "ahead"), [(0, RIGHT), (1, DOWN), (2, LEFT), (3, UP)])
def test_on_a_turned_matrix_arrows_go_the_way_they_point(rotation, ahead):
    player = Player()
    player.app.settings.rotation = rotation
    player.app.display.use(player.app.settings)
    player.load("game easypass").press({RIGHT: "right", DOWN: "down", LEFT: "left", UP: "up"}[ahead])
    assert player.reads("at c4")
    assert player.lit(colours.WHITE) == {("c4", "f3", "g6", "d7")[rotation]}


# The car on b4 is blocked either way: only its facing differs.
FACING = "game easypass\nf8 f4 c8 c2 b4 d6 e6 d2\n"
DOWNWARD, UPWARD = FACING + "q3:a3+3 q5:a5+2 q1:a3+2", FACING + "q5:a5+3 q3:a3+2 q1:a5+2"


@pytest.mark.parametrize("large", [0, 1])
@pytest.mark.parametrize("rotation", range(4))
def test_the_facing_of_a_car_shows_with_no_press(rotation, large):
    def oled(game):
        player = Player().setting(rotation=rotation, large=large).load(DOWNWARD).press([])
        player.app.screen.present(game, True)  # with no last move, which would give it away
        player.app.hold_off()
        return player.press([]).frames.oled

    passing = record.read(TILES + "q1:a1+4").game  # on b3, just out of the gap at b2
    arriving = record.read(TILES + "q1:a3+2").game  # on b3, and bound to turn into it
    assert oled(record.read(DOWNWARD).game) != oled(record.read(UPWARD).game)
    assert oled(passing) != oled(arriving)


@pytest.mark.parametrize(
    ("rotation", "arrow"), [(0, "..... #...# .#.#. ..#.. ....."), (2, "..... ..#.. .#.#. #...# .....")]
)
def test_the_plan_is_turned_as_the_lights_are(rotation, arrow):
    image = oled_image(Player().setting(rotation=rotation).load(DOWNWARD).press([]).frames).convert("1")
    left, top = (37, 35) if rotation else (34, 25)
    rows = ["".join(".#"[image.getpixel((left + x, top + y)) > 0] for x in range(5)) for y in range(5)]
    assert " ".join(rows) == arrow


def test_the_computers_move_stays_on_show_at_instant_speed():
    player = Player().setting(speed=3).load(TILES + "q1:a1+1", seats=(0, 1)).press([])
    assert player.reads("Last: P2") and player.reads(player.app.screen.last_move()[4:])


def test_the_last_move_is_lit_after_power_off():
    player = Player().load(TILES + "q1:a1+4").press([]).power_cycle().pick("Continue")
    assert player.lit(colours.TRAIL) >= {"b1", "b2"} and player.reads("new to b3")


@pytest.mark.parametrize("face_to_face", [0, 1])
@pytest.mark.parametrize("rotation", range(4))
def test_no_arrow_ever_moves_a_light_against_itself(rotation, face_to_face):
    columns, rows = ("bdfh", "19") if rotation % 2 else ("ai", "2468")
    turn_lamps = {column + row for column in columns for row in rows}

    def place(colour):
        (name,) = player.lit(colour) - turn_lamps
        return complex(ord(name[0]), int(name[1]))

    player = Player().setting(rotation=rotation, face_to_face=face_to_face)
    player.load(TILES + "q1:a1+1 q1:a3+1 q5:a7+4").press([])
    chooser, moved = random.Random(rotation), 0
    for turn in range(120):
        colour = colours.PLAYER + 1 if turn % 12 >= 6 else colours.WHITE
        if turn % 6 == 0 and turn:
            player.press("ok" if colour != colours.WHITE else "back")
        arrow, way = chooser.choice([("up", -1j), ("down", 1j), ("left", -1), ("right", 1)])
        before = place(colour)
        step = (player.press(arrow) and place(colour) - before) / way
        assert step.real >= 0
        moved += step.real > 0
    assert moved > 20


def test_how_far_stops_at_its_ends_and_says_why():
    player = at_a1().press("ok right")
    assert player.reads("A car moves 1 to 4") and player.reads("Go 4")
    assert player.press("left left left left").reads("at least 1") and player.reads("Go 1")
    player = Player().load(TILES + "q1:a9+3").press("down down left left ok")
    assert player.says("New blue 2 blocked") and player.press("right").reads("Blocked after 2")


def test_a_finger_picks_a_car_and_then_its_stop():
    player = at_a1()
    for cell in (0, 10):
        player.app.tap(cell)
        player.settle()
    assert record.write(player.match).split()[-1] == "a1+2"


def test_the_short_game_is_one_press_from_home():
    player = Player().press("down down right")
    assert player.reads("Quick EasyPass")
    assert list(player.press("ok ok").match.game.queues) == [1] * 5
