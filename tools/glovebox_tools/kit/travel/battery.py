"""Battery life, calculated from what the displays show in whole games, under the firmware's own limits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import sqrt

from glovebox_engine import catalog
from glovebox_engine.game import DECK
from glovebox_engine.match import Match
from glovebox_firmware.ports import power
from glovebox_firmware.supply import MOST_LIGHT, Supply
from glovebox_tools.files import read_table
from glovebox_tools.kit.travel.cells import Cells
from glovebox_tools.simulator.device import Device, as_saved
from glovebox_tools.simulator.port import Frames

LEDS, LED_VOLTS, BOOST_EFFICIENCY = 81, 4.1, 0.93
SCREEN_MA, WHITE_SCREEN_MA, PICO_EFFICIENCY = 8, 105, 0.85  # at 3.3 V and half contrast
PATH_OHMS = 0.35  # the fuse, both transistors and U1
GAMES, LEVEL, SECONDS_A_MOVE = 3, 1, 10


@dataclass(frozen=True)
class Appetite:
    dark_led_ma: float
    channel_ma: float
    pico_ma: float  # at 5 V


LIKELY = Appetite(0.5, 12, 25)
HUNGRY = Appetite(power.DARK_LED_MA, power.CHANNEL_MA, 50)


@dataclass(frozen=True)
class Picture:
    light: float  # the sum of the matrix's colour bytes
    lit: float  # the share of the screen's pixels

    @classmethod
    def of(cls, frames: Frames) -> "Picture":
        return cls(sum(frames.wire), int.from_bytes(frames.oled).bit_count() / (8 * len(frames.oled)))


def turns(name: str, seed: int) -> Iterator[Frames]:
    """What a player looks at before each move of a game that the computer plays against itself."""
    match, computer = Match(name, seed=seed), catalog.opponent(name, read_table, "micropython")
    while not match.game.is_over:
        if match.game.to_move == DECK:
            match.play(match.next_card())
            continue
        device = Device(seed=seed)
        device.app.play(as_saved(match, seed))
        device.settle()
        yield device.frames
        match.play(computer.choose(match.game, LEVEL, seed + len(match.moves)))


def pictures(name: str, games: int = GAMES) -> list[Picture]:
    return [Picture.of(frames) for seed in range(games) for frames in turns(name, seed)]


def milliwatts(picture: Picture, appetite: Appetite) -> float:
    """At VSYS."""
    leds = LEDS * appetite.dark_led_ma + picture.light / 255 * appetite.channel_ma
    screen = SCREEN_MA + picture.lit * (WHITE_SCREEN_MA - SCREEN_MA)
    return leds * LED_VOLTS / BOOST_EFFICIENCY + screen * 3.3 / PICO_EFFICIENCY + appetite.pico_ma * 5


@dataclass(frozen=True)
class Life:
    """From full cells until the firmware puts the lights out."""

    milliamps: float  # the mean
    gauge: list[int]  # the percentage on show, second by second
    bright: int  # the seconds before the warning, after which the lights dim

    @property
    def hours(self) -> float:
        return len(self.gauge) / 3600

    @property
    def gauge_error(self) -> float:
        """The most points by which the share of the time left lies outside the fifth that is on show."""
        left = (100 * (1 - second / len(self.gauge)) for second in count())
        return max(
            max(true - shown, shown - 20 - true) for shown, true in zip(self.gauge, left, strict=False)
        )


def life(shown: Sequence[Picture], cells: Cells, appetite: Appetite) -> Life:
    """Show the pictures over and over, with the firmware's `Supply` watching the cells."""
    volts, used, gauge, bright = cells.source(1)[0], 0.0, list[int](), 0
    supply = Supply(lambda: round(1000 * volts), lambda: 0, lambda _: None)
    while supply.light:
        picture = shown[len(gauge) // SECONDS_A_MOVE % len(shown)]
        watts = milliwatts(Picture(min(picture.light, supply.light), picture.lit), appetite) / 1000
        rest, ohms = cells.source(1 - used / cells.mah) if used < cells.mah else (0, 1)
        volts = (rest + sqrt(max(0, rest**2 - 4 * watts * (ohms + PATH_OHMS)))) / 2
        used += watts / volts / 3.6 if volts else 0
        supply.check(1024 * len(gauge), cells.nimh)
        gauge.append(int(supply.label.split()[1].rstrip("%")))
        bright += supply.light == MOST_LIGHT
    return Life(used * 3600 / len(gauge), gauge, bright)
