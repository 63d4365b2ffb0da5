"""What the page asks of the box, with no browser."""

import base64
import io
import json
import time
import zipfile

import pytest

from glovebox_engine import record
from glovebox_engine.opponent import CLUB
from glovebox_firmware.app import SLEEP_MS
from glovebox_firmware.draw import symbols
from glovebox_firmware.port import OLED_OFF, OLED_ON
from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.saves.records import to_record
from glovebox_firmware.saves.saved import AIDED
from glovebox_tools.simulator.portable.browser import BrowserBox
from glovebox_tools.simulator.portable.speech import spoken
from simulator.twin import RACE, TILES, WON, Twin, link, saved_game


def playing(text=RACE, store=None, **table):
    box = Twin(store)
    box.ask("open", fragment=link(text, **table))
    return box


def facts(saved):
    return saved.game, saved.options, saved.seed, saved.seats, saved.first, list(saved.moves), saved.winner


def content(reply):
    return base64.b64decode(reply["content"])


def test_a_record_without_seats_asks_for_them_and_the_game_in_play_waits():
    box = playing()
    before = facts(box.current)
    request = {"text": TILES, "name": "a.txt"}
    reply = box.ask("open", **request)
    assert reply["question"] == "seats" and (CLUB, "club") in reply["levels"]
    assert "other game waits" in box.ask("open", **request, seats=[0, CLUB])["message"]
    assert (box.current.seats, len(box.current.moves)) == ((0, CLUB), 8) and box.current.flags & AIDED
    box.ask("open", key=1, replace=True)
    assert facts(box.current) == before and [game["key"] for game in box.ask("list")["games"]] == [1, 2]


def test_a_record_with_a_seed_and_no_moves_is_not_rated():
    box = Twin()
    box.ask("open", text=to_record(saved_game("game gearit", (0, CLUB))), name="a.txt")
    assert box.current.seats == (0, CLUB) and not box.current.can_rate()


def test_a_download_comes_back_with_its_seats_sides_and_cards():
    box, other = playing(seats=(0, CLUB), seed=1234, first=1), Twin(seed=9)
    text = content(box.ask("download", key=1)).decode()
    assert "question" not in other.ask("open", text=text, name="a.txt")
    for each in (box, other):
        each.do("2")
    assert facts(other.current) == facts(box.current) and len(box.current.moves) > 7


def test_a_finished_record_is_looked_back_at_and_said_not_to_be_kept():
    box = playing()
    before, race = facts(box.current), box.state()["leds"]
    message = box.ask("open", text=WON, name="a.txt")["message"]
    assert "not among your games" in message and "other game waits" in message
    assert facts(box.current) == before and box.state()["leds"] != race and box.app.saves.count() == 1


def test_every_stored_game_is_listed_and_exported(tmp_path):
    box = Twin(FileStore(str(tmp_path)))
    for _ in range(69):
        box.app.saves.start(saved_game(WON))
    box.ask("open", fragment=link(RACE, (0, CLUB)))
    games = box.ask("list")["games"]
    assert [game["key"] for game in games] == list(range(70, 0, -1))
    assert games[0] == {
        "key": 70,
        "title": "70. GearIt",
        "detail": "person v club, 2 moves, unfinished",
        "group": "Unfinished",
    }
    with zipfile.ZipFile(io.BytesIO(content(box.ask("export")))) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    oldest = box.ask("download", key=1)
    assert len(files) == 70 and files[oldest["file"]] == content(oldest)
    assert record.read(content(oldest).decode()).moves == record.read(WON).moves
    assert "no longer" in box.ask("download", key=71)["error"]


def test_a_game_that_is_not_installed_is_listed_and_missed_from_the_zip():
    box, foreign = Twin(), saved_game(RACE)
    foreign.game = 0x2ABCDEF0
    box.app.saves.start(foreign)
    box.ask("open", fragment=link(TILES), replace=True)
    assert "not installed" in box.ask("list")["games"][1]["title"]
    assert "lacks 1" in box.ask("export")["message"]
    assert all("not installed" in box.ask(ask, key=1)["error"] for ask in ("open", "share", "download"))


@pytest.mark.parametrize(
    "wake", [lambda box: box.do("wake"), lambda box: box.ask("open", fragment=link(RACE))]
)
def test_a_sleeping_box_wakes_for_a_new_tab_or_a_record(wake):
    box = Twin()
    assert box.idle(SLEEP_MS + 1000)[-1]["level"] == OLED_OFF
    wake(box)
    assert box.state()["level"] == OLED_ON


def test_saved_is_false_while_the_store_fails(tmp_path):
    (tmp_path / "file").touch()
    assert (
        playing().state()["saved"] and not playing(store=FileStore(str(tmp_path / "file"))).state()["saved"]
    )


@pytest.mark.parametrize("rotation", range(4))
def test_names_and_taps_turn_with_the_lights(rotation):
    box = Twin()
    box.app.settings.rotation = rotation
    box.ask("open", fragment=link("game easypass"))
    state = box.state()
    cells = [{column, row} for row in state["rows"] for column in state["columns"]]
    assert (
        state["leds"][cells.index({"a", "1"})][1] and state["leds"][cells.index({"i", "1"})][0]
    )  # the zones
    box.do(f"cell {cells.index({'c', '4'})}")
    assert box.current.moves == record.read("game easypass\nc4").moves


def test_every_picture_on_the_screen_has_words():
    pointers = {symbols.TO_LEFT, symbols.TO_RIGHT}
    pictures = {value for name, value in vars(symbols).items() if name.isupper()} - pointers
    assert all(spoken(picture).replace(" ", "").isalnum() for picture in pictures)
    assert spoken(f"{symbols.TO_RIGHT} Q{symbols.SPADE}") == "Selected: Q of spades"
    assert spoken(f"P1 {symbols.FULL}{symbols.EMPTY * 2}") == "P1 1 of 3"


def test_a_huge_name_is_refused_without_stopping_the_sites_box(tmp_path, monkeypatch):
    monkeypatch.setattr(time, "ticks_ms", lambda: 0, raising=False)
    box = BrowserBox(str(tmp_path), lambda: 0)
    assert "error" in json.loads(box.answer_json('{"ask": "name"}', "a" * 60_000))
