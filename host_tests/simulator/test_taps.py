"""A tap does what its words say, and the picture says what the lights do."""

import random
import re

import pytest

from glovebox_engine import record
from glovebox_engine.easypass.rules import ENTRY, RED, cell_of, queue_of, source_of, spaces_of
from glovebox_firmware.buttons import NAMES
from glovebox_firmware.draw import symbols
from glovebox_firmware.draw.oled import columns, inverse
from glovebox_tools.emulator import tour
from glovebox_tools.emulator.saved import compiled_search, store_with
from simulator.twin import RACE, TILES, WON, Twin, link

ARROWS = dict(zip(symbols.ARROWS, ("up", "right", "down", "left"), strict=True))
# A label, and the button that it names. In a menu's row, the pointer is not one.
FOOTER = re.compile(f"OK(?: [a-z]+)?|BACK(?: [a-z]+)?|[1-3]=[JQK]|[{symbols.ARROWS}]")
ROW = re.compile(f"{symbols.TO_LEFT} | {symbols.TO_RIGHT}$|{symbols.RIGHT}[a-z]+$")


def reach(game, path):
    box = Twin(store_with(tour.tour_log(game)))
    tour.follow(tour.steady(box), lambda buttons: box.do(*(NAMES[button] for button in buttons)), path)
    return box


def labels_on(box):
    """Each is found among the pixels, so that the test does not go by the page's own arithmetic."""
    pages = [box.port.oled[at : at + 128] for at in range(0, 1024, 128)]
    lines = box.app.display.oled.words()
    is_bare = not any(hasattr(box.app.screen, name) for name in ("entries", "pages", "view"))
    wanted = [
        (None, found[0]) for line in (lines if is_bare else lines[-1:]) for found in FOOTER.finditer(line)
    ]
    for line in lines[:-1] if hasattr(box.app.screen, "entries") else ():
        if line.startswith(symbols.TO_RIGHT):
            page = box.app.screen.top + box.app.screen.at % box.app.screen.rows
            wanted += [(page, found[0].strip()) for found in ROW.finditer(line[1:])]
    for row, label in wanted:
        strip = columns(label)[:-1]
        page = row or max(at for at in range(8) if strip in pages[at] or inverse(strip) in pages[at])
        x = max(pages[page].rfind(strip), pages[page].rfind(inverse(strip)))
        assert x >= 0, (label, lines)
        named = {symbols.TO_LEFT: "left", symbols.TO_RIGHT: "right", **ARROWS}.get(label[0])
        for spot in {x, x + len(strip) - 1}:
            yield page, spot, named or re.split("[ =]", label)[0].lower()


@pytest.mark.parametrize("game", ["gearit", "easypass"])
@compiled_search()
def test_every_label_of_every_screen_presses_the_button_that_it_names(game):
    tried = set()
    for name, path in tour.paths(game).items():
        # The buttons' test shows their names to light them up.
        if (game == "easypass" or name not in tour.paths("easypass")) and not name.startswith("ButtonTest"):
            box = reach(game, path)
            for page, x, button in labels_on(box):
                box.app.tap_spot(page, x)
                assert [NAMES[each] for each in box.port.presses] == [button], (name, page, x)
                tried.add(NAMES[box.port.presses.pop()])
    assert tried >= {"ok", "back", "right"}


def test_back_on_the_seats_screen_goes_back_even_while_it_passes_by():
    box = Twin()
    box.pick("Play GearIt").do("down", "down", "down", "down")
    box.do(box.line_of(symbols.TO_LEFT))
    assert box.says("first to 4")
    assert box.pick("Start", "BACK").says("New GearIt game") and not box.current
    box.pick("Start", "OK begin", "BACK menu", symbols.UP, symbols.UP, "Resign", "Yes")
    box.hear("ok")
    while type(box.app.screen).__name__ != "Seats" or box.app.deaf:
        box.port.wait(box.step())
    assert box.pick("BACK").says("First to 4") and box.current.winner


