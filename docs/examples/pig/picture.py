"""A bar for each player, with what is at risk faint. There are no spots, so moves are picked by name."""

from .rules import Pig


def picture(game: Pig) -> list[str]:
    rows = []
    for player, full, faint in ((1, "1", "a"), (2, "2", "b")):
        banked = game.banked[player - 1]
        hoped = banked + game.at_risk * (player == game.roller)
        steps = [(at + 1) * game.goal // 36 for at in range(36)]
        bar = "".join([full if step <= banked else faint if step <= hoped else "#" for step in steps])
        rows += [bar[first : first + 9] for first in range(0, 36, 9)] + ["........."]
    return rows[:9]


def status_line(game: Pig) -> str:
    return f"{game.banked[0]} to {game.banked[1]}; {game.at_risk} at risk"
