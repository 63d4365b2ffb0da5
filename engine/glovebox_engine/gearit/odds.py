"""Estimates the mover's winning chance in each gear, with a small network of integers in flash.

`glovebox odds` fits the table to the solver. It holds three networks: for `spin late`, `spin instant` and
`overtake distance`. Each is rows of weights, a byte each with 128 for zero: those of the last layer, of the
middle one, and of the first. A layer's first row is its bias. The first layer then has a row for each value
of each feature but 0, so that it only adds rows up.
"""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import Final

from glovebox_engine.gearit.risk import drive, leader_risk, spin_risk
from glovebox_engine.gearit.rules import LAP, GearIt, points

TABLE = "odds.bin"
SURE: Final = 1000  # a chance is in thousandths
WIDE: Final = 64  # units in the first layer
NARROW: Final = 32  # and in the second
ONE: Final = 64  # a weight or a unit's value of 1
OUTPUT: Final = 250  # the chance that 1 in the last layer adds to an even one
# The highest value of each feature. Only `overtake distance` has those after the first COMMON.
HIGHEST = b"\x06\x01\x02\x05\x05\x27\x01\x04\x04\x04\x17\x05\x05\x09\x01\x0f\x0c\x09\x09\x09\x09\x09"
COMMON: Final = 14
_MIDDLE_AT: Final = (NARROW + 1) * 6
_FIRST_AT: Final = _MIDDLE_AT + (WIDE + 1) * NARROW
_SIZE = _FIRST_AT + (1 + sum(HIGHEST[:COMMON])) * WIDE


def features(game: GearIt) -> list[int]:
    """glovebox_tools.lab.coach.odds has this in NumPy, and a test holds the two equal."""
    lead, trail = game.leader, 1 - game.leader
    leading = game.to_move == lead + 1
    replies = game.gears(trail) if leading else range(1, 7)
    _, jacks, queens, kings = game.left
    cards, line, at = sum(game.left), game.line[trail] - 1, game.position[trail]
    found = [
        0 if leading else game.gear[lead],
        int(game.safe_gear < 0),
        ("free", "straights", "sequential").index(game.options["gearbox"]),
        replies[0] - 1,
        6 - replies[-1],
        cards - 1,
        int(game.length - game.drawn > LAP),
        jacks,
        queens,
        kings,
        (jacks + 2 * queens + 3 * kings) * 15 // cards,
        game.line[lead] - 1,
        line,
    ]
    if game.options["overtake"] == "gear":
        found.append(line + game.owed(trail))
    else:
        loads = [line]
        for place in range(at, at + 6):
            loads.append(loads[-1] + (points(game.track[place]) if place < game.drawn else 0))
        found += [loads[6], int(game.instant), game.drawn - at, game.owed(trail)] + loads[1:6]
    return [min(value, highest) for value, highest in zip(found, HIGHEST)]


def chances(
    game: GearIt, read_table: Callable[[str, int, bytearray], None]
) -> Generator[None, None, dict[int, int]]:
    """The mover's chance by legal gear. It is exact, to the nearest percent, where a car reaches the flag."""
    gears, car = game.legal_moves(), game.to_move - 1
    if car != game.leader and drive(game, 1 - car, game.gear[1 - car])[0] == game.length:
        return dict.fromkeys(gears, leader_risk(game) * 10)
    if game.length - game.drawn > 2 * LAP:
        return (yield from _far_from_the_flag(game))
    known = features(game)
    start = _SIZE * (2 if len(known) > COMMON else int(game.instant))
    units, row, at = [0] * WIDE, bytearray(WIDE), start + _FIRST_AT
    for value, highest in zip([1] + known, b"\x01" + HIGHEST):
        if value:
            read_table(TABLE, at + (value - 1) * WIDE, row)
            units = [unit + weight - 128 for unit, weight in zip(units, row)]
            yield
        at += highest * WIDE
    units = yield from _layer(units, read_table, start + _MIDDLE_AT, NARROW)
    units = yield from _layer(units, read_table, start, 6)
    found = {}
    for gear in gears:
        if drive(game, car, gear)[0] == game.length:
            found[gear] = SURE - 10 * spin_risk(game, gear)
            yield
        else:
            found[gear] = max(0, min(SURE, SURE // 2 + units[gear - 1] * OUTPUT // ONE))
    return found


def weigh(
    game: GearIt, move: int, read_table: Callable[[str, int, bytearray], None]
) -> Generator[None, None, tuple[int, int, int]]:
    """The best gear, what this one gives up, and the best one's chance: both in percent."""
    found = yield from chances(game, read_table)
    best = max(sorted(found), key=lambda gear: found[gear])
    return best, (found[best] - found[move] + 5) // 10, (found[best] + 5) // 10


def _far_from_the_flag(game: GearIt) -> Generator[None, None, dict[int, int]]:
    """The networks know two laps. With more to go a lead is worth little, so it is even but for a spin."""
    even = 100 + (0 if game.to_move == game.leader + 1 else leader_risk(game))
    found = {}
    for gear in game.legal_moves():
        yield
        found[gear] = (even - spin_risk(game, gear)) * SURE // 200
    return found


def _layer(
    inputs: list[int], read_table: Callable[[str, int, bytearray], None], at: int, width: int
) -> Generator[None, None, list[int]]:
    """Eight rows at a time, which is a slice of work and a small buffer."""
    inputs = [ONE] + inputs
    sums = [ONE // 2] * width
    for first in range(0, len(inputs), 8):
        values = inputs[first : first + 8]
        rows = bytearray(len(values) * width)
        read_table(TABLE, at + first * width, rows)
        for index, value in enumerate(values):
            if value > 0:
                row = rows[index * width : (index + 1) * width]
                sums = [total + value * (weight - 128) for total, weight in zip(sums, row)]
        yield
    return [total // ONE for total in sums]


def margin(game: GearIt) -> int:
    """The least cost, in percentage points, that is clear of the estimate's own error."""
    to_go = game.length - game.drawn  # near the flag, one card more or less changes much
    return 4 if to_go > 30 else 6 if to_go > 18 else 10
