"""How a game looks, and how presses add up to a move. A view never makes the move."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import BACK
from glovebox_firmware.page import key_lights_only, page_only
from glovebox_firmware.referee import NO_MOVE

if TYPE_CHECKING:
    from glovebox_engine.game import Game
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.draw.scene import Scene
    from glovebox_firmware.referee import Played


class Refused(Exception):
    """A press that does nothing. The message, a line long, says why."""


class View:
    """Owns the matrix and OLED pages 1 to 6, or 2 to 6 in large type. The table draws the other pages."""

    # The cells that the beginner's lights take, for a move that is safe, risky and a gift.
    SIGNALS = (b"\x48\x50", b"\x24\x2c", b"\x00\x08")
    BLINK = 0  # milliseconds between blinks of the cursor, if there is one
    NAMES_SOUNDS = False  # `animate` says what is heard. If not, every move and card has a plain sound
    signalled = False  # the beginner's lights are in use, so their cells must show nothing like them
    you = 0  # the player whom `verdict` may call "you", if any
    heard = 0  # one of `sounds`, for the table to take

    def __init__(self, first: int) -> None:
        self.first = first  # Player 1's side: 0 left, 1 right
        self.player = 1  # whose turn the screen is about
        self.choosing = False  # a person is choosing, so the cursor shows
        self.status = ""  # what is happening, during an animation
        self.suit(0, False, True)

    def suit(self, turns: int, large: bool, numbers: bool) -> None:
        """Take the settings and the wiring that change how a game is shown."""
        self.turns = turns  # quarter turns, clockwise, of the matrix picture as the OLED's reader sees it
        self.large = large  # show only what this decision needs, in large type
        self.numbers = numbers  # the box has number buttons

    def present(self, game: Game, choosing: bool, last: Played | None = None) -> None:
        """Show a position at rest, and the move that led to it."""
        self.choosing, self.status = choosing, ""
        self.player = game.to_move if game.to_move in (1, 2) else game.winner or self.player
        self.reset(game, last)

    def hands_off(self) -> None:
        """Hide the cursor, as an animation or a think begins."""
        self.choosing = False

    def hear(self, sound: int) -> None:
        """Say what has just happened, as one of `sounds`."""
        self.heard = max(self.heard, sound)

    def reset(self, game: Game, last: Played | None) -> None:
        """Take in what `present` was given."""
        raise NotImplementedError

    def prompt(self) -> str:
        """What `player` is to do."""
        raise NotImplementedError

    def help(self) -> str:
        """What the buttons do."""
        raise NotImplementedError

    def choose(self, button: int) -> int:
        """Take a press toward a move. Gives a legal move or NO_MOVE, or raises Refused."""
        raise NotImplementedError

    @key_lights_only
    def live_buttons(self) -> list[int]:
        """The buttons that `choose` would not refuse. A view that does not say has them all lit."""
        return list(range(BACK))

    @page_only
    def touch(self, cell: int) -> int:
        """The same for a finger on the page's matrix."""
        return NO_MOVE

    @page_only
    def choices(self) -> tuple[str, ...]:
        """What each number button does, for the page."""
        return ()

    def on_show(self) -> int:
        """The move that the cursor stands for, or NO_MOVE."""
        return NO_MOVE

    def at_cursor(self) -> str:
        """The same in two or three words, for large type."""
        return ""

    def step_back(self) -> bool:
        """Give up a half-made choice, if there is one."""
        return False

    def point_at(self, move: int) -> str:
        """Show a move as chosen, so that OK would make it, and name it."""
        raise NotImplementedError

    def animate(self, played: Played) -> Iterator[int]:
        """Show a move happening, from the position that is on show."""
        raise NotImplementedError

    def announce(self, move: int) -> Iterator[int]:
        """Say that a move is about to play itself."""
        self.status = tr("There is only one move")
        yield -1400

    def last_move(self) -> str:
        """What has just happened, in a sentence."""
        return ""

    def verdict(self) -> str:
        """How the finished game ended, in a line."""
        return self.last_move()

    def draw(self, oled: Oled) -> None:
        raise NotImplementedError

    def light(self, cells: bytearray) -> None:
        raise NotImplementedError

    def shapes(self) -> bytearray | None:
        """What each cell of `light` stands for, as in `draw.shapes`. Only a display that can draw asks."""
        return None

    @page_only
    def scene(self, scene: Scene) -> None:
        """The same position for the page, which has more pixels. With nothing drawn it shows the lights."""

    def blink(self, cells: bytearray, lit: bool) -> None:
        """Redraw just the cursor."""

    def ponder(self, cells: bytearray, beat: int) -> None:
        """Move a light of the thinking player's colour, without hiding the position."""
