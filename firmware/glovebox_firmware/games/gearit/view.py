"""GearIt with buttons: picking gears and reporting real cards."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from glovebox_engine.game import DECK
from glovebox_engine.gearit.rules import KINDS, LAP, LIMIT, REAL, GearIt, points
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


class GearItView(View):
    SIGNALS = (b"\x37\x40\x3d\x46", b"\x25\x2b", b"\x0a\x13\x10\x19")  # beside the lines, low to high

    def reset(self, game: Game, last: Played | None) -> None:
        assert isinstance(game, GearIt)
        self.game = game
        self._race = race = Race(game)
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
            return dashboard.gear_words(self._race, self.player - 1) if self.large else "pick a gear"
        if self._kind:
            return ("%s?" if self.large else "drew a %s?") % KINDS[self._kind]
        game = self.game
        count = game.drawn + 1 - game.row_start, game.target[game.driver] - game.row_start
        return ("card %d/%d" if self.large else "draw card %d of %d") % count

    def help(self) -> str:
        if self.game.to_move != DECK:
            gears = self.game.gears(self.player - 1)
            return (
                "%d-%d, or %s OK" % (gears[0], gears[-1], UP_DOWN)
                if self.numbers
                else UP_DOWN + " gear  OK go"
            )
        if self._kind:
            return UP_DOWN + " change  OK yes"
        return "1=J 2=Q 3=K OK=other " + UP_DOWN if self.numbers else UP_DOWN + " J Q K  OK other"

    @page_only
    def choices(self) -> tuple[str, ...]:
        if self.game.to_move == DECK:
            return "Jack", "Queen", "King", "Other"
        gears = self.game.gears(self.player - 1)
        return tuple(["Gear %d" % gear if gear in gears else "" for gear in range(1, 7)])

    def choose(self, button: int) -> int:
        change = (1 if button in (UP, RIGHT) else -1) if UP <= button <= RIGHT else 0
        if self.game.to_move == DECK:
            return self._choose_card(button, change)
        car = self.player - 1
        gears = self.game.gears(car)
        gear = button + 1 if button < UP else self._race.gear[car] + change
        if not gears[0] <= gear <= gears[-1]:
            raise Refused("Only gears %d to %d" % (gears[0], gears[-1]) + (" now" if len(gears) < 6 else ""))
        self._race.gear[car] = gear
        return NO_MOVE if change else gear

    @key_lights_only
    def live_buttons(self) -> list[int]:
        if self.game.to_move == DECK:
            left = self.game.left
            cards = [button for button in range(4) if left[button + 1 & 3]]
            return cards + [UP, DOWN, LEFT, RIGHT] + [OK] * (left[self._kind] > 0)
        gears, gear = self.game.gears(self.player - 1), self._race.gear[self.player - 1]
        arrows = [UP, RIGHT] * (gear < gears[-1]) + [DOWN, LEFT] * (gear > gears[0])
        return [each - 1 for each in gears] + arrows + [OK]

    def _choose_card(self, button: int, change: int) -> int:
        if change:
            self._kind = self._kind + change & 3
            return NO_MOVE
        if button in (4, 5):
            raise Refused("For a number card, OK")
        kind = self._kind if button == OK else button + 1 & 3
        if not self.game.left[kind]:
            raise Refused("No %ss left this lap" % KINDS[kind])
        return REAL + kind

    def on_show(self) -> int:
        return NO_MOVE if self.game.to_move == DECK else self._race.gear[self.player - 1]

    def at_cursor(self) -> str:
        return self.prompt()

    def step_back(self) -> bool:
        chosen, self._kind = self._kind, 0
        return chosen > 0

    def point_at(self, move: int) -> str:
        if move >= REAL:
            self._kind = points(move)
            return KINDS[self._kind]
        self._race.gear[self.player - 1] = move
        return "gear %d" % move

    def announce(self, move: int) -> Iterator[int]:
        self.player = self.game.to_move
        self.status = "Corner: P%d stays in %d" % (self.player, move)
        yield -1400

    def animate(self, played: Played) -> Iterator[int]:
        assert isinstance(played.after, GearIt)
        self.game = self._race.game = played.after
        self.status = "P%d takes gear %d" % (played.before.to_move, played.move) if played.move < REAL else ""
        for car, status, spin, pause in drive.frames(self._race, played):
            self.player, self.status, self._spin = car + 1, status, spin
            yield pause
        self._spin = -1

    @page_only
    def last_move(self) -> str:
        game = self.game
        if game.to_move == 2 - game.leader:
            return "P%d took gear %d" % (game.leader + 1, game.gear[game.leader])
        drawn = " ".join([cards.name(card) for card in game.track[game.row_start : game.drawn]])
        return (
            "P1 took gear %d and P2 gear %d. Cards: %s" % (game.gear[0], game.gear[1], drawn) if drawn else ""
        )

    def verdict(self) -> str:
        game = self.game
        loser = 2 - game.winner
        if game.line[loser] > LIMIT:
            return "P%d spun with a line of %d" % (loser + 1, game.line[loser])
        if game.position[loser] < game.target[loser]:
            return "P%d led, so finished first" % game.winner
        return "P%d overtook to the flag" % game.winner

    def draw(self, oled: Oled) -> None:
        game, race, top = self.game, self._race, 1 + self.large
        shuffle = self.choosing and game.to_move == DECK and game.drawn % LAP == 0 and game.drawn > 0
        scene = _SPIN if self._spin >= 0 else _SHUFFLE if shuffle else _TRACK
        if oled.changed(6, 127, scene):
            oled.clear(top, 4 if self.large else 3)
        if scene == _SPIN:
            drive.draw_spin(oled, top, self._spin)
        elif scene == _SHUFFLE:
            oled.centred(2, "New lap: gather all 40")
            oled.centred(3, "cards and shuffle them")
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
            circuit.light(cells, self._race, self.first)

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
            draw(scene, self._race, cells, self.first)

    def ponder(self, cells: bytearray, beat: int) -> None:
        circuit.ponder(cells, self.player - 1, beat)
