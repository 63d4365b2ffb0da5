"""Presses buttons at random, badly, and checks after every turn of the app's loop that all is well."""

from __future__ import annotations

import gc
import sys
from typing import TYPE_CHECKING, Any, Final

# Desktop MicroPython never frees machine code, so loading this afresh for each game would pass for a leak.
import glovebox_engine.easypass.kernel  # noqa: F401
from glovebox_engine import room
from glovebox_engine.rng import Random
from glovebox_firmware.app import SLEEP_MS, App
from glovebox_firmware.buttons import BACK, DOWN, LEFT, OK, RIGHT, UP
from glovebox_firmware.port import OLED_ON, TICKS_MASK
from glovebox_firmware.ports.power import light_limit
from glovebox_firmware.saves.saves import FAILING, Saves
from glovebox_tools.emulator.ways import homeward, name_of, row_of, towards
from glovebox_tools.lab.endurance.bench import Bench, PowerCut

if TYPE_CHECKING:
    from glovebox_tools.emulator.tour import Path

# A burst of presses draws from one of these, so that games get finished and deep menus reached.
_MOODS = (
    tuple(range(12)),
    (UP, DOWN, DOWN, DOWN, RIGHT, OK, OK, BACK),
    (UP, DOWN, LEFT, RIGHT, RIGHT, OK),
    (0, 1, 2, 3, 0, 1, 2, 3, UP, RIGHT, RIGHT, OK),
)
_BURSTS = (12, 12, 12, 160)
_PAUSES = (16, 40, 100, 350, 350, 350, 1500, 1500)  # milliseconds between presses
_STEPS_TO_SETTLE: Final = 400_000  # far more than two computers take over a whole game
_WAYS_OUT: Final = 100
_CHECKPOINT: Final = 1000
_GARBAGE: Final = 32_000


class Failure(Exception):
    pass


def _check(holds: object, fault: str) -> None:
    if not holds:
        raise Failure(fault)


