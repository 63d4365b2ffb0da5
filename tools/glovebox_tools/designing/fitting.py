"""Learns what positions and moves are worth from games played at random, by least squares."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glovebox_engine import learnt
from glovebox_engine.game import Game

Floats = NDArray[np.floating[Any]]
Place = tuple[Any, ...]

_NOT_STATE = {"options", "to_move", "winner", "trace"}
_ROWS = (list, tuple, bytes, bytearray, str)
_MOST_SLOTS = 128
_MOST_SYMBOLS = 8  # a row with more holds numbers
_RAREST = 0.003  # of positions, for a symbol in a slot to get a value
_DOUBT = 25  # the games of evidence that it takes for a weight to reach half its size
_ONWARD = 0.9  # how much of a position's target comes from beyond the next one's value
_ROUNDS = 4
_USEFUL = 0.002  # the squared error that an attribute must save, in games that were held back
_RESEMBLING = 0.5  # as a correlation
_SURE_SHAPE, _SURE_MOVE = 1, 2.5  # the standard errors by which each value is shrunk; moves are many


class Turn(NamedTuple):
    game: Game  # with a player to move
    move: int
    other: int  # a legal move that might have been picked instead


class Playout(NamedTuple):
    turns: list[Turn]
    result: int  # to Player 1: 1, 0 or -1


class _Term(NamedTuple):
    place: Place
    size: int
    labels: list[tuple[Any, int]]  # by column: the symbol or the mover's index, and the slot
    columns: Floats
    scale: Floats | None  # for numbers: what each column was divided by


def fit(
    playouts: list[Playout], score: Callable[[Any], float] | None, shapes: Callable[[Turn], Any] | None
) -> dict[str, Any]:
    """A study's values. For a turn, `shapes` gives the shapes that its `move` and its `other` would make."""
    turns = [turn for playout in playouts for turn in playout.turns]
    if not turns:
        return {}
    games = [turn.game for turn in turns]
    second = np.array([game.to_move == 2 for game in games])
    scores = np.array([score(game) if score else 0 for game in games], np.float32)
    spread = float(scores.std()) or 1
    fixed = np.column_stack([~second, second, scores / spread]).astype(np.float32)
    doubt = _DOUBT * len(turns) / len(playouts)
    terms = _useful(fixed, list(_terms(games, second)), playouts, doubt)
    table = np.hstack([fixed, *(term.columns for term in terms)])
    inverse, values = np.linalg.inv(table.T @ table + doubt * np.eye(table.shape[1])), None
    for _ in range(_ROUNDS):
        weights = inverse @ (table.T @ _returns(playouts, values)[0].astype(np.float32))
        values = np.clip(table @ weights.astype(np.float32), -1, 1)
    weights *= learnt.WIN
    found = {"turn": (round(weights[0]), round(weights[1])), "score": round(float(weights[2]) / spread, 2)}
    surprises = _returns(playouts, values)[1] * np.where(second, -1, 1)
    return found | _written(terms, weights[3:]) | _moves(turns, surprises, shapes)


