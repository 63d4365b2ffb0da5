"""Decides who wins an EasyPass position, a slice at a time."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator

from glovebox_engine.easypass import kernel
from glovebox_engine.easypass.roads import Roads
from glovebox_engine.easypass.rules import COLOUR, RED, REDS_TO_WIN, UPWARD, EasyPass
from glovebox_engine.rng import scramble
from glovebox_engine.room import words


def _fill(buffer: bytearray | array[int], value: int) -> None:
    """In place, by doubling what is already filled."""
    view, done = memoryview(buffer), 1
    view[0] = value
    while done < len(view):
        more = min(done, len(view) - done)
        view[done : done + more] = view[:more]
        done += more


def _keys(places: int) -> tuple[array[int], array[int]]:
    """What a car at each place adds to a position's hash, which is in two parts to stay in small integers."""
    return words(places), array("H", range(places))


class Solver:
    """Survey the `roads`, `pose` a question, then `load` a position and `run` until there is an answer."""

    def __init__(self, table_words: int, stack_words: int, ready: bool = True) -> None:
        """`table_words` is a power of two from 256 to 65536. A search that fills the stack gives up.

        One that is not made `ready` must be given the slices of `prepare`.
        """
        self.sizes = table_words, stack_words
        self._table = words(table_words)
        self._stack = words(stack_words)
        self.search: Callable[..., int] = kernel.search  # a laptop may put a compiled copy here
        self.roads = Roads()
        self._cars = bytearray(kernel.REDS + 20)
        self._taken = bytearray(kernel.PLACES)
        self._stakes = bytearray(11)
        self._state = words(kernel.STATE_WORDS)
        self._state[kernel.ROOM] = stack_words - kernel.CAR_WORDS
        self._blue = _keys(kernel.PLACES)
        self._red = _keys(kernel.WAITING + 10)
        self._question = self._plies = 0
        for _ in self.prepare() if ready else ():
            pass

    def prepare(self) -> Iterator[None]:
        for stream, (checks, slots) in ((0, self._blue), (kernel.PLACES, self._red)):
            for place in range(1, len(checks)):
                key = scramble(stream + place)
                checks[place] = key >> kernel.LENGTH_BITS << kernel.LENGTH_BITS
                slots[place] = key % 65521 % self.sizes[0]
                if not place & 15:
                    yield

    def pose(
        self,
        goal: int = REDS_TO_WIN,
        trades: bool = False,
        horizon: int = kernel.NO_HORIZON,
        keep: bool = False,
        long: bool = False,
    ) -> None:
        """Say what counts as winning for the positions to come.

        A side wins by being first to `goal` reds; with `trades`, only if the other cannot draw level at once.
        The side to move after `horizon` plies (60 at most) loses unless it wins at once.
        Earlier answers are forgotten, unless `keep` says that the layout is the same.
        A `long` search is one that will fill the table many times over.
        """
        if not keep:
            _fill(self._table, kernel.UNUSED)
        last = goal - 1 + trades  # the reds from which one more is the end
        for mine in range(REDS_TO_WIN):
            for theirs in range(REDS_TO_WIN):
                self._stakes[mine << 2 | theirs] = (
                    kernel.WON * (theirs < mine >= goal)
                    | kernel.MUST_SCORE * (mine < theirs >= goal)
                    | kernel.SCORING_WINS * (theirs <= mine >= last)
                    | kernel.GIFT_LOSES * (mine <= theirs >= last)
                )
        counting = horizon != kernel.NO_HORIZON
        self._state[kernel.TICK] = kernel.PLY * counting
        self._state[kernel.LOYAL] = int(long)
        self._plies = horizon + 1
        self._question = (goal * 4 + trades * 2 + counting) << 20  # hashed, to keep their answers apart

    def load(self, game: EasyPass) -> int:
        """Start on a position whose tiles are laid. Gives the spaces that all its cars have yet to drive."""
        roads, state, cars, taken = self.roads, self._state, self._cars, self._taken
        found = []  # each car's place * 2, plus 1 for a red
        for cell, car in enumerate(game.cars):
            if car:
                second = car >= UPWARD if game.gaps[cell] else car > COLOUR
                found.append((roads.places[cell] + second) * 2 + (car & RED > 0))
        for queue, waiting in enumerate(game.queues if game.own_lane else sorted(game.queues, reverse=True)):
            for behind in range(waiting):
                found.append((kernel.WAITING + behind * 10 + queue * 2) * 2 + (behind == 0))
        _fill(taken, 0)
        cars[: kernel.REDS] = bytes(kernel.REDS)
        ends = [kernel.REDS, 0]  # of the blues and of the reds in `cars`
        check, slot, distance = self._question, 0, 0
        for car in sorted(found):
            place, red = car >> 1, car & 1
            cars[ends[red]] = place
            ends[red] += 1
            taken[place] = taken[place ^ 1] = 1
            checks, slots = self._red if red else self._blue
            check ^= checks[place]
            slot ^= slots[place]
            distance += roads.distance[place]
        state[kernel.CARS] = ends[0]
        state[kernel.LANES] = 1 if game.own_lane else 5
        state[kernel.MINE] = game.score[game.to_move - 1]
        state[kernel.THEIRS] = game.score[2 - game.to_move]
        state[kernel.CHECK] = check
        state[kernel.SLOT] = slot
        state[kernel.CLOCK] = state[kernel.TICK] * self._plies
        state[kernel.TOP] = 0
        return distance

    def run(self, work: int) -> tuple[int, int, int]:
        """Search on for about this much work. Gives `kernel.search`'s answer, the work and the positions."""
        roads, state = self.roads, self._state
        state[kernel.WORK] = 0
        answer = self.search(
            self._taken,
            roads.ahead,
            self._stack,
            roads.aside,
            roads.behind,
            self._blue[0],
            self._blue[1],
            self._red[0],
            self._red[1],
            self._stakes,
            self._cars,
            self._table,
            state,
            work,
        )
        return answer, state[kernel.WORK], state[kernel.POSITIONS]
