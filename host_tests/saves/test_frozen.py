"""Saves written by format version 1. Every later version must open them: never regenerate these files."""

import json
import shutil
from pathlib import Path

import pytest

from glovebox_engine import record
from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.saves.nvm import NvmStore
from glovebox_firmware.saves.saved import SavedGame
from glovebox_firmware.saves.saves import Saves
from saves.table import GEARIT, Table, facts, state

FROZEN = Path(__file__).parents[1] / "data" / "saves" / "v1"


def described(saved):
    """A game in words, so that renumbering a move or an option shows up."""
    words = " ".join(record.write(saved.match()).split())
    return {
        "seed": saved.seed,
        "seats": [*saved.seats],
        "first": saved.first,
        "winner": saved.winner,
        "record": words,
    }


@pytest.fixture(params=["circuitpython", "micropython"])
def sample(request, tmp_path):
    expected = json.loads((FROZEN / f"{request.param}.json").read_text())
    if request.param == "circuitpython":
        return NvmStore(bytearray((FROZEN / "circuitpython.nvm").read_bytes())), expected
    return FileStore(str(shutil.copytree(FROZEN / "micropython", tmp_path / "saves"))), expected


def test_exact_contents(sample):
    store, expected = sample
    saves = Saves(store)
    assert saves.problem == ""
    assert {name: getattr(saves.settings, name) for name in expected["settings"]} == expected["settings"]
    assert [[list(saves.tally(game, level)) for level in range(4)] for game in (0, 1)] == expected["tally"]
    assert [described(saved) for saved in (saves.current, *saves.past())] == expected["games"]
    assert saves.current.match().next_card() == expected["next_card"]


def test_play_goes_on_from_them(sample):
    store, _ = sample
    table = Table(saves := Saves(store))
    last = facts(saves.current)
    table.start(GEARIT)
    table.play(9)
    again = Saves(store)
    assert (state(again), facts(again.recent()[0]), again.problem) == (state(saves), last, "")


def test_the_manual_shows_the_bytes_that_are_written():
    nvm = bytearray(b"\xff" * 4096)
    saves = Saves(NvmStore(nvm))
    saves.start(SavedGame(GEARIT, b"\0\1", 0x12345678, (0, 2), 0))
    saves.current.moves.extend((3, 2))
    saves.sync(0)
    saves.current.moves.pop()
    saves.sync(1)
    manual = (Path(__file__).parents[2] / "docs" / "saves.md").read_text(encoding="utf-8")
    example = manual.split("```hex\n")[1].split("```")[0]
    assert bytes.fromhex("".join(line.split("#")[0] for line in example.splitlines())) == nvm.rstrip(b"\xff")
