"""Before a game: who is Player 1, and in which colour."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from glovebox_engine import catalog
from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import BACK, OK
from glovebox_firmware.draw.colours import GREEN, PLAYER, picture
from glovebox_firmware.draw.figures import light_figure
from glovebox_firmware.draw.oled import wrap
from glovebox_firmware.page import page_only
from glovebox_firmware.saves import standing
from glovebox_firmware.screens.base import Screen
from glovebox_firmware.screens.playing.score import score_line

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_firmware.screens.base import Shell

_ONE_TWO = "......... ......... .1....22. 11......2 .1.....2. .1....2.. 111...222 ......... ........."
_TWO_ONE = "......... ......... 22.....1. ..2...11. .2.....1. 2......1. 222...111 ......... ........."
_READ_MS: Final = 3000
_PLACES = (tr("On the left side:"), tr("On the right side:"), tr("On the near side:"), tr("On the far side:"))
_STARTERS = (tr("LEFT IS P1"), tr("RIGHT IS P1"), tr("NEAR IS P1"), tr("FAR IS P1"))


def sides(app: Shell) -> tuple[str, str]:
    return (tr("near"), tr("far")) if app.settings.face_to_face else (tr("left"), tr("right"))


def options_of(saved: SavedGame) -> dict[str, str]:
    known = catalog.rules(catalog.name_of(saved.game)).OPTIONS
    chosen = saved.options + bytes(len(known))
    return {name: values[chosen[at]] for at, (name, values) in enumerate(known)}


class Seats(Screen):
    def __init__(self, app: Shell, parent: Screen, saved: SavedGame, advice: str) -> None:
        """A series' or a cup's score is shown above the advice, or instead of it if both do not fit."""
        super().__init__(app, parent)
        self.backdrop = self
        self.flipped = False  # its sides are named as the near player sees them
        self.cast = app.cast_of(saved)
        self._saved = saved
        score, self._advice = score_line(saved), wrap(advice)
        if score:
            self._advice = [score] + self._advice * (len(self._advice) < 4)
        self._tossed = -1  # the side that the coin shows, while it is in the air

    def toss(self) -> Iterator[int]:
        for flip in range(9):
            self._tossed = flip & 1
            yield 50 + flip * 14
        self._tossed = -1

    def pass_by(self) -> Iterator[int]:
        """Stay long enough to be read, and then begin with no press."""
        yield -_READ_MS
        self.working = True

    def acts_after_skip(self, button: int) -> bool:
        return self.working

    def work(self) -> bool:
        self.press(OK)
        return False

    def press(self, button: int) -> None:
        self.working = False
        if button == BACK:
            self.leave()
        else:
            self.app.play(self._saved, standing.start)

    @page_only
    def tap_line(self, page: int) -> None:
        self.press(OK)

    def draw(self, oled: Oled) -> None:
        tossing, first = self._tossed >= 0, self._saved.first
        heading = tr("P1 moves first") if self.cast else tr("Player 1 moves first")
        oled.text(0, tr("Tossing for Player 1") if tossing else heading, bar=True)
        you = 0 if tossing else self._saved.lone_person()
        across = 2 * self.app.settings.face_to_face
        if self.cast:
            for side in (0, 1):
                oled.text(1 + side, _PLACES[across + side], "P%d" % (1 + (side ^ first)))
        else:
            oled.headline(1, tr("YOU ARE P%d") % you if you else _STARTERS[across + self._side()])
        for row in range(4):
            oled.centred(3 + row, self._advice[row] if row < len(self._advice) and not tossing else "")
        if len(self._advice) > 4:
            oled.clipped = self._advice[4]
        oled.text(7, tr("Any button skips") if tossing else tr("OK begin"), "" if tossing else "BACK")

    def light(self, cells: bytearray) -> None:
        """Each side's half shows its number, or a person and a robot; or the starter has their picture."""
        own = self.cast.own[0] if self.cast and self._tossed < 0 else b""
        if own:
            from glovebox_firmware.draw.badges import light_badge

            light_badge(cells, own[1], PLAYER)
        elif self._saved.lone_person():
            cells[:] = bytes(81)
            for player in (0, 1):
                side = player ^ self._side()
                light_figure(cells, side, self._saved.seats[player] > 0, PLAYER + player)
            cells[72 + 5 * self._side() : 76 + 5 * self._side()] = bytes((GREEN,)) * 4
        else:
            cells[:] = picture(_TWO_ONE if self._side() else _ONE_TWO)

    def _side(self) -> int:
        return self._saved.first if self._tossed < 0 else self._tossed
