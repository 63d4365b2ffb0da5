"""A person at the simulated device: presses buttons and reads the displays."""

import os
from pathlib import Path

from PIL import Image, ImageChops

from glovebox_engine import catalog, record
from glovebox_firmware.buttons import DOWN, OK, RIGHT
from glovebox_firmware.draw.colours import palette
from glovebox_firmware.draw.oled import columns, inverse
from glovebox_tools.languages.phrase import english
from glovebox_tools.simulator import runner, script
from glovebox_tools.simulator.autoplay import presses_for
from glovebox_tools.simulator.device import Device, as_saved
from glovebox_tools.simulator.picture import picture

DATA = Path(__file__).parents[1] / "data"
TILES = "game easypass\nb2 e2 c4 d4 b6 h6 c8 f8\n"


class Player(Device):
    def __init__(self, *args, **kwargs):
        self.pressed = []
        super().__init__(*args, **kwargs)

    def step(self):
        super().step()
        assert not self.app.display.oled.clipped

    def press(self, buttons):
        buttons = script.parse(buttons) if isinstance(buttons, str) else buttons
        self.pressed += buttons
        self._see()
        super().press(buttons)
        self.settle()
        return self

    def run(self, text, version=script.UNMARKED):
        runner.run(self, script.read(text, version=version))
        return self

    def tap(self, buttons):
        """Press without waiting for what follows."""
        for button in script.parse(buttons):
            self._see()
            self.port.presses.append(button)
            self.step()
        return self

    def _see(self):
        while self.app.deaf:
            self.step()

    def idle(self, ms):
        while ms > 0:
            wait = min(ms, max(1, self.app.step()))
            self.port.wait(wait)
            ms -= wait
        self.step()

    def reads(self, text):
        """Whether the OLED's pixels spell this, light on dark or dark on light."""
        strip = columns(text)[:-1]
        return strip in self.frames.oled or inverse(strip) in self.frames.oled

    def says(self, text):
        """The same for text of any size, which may run over lines."""
        return text in " ".join(self.app.display.oled.words())

    def setting(self, **values):
        vars(self.app.settings).update(values)
        self.app.display.use(self.app.settings)
        return self

    def double_tap(self, button, gap=150):
        """Press twice, this many milliseconds apart."""
        self.settle()
        self.port.presses += script.parse(button)
        for _ in range(gap):
            self.app.step()
            self.port.wait(1)
        self.port.presses += script.parse(button)
        self.settle()
        return self

    def watch_for(self, text):
        while not self.reads(text):
            assert self.app.busy, f"never saw {text!r}"
            self.step()
        return self

    def lit(self, colour):
        """The names of the cells that show a palette colour."""
        settings = self.app.settings
        rgb = tuple(palette(settings.colour_blind, settings.brightness)[colour * 3 : colour * 3 + 3])
        return {
            "abcdefghi"[at % 9] + str(at // 9 + 1) for at, led in enumerate(self.frames.leds) if led == rgb
        }

    def _go_to(self, label):
        for _ in self.app.screen.entries:
            shown = self.app.screen.entries[self.app.screen.at].label
            if english(shown).startswith(label):
                assert self.reads(label if shown == english(shown) else shown)
                return self.app.screen.entries[self.app.screen.at]
            self.press([DOWN])
        raise AssertionError(f"no {label!r} in this menu")

    def pick(self, *labels):
        for label in labels:
            self._go_to(label)
            self.press([OK])
        return self

    def read_on(self):
        while self.screen == "Notice":
            self.press([OK])
        return self

    def set(self, label, value):
        entry = self._go_to(label)
        return self.press([RIGHT] * ((entry.values.index(value) - entry.index) % len(entry.values)))

    def start(self, title, **choices):
        self.pick("Play " + title)
        self.set("Player 1", "left")
        for label, value in choices.items():
            self.set(label.capitalize(), value)
        return self.pick("Start").press("ok")

    def load(self, text, seats=(0, 0), seed=0):
        """Go on from a record, without waiting for what follows."""
        saved = as_saved(record.read(text), seed, seats)
        self.app.play(saved)
        self.step()
        return self

    def move(self, words):
        parse = catalog.part(self.app.screen.view.game.NAME, "notation").parse
        for word in words.split():
            self.press(presses_for(self.app, parse(word)))
        return self

    def power_cycle(self):
        return Player(self.port.store, seed=99)

    @property
    def match(self):
        return self.app.screen.referee.match

    @property
    def screen(self):
        return type(self.app.screen).__name__


def assert_picture(frames, path):
    """Compare with a baseline. GLOVEBOX_REDRAW=1 rewrites the baselines; look at them before committing."""
    drawn = picture(frames)
    if os.environ.get("GLOVEBOX_REDRAW"):
        drawn.save(path, optimize=True)
    with Image.open(path) as baseline:
        difference = ImageChops.difference(drawn, baseline.convert("RGB"))
    # The glow round the LEDs may be rounded differently by another Pillow.
    if max(high for _, high in difference.getextrema()) > 4:
        actual = path.with_suffix(".actual.png")
        drawn.save(actual)
        raise AssertionError(f"{actual} differs from {path.name} in {difference.getbbox()}")
