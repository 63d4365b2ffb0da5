"""The site's main uses, between separate profiles, in Chromium and in Firefox."""

import shutil

import pytest

from glovebox_tools.chip.backup import Backup
from simulator.phones import Chromium, Firefox
from simulator.twin import WON, link


@pytest.fixture(params=["chromium", "firefox"])
def new_phone(request, host, need, tmp_path_factory):
    drivers = []

    def make():
        if request.param == "chromium":
            size, allowed = {"width": 390, "height": 664}, ["clipboard-write"]
            visit = request.getfixturevalue("profile")(
                viewport=size, permissions=allowed, reduced_motion="reduce"
            )
            return Chromium(visit, host.address).shows("GLOVEBOX")
        firefox = need(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox on PATH")
        programs = firefox, need(shutil.which("geckodriver"), "geckodriver on PATH")
        phone = Firefox(programs, host.address, tmp_path_factory.mktemp("downloads"))
        drivers.append(phone.driver)
        return phone.shows("GLOVEBOX")

    yield make
    for driver in drivers:
        driver.quit()


def send(phone, button="#offer", **names):
    phone.tap(button).wait("document.getElementById('share').open")
    before = phone.run("document.getElementById('link').value")
    for field, name in names.items():
        phone.fill("#" + field, name)
    phone.says("#share-note", names.get("friend", ""))
    address = phone.run("document.getElementById('link').value")
    assert bool(names) == (address != before)
    phone.tap("#copy-link").says("#message", "copied").shows("Waiting for")
    return address


def cell(name):
    return f"#matrix div:nth-child({'abcdefghi'.index(name[0]) + 9 * int(name[1]) - 8})"


def test_two_games_by_link_and_a_move_to_a_new_phone_that_then_plays_offline(new_phone, host):
    ann, bo = new_phone(), new_phone()
    ann.go(f"{host.address}#{link('game easypass')}")
    ann.shows("lay tile 1").tap(cell("b2")).shows("lay tile 2")
    tiles = send(ann, "#share-game", own="Ann", friend="Bo")
    ann.go(f"{host.address}#{link('game gearit', seed=9)}")
    ann.shows("pick a gear").tap('[data-name="2"]').shows("P2: pick a gear")
    race = send(ann, "#share-game", friend="Bo")

    bo.go(tiles)
    bo.says("#turn", "Your turn, against Ann").shows("You: lay tile 2").tap(cell("e2")).shows(
        "Waiting for Ann"
    )
    tiles = send(bo)
    bo.tap("#open-record").fill("#pasted", f"look: *{race[:50]}\n{race[50:]}*")
    bo.tap("#open-pasted").shows("You: pick a gear")

    ann.go(tiles)
    ann.says("#message", "adds 1 move to your game against Bo").shows("You: lay tile 3")
    assert ann.run("document.querySelectorAll('#picture .mark-car').length") == 26 + 5  # parked, and queued
    ann.go(f"{host.address}#{link(WON, seed=3)}")
    ann.says("#offer", "Keep").shows("won").tap("#offer").says("#message", "It is kept")
    listed = ann.titles()
    assert [listed[at] for at in (0, 1, 3, 4, 6)] == [
        "Your turn",
        "1. EasyPass against Bo",
        "Waiting for a friend",
        "2. GearIt against Bo",
        "Finished",
    ]
    saved = ann.download("#backup")
    assert Backup.unpack(saved.read_bytes(), "it").saves().count() == 3

    for words in ("is restored: 3 games, 1 player", "0 games added, 3 already here"):
        ann = new_phone() if "restored" in words else ann.close_dialog()
        ann.tap("#open-record").choose(saved)
        assert ann.says("#message", words).shows("GLOVEBOX").titles() == listed
    ann.says("#offline", "Ready to play")
    host.stop()
    ann.go(host.address)
    ann.shows("Continue").tap('[data-name="ok"]').shows("You: lay tile 3")
