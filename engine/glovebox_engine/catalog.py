"""The games on offer, by name. Each has a Description, which leads to all its parts."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from glovebox_engine.description import Description
from glovebox_engine.edition import assumed
from glovebox_engine.installed import PACKAGES

if TYPE_CHECKING:
    from glovebox_engine.game import Game
    from glovebox_engine.opponent import Opponent

NAMES: tuple[str, ...] = ()
_games: dict[str, Description] = {}


def add(package: str) -> None:
    """Offer the game in this package, under the last part of its name."""
    global NAMES  # noqa: PLW0603
    name, module = package.split(".")[-1], load(package)
    described = getattr(module, "ABOUT", None)
    if not isinstance(described, Description):
        from glovebox_engine.added import AddedGame

        described = AddedGame(module, about)
    _games[name] = described
    if name not in NAMES:
        NAMES += (name,)


def remove(name: str) -> None:
    global NAMES  # noqa: PLW0603
    del _games[name]
    NAMES = tuple([other for other in NAMES if other != name])


def about(name: str) -> Description:
    if name not in NAMES:
        raise ValueError("the games are " + ", ".join(NAMES))
    return _games[name]


def title(name: str) -> str:
    return about(name).TITLE


def game_id(name: str) -> int:
    """The number by which saves know a game: 0 or 1 for our own, and otherwise a hash from 2**29 up."""
    return about(name).ID


def name_of(number: int) -> str:
    """The game with this `game_id`, or "" if it is not installed."""
    return "".join([name for name in NAMES if game_id(name) == number])


def part(name: str, module: str) -> Any:
    """One of a game's modules, such as `notation`, for programs that use the engine."""
    described = about(name)
    if module == "notation":  # a house rule has its original's
        described = _games.get(getattr(described, "BASE", ""), described)
    return load(described.package + "." + module)


def rules(name: str) -> type[Game]:
    return about(name).rules()


def new_game(name: str, options: dict[str, str] | None = None) -> Game:
    return rules(name)(options)


def opponent(
    name: str, read_table: Callable[[str, int, bytearray], None], runtime: str, small: bool = False
) -> Opponent:
    """The computer player that a Pico has under this runtime. `small` leaves no room for a search."""
    return about(name).opponent(read_table, assumed(runtime, small))


def load(module: str) -> Any:
    return __import__(module, None, None, ("__name__",))


for _package in PACKAGES:
    add(_package)
GAMES = tuple([(name, title(name)) for name in NAMES])
