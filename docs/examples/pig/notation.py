"""Moves as text."""

from glovebox_engine.game import MalformedMove

NAMES = ("hold", "roll", "d1", "d2", "d3", "d4", "d5", "d6")


def name(move: int) -> str:
    return NAMES[move]


def parse(word: str) -> int:
    if word.lower() not in NAMES:
        raise MalformedMove("a move is hold, roll, or a die from d1 to d6")
    return NAMES.index(word.lower())