def test_a_name_is_spelt_by_taps_and_an_arrow_is_read_as_the_far_player_sees_it():
    box = Twin()
    box.pick("Players", "New player", "Spell a name").do("spot 2 22", "spot 3 58", "spot 6 60")
    assert box.says("Selected: Bo")
    box.app.settings.face_to_face = 1
    box.ask("open", fragment=link("game gearit\ng3"))
    assert box.state()["flipped"] and box.pick(symbols.UP).says("gear 2?")


def taps_for(game, move):
    """A tile's cell; or perhaps a queue, a car, and where it stops."""
    if game.tiles < 8:
        return [f"cell {move - min(game.legal_moves()) + min(game.tile_cells())}"]
    source = source_of(move)
    cells = [f"cell {cell_of(source)}", f"cell {game.path(source)[spaces_of(move) - 1]}"]
    return [f"piece {queue_of(source)}"] * (source >= ENTRY) + cells


def test_any_easypass_move_can_be_made_by_taps():
    box, chance = Twin(), random.Random(3)
    box.do("calm")
    box.ask("open", fragment=link("game easypass\nblues 1"))
    while not box.current.winner:
        game = box.app.screen.referee.game
        move, count = chance.choice(game.legal_moves()), len(box.current.moves)
        box.do(*taps_for(game, move))
        assert list(box.current.moves[count:]) == [move]


def test_the_fifth_lesson_step_is_done_by_taps_and_the_entering_car_is_said_to_be_red():
    box = Twin().pick("Learn to play", "EasyPass lesson")
    lesson = box.app.screen.backdrop
    lesson._at = 4
    box.app.show(lesson.begin_step())
    box.settle()
    box.do("spot 3 60", "spot 3 60", "cell 72")
    assert box.says("New red") and "a red car enters" in box.state()["cells"][72]
    box.do("piece 0")
    assert box.says("New blue")
    box.do("cell 72")
    assert box.says("Lesson step 6")


@pytest.mark.parametrize(
    ("tap", "why"), [("cell 0", "is blocked"), ("cell 11", "is parked"), ("cell 40", "Tap a car")]
)
def test_a_refused_tap_gives_the_true_reason(tap, why):
    box = Twin()
    box.ask("open", fragment=link(TILES + "q1:a1+2 q1:a1+1"))
    box.do(tap)
    assert box.says(why)


def test_the_picture_and_its_words_have_each_car_where_it_is_and_facing_where_it_goes():
    match, box = record.read(WON), Twin()
    match.rewind(60)
    box.ask("open", fragment=link(record.write(match)))
    state, game = box.state(), match.game
    cars = {mark["places"][0]: mark for mark in state["picture"]["marks"] if mark.get("arrow")}
    assert set(cars) == {(cell % 9, cell // 9) for cell in range(81) if game.cars[cell]}
    for (x, y), mark in cars.items():
        cell, path = x + 9 * y, game.path(x + 9 * y)
        assert not path or path[0] - cell == (-9, 1, 9)[mark["way"]]
        assert (
            ("red car" in state["cells"][cell])
            == (game.colour(cell) == RED)
            == mark["colour"].endswith("0000")
        )
        assert state["cells"][cell][:2] + (" goes" if path else " is blocked") in state["lights"]
    assert "Queue 7: blue next, 2 waiting" in state["lights"]


def test_a_race_is_told_in_words_and_has_its_gauges_named():
    box = Twin()
    box.ask("open", fragment=link(RACE, side=2, names=("Al", "")))
    state = box.state()
    assert (
        "Al has driven 3 of 40 cards, with a line of 3" in state["lights"] and "K of clubs" in state["lights"]
    )
    assert {"Al", "P2", "spin", "Racing line"} <= {mark.get("text") for mark in state["picture"]["marks"]}


def test_for_those_who_want_less_motion_nothing_blinks():
    still, usual = Twin(), Twin()
    still.do("calm")
    for box in (still, usual):
        box.ask("open", fragment=link(TILES))
    assert [len({str(state["leds"]) for state in box.idle(2000)}) for box in (still, usual)] == [1, 2]
    assert still.app.settings.speed == 3 != usual.app.settings.speed
