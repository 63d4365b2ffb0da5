import pytest

from gearit_opponent.positions import RULE_SETS, after, expected, name, sample
from glovebox_engine import record
from glovebox_engine.gearit.risk import spin_risk
from glovebox_engine.gearit.rules import LIMIT


def true_risk(game, gear):
    car = game.to_move - 1
    game = after(game, gear)
    if car == game.leader and game.to_move == 2 - car:
        game = after(game, game.legal_moves()[0])
    return expected(game, lambda end: end.line[car] > LIMIT)


@pytest.mark.parametrize("options", [o for o in RULE_SETS if o["gearbox"] == "free"], ids=name)
def test_risk_is_the_share_of_deals_that_spin_the_car(options):
    games = sample(options, 3) + sample(options, 10, lambda game: game.drawn > 32)
    games += sample({**options, "laps": "2"}, 6, lambda game: 35 <= game.drawn < 40)
    for game in games:
        for gear in game.legal_moves():
            truth, shown = true_risk(game, gear) * 100, spin_risk(game, gear)
            if truth in (0, 100):
                assert shown == truth
            else:
                assert abs(shown - min(99, max(1, truth))) <= 0.501


def test_a_trailer_that_copies_the_leader_cannot_be_the_one_to_spin():
    assert spin_risk(record.read("game gearit").game, 6) == 3
    assert spin_risk(record.read("game gearit\ng6").game, 6) == 0
