"""`glovebox site`, and the site in real Chromium at a phone's size, with the firmware on WebAssembly."""

import base64
import hashlib
import json
import re
import zipfile
from pathlib import Path

import pytest

from app.player import DATA
from glovebox_engine import catalog, record
from glovebox_engine.easypass.rules import source_of, spaces_of
from glovebox_engine.opponent import CHAMPION, CLUB
from glovebox_firmware.saves.files import FileStore
from glovebox_tools import games
from glovebox_tools.chip import image
from glovebox_tools.cli import main
from glovebox_tools.errors import UserError
from glovebox_tools.simulator import site, webassembly
from glovebox_tools.simulator.portable.browser import BrowserPort
from simulator.hosts import stored
from simulator.tabs import Tab
from simulator.twin import RACE, TILES, WON, Twin, link, saved_game

SPIN = "game gearit\ng6 g6 KS KC KD KH QS QC"
NOUGHTS = Path(__file__).parents[2] / "docs/examples/noughts"


@pytest.fixture
def offline(phone, host):
    """A tab that was opened after one visit, with the host gone."""
    stored(phone(host.address)).page.close()
    host.stop()
    phone.context.set_offline(True)
    tab = phone(host.address)
    tab.twin = Twin(runtime=BrowserPort.runtime)
    return tab.expect()


def make_instant(tab):
    tab.touch("up").pick("Settings")
    while tab.twin.app.settings.speed != 3:
        tab.pick("Animation")
    return tab.touch("back")


def shared(tab):
    tab.page.tap("#share-game")
    address = tab.page.locator("#share[open] #link").input_value()
    tab.page.keyboard.press("Escape")
    return address


def test_gearit_is_played_to_the_end_offline_by_taps(offline):
    tab = make_instant(offline).follow(link("game gearit", (0, CHAMPION), seed=7))
    assert tab.page.locator("#numbers button:not(.idle)").count() == 6
    while not tab.twin.current.winner:
        tab.touch("4")
    assert len(tab.twin.current.moves) > 20
    assert shared(tab).endswith("#" + tab.twin.ask("share")["fragment"])
    tab.page.tap("#show-help")
    tab.page.tap("#help .main")
    tab.says(".note", "downloads need a network")
    assert "BOOTSEL" in tab.page.inner_text("main") and not tab.page.locator("a[download]").count()


def taps_for(game, move):
    """The cells to touch: a tile's, or a car's and then the one where it stops."""
    name = catalog.part("easypass", "notation").name(move)
    column, row = re.search(r"([a-i])(\d)", name).groups()
    first = "abcdefghi".index(column) + 9 * (int(row) - 1)
    return [first, game.path(source_of(move))[spaces_of(move) - 1]] if "+" in name else [first]


def test_easypass_is_played_to_the_end_offline_by_taps(offline):
    tab = make_instant(offline).follow(link("game easypass\nblues 0\nentry own", (0, CHAMPION)))
    saved = tab.twin.current
    while not saved.winner:
        game, made = saved.match().game, len(saved.moves)
        move = game.legal_moves()[-1]
        tab.touch(*(f"cell {cell}" for cell in taps_for(game, move)))
        assert saved.moves[made] == move
    with zipfile.ZipFile(tab.download("#export")) as archive:
        (name,) = archive.namelist()
        assert record.read(archive.read(name).decode()).moves == saved.moves


def test_the_pages_coach_proves_what_takes_a_pico_minutes(phone, host):
    text = (DATA / "faults/win-thrown-at-16.txt").read_text()
    tab = phone(f"{host.address}#{link(text, (CHAMPION, 0))}")
    tab.says("#spoken", "errors")
    while "16. P2" not in tab.words:
        before = tab.words
        tab.rest().page.tap('[data-name="up"]')
        tab.until("(was) => document.getElementById('oled').ariaLabel !== was", before)
    assert "Throws away a win" in tab.words


def test_an_added_game_is_played_by_taps(phone, host):
    assert main(["site", "-o", str(host.folder), "--uf2", "none", "--game", str(NOUGHTS)]) == 0
    with games.added([NOUGHTS]):
        tab = phone(host.address).expect().follow(link("game noughts\na1 b1 a2 b2"))
        tab.touch(f"cell {7 * 9 + 1}")
        assert tab.twin.current.winner == 1


