"""Games added with `--game DIR`: loading one, checking it, and telling its author what is wrong."""

import contextlib
import functools
import importlib.util
import re
import sys
import traceback
import types
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from glovebox_engine import catalog
from glovebox_engine.added import AddedGame
from glovebox_engine.game import Game
from glovebox_tools.chip.strip import ADDED
from glovebox_tools.designing.checks import Checker
from glovebox_tools.errors import UserError, report

_FILES = ("__init__.py", "rules.py", "notation.py", "picture.py")
_BUILT_IN = catalog.NAMES


def load(folder: Path | str, trial: bool = True) -> str:
    """Offer the game in this folder from now on, and give its name. Raises UserError if it is unsound.

    Without `trial` it is not played to check it.
    """
    with contextlib.ExitStack() as stack:
        _add([Path(folder).resolve()], stack, trial)
        stack.pop_all()
    return catalog.NAMES[-1]


@contextlib.contextmanager
def added(folders: Iterable[Path], trial: bool = True) -> Iterator[None]:
    """Offer these games for a while. An error in their own code comes out as a UserError."""
    folders = list(dict.fromkeys(folder.resolve() for folder in folders))
    with contextlib.ExitStack() as stack:
        _add(folders, stack, trial)
        with _blaming(folders):
            yield


def folder_of(name: str) -> Path | None:
    """None for a built-in game."""
    about = catalog.about(name)
    return Path(catalog.load(about.package).__path__[0]) if isinstance(about, AddedGame) else None


def _add(folders: list[Path], stack: contextlib.ExitStack, trial: bool) -> None:
    with _blaming(folders):
        for folder in folders:
            _load(folder, stack)
            Checker(folder).read()
            if trial:
                Checker(folder).play()


@contextlib.contextmanager
def _blaming(folders: list[Path]) -> Iterator[None]:
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        if place := fault(error, folders):
            raise UserError(place) from error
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
    _need_files(folder, _FILES[:2])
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
    if not hasattr(module, "VARIANT_OF"):
        _need_files(folder, _FILES)
    elif module.VARIANT_OF not in _BUILT_IN:
        raise UserError(f"{folder / '__init__.py'}: VARIANT_OF must be {' or '.join(map(repr, _BUILT_IN))}.")
    catalog.add(package)
    stack.callback(catalog.remove, name)
    if isinstance(about := catalog.about(name), AddedGame):
        about.study = functools.cache(functools.partial(_study, name))


def _need_files(folder: Path, files: Iterable[str]) -> None:
    for file in files:
        if not (folder / file).is_file():
            raise UserError(f"{folder} has no {file}: a game needs {', '.join(_FILES)}.")


def _forget(package: str) -> None:
    for name in [name for name in sys.modules if f"{name}.".startswith(f"{package}.")]:
        del sys.modules[name]


def _study(name: str) -> dict[str, Any] | None:
    from glovebox_tools.designing.study import study, warning

    about = catalog.about(name)
    assert isinstance(about, AddedGame)
    if about.has_own_opponent():
        return None
    found = study(about, about.rules())
    if slow := warning(name, about.rules(), found):
        report(slow)
    return found


def fault(error: BaseException, folders: list[Path]) -> str:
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
