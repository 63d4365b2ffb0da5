import re
from array import array

import pytest

from glovebox_firmware.saves import log, rollover
from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.saves.saved import ABSENT, AIDED, BROKEN, DRAWN, FOLLOWS, TOO_NEW, SavedGame
from glovebox_firmware.saves.saves import Saves
from glovebox_firmware.saves.settings import FIELDS
from saves.media import Little
from saves.table import EASYPASS, GEARIT, NINE_LAPS, Table, evening, facts, longest_race, notices, run, state

ADDED = 0x3FFFFFFF  # the id of a game that is not installed


def test_a_new_device_has_no_problem_and_loading_writes_nothing(medium):
    medium.journal.clear()
    saves = Saves(medium.store())
    assert (saves.problem, saves.current, saves.page(0, 9), saves.settings.confirmed) == ("", None, [], 0)
    saves.sync(0)
    assert not medium.journal


def test_everything_comes_back_over_many_logs(medium):
    table = Table(Saves(medium.store()))
    run(evening(table, 45, count=2))
    saves = Saves(medium.store())
    assert state(saves) == state(table.saves) == table.expected()
    assert bool(saves.problem) == bool(saves.dropped) == medium.store().erases
    past = [facts(saved) for saved in saves.past()]
    assert past == table.history()[: len(past)]
    assert len(past) >= (7 if medium.store().erases else 44)
    assert [facts(saved) for saved in saves.page(1, 3)] == past[:3]


def test_a_real_folder_is_made_and_keeps_a_bounded_number_of_logs(tmp_path, monkeypatch):
    monkeypatch.setattr(rollover, "LOGS_KEPT", 2)
    folder = tmp_path / "not yet" / "sävés"
    table = Table(Saves(FileStore(str(folder))))
    table.set("speed", 0)
    for stray in (".DS_Store", "1 copy", "007", "1²"):
        (folder / "logs" / stray).write_text("not a log")
    run(evening(table, 45))
    assert state(Saves(FileStore(str(folder)))) == table.expected()
    assert len(list((folder / "logs").iterdir())) == 2 + 4


def test_the_undrawn_deck_is_the_same_after_power_off(medium):
    table = Table(Saves(medium.store()))
    table.start(GEARIT, NINE_LAPS)
    table.play(50, gear=1)
    resumed = Saves(medium.store()).current.match()
    assert resumed.game.options["laps"] == "9"
    assert resumed.next_card() == table.match.next_card()


@pytest.mark.parametrize(
    ("seats", "first", "winner", "level", "wins"),
    [
        ((0, 0), 0, 1, 0, (1, 0)),
        ((0, 0), 1, 1, 0, (0, 1)),
        ((0, 0), 1, 2, 0, (1, 0)),
        ((0, 3), 1, 1, 3, (1, 0)),
        ((0, 2), 0, 2, 2, (0, 1)),
        ((1, 0), 0, 1, 1, (0, 1)),
        ((1, 0), 1, 2, 1, (1, 0)),
        ((2, 2), 0, 1, 2, (0, 0)),
    ],
)
def test_a_win_counts_once_and_can_be_taken_back(nvm, seats, first, winner, level, wins):
    saves = Saves(nvm.store())
    saves.start(SavedGame(EASYPASS, b"", 0, seats, first))
    for saves.current.winner, expected in ((winner, wins), (0, (0, 0)), (winner, wins)):
        saves.sync(0)
        assert Saves(nvm.store()).tally(EASYPASS, level) == expected
    saves.start(SavedGame(GEARIT, b"", 0, (0, 0), 0))
    tally = state(Saves(nvm.store()))[2]
    assert tally.pop((EASYPASS, level)) == wins
    assert set(tally.values()) == {(0, 0)}


def test_a_game_may_start_with_moves_and_every_move_value_is_kept(medium):
    saved = SavedGame(200, bytes(range(40)), 0x3FFFFFFF, (3, 0), 1)
    saved.moves, saved.winner = array("H", range(512)), 2
    Saves(medium.store()).start(saved)
    assert facts(Saves(medium.store()).current) == facts(saved)


