"""Walks every screen in one language, and prints as JSON what was cut off and the screens that it saw.

It runs in a process of its own, as `python -m languages.walk CODE`, since a process speaks one language.
"""

import collections
import itertools
import json
import random
import re
import sys
from pathlib import Path

from glovebox_tools import games, languages

languages.speak(sys.argv[1])

# ruff: noqa: E402
from app.player import DATA, Player
from glovebox_engine import catalog, record
from glovebox_engine.match import Match
from glovebox_engine.opponent import LADDER
from glovebox_engine.phrases import tr
from glovebox_firmware.app import App
from glovebox_firmware.buttons import BACK, DOWN, LEFT, OK, RIGHT, UP
from glovebox_firmware.saves import roster
from glovebox_firmware.screens.kit import kit_for
from glovebox_firmware.screens.menu import Menu
from glovebox_firmware.screens.notice import Notice
from glovebox_firmware.supply import Supply
from glovebox_tools.chip import wiring
from glovebox_tools.emulator import tour
from glovebox_tools.emulator.family import family_log
from glovebox_tools.emulator.saved import compiled_search, store_with
from glovebox_tools.emulator.ways import name_of
from glovebox_tools.languages.phrase import english
from glovebox_tools.simulator.device import Device, as_saved

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
ADDED = "(?i)noughts|pig"
CHANCE = random.Random(1)
CUT = set()
SEEN = {}  # a picture of each screen, by its kind and its words without their numbers
TRIED = collections.Counter()


class Walker(Player):
    def step(self):
        Device.step(self)
        oled = self.app.display.oled
        CUT.add(oled.clipped)
        oled.clipped = ""
        words = re.sub(r"[\d\x00-\x1f]", "", "|".join(oled.words()))
        if (key := (name_of(self.app.screen), words)) not in SEEN:
            SEEN[key] = self.frames

    def read(self, *pages):
        self.app.show(Notice(self.app, self.app.screen, "", pages))
        self.settle()
        return self.read_on()

    def wander(self, presses):
        """Press what has been tried least on each screen."""
        for _ in range(presses):
            screen = self.app.screen
            place = name_of(screen), re.sub(r"\d", "", english(getattr(screen, "title", "")))
            if isinstance(screen, Menu):
                rows = {(english(row.label)[:9], row.index): at for at, row in enumerate(screen.entries)}
                row = min(rows, key=lambda row: (TRIED[place, row], CHANCE.random()))
                TRIED[place, row] += 1
                tour.choose(self, self.press, rows[row], CHANCE.choice([OK] * 6 + [RIGHT, BACK]))
            elif getattr(screen, "PICKS", False) and screen.view.choosing and CHANCE.random() < 0.75:
                self.play_a_little()
            else:
                self.press([CHANCE.choice([OK] * 4 + [BACK, BACK, UP, DOWN, LEFT, LEFT, RIGHT, RIGHT, 5])])

    def play_a_little(self):
        screen = self.app.screen
        for _ in range(8):
            if self.app.screen is screen and screen.view.choosing:
                self.press([CHANCE.randrange(BACK)])
            if self.app.screen is screen and screen.view.choosing:
                screen.view.point_at(CHANCE.choice(screen.view.game.legal_moves()))
                self.press([OK])


def family(**settings):
    log = family_log(as_saved(Match("gearit", seed=2), 2, (0, LADDER[3])), 7, **settings)
    return Walker(store_with(log), runtime="circuitpython")


def menus():
    """Every way of the emulator's tour, and every value of every row on the way."""
    for game, paths in tour.itineraries():
        box = tour.steady(Walker(store_with(tour.tour_log(game))))
        tour.travel(box, box.press, paths)
    starts = ("Play GearIt", "Play EasyPass", "Settings", "Cups", "Puzzles", "Players")
    for make, label, facing in itertools.product((Walker, family), starts, (0, 1)):
        box = make().setting(face_to_face=facing).pick(label)
        if label == "Players" and make is family:
            box.press([OK])
        for row in list(box.app.screen.entries):
            box.press([RIGHT] * len(row.values) * (english(row.label) != "Game") + [DOWN])


def lessons_and_rules():
    for title, large in itertools.product(("GearIt", "EasyPass"), (0, 1)):
        box = Walker().setting(large=large).pick("Learn", title)
        while box.read_on().screen == "Lesson":
            box.press("back right ok")
    for name in catalog.NAMES:
        kit, options = kit_for(name), dict(catalog.rules(name).OPTIONS) | {"laps": "9"}
        chosen = [dict(zip(options, values, strict=True)) for values in itertools.product(*options.values())]
        Walker().read(*sorted({page for each in chosen for page in kit.rules(each)}))


