"""The benchmark's times."""

import itertools
import math
import re
import statistics
from collections.abc import Iterator

from glovebox_engine import catalog
from glovebox_engine.match import Match
from glovebox_engine.opponent import CHAMPION, PERSON, level_name
from glovebox_firmware.buttons import BACK, DOWN, LEFT, OK, RIGHT
from glovebox_firmware.loop.keys import SEEING_MS
from glovebox_firmware.screens.base import FRAME
from glovebox_firmware.screens.menu import Menu
from glovebox_tools.emulator import scenes, tour
from glovebox_tools.emulator.chip import expect
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.rig import Rig
from glovebox_tools.emulator.saved import INSTANT, game_log, make_log
from glovebox_tools.emulator.twins import Twins, prepared_rig
from glovebox_tools.emulator.ways import name_of, row_of
from glovebox_tools.lab.bench import figure
from glovebox_tools.lab.bench.baseline import stock_ms
from glovebox_tools.lab.bench.current import currents
from glovebox_tools.lab.bench.figure import Budgets, Figure
from glovebox_tools.lab.bench.stopwatch import Response, Stopwatch, timed_tour
from glovebox_tools.simulator.autoplay import presses_for

_SHORTEST_STRETCH = 8  # frames
_BETWEEN_FRAMES_MS = 8
_THINKING_PROBE = """\
from glovebox_firmware.app import App
was = False
def step(app, step=App.step):
    nonlocal was
    wait = step(app)
    if app.screen.working != was:
        was = app.screen.working
        print("thinks" if was else "rests")
    return wait
App.step = step
"""


def presses(build: Build) -> Iterator[Figure]:
    """95th percentiles, in the busiest screens."""
    changes: list[Response] = []
    for name, match, buttons in (
        ("a crowded EasyPass board", scenes.crawl(120), "right down left up ok left back 4 down 1 " * 4),
        (
            "GearIt with six cards",
            scenes.long_row(False),
            "down down up up left " * 3 + "6 down up 6 2 2 1 1",
        ),
    ):
        watch = Stopwatch.steady(build, game_log(match))
        watch.resume()
        stock = stock_ms(build, watch.device)
        changes += watch.run("back back " * 5)
        fitted = (
            buttons
            if watch.rig.fitted & 1
            else re.sub(r"\d", "ok ok" if match.name == "easypass" else "ok", buttons)
        )
        responses = [response for response in watch.run(fitted) if not response.new_screen]
        yield _latency(f"Press, {name}", responses, figure.WITHIN_MS, stock)
    yield _latency("Press, new screen (pause and back)", changes, figure.NEW_SCREEN_MS, stock)
    watch = Stopwatch.steady(build, make_log())
    watch.pick("Play GearIt")
    responses = watch.run("down left " * 9 + "up " * 9)
    yield _latency("Press, a menu", responses, figure.WITHIN_MS, stock_ms(build, watch.device))


def _latency(name: str, responses: list[Response], budgets: Budgets, stock: float | None) -> Figure:
    answered = [response for response in responses if response.floor]
    times = sorted(response.ms for response in answered)
    floor = statistics.median(response.floor for response in answered)
    note = f"{len(times)} presses: median {statistics.median(times):.1f}, median floor {floor:.1f}"
    note += f", stock drivers {stock:.0f}" if stock else ""
    return Figure(name, times[math.ceil(0.95 * len(times)) - 1], "ms", budgets, note)


def animation(build: Build) -> Iterator[Figure]:
    """The slowest stretch of smooth motion in a race that ends in a spin."""
    watch = Stopwatch.steady(build, game_log(scenes.long_row(True)))
    watch.resume()
    match = watch.match
    rates: list[float] = []
    while not match.game.is_over:
        watch.play(6)
        rates += _frame_rates(watch)
    expect(rates, "the race had no smooth motion.")
    yield Figure("Animation", min(rates), "frames/s", figure.FRAME_RATE, f"slowest of {len(rates)} stretches")
    yield from currents(watch)


