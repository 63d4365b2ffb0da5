"""The list of games. Each has a package of its name here, and another among the firmware's screens."""

from __future__ import annotations

from typing import Any

from glovebox_engine.game import Game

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


def title(name: str) -> str:
    return GAMES[NAMES.index(name)][1]


def new_game(name: str, options: dict[str, str] | None = None) -> Game:
    return rules(name)(options)
