"""Makes tables/gearit.bin: for each rule set, a tree that imitates the solver or else the network."""

from collections.abc import Callable
from itertools import product

import numpy as np

from glovebox_engine.gearit.rules import GearIt
from glovebox_tools.gearit.decks import Floats
from glovebox_tools.gearit.races import Numbers, Races, practise
from glovebox_tools.gearit.trees import Lessons, Node, grow, prune

_VARIED = {name: values for name, values in GearIt.OPTIONS if name not in ("laps", "deck")}
# In the order of the table's roots.
RULE_SETS = [dict(zip(_VARIED, values, strict=True)) for values in product(*_VARIED.values())]

Teacher = Callable[[Races], Floats]  # the mover's chances by [race, gear - 1]


def fit(options: dict[str, str], teacher: Teacher) -> list[Node]:
    if options["overtake"] == "distance":
        return imitate(options, teacher, races=20_000, leaves=600)
    if options["gearbox"] == "free" and options["spin"] == "late":
        return imitate(options, teacher, races=400_000, leaves=5000)
    return imitate(options, teacher, races=60_000, leaves=750)


def imitate(options: dict[str, str], teacher: Teacher, races: int, leaves: int) -> list[Node]:
    return prune(grow(_lessons(options, races, teacher), 4 * leaves), leaves)


def _lessons(options: dict[str, str], count: int, teacher: Teacher) -> Lessons:
    """What each gear costs wherever there is a choice, with positions that look alike merged."""
    seen, costs = [], []

    def learn(races: Races) -> Numbers:
        features, chances = races.features().T, teacher(races)
        free = features[:, 0] < features[:, 1]
        taken = np.clip(np.arange(6), features[:, :1] - 1, features[:, 1:2] - 1)
        chances = np.take_along_axis(chances, taken, axis=1)
        seen.append(features[free])
        costs.append((chances.max(axis=1, keepdims=True) - chances)[free])
        return np.asarray(np.clip(chances.argmax(axis=1) + 1, features[:, 0], features[:, 1]))

    for _ in practise(options, count, learn, np.random.default_rng(RULE_SETS.index(options))):
        pass
    rows = np.ascontiguousarray(np.concatenate(seen))
    _, first, kind = np.unique(rows.view(f"V{rows.shape[1]}").ravel(), return_index=True, return_inverse=True)
    losses = np.stack([np.bincount(kind, column) for column in np.concatenate(costs).T], axis=1)
    return Lessons(rows[first], losses.astype(float), np.bincount(kind).astype(float))
