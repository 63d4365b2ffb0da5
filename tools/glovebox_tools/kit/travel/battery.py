"""Battery life, calculated from what the two displays show in whole games."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from glovebox_engine import catalog
from glovebox_engine.game import DECK
from glovebox_engine.match import Match
from glovebox_firmware.ports import power
from glovebox_tools.files import read_table
from glovebox_tools.simulator.device import Device, as_saved
from glovebox_tools.simulator.port import Frames

LEDS, LED_VOLTS, BOOST_EFFICIENCY = 81, 4.1, 0.93
SCREEN_MA, WHITE_SCREEN_MA, PICO_EFFICIENCY = 8, 105, 0.85  # at 3.3 V and half contrast
PATH_OHMS = 0.35  # the fuse, both transistors and U1
CELLS_VOLTS = 3.6  # the mean over a discharge, for either kind
CAPACITY_MAH = {"Alkaline": 1800, "NiMH": 2400}  # at about 200 mA, down to 1.0 V a cell
GAMES, LEVEL = 3, 1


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


def mean_picture(name: str, games: int = GAMES) -> Picture:
    pictures = [Picture.of(frames) for seed in range(games) for frames in turns(name, seed)]
    return Picture(fmean(each.light for each in pictures), fmean(each.lit for each in pictures))


def milliamps(picture: Picture, appetite: Appetite) -> float:
    """From the cells."""
    leds = LEDS * appetite.dark_led_ma + picture.light / 255 * appetite.channel_ma
    screen = SCREEN_MA + picture.lit * (WHITE_SCREEN_MA - SCREEN_MA)
    milliwatts = leds * LED_VOLTS / BOOST_EFFICIENCY + screen * 3.3 / PICO_EFFICIENCY + appetite.pico_ma * 5
    lost = (milliwatts / CELLS_VOLTS) ** 2 * PATH_OHMS / 1000
    return (milliwatts + lost) / CELLS_VOLTS
