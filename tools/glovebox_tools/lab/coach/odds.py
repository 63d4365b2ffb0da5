"""Fits tables/odds.bin, whose layout is in the engine's gearit/odds.py."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from glovebox_engine.gearit.odds import COMMON, HIGHEST, NARROW, ONE, OUTPUT, SURE, WIDE
from glovebox_engine.gearit.rules import LAP, GearIt
from glovebox_tools.analysis.solvers.races import EVERY_GEAR, Bytes, Numbers, Races, practise
from glovebox_tools.lab.gearit.fit import RULE_SETS, Teacher
from glovebox_tools.lab.gearit.network import Network, Singles
from glovebox_tools.lab.gearit.solution import Solution

EPOCHS = 24
_BATCH = 512
_RATE = 0.004
_DECAY = 0.02
_LIMIT = 127 / ONE
_SHARED_ERROR = 0.7  # the share of an error common to all gears that is forgiven, as it misjudges no choice


class Lessons(NamedTuple):
    features: Bytes  # by [position, feature]
    chances: Singles  # by [position, gear - 1], like the next
    counts: NDArray[np.bool_]  # the legal gears that the chip does not work out exactly


def networks() -> Iterator[bytes]:
    """The table's three parts. The solver teaches two, and the opponent's teacher the unsolved one."""
    for spin in ("late", "instant"):
        course = []
        for options in RULE_SETS:
            if (options["overtake"], options["spin"]) == ("gear", spin):
                teacher = Solution(GearIt({**options, "laps": "2"})).chances
                course.append(lessons(options, teacher, 40_000 if options == RULE_SETS[0] else 8000))
        yield Student(joined(course)).study()
    network, unsolved = Network(), [options for options in RULE_SETS if options["overtake"] == "distance"]
    list(network.train(unsolved))
    yield Student(joined([lessons(options, network.chances, 3000) for options in unsolved])).study()


def features(races: Races) -> Bytes:
    """The engine's `features`, by [race, feature]."""
    rules, tracks, (front, back) = races.rules, races.tracks, races.place
    low, high = races.open_gears()
    _, jacks, queens, kings = left = tracks.left.take(front, axis=1)
    cards, line = left.sum(axis=0), races.line[1] - 1
    owed = tracks.total[front] - tracks.total[back]
    rows = [
        races.gear[0] * (not races.leading),
        rules.safe_gear < 0,
        ("free", "straights", "sequential").index(rules.options["gearbox"]),
        *((low[1] - 1) * races.leading, (6 - high[1]) * races.leading),
        *(cards - 1, tracks.to_go[front] > LAP, jacks, queens, kings),
        *((jacks + 2 * queens + 3 * kings) * 15 // cards, races.line[0] - 1, line),
    ]
    if rules.options["overtake"] == "gear":
        rows.append(line + owed)
    else:
        loads = line + tracks.total[np.minimum(front, back + EVERY_GEAR)] - tracks.total[back]
        rows += [loads[5], rules.instant, front - back, owed, *loads[:5]]
    found = np.stack(np.broadcast_arrays(*rows), axis=1)
    return np.asarray(np.minimum(found, list(HIGHEST[: len(rows)])), dtype=np.uint8)


def lessons(options: dict[str, str], teacher: Teacher, count: int) -> Lessons:
    """The positions of `count` practice races."""
    found = []

    def learn(races: Races) -> Numbers:
        chances, to_go = teacher(races), races.tracks.to_go[races.place]
        mine = to_go[int(not races.leading and options["overtake"] == "distance")]
        counts = (races.nearest(EVERY_GEAR) == EVERY_GEAR) & (mine > EVERY_GEAR)
        counts &= races.leading | (races.gear[0] < to_go[0])
        found.append(Lessons(features(races), chances.astype(np.float32), counts.T))
        return races.nearest(chances.argmax(axis=1) + 1)

    for _ in practise(options, count, learn, np.random.default_rng(list("".join(options.values()).encode()))):
        pass
    return joined(found)


def joined(parts: Sequence[Lessons]) -> Lessons:
    return Lessons._make(map(np.concatenate, zip(*parts, strict=True)))


class Student:
    """A network whose inputs are steps (is this feature above that value?), which learn faster than rows."""

    def __init__(self, course: Lessons) -> None:
        self._course = Lessons._make(part[course.counts.any(axis=1)] for part in course)
        self._highest = list(HIGHEST[: course.features.shape[1]])
        assert len(self._highest) in (COMMON, len(HIGHEST))
        self._random = np.random.default_rng(0)
        self._layers = [
            self._random.normal(0, 0.7 * before**-0.5, (before + 1, after)).astype(np.float32)
            for before, after in pairwise((sum(self._highest), WIDE, NARROW, 6))
        ]

    def study(self) -> bytes:
        """Adam on the squared error. Gives the network as the table has it."""
        course = self._course
        steps = np.concatenate([np.arange(highest, dtype=np.uint8) for highest in self._highest])
        moments = [(np.zeros_like(layer), np.full_like(layer, 1e-3)) for layer in self._layers]
        for epoch in range(EPOCHS):
            order = self._random.permutation(len(course.counts))
            batches = np.array_split(order, len(order) // _BATCH + 1)
            for done, batch in enumerate(batches):
                rate = _RATE * (1 - (epoch + done / len(batches)) / EPOCHS)
                inputs = course.features[batch].repeat(self._highest, axis=1) > steps
                slopes = self._slopes(inputs, course.chances[batch], course.counts[batch])
                for layer, slope, (mean, square) in zip(self._layers, slopes, moments, strict=True):
                    mean[:] = 0.9 * mean + 0.1 * slope + 1e-20  # the constants keep clear of slow denormals
                    square[:] = 0.998 * square + 0.002 * slope**2 + 1e-16
                    layer[:] = (layer - rate * (mean / np.sqrt(square) + _DECAY * layer)).clip(
                        -_LIMIT, _LIMIT
                    )
                if done % 16 == 0:
                    self._keep_rows_in_range()
        first = np.vstack([self._layers[0][:1], *(part.cumsum(axis=0) for part in self._by_feature())])
        weights = np.concatenate([layer.ravel() for layer in (self._layers[2], self._layers[1], first)])
        return bytes((np.round(weights * ONE).clip(-127, 127) + 128).astype(np.uint8))

    def _by_feature(self) -> list[Singles]:
        return np.split(self._layers[0][1:], np.cumsum(self._highest)[:-1])

    def _keep_rows_in_range(self) -> None:
        for part in self._by_feature():
            part[:] = np.diff(part.cumsum(axis=0).clip(-_LIMIT, _LIMIT), axis=0, prepend=0)

    def _slopes(self, inputs: NDArray[np.bool_], wanted: Singles, counts: NDArray[np.bool_]) -> list[Singles]:
        seen, units = [], inputs.astype(np.float32)
        for layer in self._layers:
            seen.append(np.maximum(0, units))
            units = seen[-1] @ layer[1:] + layer[0]
        found = 0.5 + units * np.float32(OUTPUT / SURE)
        clamped = ((found > 1) & (wanted > 0.999)) | ((found < 0) & (wanted < 0.001))
        error = (found - wanted) * (counts & ~clamped)
        shared = error.sum(axis=1, keepdims=True) / counts.sum(axis=1, keepdims=True, dtype=np.float32)
        error = (error - _SHARED_ERROR * shared) * counts
        slopes: list[Singles] = []
        for layer, below in zip(self._layers[::-1], seen[::-1], strict=True):
            slopes.insert(0, np.vstack([error.sum(axis=0), below.T @ error]))
            if below is not seen[0]:
                error = error @ layer[1:].T * (below > 0)
        return slopes
