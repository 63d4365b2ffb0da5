"""The app under real MicroPython with a capped heap."""

import contextlib
import io

import pytest

from app.player import DATA, Player
from glovebox_engine import record
from glovebox_tools.emulator import tour
from glovebox_tools.lab.endurance import desktop
from glovebox_tools.simulator.autoplay import presses_for

# Prints, after each press, a checksum of every frame so far, those of animations too.
REPLAY = """
from glovebox_firmware.app import App
from glovebox_tools.lab.endurance.bench import Bench
port = Bench(0)
app = App(port)
for button in [None] + list(%r):
    if button is not None:
        port.contacts.edge(button, True, port.now)
        port.contacts.edge(button, False, port.now)
    wait = app.step()
    while app.busy:
        port.wait(wait)
        wait = app.step()
    port.wait(20)
    print(port.shown, type(app.screen).__name__, port.errors)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bench")
    desktop.prepare(folder, driver=REPLAY)
    return folder


def gearit(player):
    player.start("GearIt", right="champion").press("back right back")
    while player.screen == "Play":
        player.press("4")


def easypass(player):
    player.start("EasyPass")
    for move in record.read((DATA / "records/easypass-won.txt").read_text()).moves:
        player.press(presses_for(player.app, move))


@pytest.mark.parametrize("game", [gearit, easypass])
def test_a_whole_game_gives_the_same_frames_as_under_cpython(game, micropython, folder):
    player = Player()
    game(player)
    code = REPLAY % bytes([10, *player.pressed])  # OK accepts the default build
    with contextlib.redirect_stdout(io.StringIO()) as expected:
        exec(code, {})
    lines = list(desktop.run(micropython, folder, code))
    assert lines == expected.getvalue().splitlines(keepends=True)
    assert lines[-1].endswith(" Result []\n")


def test_a_short_mash(micropython, folder):
    found = desktop.mash(micropython, folder, 50_000, seed=1)
    assert (
        min(found[kind] for kind in ("power cuts", "cuts during a write", "OLED faults", "clock wraps")) > 0
    )
    assert {"Play gearit", "Play easypass", "Result", "Pause"} <= set(found["screens in one boot"])


def test_every_screen_runs_as_circuitpythons_build_leaves_it(micropython, tmp_path):
    paths = [path for _, itinerary in tour.itineraries() for path in itinerary]
    code = f"""
from glovebox_tools.lab.endurance.masher import Masher
masher = Masher(1, [])
masher.port.runtime = "circuitpython"
masher.port.store.begin({tour.tour_log("easypass")!r})
masher.reboot()
masher.counts["power cuts"] = 0
for path in {paths!r}:
    masher.follow(path)
    masher.go_home()
print(sorted(masher.screens))
"""
    desktop.prepare(tmp_path, "circuitpython", code)
    (seen,) = desktop.run(micropython, tmp_path, code)
    assert all(name in seen for name in ("Solving", "Lesson", "LookBack", "Hint", "Undo", "LedTest"))