def test_a_move_survives_a_killed_tab_and_a_second_tab_takes_over(phone, host):
    first = phone(host.address).expect().follow(link(RACE)).touch("2")
    with first.page.expect_event("crash"), pytest.raises(Exception, match="ERR_ABORTED|crash"):
        first.page.goto("chrome://crash")
    second = phone(host.address)
    second.twin = first.twin
    second.restarted().pick("Continue")
    third = phone(host.address)
    second.says("#state", "another tab")
    second.page.keyboard.press("6")  # and it must come to nothing
    third.twin = second.twin
    third.restarted().pick("Continue").touch("3")
    second.twin = third.twin
    with second.page.expect_event("load"):
        second.page.tap("#restart")
    second.restarted().pick("Continue")
    assert (
        record.read(second.download("#games [data-does=download]").read_text()).moves
        == third.twin.current.moves
    )


def test_a_tab_that_missed_the_takeover_cannot_write(phone, host):
    tab = phone(host.address).expect().follow(link(RACE))
    tab.page.evaluate(
        """async () => {
            BroadcastChannel.prototype.postMessage = () => {};
            await new (await import("./page/vault.js")).Vault(() => {}).take();
        }"""
    )
    tab.page.keyboard.press("2")
    tab.says("#state", "another tab")
    tab.page.goto(f"{host.address}#{link(RACE + 'g3')}")  # a link waits for the box to start
    tab.page.tap("#restart")
    tab.says("#message", "adds 1 move")


def test_the_simulators_saves_open_in_the_browser_and_all_export(phone, host, tmp_path):
    twin, folder = Twin(FileStore(str(tmp_path / "saves"))), tmp_path / "saves"
    for _ in range(120):
        twin.app.saves.start(saved_game(WON))
    files = [
        (f"/{path.relative_to(tmp_path).as_posix()}", list(path.read_bytes()))
        for path in folder.rglob("*")
        if path.is_file()
    ]
    tab = phone(host.address + "licences.txt")
    tab.page.evaluate(
        """async (files) => {
            const vault = new (await import("./page/vault.js")).Vault(() => {});
            await vault.keep(files.map(([path, bytes]) => [path, new Uint8Array(bytes)]));
        }""",
        files,
    )
    tab.page.goto(host.address)
    exported = tab.rest().download("#export").read_bytes()
    assert tab.page.locator("#games li").count() == 120
    assert exported == base64.b64decode(twin.ask("export")["content"])


def test_full_storage_is_said_and_saving_catches_up(phone, host):
    tab = phone(host.address + "licences.txt")
    devtools = phone.context.new_cdp_session(tab.page)
    origin = {"origin": host.address.removesuffix("/some/where/")}
    devtools.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 1})
    tab.page.goto(host.address)
    tab.expect().follow(link(RACE)).says("#warning", "storage is full")
    devtools.send("Storage.overrideQuotaForOrigin", origin)
    assert not tab.touch("2").page.inner_text("#warning")
    tab.page.reload()
    tab.restarted().pick("Continue")


def test_blocked_storage_is_said_and_games_can_still_be_downloaded(chromium, host, tmp_path):
    (tmp_path / "profile/Default").mkdir(parents=True)
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "profile/Default/Preferences").write_text(json.dumps(blocked))
    kind, options = chromium
    with kind.launch_persistent_context(tmp_path / "profile", has_touch=True, **options) as context:
        tab = Tab(context.new_page())
        tab.page.goto(host.address)
        tab.says("#warning", "blocking storage")
        tab.expect().follow(link(RACE)).touch("2")
        assert (
            record.read(tab.download("#games [data-does=download]").read_text()).moves
            == tab.twin.current.moves
        )


def test_a_link_opens_once_and_stays_text(phone, host):
    tab = phone(f"{host.address}#{link(RACE, (0, CLUB))}")
    tab.twin.ask("open", fragment=link(RACE, (0, CLUB)))
    assert tab.expect().page.url == host.address
    for fragment, complaint in (
        (link(TILES)[:-9], "cut short"),
        ("a" * 100_000, "longer than"),
        ("<img src=x>", "cut short"),
    ):
        tab.page.goto(f"{host.address}#{fragment}")
        tab.says("#message", complaint)
        assert not tab.page.query_selector("img")
    tab.follow(link(TILES))
    tab.expect().offer("bad.txt", "game easypass\nb1")
    tab.says("#open .outcome", "bad.txt: line 2, 'b1'")


def test_a_megabyte_of_short_lines_is_refused_but_one_of_comments_is_read(phone, host):
    tab = phone(host.address)
    tab.offer("numbers.txt", "game gearit\n" + "1.\n" * 349_000)
    tab.says("#open .outcome", "numbers.txt has over 50,000 characters")
    tab.page.keyboard.press("Escape")
    tab.offer("remarks.txt", "game easypass\n" + "# a remark that runs on for a while\n" * 29_000 + "b1")
    tab.says("#open .outcome", "remarks.txt: line 29002, 'b1'")


