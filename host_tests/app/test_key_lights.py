"""A key is lit if, and only if, it does something."""

import os
import pickle

import pytest

from app.player import TILES, Player
from glovebox_firmware.buttons import BACK, DOWN, LEFT, NAMES, OK, RIGHT, UP
from glovebox_tools.chip import wiring
from glovebox_tools.emulator import tour
from glovebox_tools.emulator.saved import compiled_search, store_with
from glovebox_tools.emulator.ways import name_of

MACROPAD = wiring.load("macropad")
ORDER = [NAMES.index(name) for name in MACROPAD.settings["key_lights.order"]]


def lit(box):
    return {button for at, button in enumerate(ORDER) if any(box.frames.keys[3 * at : 3 * at + 3])}


def acting(box):
    """The buttons that change more than the footer, where a refusal goes. Each is tried in a fork."""

    def state():
        return id(box.app.screen), box.frames.oled[:-128], bytes(box.app.display.cells)

    found = set()
    for button in range(12):
        reader, writer = os.pipe()
        if not (child := os.fork()):
            try:
                before, working = state(), box.app.screen.working
                box.port.presses.append(button)
                box.step()
                os.write(
                    writer,
                    pickle.dumps(
                        state() != before or box.app.screen.working != working or bool(box.app.screen.motion)
                    ),
                )
            finally:
                os._exit(0)
        os.close(writer)
        found |= {button} if pickle.loads(os.read(reader, 99)) else set()
        os.close(reader)
        os.waitpid(child, 0)
    return found


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it copies the process")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@compiled_search()
def test_on_each_kind_of_screen():
    seen = set()
    for game, ways in tour.itineraries():
        box = tour.steady(Player(store_with(tour.tour_log(game)), wiring=MACROPAD))

        def press(buttons, box=box):
            for button in buttons:
                name = name_of(box.press([button]).app.screen)
                if name not in seen and "Lesson " not in name:  # which answers a wrong move in its footer
                    seen.add(name)
                    assert lit(box) == acting(box), name

        tour.travel(box, press, ways)
    assert {"Play gearit", "Play easypass", "Hint easypass", "Undo easypass", "Notice", "NewGame"} <= seen


def test_easypass_lights_the_ways_and_the_distances_that_a_car_can_go():
    box = Player(wiring=MACROPAD).load(TILES).press([])
    assert lit(box) == {0, 1, 2, 3, UP, DOWN, LEFT, OK, BACK}
    assert lit(box.press("ok")) >= {LEFT, OK, BACK} and RIGHT not in lit(box)


def test_the_far_player_has_the_arrows_the_other_way_round():
    near, far = (
        Player(wiring=MACROPAD).setting(face_to_face=on).load("game gearit\nseed 3\ng1", seed=3).press([])
        for on in (0, 1)
    )
    assert far.frames.flipped and lit(near) & {UP, DOWN} == {UP}
    assert lit(far) == {button ^ (UP <= button <= RIGHT) for button in lit(near)}
