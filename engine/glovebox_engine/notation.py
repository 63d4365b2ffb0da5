"""How a game is written down and drawn. A built-in game's `notation` module has its own as NOTATION."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from typing import Protocol

    class Pictures(Protocol):
        def picture(self, game: Any) -> list[str]: ...

        @property
        def spot(self) -> Callable[[int], tuple[int, int]] | None: ...
        @property
        def status_line(self) -> Callable[[Any], str] | None: ...


class Notation:
    def __init__(
        self,
        parse: Callable[[str], int],
        name: Callable[[int], str],
        starts_line: Callable[[Any], bool] | None = None,
        fields: Callable[[Any], dict[str, object]] | None = None,
        diagram: Callable[[Any], list[str]] | None = None,
    ) -> None:
        self.parse = parse  # a word's move. It raises MalformedMove
        self.name = name  # a move's word
        self.starts_line = starts_line  # whether a record begins a new line in this position
        self.fields = fields  # a position's extra fields in `glovebox replay --json`
        self.diagram = diagram  # a position as lines of text
