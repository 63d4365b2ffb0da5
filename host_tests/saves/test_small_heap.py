"""No save depends on a large free block, or on the memory that a game is using."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from app.player import DATA, Player
from glovebox_firmware.port import IN_GAME
from glovebox_firmware.saves import nvm_rewrite
from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.saves.recover import LOSSES
from glovebox_firmware.saves.saves import FAILING, Saves
from glovebox_tools.emulator.saved import nearly_full, store_with
from saves.in_small_holes import save
from saves.media import ERASED, Nvm, flip
from saves.table import EASYPASS, Table, evening, facts, longest_race, run, state

HERE = Path(__file__).parent


def stored(name):
    return (DATA / name).read_bytes().rstrip(b"\xff")


def after_the_longest_race():
    table = Table(Saves(store := Nvm().store()))
    run(evening(table, 1, count=9))
    run(longest_race(table))
    table.start(EASYPASS)
    table.play(20)
    return nearly_full(next(store.logs()), 0)


LOGS = {
    "format 1": lambda: stored("faults/nvm-format1-ten-moves.bin"),
    "format 1, full": lambda: stored("saves/v1/circuitpython.nvm"),
    "format 1, damaged": lambda: flip(stored("saves/v1/circuitpython.nvm"), 300),
    "nearly full": lambda: stored("faults/nvm-format2-nearly-full.bin"),
    "damaged": lambda: flip(stored("faults/nvm-format2-nearly-full.bin"), 900),
    "the longest race": after_the_longest_race,
}


@pytest.mark.parametrize("kind", ["nvm", "files"])
@pytest.mark.parametrize("name", LOGS)
def test_a_heap_of_small_holes_stores_what_a_roomy_one_does(micropython, chip_tree, tmp_path, kind, name):
    log, path = LOGS[name](), tmp_path / "saves"
    if kind == "nvm":
        path.write_bytes(log.ljust(4096, b"\xff"))
    else:
        FileStore(str(path)).begin(log)
    done = subprocess.run(
        [micropython, "-X", "heapsize=400K", HERE / "in_small_holes.py", kind, path],
        env={"MICROPYPATH": os.fspath(chip_tree)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    all_saved, written = json.loads(done.stdout)
    save(roomy := Saves(store_with(log, "circuitpython" if kind == "nvm" else "micropython")))
    cramped = Saves(store_with(bytes.fromhex(written)))
    assert all_saved and not written.startswith(log.hex()[:-4])
    assert (state(cramped), cramped.note(1, 1)) == (state(roomy), bytes(50))
    assert list(map(facts, cramped.page(0, 2))) == list(map(facts, roomy.page(0, 2)))


def test_a_cut_while_the_sector_is_written_in_quarters_is_told(nvm, monkeypatch):
    def small(size):
        if size > 1024:
            raise MemoryError
        return bytearray(size)

    monkeypatch.setattr(nvm_rewrite, "bytearray", small, raising=False)
    nvm.restore(after_the_longest_race().ljust(4096, b"\xff"))
    image, saves = nvm.image(), Saves(nvm.store())
    before = state(saves)
    saves.settings.speed = 0
    saves.save_settings()
    assert nvm.erases == 4 and saves.all_saved
    nvm.stride = 7
    for _ in nvm.cuts(image):
        found = Saves(nvm.store())
        told = found.problem.startswith(LOSSES) or nvm.image() == ERASED
        assert told or state(found) in (before, state(saves))
    assert state(found) == state(saves)


def crowd(player, monkeypatch, when):
    """Writes find no memory for as long as `when` says so."""
    for name in ("append", "begin"):

        def write(data, plain=getattr(player.port.store, name)):  # noqa: B008
            if when():
                raise MemoryError
            plain(data)

        monkeypatch.setattr(player.port.store, name, write)


def test_a_save_that_finds_no_memory_is_made_with_the_game_closed(monkeypatch):
    player = Player().start("GearIt", right="club").press("2")
    count = len(player.match.moves)
    crowd(player, monkeypatch, lambda: player.app.depth > 1)
    assert player.press("2").screen == "Play" and player.app.saves.all_saved
    assert player.power_cycle().pick("Continue").match.moves == player.match.moves
    assert len(player.match.moves) > count


def test_outside_a_game_it_is_made_on_the_way_home(monkeypatch):
    player = Player().pick("Settings")
    crowd(player, monkeypatch, lambda: player.app.depth > 1)
    assert player.press("right").screen == "Home"
    assert player.power_cycle().app.settings.brightness == 3


def test_if_that_does_not_help_it_is_told_once_and_play_goes_on(monkeypatch):
    player = Player().start("GearIt")
    crowd(player, monkeypatch, lambda: True)
    assert player.press("2").app.screen.pages == (FAILING,)
    game = player.press("ok").app.screen
    assert player.press("2").app.screen is game and not player.app.saves.all_saved


@pytest.mark.parametrize("crowded", [False, True])
def test_a_new_log_that_leaves_a_game_too_little_gives_the_port_its_turn(crowded):
    player, asked = Player().start("GearIt"), []
    player.port.is_crowded, player.port.make_room = lambda: crowded, asked.append
    player.press("2")
    player.port.store.room = 0
    assert not asked and player.press("2").screen == "Play"
    assert asked == [IN_GAME] * crowded and player.app.saves.all_saved


def test_a_save_with_no_room_comes_back_to_a_game_that_was_closed_for_the_settings(monkeypatch):
    player = Player().start("GearIt").press("2")
    player.port.is_short = lambda: True
    player.press("back").pick("Settings")
    crowd(player, monkeypatch, lambda: type(player.app.screen).__name__ == "SettingsMenu")
    assert player.press("right").screen == "Play" and player.app.saves.all_saved
