"""GearIt's rules. Cars are numbered 0 and 1 here, for Players 1 and 2."""

from __future__ import annotations

import struct
from typing import Final, Self

from glovebox_engine.game import DECK, Game
from glovebox_engine.phrases import tr

# Moves: 1 to 6 is a gear; REAL + points is a real card; CARD + n is card n of the 40.
# Cards 0 to 11 are the jacks, queens and kings, each in suit order C D H S; the rest are straights.
REAL: Final = 8
CARD: Final = 16
LAP: Final = 40
LIMIT: Final = 6  # the highest line that a car survives
DROP: Final = 3

# What `trace` reports, each as (event, car, the car's line afterwards).
DROVE: Final = 0
DROPPED: Final = 1
SPUN: Final = 2

KINDS = ("straight", "jack", "queen", "king")  # by points
_MARK = "<19H"


def points(card: int) -> int:
    """What a card move, dealt or real, adds to a line."""
    if card < CARD:
        return card - REAL
    return (card - CARD >> 2) + 1 if card < CARD + 12 else 0


def face(card: int) -> tuple[str, str]:
    """A card move's rank and suit letter. A real card has no suit, and a real straight's rank is "-"."""
    if card < CARD:
        return "-JQK"[card - REAL], ""
    n = card - CARD
    if n < 28:
        return ("J", "Q", "K", "7", "8", "9", "10")[n >> 2], "CDHS"[n & 3]
    return "A23456"[n - 28 >> 1], "CS"[n & 1]


