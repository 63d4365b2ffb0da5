"""Finds a way from the home screen to every other, by trying the buttons on the simulator."""

import functools
import re
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from glovebox_engine.game import DECK
from glovebox_engine.match import Match
from glovebox_engine.opponent import CHAMPION, CLUB, PERSON
from glovebox_firmware.buttons import BACK, OK, RIGHT
from glovebox_firmware.screens.playing.play import Play
from glovebox_tools.emulator.saved import (
    INSTANT,
    compiled_search,
    good_move,
    make_log,
    played_out,
    store_with,
)
from glovebox_tools.emulator.ways import homeward, name_of, row_of, towards
from glovebox_tools.errors import UserError
from glovebox_tools.languages.phrase import english
from glovebox_tools.simulator.autoplay import presses_for
from glovebox_tools.simulator.device import Device, as_saved

Press = Callable[[Iterable[int]], object]
# A button or PLAY_ON, and the menu row to press it on: by its label, or if that has changed, by its place.
Step = tuple[int, str, int]
Path = tuple[Step, ...]

PLAY_ON = -1
# The options for short games. Looking back at a game has the coach go through all of it, which takes time.
_SHORT = {"gearit": {}, "easypass": {"blues": "0"}}
_MOVES = 3
_LONGEST_WAY_HOME = 60


@functools.cache
def tour_log(game: str) -> bytes:
    """A box with a finished game of each kind, and a game against the champion that is nearly over."""
    past = [played_out(Match(name, options, 1)) for name, options in _SHORT.items()]
    last = played_out(Match(game, _SHORT[game], 2))
    winner = last.game.winner
    last.rewind(len(last.movers) - 1 - last.movers[::-1].index(winner))
    seats = (PERSON, CHAMPION) if winner == 1 else (CHAMPION, PERSON)
    games = [as_saved(match, match.seed, (PERSON, CLUB)) for match in past]
    return make_log(*games, as_saved(last, last.seed, seats), speed=INSTANT)


def steady(device: Device) -> Device:
    """Take the chance out of tosses and deals, as `Twins.steady` does on the chip."""
    device.port.entropy = int  # type: ignore[method-assign]
    return device


@functools.cache
@compiled_search()
def paths(game: str) -> dict[str, Path]:
    """The shortest way to each screen from the home of `tour_log(game)`, by the screen's name."""
    found: dict[str, Path] = {}
    waiting: deque[Path] = deque([()])
    while waiting:
        path = waiting.popleft()
        device = steady(Device(store_with(tour_log(game))))
        follow(device, device.press, path)
        screen: Any = device.app.screen
        words = (getattr(screen, "title", ""), *getattr(screen, "pages", ())[:1])
        name = f"{name_of(screen)} {re.sub('[^A-Za-z ]', '', ' '.join(words))}"  # whatever its numbers are
        if name not in found:
            found[name] = path
            waiting += [path + way for way in _ways_on(screen)]
    return found


def itinerary(game: str, only_resumed: bool = False) -> list[Path]:
    """The fewest of `paths` that pass every screen. Those that need the saved game come first."""
    ways = [way for way in paths(game).values() if way]
    ends = [way for way in ways if not any(other[: len(way)] == way != other for other in ways)]
    resumed = [way for way in ends if way[0][1].startswith("Continue")]
    endings = sorted(filter(_plays_on, resumed), key=len)  # the game can be finished only once
    first = [way for way in resumed if way not in endings] + endings[-1:]
    return first if only_resumed else first + [way for way in ends if way not in resumed]


def itineraries() -> list[tuple[str, list[Path]]]:
    """The game of `tour_log` and the paths to take, for two power-ons that pass every screen."""
    return [("easypass", itinerary("easypass")), ("gearit", itinerary("gearit", only_resumed=True))]


def travel(device: Device, press: Press, ways: list[Path]) -> None:
    for path in ways:
        follow(device, press, path)
        go_home(device, press)


def follow(device: Device, press: Press, path: Path) -> None:
    for button, label, place in path:
        screen: Any = device.app.screen
        if button == PLAY_ON:
            _play_on(device, press)
        elif label and getattr(screen, "entries", None):
            choose(device, press, row_of(screen, label, place % len(screen.entries)), button)
        else:
            press([button])


def choose(device: Device, press: Press, row: int, button: int = OK) -> None:
    screen: Any = device.app.screen
    while screen.at != row:
        press([towards(screen, row, button)])
    press([button ^ 1 if button == RIGHT and screen.flipped else button])


def go_home(device: Device, press: Press) -> None:
    for _ in range(_LONGEST_WAY_HOME):
        if name_of(device.app.screen) == "Home":
            return
        press([homeward(device.app.screen)])
    raise UserError(f"There is no way home from {name_of(device.app.screen)}.")


def _ways_on(screen: Any) -> list[Path]:
    if entries := getattr(screen, "entries", None):
        rows = list(enumerate(entries))
        picks = [(OK, english(entry.label), row) for row, entry in rows if not entry.values]
        picks += [(RIGHT, english(entry.label), row) for row, entry in rows if entry.side]
        return [(step,) for step in picks]
    read_on: Path = ((OK, "", 0),) * len(getattr(screen, "pages", " "))
    return [read_on, *(((button, "", 0),) for button in (BACK, RIGHT, PLAY_ON))]


def _plays_on(path: Path) -> bool:
    return any(button == PLAY_ON for button, _, _ in path)


def _play_on(device: Device, press: Press) -> None:
    screen = device.app.screen
    for _ in range(_MOVES):
        if device.app.screen is screen and isinstance(screen, Play) and screen.referee.game.to_move != DECK:
            press(presses_for(device.app, good_move(screen.referee.match)))
