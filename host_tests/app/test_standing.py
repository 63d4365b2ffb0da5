"""The rating and the series."""

import pytest

from app.player import Player
from glovebox_engine import rating
from glovebox_firmware.saves import standing


def race(player, winner):
    """Play a race with real cards in which the other car spins."""
    game = player.match.game
    while not game.is_over:
        if game.to_move in (1, 2):
            player.move("g1" if game.to_move == winner else "g6")
        else:
            player.move("K" if game.left[3] else "Q" if game.left[2] else "J" if game.left[1] else "-")
    assert game.winner == winner
    return player


def start(**choices):
    return Player().start("GearIt", deck="real", spin="instant", **choices)


def figure(player):
    return rating.figure(standing.rating_now(player.power_cycle().app.saves, 0))


def test_a_series_alternates_sides_and_survives_power_off():
    player = race(start(series="first to 2"), 1)
    assert player.reads("First to 2: 1-0 left")
    player = player.power_cycle().pick("Continue GearIt", "Next game")
    assert player.app.saves.current.first == 1
    assert race(player, 1).reads("First to 2: 1-1 all")
    assert race(player.pick("Next game"), 2).reads("Series to right, 2-1")
    assert not player.power_cycle().reads("Continue")
    assert player.pick("Rematch").app.saves.current.series == (2, 0, 0)


def test_the_series_counts_a_dealt_race_as_soon_as_it_ends():
    player = Player().start("GearIt", series="first to 2")
    while player.screen == "Play":
        player.press("6")
    assert player.reads("First to 2: 1-0")


def test_past_games_count_the_players_moves_and_not_the_cards():
    player = Player().load("game gearit\ng3 g2 QS 7H KC").press("back").pick("Save", "Past games")
    assert player.press("down").reads("2 moves, 2 people")


def test_the_adaptive_seat_follows_the_rating_which_moves_once():
    player, new = start(right="adaptive"), rating.figure(b"")
    level = player.app.saves.current.seats[1]
    assert level == rating.level_for(b"")
    after = rating.after(b"", level, rating.LOSS)
    assert race(player, 2).reads(f"Your rating: {rating.figure(after)} ({rating.figure(after) - new})")
    assert figure(player) == rating.figure(after)
    assert player.pick("Rematch").app.saves.current.seats == (rating.level_for(after), 0)
    assert figure(player) == rating.figure(after) < new


@pytest.mark.parametrize("help_", ["back right back", "back down ok ok"], ids=["hint", "undo"])
def test_a_game_played_with_help_does_not_move_the_rating(help_):
    player = start(right="rookie")
    if "down" in help_:
        player.move("g1")
    player = player.press(help_).power_cycle().pick("Continue")
    assert race(player, 2).reads("Not rated") and figure(player) == rating.figure(b"")
