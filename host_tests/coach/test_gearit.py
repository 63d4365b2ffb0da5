"""Everything that GearIt's coach says, checked by the plain rules and the exact solver."""

import re
from collections import Counter

import numpy as np
import pytest

from gearit_opponent.positions import RULE_SETS, after, expected, name, sample
from glovebox_engine import catalog, record
from glovebox_engine.coach import NO_MOVE, finish
from glovebox_engine.edition import assumed
from glovebox_engine.game import DECK
from glovebox_engine.gearit import advice, odds
from glovebox_engine.gearit.rules import LIMIT
from glovebox_engine.hindsight import Hindsight
from glovebox_tools.analysis.solvers.races import Races
from glovebox_tools.files import read_table
from glovebox_tools.lab.coach import accuracy
from glovebox_tools.lab.coach import odds as fitting

COACH = catalog.about("gearit").coach(read_table, assumed("micropython"))


def chance(game, gear, test):
    """The percent chance that the turn ends so. After a leader's gear, the trailer takes its lowest."""
    position = after(game, gear)
    if position.to_move not in (DECK, 0) and game.to_move == game.leader + 1:
        position = after(position, position.legal_moves()[0])
    return 100 * expected(position, test)


def is_true(game, gear, reason):
    car = game.to_move - 1
    stated = int((re.findall(r"(\d+)%", reason) or [0])[0])

    def spins(gear, car=car):
        return chance(game, gear, lambda end: end.line[car] > LIMIT)

    def always(test):
        return chance(game, gear, lambda end: test(end) or max(end.line) > LIMIT) == 100

    def wins(gear):
        return chance(game, gear, lambda end: end.winner == car + 1)

    def risk_is_stated():
        return abs(spins(gear) - stated) < 1 and (spins(gear) > 0) == (stated > 0)

    return {
        "The only gear allowed": lambda: game.legal_moves() == [gear],
        "They spin first": lambda: spins(gear, 1 - car) == 100,
        "Too late to matter": lambda: len({wins(other) for other in game.legal_moves()}) == 1,
        "Wins for certain": lambda: wins(gear) == 100,
        "N% to win this turn": lambda: abs(wins(gear) - stated) < 1,
        "Passes; N% to spin": lambda: risk_is_stated() and always(lambda end: end.leader == car),
        "Passes with no risk": lambda: risk_is_stated() and always(lambda end: end.leader == car),
        "Stays ahead; N% to spin": lambda: risk_is_stated() and gear == 6 and game.leader == car,
        "Keeps up; N% to spin": lambda: risk_is_stated() and always(lambda end: len(set(end.position)) == 1),
        "Runs a N% spin risk": risk_is_stated,
        "Gear 1 takes no points": lambda: gear == 1 and game.options["edition"] == "2" and not spins(1),
        "Fastest with no risk": lambda: not spins(gear) and all(map(spins, game.legal_moves()[-1:])),
        "No risk of a spin": risk_is_stated,
    }[re.sub(r"\d+%", "N%", reason)]()


def test_each_kind_of_reason_is_given_and_true():
    seen = Counter()
    for options in RULE_SETS:
        for game in sample(options, 40) + sample(options, 12, lambda game: game.drawn > 33):
            for gear in game.legal_moves():
                reason = finish(advice.reason(game, gear))
                kind = re.sub(r"\d+%", "N%", reason), options["overtake"]
                seen[kind] += 1
                assert len(reason) <= 25
                if seen[kind] % 40 == 1 and seen[kind] < 130:  # the plain rules are slow
                    assert is_true(game, gear, reason), reason
    assert len({reason for reason, _ in seen} - {"They spin first"}) == 12


def test_a_leader_who_must_spin_is_said_to():
    game = record.read("game gearit\ndeck real\n" + "g1 g1 - " * 28 + "g1 g1 J " * 4 + "g6").game
    assert finish(advice.reason(game, 1)) == "They spin first" and is_true(game, 1, "They spin first")


@pytest.mark.parametrize("options", RULE_SETS, ids=name)
def test_the_chip_and_numpy_see_the_same_features(options):
    for game in sample({**options, "laps": "2"}, 30):
        races = Races.like(game, 1, np.random.default_rng(0))
        assert odds.features(game) == fitting.features(races)[0].tolist()


def test_the_mistakes_that_it_names_are_mistakes_by_the_exact_solver():
    found = accuracy.measure({}, 6)
    assert found.true_mistakes > 0.97 and found.found_mistakes > 0.9
    assert found.cost_error < 2 and found.luck_error < 8 and found.wrong_luck == 0


def test_a_fitted_network_is_read_as_it_was_taught(monkeypatch):
    def teacher(races):
        return np.tile(np.linspace(0.2, 0.7, 6), (len(races), 1)) + races.line[0][:, None] * 0.04

    monkeypatch.setattr(fitting, "EPOCHS", 60)
    table = fitting.Student(fitting.lessons(RULE_SETS[0], teacher, 400)).study()

    def read(name, offset, into):
        into[:] = table[offset : offset + len(into)]

    game = record.read("game gearit\ndeck real\ng3 g3 K Q -").game
    found = finish(odds.chances(game, read))
    assert list(found.values()) == pytest.approx([320, 420, 520, 620, 720, 820], abs=30)


def test_the_guard_speaks_only_of_a_risk_that_a_better_gear_avoids():
    warnings = 0
    for game in sample(RULE_SETS[0], 25, lambda game: game.line[game.to_move - 1] > 2):
        for gear in game.legal_moves():
            if warning := advice.warning(game, gear, read_table):
                warnings += 1
                assert finish(COACH.judge(game, gear)).better != NO_MOVE
                if warnings < 6:
                    assert is_true(game, gear, f"Runs a {warning.split()[3]} spin risk")
    assert 5 < warnings < 75


def test_the_light_guard_asks_when_the_full_one_does_and_not_much_more():
    computer = catalog.opponent("gearit", read_table, "circuitpython")
    said = [
        (advice.warning(game, gear, read_table), advice.light_warning(game, gear, lambda: computer))
        for options in RULE_SETS
        for game in sample(options, 10)
        for gear in game.legal_moves()
    ]
    agreed = sum(full == light != "" for full, light in said)
    full, light = (sum(map(bool, warnings)) for warnings in zip(*said, strict=True))
    assert agreed > 0.95 * full > 50 and light < 1.5 * full


def test_hindsight_tells_a_fatal_gear_from_the_cards():
    match = record.read("game gearit\ndeck real\ng6 g1 - K K Q - -  g1 g3 J - -")
    found = Hindsight(COACH, match)
    list(found.search())
    at, verdict = found.mistakes[-1]
    assert (at, verdict.better) == (9, 1)
    assert "to spin" in verdict.reason and match.game.winner == 1

    match = record.read("game gearit\ndeck real\ng5 g4 K K K K -")
    found = Hindsight(COACH, match)
    list(found.search())
    assert found.remarks() == ["Skill: P1 1/1, P2 1/1", "The cards favoured P2"]
    assert found.luck == pytest.approx(-50, abs=3)
