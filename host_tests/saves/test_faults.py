"""Damaged, full, failing and too-new storage."""

import errno
import random
from array import array
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glovebox_firmware.draw.oled import wrap
from glovebox_firmware.saves import files, log, past, recover
from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.saves.recover import CUT, DAMAGED, HEADLESS, NEWER
from glovebox_firmware.saves.saved import ABSENT, BROKEN, TOO_NEW, SavedGame
from glovebox_firmware.saves.saves import FAILING, FLAT, FULL, Saves, dropped_notice
from glovebox_firmware.saves.store import LOW_POWER
from saves.media import Little, Nvm, flip, mangle
from saves.table import EASYPASS, GEARIT, NINE_LAPS, Table, evening, facts, notices, run, state


def assert_usable(medium):
    saves = Saves(medium.store())
    for saved in [saves.current, *saves.past()]:
        with suppress(ValueError):
            assert not saved or saved.match().moves == saved.moves
    table = Table(saves)
    table.start(GEARIT)
    notices(saves)
    table.play(3)
    again = Saves(medium.store())
    assert (state(again), again.problem) == (state(saves), "")


def states_of(medium, games):
    table = Table(Saves(medium.store()))
    return [table.expected()] + [table.expected() for _ in evening(table, games, count=3)]


def test_every_message_fits_the_screen():
    counted = [loss + recover.GAMES_HIT for loss in recover.LOSSES] + [past.DAMAGE]
    texts = [CUT, NEWER, FAILING, FULL, FLAT, BROKEN, TOO_NEW, ABSENT, dropped_notice(999)]
    for text in texts + [text % 999 for text in counted]:
        assert text.isascii() and len(wrap(text)) <= 6, text


def assert_parts_are_earlier(saves, states):
    """Damage may set the settings, the game and each tally back by different amounts, but invents nothing."""
    settings, current, tally = state(saves)
    assert settings in [earlier[0] for earlier in states]
    assert current in [earlier[1] for earlier in states]
    assert all(sum(wins) <= sum(states[-1][2][key]) for key, wins in tally.items())