def _frame_rates(watch: Stopwatch) -> Iterator[float]:
    ms, changes = 0.0, []  # each new picture: when it was due, and when it came
    for (_, before), (due, frames) in itertools.pairwise(watch.film):
        if frames != before:
            ms = watch.shown(frames, ms)
            changes.append((due, ms))
    for smooth, run in itertools.groupby(
        itertools.pairwise(changes), lambda two: two[1][0] - two[0][0] == FRAME
    ):
        steps = list(run)[:-1]  # the last picture may be another screen's, which had to load
        if smooth and len(steps) >= _SHORTEST_STRETCH:
            yield 1000 * len(steps) / (steps[-1][1][1] - steps[0][0][1])


def thinking(build: Build) -> Iterator[Figure]:
    """The champion on ten varied EasyPass positions and two of GearIt, with the displays moving."""
    matches = [scenes.wander(length, length) for length in (9, 40, 70, 90, 110, 125, 140, 150, 160)]
    matches += [scenes.crawl(120), scenes.race(3, 0, 1, laps=2), scenes.race(3, 10, 1, laps=2)]
    times, rates = [], []
    for match in matches:
        rig = _set_thinking(build, match)
        start = _await(rig, b"thinks")
        end = _await(rig, b"rests")
        times.append(end - start)
        sent = [t for wire in rig.wires for t in wire.transfers if start < t.start_ms < end - FRAME]
        frames = [
            after.start_ms
            for before, after in itertools.pairwise(sorted(sent, key=lambda t: t.start_ms))
            if after.start_ms - before.end_ms > _BETWEEN_FRAMES_MS
        ]
        if len(frames) > _SHORTEST_STRETCH:
            rates.append(1000 * (len(frames) - 1) / (frames[-1] - frames[0]))
    yield Figure("Longest think", max(times), "ms", figure.THINK_MS, f"median {statistics.median(times):.0f}")
    yield Figure("Animation while thinking", min(rates), "frames/s", figure.FRAME_RATE)
    yield _pause_while_thinking(_set_thinking(build, matches[times.index(max(times))]))


def _set_thinking(build: Build, match: Match) -> Rig:
    seats = (CHAMPION, PERSON) if match.game.to_move == 1 else (PERSON, CHAMPION)
    twins = Twins.steady(build, game_log(match, seats, INSTANT), _THINKING_PROBE)
    twins.look(OK)
    twins.rig.press(OK)
    return twins.rig


def _await(rig: Rig, word: bytes) -> float:
    rig.run_until(lambda: word in rig.serial.received, f"the probe to say {word.decode()!r}")
    del rig.serial.received[: rig.serial.received.index(word) + len(word)]
    return rig.ms


def _pause_while_thinking(rig: Rig) -> Figure:
    """Ten pauses in one long think, at different points of a slice and a frame."""
    times = []
    for wait in range(20, 120, 11):
        _await(rig, b"thinks")
        rig.run(wait)
        pressed = rig.press(BACK)
        _await(rig, b"rests")
        rig.rest()
        times.append(rig.oled_wire.transfers[-1].end_ms - pressed)
        rig.run(SEEING_MS)
        rig.press(BACK)
    note = f"slowest of {len(times)}"
    return Figure("Pausing the thinking computer", max(times), "ms", figure.NEW_SCREEN_MS, note)


def opening(build: Build) -> Iterator[Figure]:
    """Power-on, resuming, and every way into a game, a lesson or any other screen."""
    log = game_log(scenes.crawl(200), (PERSON, CHAMPION))
    if not build.seeks_radio:  # the wait for a radio that is not emulated would spoil the figure
        rig = build.rig(prepared_rig(build, log).flash, safe_mode_wait=True)
        Twins(rig, build.runtime, log).compare("At power-on")
        yield Figure("Power-on to the first screen", rig.oled_wire.transfers[-1].end_ms, "ms", figure.BOOT_MS)
    race = game_log(scenes.race(1, 67, 0, laps=2), (PERSON, CHAMPION))
    resumes = [Stopwatch.steady(build, saves).run("ok")[0] for saves in (log, race)]
    yield _slowest("Resuming 200 moves against the champion", resumes, figure.RESUME_MS)
    for name in catalog.NAMES:
        yield _slowest(f"Opening {catalog.title(name)}, champion", _new_game(build, name), figure.OPEN_MS)
    # CircuitPython may restart on the way home or to a game, to get its memory back.
    switches = [response for response in timed_tour(build) if response.screen.startswith(("Play ", "Home"))]
    others = [response for response in timed_tour(build) if response not in switches]
    yield _slowest("Opening any other screen", others, figure.OPEN_MS)
    yield _slowest("Going home or to a game, on a long tour", switches, (None, None))


