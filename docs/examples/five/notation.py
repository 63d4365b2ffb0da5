"""Moves as text: a1 is the top left square, and i9 the bottom right."""

from glovebox_engine.game import MalformedMove


def name(move: int) -> str:
    return "abcdefghi"[move % 9] + str(move // 9 + 1)


def parse(word: str) -> int:
    column, row = "abcdefghi".find(word[:1].lower()), "123456789".find(word[1:])
    if len(word) != 2 or min(column, row) < 0:
        raise MalformedMove("a move is a square from a1 to i9")
    return row * 9 + column
