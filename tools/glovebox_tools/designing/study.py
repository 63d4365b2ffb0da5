"""Studies an added game for the general opponent: what its rules cost a Pico, and what is good in it."""

import functools
from collections.abc import Callable, Iterator
from random import Random
from typing import TYPE_CHECKING, Any

from glovebox_engine import learnt
from glovebox_engine.added import AddedGame
from glovebox_engine.description import Description
from glovebox_engine.game import DECK, Game
from glovebox_engine.generalist import MOST_WORK
from glovebox_tools.designing.costs import dear
from glovebox_tools.designing.fitting import Playout, Turn, fit

if TYPE_CHECKING:
    from glovebox_engine.notation import Pictures

_GAMES, _MOVES = 1500, 60_000  # the most that it learns from
_WORK = 900_000_000  # and the most that those may cost, which a laptop does in a few seconds
_LONGEST = 1000  # a game that lasts longer counts as drawn
_SAMPLES = 40
_SEARCHING = 1300  # the search's own microseconds for a move, with a Pico W's time to collect its garbage
_LONGEST_THINK = 2_000_000


def aids(about: Description) -> "tuple[Callable[[Any], float] | None, Pictures | None]":
    """A game's score and its pictures, if it has them."""
    return about.aids() if isinstance(about, AddedGame) else (None, None)


def study(about: Description, rules: type[Game], options: dict[str, str] | None = None) -> dict[str, Any]:
    """Learn a game's values under `options`, and its costs under every option. The result never varies."""
    sample = _sample(rules, options)
    if not sample:
        return learnt.UNSTUDIED
    making, listing = _rule_costs(sample)
    score, pictures = aids(about)
    spot = pictures.spot if pictures else None

    def shapes(turn: Turn) -> list[list[int]]:
        assert pictures and spot
        board = learnt.padded(pictures, turn.game)
        return [learnt.shapes(board, turn.game.to_move, spot(move)) for move in (turn.move, turn.other)]

    playouts = list(_playouts(rules, options, min(_MOVES, _WORK // (making + listing))))
    found = learnt.UNSTUDIED | fit(playouts, score, shapes if spot else None)
    values = learnt.Values(found, score, pictures)
    turns = [(game, move) for game, move in sample if game.to_move != DECK]
    values.suit(sample[0][0])
    valuing = dear(functools.partial(values.of_position, game) for game, _ in turns)
    guessing = dear(
        functools.partial(values.of_move, values.board(game), game.to_move, move) for game, move in turns
    )
    dearer = _dearer(rules, sample[0][0].options, making + listing)
    return found | {"costs": (making, listing, valuing, guessing), "dearer": dearer}


def _dearer(rules: type[Game], chosen: dict[str, str], usual: int) -> dict[tuple[str, str], int]:
    """By each other value of an option, the percentage of the usual cost, where that differs."""
    percents = {
        (option, value): 100 * sum(_rule_costs(_sample(rules, chosen | {option: value}))) // usual
        for option, values in rules.OPTIONS
        for value in values
        if value != chosen[option]
    }
    return {key: max(1, percent) for key, percent in percents.items() if round(percent, -1) != 100}


def warning(name: str, rules: type[Game], found: dict[str, Any]) -> str:
    """For the author, if the computer cannot make sure of a move in time."""
    making, listing, valuing, guessing = found["costs"]
    widest = max(
        (len(game.legal_moves()) for game, _ in _sample(rules, None) if game.to_move != DECK), default=0
    )
    # It makes every move, values those that it has time for, and tries all the replies to two of them.
    work = min(widest * (valuing + guessing), MOST_WORK // 2) + 3 * (widest * making + listing)
    work = work * max([100, *found["dearer"].values()]) // 100
    if work <= _LONGEST_THINK:
        return ""
    return (
        f"on a Pico the computer may take {work / 1e6:.0f} s over a move of {name}, as it always checks that "
        f"it is not losing at once. To keep to 2 s, have fewer than {widest} legal moves or a quicker apply."
    )


def _rule_costs(sample: list[tuple[Game, int]]) -> tuple[int, int]:
    making = dear(functools.partial(game.after, move) for game, move in sample)
    return making + _SEARCHING, dear(game.legal_moves for game, _ in sample)


def _sample(rules: type[Game], options: dict[str, str] | None) -> list[tuple[Game, int]]:
    """Positions from all through a few games, each with a move."""
    random, found = Random(0), []
    for _ in range(3):
        found += list(_random_game(rules(options), random))
    return [(game, move) for game, move, _ in found[:: len(found) // _SAMPLES + 1]]


def _playouts(rules: type[Game], options: dict[str, str] | None, moves: int) -> Iterator[Playout]:
    random = Random(1)
    for _ in range(_GAMES):
        game = rules(options)
        turns = list(_random_game(game, random))
        yield Playout([turn for turn in turns if turn.game.to_move != DECK], (0, 1, -1)[game.winner])
        moves -= len(turns)
        if moves <= 0:
            return


def _random_game(game: Game, random: Random) -> Iterator[Turn]:
    for _ in range(_LONGEST):
        moves = [] if game.is_over else game.legal_moves()
        if not moves:
            return
        turn = Turn(game.copy(), random.choice(moves), random.choice(moves))
        yield turn
        game.apply(turn.move)