class Masher:
    def __init__(self, seed: int, paths: list[Path]) -> None:
        """`paths` lead from home to screens that chance would seldom reach."""
        self._paths = paths
        if sys.implementation.name != "cpython":  # as MicroPython's port does
            room.reserve()
            gc.threshold(_GARBAGE)  # type: ignore[attr-defined]
        self._random = Random(seed, 1)
        self.port = Bench(seed, TICKS_MASK - 20_000)
        self.app = App(self.port)
        self.counts = {
            "presses": 0,
            "power cuts": 0,
            "cuts during a write": 0,
            "refused writes": 0,
            "OLED faults": 0,
            "clock wraps": 0,
        }
        self.screens: set[str] = set()  # those seen before the first power cut
        self.heap: list[int] = []  # live bytes on the home screen, at each checkpoint
        self.peak = 0

    def run(self, presses: int, progress: Any) -> None:
        """The first half is one long boot. In the second the power is cut as well."""
        checkpoint = 0
        while self.counts["presses"] < presses:
            mood = self._random.below(len(_MOODS))
            for _ in range(1 + self._random.below(_BURSTS[mood])):
                self._press(self._pick(_MOODS[mood]))
            self._upset(self.counts["presses"] * 2 > presses)
            if self.counts["presses"] >= checkpoint + _CHECKPOINT:
                checkpoint = self.counts["presses"]
                self.go_home()
                self.heap.append(_live_heap())
                progress(checkpoint)

    def _pick(self, choices: tuple[int, ...]) -> int:
        return choices[self._random.below(len(choices))]

    def _press(self, button: int) -> None:
        style = self._random.below(16)
        chord = (button, self._random.below(12)) if style == 0 else (button,)
        for down in (True, False):
            for contact in chord:
                for edge in range(1 + 2 * (style & 3)):  # bounces
                    self.port.contacts.edge(contact, down == (edge & 1 == 0), self.port.now)
                    self.port.wait(edge & 1)
            self._pass(self._pick(_PAUSES) if not down else 900 if style == 1 else 20)
        self.counts["presses"] += len(chord)

    def _pass(self, ms: int) -> None:
        while ms > 0:
            wait = min(ms, max(10, self._step()))  # no turn of the loop is quicker on a chip
            self._wait(wait)
            ms -= wait

    def _wait(self, ms: int) -> None:
        self.counts["clock wraps"] += self.port.now + ms > TICKS_MASK
        self.port.wait(ms)

    def _step(self) -> int:
        app, port = self.app, self.port
        wait = app.step()
        if port.errors:
            raise port.errors[0]
        settings = app.settings
        leds = 81 if settings.confirmed and not settings.panel else 256
        _check(port.light <= light_limit(leds), "a frame is over the current limit")
        _check(not app.display.oled.clipped, "clipped text: " + app.display.oled.clipped)
        _check(FAILING not in getattr(app.screen, "pages", ()), "a save failed")
        if not self.counts["power cuts"]:
            self.screens.add(name_of(app.screen))
        return wait

    def _name(self) -> str:
        return type(self.app.screen).__name__

    def _settle(self) -> None:
        for _ in range(_STEPS_TO_SETTLE):
            self._wait(self._step())
            if not (self.app.busy or self.port.contacts.waiting()):
                return
        raise Failure("the app never comes to rest on " + self._name())

    def _upset(self, cuts: bool) -> None:
        kind = self._random.below(40)
        if kind == 0:
            self.counts["OLED faults"] += 1
            self.port.oled_attached = False
            self._press(self._random.below(12))
            self.port.oled_attached = True
            self._pass(3800)  # a retry can wait behind the longest pause of an animation
            _check(not self.app.display.missing, "the OLED was not found again")
        elif kind == 1:
            self._settle()
            for ms in (SLEEP_MS, TICKS_MASK // 3):
                self._wait(ms)
                self._step()
            _check(self.app.display.level != OLED_ON and not self.port.light, "the displays did not sleep")
        elif kind < 8:
            self.peak = max(self.peak, _live_heap())
            self.go_home()
            if kind < 6:
                self.follow(self._paths[self._random.below(len(self._paths))])
        elif kind < 11 and cuts:
            self._cut_between_writes()
        elif kind < 13 and cuts:
            self._cut_during_a_write()
        elif kind == 13 and cuts:
            self._refuse_writes()

    def _tap(self, button: int) -> None:
        for down in (True, False):
            self.port.contacts.edge(button, down, self.port.now)
            self._pass(20)

    def _choose(self, button: int) -> None:
        """A press that is meant, so it waits until it would count."""
        while self.app.deaf and not self.app.screen.working:
            self._pass(50)
        self._tap(button)

    def follow(self, path: Path) -> None:
        for button, label, place in path:
            self._settle()
            if label:
                self._aim(label, place)
            if button >= 0:
                self._choose(button)

    # These two are methods of their own so that no caller's frame still refers to a screen after it has
    # closed, which would keep its whole flow in memory.
    def _aim(self, label: str, place: int) -> None:
        screen: Any = self.app.screen
        if getattr(screen, "entries", None):
            row = row_of(screen, label, place % len(screen.entries))
            while screen.at != row and screen is self.app.screen:
                self._tap(towards(screen, row, OK))

    def _homeward(self) -> int:
        return homeward(self.app.screen)

    def go_home(self) -> None:
        """Every screen can be left, mostly with BACK."""
        for _ in range(_WAYS_OUT):
            if self._name() == "Home":
                self._settle()  # a game that was about to open does so
                if self._name() == "Home":
                    return
            self._choose(self._homeward())
        raise Failure("there is no way out of " + self._name())

    def reboot(self) -> None:
        self.counts["power cuts"] += 1
        self.app._loader.end(0)  # a chip would start with none of the flows' modules
        del self.app
        self.port.power_on()
        self.app = App(self.port)

    def _cut_between_writes(self) -> None:
        """Every move that somebody chose comes back. Only what plays itself may have to play again."""
        screen: Any = self.app.screen
        playing = self._name() == "Play"
        before = _game(self.app.saves)
        moves, moving = (list(screen.referee.match.moves), bool(screen.motion)) if playing else ([], False)
        screen = None
        self.reboot()
        _check(_game(self.app.saves) == before or moving, "the game changed across a power cut")
        saved = self.app.saves.current
        if playing:
            assert saved
            match = saved.match()  # raises if any move is illegal
            _check(list(saved.moves) == moves[: len(saved.moves)], "the save is another game")
            for move in moves[len(saved.moves) :]:
                dealt = match.game.to_move > 2 and match.game.options["deck"] == "dealt"
                replayed = [match.next_card()] if dealt else match.game.legal_moves()
                _check(moving and replayed == [move], "a move was lost")
                match.play(move)

    def _refuse_writes(self) -> None:
        """Nothing is called saved while writes are refused, and all of it is saved once they are not."""
        flash, refused = self.port.flash, self.port.flash.refused
        flash.refusing = True
        for _ in range(20):
            self._press(self._pick(_MOODS[-1]))
        flash.refusing = False
        _check(flash.refused == refused or not self.app.saves.all_saved, "a refused write was called saved")
        self.counts["refused writes"] = flash.refused
        self.go_home()
        self.app.home()
        self._settle()
        _check(self.app.saves.all_saved, "saving did not catch up")
        _check(_game(Saves(self.port.store)) == _game(self.app.saves), "a refused move was lost")

    def _cut_during_a_write(self) -> None:
        """The state before the write comes back, or the one after, unless the one sector was being erased."""
        flash = self.port.flash
        before = _game(Saves(self.port.store))
        flash.cut_after = self._random.below(4096)
        try:
            for _ in range(8):
                self._press(self._pick(_MOODS[-1]))
            flash.cut_after = -1
        except PowerCut:
            self.counts["cuts during a write"] += 1
            after = _game(self.app.saves)
            self.reboot()
            saves = self.app.saves
            told = flash.cut_an_erase and (saves.problem or not saves.settings.confirmed)
            _check(told or _game(saves) in (before, after), "a torn write gave a third state")


def _game(saves: Saves) -> object:
    saved = saves.current
    return saved and (saved.game, saved.seed, list(saved.moves), saved.winner)


def _live_heap() -> int:
    if sys.implementation.name == "cpython":
        return 0
    gc.collect()
    live: int = gc.mem_alloc()  # type: ignore[attr-defined]
    return live
