"""Plays a playtest's games in a worker process, and catches rules that raise, hang or never end."""

import _thread
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeVar

from glovebox_engine import catalog, record
from glovebox_engine.added import AddedGame
from glovebox_engine.easypass.rules import EasyPass
from glovebox_engine.game import DECK, Game
from glovebox_engine.gearit.rules import LIMIT, GearIt
from glovebox_engine.generalist import Generalist
from glovebox_engine.learnt import Values
from glovebox_engine.match import Match
from glovebox_engine.opponent import Opponent
from glovebox_tools import games
from glovebox_tools.designing.study import aids, study
from glovebox_tools.files import read_table

T = TypeVar("T")
RANDOM = 0  # as a level
FAULT_TITLE = "A fault that glovebox playtest found"
PATIENCE_S = 10  # for one call of a game's rules
_POLLS = 5


class Table(NamedTuple):
    """One game under one set of options."""

    name: str
    options: dict[str, str]
    general: bool = False  # the general opponent plays it, even if it has one of its own
    study: dict[str, Any] | None = None


class Order(NamedTuple):
    table: Table
    levels: tuple[int, int]  # the first takes Player 1's seat in the even games
    numbers: range
    seed: int
    longest: int


class Played(NamedTuple):
    winner: int
    seat: int  # of the first of the two levels
    ending: str
    moves: list[int]  # the deck's too
    choices: int
    forced: int
    chosen: Counter[int]  # where there was a choice
    expected: Counter[int]  # how often each move would be chosen at random
    offered: Counter[int]


class Fault(Exception):
    """Its arguments are a sentence, and a record that reproduces it."""


class _Stuck(BaseException):
    """Interrupts rules that hang. It is not an Exception, as a game's own code might catch those."""


class _Broken(Exception):
    pass


class _Watch:
    """Knows the moves that lead to the position that the rules are working on, even in a computer's think."""

    def __init__(self) -> None:
        self.line: Any = ()  # the line before it, and the last move
        self.calls = self.depth = 0

    def rules(self, name: str) -> type[Game]:
        """The rules with each call watched. A built-in game's are left plain: its opponent may skip them."""
        plain, watch = catalog.rules(name), self
        if not games.folder_of(name):
            return plain

        class Watched(plain):  # type: ignore[valid-type,misc]
            playtest_line: Any = ()

            def apply(self, move: int) -> None:
                self.playtest_line = (self.playtest_line, move)
                watch.call(self.playtest_line, super().apply, move)

            def legal_moves(self) -> list[int]:
                return watch.call(self.playtest_line, super().legal_moves)  # type: ignore[no-any-return]

        return Watched

    def call(self, line: Any, method: Callable[..., T], *arguments: int) -> T:
        if not self.depth:  # the rules may call themselves
            self.line, self.calls = line, self.calls + 1
        self.depth += 1
        answer = method(*arguments)
        self.depth -= 1
        return answer

    def guard(self, patience: float) -> None:
        calls, polls = -1, 0
        while True:
            time.sleep(patience / _POLLS)
            calls, polls = self.calls, polls + 1 if self.depth and calls == self.calls else 0
            if polls == _POLLS:
                _thread.interrupt_main(signal.SIGABRT)

    def reporting(self, table: Table, work: Callable[[], T]) -> T:
        self.line, self.depth = (), 0
        folder = games.folder_of(table.name)
        try:
            return work()
        except _Broken as error:
            raise Fault(f"{table.name}: {error}.", self._record(table)) from None
        except (Exception, _Stuck) as error:
            self.depth = 0
            if not (folder and (place := games.fault(error, [folder]))):
                raise
            raise Fault(place.replace("_Stuck: ", ""), self._record(table)) from None

    def _record(self, table: Table) -> str:
        name, line, words = catalog.about(table.name).notation().name, self.line, []
        while line:
            line, move = line
            words.append(name(move))
        return (
            record.write(Match(table.name, table.options), FAULT_TITLE) + "\n" + " ".join(words[::-1]) + "\n"
        )