def _new_game(build: Build, name: str) -> list[Response]:
    watch = Stopwatch.steady(build, make_log())
    watch.pick("Play " + catalog.title(name))
    menu = watch.device.app.screen
    assert isinstance(menu, Menu)
    seat = [entry for entry in menu.entries if level_name(CHAMPION) in entry.values][-1]
    while menu.entries[menu.at] is not seat:
        watch.press([DOWN])
    while seat.values[seat.index] != level_name(CHAMPION):
        watch.press([LEFT])
    watch.pick("Start")
    while not name_of(watch.device.app.screen).startswith("Play "):
        watch.press([OK])
    return watch.responses


def _slowest(name: str, responses: list[Response], budgets: Budgets) -> Figure:
    slowest = max(responses, key=lambda response: response.ms)
    return Figure(name, slowest.ms, "ms", budgets, slowest.screen)


def stepping(build: Build) -> Iterator[Figure]:
    """The slowest of 20 steps back and 4 forward, late in a long game."""
    steps = [LEFT] * 20 + [RIGHT] * 4
    for when, match in (("lap 9", scenes.race(1, 330, 0, laps=9)), ("move 300", scenes.crawl(300))):
        title = catalog.title(match.name)
        watch = Stopwatch.steady(build, game_log(match))
        watch.resume()
        watch.press([BACK])
        watch.pick("Undo")
        watch.press([*steps, OK])
        yield _slowest(f"Undo, {title}, {when}", watch.responses[-len(steps) - 1 :], figure.STEP_MS)
        tour.go_home(watch.device, watch.press)
        watch.pick("Past games")
        watch.press([DOWN] * row_of(watch.device.app.screen, title))
        rig = watch.rig
        watch.look(OK)
        _new_heading_ms(rig, OK)
        first, *later = (_new_heading_ms(rig, button) for button in steps)
        yield Figure(f"Looking back, {title}, at once", first, "ms", figure.STEP_MS, "as the coach loads")
        yield Figure(f"Looking back, {title}, {when}", max(later), "ms", figure.STEP_MS, "as the coach works")


def _new_heading_ms(rig: Rig, button: int) -> float:
    """Time a press by the pins alone, to the end of the frame that changes the OLED's top line."""
    heading, sent = rig.words()[:128], rig.oled_wire.transfers
    pressed = rig.press(button, hold_ms=10, bounces=2)
    rig.run_until(lambda: rig.words()[:128] != heading, "a new heading")
    rig.run_until(lambda: rig.ms > sent[-1].end_ms + _BETWEEN_FRAMES_MS, "the end of the frame")
    answered = sent[-1].end_ms
    rig.run(107)  # out of step with the coach's slices
    return answered - pressed


def length(build: Build) -> Iterator[Figure]:
    """The chip's whole work for a move, saving included, early and late in a game."""
    crawl = scenes.crawl(310).moves
    for name, match, moves in (
        ("EasyPass, move 10", scenes.crawl(10), crawl[10:20]),
        ("EasyPass, move 300", scenes.crawl(300), crawl[300:]),
        ("GearIt, lap 1", scenes.race(1, 10, 0, laps=9), [1] * 10),
        ("GearIt, lap 9", scenes.race(1, 330, 0, laps=9), [1] * 10),
    ):
        twins = Twins.steady(build, game_log(match, speed=INSTANT))
        twins.resume()
        yield Figure(
            f"Work for a move, {name}", statistics.median(_cost(twins, move) for move in moves), "ms"
        )
    twins = Twins.steady(build, game_log(Match("gearit", {"laps": "9"}), speed=INSTANT))
    twins.resume()
    erases = twins.rig.chip.erases
    for _ in range(100):
        twins.play(1)
    yield Figure(
        "Flash erases in 100 moves", twins.rig.chip.erases - erases, "", note="each one saved by itself"
    )


def _cost(twins: Twins, move: int) -> float:
    *steering, last = presses_for(twins.device.app, move)
    twins.press(steering)
    twins.look(last)
    busy = twins.rig.chip.busy_ms
    twins.press([last])
    return twins.rig.chip.busy_ms - busy
