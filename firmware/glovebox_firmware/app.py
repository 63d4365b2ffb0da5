"""The app's loop: take a press, move the screen on, show it, and only then save."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

# What nearly every flow needs is loaded once, here, where the nest of imports is shallow.
import glovebox_firmware.referee
import glovebox_firmware.screens.kit
import glovebox_firmware.screens.menu
import glovebox_firmware.screens.table  # noqa: F401
from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import NONE, RIGHT, UP
from glovebox_firmware.loop.keys import EARLY, Keys
from glovebox_firmware.loop.navigator import Navigator
from glovebox_firmware.page import page_only
from glovebox_firmware.port import OLED_DIM, OLED_OFF, OLED_ON, TICKS_MASK, Port, elapsed
from glovebox_firmware.screens.base import FRAME, Screen
from glovebox_firmware.screens.notice import Notice
from glovebox_firmware.sounds import REFUSAL, TEST

DIM_MS: Final = 120_000
SLEEP_MS: Final = 600_000
OFF_MS: Final = 1_800_000  # a box on cells switches itself off
_IDLE_MS: Final = 250
_EARLY_MS: Final = 700
_INSTANT: Final = 3
_QUARTERS = (7, 4, 2, 2)  # how long pauses last, by speed setting


class App(Navigator):
    def __init__(self, port: Port) -> None:
        super().__init__(port)
        self._keys = Keys(port)
        self._active = self._pulsed = port.ticks()
        self._early = -1  # when a press came too soon, while the footer says so
        self._untidy = True

    @property
    def busy(self) -> bool:
        """Whether anything but a blinking cursor will happen without a press, or a press would be early."""
        return self._occupied() or self._keys.deaf

    @property
    def deaf(self) -> bool:
        return self._keys.deaf

    def run(self) -> None:
        while True:
            self.port.wait(self.step())

    def step(self) -> int:
        """Do what is due, in a few tens of milliseconds at most. Gives the time until more is."""
        try:
            self.voice.sing()
            now = self.port.ticks()
            button = NONE if self._flow else self._keys.next(now)
            if button != NONE:
                self._press(button, now)
            else:
                self._move_on(now)
            if self._flow:
                self._open()
                self._move_on(self.port.ticks())
            if self._occupied():
                self._active = self._active if self.screen.unattended else now
                self._untidy = True
            self._doze(elapsed(now, self._active))
            self._draw()
            self._run_jobs()
            self._make_way_for_a_save()
            self._tell(now)
            note = self._sound()
            wait = self._rest(now, note > 0)
            return min(wait, note or wait)
        except Exception as error:  # KeyboardInterrupt is no Exception, so Ctrl-C gets through
            self._recover(error)
            return 0

    @page_only
    def wake(self) -> None:
        """Light the displays as a press would, and do nothing else."""
        self._wake(self.port.ticks())

    @page_only
    def tap(self, cell: int) -> None:
        """A finger on the page's matrix, at this index of `display.cells`."""
        self._touch(self.screen.tap, cell)

    @page_only
    def tap_line(self, page: int) -> None:
        """A finger on a line of the page's OLED."""
        self._touch(self.screen.tap_line, page)

    @page_only
    def _touch(self, take: Callable[[int], None], where: int) -> None:
        try:
            if not (self.deaf or self._flow) and self._wake(self.port.ticks()) and not self._skip():
                take(where)
        except Exception as error:
            self._recover(error)

    def _occupied(self) -> bool:
        screen = self.screen
        return bool(
            self._stale
            or self._jobs
            or self._flow
            or screen.motion
            or screen.working
            or screen.backdrop.behind
        )

    def _press(self, button: int, now: int) -> None:
        screen = self.screen
        if button == EARLY:
            if screen.brisk or not screen.motion:
                self._early, self._stale, screen.sound = now, True, REFUSAL
            return
        self.voice.hush()  # what a press leads to can take a while
        if not self._wake(now):
            return
        if screen.flipped and UP <= button <= RIGHT:
            button ^= 1
        if not self._skip() or (screen is self.screen and not self._flow and screen.acts_after_skip(button)):
            screen.press(button)
        self._move_on(self.port.ticks())

    def _wake(self, now: int) -> bool:
        """Note that somebody is there. False if they could not see what a press would do."""
        self._active = self._due = now
        self._stale = True
        if self.display.level == OLED_ON and not self.display.missing:
            return True
        self._keys.repeating = NONE
        self.display.set_level(OLED_ON)
        self.hold_off()
        return False

    def _skip(self) -> bool:
        """Run an animation to its end unseen, if there is one."""
        screen = self.screen
        if not screen.motion:
            return False
        for _ in screen.motion:
            pass
        screen.motion = None
        self.hold_off()
        return True

    def _move_on(self, now: int) -> None:
        screen = self.screen
        if self._flow:
            return
        if screen.motion:
            if elapsed(now, self._due) >= 0:
                self._advance(screen, now)
        elif screen.working and not self._stale:
            self._stale = screen.work() or self._stale
            self._due = self.port.ticks()
        elif screen.backdrop.behind and not self._stale:
            for _ in screen.backdrop.behind:
                return
            screen.backdrop.behind = None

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
        if not screen.brisk:
            self.hold_off()

    def _doze(self, idle: int) -> None:
        """Dim the displays, and then put them out. Only a press lights them again."""
        if self.display.level != OLED_OFF:
            if idle >= SLEEP_MS and not self.saves.all_saved:
                self.later(self.saves.catch_up)  # weak cells recover once the displays are dark
            self.display.set_level(OLED_OFF if idle >= SLEEP_MS else OLED_DIM if idle >= DIM_MS else OLED_ON)

    def _draw(self) -> None:
        screen, display = self.screen, self.display
        now = self.port.ticks()
        if self._early >= 0 and (elapsed(now, self._early) > _EARLY_MS or self._fresh):
            self._early, self._stale = -1, True
            display.oled.clear(7, 1)
        if self._stale:
            self._stale = False
            self._pulsed = now
            screen.beat = 0
            display.flip(screen.flipped)
            display.dress(screen.cast)
            screen.draw(display.oled)
            screen.backdrop.light(display.cells)
            lights = display.lights
            lights.drawn, lights.behind = lights.drawn + 1 & 255, screen.backdrop is not screen
            if self._early >= 0:
                display.oled.text(7, tr("Too quick: press ignored"), bar=True)
        elif screen.period and display.level != OLED_OFF:
            late = elapsed(now, self._pulsed) - screen.period
            if late >= 0:
                self._pulsed = (now - late) & TICKS_MASK if late < screen.period else now
                screen.beat += 1
                screen.pulse(display.oled, display.cells)
        display.flush()
        if self._fresh:
            self._fresh = False
            self._keys.hold_off(self.port.ticks())

    def _tell(self, now: int) -> None:
        """Put any news of the saves or the hardware in front of the screen."""
        port, saves = self.port, self.saves
        if port.supply and port.supply.check(now, self.settings.nimh):
            self._stale = True
        if self.screen.motion or self._flow:
            return
        news = (tr("Storage"), saves.problem) if saves.problem else port.news()
        if news:
            saves.problem = ""
            self.show(Notice(self, self.screen, news[0], (news[1],)))

    def _sound(self) -> int:
        """Last of all, so that no picture or save waits for it. Gives the time until the next note."""
        sound, self.screen.sound = self.screen.sound, 0
        if sound and not self._flow and (self.settings.sound or sound == TEST):
            self.voice.play(sound, self.settings.sound != 1)
        return self.voice.sing()

    def _rest(self, now: int, sounding: bool) -> int:
        screen = self.screen
        wait = self._keys.deaf_for(self.port.ticks()) if self.deaf else _IDLE_MS
        if screen.motion:
            return max(0, min(wait, elapsed(self._due, self.port.ticks())))
        if self._occupied():
            return 0
        if self._untidy and not sounding:
            self._untidy = False
            self.port.tidy()
        if self.display.level == OLED_OFF:
            idle = elapsed(now, self._active)  # after some days this turns negative
            if self.port.supply and self.saves.all_saved and not 0 <= idle < OFF_MS:
                self.port.supply.switch_off()
            return wait
        if self._keys.repeating != NONE:
            wait = min(wait, FRAME)
        if screen.period:
            wait = min(wait, screen.period - elapsed(self.port.ticks(), self._pulsed))
        return max(0, wait)

    def _recover(self, error: Exception) -> None:
        """Drop the screen that failed and say so. The game is safe in the saves."""
        self.voice.hush()
        self.port.log(error)
        self._end_flows()
        self.display.raw = b""
        self.display.use(self.settings)
        kept = tr("Your game is kept.") + "\n" if self.saves.all_saved else ""
        text = "%s%s: %s" % (kept, type(error).__name__, str(error)[:60])
        self.show(Notice(self, self.screen, tr("Something went wrong"), (text,)))