def puzzles():
    for game, count in ((0, 200), (1, 48)):
        box = Walker().setting(puzzle_game=game, speed=3).pick("Puzzles")
        for _ in range(0, count, count // 24):
            box.pick("Start").read_on().play_a_little()
            while box.read_on().screen == "Solving" and box.app.screen.view.choosing:
                box.press("back right ok")
                if box.screen == "Notice" and english(box.app.screen.title) == "Well played":
                    box.press([OK] * (len(box.app.screen.pages) - 1) + [BACK])
            box.pick("Ten further")


def whole_games():
    """With hints and mistakes, under each kind of help, type and seating, and for long names."""
    texts = ("gearit", "gearit\ndeck real\nlaps 2", "gearit\ngearbox straights", "easypass\nblues 0")
    for at, (text, large, named) in enumerate(itertools.product(texts, (0, 1), (0, 1))):
        box = Walker(runtime="circuitpython" if at % 3 else "micropython")
        box.setting(large=large, guard=at % 2, signals=at % 3 == 0, speed=1 if at % 4 == 0 else 3)
        saved = as_saved(record.read("game " + text), at, (0, LADDER[at] * (at % 4 < 3)))
        if named:
            saved.players = roster.add(box.app.saves, "Grand'ma").id, 0
        box.app.play(saved)
        box.settle()
        while box.read_on().screen != "Result":
            if box.screen == "Play":
                box.play_a_little()
            if box.screen == "Play" and box.match.game.to_move in (1, 2):
                box.press("back right right").read_on()
            if box.screen in ("Guard", "Hint"):
                box.press([OK])
        box.wander(40)
    for path in sorted(DATA.glob("faults/*.txt")):
        box = Walker().setting(speed=3).load(path.read_text())
        box.settle()
        box.wander(25)


def coach():
    """Each of its reasons as a hint's heading, where there is least room."""
    marked = [each for each in languages.read("de") if any("advice" in path for path, _ in each.locations)]
    for large in (0, 1):
        box = Walker().setting(large=large).load("game gearit").press("back right")
        for message in marked:
            box.app.screen._reason = tr(message.id).replace("%d%%", "88%").replace("%d", "8")
            box.app.redraw()
            box.step()


def contests():
    for facing, right in itertools.product((0, 1), ("Pip", "adaptive", "person")):
        box = Walker().setting(speed=3, face_to_face=facing)
        for name in ("Grand'ma", "Pip") * (right != "person"):
            roster.add(box.app.saves, name)
        box.pick("Play GearIt").press("down down")
        seat = box.app.screen.entries[2]
        while english(seat.values[seat.index]) != right:
            box.press([RIGHT])
        box.pick("Series", "Start")
        for _ in range(4):
            while box.screen != "Result":
                box.press([5])
            box.press([OK])
    for kind in (0, 1):
        box = Walker().setting(speed=3).pick("Cups", *["Kind"] * kind, "Start")
        while box.screen != "Crown":
            box.press([5 if box.screen == "Play" else OK])
        box.press([OK]).read_on()
    box = family().pick("Players", "Gran", "Ratings").read_on().pick("Rename", "Spell")
    box.press("up left ok down 1" + " ok" * 9 + " up left ok")
    family().pick("Cups").press("up ok")
    family().pick("Unfinished").press("down")


def other_boxes():
    box = Walker()
    box.port.supply = Supply(lambda: 3200, lambda: 0, lambda on: None)
    for supply in (box.port.supply, None):
        box.port.supply, box.app.settings.confirmed = supply, 0
        box.app = App(box.port)
        box.settle()
        box.press("down" + " ok" * 8).wander(30)
    box = Walker()
    box.port.supply = Supply(lambda: 3200, lambda: 0, lambda on: None)
    box.pick("Settings", "Cells", "Set-up", "Test the LEDs").press("ok ok ok ok ok")
    box.pick("Test the buttons").press("1 2 3 4 5 6 up down left right ok back")
    box = Walker(wiring=wiring.load("picosystem"))
    box.idle(30_000)
    box.press("ok").pick("Play GearIt", "Start").press("ok up").wander(20)
    Walker(wiring=wiring.load("pico-lcd-1.3-leds")).pick("Settings", "Set-up", "Swap")
    Walker(wiring=wiring.load("macropad")).pick("Settings", "Set-up").wander(40)
    with games.added([EXAMPLES / "noughts", EXAMPLES / "pig"], trial=False):
        for title in ("Play Noughts", "Play Pig"):
            Walker().setting(speed=3).pick(title, "Start").wander(25)


with compiled_search():
    for part in (menus, lessons_and_rules, puzzles, whole_games, coach, contests, other_boxes):
        part()
    family(speed=3).wander(400)
    Walker(runtime="circuitpython").setting(speed=3).wander(400)
# Such words on another language's screen are a phrase that nobody marked. Added games are their authors' own.
UNMARKED = r"\b(the|and|you|your|is|of|to|with|game|move|wins|for|not)\b"
left = [words for name, words in SEEN if re.search(UNMARKED, words) and not re.search(ADDED, name + words)]
found = {"cut": CUT - {""}, "english": left * (sys.argv[1] != "en"), "screens": {name for name, _ in SEEN}}
print(json.dumps(found, default=sorted))