_watch = _Watch()


def begin(folders: list[Path], patience: float) -> None:
    """Make this process a worker."""

    def stuck(*_: object) -> None:
        raise _Stuck(f"this was still running after {patience:g} s, so it may loop for ever")

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
    signal.signal(signal.SIGABRT, stuck)
    for folder in folders:
        games.load(folder, trial=False)
    threading.Thread(target=_watch.guard, args=(patience,), daemon=True).start()


def studied(table: Table) -> Table:
    about = catalog.about(table.name)
    if not table.general and (not isinstance(about, AddedGame) or about.has_own_opponent()):
        return table
    rules = _watch.rules(table.name)
    return table._replace(study=_watch.reporting(table, lambda: study(about, rules, table.options)))


def play(order: Order) -> list[Played]:
    table, rules = order.table, _watch.rules(order.table.name)

    def work() -> list[Played]:
        computer = _computer(table) if any(order.levels) else None
        return [_game(rules(table.options), computer, order, number) for number in order.numbers]

    return _watch.reporting(table, work)


def _computer(table: Table) -> Opponent:
    if not table.study:
        return catalog.opponent(table.name, read_table, "micropython")
    return Generalist(read_table, "micropython", Values(table.study, *aids(catalog.about(table.name))))


def idle_options(job: tuple[Table, list[list[int]]]) -> list[str]:
    """Each option's value under which all these games would have had the same choices and results."""
    table, lines = job
    rules = _watch.rules(table.name)
    usual, idle = rules(table.options).options, []
    for option, values in rules.OPTIONS:
        for value in values:
            other = Table(table.name, usual | {option: value})
            if value != usual[option] and _watch.reporting(
                other,
                lambda other=other: all(_alike(rules(usual), rules(other.options), line) for line in lines),  # type: ignore[misc]
            ):
                idle.append(f"{option}={value}")
    return idle


def _alike(one: Game, other: Game, moves: list[int]) -> bool:
    for move in moves:
        if one.to_move != other.to_move or one.legal_moves() != other.legal_moves():
            return False
        one.apply(move)
        other.apply(move)
    return (one.to_move, one.winner) == (other.to_move, other.winner)


def _game(game: Game, computer: Opponent | None, order: Order, number: int) -> Played:
    seat, random = 1 + number % 2, Random(f"{order.seed} {order.levels} {number}")
    played = Played(0, seat, "", [], 0, 0, Counter(), Counter(), Counter())
    choices = forced = mover = 0
    while not game.is_over:
        mover, legal = game.to_move, game.legal_moves()
        if not legal:
            raise _Broken("there is no legal move, but the game has not called finish")
        if len(played.moves) == order.longest:
            raise _Broken(
                f"a game was still going after {order.longest} moves; if it can end, raise --longest"
            )
        move, level = random.choice(legal), order.levels[mover != seat]
        if mover != DECK and len(legal) > 1:
            if computer and level:
                move = computer.choose(game, level, random.getrandbits(29))
            choices += 1
            played.chosen[move] += 1
            played.offered.update(legal)
            played.expected.update(dict.fromkeys(legal, 1 / len(legal)))
        elif mover != DECK:
            forced += 1
        played.moves.append(move)
        game.apply(move)
    return played._replace(winner=game.winner, ending=_ending(game, mover), choices=choices, forced=forced)


def _ending(game: Game, mover: int) -> str:
    if own := getattr(catalog.load(catalog.about(game.NAME).package), "ending", None):
        return str(own(game))
    if not game.winner:
        return "a draw"
    if isinstance(game, GearIt):
        return "a spin" if max(game.line) > LIMIT else "the flag"
    if isinstance(game, EasyPass):
        return f"{max(game.score)} reds to {min(game.score)}"
    return (
        "a card or die"
        if mover == DECK
        else "the winner's move"
        if mover == game.winner
        else "the loser's move"
    )
