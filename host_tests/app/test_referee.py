"""The referee, with no screen."""

import pytest

from glovebox_engine import record
from glovebox_engine.game import IllegalMove
from glovebox_engine.gearit.rules import GearIt
from glovebox_engine.match import Match
from glovebox_firmware.referee import NO_MOVE, Referee, SavingReferee
from glovebox_firmware.saves.saved import AIDED, UNDO, SavedGame
from glovebox_firmware.saves.saves import Saves
from glovebox_tools.analysis.advice import device_move
from glovebox_tools.simulator.device import memory_store
from glovebox_tools.simulator.port import SimulatorPort


@pytest.fixture
def port():
    return SimulatorPort(memory_store())


def test_it_says_what_a_move_did(port):
    referee = Referee(record.read("game gearit\ng1 g2"), port)
    played = referee.play(referee.due())
    assert (played.before.drawn, played.after.drawn, len(played.trace)) == (0, 1, 3)
    with pytest.raises(IllegalMove):
        referee.play(3)
    assert referee.last is played and referee.game.trace is None


@pytest.mark.parametrize(
    ("text", "due"),
    [("", NO_MOVE), ("deck real\ng1 g1", NO_MOVE), ("gearbox straights\ng2 g1 7H QS", 2)],
)
def test_only_dealt_cards_and_forced_moves_come_by_themselves(port, text, due):
    assert Referee(record.read("game gearit\n" + text), port).due() == due


def test_the_computer_thinks_in_slices_at_its_seats_level(port):
    referee = Referee(Match("gearit", seed=5), port, (1, 0))
    referee.begin_thinking()
    slices = iter(referee.think, None)
    assert next(slices) == NO_MOVE
    assert next(move for move in slices if move != NO_MOVE) == device_move(referee.match, 1, port.runtime, 5)


def test_undo_stops_only_at_a_persons_choices(port):
    referee = Referee(record.read("game gearit\ngearbox straights\ng2 g1 7H QS g2 g3 8H"), port, (0, 2))
    assert [referee.decision(7, -1), referee.decision(0, -1), referee.decision(0, 1)] == [0, -1, -1]


def test_moves_and_undo_reach_the_saves_only_when_asked(port):
    saves = Saves(port.store)
    saves.start(SavedGame.of(record.read("game easypass\nb2 e2 c4"), (0, 0), 0))
    referee = SavingReferee(saves, port)
    referee.undo(1)
    referee.play(referee.game.legal_moves()[-1])
    assert len(Saves(port.store).current.moves) == 3
    referee.save()
    stored = Saves(port.store).current
    assert stored.moves == referee.match.moves and stored.flags == AIDED | UNDO


def test_going_back_replays_no_more_in_lap_nine_than_in_lap_one(port, monkeypatch):
    referee = Referee(Match("gearit", {"laps": "9"}), port)
    while not referee.game.is_over:
        referee.play(max(1, referee.due()))
    replayed, apply = [], GearIt.apply
    monkeypatch.setattr(GearIt, "apply", lambda game, move: replayed.append(move) or apply(game, move))
    for count in (1079, 1071, 40, 15):
        replayed.clear()
        referee.undo(count)
        assert len(replayed) < 32