def test_any_flipped_bit_in_nvm_is_reported_and_gives_an_earlier_state(nvm):
    states = states_of(nvm, 2)
    image = nvm.image()
    for bit in range(8 * len(image.rstrip(b"\xff")) + 64):
        nvm.restore(image)
        nvm.data[bit // 8] ^= 1 << bit % 8
        saves = Saves(nvm.store())
        assert_parts_are_earlier(saves, states)
        assert saves.problem.startswith((CUT, DAMAGED, HEADLESS))
        if bit % 9 == 0:
            assert_usable(nvm)


def test_any_changed_byte_in_a_file_is_reported(disk):
    states = states_of(disk, 2)
    image = disk.image()
    assert len(image["/saves/tail"]) > 2
    for path, content in image.items():
        for at in range(len(content)):
            for bit in (0, 7):
                disk.restore(image | {path: flip(content, at, bit)})
                saves = Saves(disk.store())
                assert_parts_are_earlier(saves, states)
                assert saves.problem.startswith((CUT, DAMAGED, HEADLESS))
                assert_usable(disk)


@pytest.mark.parametrize("kind", ["nvm", "disk"])
def test_mangled_storage_gives_an_earlier_state_and_a_working_device(request, kind):
    medium, rng = request.getfixturevalue(kind), random.Random(7)
    states = states_of(medium, 24)
    image = medium.image()
    for _ in range(200):
        if kind == "nvm":
            medium.restore(mangle(image, rng).ljust(4096, b"\xff")[:4096])
        else:
            paths = [path for path in image if rng.random() < 0.9]
            medium.restore({path: rng.choice((image[path], mangle(image[path], rng))) for path in paths})
        assert_parts_are_earlier(Saves(medium.store()), states)
        assert_usable(medium)


_FIELDS = st.builds(log.field, st.integers(0x82, 0x87), st.lists(st.integers(0, 4), max_size=20).map(bytes))


@settings(max_examples=300)
@given(st.lists(st.binary(max_size=3) | _FIELDS | st.just(*log.pack_game(SavedGame(0, b"", 0, (0, 0), 0)))))
def test_nonsense_with_a_right_check_gives_a_working_device(pieces):
    nvm = Nvm()
    nvm.program(0, log.HEADER + log.seal(b"".join(pieces)))
    assert_usable(nvm)


def test_a_ruined_newest_file_falls_back_on_the_log_before(disk):
    states = states_of(disk, 30)
    disk.files[max(path for path in disk.files if "logs" in path)] = b"ruined"
    saves = Saves(disk.store())
    assert saves.problem == DAMAGED and saves.settings.confirmed and state(saves) in states[100:]


def test_newer_saves_are_never_written_over(medium):
    medium.store().begin(b"GBX\x03\xfc" + b"who knows")
    image = medium.image()
    saves = Saves(medium.store())
    assert saves.problem == NEWER
    saves.problem = ""
    table = Table(saves)
    run(evening(table, 2, count=9))
    assert (medium.image(), saves.problem, state(saves)) == (image, "", table.expected())


@pytest.mark.parametrize(
    ("fault", "message"),
    [(errno.ENOSPC, FULL), (errno.EIO, FAILING), (errno.EROFS, FAILING), (LOW_POWER, FLAT)],
)
def test_a_lasting_fault_is_reported_once_and_saving_catches_up_afterwards(disk, fault, message):
    table = Table(saves := Saves(disk.store()))
    run(evening(table, 2, count=9))
    for _ in range(2):
        disk.fault = fault
        table.start(EASYPASS)
        assert saves.problem == message
        saves.problem = ""
        table.play()
        table.set("speed", 3)
        run(evening(table, 4, count=9))
        assert (saves.problem, saves.all_saved) == ("", False)
        disk.fault = 0
        saves.catch_up()
        assert saves.all_saved
        again = Saves(disk.store())
        assert (state(again), again.problem) == (table.expected(), "")
        assert [facts(saved) for saved in again.past()] == table.history()


def test_a_small_littlefs_drops_no_more_than_it_must_and_says_how_many(monkeypatch):
    little = Little(sectors=14).install(monkeypatch)
    table = Table(saves := Saves(store := little.store()))
    told = []
    for _ in evening(table, 130):
        told += notices(saves)
    counts = [int(notice.split()[6]) for notice in told]
    assert told == [dropped_notice(count) for count in counts]
    assert sum(counts) == saves.dropped == 130 - saves.count() > 0
    assert min(len(data) for data in list(store.logs())[1:]) > 4000
    assert len(store.numbers()) >= 6
    assert state(Saves(little.store())) == table.expected()


@pytest.mark.parametrize("cramped", [False, True])
@pytest.mark.parametrize("modes", [["ab"], ["ab", "wb"]])
def test_a_disk_that_stays_full_does_not_eat_the_old_games(disk, monkeypatch, modes, cramped):
    def full(path, mode, data, write=files._write):
        if mode in modes and data:
            raise OSError(errno.ENOSPC, path)
        write(path, mode, data)

    disk.cramped = cramped
    table = Table(saves := Saves(disk.store()))
    run(evening(table, 70))
    table.start(EASYPASS)
    logs = len(disk.store().numbers())
    monkeypatch.setattr(files, "_write", full)
    for _ in range(40):
        table.play()
    assert len(disk.store().numbers()) >= logs - cramped
    assert bool(saves.dropped) <= cramped
    assert saves.all_saved or FULL in notices(saves)
    assert len(list(Saves(disk.store()).past())) == 70 - saves.dropped


def test_low_batteries_catch_up_without_an_erase(nvm, monkeypatch):
    def flat(data):
        raise OSError(LOW_POWER)

    table = Table(saves := Saves(store := nvm.store()))
    run(evening(table, 1, count=9))
    with monkeypatch.context() as batteries:
        batteries.setattr(store, "append", flat)
        run(evening(table, 2, count=9))
    assert notices(saves) == [FLAT]
    saves.catch_up()
    again = Saves(nvm.store())
    assert (state(again), again.problem, nvm.erases) == (table.expected(), "", 0)
    assert [facts(saved) for saved in again.past()] == table.history()


def test_a_flipped_bit_in_an_old_log_costs_only_the_games_beside_it(disk):
    table = Table(Saves(disk.store()))
    run(evening(table, 24))
    image, path = disk.image(), "/saves/logs/2"
    for at in range(0, len(image[path]), 23):
        disk.restore(image | {path: flip(image[path], at)})
        saves = Saves(disk.store())
        games = saves.page(0, 99)[::-1]
        hit = [saved.number for saved in games if saved.flags]
        assert len(games) == 24 and len(hit) <= 2
        assert all(
            facts(one) == facts(two) for one, two in zip(games, table.games, strict=True) if not one.flags
        )
        assert notices(saves) == ([past.DAMAGE % len(hit)] if hit else [])
        saves.page(0, 99)
        assert not saves.problem


def test_damage_in_the_middle_of_nvm_spares_the_game_in_play(nvm):
    table = Table(Saves(nvm.store()))
    run(evening(table, 4, count=9))
    nvm.restore(flip(nvm.image(), nvm.image().index(log.pack_game(table.games[1])[0][:14]) + 60))
    saves = Saves(nvm.store())
    assert notices(saves) == [DAMAGED + recover.GAMES_HIT % 1]
    assert facts(saves.current) == facts(table.games[-1])
    saves.save_settings()
    saves = Saves(nvm.store())
    assert saves.problem == "" and [saved.number for saved in saves.page(0, 9) if saved.flags] == [2]


def test_a_littlefs_full_of_other_files_says_so_and_keeps_them(little):
    table = Table(Saves(little.store()))
    with little.open("/mine", "wb") as file:
        file.write(bytes(4096 * 21))
    run(evening(table, 1))
    assert (table.saves.problem, state(table.saves)) == (FULL, table.expected())
    assert little.volume.stat("/mine").size == 4096 * 21


def test_worn_nvm_is_reported(nvm, monkeypatch):
    monkeypatch.setattr(nvm, "program", lambda at, data: None)
    table = Table(Saves(nvm.store()))
    table.set("confirmed", 1)
    assert table.saves.problem == FAILING


def test_a_game_too_long_for_a_log_is_refused_without_an_erase(nvm):
    table = Table(saves := Saves(nvm.store()))
    table.start(GEARIT, NINE_LAPS)
    before = table.expected()
    saves.current.moves = array("H", [300] * 2100)
    saves.sync(0)
    assert (saves.problem, nvm.erases, state(Saves(nvm.store()))) == (FULL, 0, before)
    table.start(EASYPASS)
    assert state(Saves(nvm.store())) == table.expected()


def test_a_file_where_the_folder_should_be_is_left_alone(tmp_path):
    (path := tmp_path / "saves").write_text("mine")
    table = Table(Saves(FileStore(str(path))))
    run(evening(table, 1, count=99))
    assert (table.saves.problem, list(table.saves.past()), path.read_text()) == (FAILING, [], "mine")


def test_a_folder_removed_during_play_comes_back(tmp_path):
    table = Table(Saves(FileStore(str(tmp_path / "saves"))))
    table.start(EASYPASS)
    (tmp_path / "saves").rename(tmp_path / "gone")
    table.play()
    assert state(Saves(FileStore(str(tmp_path / "saves")))) == table.expected()


@pytest.mark.parametrize("version", [1, 2])
def test_games_dropped_from_a_disk_that_stays_full_are_not_called_damaged(disk, monkeypatch, version):
    disk.cramped = True
    if version == 1:
        old = Path(__file__).parents[1] / "data/saves/v1/micropython"
        disk.restore({f"/saves/{name}": (old / name).read_bytes() for name in ("tail", "logs/1", "logs/2")})
    table = Table(saves := Saves(disk.store()))
    run(evening(table, 30))
    disk.fault = errno.ENOSPC
    table.start(EASYPASS)
    assert saves.dropped and not saves.all_saved

    again = Saves(disk.store())
    assert version == 1 or again.dropped == saves.dropped
    assert [saved.flags & 0x80 for saved in again.page(0, 99)] == [0] * again.count()
    assert notices(again) == [dropped_notice(saves.dropped)]
