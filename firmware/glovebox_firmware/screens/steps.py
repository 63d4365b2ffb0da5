"""What a lesson and a demonstration are made of."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from glovebox_engine.phrases import tr
from glovebox_firmware.draw.symbols import RIGHT

if TYPE_CHECKING:
    from glovebox_engine.game import Game
    from glovebox_firmware.draw.oled import Oled

FAREWELL = "|" + (
    tr(
        "In a game, BACK opens the menu, with undo and the rules. BACK then %s gives a hint. "
        "Now play the gentlest computer!"
    )
    % RIGHT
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


class Demo:
    """A demonstration, in which Player 1 is the person who watches it."""

    def __init__(
        self,
        options: dict[str, str],
        before: str,
        script: str,
        draw: Callable[[Oled, Any], None] | None = None,
    ) -> None:
        """The moves in `before` set up the position.

        `script` has Player 1's buttons by name, everybody else's moves, and a ! where the danger comes.
        `draw` is given the view, and may fill pages 1 to 3 of the OLED.
        """
        self.options = options
        self.before = before
        self.script = script
        self.draw = draw
