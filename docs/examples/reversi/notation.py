"""Moves as text: a1 is the top left square, and h8 the bottom right."""

from glovebox_engine.game import MalformedMove


def name(move: int) -> str:
    return "abcdefgh"[move % 8] + str(move // 8 + 1)


def parse(word: str) -> int:
    column, row = "abcdefgh".find(word[:1].lower()), "12345678".find(word[1:])
    if len(word) != 2 or min(column, row) < 0:
        raise MalformedMove("a move is a square from a1 to h8")
    return row * 8 + column
