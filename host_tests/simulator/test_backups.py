"""One file that holds everything: restoring it, merging it, and zips of records."""

import base64
import io
import json
import shutil
import zipfile

import pytest

from app.player import DATA
from family.household import GEARIT, household
from family.test_cups import new_cup, play_next
from glovebox_engine import rating
from glovebox_engine.opponent import LADDER
from glovebox_firmware.saves import players, roster, standing
from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.saves.puzzle_progress import MISSED, SOLVED, Progress
from glovebox_firmware.saves.saves import Saves
from glovebox_tools.chip.backup import Backup
from glovebox_tools.chip.fitting import fitted_to_files
from glovebox_tools.simulator.portable import backup, friends, shelf
from simulator.twin import RACE, WON, Twin, link, saved_game


@pytest.fixture
def store(tmp_path_factory):
    return lambda: FileStore(str(tmp_path_factory.mktemp("saves")))


def file_of(store):
    return base64.b64decode(Twin(store).ask("backup")["content"]).decode()


def restored(store, text):
    reply = Twin(store).ask("restore", text=text, name="it")
    assert not Saves(store).problem
    return reply.get("message") or reply["error"]


def everything(store):
    """All that a person could see, by names and not by ids or numbers."""
    saves = Saves(store)
    ledger, people = standing.Ledger(saves), players.everyone(saves)

    def name(id):
        return friends.name_of(saves, id)

    games = [
        (it.seed, list(it.moves), it.winner, name(it.player(1)), name(it.player(2)))
        for it in shelf.everything(saves)
    ]
    return {
        "games": sorted(games),
        "players": {it.name: (it.colour, it.help, it.cups) for it in players.everyone(ledger)},
        "ratings": {it.name: rating.figure(ledger.rating(GEARIT, it.id)) for it in people},
        "books": {it.name: vars(players.Book(ledger, GEARIT, it.id))["record"] for it in people},
        "puzzles": {it.name: Progress(saves, 1, 8, 0, it.id).total(SOLVED) for it in people},
        "rivals": sum(sum(counts) for it in people for counts in players.rivals(ledger, it.id).values()),
        "tally": [saves.tally(GEARIT, level) for level in (0, *LADDER)],
        "cups": sorted(
            (it.score(), [name(id) for _, id in it.entrants]) for it in ledger.contests if it.next()
        ),
    }


def solve(saves, id, **states):
    progress = Progress(saves, 1, 8, 0, id)
    for index, state in states.items():
        progress.mark(int(index[1:]), state)
    progress.save()


@pytest.fixture
def family(store):
    box = household("Mum", "Pip", "Dad", store=store())
    solve(box.saves, 2, p0=SOLVED, p1=MISSED)
    box.sit("Mum", "rookie").race(1).sit("Pip", "adaptive").crawl(6).sit(
        "Mum", "Dad", series="first to 2"
    ).race(2)
    play_next(new_cup(box), ["Pip", "Mum", "Dad"]).pick("Next game", "Play").press("ok 2")
    Twin(box.port.store).ask("open", fragment=link("game easypass\nb2", side=2, names=("Bo", "Mum")))
    return box.power_cycle()


def test_a_new_browser_gets_everything_with_the_same_numbers(family, store):
    fresh = store()
    assert "is restored: 6 games, 3 players" in restored(fresh, file_of(family.port.store))
    assert everything(fresh) == everything(family.port.store)
    assert Twin(fresh).ask("list") == Twin(family.port.store).ask("list")


def test_a_merge_brings_the_same_and_a_second_adds_nothing(family, store):
    other, text = store(), file_of(family.port.store)
    roster.add(Saves(other), "Dad")
    assert "6 games added" in restored(other, text)
    wanted = everything(family.port.store)
    wanted["players"]["Dad"] = (0, *wanted["players"]["Dad"][1:])  # his colour here stays
    assert everything(other) == wanted
    assert "0 games added, 6 already here" in restored(other, text) and everything(other) == wanted
    box = household(store=other).pick("Cups", "League", "Continue the game")
    assert box.saves.current.length() == 1 and box.resign().says("Cup: 2 of 3 played")


