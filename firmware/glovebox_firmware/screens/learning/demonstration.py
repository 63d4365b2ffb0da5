"""Half a minute of a game with no words: the buttons that make a turn, the danger, and the win."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Final

from glovebox_engine import catalog
from glovebox_engine.game import DECK
from glovebox_engine.match import Match
from glovebox_engine.phrases import tr
from glovebox_engine.rng import Random
from glovebox_firmware.buttons import NAMES, NONE, UP
from glovebox_firmware.draw.symbols import ARROWS, FLAG
from glovebox_firmware.page import page_only
from glovebox_firmware.port import OLED_ON
from glovebox_firmware.referee import NO_MOVE, Referee
from glovebox_firmware.screens.base import FRAME, Screen
from glovebox_firmware.screens.kit import kit_for
from glovebox_firmware.screens.playing.flag import light_flag
from glovebox_firmware.screens.steps import Demo

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.draw.scene import Scene
    from glovebox_firmware.screens.base import Shell

# From UP on: each button's face, page and column.
_PAD = ((ARROWS[0], 5, 23), (ARROWS[2], 7, 23), (ARROWS[3], 6, 8), (ARROWS[1], 6, 38), ("OK", 6, 60))
_WARNING = (  # a triangle with an exclamation mark, on two pages
    b"\0\0\0\0\xc0\xf0\xfc\x0f\x0f\xfc\xf0\xc0\0\0\0\0",
    b"\xc0\xf0\xfc\xff\xff\xff\xff\x98\x98\xff\xff\xff\xff\xfc\xf0\xc0",
)
_SIGN_AT: Final = 100
_LAST_MOVES: Final = 12  # of a random game
_LONGEST: Final = 400
_FLAG_FRAMES: Final = 90


class Demonstration(Screen):
    """It runs on `pulse`, so the setting for speed does not hurry it, and the box still dims and sleeps."""

    unattended = True

    def __init__(self, app: Shell, parent: Screen, name: str) -> None:
        super().__init__(app, parent)
        self.backdrop, self.period = self, FRAME
        kit = kit_for(name)
        self._view, self._demo = kit.view(0), kit.demo()
        self._referee = Referee(Match(name, self._demo.options if self._demo else None), app.port)
        self._script = self._run()
        self._pressed = NONE
        self._begun = self._danger = False
        self._frame = -1  # of the flag

    def press(self, button: int) -> None:
        self.leave()

    @page_only
    def tap(self, cell: int) -> None:
        self.leave()

    @page_only
    def tap_line(self, page: int) -> None:
        self.leave()

    def pulse(self, oled: Oled, cells: bytearray) -> None:
        for pause in self._script if self.app.display.level == OLED_ON else ():
            self.period = pause
            self.app.redraw()
            return
        self.leave()

    def draw(self, oled: Oled) -> None:
        # Only a screen reader gets these words.
        oled.changed(0, 0, tr("A demonstration. Any button ends it."))
        for at, (face, page, x) in enumerate(_PAD):
            oled.text(page, " " + face, "", self._pressed == UP + at, x, 9 + 5 * len(face))
        for half in (0, 1):
            oled.put(5 + half, _SIGN_AT, _WARNING[half] if self._danger else bytes(16))
        if self._frame >= 0:
            oled.headline(2, FLAG * 3)
        elif self._begun and self._demo and self._demo.draw:
            self._demo.draw(oled, self._view)

    def light(self, cells: bytearray) -> None:
        if self._frame >= 0:
            light_flag(cells, self._referee.game.winner, self._frame)
        elif self._begun:
            self._view.light(cells)

    def shapes(self) -> bytearray | None:
        return self._view.shapes() if self._begun and self._frame < 0 else None

    @page_only
    def scene(self, scene: Scene) -> None:
        if self._begun and self._frame < 0:
            self._view.scene(scene)

    def _run(self) -> Iterator[int]:
        referee, parse = self._referee, catalog.about(self._referee.match.name).notation().parse
        demo = self._demo or (yield from self._random_game())
        for word in demo.before.split():
            referee.play(parse(word))
            yield 1
        self._present()
        yield 1500
        for word in demo.script.split():
            if word == "!":
                self._danger = True
            elif self._demo and word in NAMES[UP:]:
                yield from self._press(NAMES.index(word))
            else:
                yield from self._show(parse(word))
        self._danger = False
        self.app.display.oled.clear()
        for frame in range(_FLAG_FRAMES if referee.game.winner else 0):
            self._frame = frame
            yield FRAME

    def _present(self) -> None:
        game, self._begun = self._referee.game, True
        self._view.present(game, game.to_move in (1, 2), self._referee.last)

    def _press(self, button: int) -> Iterator[int]:
        self._pressed, self._danger = button, False
        move = self._view.choose(button)
        yield 400
        self._pressed = NONE
        if move != NO_MOVE:
            yield from self._play(move)
        yield 250

    def _show(self, move: int) -> Iterator[int]:
        if self._referee.game.to_move != DECK:
            self._view.point_at(move)
            yield 1500 if self._danger else 700
        yield from self._play(move)

    def _play(self, move: int) -> Iterator[int]:
        self._view.hands_off()
        for pause in self._view.animate(self._referee.play(move)):
            yield max(1, abs(pause))
        self._present()

    def _random_game(self) -> Generator[int, None, Demo]:
        """For a game with no demonstration of its own. The loser's last move is shown as the danger."""
        name, random = self._referee.match.name, Random(1)
        match = Match(name, seed=1)
        words: list[str] = []
        while not match.game.is_over and len(words) < _LONGEST:
            moves = [match.next_card()] if match.game.to_move == DECK else match.game.legal_moves()
            match.play(moves[random.below(len(moves))])
            words.append(catalog.about(name).notation().name(match.moves[-1]))
            yield 1
        losers = [at for at, mover in enumerate(match.movers) if mover == 3 - match.game.winner != DECK]
        start = max(0, len(words) - _LAST_MOVES)
        if match.game.winner and losers:
            words.insert(max(start, losers[-1]), "!")
        return Demo({}, " ".join(words[:start]), " ".join(words[start:]))
