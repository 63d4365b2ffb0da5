"""Both games played to a win in real Chromium, beside a headless twin that says what should show."""

import random
import shutil

import pytest

from app.player import DATA, Player
from glovebox_engine import record
from glovebox_firmware.buttons import NAMES
from glovebox_tools.simulator.autoplay import presses_for
from glovebox_tools.simulator.picture import oled_image

KEYS = dict(
    zip(NAMES, [*"123456", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter", "Escape"], strict=True)
)
LIT = """() => Array.from(document.getElementById("oled").getContext("2d").getImageData(0, 0, 128, 64).data)
    .filter((_, at) => at % 4 == 0).map((red) => (red ? 1 : 0)).join("")"""


@pytest.fixture(scope="module")
def browser(need):
    names = ("chromium", "chromium-browser", "google-chrome")
    program = need(next(filter(None, map(shutil.which, names)), None), "Chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, launch):
    address = launch("--port", "0", "--seed", "3")
    context = browser.new_context(viewport={"width": 1280, "height": 720}, has_touch=True)
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
    page.goto(address)
    expect(page, Player())
    yield page
    context.close()
    assert not faults


def expect(page, twin):
    pixels = "".join("1" if red else "0" for red in oled_image(twin.frames).getchannel("R").tobytes())
    for _ in range(1500):
        if page.evaluate(LIT) == pixels and page.get_attribute("#device", "aria-busy") == "false":
            return
        page.wait_for_timeout(20)
    raise AssertionError("the page never showed what the device should")


def follow(page, twin, press):
    """Make on the page the presses that the twin has had."""
    for button in twin.pressed:
        press(NAMES[button])
    twin.pressed.clear()
    expect(page, twin)


def test_gearit_by_clicks_with_a_reload_on_the_way(page):
    def click(name):
        page.click(f'[data-name="{name}"]')

    twin = Player(seed=3).pick("Settings").set("Animation", "instant").press("back").start("GearIt")
    follow(page, twin, click)
    game, chooser = twin.match.game, random.Random(2)
    while not game.winner:
        follow(page, twin.press([chooser.randrange(2, 5)]), click)
        if game.drawn < 8:
            page.reload()
            expect(page, twin)
    assert twin.screen == "Result"


def test_easypass_by_keyboard_and_then_downloaded(page):
    wanted = record.read((DATA / "records/easypass-won.txt").read_text())
    twin = Player(seed=3).pick("Settings").set("Animation", "instant").press("back").start("EasyPass")
    for move in wanted.moves:
        twin.press(presses_for(twin.app, move))
    follow(page, twin, lambda name: page.keyboard.press(KEYS[name], delay=2))
    page.click("#show-games")
    with page.expect_download() as download:
        page.click("#games a")
    assert record.read(download.value.path().read_text()).moves == wanted.moves


def test_a_record_is_opened_and_its_faults_stay_text(page):
    def offer(name, text):
        page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})
        page.wait_for_selector(f"#message:has-text('{name}')")

    offer("<b>.txt", "game gearit\n<img>")
    assert "line 2, '<img>'" in page.inner_text("#message") and not page.query_selector("#message *")
    offer("good.txt", "game gearit\ng4")
    twin = Player().load("game gearit\ng4")
    page.tap('[data-name="up"]')
    expect(page, twin.press("up"))


@pytest.mark.parametrize("size", [(1366, 650), (768, 1024), (1024, 700), (390, 780)])
def test_the_device_fits_the_window(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    assert page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    ) == list(size)
