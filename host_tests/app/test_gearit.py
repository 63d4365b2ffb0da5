import random

import pytest

from app.player import DATA, Player
from glovebox_engine.game import DECK
from glovebox_engine.gearit.rules import GearIt
from glovebox_firmware.draw import colours
from glovebox_firmware.draw.oled import Oled
from glovebox_firmware.draw.symbols import SPADE
from glovebox_firmware.games.gearit import cards, circuit, dashboard
from glovebox_firmware.games.gearit.race import Race
from glovebox_firmware.screens.cast import Cast
from glovebox_tools.simulator.autoplay import presses_for
from glovebox_tools.simulator.picture import oled_image

REAL = "game gearit\ndeck real\n"


@pytest.mark.parametrize("numbers", [True, False])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"edition": "1", "gearbox": "straights", "spin": "instant"},
        {"laps": "2", "overtake": "distance"},
        {"deck": "real", "gearbox": "sequential"},
    ],
)
def test_a_whole_race_by_buttons(options, numbers):
    player, chooser = Player(seed=5).start("GearIt", **options), random.Random(1)
    game = player.match.game
    assert options.items() <= game.options.items()
    while player.screen == "Play":
        assert player.reads(f"P{game.driver + 1 if game.to_move == DECK else game.to_move}:")
        player.press(presses_for(player.app, chooser.choice(game.legal_moves()), numbers))
    assert game.winner and player.screen == "Result"
    assert player.reads(
        "spun" if max(game.line) > 6 else "flag" if player.reads("overtook") else "finished first"
    )
    assert player.power_cycle().app.saves.current.winner == game.winner


def test_the_dashboard_shows_what_a_gear_choice_turns_on():
    player = Player().load("game gearit\nlaps 2\ng3 g2 QS 7H KC").press([])
    assert player.says("P1 gear 3? line 3 1 ahead P2 was 2 line 1 +3 due 37 left: 4J 3Q 3K Lap 1/2")
    assert player.lit(colours.PLAYER) == {"g1", "c4", "b5", "c6"} and player.lit(colours.PLAYER + 1) == {"f1"}
    assert player.lit(colours.TRAIL) >= {"d8", "d7", "d6"} and player.lit(colours.TRAIL + 1) == {"f8"}
    assert player.lit(colours.GRAY) & {f"f{row}" for row in range(2, 9)} == {"f7", "f6", "f5"}


def test_a_names_accent_shows_under_a_card_and_the_name_keeps_clear_of_the_gear():
    def drawn(name):
        oled = Oled()
        oled.cast = Cast((name, "Pip"), [b"", b""], (b"", b""))
        dashboard.draw_cars(oled, Race(GearIt()))
        cards.draw_under(oled, [20] * cards.SLOTS, [(2, "P1")], range(0))
        return oled.pages

    assert drawn("Jürgen")[3] != drawn("Jurgen")[3]
    assert not any(drawn("Niño")[4][12:15])


def test_the_leader_is_always_ahead_on_the_lights_and_both_cars_go_round():
    player, edge, seen = Player(seed=1).start("GearIt"), list(circuit.RING), set()
    while player.screen == "Play":
        cells, lead = player.app.display.cells, player.match.game.leader
        places = [[cells[cell] for cell in edge].index(colours.PLAYER + car) for car in (lead, 1 - lead)]
        assert 0 < (places[0] - places[1]) % 32 < 6
        seen.add(places[0])
        player.press("1")
    assert len(seen) == 32


def test_by_distance_the_trailer_sees_the_cards_that_it_drives_next():
    text = "game gearit\novertake distance\ng6 g1 7H QS 8C 9C JD 2C g5 g1 3C KC 4C 5C 6C g2"
    player = Player().load(text).press([])
    assert player.says("9 ahead")
    cards = oled_image(player.frames).crop((0, 8, 128, 24))
    same = Player().load("game gearit\ng6 g6 7H QS 8C 9C JD 2C g2 g2 3C KC").press([])
    same.app.screen.view.race.start = 1
    same.app.hold_off()
    assert cards == oled_image(same.press([]).frames).crop((0, 8, 128, 24))
    assert player.press("up up").says("+1 due") and player.press("up up up").says("+4 due")


@pytest.mark.parametrize(
    ("spin", "words"), [("late", "Still over 6?"), ("instant", "The moment it is over 6")]
)
def test_the_start_screen_gives_the_spin_rule_in_force(spin, words):
    assert Player().pick("Play GearIt").set("Spin", spin).pick("Start").says(words)


def test_large_type_shows_what_the_choice_turns_on():
    player = Player().setting(large=1).load("game gearit\ng3 g2 QS 7H KC g4").press([])
    assert player.app.display.oled.words()[:3] == ["P2: gear 2?", "Line 1 +3 due", "P1 gear 4"]
    assert not player.reads("Line 1")


def test_an_overshoot_is_shown_and_then_the_drop_that_saves_the_car():
    player = Player().load(REAL + "g3 g1 K K").tap("2")
    player.watch_for("P1 slides out to 9!")
    assert player.lit(colours.RED) == {"d2"}
    player.watch_for("P1 holds on at 6!")
    assert not player.lit(colours.RED)


def test_owed_cards_are_driven_on_show():
    player = Player().load("game gearit\ng3 g2 7H 8H QS g1").tap("2")
    player.watch_for(f"P2 drives Q{SPADE} +2").watch_for("P2 overtakes")


@pytest.mark.parametrize("speed", [1, 3])
def test_a_gear_that_cannot_change_plays_itself_with_a_notice(speed):
    player = Player()
    player.app.settings.speed = speed
    player.load("game gearit\ngearbox straights\ng2 g1 7H QS").watch_for("Corner: P1 stays in 2").settle()
    assert player.reads("P2: pick a gear")


def test_a_gear_out_of_reach_is_refused():
    player = Player().start("GearIt", gearbox="sequential")
    assert player.reads("1-2, or")
    assert player.press("5").reads("Only gears 1 to 2 now") and not player.match.moves


def test_a_press_during_a_drive_skips_it_and_chooses_nothing():
    player = Player().start("GearIt").press("2").tap("2")
    assert player.reads("Any button skips")
    player.tap("6")
    assert player.reads("P1: pick a gear") and len(player.match.moves) == 4


def test_the_device_says_whose_card_is_due_and_refuses_a_fifth_king():
    player = Player().load(REAL + "g1 g1 K g1 g1 K g1 g1 K g1 g2 K").press("3")
    assert player.reads("This lap has no king left") and player.reads("P2: draw card 2 of 2")
    assert player.match.game.drawn == 4


def test_real_players_are_told_to_reshuffle():
    lap = "".join(f"g1 g1 {card} " for card in "-" * 28 + "JQK" * 4)
    assert Player().load(f"{REAL}laps 2\n{lap} g2 g2").says("gather all 40 cards and shuffle")


def test_a_rematch_swaps_sides_and_deals_afresh():
    player = Player().load((DATA / "records/gearit-flag.txt").read_text(), seed=1)
    player.settle()
    options = player.app.saves.current.options
    player.tap("ok").watch_for("colours are swapped").settle()
    saved = player.app.saves.current
    assert (saved.first, saved.options, len(saved.moves)) == (1, options, 0) and saved.seed != 1
