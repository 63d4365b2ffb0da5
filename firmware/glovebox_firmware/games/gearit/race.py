"""A race as it appears at one moment. The engine finishes a drive at once; this follows a step at a time."""

from __future__ import annotations

from glovebox_engine.gearit.rules import LIMIT, GearIt, points
from glovebox_firmware.games.gearit.cards import SLOTS


class Race:
    def __init__(self, game: GearIt) -> None:
        self.game = game
        self.gear = list(game.gear)
        self.line = list(game.line)
        self.position = list(game.position)
        self.leader = game.leader
        self.drawn = game.drawn  # cards face up
        self.spun = 2 - game.winner if game.winner and game.line[2 - game.winner] > LIMIT else -1
        self.picking = -1  # the car whose gear is being chosen
        self.turning = 0  # the width of the card that is turning over, if one is
        self.turned = -1  # and which that is
        self.sound = 0  # of what has just happened, until the view takes it
        self.by_distance = game.options["overtake"] == "distance"
        # Whether each gear is this turn's. The trailer's is last turn's until it has shifted.
        self.shifted = [game.to_move not in (car + 1, game.leader + 1) for car in (0, 1)]
        # The card in the first slot: the last row is kept in sight, unless the trailer is further back.
        behind = min(game.position)
        self.start = (min(behind, game.row_start) if game.drawn - behind < SLOTS else behind) - 1
        self.follow(game.drawn if game.drawn - behind < SLOTS else behind)
        if self.spun >= 0:
            self.follow(game.position[self.spun])

    def follow(self, end: int) -> None:
        """Slide the row on until the card before `end` is in it."""
        self.start = max(self.start, end - SLOTS)

    def reach(self, car: int) -> int:
        """Where a car's next drive would end, in the gear on show."""
        return min(
            (self.position[car] if self.by_distance else self.drawn) + self.gear[car], self.game.length
        )

    def owed(self, car: int) -> int:
        """The points on the face-up cards that a car's next drive is bound to take."""
        if self.shifted[car] and self.gear[car] == self.game.safe_gear:
            return 0
        end = self.position[self.leader]
        if self.by_distance:
            end = min(end, self.reach(car)) if car == self.picking else 0
        return sum([points(card) for card in self.game.track[self.position[car] : end]])
