"""How a game looks and is played with buttons. Each game's `view` module names its own as VIEW."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Final

from glovebox_firmware.draw.colours import GRAY, PLAYER, WHITE
from glovebox_firmware.screens.base import FRAME

if TYPE_CHECKING:
    from glovebox_engine.game import Game
    from glovebox_firmware.draw.oled import Oled

NO_MOVE: Final = -1
WANTS_HINT: Final = -2
_WAVE = b"\3\3\4\4\5\5\5\5\5\5\5\5\5\4\4\3\3\3\2\2\1\1\1\1\1\1\1\1\1\2\2\3"
_FLAG_FRAMES: Final = 56


class View:
    """Owns the matrix and OLED pages 1 to 6. The screen that uses it draws pages 0 and 7."""

    BLINK = 0  # milliseconds between blinks of the cursor, if there is one
    PLAYS_FORCED = False  # a lone legal move plays itself

    def __init__(self, first: int) -> None:
        self.first = first  # Player 1's side: 0 left, 1 right
        self.turns = 0  # quarter turns, clockwise, of the matrix picture as the OLED's reader sees it
        self.player = 1  # whose turn the screen is about
        self.choosing = False  # a person is choosing, so the cursor shows
        self.status = ""  # what is happening, during an animation
        self.notice = ""  # why the last press was refused
        self.flag = -1  # the waving flag's frame

    def reset(self, game: Game) -> None:
        """Show a position as it stands, ready for the next choice."""
        raise NotImplementedError

    def prompt(self) -> str:
        """What `player` is to do."""
        raise NotImplementedError

    def help(self, hints: bool) -> str:
        """What the buttons do."""
        raise NotImplementedError

    def choose(self, button: int) -> int:
        """Take a press toward a move. Gives a legal move, NO_MOVE or WANTS_HINT."""
        raise NotImplementedError

    def step_back(self) -> bool:
        """Give up a half-made choice, if there is one."""
        return False

    def acts_after_skip(self, button: int) -> bool:
        raise NotImplementedError

    def hint(self, move: int, asked: int) -> None:
        """Show a hint that has now been asked for this many times."""
        raise NotImplementedError

    def point_at(self, move: int) -> str:
        """Show a move as chosen but not made, and name it."""
        raise NotImplementedError

    def animate(self, move: int, play: Callable[[int], None]) -> Iterator[int]:
        """Make a move with `play`, before the first yield, and show it happening."""
        raise NotImplementedError

    def forced(self, move: int) -> str:
        """The notice for a move that plays itself."""
        raise NotImplementedError

    def verdict(self) -> str:
        """How the finished game was won, in a line."""
        raise NotImplementedError

    def draw(self, oled: Oled) -> None:
        raise NotImplementedError

    def light(self, cells: bytearray) -> None:
        raise NotImplementedError

    def blink(self, cells: bytearray, lit: bool) -> None:
        """Redraw just the cursor."""

    def ponder(self, cells: bytearray, beat: int) -> None:
        """Move a light of the thinking player's colour, without hiding the position."""

    def wave_flag(self, winner: int) -> Iterator[int]:
        self.player, self.status = winner, "P%d wins!" % winner
        for frame in range(_FLAG_FRAMES):
            self.flag = frame
            yield FRAME
        self.flag = -1

    def draw_flag(self, oled: Oled) -> None:
        """A chequered flag on pages 1 to 3, in strips that rise and fall as a wave passes."""
        strips = [
            (0x3F03F if strip // 3 & 1 else 0xFC0) << _WAVE[strip - self.flag & 31] for strip in range(60)
        ]
        for page in range(3):
            row = [strip >> 8 * page & 255 for strip in strips]
            oled.put(1 + page, 4, bytes([row[x >> 1] for x in range(120)]))

    def light_flag(self, cells: bytearray, frame: int) -> None:
        """The flag on a pole of the winner's colour. A frame below 0 is the flag at rest."""
        cells[:] = bytes(81)
        for x in range(8):
            top = 1 if frame < 0 else _WAVE[3 * x - frame & 31] > 3
            for y in range(6):
                cells[(top + y) * 9 + x + 1] = GRAY if (x >> 1) + (y >> 1) & 1 else WHITE
        for y in range(9):
            cells[y * 9] = PLAYER + self.player - 1
