"""The travel board: its cells run down, and its OLED is an SSD1309."""

from glovebox_engine.match import Match
from glovebox_engine.opponent import CHAMPION, PERSON
from glovebox_engine.phrases import tr
from glovebox_firmware import supply
from glovebox_firmware.app import OFF_MS, SLEEP_MS
from glovebox_firmware.buttons import BACK, DOWN, LEFT, OK, RIGHT, UP
from glovebox_firmware.draw.oled import wrap
from glovebox_firmware.port import TICKS_MASK
from glovebox_firmware.saves.saves import FLAT
from glovebox_firmware.supply import WARNINGS
from glovebox_tools.emulator import scenes
from glovebox_tools.emulator.chip import NotRun, expect
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.oled import Oled
from glovebox_tools.emulator.rig import Rig
from glovebox_tools.emulator.saved import INSTANT, game_log, good_move, make_log, store_with
from glovebox_tools.emulator.travel import TravelBoard
from glovebox_tools.emulator.twins import Twins, port_source, prepared_rig, read_log, stop_at_repl
from glovebox_tools.simulator.autoplay import presses_for
from glovebox_tools.simulator.device import Device, as_saved

_NO_EXTRAS = "this wiring has none of the travel board's pins"
# Emulated minutes take too long, so the port's clock jumps forward once it has run for a while.
_TIME_PASSES = """\
ticks = port.ticks
later = ticks() + 8000
port.ticks = lambda: (ticks() + %d * (ticks() > later)) & %d
port.play()
"""
_ALL_WHITE = """\
from glovebox_firmware.loop.display import Display
from glovebox_firmware.draw.colours import WHITE
from glovebox_firmware.saves.settings import Settings
display = Display(port, Settings())
display.cells[:] = bytes([WHITE]) * 81
while True:
    port.supply.check(port.ticks())
    display.flush()
    port.wait(250)
"""


def travel_board(build: Build) -> str:
    if build.wiring:
        raise NotRun(_NO_EXTRAS)
    _first_power_on(build)
    lights = "was not measured" if build.seeks_radio else "fell " + _light_limits(build)
    _running_down(build)
    _sleep(build)
    _switching_off(build)
    _long_game(build)
    return (
        f"no set-up; a white frame's light {lights}; it warned, cut the LEDs, wrote nothing at 2.7 V "
        "and caught up on USB; sleep cut the LEDs' supply; left in a game, it switched itself off; "
        "a hint and an undo had room at move 300"
    )


def mute_oled(build: Build) -> str:
    if build.wiring:
        raise NotRun(_NO_EXTRAS)
    rig = prepared_rig(build, make_log(), Oled("ssd1309", acknowledges=False), travel=TravelBoard())
    rig.settle()
    expect(rig.shows("GLOVEBOX") and b"OLED not answering" in rig.serial.received, "there is no home screen.")
    pressed = rig.press(DOWN)
    rig.rest()
    answer_ms = rig.oled_wire.transfers[-1].end_ms - pressed
    expect(answer_ms > 0, "the menu did not move.")
    return f"an SSD1309 that never acknowledges showed the menu, and a press in {answer_ms:.0f} ms"


def _first_power_on(build: Build) -> None:
    rig = build.rig(travel=TravelBoard(cells_mv=4000))
    rig.settle()
    expect(
        rig.shows(tr("This is the travel board.")) and rig.oled.contrast <= 0x7F, "the strap was not seen."
    )
    rig.press(DOWN)
    rig.settle()
    expect(rig.shows("NiMH 100%") and any(rig.leds), "the home screen has no gauge, or no lights.")


def _light_limits(build: Build) -> str:
    board = TravelBoard()
    rig, lights = build.rig(travel=board), []
    stop_at_repl(rig)
    rig.start(port_source(build.runtime) + _ALL_WHITE)
    rig.run_until(lambda: any(rig.leds), "a white frame")
    for board.cells_mv in (4500, 3200, 3050):
        limit = supply.light_limit(board.cells_mv)
        rig.run_until(lambda limit=limit: 0 < sum(rig.leds) <= limit, f"a light of {limit}")  # type: ignore[misc]
        lights.append(f"{sum(rig.leds)} at {board.cells_mv / 1000} V")
    return ", ".join(lights)


