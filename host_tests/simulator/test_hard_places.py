"""The site among hosts, neighbours, browsers and settings that are not the usual ones."""

import io
import subprocess
import sys
import zipfile

import pytest
from PIL import Image

from app.player import DATA
from glovebox_tools.cli import main
from simulator.hosts import stored
from simulator.tabs import Tab
from simulator.twin import RACE, TILES, WON, link

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1 Version/17.5 Safari/604.1"
WEBVIEW = (
    "Mozilla/5.0 (Linux; Android 14; wv) AppleWebKit/537.36 Version/4.0 Chrome/130.0.0.0 Mobile Safari/537.36"
)
OLD_ZIP = (DATA / "records/b624fa4-games.zip").read_bytes()
MID_GAME = link("game easypass\nb2 e2", side=1, names=("", "Bo"))


@pytest.mark.parametrize(
    "sweep",
    [
        "for (const name of await caches.keys()) await caches.delete(name)",
        "for (const name of await caches.keys()) await (await caches.open(name)).delete('page/vault.js')",
        "for (const worker of await navigator.serviceWorker.getRegistrations()) await worker.unregister()",
    ],
    ids=["caches", "one file", "workers"],
)
def test_what_a_neighbour_deletes_is_stored_again(phone, host, sweep):
    tab = stored(phone(host.address))
    tab.page.evaluate(f"async () => {{ {sweep} }}")
    tab.page.close()
    stored(phone(host.address)).page.close()
    host.stop()
    phone(host.address).expect()


def test_it_is_not_said_to_be_ready_when_it_cannot_be_stored_again(phone, host):
    tab = stored(phone(host.address)).rest()
    tab.page.evaluate("async () => { for (const name of await caches.keys()) await caches.delete(name) }")
    host.stop()
    tab.page.tap("#show-help")
    tab.says("#offline", "could not be stored")


def test_a_host_that_alters_the_page_is_named_as_a_cause(phone, host):
    with (host.folder / "index.html").open("a") as page:
        page.write("<!-- added by the host -->")
    stored(phone(host.address).expect(), "may be altering its files")


def test_a_page_that_cannot_start_says_why(browser, host):
    def opened(address):
        page = browser.new_page()
        page.goto(address)
        return Tab(page)

    opened((host.folder / "index.html").as_uri()).says("#state", "opened as a file")
    host.types["js"] = "text/plain"
    opened(host.address).says("#state", "sends page/standalone.js as text/plain")
    host.headers["X-Content-Type-Options"] = "nosniff"  # and then no script at all is run
    opened(host.address).says("#stuck", "may not send .js files as JavaScript")
    host.types.clear()
    (host.folder / "page/firmware.bin").unlink()
    opened(host.address).says("#state", "firmware.bin is missing")
    (host.folder / "page/standalone.js").unlink()
    opened(host.address).says("#state", "answers 404")


def colours_of(tab, selector):
    return Image.open(io.BytesIO(tab.page.locator(selector).screenshot())).convert("RGB").getcolors(2**20)


def test_high_contrast_keeps_the_lights_and_the_arrows(profile, host):
    tab = profile(forced_colors="active")(host.address).expect()
    assert any(max(colour) > min(colour) + 100 and count > 99 for count, colour in colours_of(tab, "#matrix"))
    arrow = sorted(colours_of(tab, '[data-name="up"]'))
    tab.page.evaluate("document.querySelector('[data-name=up]').className = ''")
    assert sorted(colours_of(tab, '[data-name="up"]'))[-1][0] > arrow[-1][0] + 80


def test_a_french_keyboard_picks_gears_and_less_motion_is_respected(profile, host):
    tab = profile(reduced_motion="reduce")(host.address)
    tab.twin.do("calm")
    tab.expect().follow(link(RACE))
    tab.page.dispatch_event("body", "keydown", {"key": "\u00e9", "code": "Digit2"})
    tab.twin.do("2")
    assert len(tab.expect().twin.current.moves) > 5
    tab.touch("back").pick("Settings")
    assert "Animation instant" in tab.words


def test_a_chat_apps_browser_starts_and_says_that_games_may_not_stay(profile, host):
    profile(user_agent=WEBVIEW)(f"{host.address}#{MID_GAME}").says("#message", "chat app's own browser")


def test_safari_is_warned_once_when_there_is_something_to_lose(profile, host):
    phone = profile(user_agent=IPHONE)
    phone.context.add_init_script("(navigator.storage ?? {}).persist = async () => (window.asked = true)")
    tab = phone(host.address).expect()
    assert not tab.page.evaluate("window.asked")
    tab.page.goto(f"{host.address}#{MID_GAME}")
    tab.says("#message", "home-screen app, copy the link")
    tab.says("#spoken", "You: lay tile 3")
    tab.rest().page.tap("#matrix div:nth-child(30)")
    tab.says("#message", "after seven days")
    assert tab.page.evaluate("window.asked")
    tab.page.reload()
    assert not tab.rest().page.inner_text("#message")
    tab.page.tap("#show-games")
    tab.says("#games .keeping", "home screen")


