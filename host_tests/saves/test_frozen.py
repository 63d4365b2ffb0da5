"""Saves in each format version. Every later version must open them: never regenerate these files."""

import json
import shutil
from pathlib import Path

import pytest

from glovebox_engine import rating, record
from glovebox_firmware.saves import log, rollover
from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.saves.nvm import NvmStore
from glovebox_firmware.saves.players import everyone, rivals
from glovebox_firmware.saves.saved import AIDED, DAMAGED, FOLLOWS, HINTS, SIGNALS, SavedGame
from glovebox_firmware.saves.saves import Saves
from glovebox_firmware.saves.standing import Ledger
from saves.media import flip
from saves.table import GEARIT, Table, facts, state

FROZEN = Path(__file__).parents[1] / "data" / "saves"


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


@pytest.fixture(params=["v1/circuitpython", "v1/micropython", "v2/circuitpython", "v2/micropython"])
def sample(request, tmp_path):
    expected = json.loads((FROZEN / f"{request.param}.json").read_text())
    if request.param.endswith("circuitpython"):
        return NvmStore(bytearray((FROZEN / f"{request.param}.nvm").read_bytes())), expected
    return FileStore(str(shutil.copytree(FROZEN / request.param, tmp_path / "saves"))), expected


def test_exact_contents(sample):
    store, expected = sample
    saves = Saves(store)
    assert saves.problem == ""
    assert {name: getattr(saves.settings, name) for name in expected["settings"]} == expected["settings"]
    assert [[list(saves.tally(game, level)) for level in range(4)] for game in (0, 1)] == expected["tally"]
    assert [described(saved) for saved in (saves.current, *saves.past())] == expected["games"]
    assert saves.current.match().next_card() == expected["next_card"]


def test_what_version_2_adds():
    saves = Saves(NvmStore(bytearray((FROZEN / "v2/circuitpython.nvm").read_bytes())))
    assert (saves.current.series, saves.current.flags) == ((3, 1, 2), AIDED | FOLLOWS)
    assert (saves.note(GEARIT, 0), saves.draws(0x2ABCDEF0, 14)) == (b"\1\2\3", 1)


def test_players_cups_and_waiting_games():
    saves = Saves(NvmStore(bytearray((FROZEN / "v2/family.nvm").read_bytes())))
    ledger = Ledger(saves)
    assert [
        (it.id, it.name, it.colour, it.help, rating.figure(ledger.rating(GEARIT, it.id)))
        for it in everyone(saves)
    ] == [
        (1, "Mum", 0, HINTS, 689),
        (2, "Pip", 7, HINTS | SIGNALS, 300),
        (3, "Dad", 2, HINTS, 300),
    ]
    games = [
        (it.label, it.player(1), it.player(2), it.winner, it.match().resigned) for it in saves.page(0, 9)
    ]
    assert games == [(4, 3, 0, 0, 0), (5, 1, 0, 0, 0), (3, 3, 2, 2, 1), (2, 1, 3, 2, 0), (1, 1, 0, 1, 0)]
    series, league = ledger.contests
    assert (series.score(), series.entrants) == ((3, 0, 1), [(0, 1), (0, 3)])
    assert (league.score(), league.table()[0], league.game()[0]) == ((0, 2, 3), 2, 1)
    assert [row[0] for row in ledger.waiting] == [5] and rivals(saves, 2) == {3: [1, 0, 0, 0, 0, 0]}


def test_a_flipped_bit_in_an_old_version_1_log_is_reported_and_later_games_are_found(tmp_path):
    folder = shutil.copytree(FROZEN / "v1/micropython", tmp_path / "saves")
    whole = [facts(saved) for saved in Saves(FileStore(str(folder))).page(0, 99)]
    data = (folder / "logs/1").read_bytes()
    for at in range(0, len(data), 37):
        (folder / "logs/1").write_bytes(flip(data, at, at % 8))
        saves = Saves(FileStore(str(folder)))
        sound = [facts(saved) for saved in saves.page(0, 99) if not saved.flags & DAMAGED]
        assert all(game in whole for game in sound) and len(sound) >= len(whole) - 2
        assert saves.problem or sound == whole


def test_a_flipped_bit_in_version_1_nvm_is_reported_and_can_be_played_on_from():
    data = (FROZEN / "v1/circuitpython.nvm").read_bytes()
    whole = [facts(saved) for saved in Saves(NvmStore(bytearray(data))).page(0, 99)]
    for at in range(len(log.HEADER), len(data.rstrip(b"\xff")), 31):
        saves = Saves(store := NvmStore(bytearray(flip(data, at, at % 8))))
        assert saves.problem or [facts(saved) for saved in saves.page(0, 99)] == whole
        assert all(facts(saved) in whole for saved in saves.past() if not saved.flags & DAMAGED)
        Table(saves).start(GEARIT)
        assert (state(Saves(store)), Saves(store).problem) == (state(saves), "")


def test_version_1_logs_age_out_and_are_counted(tmp_path, monkeypatch):
    monkeypatch.setattr(rollover, "LOGS_KEPT", 2)
    store = FileStore(str(shutil.copytree(FROZEN / "v1/micropython", tmp_path / "saves")))
    saves = Saves(store)
    games = [vars(saved) for saved in saves.page(0, 99)]
    saves.keep(GEARIT, 0, b"the first save")
    assert 0 < saves.dropped < len(games) - 1
    assert [vars(saved) for saved in Saves(store).page(0, 99)] == games[: -saves.dropped]


def test_play_goes_on_from_them(sample):
    store, expected = sample
    table = Table(saves := Saves(store))
    games = [vars(saved) for saved in saves.page(0, 99)]
    assert [saved["number"] for saved in games] == list(range(len(expected["games"]), 0, -1))
    table.start(GEARIT)
    table.play(9)
    again = Saves(store)
    assert (state(again), again.problem) == (state(saves), "")
    assert [vars(saved) for saved in again.page(1, 99)] == games


def test_the_manual_shows_the_bytes_that_are_written():
    nvm = bytearray(b"\xff" * 4096)
    saves = Saves(NvmStore(nvm))
    saves.start(SavedGame(GEARIT, b"\0\1", 0x12345678, (0, 2), 0))
    saves.current.moves.extend((3, 2))
    saves.sync(0)
    saves.current.moves.pop()
    saves.sync(1)
    manual = (Path(__file__).parents[2] / "docs/development/save-format.md").read_text(encoding="utf-8")
    example = manual.split("```hex\n")[1].split("```")[0]
    assert bytes.fromhex("".join(line.split("#")[0] for line in example.splitlines())) == nvm.rstrip(b"\xff")
