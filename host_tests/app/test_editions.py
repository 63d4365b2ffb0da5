"""What a box has room for, and the computer that it then seats."""

import pytest

from app.player import DATA, TILES, Player
from glovebox_engine import catalog, rating, record
from glovebox_engine.easypass import GLANCING_RUNGS
from glovebox_engine.edition import Edition
from glovebox_engine.opponent import CHAMPION, LADDER, LEVELS
from glovebox_firmware.saves import players, standing
from glovebox_tools.emulator.saved import good_move
from glovebox_tools.files import read_table
from glovebox_tools.simulator.autoplay import presses_for

TOP = LADDER[GLANCING_RUNGS - 1]


def box(edition):
    player = Player().setting(speed=3)
    player.port.edition = lambda: edition
    return player


def cramped():
    return box(Edition("circuitpython", 0))


def play_out(player):
    match = player.match
    while not match.game.is_over:
        player.press(presses_for(player.app, good_move(match)))
    return player


def test_a_box_with_no_room_to_search_says_where_its_ladder_stops_and_plays_there():
    player = cramped().pick("Play EasyPass").set("Right seat", "champion")
    assert player.reads("This board stops at 6/")
    player.set("Player 1", "right").pick("Start").press("ok")
    assert player.app.saves.current.seats == (TOP, 0) and len(player.match.moves) == 1
    assert not hasattr(player.app.screen.referee.computer(), "solver")


def test_a_port_that_only_says_small_gets_that_box():
    player = Player()
    player.port.small = True
    assert player.pick("Play EasyPass").set("Right seat", "champion").reads("This board stops at 6/")


@pytest.mark.parametrize("rung", range(GLANCING_RUNGS))
def test_its_rungs_are_the_ladders_own(rung):
    small, full = (catalog.opponent("easypass", read_table, "circuitpython", size) for size in (True, False))
    match = record.read((DATA / "records/easypass-won.txt").read_text())
    for count in range(0, len(match.moves), 7):
        game = match.position(count)
        assert small.choose(game, LADDER[rung], count) == full.choose(game, LADDER[rung], count)


def test_its_rematch_names_and_seats_the_level_that_plays():
    player = cramped()
    player.app.saves.keep(1, players.RATING, bytes((1500 & 255, 1500 >> 8, 22)))
    player.start("EasyPass", right="adaptive", blues="0")
    play_out(player).tap("ok").watch_for(LEVELS[TOP]).settle()
    assert player.app.saves.current.seats == (TOP, 0)


def test_a_game_from_a_larger_box_is_saved_and_rated_as_the_level_that_plays():
    player = cramped().load(TILES.replace("\n", "\nblues 0\n", 1), seats=(0, CHAMPION)).press([])
    assert play_out(player).power_cycle().app.saves.current.seats == (0, TOP)
    result = rating.WIN if player.app.saves.current.winner == 1 else rating.LOSS
    assert standing.rating_now(player.app.saves, 1) == rating.after(b"", TOP, result)


def test_the_small_edition_has_every_level_where_a_search_fits():
    player = box(Edition("circuitpython", 130_000)).start("EasyPass", right="champion")
    assert player.app.saves.current.seats == (0, CHAMPION)


@pytest.mark.parametrize(("heap", "solves"), [(130_000, False), (260_000, True)])
def test_the_coach_goes_by_the_room_and_not_by_the_runtime(heap, solves):
    text = (DATA / "faults/missed-win-in-two.txt").read_text()
    player = box(Edition("circuitpython", heap)).load(text).press([])
    reasons = (
        player.press("back").pick("Save", "Past games", "1 EasyPass").app.screen._hindsight.reasons.values()
    )
    assert any("win in" in reason for reason in reasons) == solves