def test_an_old_backup_takes_nothing_back_and_a_later_one_brings_things_up_to_date(family, store):
    old, other = file_of(family.port.store), store()
    restored(other, old)
    family.pick("Players", "Pip", "Rename", "Fox").home().pick("Unfinished games", "2 GearIt").race(1)
    family.home().pick("Cups", "Series", "Play").press("ok").race(1)
    family.home().pick("Cups", "League", "Continue the game").resign()
    now = everything(family.port.store)
    assert "0 games added" in restored(family.port.store, old) and everything(family.port.store) == now
    assert "1 game added, 2 brought up to date" in restored(other, file_of(family.port.store))
    household(store=other).pick("Players", "Pip", "Rename", "Fox")
    merged = everything(other)
    assert merged.pop("cups") == now.pop("cups") and merged == now


def test_two_histories_add_up(store):
    one, two = household("Mum", store=store()), household("Al", "mum", store=store(), seed=7)
    solve(one.saves, 1, p0=SOLVED, p1=MISSED)
    solve(two.saves, 2, p1=SOLVED, p2=SOLVED)
    one.sit("Mum", "rookie").race(1)
    two.sit("mum", "rookie").race(1).sit("Al", "rookie").resign()
    once = one.figure("Mum")
    restored(one.port.store, file_of(two.port.store))
    found = everything(one.port.store)
    assert found["tally"][3] == (2, 1) and found["puzzles"] == {"Mum": 3, "Al": 0}
    assert found["ratings"]["Mum"] > once and found["ratings"]["Al"] == two.figure("Al")


@pytest.mark.parametrize("version", ["v1", "v2"])
@pytest.mark.parametrize("used", [False, True])
def test_a_real_boxs_backup_opens_whatever_its_wiring(version, used, store, tmp_path):
    source = FileStore(str(shutil.copytree(DATA / "saves" / version / "micropython", tmp_path / "box")))
    theirs, page = Saves(source), store()
    theirs.settings.panel = theirs.settings.rgbw = 1
    theirs.save_settings()
    if used:
        Saves(page).start(saved_game(RACE))
    restored(page, Backup(tuple(source.logs())).pack().decode())
    found, wanted = everything(page), everything(source)
    assert len(found["games"]) == len(wanted["games"]) + used and found["tally"] == wanted["tally"]
    assert Twin(page).state()["leds"] != [(0, 0, 0)] * 81 and not Saves(page).settings.panel


def test_the_pages_backup_fits_a_box_which_then_asks_how_it_is_wired(store):
    page = store()
    page.more_logs = 32
    box = Twin(page)
    box.app.saves.save_settings()
    while len(page.numbers()) < 34:
        box.app.saves.start(saved_game(WON))
    fitted, told = fitted_to_files(Backup.unpack(file_of(page).encode(), "it"), 2**20)
    saves = fitted.saves()
    assert len(fitted.logs) <= 32 and "no room for games 1 to" in told[0] and not saves.settings.confirmed
    assert saves.current.label == box.current.label and not any(it.flags & 128 for it in saves.page(0, 999))


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda text: text[:200], "cut short or altered"),
        (lambda text: text.replace("R0JY", "R0J!"), "cut short or altered"),
        (lambda text: text.replace('saves": 1', 'saves": 2'), "newer Glovebox"),
        (lambda text: backup.pack([b"GBX\x03\xfc" + bytes(40)]).decode(), "newer Glovebox"),
        (lambda text: backup.pack([b"nothing of the kind"]).decode(), "holds nothing"),
        (lambda text: json.dumps({"glovebox_saves": 1, "logs": 7}), "cut short or altered"),
    ],
    ids=range(6),
)
def test_a_wrong_file_changes_nothing(family, spoil, complaint):
    text = file_of(family.port.store)
    assert complaint in restored(family.port.store, spoil(text)) and file_of(family.port.store) == text


def test_too_many_players_together_change_nothing(family, store):
    crowd = household(*"ABCDEF", store=store()).port.store
    before = file_of(crowd)
    assert "9 players" in restored(crowd, file_of(family.port.store)) and file_of(crowd) == before


def test_the_zip_of_the_second_release_opens_once(store):
    box = Twin(store())
    with zipfile.ZipFile(io.BytesIO((DATA / "records/b624fa4-games.zip").read_bytes())) as archive:
        texts = [archive.read(name).decode() for name in sorted(archive.namelist())]
    for said in ("3 games added", "0 games added, 3 already here"):
        for at, text in enumerate(texts):
            assert not box.ask("gather", at=at, text=text, name="a.txt")
        assert said in box.ask("add", name="it")["message"]
    assert [(bool(saved.winner), saved.seats) for saved in box.app.saves.page(0, 9)] == [
        (False, (0, 2)),
        (True, (0, 0)),
        (True, (0, 0)),
    ]
    assert box.app.saves.tally(1, 0) == (0, 0) and not box.current.can_rate()