def test_undo_and_new_moves_in_one_save(medium):
    table = Table(Saves(medium.store()))
    table.start(GEARIT)
    table.play(8, gear=1)
    table.match.rewind(3)
    table.play(5, gear=2)
    assert state(Saves(medium.store())) == table.expected()


def test_saving_what_is_already_stored_writes_nothing(medium):
    table = Table(Saves(medium.store()))
    run(evening(table, 1, count=99))
    medium.journal.clear()
    table.saves.sync(len(table.match.moves))
    table.saves.save_settings()
    assert not medium.journal


def test_settings_that_only_a_later_version_has_are_kept(nvm):
    later = bytes(len(FIELDS)) + b"\7\7"
    saves = Saves(nvm.store())
    saves.settings.pack = lambda: later
    saves.save_settings()
    Table(Saves(nvm.store())).set("confirmed", 1)
    assert nvm.image().rstrip(b"\xff")[: -log.CHECK_SIZE].endswith(b"\1" + later[1:])


@pytest.mark.parametrize("options", [b"", b"\0", b"\0\0\0\0\0\0\0\0"])
def test_options_that_only_one_version_has_may_be_at_their_default(options):
    assert SavedGame(GEARIT, options, 0, (0, 0), 0).match().game.options["laps"] == "1"


@pytest.mark.parametrize(
    ("game", "options", "level", "moves", "why"),
    [
        (99, b"", 0, [], TOO_NEW),
        (0, b"\2", 0, [], TOO_NEW),
        (1, b"\0\0\1", 0, [], TOO_NEW),
        (0, b"", 255, [], TOO_NEW),
        (ADDED, b"", 0, [], ABSENT),
        (0, b"", 0, [7], BROKEN),
        (1, b"", 0, [511], BROKEN),
    ],
)
def test_a_game_that_cannot_be_replayed_says_why(game, options, level, moves, why):
    saved = SavedGame(game, options, 0, (0, level), 0)
    saved.moves.extend(moves)
    with pytest.raises(ValueError, match=why):
        saved.match()


def test_an_absent_games_saves_tally_and_notes_outlast_new_logs(medium):
    saves = Saves(store := medium.store())
    saved = SavedGame(ADDED, b"", 5, (255, 0), 1)
    saved.series = (3, 2, 1)
    saves.start(saved)
    saves.keep(ADDED, 255, bytes(range(128)))
    saved.moves.append(4)
    saved.winner, saved.flags = DRAWN, AIDED | FOLLOWS
    assert not saves.all_saved
    saves.sync(0)
    assert saves.all_saved
    store.room = 0
    saves.start(SavedGame(GEARIT, b"", 0, (0, 0), 0))
    again = Saves(medium.store())
    assert [vars(game) for game in again.page(0, 9)] == [vars(saved)]
    assert (again.tally(ADDED, 255), again.draws(ADDED, 255)) == ((0, 0), 1)
    assert (again.note(ADDED, 255), again.note(GEARIT, 255)) == (bytes(range(128)), b"")


def test_a_note_that_rides_with_a_start_is_stored_with_it_or_not_at_all(medium):
    table = Table(saves := Saves(medium.store()))
    run(evening(table, 1, count=99))
    image = medium.image()
    medium.journal.clear()
    saves.start(SavedGame(EASYPASS, b"", 0, (0, 1), 0), [(GEARIT, 0, b"new")])
    found = set()
    for _ in medium.cuts(image):
        saves = Saves(medium.store())
        found.add((saves.current.number, saves.note(GEARIT, 0), sum(saves.tally(GEARIT, 0))))
    assert found == {(1, b"", 1), (2, b"new", 1)}


