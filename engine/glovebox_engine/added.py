"""The Description of a game added with `--game`, made from the names and files in its folder.

docs/making-games/adding-a-game.md says which of them a game may leave out.
Nothing else looks for what may be missing.
"""

from __future__ import annotations

from binascii import crc32
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from glovebox_engine.description import Description

if TYPE_CHECKING:
    from glovebox_engine.coach import Coach
    from glovebox_engine.description import Advice, Puzzles, ReadTable
    from glovebox_engine.edition import Edition
    from glovebox_engine.game import Game
    from glovebox_engine.notation import Notation, Pictures
    from glovebox_engine.opponent import Opponent

STUDY = "glovebox_study"  # the module that a build adds to its package


class AddedGame(Description):
    def __init__(self, package: Any, about: Callable[[str], Description] | None = None) -> None:
        """`about` finds the game that this one may be a house rule of."""
        super().__init__(package.__name__)
        self.TITLE, self.PITCH = package.TITLE, package.PITCH
        self.ID = crc32(package.ID.encode()) & 0x1FFFFFFF | 0x20000000  # clear of Glovebox's own games
        self.BASE: str = getattr(package, "VARIANT_OF", "")  # the game that it is a house rule of
        self._base = about(self.BASE) if about and self.BASE else None
        for name in ("HELP", "QUICK", "FIRST_CARD"):
            setattr(self, name, getattr(package, name, getattr(self._base or self, name)))
        self.score: Callable[[Any], float] | None = getattr(package, "score", None)
        self.study: Callable[[], dict[str, Any] | None] = self._built_study  # the tools put their own here
        self._small_opponent: str = getattr(package, "SMALL_OPPONENT", "opponent")
        self._small_rungs: int = getattr(package, "SMALL_RUNGS", 0)

    def rules(self) -> type[Game]:
        found: type[Game] = self._part("rules").RULES
        return found

    def notation(self) -> Notation:
        from glovebox_engine.notation import Notation

        if self._base:
            return self._base.notation()
        own = self._part("notation")
        extras = [getattr(own, name, None) for name in ("starts_line", "fields", "diagram")]
        return Notation(own.parse, own.name, *extras)

    def screens(self) -> str:
        if self._optional("screens"):
            return self.package + ".screens"
        return "glovebox_firmware.screens.house_kit" if self.BASE else ""

    def pictures(self) -> Pictures:
        return _Pictures(self._part("picture"))

    def puzzles(self) -> Puzzles:
        found: Puzzles = self._part("puzzles")
        return found

    def opponent(self, read_table: ReadTable, edition: Edition) -> Opponent:
        own = self._optional("opponent" if edition.searches else self._small_opponent)
        if own:
            found: Opponent = own.OPPONENT(read_table, edition.runtime)
            return found
        from glovebox_engine.learnt import UNSTUDIED, Values

        # isort: split
        from glovebox_engine.generalist import Generalist

        values = Values(self.study() or UNSTUDIED, *self.aids())
        return Generalist(read_table, edition.runtime, values)

    def aids(self) -> tuple[Callable[[Any], float] | None, Pictures | None]:
        """The score and the pictures that the general opponent can judge by, where the game has them."""
        return self.score, None if self.BASE else self.pictures()

    def has_own_opponent(self) -> bool:
        return bool(self._optional("opponent") and self._optional(self._small_opponent))

    def rungs(self, edition: Edition) -> int:
        return 0 if edition.searches else self._small_rungs

    def advice(self) -> Advice:
        own = self._optional("advice")
        return _Advice(own, self.opponent) if own else super().advice()

    def coach(self, read_table: ReadTable, edition: Edition) -> Coach:
        own = self._optional("coach")
        return own.COACH(read_table, edition.runtime) if own else super().coach(read_table, edition)

    def _built_study(self) -> dict[str, Any] | None:
        built = self._optional(STUDY)
        return built.STUDY if built else None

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
        self.status_line = getattr(own, "status_line", None)


class _Advice:
    def __init__(self, own: Any, opponent: Callable[[ReadTable, Edition], Opponent]) -> None:
        self.reason, self.figures = own.reason, getattr(own, "figures", None)
        self._own, self._opponent = own, opponent

    def warning(self, game: Game, move: int, read_table: ReadTable, edition: Edition) -> str:
        own = self._own
        if not edition.full and hasattr(own, "light_warning"):
            return str(own.light_warning(game, move, lambda: self._opponent(read_table, edition)) or "")
        return str(own.warning(game, move, read_table) or "")
