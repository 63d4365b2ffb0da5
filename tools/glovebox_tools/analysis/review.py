"""A game as a series of steps, each with Player 1's winning chance before and after it."""

import copy
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from glovebox_engine import catalog
from glovebox_engine.game import DECK, Game
from glovebox_engine.match import Match

G = TypeVar("G", bound=Game)
T = TypeVar("T")


class Progress(Protocol):
    def __call__(self, items: Iterable[T], total: int, /) -> Iterable[T]: ...


@dataclass
class Step(Generic[G]):
    """A player's move, or all the cards of a turn."""

    number: int  # of its first move in the record, from 1
    turn: int
    mover: int  # 1, 2 or DECK
    moves: list[int]
    position: G  # before it
    before: float
    after: float
    exact: bool
    better: int | None = None  # a move that is clearly better
    cost: float = 0  # the chance that the mover gave up by not playing it
    chances: dict[int, float] = field(default_factory=dict)  # the mover's by move, where all are weighed
    event: str = ""  # what came of it, as a sentence

    def name(self, move: int) -> str:
        return str(catalog.part(self.position.NAME, "notation").name(move))

    @property
    def played(self) -> str:
        return " ".join(map(self.name, self.moves))


@dataclass
class TurningPoint(Generic[G]):
    step: Step[G]
    kind: str  # "choice", "luck" or "decided"
    headline: str
    text: str


@dataclass
class Review(Generic[G]):
    game: G  # where the record ends
    exact: bool
    method: str
    unit: str  # what `Step.turn` counts
    steps: list[Step[G]]
    turning_points: list[TurningPoint[G]]

    def __post_init__(self) -> None:
        self.turning_points.sort(key=lambda point: point.step.number)

    def mistakes(self, player: int) -> list[Step[G]]:
        return [step for step in self.steps if step.mover == player and step.better is not None]

    def given_up(self, player: int) -> float:
        return sum(step.cost for step in self.mistakes(player))

    @property
    def luck(self) -> float | None:
        """What the cards added to Player 1's chance, if any were dealt."""
        swings = [step.after - step.before for step in self.steps if step.mover == DECK]
        return sum(swings) if swings else None


def positions(start: G, match: Match) -> Iterator[G]:
    """The position before each move, and the last."""
    for move in match.moves:
        yield copy.deepcopy(start)
        start.apply(move)
    yield start


def for_player(player: int, chance: float) -> float:
    """Player 1's chance as a player's own, or the other way round."""
    return chance if player == 1 else 1 - chance


def percent(chance: float, exact: bool = True) -> str:
    """0% and 100% are kept for certainties."""
    if exact and not 1e-9 < chance < 1 - 1e-9:
        return f"{round(chance) * 100}%"
    if not 0.005 < chance < 0.995:
        return "under 1%" if chance < 0.5 else "over 99%"
    return f"{chance:.0%}" if exact else f"about {chance:.0%}"
