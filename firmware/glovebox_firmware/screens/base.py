"""What the app's loop asks of a screen, and what a screen may ask of the app."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Final

from glovebox_firmware.buttons import NAMES, NONE
from glovebox_firmware.page import key_lights_only, page_only

if TYPE_CHECKING:
    from typing import Protocol

    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.draw.scene import Scene
    from glovebox_firmware.loop.display import Display
    from glovebox_firmware.port import Port
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_firmware.saves.saves import Saves
    from glovebox_firmware.saves.settings import Settings
    from glovebox_firmware.screens.cast import Cast

    # Imports what it needs, locally, and gives its first screen.
    Flow = Callable[[], "Screen"]
    Start = Callable[[Saves, SavedGame], None]

    class Shell(Protocol):
        port: Port
        saves: Saves
        settings: Settings
        display: Display
        screen: Screen

        @property
        def depth(self) -> int: ...
        def show(self, screen: Screen) -> None: ...
        def home(self) -> None: ...
        def lacks_room(self) -> None: ...
        def history(self, offset: int, at: int) -> None: ...
        def open(self, flow: Flow) -> None: ...
        def instead(self, flow: Flow) -> None: ...
        def switch(self, flow: Flow) -> None: ...
        def play(self, saved: SavedGame, start: Start | None = None) -> None: ...
        def beside_game(self, flow: Flow, row: int) -> None: ...
        def cast_of(self, saved: SavedGame) -> Cast | None: ...
        def redraw(self) -> None: ...
        def loading(self, words: str = ...) -> None: ...
        def later(self, job: Callable[[], None]) -> None: ...
        def hold_off(self) -> None: ...


FRAME: Final = 32  # milliseconds
HINT_ROW: Final = -1  # for `beside_game`: a hint, whichever row of the pause menu asked for it


class Screen:
    brisk = False  # presses are expected during its animation and straight after, as with real cards
    sound = 0  # one of `sounds`, for the loop to take and play
    unattended = False  # what it does by itself does not keep the box awake
    behind: Iterator[object] | None = None  # slices of work for while it, or a screen over it, is at rest

    def __init__(self, app: Shell, parent: Screen | None) -> None:
        self.app = app
        self.parent = parent
        self.depth = app.depth  # showing this screen ends every flow opened since it was made
        self.backdrop: Screen = parent.backdrop if parent else self  # whose `light` fills the matrix
        self.flipped: bool = parent.flipped if parent else False  # facing the far player
        self.cast: Cast | None = parent.cast if parent else None
        # An animation changes what `draw` shows and yields the milliseconds to show it for: FRAME for
        # smooth motion, or a negative time for something to be read even at the instant speed.
        # A press runs it to its end unseen.
        self.motion: Iterator[int] | None = None
        self.working = False  # `work` is wanted
        self.period = 0  # milliseconds between calls of `pulse`, or 0 for none
        self.beat = 0  # pulses since the last `draw`

    def enter(self) -> None:
        """The screen is about to be shown, for the first time or again."""

    def leave(self) -> None:
        if self.parent:
            self.app.show(self.parent)
        else:
            self.app.home()

    def press(self, button: int) -> None:
        """Act on a press. Arrows come as the reader of the OLED sees them."""

    @key_lights_only
    def live_buttons(self) -> list[int]:
        """The buttons that `press` would act on now, and not refuse."""
        return list(range(len(NAMES)))

    @page_only
    def tap(self, cell: int) -> None:
        """Act on a touch on the matrix's picture, which only the page has."""

    @page_only
    def tap_line(self, page: int) -> None:
        """The same for a line of the OLED."""

    @page_only
    def button_at(self, page: int, x: int) -> int:
        """The button that a finger here stands for, above the footer. It may first move its pointer there."""
        return NONE

    @page_only
    def scene(self, scene: Scene) -> None:
        """Draw what `light` stands for. If nothing is drawn, the page shows the lights."""

    @page_only
    def last_move(self) -> str:
        """What has just happened in the game on show, for the page to read out."""
        return ""

    @page_only
    def choices(self) -> tuple[str, ...]:
        """What each number button does now, for the page to label them; "" for one that does nothing."""
        return ()

    def acts_after_skip(self, button: int) -> bool:
        """Whether a press that has just skipped an animation also acts."""
        return False

    def work(self) -> bool:
        """Do a slice of long work. True if the screen must be drawn again."""
        return False

    def draw(self, oled: Oled) -> None:
        """Draw the OLED."""

    def light(self, cells: bytearray) -> None:
        """Draw the matrix."""

    def shapes(self) -> bytearray | None:
        """What the cells of `light` stand for, as in `draw.shapes`, or None if they are only lights."""
        return None

    def pulse(self, oled: Oled, cells: bytearray) -> None:
        """Redraw just what blinks or sweeps."""


class Waypoint(Screen):
    """The parent of a flow that was switched to. It is never seen: to come back to it is to go on.

    `onward` is one of the app's own methods. A screen's lambda would outlive that screen's flow.
    """

    def __init__(self, app: Shell, onward: Callable[..., None], *arguments: object) -> None:
        super().__init__(app, None)
        self._onward, self._arguments = onward, arguments

    def enter(self) -> None:
        self._onward(*self._arguments)
