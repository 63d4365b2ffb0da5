"""Players by name, and the help that each has."""

import shutil

import pytest

from app.player import DATA
from family.household import Household, household
from glovebox_engine import rating, record
from glovebox_engine.easypass import notation
from glovebox_engine.easypass.exchanges import scoring_move
from glovebox_engine.easypass.puzzles import Puzzle
from glovebox_engine.gearit.grade import grade
from glovebox_firmware.draw.colours import AMBER, GREEN, RED
from glovebox_firmware.saves import players, roster, standing
from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.saves.records import to_record
from glovebox_firmware.saves.saved import FIRST
from glovebox_tools.files import read_table
from glovebox_tools.simulator.autoplay import presses_for

NEW = rating.figure(b"")


def test_a_name_is_picked_or_spelt_and_outlasts_the_power():
    box = household().pick("Players", "New player", "Dad", "New player", "Spell a name")
    box.press("ok right right ok back left ok up ok")  # A, c, rubbed out, b
    assert [each.name for each in players.everyone(box.power_cycle().saves)] == ["Dad", "Ab"]


@pytest.mark.parametrize("name", ["", "Annabella", "\u0416enya", "a#b", "mum", "P1", "Champion", "guest"])
def test_a_name_that_would_be_cut_or_confused_is_refused(name):
    saves = household("Mum").saves
    assert roster.refusal(saves, name) and not roster.refusal(saves, "Mum", FIRST)


@pytest.mark.parametrize(("runtime", "most"), [("micropython", 8), ("circuitpython", 5)])
def test_the_list_takes_only_so_many(runtime, most):
    box = household(runtime=runtime).pick("Players")
    while box.app.screen.entries[-1].label == "New player":
        box.pick("New player").press("down ok")
    everyone = players.everyone(box.saves)
    assert len({each.colour for each in everyone}) == len({each.picture for each in everyone}) == most


def test_each_has_their_own_rating():
    box = household("Mum", "Pip").sit("Mum", "adaptive").race(1)
    assert box.says("MUM WINS") and box.figure("Mum") > NEW == box.figure("Pip")
    mums = box.figure("Mum")
    assert max(box.sit("Pip", "adaptive").saves.current.seats) == rating.level_for(b"")
    box = box.resign().power_cycle()
    assert box.figure("Pip") < NEW < box.figure("Mum") == mums


def test_a_player_keeps_their_colour_and_seat_at_a_rematch():
    def colour(number):
        return bytes(box.app.screen.cast.colours[0][3 * number - 3 : 3 * number])

    box = household("Mum", "Pip").sit("Mum", "Pip")
    before = {box.app.screen.cast.names[number - 1]: colour(number) for number in (1, 2)}
    box.race(1).pick("Rematch")
    assert box.app.screen.cast.names == ("Pip", "Mum") and box.saves.current.first == 1
    assert before == {"Pip": colour(1), "Mum": colour(2)}


def test_names_are_in_the_result_the_list_the_record_and_each_players_own():
    box = household("Mum", "Pip").sit("Mum", "Pip").race(2)
    assert box.says("PIP WINS")
    assert record.read(to_record(box.saves.current, box.saves)).names == ("Mum", "Pip")
    assert box.home().pick("Past games").press("down").says("1 GearIt: Pip won") and box.says("Mum v Pip")
    assert box.home().pick("Players", "Pip", "Ratings").press("ok ok").says("v Mum 1-0")