def _running_down(build: Build) -> None:
    log, board = game_log(Match("gearit", seed=2), speed=INSTANT), TravelBoard(cells_mv=3500)
    rig, device = prepared_rig(build, log, travel=board), Device(store_with(log, build.runtime))
    device.press([OK])
    rig.settle()
    _tap(rig, OK)
    low, flat = (wrap(text)[0] for text in WARNINGS)
    for board.cells_mv, warning, lit in ((3200, low, True), (2700, flat, False)):
        rig.run_until(lambda warning=warning: rig.shows(warning), repr(warning))  # type: ignore[misc]
        _tap(rig, OK)
        expect(rig.led_wire.powered == any(rig.leds) == lit, f"the LEDs are wrong after {warning!r}.")

    def move() -> None:
        presses = presses_for(device.app, good_move(device.app.screen.referee.match))  # type: ignore[attr-defined]
        device.press(presses)
        for button in presses:
            _tap(rig, button)

    flash, frames = rig.flash, len(rig.led_wire.transfers)
    move()
    expect(rig.flash == flash and rig.shows(wrap(FLAT)[0]), "a move at 2.7 V was written, or went untold.")
    expect(len(rig.led_wire.transfers) == frames, "the LED wire moved while the LEDs had no supply.")
    board.usb_mv = 5000
    rig.run_until(lambda: any(rig.leds), "the LEDs to come back on USB")
    _tap(rig, OK)
    move()
    expect(read_log(rig, build.runtime) == next(device.port.store.logs()), "the saves did not catch up.")


def _sleep(build: Build) -> None:
    board = TravelBoard()
    rig = prepared_rig(build, make_log(), travel=board)
    stop_at_repl(rig)
    rig.start(port_source(build.runtime) + _TIME_PASSES % (SLEEP_MS, TICKS_MASK))
    rig.run_until(lambda: rig.shows("GLOVEBOX"), "the home screen")
    rig.rest()
    home = rig.leds
    rig.run_until(lambda: not (rig.led_wire.powered or rig.oled.lit), "sleep")
    frames = len(rig.led_wire.transfers)
    rig.run(1000)
    expect(len(rig.led_wire.transfers) == frames and rig.led_wire.low, "the LED wire was not low in sleep.")
    _tap(rig, OK)
    expect(rig.leds == home and rig.shows("GLOVEBOX"), "a press did not bring both displays back.")
    expect(not board.cut_off, "it switched itself off as soon as it slept.")


def _switching_off(build: Build) -> None:
    log, board = game_log(Match("gearit", seed=2), speed=INSTANT), TravelBoard()
    rig = prepared_rig(build, log, travel=board)
    stop_at_repl(rig)
    rig.start(port_source(build.runtime) + _TIME_PASSES % (OFF_MS, TICKS_MASK))
    rig.run_until(lambda: rig.shows("GLOVEBOX"), "the home screen")
    _tap(rig, OK)
    game, flash = rig.oled.picture(), rig.flash
    rig.run_until(lambda: board.cut_off, "the box to switch itself off")
    expect(rig.flash == flash and not rig.led_wire.powered, "it was still busy when it switched off.")
    _tap(rig, OK)
    expect(
        rig.oled.lit and rig.oled.picture() == game, "a board with no such switch did not wake to its game."
    )


def _long_game(build: Build) -> None:
    """The board's extras take heap, so this is the fullest that any box gets."""
    log = make_log(as_saved(scenes.crawl(300), 0, (PERSON, CHAMPION)), speed=INSTANT, guard=1)
    twins = Twins(prepared_rig(build, log, travel=TravelBoard()), build.runtime, log)
    simulated = twins.device.port
    simulated.supply = supply.Supply(lambda: TravelBoard.cells_mv, lambda: 0, lambda _: None)
    simulated._neopixels = None  # so that the driver is made again, with the cells' limit
    if (build.runtime, build.board) == ("circuitpython", "pico"):  # which closes the game for an undo
        simulated.is_short = lambda: True  # type: ignore[method-assign]
    twins.device.press([DOWN, UP])  # which draws the home screen again, with its gauge
    twins.resume()
    twins.play(good_move(twins.match))
    twins.press([BACK])
    twins.pick("Undo")
    twins.press([LEFT, OK, BACK])
    twins.pick("Hint")  # last, as the chip may close the game for it, which moves the cursor
    twins.press([RIGHT, OK])


def _tap(rig: Rig, button: int) -> None:
    rig.settle()
    rig.press(button)
    rig.rest()
