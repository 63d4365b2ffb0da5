"""The benchmark command."""

import importlib.util
import sys
from pathlib import Path

import numpy as np
import pytest

from easypass_opponent.positions import before_end
from glovebox_engine.easypass.exchanges import repeats_a_queue
from glovebox_engine.easypass.rules import COLOUR
from glovebox_engine.opponent import CHAMPION
from glovebox_tools.analysis.intervals import interval
from glovebox_tools.analysis.solvers.prover import after
from glovebox_tools.cli import main
from glovebox_tools.commands import matches
from glovebox_tools.lab.matches import foresight, peers, playouts
from glovebox_tools.lab.matches.earlier import Earlier
from glovebox_tools.lab.matches.players import Beginner, Level
from glovebox_tools.lab.matches.referee import Referee


def test_intervals_are_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(30, 30) == pytest.approx((0.8865, 1), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_seats_alternate_and_wins_go_to_the_player_not_the_seat():
    turns = []

    class Watched(Beginner):
        def choose(self, game, seed):
            move = super().choose(game, seed)
            turns.append((game.to_move, game.tiles == 8 and bool(after(game, move).winner)))
            return move

    results = []
    for number, (won, drives) in enumerate(
        Referee(Watched(False), Beginner(False), {"blues": "0"}).results(8, 1)
    ):
        assert (drives + 8) // 2 <= len(turns) <= (drives + 9) // 2
        assert {seat for seat, _ in turns} == {1 + number % 2}
        assert won == turns[-1][1]
        results.append(won)
        turns.clear()
    assert set(results) == {True, False}


def test_a_match_is_repeatable_and_a_missed_target_fails_the_command(capsys, monkeypatch):
    assert main(["matches", "careful:careless", "--games", "4"]) == 0
    first = capsys.readouterr().out
    assert "4 of 4" in first
    monkeypatch.setitem(matches._CARD, "careless:careful", (0.5, 1))
    assert main(["matches", "careful:careless", "careless:careful", "--games", "4"]) == 1
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == first.splitlines()[0]
    assert lines[1].endswith("MISSES 50% to 100%")


def test_chances_are_counted_by_lead(capsys):
    assert main(["matches", "--chances", "--games", "1"]) == 0
    assert capsys.readouterr().out.splitlines()[-1].split()[:6] == ["Proved", "to", "win", "1", "of", "1"]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("champion", "is not two players"),
        ("club:nobody", "is not two players"),
        ("--games 0", "--games must"),
        ("--seconds nan", "--seconds must"),
        ("--chances club:rookie", "leave out the players"),
        ("--simulations 1", "--simulations must"),
        ("club:earlier", "name its folder"),
        ("club:earlier --earlier nowhere", "not a checkout"),
        ("club:easyai", "install glovebox-games[peers]"),
    ],
)
def test_bad_input_gets_one_sentence(capsys, monkeypatch, words, complaint):
    monkeypatch.setitem(sys.modules, "easyAI", None)
    assert main(["matches", *words.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line


def test_another_checkouts_champion_is_loaded_beside_this_one(monkeypatch):
    monkeypatch.setattr("glovebox_tools.lab.matches.earlier.speed_up", lambda *_, keep: None)
    ours = sys.modules["glovebox_engine.easypass.opponent"]
    twin, game = Earlier(Path(__file__).parents[2], "circuitpython"), before_end(1, "any", 20)
    assert sys.modules["glovebox_engine.easypass.opponent"] is ours
    assert not isinstance(twin._driver, ours.Driver)
    assert twin.choose(game, 5) == Level(CHAMPION, "circuitpython").choose(game, 5)


def test_more_work_proves_a_result_no_later(monkeypatch):
    monkeypatch.setattr(foresight, "TIMES", 4)
    (sight,) = foresight.sights(1, 1, {"blues": "1"})
    assert 0 < sight.by_runtime["circuitpython"] < sight.by_runtime["micropython"] <= sight.with_more_work


@pytest.mark.parametrize("entry", ["any", "own"])
def test_the_playouts_have_the_rules_moves(entry):
    found = np.empty((200, 3), dtype=np.int64)
    drives = getattr(playouts._drives, "py_func", playouts._drives)  # it is plain already without numba
    for plies in range(1, 150, 3):
        game = before_end(2, entry, plies)
        count = drives(game.cars, game.gaps, game.beside, game.queues, game.own_lane, found)
        legal = [move for move in game.legal_moves() if not repeats_a_queue(game, move >> 2)]
        ends = [game.path(move >> 2)[move & 3] for move in legal]
        expected = [
            (end, after(game, move).cars[end] & ~COLOUR) for move, end in zip(legal, ends, strict=True)
        ]
        assert sorted(map(tuple, found[:count, 1:].tolist())) == sorted(expected)


@pytest.mark.parametrize(
    ("peer", "budget", "module"), [(peers.OpenSpiel, 200, "pyspiel"), (peers.EasyAI, 0.2, "easyAI")]
)
def test_a_peer_takes_a_win_from_either_seat(peer, budget, module, need):
    need(importlib.util.find_spec(module), module)
    player, games = peer(budget), [before_end(seed, "any", 1) for seed in range(8)]
    assert {game.to_move for game in games} == {1, 2}
    for game in games:
        assert after(game, player.choose(game, 0)).winner == game.to_move
