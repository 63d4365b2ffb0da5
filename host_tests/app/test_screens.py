"""Every screen against its baseline, and the manual's pictures against their button scripts."""

from pathlib import Path

import pytest

from app.player import DATA, TILES, Player, assert_picture
from glovebox_firmware.app import App
from glovebox_firmware.buttons import OK
from glovebox_tools.simulator.device import memory_store

DOCS = Path(__file__).parents[2] / "docs"
RACE = "game gearit\ng3 g2 QS 7H KC\n"
RISKY = """game gearit
g6 g1 8S 2S 7S 10H 5C 9D  g3 g5 8C 4S JS JD KC  g5 g3 7H 6S AC QD 6C  g5 g1 2C 9S 3S 10D KD
"""
TRAFFIC = TILES + "q1:a1+3 q1:a1+4 q3:a5+4 q7:a7+1 b2+4 q9:a9+2 q1:a3+1\n"
DISTANCE = "game gearit\novertake distance\nlaps 2\ng6 g1 7H QS 8C 9C JD 2C g5 g1 3C KC 4C 5C 6C g2"
WON = (DATA / "records/easypass-won.txt").read_text()


def at(player, text, **kwargs):
    player.load(text, **kwargs).settle()
    return player


def after(player, steps):
    for _ in range(steps):
        player.step()
    return player


def first_power_on(player):
    player.port.store = memory_store()
    player.app = App(player.port)
    player.settle()
    return player


def won(player):
    last = WON.split()[-1]
    return at(player, WON[: WON.rindex(last)]).move(last)


def setting(player, label, value):
    return player.pick("Settings").set(label, value).press("back")


def unplugged(player):
    player.port.oled_attached = False
    return player.press("down")


def failed(player):
    player.app.screen.press = lambda button: 1 // 0
    player.port.log = lambda error: None
    return player.press("ok")


def spinning(player):
    player.load("game gearit\ndeck real\ng6 g1 K K K - -\n").settle()
    return player.tap("4").watch_for("spins!")


def too_quick(player):
    player.tap("ok").port.presses.append(OK)
    return after(player, 1)


def workshop(player):
    return player.pick("Settings", "Set-up and self-test")


SCREENS = {
    "welcome": first_power_on,
    "setup-screen": lambda p: first_power_on(p).press("down"),
    "setup-corner": lambda p: first_power_on(p).press("down ok ok ok ok"),
    "setup-check": lambda p: first_power_on(p).press("down ok ok ok ok ok ok ok ok"),
    "workshop": workshop,
    "test-buttons": lambda p: workshop(p).pick("Test the buttons").press("1 2 up ok 6"),
    "test-leds": lambda p: workshop(p).pick("Test the LEDs"),
    "test-screen": lambda p: workshop(p).pick("Test the screen"),
    "home": lambda p: p,
    "settings": lambda p: p.pick("Settings"),
    "new-game": lambda p: p.pick("Play GearIt").set("Right seat", "club"),
    "seats": lambda p: p.pick("Play EasyPass").set("Player 1", "right").pick("Start"),
    "seats-alone": lambda p: p.pick("Play GearIt").set("Left seat", "club").pick("Start"),
    "gearit-grid": lambda p: p.start("GearIt"),
    "gearit-owed": lambda p: at(p, RACE),
    "gearit-card-turning": lambda p: after(at(p, RACE + "g5").tap("2").watch_for("P1 drives"), 2),
    "gearit-hint": lambda p: at(p, RACE).press("back right"),
    "gearit-real-card": lambda p: at(p, "game gearit\ndeck real\ng4 g2 Q -"),
    "gearit-overshoot": lambda p: at(p, "game gearit\ndeck real\ng3 g1 K K").tap("1").watch_for("slides out"),
    "gearit-spin": lambda p: after(spinning(p), 14),
    "flag": lambda p: after(spinning(p).watch_for("wins!"), 9),
    "easypass-tiles": lambda p: at(p, "game easypass\nb2 e2 c4"),
    "easypass-pick": lambda p: at(p, TRAFFIC).press("up up"),
    "easypass-how-far": lambda p: at(p, TRAFFIC).press("right ok left"),
    "easypass-colour-blind": lambda p: at(setting(p, "Colours", "colour-blind"), WON.rsplit(maxsplit=9)[0]),
    "face-to-face": lambda p: at(setting(p, "Seats", "face to face"), TRAFFIC),
    "thinking": lambda p: p.load(TRAFFIC, seats=(3, 3)).watch_for("thinks"),
    "gearit-distance": lambda p: at(p, DISTANCE).press("up up"),
    "gearit-large": lambda p: at(p.setting(large=1), RACE),
    "easypass-large": lambda p: at(p.setting(large=1), TRAFFIC),
    "easypass-turned": lambda p: at(p.setting(rotation=1), TRAFFIC),
    "new-game-options": lambda p: p.pick("Play EasyPass").press("up"),
    "too-quick": lambda p: too_quick(at(p, TRAFFIC)),
    "pause": lambda p: at(p, RACE).press("back"),
    "rules": lambda p: at(p, RACE).press("back").pick("Rules"),
    "undo": lambda p: at(p, TRAFFIC).press("back").pick("Undo"),
    "result": won,
    "result-alone": lambda p: at(p, "game gearit\ndeck real\ng6 g1 K K K - -", seats=(1, 0)).press("4"),
    "look-back": lambda p: won(p).pick("Look back").press("left"),
    "look-back-mistake": lambda p: won(p).pick("Look back").press("up"),
    "learn": lambda p: won(p).pick("Learn from mistakes"),
    "guard": lambda p: at(p.setting(guard=1), RISKY).press("6"),
    "history": lambda p: won(p).pick("Home", "Past games").press("down"),
    "tally": lambda p: won(p).pick("Home", "Past games", "Tally").press("ok"),
    "lesson-page": lambda p: p.pick("Learn", "EasyPass"),
    "lesson-task": lambda p: p.pick("Learn", "GearIt").press("ok"),
    "puzzles": lambda p: p.pick("Puzzles"),
    "puzzle": lambda p: p.pick("Puzzles", "Start").press("ok"),
    "no-oled": unplugged,
    "error": failed,
}


@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_matches_its_baseline(name):
    assert_picture(SCREENS[name](Player()).frames, DATA / "screens" / f"{name}.png")


@pytest.mark.parametrize("script", sorted(DOCS.glob("scripts/*.txt")), ids=lambda path: path.stem)
def test_a_picture_in_the_manual_is_what_its_script_shows(script):
    assert_picture(Player().run(script.read_text()).frames, DOCS / "img" / f"{script.stem}.png")
