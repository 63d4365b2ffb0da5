"""GearIt's computer player: it walks a decision tree in flash.

docs/development/gearit-opponent.md describes it.
"""

from __future__ import annotations

from typing import Final

from glovebox_engine.game import Game
from glovebox_engine.gearit.risk import drive
from glovebox_engine.gearit.rules import DROP, LAP, GearIt
from glovebox_engine.opponent import LADDER, Opponent, check_turn
from glovebox_engine.rng import Random

# A node is (feature + 1, threshold, first child low, high): above the threshold, go to the second child.
# A leaf is (0, gear, 0, 0). The roots come first, and trees share the branches that they have in common.
TABLE = "gearit.bin"
NODE: Final = 4
# By rung: the percentage of turns in which it gives the corners no thought, and takes a BOLD gear.
LAPSES = (100, 93, 87, 81, 75, 70, 65, 60, 55, 50, 46, 42, 38, 34, 30, 27, 23, 20, 17, 13, 10, 7, 3, 0)
BOLD = (5, 6)
TO_GO: Final = 5  # the feature
FLAG_IN_SIGHT: Final = 6  # cards to go, from which every level pays attention


def rule_set(game: GearIt) -> int:
    """The root that a game's options select. Laps and deck make no difference."""
    found = 0
    for name, values in game.OPTIONS:
        if name not in ("laps", "deck"):
            found = found * len(values) + values.index(game.options[name])
    return found


def features(game: GearIt) -> list[int]:
    """What the trees may ask, starting with the lowest and highest gear worth taking.

    glovebox_tools.analysis.solvers.races has this in NumPy, and a test holds the two equal.
    """
    lead = game.leader
    trail = 1 - lead
    leading = game.to_move == lead + 1
    rooms = [max(0, drive(game, trail, gear)[2] + 1) for gear in range(2, 7)]  # 0 is a certain spin
    gears = game.gears(trail)
    trail_low, trail_high = gears[0], max(gears[0], min(gears[-1], 6 - rooms.count(0)))
    gears = game.gears(lead)
    straights, jacks, queens, kings = game.left
    cards = sum(game.left)
    points = jacks + 2 * queens + 3 * kings
    return [
        gears[0] if leading else trail_low,
        gears[-1] if leading else trail_high,
        trail_low,
        trail_high,
        0 if leading else game.gear[lead],
        cards + (LAP if game.length - game.drawn > LAP else 0),
        min(255, game.drawn - game.position[trail]) if game.options["overtake"] == "distance" else 0,
        game.line[lead],
        max(1, game.line[trail] - DROP),
        game.line[lead] + rooms[4],
        straights,
        kings,
        queens + kings,
        points,
        points * 60 // cards,
        (points + 2 * queens + 6 * kings) * 25 // cards,  # the mean square of a card's points
    ] + rooms


def doomed(game: GearIt, gear: int) -> bool:
    """Whether even the kindest cards left would spin the mover in this gear."""
    _, cards, room = drive(game, game.to_move - 1, gear)
    for points, left in enumerate(game.left):
        room -= points * min(cards, left)
        cards -= min(cards, left)
    return room < 0


class Racer(Opponent):
    def begin(self, game: Game, level: int, seed: int) -> None:
        assert isinstance(game, GearIt)
        check_turn(game)
        self._game, self._features = game, features(game)
        self._at = rule_set(game)
        random = Random(seed)
        lapse = random.below(100) < LAPSES[LADDER.index(level)] and self._features[TO_GO] > FLAG_IN_SIGHT
        self._whims = [BOLD[random.below(len(BOLD))]] if lapse else []

    def step(self) -> bool:
        node = bytearray(NODE)
        self.read_table(TABLE, self._at * NODE, node)
        known = self._features
        if node[0]:
            self._at = node[2] + (node[3] << 8) + (known[node[0] - 1] > node[1])
            return False
        # Where the race is lost in any gear the tree may name one that must spin: then take the lowest.
        for gear in self._whims + [node[1], 1]:
            self.move = max(known[0], min(known[1], gear))
            if not doomed(self._game, self.move):
                break
        return True


OPPONENT = Racer