class GearIt(Game):
    NAME = "gearit"
    OPTIONS = (
        ("edition", ("2", "1")),
        ("laps", ("1", "2", "3", "4", "5", "6", "7", "8", "9")),
        ("gearbox", ("free", "straights", "sequential")),
        ("overtake", ("gear", "distance")),
        ("spin", ("late", "instant")),
        ("deck", ("dealt", "real")),
    )
    PLAYS_FORCED = True
    drop = DROP  # for a house rule to change

    def __init__(self, options: dict[str, str] | None = None) -> None:
        super().__init__(options)
        self.length = LAP * int(self.options["laps"])
        self.real = self.options["deck"] == "real"
        self.instant = self.options["spin"] == "instant"
        self.safe_gear = 1 if self.options["edition"] == "2" else -1  # the gear that takes no points
        self.gear = [0, 0]
        self.line = [1, 1]
        self.position = [0, 0]  # cards driven
        self.leader = 0
        self.driver = 0  # the car that a due card is for
        self.target = [0, 0]  # where each car's drive ends this turn
        self.row_start = 0  # where this turn's row begins
        self.drawn = 0
        self.track = bytearray(self.length)  # the card moves drawn so far
        self.left = [28, 4, 4, 4]  # this lap's undrawn cards, by points
        self._seen = bytearray(LAP)  # the last lap, from 1, in which each card was drawn
        self._first = 0  # the car that led when this turn began

    def after_corner(self, car: int) -> bool:
        at = self.position[car]
        return at > 0 and points(self.track[at - 1]) > 0

    def gears(self, car: int) -> range:
        """The gears that the gearbox allows a car at its next shift."""
        gearbox = self.options["gearbox"]
        if gearbox == "free":
            return range(1, 7)
        if gearbox == "straights":
            reach = 0 if self.after_corner(car) else 6
        else:
            reach = 1 if self.after_corner(car) else 2
        return range(max(1, self.gear[car] - reach), min(6, self.gear[car] + reach) + 1)

    def owed(self, car: int) -> int:
        """The points on drawn cards that a car has yet to drive."""
        return sum([points(card) for card in self.track[self.position[car] : self.drawn]])

    def legal_moves(self) -> list[int]:
        if self.is_over:
            return []
        if self.to_move != DECK:
            return list(self.gears(self.to_move - 1))
        if self.real:
            return [REAL + kind for kind in range(4) if self.left[kind]]
        lap = self.drawn // LAP + 1
        seen = self._seen
        return [CARD + n for n in range(LAP) if seen[n] != lap]

    def mark(self) -> bytes:
        turn = [self.to_move, self.winner, self.leader, self.driver, self._first, self.row_start, self.drawn]
        return struct.pack(_MARK, *(turn + self.gear + self.line + self.position + self.target + self.left))

    def at_mark(self, mark: bytearray) -> Self:
        game, numbers = type(self)(self.options), list(struct.unpack(_MARK, mark))
        game.to_move, game.winner, game.leader, game.driver, game._first, game.row_start, drawn = numbers[:7]
        game.gear, game.line, game.position, game.target = [numbers[at : at + 2] for at in range(7, 15, 2)]
        game.left, game.drawn = numbers[15:], drawn
        game.track[:drawn] = self.track[:drawn]
        if not self.real:
            for card in self.track[drawn - drawn % LAP : drawn]:
                game._seen[card - CARD] = drawn // LAP + 1
        return game

    def _refusal(self, move: int) -> str:
        if self.to_move != DECK:
            return self._gear_refusal(move)
        if REAL <= move < REAL + 4:
            if not self.real:
                return tr("a dealt deck needs rank and suit; only 'deck real' reports -, J, Q or K")
            if not self.left[move - REAL]:
                return (
                    tr("all 28 straights of this lap are drawn"),
                    tr("all 4 jacks of this lap are drawn"),
                    tr("all 4 queens of this lap are drawn"),
                    tr("all 4 kings of this lap are drawn"),
                )[move - REAL]
        elif CARD <= move < CARD + LAP:
            if self.real:
                return tr("with 'deck real' a card is only -, J, Q or K")
            if self._seen[move - CARD] == self.drawn // LAP + 1:
                return tr("that card has already been drawn in this lap")
        else:
            return tr("a card is due for Player %d") % (self.driver + 1)
        return ""

    def _gear_refusal(self, move: int) -> str:
        if not 1 <= move <= 6:
            return tr("Player %d must choose a gear from 1 to 6") % self.to_move
        car = self.to_move - 1
        if move in self.gears(car):
            return ""
        if self.options["gearbox"] == "straights":
            return tr("a car keeps its gear after a corner")
        if self.after_corner(car):
            return tr("a sequential gearbox shifts one step at most after a corner")
        return tr("a sequential gearbox shifts two steps at most")

    def apply(self, move: int) -> None:
        if self.to_move == DECK:
            self._draw(move)
        else:
            car = self.to_move - 1
            self.gear[car] = move
            if car == self.leader:
                self.to_move = 2 - car
                return
            self.driver = self._first = self.leader
            self.row_start = self.drawn
            by_gear = self.options["overtake"] == "gear"
            for car in (0, 1):
                start = self.row_start if by_gear else self.position[car]
                self.target[car] = min(start + self.gear[car], self.length)
        self._drive()

    def _draw(self, card: int) -> None:
        if card >= CARD:
            self._seen[card - CARD] = self.drawn // LAP + 1
        self.track[self.drawn] = card
        self.left[points(card)] -= 1
        self.drawn += 1
        if self.drawn % LAP == 0 and self.drawn < self.length:
            self.left = [28, 4, 4, 4]

    def _drive(self) -> None:
        """Drive on over drawn cards until a card or a gear is due, or the race ends."""
        position, line, trace = self.position, self.line, self.trace
        while True:
            car = self.driver
            at = position[car]
            if at < self.target[car]:
                if at == self.drawn:
                    self.to_move = DECK
                    return
                if self.gear[car] != self.safe_gear:
                    line[car] += points(self.track[at])
                position[car] = at + 1
                if at >= position[1 - car]:
                    self.leader = car
                if trace is not None:
                    trace.append((DROVE, car, line[car]))
                if not (self.instant and line[car] > LIMIT):
                    continue
            else:
                line[car] = max(1, line[car] - self.drop)
                if trace is not None:
                    trace.append((DROPPED, car, line[car]))
            if line[car] > LIMIT:
                if trace is not None:
                    trace.append((SPUN, car, line[car]))
                self.finish(2 - car)
            elif at == self.length:
                self.finish(car + 1)
            elif car == self._first:
                self.driver = 1 - car
                continue
            else:
                self.to_move = self.leader + 1
            return


RULES = GearIt
