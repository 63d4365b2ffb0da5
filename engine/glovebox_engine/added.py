"""The Description of a game added with `--game`, made from the names and files in its folder.

docs/adding-a-game.md says which of them a game may leave out. Nothing else looks for what may be missing.
"""

from __future__ import annotations

from binascii import crc32
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from glovebox_engine.description import Description

if TYPE_CHECKING:
    from glovebox_engine.coach import Coach
    from glovebox_engine.description import Advice, Pictures, Puzzles, ReadTable
    from glovebox_engine.edition import Edition
    from glovebox_engine.game import Game
    from glovebox_engine.notation import Notation
    from glovebox_engine.opponent import Opponent


class AddedGame(Description):
    def __init__(self, package: Any) -> None:
        super().__init__(package.__name__)
        self.TITLE, self.PITCH = package.TITLE, package.PITCH
        self.ID = crc32(package.ID.encode()) & 0x1FFFFFFF | 0x20000000  # clear of Glovebox's own games
        for name in ("HELP", "QUICK", "FIRST_CARD"):
            setattr(self, name, getattr(package, name, getattr(self, name)))
        self._small_opponent: str = getattr(package, "SMALL_OPPONENT", "opponent")
        self._small_rungs: int = getattr(package, "SMALL_RUNGS", 0)

    def rules(self) -> type[Game]:
        found: type[Game] = self._part("rules").RULES
        return found

    def notation(self) -> Notation:
        from glovebox_engine.notation import Notation

        own = self._part("notation")
        extras = [getattr(own, name, None) for name in ("starts_line", "fields", "diagram")]
        return Notation(own.parse, own.name, *extras)

    def screens(self) -> str:
        return self.package + ".screens" if self._optional("screens") else ""

    def pictures(self) -> Pictures:
        return _Pictures(self._part("picture"))

    def puzzles(self) -> Puzzles:
        found: Puzzles = self._part("puzzles")
        return found

    def opponent(self, read_table: ReadTable, edition: Edition) -> Opponent:
        own = self._optional("opponent" if edition.searches else self._small_opponent)
        return own.OPPONENT(read_table, edition.runtime) if own else super().opponent(read_table, edition)

    def rungs(self, edition: Edition) -> int:
        return 0 if edition.searches else self._small_rungs

    def advice(self) -> Advice:
        own = self._optional("advice")
        return _Advice(own, self.opponent) if own else super().advice()

    def coach(self, read_table: ReadTable, edition: Edition) -> Coach:
        own = self._optional("coach")
        return own.COACH(read_table, edition.runtime) if own else super().coach(read_table, edition)

    def _part(self, module: str) -> Any:
        return __import__(self.package + "." + module, None, None, ("__name__",))

    def _optional(self, module: str) -> Any:
        try:
            return self._part(module)
        except ImportError as error:
            if not str(error).endswith("%s.%s'" % (self.package, module)):  # one of its own imports failed
                raise
            return None


class _Pictures:
    def __init__(self, own: Any) -> None:
        self.picture, self.spot = own.picture, getattr(own, "spot", None)


class _Advice:
    def __init__(self, own: Any, opponent: Callable[[ReadTable, Edition], Opponent]) -> None:
        self.reason, self.figures = own.reason, getattr(own, "figures", None)
        self._own, self._opponent = own, opponent

    def warning(self, game: Game, move: int, read_table: ReadTable, edition: Edition) -> str:
        own = self._own
        if not edition.full and hasattr(own, "light_warning"):
            return str(own.light_warning(game, move, lambda: self._opponent(read_table, edition)) or "")
        return str(own.warning(game, move, read_table) or "")
