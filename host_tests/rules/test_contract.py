"""What every game promises, checked on seeded random games under every option."""

import json
import pickle
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glovebox_engine import catalog, record
from glovebox_engine.game import DECK, NOBODY, IllegalMove
from glovebox_engine.match import Match
from glovebox_engine.rng import Random
from glovebox_tools import games
from glovebox_tools.files import read_table

CASES = [
    json.loads(line) for line in (Path(__file__).parents[1] / "data/positions.jsonl").read_text().splitlines()
]
LONGEST_GAME = 1080
every_game = pytest.mark.parametrize("name", [*catalog.NAMES, "noughts"])


@pytest.fixture(autouse=True, scope="module")
def noughts():
    with games.added([Path(__file__).parents[2] / "docs/examples/noughts"]):
        yield


def new_match(name, data):
    options = {option: data.draw(st.sampled_from(values)) for option, values in catalog.rules(name).OPTIONS}
    return Match(name, options, data.draw(st.integers(0, 2**30 - 1)))


def positions(match):
    """Plays the match out at random, stopping at each position."""
    random = Random(match.seed, 1 << 20)
    yield match.game
    while not match.game.is_over:
        legal = match.game.legal_moves()
        match.play(match.next_card() if match.game.to_move == DECK else legal[random.below(len(legal))])
        assert len(match.moves) <= LONGEST_GAME
        yield match.game


def visible(game):
    """All that a position holds. Of GearIt's cards seen, only this lap's count."""
    return {name: value for name, value in vars(game).items() if name != "_seen"}, game.legal_moves()


def test_agrees_with_every_reference_position():
    assert len(CASES) == 310
    for case in CASES:
        assert record.state(record.read(case["record"]).game) == case["expect"], case["record"]


@every_game
@given(data=st.data())
def test_every_game_ends_with_no_moves(name, data):
    for game in positions(new_match(name, data)):
        assert bool(game.legal_moves()) == (game.to_move != NOBODY) == (not game.is_over)
        assert game.is_over or not game.winner
    assert game.winner in ((0, 1, 2) if name == "noughts" else (1, 2))


@every_game
@given(data=st.data())
def test_exactly_the_legal_moves_are_accepted_and_a_refusal_changes_nothing(name, data):
    stop = data.draw(st.integers(0, 150))
    *_, (_, game) = zip(range(stop + 1), positions(new_match(name, data)), strict=False)
    legal, before = game.legal_moves(), pickle.dumps(game)
    assert len(set(legal)) == len(legal)
    for move in range(-3, 515):
        if move in legal:
            assert game.refusal(move) == ""
        else:
            with pytest.raises(IllegalMove, match="[a-z] [a-z0-9]"):
                game.play(move)
    assert pickle.dumps(game) == before


@every_game
@given(data=st.data())
def test_a_record_read_back_gives_the_same_game(name, data):
    match = new_match(name, data)
    for _ in zip(range(data.draw(st.integers(1, 200))), positions(match), strict=False):
        pass
    again = record.read(record.write(match, "A title\ngame over"))
    assert (again.moves, again.game.options) == (match.moves, match.game.options)
    assert record.state(again.game) == record.state(match.game)


@every_game
@given(data=st.data())
def test_rewinding_gives_each_earlier_position_and_the_same_cards(name, data):
    match = new_match(name, data)
    states = [record.state(game) for game in positions(match)]
    count = data.draw(st.integers(0, len(match.moves) - 1))
    afresh = Match(name, match.game.options, moves=match.moves[:count]).game
    assert visible(match.position(count)) == visible(afresh)
    undone = match.moves[count]
    match.rewind(count)
    assert record.state(match.game) == states[count]
    if match.game.to_move == DECK:
        assert match.next_card() == undone


@every_game
@given(data=st.data())
def test_room_that_is_reserved_for_moves_changes_nothing_and_is_enough(name, data):
    match = new_match(name, data)
    most = catalog.about(name).most_moves(match.game)
    for _ in positions(match):
        before = list(match.moves), bytes(match.movers)
        match.reserve(most if len(match.moves) % 7 else 3)
        assert (list(match.moves), bytes(match.movers)) == before
    assert len(match.moves) <= most or (most == 0 and name != "gearit")


@every_game
@given(data=st.data())
def test_a_game_that_goes_another_way_after_a_rewind_forgets_the_old_way(name, data):
    match = new_match(name, data)
    for _ in positions(match):
        pass
    match.rewind(data.draw(st.integers(0, len(match.moves) - 1)))
    match.seed += 1
    seen = {len(match.moves): record.state(game) for game in positions(match)}
    assert {count: record.state(match.position(count)) for count in seen} == seen


@given(data=st.data())
def test_easypass_conserves_its_cars(data):
    match = new_match("easypass", data)
    blues = 5 * int(match.game.options["blues"])
    for game in positions(match):
        colours = list(record.state(game)["cars"].values())
        assert colours.count("red") + sum(map(bool, game.queues)) + sum(game.score) == 5
        left = colours.count("blue") + sum(max(0, waiting - 1) for waiting in game.queues)
        assert blues - left in (0, 1)
        blues = left


@given(data=st.data())
def test_gearit_conserves_its_cards(data):
    for game in positions(new_match("gearit", data)):
        lap = game.track[game.drawn // 40 * 40 : game.drawn]
        assert sum(game.left) == (40 - len(lap) if game.drawn < game.length else 0)
        assert game.real or len(set(lap)) == len(lap)
        assert min(game.left) >= 0 and max(game.position) == game.position[game.leader] == game.drawn


@every_game
@given(data=st.data())
def test_a_copy_is_the_same_position_and_shares_nothing(name, data):
    match = new_match(name, data)
    for game in positions(match):
        twin, before = game.copy(), pickle.dumps(game)
        assert vars(twin) == vars(game)
        for move in twin.legal_moves()[:1]:
            twin.play(move)
        assert pickle.dumps(game) == before


@every_game
def test_a_move_is_asked_for_only_from_whoever_is_to_move(name):
    match, computer = Match(name), catalog.opponent(name, read_table, "circuitpython")
    for game in positions(match):
        if game.to_move != DECK:
            with pytest.raises(ValueError, match="is over" if game.is_over else "a player is to move"):
                match.next_card()
        if game.to_move not in (1, 2):
            with pytest.raises(ValueError, match="is over" if game.is_over else "a card is due"):
                computer.choose(game, 1)


@every_game
def test_unknown_options_are_refused(name):
    options = [option for option, _ in catalog.rules(name).OPTIONS]
    for option in options:
        with pytest.raises(ValueError, match=f"{option} must be one of"):
            Match(name, {option: "x"})
    with pytest.raises(ValueError, match=f"of {name} are {options[0]}" if options else "has no options"):
        Match(name, {"wings": "2"})


@pytest.mark.parametrize("name", ["gearit", "easypass"])
def test_a_description_stores_the_options_that_its_rules_have(name):
    about = catalog.about(name)
    assert (
        tuple(
            bytes(values.index(chosen.get(option, values[0])) for option, values in about.rules().OPTIONS)
            for chosen in (about.QUICK, {})
        )
        == about.STORED_OPTIONS
    )
