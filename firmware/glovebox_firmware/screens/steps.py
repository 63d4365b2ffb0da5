"""What a lesson is made of."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from glovebox_firmware.draw.symbols import RIGHT

if TYPE_CHECKING:
    from glovebox_engine.game import Game

FAREWELL = (
    "|In a game, BACK opens the menu, with undo and the rules. BACK then %s gives a hint. "
    "Now play the gentlest computer!" % RIGHT
)


class Step:
    def __init__(
        self,
        text: str,
        task: str = "",
        wanted: str = "",
        then: str = "",
        before: str = "",
        cursor: str = "",
        judge: Callable[[Game, int, int], str] | None = None,
        large: str = "",
    ) -> None:
        """`wanted` is the move to make; a lesson's last step has none. A bar in `text` starts a new page.

        The moves in `then` are shown after the wanted one. Those in `before` set up a new position first,
        and the cursor starts on the car that `cursor` moves. If other moves will do, `judge` is given the
        position, the move tried and the one wanted, and says what is wrong, if anything. `large` takes the
        place of `text` in large type, whose screens show less.
        """
        self.text = text
        self.task = task
        self.wanted = wanted
        self.then = then
        self.before = before
        self.cursor = cursor
        self.judge = judge
        self.large = large
