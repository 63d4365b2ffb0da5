"""Games added with `--game DIR`: loading one, checking it, and telling its author what is wrong."""

import contextlib
import importlib.util
import re
import sys
import traceback
import types
from collections.abc import Iterable, Iterator
from pathlib import Path

from glovebox_engine import catalog
from glovebox_engine.game import DECK, Game
from glovebox_engine.rng import Random
from glovebox_firmware.draw.colours import LETTERS
from glovebox_firmware.draw.oled import columns, wrap
from glovebox_tools.chip.strip import ADDED
from glovebox_tools.errors import UserError

_FILES = ("__init__.py", "rules.py", "notation.py", "picture.py")
_TRIAL_MOVES = 500
_WIDEST = {"TITLE": 66, "PITCH": 126}  # in columns of the OLED; a title has to fit after "Continue"


@contextlib.contextmanager
def added(folders: Iterable[Path]) -> Iterator[None]:
    """Offer these games for a while. An error in their own code comes out as a UserError."""
    folders = list(dict.fromkeys(folder.resolve() for folder in folders))
    with contextlib.ExitStack() as stack:
        try:
            for folder in folders:
                _load(folder, stack)
                _check(folder)
            yield
        except UserError:
            raise
        except Exception as error:
            if fault := _fault(error, folders):
                raise UserError(fault) from error
            raise


def diagram(game: Game) -> list[str]:
    """A position as lines of text: the notation's own, or else the game's picture."""
    about = catalog.about(game.NAME)
    own = about.notation().diagram
    return list(own(game)) if own else [" ".join(row) for row in about.pictures().picture(game)]


def _load(folder: Path, stack: contextlib.ExitStack) -> None:
    name = folder.name
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder: --game takes the folder that holds a game's rules.py.")
    for file in _FILES:
        if not (folder / file).is_file():
            raise UserError(f"{folder} has no {file}: a game needs {', '.join(_FILES)}.")
    if not re.fullmatch("[a-z][a-z0-9_]*", name):
        raise UserError(f"rename {folder}: a game's name is small letters, digits and _, from a letter on.")
    if name in catalog.NAMES:
        raise UserError(f"rename {folder}: there is already a game called {name}.")
    package = f"{ADDED}.{name}"
    sys.modules.setdefault(ADDED, types.ModuleType(ADDED)).__path__ = []
    spec = importlib.util.spec_from_file_location(package, folder / "__init__.py")
    assert spec and spec.loader
    module = sys.modules[package] = importlib.util.module_from_spec(spec)
    stack.callback(_forget, package)
    spec.loader.exec_module(module)
    for field in ("TITLE", "ID", "PITCH"):
        if not (isinstance(getattr(module, field, None), str) and getattr(module, field)):
            raise UserError(f'{folder / "__init__.py"} needs a line such as {field} = "...".')
    catalog.add(package)
    stack.callback(catalog.remove, name)


def _forget(package: str) -> None:
    for name in [name for name in sys.modules if f"{name}.".startswith(f"{package}.")]:
        del sys.modules[name]


def _check(folder: Path) -> None:
    name, about = folder.name, catalog.about(folder.name)

    def need(holds: object, file: str, rule: str) -> None:
        if not holds:
            raise UserError(f"{folder / file}: {rule}.")

    for other in catalog.NAMES[:-1]:
        need(catalog.game_id(other) != catalog.game_id(name), "__init__.py", f"{other} has the same ID")
    for field, width in _WIDEST.items():
        need(
            len(columns(getattr(about, field))) <= width, "__init__.py", f"{field} is too wide for the screen"
        )
    need(len(wrap(about.HELP)) <= 6, "__init__.py", "HELP is longer than the screen's 6 lines")
    rules = getattr(catalog.part(name, "rules"), "RULES", None)
    need(isinstance(rules, type) and issubclass(rules, Game), "rules.py", "RULES must name a Game class")
    need(name == catalog.rules(name).NAME, "rules.py", f'NAME must be the folder\'s name, "{name}"')
    for method in ("legal_moves", "apply"):
        need(getattr(rules, method) is not getattr(Game, method), "rules.py", f"the class needs {method}")
    for option, values in about.rules().OPTIONS:
        known = option not in about.QUICK or about.QUICK[option] in values
        need(known, "__init__.py", f"in QUICK, {option} must be one of {', '.join(map(repr, values))}")
    notation, pictures = catalog.part(name, "notation"), catalog.part(name, "picture")
    need(hasattr(notation, "name") and hasattr(notation, "parse"), "notation.py", "it needs name and parse")
    need(hasattr(pictures, "picture"), "picture.py", "it needs a function called picture")

    for game in _trial_positions(name):
        moves = game.legal_moves()
        need(game.to_move in (1, 2, DECK) or game.is_over, "rules.py", "to_move must be 1, 2 or DECK")
        need(isinstance(moves, list), "rules.py", "legal_moves must return a list")
        need(moves or game.is_over, "rules.py", "a game with no legal moves must have called finish")
        need(not (moves and game.is_over), "rules.py", "a game that is over must have no legal moves")
        for move in moves:
            need(move in range(512), "rules.py", f"a move is a number from 0 to 511, not {move!r}")
            word = notation.name(move)
            need(re.fullmatch(r"[^\s#,;]+", str(word)), "notation.py", f"{word!r} must be one word")
            need(notation.parse(word) == move, "notation.py", f"parse({word!r}) must give {move} back")
            if hasattr(pictures, "spot") and game.to_move != DECK:
                inside = [part in range(9) for part in pictures.spot(move)] == [True, True]
                need(inside, "picture.py", f"the spot of {word} must be a column and a row from 0 to 8")
        rows = pictures.picture(game) or ()
        drawn = len(rows) == 9 and all(isinstance(row, str) and len(row) == 9 for row in rows)
        need(drawn, "picture.py", "a picture is a list of nine strings of nine letters")
        need(set("".join(rows)) <= set(LETTERS), "picture.py", f"a picture's letters are {LETTERS}")


def _trial_positions(name: str) -> Iterator[Game]:
    """Those of as many random games as fit the trial."""
    game, random = catalog.new_game(name), Random(0)
    for _ in range(_TRIAL_MOVES):
        yield game
        if game.is_over:
            game = catalog.new_game(name)
        else:
            moves = game.legal_moves()
            game.apply(moves[random.below(len(moves))])


def _fault(error: Exception, folders: list[Path]) -> str:
    """The sentence for an error, if a game's own file raised it."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    cause = str(error)
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
        cause = error.msg
    for file, line in reversed(places):
        if any(Path(file).is_relative_to(folder) for folder in folders):
            return f"{file}, line {line}: {type(error).__name__}: {cause.rstrip('.')}."
    return ""
