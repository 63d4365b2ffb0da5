"""A game on show: what playing, lessons, puzzles and looking back have in common."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from glovebox_engine.game import DECK
from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import BACK, OK, RIGHT, UP
from glovebox_firmware.draw.oled import WIDTH, columns, wrap
from glovebox_firmware.draw.symbols import TO_LEFT, TO_RIGHT
from glovebox_firmware.page import key_lights_only, page_only
from glovebox_firmware.referee import NO_MOVE
from glovebox_firmware.screens.base import Screen
from glovebox_firmware.screens.view import Refused, View
from glovebox_firmware.sounds import CARD, MOVE, REFUSAL

if TYPE_CHECKING:
    from glovebox_engine.game import Game
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.draw.scene import Scene
    from glovebox_firmware.referee import Played
    from glovebox_firmware.screens.base import Shell


class Table(Screen):
    BACK_LABEL = tr("BACK menu")  # in the footer, where there is room
    PICKS = True  # a move is chosen here, and not only shown
    WORDY = False  # in large type its heading takes two lines, and of the view only the cursor's words stay
    signals: Any = None  # the warning lights, in a game that has them

    def __init__(self, app: Shell, parent: Screen | None, view: View) -> None:
        super().__init__(app, parent)
        self.backdrop = self
        self.view = view
        self.notice = ""  # in place of the footer, until the next press
        self._footer = self._back = ""

    def present(self, game: Game, choosing: bool, last: Played | None = None) -> None:
        """Show a position at rest."""
        self.view.present(game, choosing, last)
        self.period = self.view.BLINK if choosing else 0

    def hands_off(self) -> None:
        """Hide the cursor, as an animation begins."""
        self.view.hands_off()
        self.period = 0

    def animate(self, played: Played) -> Iterator[int]:
        if not self.view.NAMES_SOUNDS:
            self.view.hear(CARD if played.before.to_move == DECK else MOVE)
        return self.view.animate(played)

    def refuse(self, why: str) -> None:
        self.notice, self.sound = why, REFUSAL

    def press(self, button: int) -> None:
        self.notice = ""
        if button != BACK:
            self._offer(self.view.choose, button, button == OK)
        elif not (self.view.choosing and self.view.step_back()):
            self.pause()

    @key_lights_only
    def live_buttons(self) -> list[int]:
        return (self.view.live_buttons() if self.view.choosing else []) + [BACK]

    @page_only
    def tap(self, cell: int) -> None:
        if self.PICKS:
            self.notice = ""
            self._offer(self.view.touch, cell, True)

    @page_only
    def tap_line(self, page: int) -> None:
        """A game's lines of text are not choices, so a tap on one does nothing."""

    @page_only
    def choices(self) -> tuple[str, ...]:
        return self.view.choices() if self.PICKS and self.view.choosing else ()

    @page_only
    def last_move(self) -> str:
        return self.view.last_move()

    @page_only
    def scene(self, scene: Scene) -> None:
        self.view.scene(scene)
        if scene.marks and self.signals:
            self.signals.light(scene.lamps)

    def acts_after_skip(self, button: int) -> bool:
        return self.view.choosing and UP <= button <= RIGHT

    def chosen(self, move: int) -> None:
        raise NotImplementedError

    def pause(self) -> None:
        self.leave()

    def heading(self) -> str:
        return self.view.status or "%s: %s" % (self.name(), self.view.prompt())

    def name(self) -> str:
        """What to call the player whose turn it is."""
        return "P%d" % self.view.player

    def footer(self) -> str:
        return self.view.help()

    def draw(self, oled: Oled) -> None:
        view, settings = self.view, self.app.settings
        self.sound, view.heard = max(self.sound, view.heard), 0
        view.suit(
            (settings.rotation + 2 * self.flipped) & 3, bool(settings.large), bool(self.app.port.fitted & 1)
        )
        wordy = view.large and self.WORDY and view.choosing
        if oled.changed(7, 127, wordy):
            oled.clear(0, 7)
        if wordy:
            lines = wrap(oled.named(self.heading()), WIDTH // 2 + 1)
            if len(lines) > 3:
                oled.clipped = self.heading()
            lines += [""] * (len(lines) < 2) + [view.at_cursor()]
            for row in range(3):
                oled.headline(2 * row, lines[row], row < len(lines) - 1)
        elif view.large:
            oled.headline(0, self.heading(), bar=True)
        elif settings.face_to_face:
            oled.text(0, self.heading(), bar=True)
        elif view.player - 1 == view.first:
            oled.text(0, TO_LEFT + " " + self.heading(), bar=True)
        else:
            oled.text(0, "", self.heading() + " " + TO_RIGHT, bar=True)
        if not wordy:
            view.draw(oled)
        if self.notice:
            oled.text(7, self.notice, bar=True)
        elif self.motion:
            oled.text(7, tr("Any button skips"))
        else:
            footer = self.footer()
            if footer != self._footer:
                self._footer, self._back = footer, self._back_label(footer)
            oled.text(7, footer, self.signals and self.signals.follow() or self._back)

    def light(self, cells: bytearray) -> None:
        self.view.light(cells)
        if self.signals:
            self.signals.light(cells)

    def shapes(self) -> bytearray | None:
        return self.view.shapes()

    def pulse(self, oled: Oled, cells: bytearray) -> None:
        self.view.blink(cells, self.beat % 3 != 2)

    def _offer(self, take: Callable[[int], int], press: int, picks: bool) -> None:
        """Give a press to the view. One that `picks` leads to a new question, if not to a move."""
        if not self.view.choosing:
            self.refuse(tr("Thinking. BACK pauses"))
            return
        try:
            move = take(press)
        except Refused as refusal:
            self.refuse(str(refusal))
            return
        if picks or move != NO_MOVE:
            self.app.hold_off()
        if move != NO_MOVE:
            self.chosen(move)

    def _back_label(self, footer: str) -> str:
        if "BACK" not in footer:
            for label in (self.BACK_LABEL, "BACK"):
                if len(columns(footer + label)) < WIDTH - 5:
                    return label
        return ""
