"""Games played through the pins, beside the simulator."""

import itertools
from pathlib import Path

from glovebox_engine import catalog
from glovebox_engine.added import AddedGame
from glovebox_engine.gearit.rules import GearIt
from glovebox_engine.match import Match
from glovebox_engine.opponent import CHAMPION, CLUB, PERSON
from glovebox_firmware.buttons import DOWN, OK
from glovebox_firmware.screens.playing.play import Play
from glovebox_tools import games
from glovebox_tools.emulator import images
from glovebox_tools.emulator.chip import expect
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.saved import NORMAL, game_log, good_move, make_log, played_out, store_with
from glovebox_tools.emulator.twins import Twins, prepared_rig
from glovebox_tools.simulator.autoplay import presses_for
from glovebox_tools.simulator.device import Device

_EXAMPLE = Path(__file__).parents[4] / "docs" / "examples" / "noughts"


def gearit(build: Build) -> str:
    seed = next(filter(_reaches_the_flag, itertools.count()))
    twins = Twins.resumed(build, Match("gearit", seed=seed), opponent=CLUB)
    return twins.verdict(f"a race to the flag against the computer, {_finish(twins)}")


def easypass(build: Build) -> str:
    twins = Twins.resumed(build, Match("easypass"), opponent=CLUB)
    return twins.verdict(f"a whole game against the computer, {_finish(twins)}")


def easypass_opening(build: Build) -> str:
    twins = Twins.resumed(build, Match("easypass"), NORMAL)
    for _ in range(10):
        twins.play(good_move(twins.match), numbers=False)
    return twins.verdict("the first ten moves, animated, without the number buttons")


def easypass_ending(build: Build) -> str:
    match = played_out(Match("easypass"))
    moves = list(match.moves)
    match.rewind(len(moves) - 10)
    twins = Twins.resumed(build, match)
    match = twins.match
    while not match.game.is_over:
        twins.play(moves[len(match.moves)])  # the app plays a forced move by itself
    return twins.verdict(f"the last ten of {len(moves)} moves")


def added_game(build: Build) -> str:
    """The last game given with --game, or else the manual's example."""
    if isinstance(catalog.about(catalog.NAMES[-1]), AddedGame):
        twins = Twins.resumed(build, Match(catalog.NAMES[-1]), opponent=CHAMPION)
        return twins.verdict(f"{catalog.NAMES[-1]} against the champion, {_finish(twins)}")
    expect(_EXAMPLE.is_dir(), "away from Glovebox's source, this needs --game.")
    with games.added([_EXAMPLE]):
        return added_game(
            images.build(build.runtime, build.firmware.parent, build.board, build.version, build.wiring)
        )


def _finish(twins: Twins) -> str:
    match = twins.match
    while not match.game.is_over:
        twins.play(good_move(match))
    result = f"won by Player {match.game.winner}" if match.game.winner else "drawn"
    return f"{result} in {len(match.moves)} moves"


def _reaches_the_flag(seed: int) -> bool:
    """Whether neither car spins when `gearit` plays this deal."""
    device = Device(store_with(game_log(Match("gearit", seed=seed), (PERSON, CLUB))))
    device.press([OK])
    assert isinstance(device.app.screen, Play)
    match = device.app.screen.referee.match
    while not match.game.is_over:
        device.press(presses_for(device.app, good_move(match)))
    assert isinstance(match.game, GearIt)
    return match.game.length in match.game.position


def demonstrations(build: Build) -> str:
    """Both play on a box that is left alone, and then the largest lesson must still open."""
    log = make_log()
    twins = Twins(prepared_rig(build, log), build.runtime, log)
    twins.compare("At power-on")
    rig, lengths = twins.rig, []
    for _ in range(2):
        rig.run_until(lambda: not rig.shows("GLOVEBOX"), "a demonstration", 40_000)
        began, frames = rig.ms, len(rig.oled_wire.transfers)
        rig.run_until(lambda: rig.shows("GLOVEBOX"), "the home screen", 60_000)
        lengths.append(f"{(rig.ms - began) / 1000:.0f} s")
        expect(len(rig.oled_wire.transfers) > frames + 20, "the demonstration showed nothing.")
    rig.settle()
    twins.press([OK, DOWN, OK])
    return twins.verdict(f"they took {' and '.join(lengths)}")
