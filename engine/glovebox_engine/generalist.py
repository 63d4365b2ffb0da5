"""A computer player for any game: a search that proves what it can, and values the rest as it has learnt."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from typing import Final

from glovebox_engine.game import DECK, Game
from glovebox_engine.learnt import WIN, Values
from glovebox_engine.opponent import LADDER, Opponent, check_turn
from glovebox_engine.rng import Random

# Work is counted in a Pico's microseconds, by the costs in the game's study.
MOST_WORK: Final = 1_200_000  # drawing meanwhile adds up to a half
_SLICE: Final = 8000
_NO_LIMIT: Final = 1 << 29
_DEEPEST: Final = 6  # replies; each takes some of the chip's stack
_FEW_CARDS: Final = 8  # more than these are sampled
_BLUR: Final = 24  # times the square of the rungs to the top: how far a move's value may be mistaken
_PROVED: Final = 64  # a proved value counts so many times, to outweigh any bonus


class _Spent(Exception):
    pass


class Generalist(Opponent):
    """Every rung takes a win, and all but the lowest avoid a loss on the next move, whatever that costs."""

    def __init__(
        self, read_table: Callable[[str, int, bytearray], None], runtime: str, values: Values | None = None
    ) -> None:
        super().__init__(read_table, runtime)
        self._values = values or Values()

    def begin(self, game: Game, level: int, seed: int) -> None:
        check_turn(game)
        self.move, self._player, self._seed = -1, game.to_move, seed
        self._making, self._listing, self._valuing, self._guessing = self._values.suit(game)
        self._work = self._depth = 0
        self._budget = _NO_LIMIT
        self._likely = [-1] * (_DEEPEST + 1)  # by ply, the reply that last settled a position
        self._open = True  # the last look met a position that it could only value
        self._thinking = self._think(game, LADDER.index(level))

    def step(self) -> bool:
        self._pause = self._work + _SLICE
        return all(self._work < self._pause for _ in self._thinking)

    def _think(self, game: Game, rung: int) -> Iterator[None]:
        top = len(LADDER) - 1
        choices = yield from self._first_look(game, rung, _BLUR * (top - rung) ** 2 + _BLUR)
        if rung and len(choices) > 1:
            yield from self._put_a_safe_one_first(game, choices)
        self._budget = MOST_WORK * rung // top * rung // top
        try:
            while len(choices) > 1 and self._open and self._depth < _DEEPEST:
                self._depth, self._open = self._depth + 1, False
                yield from self._look_deeper(game, choices)
        except _Spent:
            pass
        self.move = choices[0][2]

    def _first_look(self, game: Game, rung: int, blur: int) -> Generator[None, None, list[list[int]]]:
        """Each move as [its value with its bonus, its bonus, the move], best first; or a win alone."""
        random, values, choices = Random(self._seed), self._values, []
        board = values.board(game)
        for move in self._moves(game):
            after, bonus, value = self._after(game, move), random.below(blur), -WIN + 1
            if after.winner == self._player:
                return [[0, 0, move]]
            if rung and self._work < MOST_WORK // 2:  # the rest is kept for safety
                self._work += self._guessing
                bonus += values.of_move(board, self._player, move)
                value = yield from self._value(after, 0, -_NO_LIMIT, _NO_LIMIT)
            choices.append([_with_bonus(value, bonus), bonus, move])
            yield
        choices.sort(reverse=True)
        return choices

    def _put_a_safe_one_first(self, game: Game, choices: list[list[int]]) -> Iterator[None]:
        """Drop moves that lose at once, until one does not. If all do, the best is kept."""
        rival, threat, best = 3 - self._player, -1, choices[0]
        while choices:
            after = self._after(game, choices[0][2])
            lost = after.winner == rival
            for reply in self._moves(after, threat) if after.to_move == rival else ():
                yield
                if self._after(after, reply).winner == rival:
                    lost, threat = True, reply
                    break
            if not lost:
                return
            choices.pop(0)
            for at, choice in enumerate(choices):
                if choice[2] == threat:  # often it can be made first
                    choices.insert(0, choices.pop(at))
        choices.append(best)

    def _look_deeper(self, game: Game, choices: list[list[int]]) -> Iterator[None]:
        """Whenever this is cut short, the first choice is the best that has been searched in full."""
        best = -_NO_LIMIT
        for at in range(len(choices)):
            _, bonus, move = choices[at]
            low = min(best - bonus, WIN - 1) if best > -WIN * _PROVED else -_NO_LIMIT
            value = yield from self._value(self._after(game, move), self._depth, low, _NO_LIMIT)
            if _with_bonus(value, bonus) > best:
                best = _with_bonus(value, bonus)
                choices.insert(0, choices.pop(at))
                if value >= WIN:
                    raise _Spent

    def _value(self, game: Game, depth: int, low: int, high: int) -> Generator[None, None, int]:
        """By alpha-beta, to our player. From WIN up it is a proved win, and higher if that is sooner."""
        if self._work >= self._pause:
            yield
        if self._work > self._budget:
            raise _Spent
        mover, ours = game.to_move, self._player
        if mover == DECK:
            return (yield from self._average(game, depth))
        if not mover:
            return WIN + depth if game.winner == ours else -WIN - depth if game.winner else 0
        if not depth:
            self._work += self._valuing
            self._open = True
            return self._values.of_position(game) * (3 - 2 * ours)
        ply = self._depth - depth
        for move in self._moves(game, self._likely[ply]):
            value = yield from self._value(self._after(game, move), depth - 1, low, high)
            if value > low if mover == ours else value < high:
                low, high = (value, high) if mover == ours else (low, value)
                self._likely[ply] = move
                if low >= high:
                    break
        return low if mover == ours else high

    def _average(self, game: Game, depth: int) -> Generator[None, None, int]:
        """Over the deck's moves. A large deck is sampled, twice as much in each deeper look."""
        cards, total = self._moves(game), 0
        few = len(cards) <= _FEW_CARDS
        count = len(cards) if few else 2 << self._depth
        for number in range(count):
            # Every move gets the same sample, so that they are compared fairly.
            random = None if few else Random(self._seed, number)
            after = self._after(game, cards[random.below(len(cards)) if random else number])
            while after.to_move == DECK:
                yield
                random, more = random or Random(self._seed, number), self._moves(after)
                after.apply(more[random.below(len(more))])
                self._work += self._making
            total += yield from self._value(after, depth if few else 0, -_NO_LIMIT, _NO_LIMIT)
        self._open |= not few
        return max(1 - WIN, min(WIN - 1, total // count))

    def _moves(self, game: Game, first: int = -1) -> list[int]:
        self._work += self._listing
        moves = game.legal_moves()
        return [first] + [move for move in moves if move != first] if first in moves else moves

    def _after(self, game: Game, move: int) -> Game:
        self._work += self._making
        return game.after(move)


def _with_bonus(value: int, bonus: int) -> int:
    return value * _PROVED if abs(value) >= WIN else value + bonus
