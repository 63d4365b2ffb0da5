"""The rules. A move is a square's number, row by row."""

from glovebox_engine.game import NOBODY, Game


class Five(Game):
    NAME = "five"

    def __init__(self, options: dict[str, str] | None = None) -> None:
        super().__init__(options)
        self.squares = bytearray(81)
        self.empty = 81

    def legal_moves(self) -> list[int]:
        return [] if self.is_over else [square for square, owner in enumerate(self.squares) if not owner]

    def apply(self, move: int) -> None:
        player, squares = self.to_move, self.squares
        squares[move] = player
        self.empty -= 1
        for across, down in ((1, 0), (0, 1), (1, 1), (-1, 1)):
            length = 1
            for way in (1, -1):
                x, y = move % 9 + across * way, move // 9 + down * way
                while 0 <= x < 9 and 0 <= y < 9 and squares[y * 9 + x] == player:
                    length, x, y = length + 1, x + across * way, y + down * way
            if length >= 5:
                self.finish(player)
                return
        if self.empty:
            self.to_move = 3 - player
        else:
            self.finish(NOBODY)


RULES = Five