def test_the_screen_is_kept_on_only_during_a_game(phone, host):
    phone.context.add_init_script(
        "window.locks = 0;"
        "(navigator.wakeLock ?? {}).request = async () => (locks++, { release: () => locks-- })"
    )
    tab = phone(host.address).expect()
    assert tab.page.evaluate("locks") == 0
    assert tab.follow(link("game gearit\ng6")).page.evaluate("locks") == 1
    assert tab.follow(link(SPIN)).page.evaluate("locks") == 0


def test_an_update_arrives_whole_and_waits_for_the_game_to_end(phone, host):
    def version():
        return tab.page.evaluate("async () => (await fetch('licences.txt')).text()")

    def reload():
        tab.page.reload()
        tab.restarted()

    tab = stored(phone(host.address)).expect().follow(link("game gearit\ng6"))
    old = version()
    files = {path.relative_to(host.folder).as_posix(): path for path in host.folder.rglob("*.*")}
    app = {
        name: path.read_bytes()
        for name, path in files.items()
        if name not in ("get.html", "service-worker.js") and not name.startswith("source/")
    }
    site.write_site(host.folder, {**app, "licences.txt": b"new"}, [])
    files["licences.txt"].write_text("half uploaded")
    failed = """async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        const worker = registration.installing;
        while (worker.state === "installing") await new Promise((next) => (worker.onstatechange = next));
        return worker.state;
    }"""
    assert tab.page.evaluate(failed) == "redundant"

    files["licences.txt"].write_text("new")
    reload()
    stored(tab, "A new version is waiting")
    reload()
    assert version() == old
    assert tab.follow(link(SPIN)).twin.current.winner and version() == old
    host.stop()
    loads = []
    tab.page.on("load", loads.append)
    tab.page.reload()
    while len(loads) < 2:
        tab.page.wait_for_event("load")
    assert version() == "new"
    tab.restarted()


def test_the_site_is_small_and_can_be_installed(built, chromium, host, tmp_path):
    assert sum(map(len, site.app_files().values())) < 2_000_000  # what a phone fetches and keeps
    kind, options = chromium
    with kind.launch_persistent_context(tmp_path / "profile", **options) as context:
        page = context.new_page()
        page.goto(host.address)
        assert (
            context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        )


@pytest.fixture
def quick(monkeypatch):
    """The command without its slow parts. Only the Pico's two UF2s can be built."""

    def build(runtime, board, *_):
        if board != "pico":
            raise UserError("cannot download it.")
        return f"{runtime} for a {board}".encode()

    monkeypatch.setattr(image, "build_image", build)
    monkeypatch.setattr(webassembly, "runtime_files", dict)
    monkeypatch.setattr(webassembly, "firmware_files", dict)


def test_the_uf2s_that_can_be_built_are_offered_by_board_with_their_checksums(quick, phone, host, capsys):
    assert main(["site", "-o", str(host.folder)]) == 0
    out, err = capsys.readouterr()
    assert "2 of the 8" in out and err.count("cannot download it") == 6
    page = phone(host.address + "get.html").page
    with page.expect_download() as download:
        page.tap("section:visible .main")
    data = download.value.path().read_bytes()
    assert data == b"micropython for a pico" and hashlib.sha256(data).hexdigest() in page.inner_text("main")
    pictures = page.eval_on_selector_all("article img", "all => all.map(image => image.naturalWidth)")
    assert len(pictures) == 4 and all(pictures) and page.locator("article a[download]").count() == 5
    page.tap("label:has([value=pico2-w])")
    assert (
        "--board pico2-w" in page.inner_text("main")
        and not page.locator("section:visible a[download]").count()
    )

    assert main(["site", "-o", str(host.folder), "--uf2", "none"]) == 0
    assert not list(host.folder.rglob("*.uf2"))


def test_a_site_is_not_written_over_other_files_or_without_a_uf2_that_is_demanded(quick, tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("mine")
    for output, flags, complaint in (
        (tmp_path, [], "holds notes.txt"),
        (tmp_path / "notes.txt", [], "is a file"),
        (tmp_path / "new", ["--uf2", "all"], "no MicroPython UF2 for the Pico W"),
    ):
        assert main(["site", "-o", str(output), *flags]) == 1
        assert complaint in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_a_missing_npm_and_a_damaged_download_are_one_sentence(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("GLOVEBOX_CACHE", str(tmp_path))
    monkeypatch.setenv("PATH", "")
    (tmp_path / webassembly._ARCHIVE).write_text("damaged")
    for complaint in ("arrived damaged", "install Node.js"):
        assert main(["site", "-o", str(tmp_path / "site"), "--uf2", "none"]) == 1
        assert complaint in capsys.readouterr().err
