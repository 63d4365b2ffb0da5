"""Real contacts: they bounce, chatter and stick, and move when the chip is at its busiest."""

from collections.abc import Iterable

from glovebox_engine.match import Match
from glovebox_engine.opponent import CHAMPION, PERSON
from glovebox_engine.phrases import tr
from glovebox_firmware.app import DIM_MS
from glovebox_firmware.buttons import BACK, DOWN, NONE, OK
from glovebox_tools.emulator import tour
from glovebox_tools.emulator.chip import NotRun, expect
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.rig import ERASE_MS, Rig
from glovebox_tools.emulator.saved import INSTANT, game_log, make_log
from glovebox_tools.emulator.twins import Twins, port_source, prepared_rig, stop_at_repl

_HANDLER_FAILED = b"Uncaught exception in IRQ"
_LENGTHS = 16
_BUSY_PROBE = """\
from glovebox_firmware import pins
from glovebox_firmware.port import elapsed
pages, start = [bytearray(128) for _ in range(8)], port.ticks()
while elapsed(port.ticks(), start) < 2500:
    for page in pages:
        page[0] = page[127] = page[0] ^ 1
    port.show_oled(pages, 255)
    if pins.LED_DATA >= 0:
        port.show_leds(bytearray(1024), 0)
    port.saving(True)
    port.store.begin(bytes(600))
    port.saving(False)
print([port.next_press() for _ in range(13)])
"""
# Fills the C stack until one more call fails, and waits there, so that every handler fails too.
_FULL_STACK_PROBE = """\
import time
def dive(left):
    if left:
        return dive(left - 1)
    print("deep")
    time.sleep_ms(150)
def sound(depth):
    try:
        return sound(depth + 1)
    except RuntimeError:
        return depth
for _ in range({rounds}):
    port.wait(50)
    dive(sound(0) - 1)
    port.held()
    time.sleep_ms(150)
    print([port.next_press() for _ in range(3)], port.held())
"""


def busy_buttons(build: Build) -> str:
    rig = _with_port(build, erase_ms=ERASE_MS)
    rig.start(_BUSY_PROBE)
    rig.run(50)
    fitted = [button for button in range(12) if rig.fitted >> button & 1]
    for button in fitted:
        rig.press(button, hold_ms=70, bounces=button)  # CircuitPython misses a tap that fits inside an erase
        rig.run(30)
    queued = rig.finish().strip()
    expect(queued == str((fitted + [NONE] * 13)[:13]), f"the presses arrived as {queued}.")
    expect(rig.chip.erases > 0, "the flash was never erased.")
    return (
        f"{len(fitted)} bouncing presses queued in order through drawing and {rig.chip.erases} flash erases"
    )


def press_lengths(build: Build) -> str:
    """OK is let go at moments all through the load that it starts."""
    longest = 0.0
    for game in ("gearit", "easypass"):
        log = game_log(Match(game), (PERSON, CHAMPION), INSTANT)
        twins = Twins(prepared_rig(build, log), build.runtime, log)
        twins.compare("At power-on")
        twins.look(OK)
        start = twins.rig.ms
        twins.press([OK])
        load_ms = twins.rig.ms - start
        for part in range(_LENGTHS):
            tour.go_home(twins.device, twins.press)
            twins.press([OK], hold_ms=6 + load_ms * part / (_LENGTHS - 1))
        tour.go_home(twins.device, twins.press)
        expect(_HANDLER_FAILED not in twins.rig.serial.received, "a button's handler failed.")
        longest = max(longest, 6 + load_ms)
    return f"each game resumed by {_LENGTHS} presses of 6 to {longest:.0f} ms, and each was one press"


def chatter(build: Build) -> str:
    """Every screen is opened with an OK that chatters until the screen is there."""
    chattered = 0
    for game, paths in tour.itineraries():
        twins = Twins.steady(build, tour.tour_log(game))

        def press(buttons: Iterable[int], twins: Twins = twins) -> None:
            nonlocal chattered
            for button in buttons:
                if button != OK:
                    twins.press([button])
                    continue
                twins.simulate(OK)
                with twins.rig.chattering(OK):
                    twins.rig.run(20)
                    twins.compare("While OK chattered")
                twins.compare("After OK had chattered")
                chattered += 1

        tour.travel(twins.device, press, paths)
        expect(_HANDLER_FAILED not in twins.rig.serial.received, "a button's handler failed.")
        twins.verdict("")
    screens = len(tour.paths("easypass") | tour.paths("gearit"))
    return f"{chattered} chattering presses opened {screens} screens, and each was one press"


def full_stack(build: Build) -> str:
    if build.runtime != "micropython":
        raise NotRun("CircuitPython's port has no handlers")
    if build.version < (1, 28):
        raise NotRun("this depth does not make an older MicroPython's handler fail")
    rig = _with_port(build)
    # What the contact does while the stack is full, and the presses and held buttons that must follow.
    trials: tuple[tuple[tuple[bool, ...], list[int], int], ...] = (
        ((True, False), [OK], 0),
        ((True,), [OK], 1 << OK),
        ((False,), [], 0),
        ((True, False), [OK], 0),
    )
    rig.start(_FULL_STACK_PROBE.format(rounds=len(trials)))
    for count, (moves, _, _) in enumerate(trials, 1):
        rig.run_until(lambda count=count: rig.serial.received.count(b"deep") == count, "a full stack")  # type: ignore[misc]
        for down in moves:
            rig.run(40)
            rig.set_button(OK, down, 3)
    said = rig.finish()
    expect(said.count(_HANDLER_FAILED.decode()) == len(trials), f"the handler was meant to fail: {said!r}")
    found = [line for line in said.splitlines() if line.startswith("[")]
    wanted = [f"{(presses + [NONE] * 3)[:3]} {held}" for _, presses, held in trials]
    expect(found == wanted, f"the presses were {found}, not {wanted}.")
    return f"OK's handler failed {len(trials)} times on a full stack, and no press was lost or invented"


def stuck_buttons(build: Build) -> str:
    rig = prepared_rig(build, make_log())
    rig.power_cycle(held=[BACK])
    rig.run_until(lambda: rig.shows(tr("BACK was held down")) and any(rig.leds), "a word about BACK")
    rig.interrupt()
    rig.power_cycle()
    rig.settle()
    bright = rig.oled.contrast
    rig.set_button(DOWN, True)
    rig.run_until(lambda: rig.oled.contrast < bright, "the OLED to dim", DIM_MS + 20_000)
    return "a stuck BACK was named on the OLED, and the box dimmed with an arrow stuck"


def _with_port(build: Build, erase_ms: float = 0) -> Rig:
    rig = build.rig(erase_ms=erase_ms)
    stop_at_repl(rig)
    rig.execute(port_source(build.runtime))
    return rig