def test_an_iphones_app_says_how_to_bring_games_and_links_in(profile, host):
    phone = profile(user_agent=IPHONE)
    phone.context.add_init_script("navigator.standalone = true")
    tab = phone(host.address)
    tab.says("#message", "This app starts empty")
    tab.follow(link(TILES)).page.tap("#share-game")
    tab.says("#paste-note", "Links open in Safari")


def test_the_wake_lock_is_asked_for_again_during_a_tap(phone, host):
    phone.context.add_init_script(
        "window.locks = 0; addEventListener('pointerup', () => (window.tapping = true), true);"
        "(navigator.wakeLock ?? {}).request = async () => {"
        "    if (!window.tapping) throw Error();"
        "    return locks++, { release() {} } }"
    )
    tab = phone(f"{host.address}#{link(RACE)}")
    tab.says("#message", "is open")
    assert tab.rest().page.evaluate("locks") == 0
    tab.page.tap('[data-name="up"]')
    tab.until("() => locks === 1")


def test_a_message_hides_no_light_and_help_brings_the_plain_lights_back(phone, host):
    tab = phone(f"{host.address}#{link(TILES)}")
    tab.says("#message", "is open")
    for size in ({"width": 360, "height": 640}, {"width": 640, "height": 360}):
        tab.page.set_viewport_size(size)
        toast, board = (tab.page.locator(each).bounding_box() for each in ("#toast", "#board"))
        assert toast["y"] >= board["y"] + board["height"] or toast["x"] >= board["x"] + board["width"]
    cars = tab.rest().page.locator("#picture .mark-car")
    assert cars.count() > 20
    tab.page.tap("#show-help")
    tab.page.check("#plain")
    tab.page.reload()
    tab.rest().page.keyboard.press("Enter")
    tab.until("() => document.querySelectorAll('#picture .mark-car').length === 5")  # the queues
    assert not tab.page.locator("#board.drawn").count()


def test_a_double_tap_on_a_dialogs_button_does_not_reach_the_board(phone, host):
    tab = phone(host.address).expect().follow(link("game easypass"))
    cell = tab.page.locator("#matrix div:nth-child(30)").bounding_box()
    spot = cell["x"] + cell["width"] / 2, cell["y"] + cell["height"] / 2
    tab.page.tap("#open-record")
    over_it = "position: fixed; left: {}px; top: {}px; translate: -50% -50%".format(*spot)
    tab.page.eval_on_selector("#open .top button", "(button, style) => (button.style = style)", over_it)
    for _ in range(2):
        tab.page.touchscreen.tap(*spot)
    assert not tab.page.locator("dialog[open]").count()
    tab.page.wait_for_timeout(600)
    assert "lay tile 1/8" in tab.rest().words
    tab.page.touchscreen.tap(*spot)
    tab.says("#spoken", "lay tile 2/8")


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_zips_open_and_wrong_files_change_nothing(phone, host):
    tab = phone(host.address).expect()
    for data, complaint in (
        (OLD_ZIP[:-40], "cut short or damaged"),
        (OLD_ZIP.replace(b"seed 77", b"seed 78"), "cut short or damaged"),
        (zipped({"a.txt": WON, "b.txt": "game gearit\ng9"}), "b.txt: line 2"),
        (zipped({"photo.jpg": "x"}), "holds no records"),
        (zipped({"a.txt": " " * 2**21}), "larger than the limit"),
        (b"\x89PNG\r\n\x1a\n\0", "not a backup"),
        (b'{"glovebox_saves": 1, "logs": ["R0', "cut short or altered"),
    ):
        tab.offer("it", data)
        tab.says("#open .outcome", complaint)
        tab.page.keyboard.press("Escape")
    with zipfile.ZipFile(io.BytesIO(OLD_ZIP)) as old:
        again = {f"games/{name}": old.read(name) for name in old.namelist()} | {
            "__MACOSX/games/._1.txt": "\0"
        }
    for data, words in ((OLD_ZIP, "3 games added."), (zipped(again), "0 games added, 3 already here")):
        tab.offer("games.zip", data)
        tab.says("#message", words)


def test_each_download_has_its_type(phone, host):
    phone.context.add_init_script(
        "window.types = []; const make = URL.createObjectURL;"
        "URL.createObjectURL = (blob) => (types.push(blob.type), make(blob))"
    )
    tab = phone(host.address).expect().follow(link(RACE))
    for control in ("#backup", "#export", "#games [data-does=download]"):
        tab.download(control)
    assert tab.page.evaluate("types") == ["application/json", "application/zip", "text/plain"]


def test_the_download_page_gives_the_source_and_links_its_home(phone, host, tmp_path):
    assert (
        main(["site", "-o", str(host.folder), "--uf2", "none", "--repository", "https://example.test/box"])
        == 0
    )
    page = phone(host.address + "get.html").page
    assert page.locator('a[href="https://example.test/box"]').count() == 1
    with page.expect_download() as download:
        page.get_by_text("Download the source").tap()
    zipfile.ZipFile(download.value.path()).extractall(tmp_path)
    root = tmp_path / "glovebox"
    code = "import sys; sys.path[:0] = ['engine', 'firmware', 'tools']\n"
    code += "import glovebox_tools.cli as it; print(it.__file__)"
    assert str(root) in subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True)
    assert (root / "docs/getting-a-box/building.md").is_file() and not list(root.rglob("*.nbc"))
