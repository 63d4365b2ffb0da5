"""The page of `glovebox play`, in real Chromium."""

from urllib.parse import urlsplit

import pytest

from glovebox_engine import record
from glovebox_engine.opponent import CLUB
from glovebox_firmware.buttons import NAMES
from glovebox_tools.simulator.autoplay import presses_for
from simulator.twin import RACE, TILES, link

SMALLEST = """(selector) => Math.min(...[...document.querySelectorAll(selector)]
    .filter((control) => control.checkVisibility())
    .flatMap((control) => [control.offsetWidth, control.offsetHeight]))"""
PARTS = "nav, #board, #oled, #numbers, #controls"


@pytest.fixture
def tab(phone, launch):
    return phone(launch("--port", "0", "--seed", "0")).expect()


def test_the_keyboard_alone_plays_and_downloads_and_a_reader_hears_it(tab):
    page, twin = tab.page, tab.twin
    page.focus('[data-name="down"]')
    for key in ("Enter", "Space"):  # which press the button that has the focus
        page.keyboard.press(key)
        twin.do("down")
        tab.expect()
    tab.type("up", "ok", "back").follow(link(TILES))
    wanted = record.read(TILES + "q1:a1+3 q3:a3+2")
    for move in wanted.moves[8:]:
        tab.type(*(NAMES[button] for button in presses_for(twin.app, move)))
    state = twin.state()
    assert state["last_move"] in page.text_content("#spoken") and state["last_move"]
    assert page.text_content("#lights") == state["lights"]
    assert page.get_by_role("button", name="blue car, faces").count() == 2
    assert all(line in tab.words for line in state["words"]) and any(state["words"])

    while not page.evaluate("document.activeElement.id === 'show-games'"):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.focus("#games[open] [data-does=download]")
    with page.expect_download() as download:
        page.keyboard.press("Space")
    assert record.read(download.value.path().read_text()).moves == wanted.moves
    page.keyboard.press("Escape")
    tab.until("() => document.activeElement === document.body")
    tab.type("ok")


def test_a_record_is_opened_after_its_question_and_its_faults_stay_text(tab):
    page = tab.follow(link(RACE)).page
    for name, text, complaint in (
        ("<b>.txt", "game gearit\ng3 <img>", "<b>.txt: line 2"),
        ("wide.txt", RACE.encode("utf-16"), "UTF-8"),
        ("large.txt", " " * (2**20 + 1), "1 MiB"),
    ):
        tab.offer(name, text)
        tab.says("#open .outcome", complaint)
        assert not page.query_selector(".outcome *")
        page.keyboard.press("Escape")
    tab.expect().offer("tiles.txt", TILES)
    page.get_by_role("combobox", name="Player 2").select_option("club")
    page.get_by_text("Play on", exact=True).tap()
    tab.twin.ask("open", text=TILES, name="tiles.txt", seats=[0, CLUB])
    tab.expect().page.tap("#show-games")
    tab.says("#games li", "person v club, 8 moves")


def test_a_name_is_typed_and_stays_text(tab):
    tab.expect().pick("Players", "New player")
    for name in ("Bartholomew", " <b>Al "):
        tab.page.fill("#name", name)
        tab.page.keyboard.press("Enter")
        if "error" in tab.twin.ask("name", text=name):
            tab.says("#message", "1 to 8 letters")
    tab.expect().touch("back", "up", "up", "up", "up").pick("Play GearIt", "Start").touch("ok", "3")
    tab.page.tap("#show-games")
    tab.says("#games li", "<b>Al")
    assert tab.page.is_hidden("#typing") and not tab.page.query_selector("#games li b b")


def test_a_second_tab_and_a_stopped_server_are_told_of(tab, phone, launch):
    address = tab.follow(link(RACE)).page.url
    second = phone(address)
    for each in (tab, second):
        each.says("#warning", "open in 2 tabs")
    second.page.close()
    tab.until("() => !document.getElementById('warning').textContent")

    assert not launch.stop()
    tab.says("#state", "Your game is saved")
    tab.page.tap("#show-games")
    tab.says("#message", "has stopped")
    tab.offer("tiles.txt", TILES)
    tab.says("#open .outcome", "has stopped")
    tab.page.keyboard.press("Escape")
    launch("--port", str(urlsplit(address).port))
    tab.restarted().pick("Continue")


def test_a_box_that_cannot_save_never_says_saved(phone, launch):
    launch.data.mkdir()
    (launch.data / "saves").touch()
    tab = phone(f"{launch('--port', '0')}#{link(RACE)}").rest()
    tab.says("#warning", "not being saved")
    launch.stop()
    tab.says("#state", "has stopped")
    assert "saved" not in tab.page.inner_text("#state")


def test_everything_fits_and_can_be_tapped_at_every_size(tab):
    page = tab.follow(link(RACE)).page
    phones = [(320, 480), (320, 568), (360, 640), (390, 844), (430, 932)]
    for width, height in [
        *phones,
        *(size[::-1] for size in phones),
        (768, 1024),
        (1024, 700),
        (1366, 650),
        (700, 540),
    ]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(SMALLEST, "button") >= 44, (width, height)
        scrolled = page.evaluate(
            "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        )
        assert scrolled == [width, height]
        assert page.eval_on_selector("#numbers", "(row) => row.scrollWidth <= row.clientWidth"), (
            width,
            height,
        )
        boxes = [part.bounding_box() for part in page.locator(PARTS).all()]
        assert not [(a, b) for at, a in enumerate(boxes) for b in boxes[:at] if overlap(a, b)], (
            width,
            height,
        )
    page.set_viewport_size({"width": 320, "height": 480})
    for opener in ("#share-game", "#show-games", "#open-record", "#show-help"):
        page.tap(opener)
        page.wait_for_selector("dialog[open]")
        assert page.evaluate(SMALLEST, "dialog :is(button, .button)") >= 44
        page.keyboard.press("Escape")


def overlap(a, b):
    return all(
        min(a[start] + a[size], b[start] + b[size]) - max(a[start], b[start]) > 1
        for start, size in (("x", "width"), ("y", "height"))
    )
