"""The list of games. Each has a package of its name here, and another among the firmware's screens."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from glovebox_engine.game import Game
    from glovebox_engine.opponent import Opponent

# Name and title. Saves store a game's place in this list: only ever append.
GAMES = (
    ("gearit", "GearIt"),
    ("easypass", "EasyPass"),
)
NAMES = tuple(name for name, _ in GAMES)


def part(name: str, module: str) -> Any:
    """A game's `rules`, `notation` or `opponent` module, imported only now to spare the chip's memory."""
    if name not in NAMES:
        raise ValueError("the games are " + ", ".join(NAMES))
    return __import__("glovebox_engine.%s.%s" % (name, module), None, None, ("_",))


def rules(name: str) -> type[Game]:
    found: type[Game] = part(name, "rules").RULES
    return found


def opponent(name: str, read_table: Callable[[str, int, bytearray], None], runtime: str) -> Opponent:
    found: Opponent = part(name, "opponent").OPPONENT(read_table, runtime)
    return found


def title(name: str) -> str:
    return GAMES[NAMES.index(name)][1]


def new_game(name: str, options: dict[str, str] | None = None) -> Game:
    return rules(name)(options)
