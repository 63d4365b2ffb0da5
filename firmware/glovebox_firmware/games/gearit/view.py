"""GearIt with buttons: picking gears and reporting real cards."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from glovebox_engine.game import DECK
from glovebox_engine.gearit.rules import LAP, LIMIT, REAL, GearIt, points
from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import DOWN, LEFT, OK, RIGHT, UP
from glovebox_firmware.draw.symbols import UP_DOWN
from glovebox_firmware.games.gearit import cards, circuit, dashboard, drive
from glovebox_firmware.games.gearit.race import Race
from glovebox_firmware.page import key_lights_only, page_only
from glovebox_firmware.referee import NO_MOVE
from glovebox_firmware.screens.view import Refused, View

if TYPE_CHECKING:
    from glovebox_engine.game import Game
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.draw.scene import Scene
    from glovebox_firmware.referee import Played

# What takes the track's place on the OLED.
_TRACK: Final = 0
_SHUFFLE: Final = 1
_SPIN: Final = 2
_KINDS = (tr("straight"), tr("jack"), tr("queen"), tr("king"))  # by points


class GearItView(View):
    NAMES_SOUNDS = True
    SIGNALS = (b"\x37\x40\x3d\x46", b"\x25\x2b", b"\x0a\x13\x10\x19")  # beside the lines, low to high

    def reset(self, game: Game, last: Played | None) -> None:
        assert isinstance(game, GearIt)
        self.game = game
        self.race = race = Race(game)
        self._spin = -1
        self._kind = 0  # the real card that OK would report, by points
        if game.to_move == DECK:
            self.player = game.driver + 1
            race.follow(game.drawn + 1)
        elif self.choosing:
            race.picking = car = self.player - 1
            race.gear[car] = game.gear[car] or 1

    def prompt(self) -> str:
        if self.game.to_move != DECK:
            return dashboard.gear_words(self.race, self.player - 1) if self.large else tr("pick a gear")
        if self._kind:
            if self.large:
                return "%s?" % _KINDS[self._kind]
            return (tr("drew a jack?"), tr("drew a queen?"), tr("drew a king?"))[self._kind - 1]
        game = self.game
        count = game.drawn + 1 - game.row_start, game.target[game.driver] - game.row_start
        return (tr("card %d/%d") if self.large else tr("draw card %d of %d")) % count

    def help(self) -> str:
        if self.game.to_move != DECK:
            gears = self.game.gears(self.player - 1)
            return (
                tr("%d-%d, or %s OK") % (gears[0], gears[-1], UP_DOWN)
                if self.numbers
                else tr("%s gear  OK go") % UP_DOWN
            )
        if self._kind:
            return tr("%s change  OK yes") % UP_DOWN
        return (tr("1=J 2=Q 3=K OK=other %s") if self.numbers else tr("%s J Q K  OK other")) % UP_DOWN

    @page_only
    def choices(self) -> tuple[str, ...]:
        if self.game.to_move == DECK:
            return tr("Jack"), tr("Queen"), tr("King"), tr("Other")
        gears = self.game.gears(self.player - 1)
        return tuple([tr("Gear %d") % gear if gear in gears else "" for gear in range(1, 7)])

    def choose(self, button: int) -> int:
        change = (1 if button in (UP, RIGHT) else -1) if UP <= button <= RIGHT else 0
        if self.game.to_move == DECK:
            return self._choose_card(button, change)
        car = self.player - 1
        gears = self.game.gears(car)
        gear = button + 1 if button < UP else self.race.gear[car] + change
        if not gears[0] <= gear <= gears[-1]:
            raise Refused(
                (tr("Only gears %d to %d now") if len(gears) < 6 else tr("Only gears %d to %d"))
                % (gears[0], gears[-1])
            )
        self.race.gear[car] = gear
        return NO_MOVE if change else gear

    @key_lights_only
    def live_buttons(self) -> list[int]:
        if self.game.to_move == DECK:
            left = self.game.left
            cards = [button for button in range(4) if left[button + 1 & 3]]
            return cards + [UP, DOWN, LEFT, RIGHT] + [OK] * (left[self._kind] > 0)
        gears, gear = self.game.gears(self.player - 1), self.race.gear[self.player - 1]
        arrows = [UP, RIGHT] * (gear < gears[-1]) + [DOWN, LEFT] * (gear > gears[0])
        return [each - 1 for each in gears] + arrows + [OK]

    def _choose_card(self, button: int, change: int) -> int:
        if change:
            self._kind = self._kind + change & 3
            return NO_MOVE
        if button in (4, 5):
            raise Refused(tr("For a number card, OK"))
        kind = self._kind if button == OK else button + 1 & 3
        if not self.game.left[kind]:
            raise Refused(tr("This lap has no %s left") % _KINDS[kind])
        return REAL + kind

    def on_show(self) -> int:
        return NO_MOVE if self.game.to_move == DECK else self.race.gear[self.player - 1]

    def at_cursor(self) -> str:
        return self.prompt()

    def step_back(self) -> bool:
        chosen, self._kind = self._kind, 0
        return chosen > 0

    def point_at(self, move: int) -> str:
        if move >= REAL:
            self._kind = points(move)
            return _KINDS[self._kind]
        self.race.gear[self.player - 1] = move
        return tr("gear %d") % move

    def announce(self, move: int) -> Iterator[int]:
        self.player = self.game.to_move
        self.status = tr("Corner: P%d stays in %d") % (self.player, move)
        yield -1400

    def animate(self, played: Played) -> Iterator[int]:
        assert isinstance(played.after, GearIt)
        self.game = self.race.game = played.after
        self.status = (
            tr("P%d takes gear %d") % (played.before.to_move, played.move) if played.move < REAL else ""
        )
        for car, status, spin, pause in drive.frames(self.race, played):
            self.player, self.status, self._spin = car + 1, status, spin
            self._pass_sound_on()
            yield pause
        self._pass_sound_on()
        self._spin = -1

    def _pass_sound_on(self) -> None:
        self.hear(self.race.sound)
        self.race.sound = 0

    @page_only
    def last_move(self) -> str:
        game = self.game
        if game.to_move == 2 - game.leader:
            return tr("P%d took gear %d") % (game.leader + 1, game.gear[game.leader])
        drawn = " ".join([cards.name(card) for card in game.track[game.row_start : game.drawn]])
        return (
            tr("P1 took gear %d and P2 gear %d. Cards: %s") % (game.gear[0], game.gear[1], drawn)
            if drawn
            else ""
        )

    def verdict(self) -> str:
        game = self.game
        loser = 2 - game.winner
        if game.line[loser] > LIMIT:
            if self.you == loser + 1:
                return tr("You spun with a line of %d") % game.line[loser]
            return tr("P%d spun with a line of %d") % (loser + 1, game.line[loser])
        yours = self.you == game.winner
        if game.position[loser] < game.target[loser]:
            return (
                tr("You led, so finished first") if yours else tr("P%d led, so finished first") % game.winner
            )
        return tr("You overtook to the flag") if yours else tr("P%d overtook to the flag") % game.winner

    def draw(self, oled: Oled) -> None:
        game, race, top = self.game, self.race, 1 + self.large
        shuffle = self.choosing and game.to_move == DECK and game.drawn % LAP == 0 and game.drawn > 0
        scene = _SPIN if self._spin >= 0 else _SHUFFLE if shuffle else _TRACK
        if oled.changed(6, 127, scene):
            oled.clear(top, 4 if self.large else 3)
        if scene == _SPIN:
            drive.draw_spin(oled, top, self._spin)
        elif scene == _SHUFFLE:
            oled.paragraph(2, 2, tr("New lap: gather all 40 cards and shuffle them"), True)
        elif self.large:
            dashboard.draw_large(oled, race, self.player - 1)
        else:
            dashboard.draw_track(oled, race)
        if not self.large and self._spin <= 0:  # nothing else changes during a spin, and time is short
            dashboard.draw_cars(oled, race)

    def light(self, cells: bytearray) -> None:
        if self._spin >= 0:
            drive.light_spin(cells, self._spin, self.player - 1)
        else:
            circuit.light(cells, self.race, self.first)

    def shapes(self) -> bytearray | None:
        from glovebox_firmware.games.gearit.shapes import describe

        cells = bytearray(81)
        self.light(cells)
        return describe(cells) if self._spin < 0 else None

    @page_only
    def scene(self, scene: Scene) -> None:
        from glovebox_firmware.games.gearit.scene import draw

        if self._spin < 0:
            cells = bytearray(81)
            self.light(cells)
            draw(scene, self.race, cells, self.first)

    def ponder(self, cells: bytearray, beat: int) -> None:
        circuit.ponder(cells, self.player - 1, beat)
