"""The rules. A player's move is HOLD or ROLL, and the die's is its face plus one."""

from glovebox_engine.game import DECK, Game

HOLD, ROLL = 0, 1


class Pig(Game):
    NAME = "pig"
    OPTIONS = (("goal", ("50", "100")),)

    def __init__(self, options: dict[str, str] | None = None) -> None:
        super().__init__(options)
        self.goal = int(self.options["goal"])
        self.banked = [0, 0]
        self.at_risk = 0
        self.roller = 1

    def legal_moves(self) -> list[int]:
        if self.to_move == DECK:
            return [2, 3, 4, 5, 6, 7]
        return [] if self.is_over else [ROLL, HOLD] if self.at_risk else [ROLL]

    def apply(self, move: int) -> None:
        face, player = move - 1, self.roller
        if move == ROLL:
            self.to_move = DECK
        elif face > 1:
            self.at_risk += face
            self.to_move = player
            if self.banked[player - 1] + self.at_risk >= self.goal:
                self.finish(player)
        else:
            self.banked[player - 1] += self.at_risk if move == HOLD else 0
            self.at_risk = 0
            self.to_move = self.roller = 3 - player


RULES = Pig
