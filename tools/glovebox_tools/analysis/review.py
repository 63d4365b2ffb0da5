"""A game as a series of steps, each with Player 1's winning chance before and after it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Generic, Protocol, TypeVar, cast

from glovebox_engine import catalog
from glovebox_engine.coach import NO_MOVE, Coach
from glovebox_engine.game import DECK, Game
from glovebox_engine.match import Match
from glovebox_tools.analysis.words import in_words

G = TypeVar("G", bound=Game)
T = TypeVar("T")
_LONGEST_LINE = 9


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
    mistake: str = ""  # why the box calls it one, if it does
    event: str = ""  # what came of it, as a sentence

    def name(self, move: int) -> str:
        return catalog.about(self.position.NAME).notation().name(move)

    def told(self, move: int) -> str:
        """The move in words with its notation in brackets, or the notation alone if it has no words."""
        words = self.words(move)
        return f"{words} ({self.name(move)})" if words else self.name(move)

    def words(self, move: int) -> str:
        return in_words(self.position, move)

    @property
    def played(self) -> str:
        return " ".join(map(self.name, self.moves))

    def gain(self, player: int) -> float:
        return for_player(player, self.after) - for_player(player, self.before)


@dataclass
class TurningPoint(Generic[G]):
    step: Step[G]
    kind: str  # "choice", "luck" or "decided"
    headline: str
    text: str
    line: list[str] = field(default_factory=list)  # the move played, and then its punishment

    def punished_by(self, coach: Coach) -> "TurningPoint[G]":
        """Add the play that the box would show after this mistake, if there is any."""
        step = self.step
        moves = (move for move in coach.line(step.position, step.moves[0]) if move != NO_MOVE)
        line = list(map(step.name, islice(moves, _LONGEST_LINE + 1)))
        if len(line) > 1:
            self.line = line[:_LONGEST_LINE]
            more = " and so on" if line != self.line else ""
            self.text += f" The answer to {line[0]} is {' '.join(self.line[1:])}{more}."
        return self


@dataclass
class Review(Generic[G]):
    game: G  # where the record ends
    exact: bool
    method: str
    unit: str  # what `Step.turn` counts
    steps: list[Step[G]]
    turning_points: list[TurningPoint[G]]
    decider: TurningPoint[G] | None  # the one of those that did most for the winner, if there is a winner
    has_chances: bool = True  # otherwise the steps' chances and costs mean nothing
    resigned: int = 0  # the player who gave up where the record ends
    names: tuple[str, str] = ("", "")

    def __post_init__(self) -> None:
        self.turning_points.sort(key=lambda point: point.step.number)

    def mark(self, reasons: dict[int, str]) -> None:
        """Take the box's mistakes, by each one's index in the moves."""
        for step in self.steps:
            step.mistake = reasons.get(step.number - 1, "")

    def mistakes(self, player: int) -> list[Step[G]]:
        return [step for step in self.steps if step.mover == player and step.mistake]

    def given_up(self, player: int) -> float:
        return sum(step.cost for step in self.steps if step.mover == player)

    @property
    def luck(self) -> float | None:
        """What the cards added to Player 1's chance, if any were dealt."""
        swings = [step.after - step.before for step in self.steps if step.mover == DECK]
        return sum(swings) if swings and self.has_chances else None


def positions(kind: type[G], match: Match) -> list[G]:
    """The position before each move, and the last."""
    assert isinstance(match.game, kind)
    return [cast(G, match.position(count)) for count in range(len(match.moves) + 1)]


def since_behind(steps: list[Step[G]], winner: int) -> list[Step[G]]:
    """The steps from the last at which the winner was not ahead."""
    behind = [at for at, step in enumerate(steps) if for_player(winner, step.before) <= 0.5]
    return steps[max(behind, default=0) :]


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