def test_renaming_keeps_everything_and_deleting_asks_first():
    box = household("Mum", "Pip").sit("Pip", "rookie").race(1)
    earned = box.figure("Pip")
    box = box.home().pick("Players", "Pip", "Rename", "Fox").power_cycle()
    assert box.figure("Fox") == earned > NEW
    assert box.pick("Players", "Fox", "Delete").press("ok").id_of("Fox")
    box.pick("Delete", "Yes, delete").pick("New player", "Fox")
    assert box.sit("Mum", "guest").figure("Fox") == NEW and box.saves.count() == 1


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_what_a_release_stored_goes_to_the_first_player(version, tmp_path):
    box = Household(FileStore(str(shutil.copytree(DATA / "saves" / version / "micropython", tmp_path / "a"))))
    book = players.Book(box.saves, 1, FIRST)
    book.rating, book.puzzles = b"\x20\x03\x04", b"\x15"
    box.saves.keep_all(book.notes())
    wins = sum(box.saves.tally(game, level)[0] for game in (0, 1) for level in range(1, 25))
    box.pick("Players", "New player", "Gran", "New player", "Pip")
    ledger = standing.Ledger(box.saves)
    gran, pip = [players.Book(ledger, 1, box.id_of(name)) for name in ("Gran", "Pip")]
    assert (gran.rating, gran.puzzles, pip.rating, pip.puzzles) == (book.rating, book.puzzles, b"", b"")
    assert sum(players.Book(ledger, game, FIRST).record[0] for game in (0, 1)) == wins > 0


def test_each_has_their_own_puzzles():
    box = household("Mum", "Pip").pick("Puzzles").set("Player", "Pip").pick("Start").press("ok")
    box.press(presses_for(box.app, Puzzle(read_table, 0).solution()))
    box = box.power_cycle().pick("Puzzles")
    assert box.says("0/200") and box.set("Player", "Pip").says("1/200")


def test_starting_takes_no_more_presses_with_players():
    for box in (household(), household("Mum", "Pip")):
        assert box.press("down ok ok ok").screen == "Play"
    assert set(box.app.screen.cast.names) == {"Mum", "Pip"}


def helped(**switches):
    """Pip, on the left, has these kinds of help, and Mum has none."""
    box = household("Mum", "Pip").pick("Players", "Mum").set("Hints", "off").press("back").pick("Pip")
    for label, value in switches.items():
        box.set(label.replace("_", " ").capitalize(), value)
    return box.sit("Pip", "Mum", deck="dealt")


def test_hints_and_the_guard_belong_to_one_side():
    box = helped(guard="on")
    assert box.press("back").says("Hint") and box.press("back 6").screen == "Guard"
    box.press("back 1")
    assert not box.press("back").says("Hint") and box.press("back 6").screen != "Guard"


def lamps(box):
    view = box.app.screen.view
    cells = box.app.display.cells
    return [
        colour for colour, at in zip((GREEN, AMBER, RED), view.SIGNALS, strict=True) if cells[at[0]] == colour
    ]


def test_the_lights_grade_each_gear_for_their_player_alone():
    box = helped(warning_lights="on")
    seen = [lamps(box)] + [lamps(box.press("up")) for _ in range(5)]
    assert seen == [[(GREEN, AMBER, RED)[grade(box.match.game, gear)]] for gear in range(1, 7)]
    assert seen[0] == [GREEN] != seen[5]
    assert lamps(box.press("1")) == []


def test_in_easypass_the_lights_are_red_for_a_move_that_gives_a_red_away():
    match = record.read((DATA / "records/easypass-won.txt").read_text())
    match.rewind(36)
    box, game = household().setting(signals=1).load(record.write(match)), match.game
    shown = {}
    for move in game.legal_moves():
        box.app.screen.view.point_at(move)
        box.app.redraw()
        box.settle()
        shown[move] = lamps(box)
    assert shown[notation.parse("f1+4")] == [RED]
    assert all((shown[move] == [GREEN]) == (scoring_move(game.after(move)) < 0) for move in shown)


def test_with_no_room_beside_a_game_the_pause_menu_still_does_everything():
    box = (
        household("Mum", "Pip")
        .sit("Mum", "champion", deck="dealt", spin="late", series="first to 2")
        .press("1")
    )
    box.port.is_short = lambda: True
    made = len(box.match.moves)
    box.press("back").pick("Settings", "Brightness").press("back")
    assert box.says("Mum 0-0 Champ") and type(box.app.screen.parent).__name__ == "Aside"
    assert len(box.pick("Hint").press("ok").match.moves) > made
    assert len(box.press("back").pick("Undo").press("ok").match.moves) == made
    assert box.resign().says("Mum resigned") and box.power_cycle().saves.current.winner == 2