def test_pages_cover_every_game_once_and_games_without_moves_are_left_out(disk):
    table = Table(Saves(disk.store()))
    for _ in range(15):
        run(evening(table, 4, count=3))
        table.start(GEARIT)
    saves = Saves(disk.store())
    games = [saved for offset in range(0, 70, 7) for saved in saves.page(offset, 7)]
    assert len(disk.store().numbers()) > 3
    assert (saves.count(), [saved.number for saved in games]) == (60, list(range(60, 0, -1)))
    assert [facts(saved) for saved in games] == table.history()


@pytest.mark.parametrize(("game", "fewest"), [(GEARIT, 15), (EASYPASS, 4)])
def test_nvm_drops_games_in_batches_and_counts_them(nvm, game, fewest):
    table = Table(saves := Saves(nvm.store()))
    told, held = [], []
    for _ in range(60):
        table.start(game)
        told += [int(re.search(r"\d+", notice)[0]) for notice in notices(saves)]
        held += [saves.count()] if told else []
        table.play(999)
    print(f"{min(held)} to {max(held)} old games held; {len(told)} notices in 60 games")
    assert sum(told) == saves.dropped == 60 - saves.count()
    assert min(told) > 1 and min(held) >= fewest


def test_a_notice_of_dropped_games_outlasts_a_power_cut_until_it_is_shown(nvm):
    table = Table(saves := Saves(nvm.store()))
    while not saves.dropped:
        run(evening(table, 1, count=99))
    table.saves = Saves(nvm.store())
    assert notices(table.saves) == [saves.problem]
    table.set("speed", 2)
    assert Saves(nvm.store()).problem == ""


def test_a_move_costs_four_bytes_however_long_the_race(nvm):
    table = Table(Saves(nvm.store()))
    table.start(GEARIT, NINE_LAPS)
    nvm.journal.clear()
    for _ in range(1000):
        table.play(gear=1)
    assert {len(data) for _, data in nvm.journal} == {4}


def test_nvm_is_erased_only_between_ordinary_games(nvm):
    table = Table(Saves(nvm.store()))
    erases = 0
    for _ in evening(table, 60):
        assert nvm.erases == erases or not table.match.moves
        erases = nvm.erases
    assert erases > 3


def test_the_longest_race_erases_nvm_once_and_keeps_old_games(nvm):
    table = Table(Saves(nvm.store()))
    run(evening(table, 2))
    run(longest_race(table))
    assert nvm.erases == 1
    assert [facts(saved) for saved in Saves(nvm.store()).past()] == table.history()


@pytest.mark.parametrize(("kind", "most"), [("nvm", 0.6), ("little", 10)])
def test_erases_per_hundred_moves(request, monkeypatch, kind, most):
    medium = Little(sectors=352).install(monkeypatch) if kind == "little" else request.getfixturevalue(kind)
    table = Table(Saves(medium.store()))
    medium.erases = moves = 0
    for n in range(100):
        table.start(n % 2)
        while not table.match.game.winner:
            table.play()
            moves += 1
    print(f"{kind}: {medium.erases * 100 / moves:.2f} erases per 100 moves, over {moves} moves")
    print(f"{kind}: {len(list(table.saves.past()))} of 99 old games kept")
    assert 0 < medium.erases * 100 / moves < most


def test_a_setting_that_begins_a_log_between_a_move_and_its_sync(medium):
    table = Table(Saves(store := medium.store()))
    table.start(GEARIT)
    table.match.play(3)
    store.room = 0
    table.set("speed", 2)
    table.saves.sync(0)
    assert list(Saves(medium.store()).current.moves) == [3]


def test_the_longest_race_erases_nvm_at_most_three_times_however_full_it_starts(nvm):
    table = Table(Saves(store := nvm.store()))
    run(evening(table, 20, count=9))
    while store.room > 1330:  # just short of making room at the start
        table.set("speed", table.saves.settings.speed ^ 1)
    nvm.erases = 0
    run(longest_race(table))
    assert 1 <= nvm.erases <= 3
    assert state(Saves(nvm.store())) == table.expected()
