"""A box that a family shares: players, a cup, and games that are put aside, with the saves nearly full."""

from glovebox_engine.edition import assumed
from glovebox_engine.opponent import CHAMPION, PERSON
from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import BACK, OK, RIGHT
from glovebox_firmware.saves import players
from glovebox_tools.emulator import scenes
from glovebox_tools.emulator.chip import expect
from glovebox_tools.emulator.family import family_log
from glovebox_tools.emulator.heap import HEAP_PROBE, heap_kb
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.saved import INSTANT, good_move, make_log, nearly_full
from glovebox_tools.emulator.twins import Twins, prepared_rig
from glovebox_tools.emulator.ways import name_of
from glovebox_tools.simulator.device import as_saved


def large_family(build: Build) -> str:
    match = scenes.crawl(300)
    small = not assumed(build.runtime).full
    size = players.MOST_IF_SMALL if small else players.MOST
    log = family_log(as_saved(match, match.seed, (PERSON, CHAMPION)), size, speed=INSTANT)
    # In the small edition, this game leaves so little heap that the box may or may not close it to open the
    # pause menu's screens. The chip and the simulator must agree, so both are made to close it.
    twins = Twins.steady(build, log, HEAP_PROBE + f"port.is_short = lambda: {small}")
    twins.device.port.is_short = lambda: small  # type: ignore[method-assign]
    twins.resume()
    for _ in range(3):
        twins.play(good_move(twins.match))
    twins.press([BACK, RIGHT, BACK, BACK])
    _pick(twins, "Settings", "Brightness")
    twins.press([BACK])
    _pick(twins, "Undo")
    twins.press([OK, BACK])
    _pick(twins, "Save and go home", "Unfinished games", "GearIt")
    twins.press([BACK])
    _pick(twins, "Resign", "Yes", "Home", "Unfinished games", "EasyPass")
    twins.play(good_move(twins.match))
    free = heap_kb(twins.rig)[1]
    said = twins.verdict(f"{size} players, every help at move 300, two games swapped; {free:.1f} KB free")

    # The box may close the game to make room for a new log, so here only the saves are compared.
    full = nearly_full(log, 0)
    twins = Twins(prepared_rig(build, full), build.runtime, full)
    twins.compare("At power-on")
    twins.simulate(OK)
    twins.rig.press(OK)
    twins.rig.settle(limit_ms=60_000)
    expect(not twins.log.startswith(full[:-2]), "no new log was begun.")
    twins.verdict("")
    return said + ", as they did after a new log"


def cup(build: Build) -> str:
    twins = Twins.steady(build, make_log(speed=INSTANT), HEAP_PROBE)
    _pick(twins, "Players", "New player", "Mum", "New player", "Pip")
    twins.press([BACK])
    _pick(twins, "Cups", "Kind", "Start")
    while name_of(twins.device.app.screen) != "Crown":
        _pick(twins, "Play")
        twins.press([OK])
        while name_of(twins.device.app.screen) == "Play gearit":
            twins.play(twins.match.game.legal_moves()[-1])
        twins.press([OK])
    expect(twins.rig.shows(tr("wins the knock-out!")), "nobody was crowned.")
    return twins.verdict(
        f"two players were made, and a knock-out was won; {heap_kb(twins.rig)[1]:.1f} KB free"
    )


def _pick(twins: Twins, *labels: str) -> None:
    for label in labels:
        twins.pick(label)
        while name_of(twins.device.app.screen) == "Notice":  # such as that old games were dropped
            twins.press([OK])
