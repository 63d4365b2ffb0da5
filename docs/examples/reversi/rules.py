"""The rules. A move is a square's number, row by row. A pass is no move: the other player goes again."""

from glovebox_engine.game import NOBODY, Game

WAYS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


class Reversi(Game):
    NAME = "reversi"

    def __init__(self, options: dict[str, str] | None = None) -> None:
        super().__init__(options)
        self.discs = [NOBODY] * 64
        self.discs[28] = self.discs[35] = 1
        self.discs[27] = self.discs[36] = 2

    def trapped(self, square: int, player: int) -> list[int]:
        found = []
        for across, down in WAYS:
            x, y, line = square % 8 + across, square // 8 + down, []
            while 0 <= x < 8 and 0 <= y < 8 and self.discs[y * 8 + x] == 3 - player:
                line.append(y * 8 + x)
                x, y = x + across, y + down
            if line and 0 <= x < 8 and 0 <= y < 8 and self.discs[y * 8 + x] == player:
                found += line
        return found

    def legal_moves(self) -> list[int]:
        if self.is_over:
            return []
        return [at for at in range(64) if not self.discs[at] and self.trapped(at, self.to_move)]

    def apply(self, move: int) -> None:
        player, discs = self.to_move, self.discs
        for square in self.trapped(move, player) + [move]:
            discs[square] = player
        for mover in (3 - player, player):
            for square in range(64):
                if not discs[square] and self.trapped(square, mover):
                    self.to_move = mover
                    return
        lead = discs.count(1) - discs.count(2)
        self.finish(1 if lead > 0 else 2 if lead else NOBODY)


RULES = Reversi