def _terms(games: list[Game], second: NDArray[np.bool_]) -> Iterator[_Term]:
    for place in _places(games[0]):
        rows = _rows(games, place)
        symbols = Counter(symbol for row in rows[:: len(rows) // 2000 + 1] for symbol in row)
        if len(symbols) < 2 or not all(type(symbol) in (int, bool, str, type(None)) for symbol in symbols):
            continue
        size = len(rows[0])
        if len(symbols) <= _MOST_SYMBOLS and size > 1:
            codes = {symbol: code for code, (symbol, _) in enumerate(symbols.most_common())}
            grid = np.array([[codes.get(symbol, 0) for symbol in row] for row in rows], np.uint8)
            # The commonest symbol is worth nothing, so the chip can pass over it.
            columns = np.hstack([grid == code for code in range(1, len(codes))])
            labels = [(symbol, at) for symbol in list(codes)[1:] for at in range(size)]
            kept = np.flatnonzero(columns.mean(0) > _RAREST)
            yield _Term(place, size, [labels[at] for at in kept], columns[:, kept].astype(np.float32), None)
        elif all(isinstance(number, int) and abs(number) < 1000 for row in rows for number in row):
            numbers = np.array([list(row) for row in rows], np.float32)
            columns = np.hstack([numbers * ~second[:, None], numbers * second[:, None]])
            scale = np.tile(numbers.std(0) + 1e-3, 2)
            yield _Term(
                place, size, [(by, at) for by in (0, 1) for at in range(size)], columns / scale, scale
            )


def _places(game: Game) -> Iterator[Place]:
    for name, value in sorted(vars(game).items()):
        if name in _NOT_STATE:
            continue
        if isinstance(value, dict):
            yield from ((name, key) for key in value if type(key) in (int, str))
        elif isinstance(value, list) and value and isinstance(value[0], list | bytearray):
            yield from ((name, at) for at in range(len(value)))
        else:
            yield (name,)


def _rows(games: list[Game], place: Place) -> list[Sequence[Any]]:
    """What each position has there, if that is always a short row of one length; or else none."""
    try:
        rows = [learnt.slots(game, place) for game in games]
        hash(tuple(rows[-1]))
    except (AttributeError, LookupError, TypeError):
        return []
    alike = all(isinstance(row, _ROWS) and len(row) == len(rows[0]) <= _MOST_SLOTS for row in rows)
    return rows if alike else []


def _useful(fixed: Floats, terms: list[_Term], playouts: list[Playout], doubt: float) -> list[_Term]:
    """Without the attributes that do not help to foretell a result, as each costs the chip time."""
    table = np.hstack([fixed, *(term.columns for term in terms)])
    names = np.array([""] * fixed.shape[1] + [term.place[0] for term in terms for _ in term.labels])
    results = _returns(playouts, None)[0].astype(np.float32)
    split = len(table) * 3 // 4
    early = table[:split]
    squares, products = early.T @ early + doubt * np.eye(len(names)), early.T @ results[:split]

    def error(kept: NDArray[np.bool_]) -> float:
        weights = np.zeros(len(names), np.float32)
        weights[kept] = np.linalg.solve(squares[np.ix_(kept, kept)], products[kept])
        return float(np.mean((np.clip(table[split:] @ weights, -1, 1) - results[split:]) ** 2))

    kept = np.ones(len(names), bool)
    for name, _ in Counter(names[fixed.shape[1] :]).most_common():
        if error(kept & (names != name)) < error(kept) + _USEFUL:
            kept &= names != name
    return [term for term in terms if term.place[0] in names[kept]]


def _returns(playouts: list[Playout], values: Floats | None) -> tuple[Floats, Floats]:
    """By turn: what came of it, and by how much that beat the next position's value.

    With no `values` it is the game's result. With them, later events count for less, which lessens the noise.
    """
    results = [float(playout.result) for playout in playouts for _ in playout.turns]
    surprises, end = [0.0] * len(results), 0
    if values is not None:
        guesses = values.tolist()
        for playout in playouts:
            start, end = end, end + len(playout.turns)
            for at in range(end - 2, start - 1, -1):
                surprises[at] = _ONWARD * (results[at + 1] - guesses[at + 1])
                results[at] = guesses[at + 1] + surprises[at]
    return np.array(results), np.array(surprises)


def _written(terms: list[_Term], weights: Floats) -> dict[str, Any]:
    found: dict[str, Any] = {"symbols": (), "numbers": ()}
    for term in terms:
        own, weights = weights[: len(term.labels)], weights[len(term.labels) :]
        rows: dict[Any, list[int]] = {}
        for (key, at), weight in zip(
            term.labels, own if term.scale is None else own / term.scale, strict=True
        ):
            rows.setdefault(key, [0] * term.size)[at] = round(weight)
        worth = {key: _mirrored(row) for key, row in rows.items()}
        found["symbols" if term.scale is None else "numbers"] += ((term.place, term.size, worth),)
    return found


def _mirrored(row: list[int]) -> tuple[int, ...]:
    """A square board's values are averaged with each reflection that they resemble, to lessen noise."""
    side = math.isqrt(len(row))
    if side * side != len(row) or side < 3 or len(set(row)) == 1:
        return tuple(row)
    grid = np.reshape(row, (side, side)).astype(float)
    for reflect in (np.fliplr, np.flipud, np.transpose):
        if np.corrcoef(grid.ravel(), reflect(grid).ravel())[0, 1] > _RESEMBLING:
            grid = (grid + reflect(grid)) / 2
    return tuple(round(each) for each in grid.ravel())


def _moves(turns: list[Turn], surprises: Floats, shapes: Callable[[Turn], Any] | None) -> dict[str, Any]:
    """Each move is set against another from the same position, so that it gets no credit for the position."""
    moves = sorted({move for turn in turns for move in (turn.move, turn.other)})
    column = {move: learnt.SHAPES + at for at, move in enumerate(moves)}
    table = np.zeros((len(turns), learnt.SHAPES + len(moves)), np.float32)
    for row, turn in zip(table, turns, strict=True):
        made, passed = shapes(turn) if shapes else ([], [])
        for at in (*made, column[turn.move]):
            row[at] += 1
        for at in (*passed, column[turn.other]):
            row[at] -= 1
    inverse = np.linalg.inv(table.T @ table + _DOUBT * np.eye(table.shape[1]))
    weights = inverse @ (table.T @ surprises.astype(np.float32))
    sure = np.array([_SURE_SHAPE] * learnt.SHAPES + [_SURE_MOVE] * len(moves))
    errors = sure * surprises.std() * np.sqrt(np.diag(inverse))
    # Only one of the two moves had any effect, so the fit finds half of it.
    worth = 2 * learnt.WIN * np.sign(weights) * np.maximum(0, np.abs(weights) - errors)
    lines = tuple(round(each) for each in worth[: learnt.SHAPES])
    return {
        "moves": {move: round(worth[at]) for move, at in column.items() if round(worth[at])},
        "shapes": lines if any(lines) else (),
    }
