"""Leagues, knock-outs and series: their rules, and playing them on the box."""

import itertools
import random

import pytest

from family.household import household
from glovebox_engine.cup import DRAW, KNOCK_OUT, LEAGUE, Cup
from glovebox_firmware.saves import players, standing

SIZES = range(3, 9)


def played(kind, size, result):
    cup = Cup(kind, size)
    while cup.next():
        cup.record(result(*cup.next()))
    return cup


@pytest.mark.parametrize("size", SIZES)
def test_in_a_league_all_meet_once_and_start_about_half_their_games(size):
    cup = played(LEAGUE, size, min)
    assert sorted(map(sorted, cup.fixtures())) == list(map(list, itertools.combinations(range(size), 2)))
    starts = [sum(one == entrant for one, _ in cup.fixtures()) for entrant in range(size)]
    assert max(starts) - min(starts) <= 1
    assert cup.table() == list(range(size)) and cup.points(0) == 2 * (size - 1)


@pytest.mark.parametrize("size", SIZES)
def test_in_a_knock_out_all_but_the_winner_lose_once(size):
    cup = played(KNOCK_OUT, size, max)
    assert sorted(min(fixture) for fixture in cup.fixtures()) == list(range(size - 1))
    games = [cup.played(entrant) for entrant in range(size)]
    assert cup.champion() == size - 1 and max(games) <= (size - 1).bit_length()


@pytest.mark.parametrize(("kind", "size"), [*itertools.product((LEAGUE, KNOCK_OUT), SIZES)])
def test_any_results_give_one_winner_at_the_top_of_the_table(kind, size):
    chance = random.Random(size)
    for result in [lambda *_: DRAW] + [lambda *two: chance.choice((*two, DRAW))] * 9:
        cup = played(kind, size, result)
        assert cup.champion() == cup.table()[0]
        assert kind == KNOCK_OUT or cup.points(cup.champion()) == max(map(cup.points, range(size)))


def test_a_tie_goes_to_the_game_between_those_level_and_then_to_a_play_off():
    wins = {(1, 0), (0, 2), (0, 3), (1, 2), (3, 1), (2, 3)}
    cup = played(LEAGUE, 4, lambda one, two: one if (one, two) in wins else two)
    assert (cup.table(), len(cup.results)) == ([1, 0, 2, 3], 6)
    circle = played(LEAGUE, 3, lambda one, two: one if (one + 1) % 3 == two else two)
    assert len(circle.results) == 5 and circle.points(circle.champion()) == 2


def new_cup(box, **choices):
    box.home().pick("Cups")
    if box.screen != "NewCup":
        box.pick("New cup")
    for label, value in choices.items():
        box.set(label.replace("_", " ").capitalize(), value)
    return box.pick("Start")


def play_next(box, order):
    """Whoever comes later in `order` resigns."""
    names = box.pick("Play").press("ok").app.screen.cast.names
    return box.lose(max(names, key=order.index))


def test_a_league_in_both_games_goes_on_through_power_cuts_and_other_games():
    order = ["Pip", "Mum", "Dad"]
    box = new_cup(household(*order), game="both")
    assert box.says("League: game 1 of 3") and box.says("at GearIt")
    assert play_next(box, order).says("Cup: 1 of 3 played")
    box = box.power_cycle().sit("guest", "rookie").race(1).power_cycle().pick("Back to the cup, game 2")
    assert box.says("at EasyPass")
    box = play_next(box, order).power_cycle().pick("Continue cup, game 3", "Next game")
    assert play_next(box, order).pick("Crown the winner").says("PIP wins the league!")
    assert box.pick("The table").says("1 Pip 4 from 2 2 Mum 2 from 2 3 Dad 0 from 2")
    box = box.power_cycle()
    assert not box.says("cup") and players.everyone(box.sit("Mum", "Dad").saves)[0].cups == 1


def test_it_says_who_sits_where_and_a_winner_keeps_their_seat():
    order = ["Pip", "Mum", "Dad"]
    box = new_cup(household(*order), kind="knock-out")
    first = box.app.screen.cast.names
    assert box.pick("Play").says(f"On the left side: {first[0]} On the right side: {first[1]}")
    winner = min(first, key=order.index)
    play_next(box.press("back"), order).pick("Next game", "Play")
    assert box.says(f"On the {('left', 'right')[first.index(winner)]} side: {winner}")


def test_guests_and_computers_play_and_two_computers_play_by_themselves():
    box = new_cup(household(), guests="1", computer_1="level 1", computer_2="level 2")
    for _ in range(3):
        box.pick("Play").press("ok")
        (box.resign() if box.screen == "Play" else box).press("ok")
    assert box.screen == "Crown" and box.pick("The table").says("3 Guest 1 0 from 2")


def test_too_few_are_refused_and_ending_a_cup_asks_first():
    box = new_cup(household("Mum", "Dad"), guests="0")
    assert box.screen == "NewCup" and box.says("Needs 3 to 8, and has 2")
    box.set("Guests", "1").pick("Start", "End the league").press("ok")
    assert standing.Ledger(box.power_cycle().saves).contests
    assert not standing.Ledger(box.pick("End the league", "Yes").power_cycle().saves).contests


def test_a_series_shows_its_score_at_home_in_the_pause_menu_and_before_each_game():
    box = household("Mum", "Pip").sit("Mum", "Pip", series="first to 3").race(1)
    box.tap("ok").watch_for("Mum 1-0 Pip, first to 3").settle()
    assert box.press("back").says("Mum 1-0 Pip") and box.pick("Save").says("Continue GearIt, 1-0")


def test_back_on_the_next_game_screen_starts_nothing():
    box = household().sit("person", "person", series="first to 2").race(1)
    box.tap("ok").watch_for("first to 2").tap("back").settle()
    assert box.screen == "Result" and box.saves.current.winner


def test_a_seventh_contest_is_refused_and_ends_none():
    box = household()
    for _ in range(standing.MOST_CUPS + 1):
        box.home().pick("Play GearIt").set("Series", "first to 2").pick("Start")
        if box.screen == "Seats":
            box.press("ok")
    assert box.says("First end one") and len(standing.Ledger(box.saves).contests) == standing.MOST_CUPS
