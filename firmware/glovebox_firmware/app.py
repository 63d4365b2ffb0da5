"""The app's loop: take a press, move the screen on, show it, and only then save."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from glovebox_firmware.buttons import NONE, OK, RIGHT, UP
from glovebox_firmware.display import Display
from glovebox_firmware.keys import Keys
from glovebox_firmware.loader import Loader
from glovebox_firmware.port import OLED_DIM, OLED_OFF, OLED_ON, TICKS_MASK, Port, elapsed
from glovebox_firmware.saves.saves import Saves
from glovebox_firmware.screens.base import FRAME, Screen
from glovebox_firmware.screens.notice import Notice

DIM_MS: Final = 120_000
SLEEP_MS: Final = 600_000
_IDLE_MS: Final = 250
_INSTANT: Final = 3
_QUARTERS = (7, 4, 2, 2)  # how long pauses last, by speed setting


class App:
    def __init__(self, port: Port) -> None:
        self.port = port
        self.saves = Saves(port.store)
        self.settings = self.saves.settings
        self.display = Display(port, self.settings)
        self.loader = Loader()
        self._keys = Keys(port)
        self._jobs: list[Callable[[], None]] = []
        self._active = self._due = self._pulsed = port.ticks()
        self._stale = True  # the screen has to be drawn
        self._untidy = True
        self.screen: Screen = self._home()
        if port.held() >> OK & 1:
            self.open("workshop", "Workshop", self.screen)
        elif not self.settings.confirmed:
            self.open("setup", "Welcome", self.screen)

    @property
    def busy(self) -> bool:
        """Whether anything but a blinking cursor will happen without a press."""
        return bool(self._stale or self._jobs or self.screen.motion or self.screen.working)

    def run(self) -> None:
        while True:
            self.port.wait(self.step())

    def step(self) -> int:
        """Do what is due, in a few tens of milliseconds at most. Gives the time until more is."""
        try:
            return self._step()
        except Exception as error:  # KeyboardInterrupt is no Exception, so Ctrl-C gets through
            self._recover(error)
            return 0

    def show(self, screen: Screen) -> None:
        self.screen = screen
        self.display.oled.clear()
        self._stale = True
        self._due = self.port.ticks()
        screen.enter()

    def home(self) -> None:
        self.show(self._home())

    def load(self, module: str) -> Any:
        """A module of screens, fetched behind a loading screen if it is not in memory."""
        if not self.loader.has(module):
            self.loading()
        return self.loader.load(module)

    def loading(self) -> None:
        """Say at once that something slow is under way."""
        oled = self.display.oled
        oled.clear(7, 1)
        oled.text(7, "Loading...", bar=True)
        self.display.flush()
        oled.clear(7, 1)

    def open(self, module: str, name: str, *args: object) -> None:
        """Show the screen that `name` in `module` makes from this app and `args`."""
        self.show(getattr(self.load(module), name)(self, *args))

    def switch(self, module: str, name: str, *args: object) -> None:
        """Like `open`, but first drop the game or lesson that was in use."""
        self.loading()
        self._run_jobs()
        self.screen = self._home()
        self.loader.drop("home", "menu")
        self.open(module, name, *args)

    def later(self, job: Callable[[], None]) -> None:
        """Run a job once the response is showing: a flash erase can stall the chip."""
        self._jobs.append(job)

    def _home(self) -> Screen:
        home: Screen = self.loader.load("home").Home(self)
        return home

    def _step(self) -> int:
        now = self.port.ticks()
        button = self._keys.next(now)
        if button != NONE:
            self._press(button, now)
            now = self.port.ticks()
        screen = self.screen
        if screen.motion:
            if elapsed(now, self._due) >= 0:
                self._advance(screen, now)
        elif screen.working and not self._stale:
            self._stale = screen.work()
            self._due = self.port.ticks()
        if self.busy:
            self._active = now
            self._untidy = True
        self._draw()
        if self._jobs:
            self._run_jobs()
        if self.saves.problem and not self.screen.motion:
            self.show(Notice(self, self.screen, "Storage", (self.saves.problem,)))
            self.saves.problem = ""
        return self._rest(now)

    def _press(self, button: int, now: int) -> None:
        self._active = self._due = now
        self._stale = True
        if self.display.level != OLED_ON or self.display.missing:
            # Nobody could see what this press would do, so it only wakes the displays.
            self._keys.repeating = NONE
            self.display.set_level(OLED_ON)
            return
        screen = self.screen
        if screen.flipped and UP <= button <= RIGHT:
            button ^= 1
        if screen.motion:
            for _ in screen.motion:
                pass
            screen.motion = None
            if screen is not self.screen or not screen.acts_after_skip(button):
                return
        screen.press(button)

    def _advance(self, screen: Screen, now: int) -> None:
        self._stale = True
        speed = self.settings.speed
        for wanted in screen.motion or ():
            if wanted < 0 or speed != _INSTANT:
                pause = wanted if wanted == FRAME else abs(wanted) * _QUARTERS[speed] >> 2
                # Count from when the frame was due, so that drawing time does not slow the rate.
                start = self._due if elapsed(now, self._due) < FRAME else now
                self._due = (start + pause - TICKS_MASK - 1) & TICKS_MASK
                return
        screen.motion = None

    def _draw(self) -> None:
        screen, display = self.screen, self.display
        now = self.port.ticks()
        if self._stale:
            self._stale = False
            self._pulsed = now
            screen.beat = 0
            display.flip(screen.flipped)
            screen.draw(display.oled)
            screen.backdrop.light(display.cells)
        elif screen.period and display.level != OLED_OFF:
            late = elapsed(now, self._pulsed) - screen.period
            if late >= 0:
                self._pulsed = (now - late) & TICKS_MASK if late < screen.period else now
                screen.beat += 1
                screen.pulse(display.oled, display.cells)
        display.flush()

    def _run_jobs(self) -> None:
        self.port.saving(True)
        try:
            while self._jobs:
                self._jobs.pop(0)()
        finally:
            self.port.saving(False)

    def _rest(self, now: int) -> int:
        screen = self.screen
        if screen.motion:
            return max(0, elapsed(self._due, self.port.ticks()))
        if self.busy:
            return 0
        if self._untidy:
            self._untidy = False
            self.port.tidy()
        if self.display.level == OLED_OFF:
            return _IDLE_MS  # and `_active` is left alone, as it grows too old for the clock to compare
        idle = elapsed(now, self._active)
        self.display.set_level(OLED_OFF if idle >= SLEEP_MS else OLED_DIM if idle >= DIM_MS else OLED_ON)
        wait = _IDLE_MS if self._keys.repeating == NONE else FRAME
        if screen.period:
            wait = min(wait, screen.period - elapsed(self.port.ticks(), self._pulsed))
        return max(0, wait)

    def _recover(self, error: Exception) -> None:
        """Drop the screen that failed and say so. The game is safe in the saves."""
        self.port.log(error)
        self.screen = Screen(self, None)
        self.loader.drop()
        self.display.raw = b""
        self.display.use(self.settings)
        text = "Your game is kept.\n%s: %s" % (type(error).__name__, str(error)[:60])
        self.show(Notice(self, self._home(), "Something went wrong", (text,)))
