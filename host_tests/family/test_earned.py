"""Ratings and tallies that are earned, games that wait, and real cards."""

import pytest

from app.player import DATA
from family.household import GEARIT, Household, household
from glovebox_engine import rating
from glovebox_engine.opponent import ROOKIE
from glovebox_firmware.saves import players, standing
from glovebox_firmware.saves.nvm import NvmStore
from glovebox_firmware.saves.saved import FIRST, FOLLOWS

NEW = rating.figure(b"")
LOST = rating.figure(rating.after(b"", ROOKIE, rating.LOSS))


def rated():
    return household("Mum").sit("Mum", "rookie")


def test_undo_on_the_result_is_practice_and_the_loss_stands():
    box = rated().crawl(2).resign().pick("Undo")
    assert box.says("the result stays")
    assert box.press("ok").race(1).says("Not rated: practice")
    assert box.power_cycle().figure("Mum") == LOST and box.saves.tally(GEARIT, ROOKIE) == (0, 1)


@pytest.mark.parametrize(("moves", "meanwhile"), [(4, NEW), (6, LOST)])
def test_a_game_that_is_left_after_its_opening_is_a_loss_until_it_is_finished(moves, meanwhile):
    box = rated().crawl(moves).home().pick("Play GearIt")
    assert box.says("a loss for now") == (meanwhile == LOST)
    box = box.sit("guest", "guest").power_cycle()
    assert box.figure("Mum") == meanwhile
    box.pick("Unfinished games", "1 GearIt").race(1)
    assert (
        box.figure("Mum") == rating.figure(rating.after(b"", ROOKIE, rating.WIN)) and box.saves.count() == 1
    )


def test_a_loss_that_has_waited_too_long_is_final_and_counts_once():
    box = household("Mum")
    for _ in range(13):
        box.sit("Mum", "rookie").crawl(6)
    box.sit("guest", "guest")
    assert players.Book(box.saves, GEARIT, FIRST).rating == rating.after(b"", ROOKIE, rating.LOSS)
    before = box.figure("Mum")
    box.app.play(box.saves.page(12, 1)[0])
    box.settle()
    assert box.race(1).says("counted as lost") and box.figure("Mum") == before


@pytest.mark.parametrize(("row", "cause"), [("Hint", "a hint"), ("Undo", "an undo")])
def test_help_is_warned_of_named_afterwards_and_kept_out_of_the_tally(row, cause):
    box = household("Mum").sit("Mum", "rookie", deck="dealt").press("1 back")
    box._go_to(row)
    assert box.says("Makes this game unrated")
    assert box.press("ok " + ("back" if row == "Hint" else "ok")).resign().says("Not rated: " + cause)
    assert (box.figure("Mum"), box.saves.tally(GEARIT, ROOKIE)) == (NEW, (0, 0))
    assert box.home().pick("Players", "Mum", "Ratings").says("computer 0-0   with help 0-1")


def test_a_game_from_the_first_release_is_not_rated_as_its_help_is_unknown():
    box = Household(NvmStore(bytearray((DATA / "saves/v1/circuitpython.nvm").read_bytes())))
    assert box.saves.current.lone_person() and box.pick("Continue").resign().says("Not rated: an old save")


def test_the_next_level_is_given_by_number():
    box = household().sit("person", "adaptive").race(1)
    box.tap("ok").watch_for("Level 7 of 24, up from 3")
    assert box.says("shuffle")


def test_playing_on_from_a_past_game_ends_no_series_and_keeps_the_computer_adaptive():
    box = household("Mum").sit("Mum", "adaptive", series="first to 2").race(1).home()
    box.pick("Past games", "1 GearIt").press("up ok").pick("Play on from here").press("ok")
    assert box.saves.current.flags & FOLLOWS and not box.saves.current.can_rate()
    box.home().pick("Back to the series, 1-0", "Play").press("ok")
    saved = box.saves.current
    assert saved.can_rate() and max(saved.seats) == rating.level_for(standing.rating_now(box.saves, GEARIT))


def test_a_mistyped_card_is_taken_back_for_nothing():
    box = rated().move("g3")
    while box.match.game.to_move != 3:
        box.move("g3")
    box.move("J").press("back down")
    assert box.says("mistyped card")
    assert box.press("ok ok").saves.current.can_rate() and box.match.movers[-1] != 3


@pytest.mark.parametrize("gap", [400, 700, 1200])
def test_cards_that_are_entered_briskly_all_count(gap):
    box = household().load("game gearit\ndeck real\ng6 g6").setting(speed=1)
    box.settle()
    box.idle(500)
    for button in (0, 0, 10):
        box.port.presses.append(button)
        box.idle(gap)
    box.settle()
    assert len(box.match.moves) == 5


def test_the_game_after_a_lesson_has_the_usual_rules():
    box = household().sit("person", "person", laps="2").home().pick("Play GearIt")
    assert box.says("80 real cards")
    box.home().pick("Learn to play", "GearIt lesson").app.screen.backdrop._new_game()
    box.settle()
    assert not any(box.pick("Start").press("ok").saves.current.options)
