"""Boxes whose profile names their parts: the first start, every setting that a display follows, and sleep."""

import numpy as np

from glovebox_engine.match import Match
from glovebox_engine.phrases import tr
from glovebox_firmware.app import DIM_MS, SLEEP_MS
from glovebox_firmware.buttons import BACK, DOWN, OK
from glovebox_firmware.ports.parts.is31fl3741 import MOST_MA
from glovebox_tools.emulator import scenes, tour
from glovebox_tools.emulator.chip import NotRun, expect
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.rig import Rig
from glovebox_tools.emulator.saved import good_move, make_log
from glovebox_tools.emulator.twins import Twins, on_each_port, prepared_rig
from glovebox_tools.emulator.ways import name_of, row_of, towards
from glovebox_tools.simulator.device import as_saved

# Ten minutes pass in six seconds.
_HURRIED = "port.ticks = lambda ticks=port.ticks: ticks() * 100 & 0x1FFFFFFF\n"
_HURRY = 100
_TONES = (0, 523, 0, 659, 0, 784, 0)


def no_questions(build: Build) -> str:
    rig = build.rig()
    twins = Twins(rig, build.runtime)
    twins.compare("At the first power-on")
    expect(name_of(twins.device.app.screen) == "Home", "the first screen is not the home screen.")
    ready = rig.serial.received.decode(errors="replace").partition("is ready: ")[2].strip()
    wanted = sorted(part.report for part in twins.device.port.parts.values())
    expect(ready.split(", ") == wanted, f"the ready line lists {ready!r}.")
    rig.power_cycle(held=[BACK])
    rig.run_until(lambda: rig.shows(tr("BACK was held down")), "a word about BACK")
    return f"a new box went straight to its home screen, and said {ready!r}"


def display_settings(build: Build) -> str:
    """Each is changed from the pause menu, and a move is played under it."""
    twins = Twins.resumed(build, scenes.crawl(60))
    changes = ["Colours", "Seats", *["Rotate"] * 3, "Type", "Rotate", *["Brightness"] * 3]
    light = [_light(twins.rig)]
    for label in changes:
        twins.press([BACK])
        twins.pick("Settings")
        twins.pick(label)
        twins.press([BACK, BACK])
        twins.play(good_move(twins.match))
        light.append(_light(twins.rig))
    expect(light[-1] < light[-4], "the lowest brightness gave no less light.")
    return twins.verdict("colours, seats, each rotation, large type and brightness, in a game")


def _light(rig: Rig) -> float:
    named = rig.named
    return named.backlight if named.with_board else named.matrix.milliamps if named.matrix else sum(rig.leds)


def dim_and_sleep(build: Build) -> str:
    rig = prepared_rig(build.probed(on_each_port(build.runtime, _HURRIED)), make_log())
    twins, named = Twins(rig, build.runtime, make_log()), rig.named

    def screen() -> float:
        return named.backlight if named.lcd else rig.oled.contrast * rig.oled.lit

    rig.run_until(lambda: not twins.differing(), "the home screen")
    bright = screen(), _light(rig)
    rig.run_until(lambda: screen() < bright[0] and _light(rig) < bright[1], "dimming", 2 * DIM_MS / _HURRY)
    expect(screen() and _light(rig), "the dimmed box is dark.")
    rig.run_until(lambda: not any(any(sight.seen()) for sight in twins.sights), "sleep", SLEEP_MS / _HURRY)
    rig.run(50)
    expect(not (named.lcd and named.lcd.awake), "the LCD's controller stayed awake.")
    rig.press(DOWN)
    rig.run_until(lambda: not twins.differing() and (screen(), _light(rig)) == bright, "waking", 1000)
    return "it dimmed, went wholly dark, and woke as it was, with its clock run 100 times as fast"


def self_test(build: Build) -> str:
    twins = Twins.steady(build, make_log(brightness=4))
    rig, said = twins.rig, []
    for label in ("Settings", "Set-up", "List the parts"):
        twins.pick(label)
    twins.press([OK])
    twins.pick("colours")
    twins.press([OK, OK, OK])
    if matrix := rig.named.matrix:
        expect(matrix.most_ma <= MOST_MA, f"the matrix drew {matrix.most_ma:.0f} mA.")
        said.append(f"all white at full brightness drew {matrix.milliamps:.0f} mA")
    twins.press([BACK])
    if rig.wiring.speaker >= 0:
        while (
            button := towards(twins.device.app.screen, row_of(twins.device.app.screen, "speaker"), OK)
        ) != OK:
            twins.press([button])
        twins.simulate(OK)
        rig.press(OK)
        tones = [0]
        for _ in range(150):
            rig.run(10)
            tones += [round(rig.named.tone)] * (round(rig.named.tone) != tones[-1])
        in_tune = len(tones) == len(_TONES) and np.allclose(tones, _TONES, rtol=0.01)
        expect(in_tune, f"the speaker played {tones}.")
        twins.compare("After the speaker's test")
        said.append("the speaker played three notes and fell silent")
    return twins.verdict(", ".join(["the parts and the colours were shown", *said]))


def matrix_unplugged(build: Build) -> str:
    rig = build.rig()
    if not rig.named.matrix:
        raise NotRun("this box has no matrix on I2C.")
    twins = Twins(rig, build.runtime)
    rig.named.plug_matrix(False)
    for when in ("at power-on", "later"):
        rig.run_until(lambda: rig.shows(tr("No matrix")), f"a notice {when}")
        expect(b"matrix missing" in rig.serial.received, "the ready line did not miss the matrix.")
        rig.settle()
        rig.press(OK)
        rig.named.plug_matrix(True)
        twins.compare(f"Once it was plugged in {when}")
        rig.named.plug_matrix(False)
    return "it said so at power-on and later, and lit the matrix again once it was back"


def every_screen(build: Build) -> str:
    twins = Twins.steady(build, tour.tour_log("easypass"))
    tour.travel(twins.device, twins.press, tour.itinerary("easypass"))
    return twins.verdict("a tour of the screens")


def race_face_to_face(build: Build) -> str:
    match = Match("gearit", seed=3)
    twins = Twins.steady(build, make_log(as_saved(match, match.seed), face_to_face=1, rotation=1))
    twins.resume()
    match = twins.match
    while not match.game.is_over:
        twins.play(good_move(match))
    return twins.verdict("an animated race between two people, face to face, with the board turned")
