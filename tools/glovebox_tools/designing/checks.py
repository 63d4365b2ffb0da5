"""Checks that an added game's parts fit, and tells its author in one sentence what does not."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from glovebox_engine import catalog
from glovebox_engine.added import AddedGame
from glovebox_engine.game import DECK, Game
from glovebox_engine.match import Match
from glovebox_engine.rng import Random
from glovebox_firmware.draw.colours import LETTERS
from glovebox_firmware.draw.oled import WIDTH, columns, wrap
from glovebox_tools.errors import UserError

_TRIAL_MOVES = 500
_WIDEST = {"TITLE": 66, "PITCH": 126}  # in columns of the OLED; a title has to fit after "Continue"


class Checker:
    def __init__(self, folder: Path) -> None:
        about = catalog.about(folder.name)
        assert isinstance(about, AddedGame)
        self._folder, self._name, self._about = folder, folder.name, about

    def read(self) -> None:
        """All that can be checked without playing."""
        name, about, need = self._name, self._about, self._need
        for other in catalog.NAMES:
            need(
                other == name or catalog.game_id(other) != about.ID, "__init__.py", f"{other} has the same ID"
            )
        for field, width in _WIDEST.items():
            fits = len(columns(getattr(about, field))) <= width
            need(fits, "__init__.py", f"{field} is too wide for the screen")
        need(len(wrap(about.HELP)) <= 6, "__init__.py", "HELP is longer than the screen's 6 lines")
        rules = getattr(catalog.part(name, "rules"), "RULES", None)
        parent = catalog.rules(about.BASE) if about.BASE else Game
        named = isinstance(rules, type) and issubclass(rules, parent)
        need(named, "rules.py", f"RULES must name a subclass of {parent.__name__}")
        need(name == catalog.rules(name).NAME, "rules.py", f'NAME must be the folder\'s name, "{name}"')
        for method in ("legal_moves", "apply"):
            need(getattr(rules, method) is not getattr(Game, method), "rules.py", f"the class needs {method}")
        for option, values in about.rules().OPTIONS:
            known = option not in about.QUICK or about.QUICK[option] in values
            need(known, "__init__.py", f"in QUICK, {option} must be one of {', '.join(map(repr, values))}")
        if not about.BASE:
            notation = catalog.part(name, "notation")
            whole = hasattr(notation, "name") and hasattr(notation, "parse")
            need(whole, "notation.py", "it needs name and parse")
            drawn = hasattr(catalog.part(name, "picture"), "picture")
            need(drawn, "picture.py", "it needs a function called picture")

    def play(self) -> None:
        """Play random moves, beginning again when a game ends, and check each position."""
        match, random = Match(self._name), Random(0)
        for _ in range(_TRIAL_MOVES):
            game = match.game
            moves = self._moves(game)
            if self._about.BASE:
                self._marks(match)
            else:
                self._picture(game, moves)
            if self._about.score and game.to_move in (1, 2):
                self._need(
                    isinstance(self._about.score(game), int | float), "__init__.py", "score must be a number"
                )
            if game.is_over:
                match = Match(self._name)
            else:
                move = moves[random.below(len(moves))]
                self._copy(game, move)
                match.play(move)

    def _need(self, holds: object, file: str, rule: str) -> None:
        if not holds:
            raise UserError(f"{self._folder / file}: {rule}.")

    def _moves(self, game: Game) -> list[int]:
        need, notation, moves = self._need, self._about.notation(), game.legal_moves()
        need(game.to_move in (1, 2, DECK) or game.is_over, "rules.py", "to_move must be 1, 2 or DECK")
        need(isinstance(moves, list), "rules.py", "legal_moves must return a list")
        need(moves or game.is_over, "rules.py", "a game with no legal moves must have called finish")
        need(not (moves and game.is_over), "rules.py", "a game that is over must have no legal moves")
        for move in moves:
            need(move in range(512), "rules.py", f"a move is a number from 0 to 511, not {move!r}")
            word = notation.name(move)
            need(re.fullmatch(r"[^\s#,;]+", str(word)), "notation.py", f"{word!r} must be one word")
            need(notation.parse(word) == move, "notation.py", f"parse({word!r}) must give {move} back")
        return moves

    def _picture(self, game: Game, moves: list[int]) -> None:
        need, pictures = self._need, self._about.pictures()
        for move in moves:
            if pictures.spot and game.to_move != DECK:
                inside = [part in range(9) for part in pictures.spot(move)] == [True, True]
                word = self._about.notation().name(move)
                need(inside, "picture.py", f"the spot of {word} must be a column and a row from 0 to 8")
        rows = pictures.picture(game) or ()
        drawn = len(rows) == 9 and all(isinstance(row, str) and len(row) == 9 for row in rows)
        need(drawn, "picture.py", "a picture is a list of nine strings of nine letters")
        need(set("".join(rows)) <= set(LETTERS), "picture.py", f"a picture's letters are {LETTERS}")
        if pictures.status_line:
            line = pictures.status_line(game)
            fits = isinstance(line, str) and len(columns(line)) <= WIDTH
            need(fits, "picture.py", f"status_line must give text that fits the screen, not {line!r}")

    def _copy(self, game: Game, move: int) -> None:
        twin = game.copy()
        shared = _state(game)
        twin.apply(move)
        for name, value in _state(game).items():
            rule = f"a copy shares self.{name} with the original: keep it in lists and dicts, or write copy"
            self._need(value == shared.get(name), "rules.py", rule)

    def _marks(self, match: Match) -> None:
        """Undo restores a position from a mark, which the match takes every 16 moves.

        A house rule inherits the original game's `mark`, which omits any attribute that the rule adds.
        """
        count = len(match.moves) - 17
        if count > 0 and not count % 16:
            own = set(vars(match.game)) - set(vars(catalog.new_game(self._about.BASE)))
            marked = _state(match.position(count))
            replayed = _state(Match(self._name, moves=match.moves[:count]).game)
            for name in sorted(own):
                rule = f'undo would lose self.{name}: add a method mark that returns b""'
                self._need(marked.get(name) == replayed.get(name), "rules.py", rule)


def _state(game: Game) -> dict[str, list[object]]:
    return {name: list(_contents(value, {id(game)})) for name, value in vars(game).items()}


def _contents(value: Any, seen: set[int]) -> Iterator[object]:
    """All that a value holds, however deep, as things that cannot change."""
    inner = getattr(value, "__dict__", value) if not callable(value) else value
    if not isinstance(inner, list | tuple | dict):
        yield repr(value)
    elif id(value) not in seen:
        yield len(inner)
        for item in [part for pair in inner.items() for part in pair] if isinstance(inner, dict) else inner:
            if isinstance(item, int | str):
                yield item
            else:
                yield from _contents(item, seen | {id(value)})
