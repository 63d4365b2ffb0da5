"""How a game describes itself. Everything outside a game's own folders learns about it from here."""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from typing import Protocol

    from glovebox_engine.coach import Coach
    from glovebox_engine.edition import Edition
    from glovebox_engine.game import Game
    from glovebox_engine.notation import Notation, Pictures
    from glovebox_engine.opponent import Opponent
    from glovebox_engine.puzzle import Problem

    ReadTable = Callable[[str, int, bytearray], None]

    class Advice(Protocol):
        """What the engine's `advice` module has. A game's own functions take its own kind of Game."""

        def reason(self, game: Any, move: int, proven: int = ...) -> Generator[None, None, str]: ...
        def warning(self, game: Any, move: int, read_table: ReadTable, edition: Edition) -> str: ...

        @property
        def figures(self) -> Callable[[Any], Generator[None, None, list[str]]] | None: ...

    class Puzzles(Protocol):
        @property
        def COUNT(self) -> int: ...
        @property
        def Puzzle(self) -> Callable[[ReadTable, int], Problem]: ...


class Description:
    """A game's package has one of these as ABOUT. Each method imports its part only when it is called."""

    TITLE = ""
    ID = 0  # by which saves know the game
    PITCH = ""  # a line for the menus
    PICTURE = ""  # for its row in the menus, as the lights take one. With none, it gets its first letter
    HELP = ""  # a page of rules, for a game that has no screens of its own
    QUICK: dict[str, str] = {}  # the options of its short form, if it has one
    # The options of its short form and its usual one, as saves hold them. A cup is set up from these, as a
    # small box has no room to load every game's rules at once.
    STORED_OPTIONS: tuple[bytes, ...] = ()
    GRADER = ""  # the module whose `grade` gives a move one of `grades`. With none, its `advice` is asked
    COUNTER = ""  # the module whose `counted` says what a line of play teaches, if there is one
    COACH_PARTS: tuple[str, ...] = ()  # its coach's modules, which are loaded in this order, one at a time
    FIRST_CARD = 512  # moves from this number up are the deck's
    FORMAT_1_PUZZLES = False  # its puzzles are those whose progress save format 1 kept

    def __init__(self, package: str) -> None:
        self.package = package

    def rules(self) -> type[Game]:
        raise NotImplementedError

    def notation(self) -> Notation:
        raise NotImplementedError

    def most_moves(self, game: Any) -> int:
        """The most that this game can have from start to finish, or 0 if its rules set no such bound."""
        return 0

    def screens(self) -> str:
        """The module whose KIT has its screens, by name, as the engine cannot import the firmware.

        With none, it gets the plain view, which needs `pictures`.
        """
        return ""

    def pictures(self) -> Pictures:
        raise NotImplementedError

    def puzzles(self) -> Puzzles:
        """Asked for only if its screens say that it has some."""
        raise NotImplementedError

    def opponent(self, read_table: ReadTable, edition: Edition) -> Opponent:
        from glovebox_engine.generalist import Generalist

        return Generalist(read_table, edition.runtime)

    def rungs(self, edition: Edition) -> int:
        """How many of the ladder's rungs its `opponent` has on such a box, or 0 for all of them."""
        return 0

    def advice(self) -> Advice:
        from glovebox_engine import advice

        return advice

    def coach(self, read_table: ReadTable, edition: Edition) -> Coach:
        from glovebox_engine.coach import Coach

        return Coach(read_table, edition.runtime)
