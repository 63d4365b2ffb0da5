"""The masher on the emulated chip: real interrupts, flash and I2C, and far fewer presses."""

import random
import re
from binascii import crc32

from tqdm import tqdm

from glovebox_firmware.buttons import BACK, DOWN, LEFT, OK, RIGHT, UP
from glovebox_firmware.draw.oled import columns, inverse
from glovebox_firmware.draw.symbols import TO_RIGHT
from glovebox_firmware.ports.power import light_limit
from glovebox_firmware.saves.saves import Saves
from glovebox_tools.emulator import tour
from glovebox_tools.emulator.chip import ChipError, expect
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.oled import MIRRORED
from glovebox_tools.emulator.rig import ERASE_MS
from glovebox_tools.emulator.saved import nearly_full
from glovebox_tools.emulator.stored import saves_in
from glovebox_tools.emulator.twins import on_each_port, prepared_rig
from glovebox_tools.emulator.ways import EXITS

_MOOD = (0, 1, 2, 3, 0, 1, 2, 3, 4, 5, UP, DOWN, LEFT, RIGHT, OK, OK, OK, OK, BACK)
_POWER_CUTS = 5
_LONGEST_MENU = 16
_WAYS_OUT = 30
_ROOM = 24  # bytes left in the log at first, so that the box has to begin a new one while it is mashed
# Whenever the app falls idle, it says whether a save has been refused, and which moves it has in memory.
# The app also tidies as it opens a screen, before that turn's save, so the report waits for the turn's end.
_PROBE = """\
from binascii import crc32
from {module} import Saves
def load(saves, store, plain=Saves.__init__):
    plain(saves, store)
    due = []
    def tidy(plain=type(port).tidy):
        due.append(1)
        plain(port)
    def wait(ms, plain=type(port).wait):
        if due:
            due.clear()
            game = saves.current
            refused = not (saves.all_saved or saves.crowded)
            print("saves", int(refused), game.number if game else 0, crc32(game.moves) if game else 0)
        plain(port, ms)
    port.tidy, port.wait = tidy, wait
Saves.__init__ = load
"""


def probe(build: Build) -> str:
    """The code for `Build.probed`. It is added after the build, so it must use the board's module names."""
    return on_each_port(build.runtime, _PROBE.format(module=build.module(Saves.__module__)))


class EmulatedMasher:
    """It has no simulator beside it, so it finds its way by reading the OLED."""

    def __init__(self, build: Build, seed: int) -> None:
        self._random = random.Random(seed)
        self._build = build
        probed = build.probed(probe(build))
        prepared = prepared_rig(probed, nearly_full(tour.tour_log("easypass"), _ROOM))
        self._rig = build.rig(prepared.flash, erase_ms=ERASE_MS)
        self.counts = dict.fromkeys(
            ("presses", "screens set out for", "checks of the saves", "power cuts", "OLED faults"), 0
        )

    def run(self, presses: int) -> None:
        """Go to every screen in one boot, mashing at each, and then to a few more with power cuts."""
        paths = tour.itinerary("easypass")
        visits = paths + self._random.sample(paths, _POWER_CUTS)
        with tqdm(total=presses, unit=" presses", disable=None) as bar:
            for visit, path in enumerate(visits):
                self._go_home()
                self._follow(path)
                while self.counts["presses"] < presses * (visit + 1) // len(visits):
                    self._mash()
                    bar.update()
                self._check()
                if visit >= len(paths):
                    self._cut()
        self._go_home()
        self._check()

    def _tap(self, button: int) -> None:
        self._rig.press(button)
        rest = self._rig.rest if button in (UP, DOWN) else self._rig.settle
        rest(quiet_ms=40, limit_ms=120_000)

    def _reads(self, text: str) -> bool:
        """Whichever way up the screen is."""
        strip, upright = columns(text)[:-1], self._rig.oled.picture()
        turned = upright[::-1].translate(MIRRORED)
        return any(ink in picture for ink in (strip, inverse(strip)) for picture in (upright, turned))

    def _point_at(self, *labels: str) -> bool:
        """Whether the menu has such a row."""
        for _ in range(_LONGEST_MENU):
            if any(self._reads(f"{TO_RIGHT} {label}") for label in labels):
                return True
            self._tap(UP)
        return False

    def _follow(self, path: tour.Path) -> None:
        """As far as it still goes: mashing changes the saves, and so the menus."""
        self.counts["screens set out for"] += 1
        for button, label, _ in path:
            if label and not self._point_at("Continue" if label.startswith("Continue") else label):
                self._tap(DOWN)
            if button != tour.PLAY_ON:
                self._tap(button)

    def _mash(self) -> None:
        rig, chance = self._rig, self._random
        unplugged = chance.random() < 0.03
        if unplugged:
            self.counts["OLED faults"] += 1
            rig.plug_oled(False)
        chord = chance.sample(range(12), 2) if chance.random() < 0.1 else [chance.choice(_MOOD)]
        for down, ms in (
            (True, chance.choice((15, 40, 40, 80, 220, 700))),
            (False, chance.choice((20, 60, 400, 400, 600))),
        ):
            for button in chord:
                rig.set_button(button, down, chance.randrange(4))
            rig.run(ms)
        if unplugged:
            rig.run(300)  # the port is only sure to notice an OLED that is gone for a quarter of a second
            rig.plug_oled(True)
            rig.run_until(lambda: rig.oled.lit, "the OLED to be found again")
        self.counts["presses"] += 1

    def _go_home(self) -> None:
        self._rig.run_until(lambda: self._rig.oled.lit, "the OLED")
        for _ in range(_WAYS_OUT):
            self._tap(BACK)
            if self._reads("GLOVEBOX"):
                return
            if any(self._reads(label) for label in EXITS) or self._reads("Paused"):
                self._point_at(*EXITS)
                self._tap(OK)
        raise ChipError("There is no way home.")

    def _check(self) -> None:
        rig = self._rig
        rig.settle(quiet_ms=40, limit_ms=120_000)
        said = rig.serial.received.decode(errors="replace")
        if failure := re.search(r"(?s)(Traceback|Uncaught).{0,900}", said):
            raise ChipError(f"The app failed: {failure[0]!r}")
        light = max(sum(transfer.data) for transfer in rig.led_wire.transfers)
        expect(light <= light_limit(81), "A frame was over the current limit.")
        reports = re.findall(r"saves (\d) (\d+) (\d+)", said)
        expect(not any(refused == "1" for refused, _, _ in reports), "A save was refused.")
        stored = self._stored().current
        in_flash = (stored.number, crc32(stored.moves)) if stored else (0, 0)
        expect(in_flash == tuple(map(int, reports[-1][1:])), "A power cut now would lose moves.")
        self.counts["checks of the saves"] += 1

    def _stored(self) -> Saves:
        return saves_in(self._build, self._rig.flash)

    def _cut(self) -> None:
        self.counts["power cuts"] += 1
        self._rig.power_cycle()
        saves = self._stored()
        if not (saves.current and saves.settings.confirmed):
            raise ChipError("A power cut lost the saves.")
        saves.current.match()  # raises if any move is illegal
        self._rig.settle()
