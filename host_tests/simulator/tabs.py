"""A person at the page, in a real browser, beside a twin on CPython that says what should show."""

import time

from glovebox_firmware.buttons import NAMES
from simulator.twin import Twin

KEYS = dict(
    zip(NAMES, [*"123456", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter", "Escape"], strict=True)
)
PATIENCE_S = 40
_BLINK_MS = 1500
_BEZEL = 6
# Reads the canvas and the lights back, and compares them with each picture of a blink.
_SHOWS = """(pictures) => {
    if (document.getElementById("device").ariaBusy !== "false") return false;
    const { data } = document.getElementById("oled").getContext("2d").getImageData(0, 0, 128, 64);
    const pages = new Uint8Array(1024);
    for (let y = 0; y < 64; y++) {
        for (let x = 0; x < 128; x++) if (data[(y * 128 + x) * 4]) pages[(y >> 3) * 128 + x] |= 1 << (y & 7);
    }
    const oled = btoa(String.fromCharCode(...pages));
    const leds = [...document.querySelectorAll("#matrix div")];
    return pictures.includes(oled + leds.map((led) => led.style.color || "rgb(0, 0, 0)").join(""));
}"""


class Tab:
    def __init__(self, page):
        self.page = page
        self.twin = Twin()

    def rest(self):
        self.page.wait_for_selector("#device:not(.stopped)[aria-busy=false]")
        return self

    def expect(self):
        """Wait until the page rests showing the twin's frames, to the last pixel and light."""
        pictures = {
            state["oled"] + "".join(f"rgb{led}" for led in state["leds"])
            for state in self.twin.idle(_BLINK_MS)
        }
        self.until(_SHOWS, list(pictures))
        return self

    def until(self, function, argument=None):
        # Playwright's own wait needs eval, which the page's security policy forbids.
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            if self.page.evaluate(function, argument):
                return
            self.page.wait_for_timeout(100)
        raise AssertionError(f"the page shows {self.words!r}, and its twin {self.twin.state()['words']}")

    @property
    def words(self):
        return self.page.get_attribute("#oled", "aria-label")

    def touch(self, *texts):
        """Tap buttons, cells and lines with a finger, and have the twin hear the same."""
        for text in texts:
            kind, _, number = text.partition(" ")
            if kind == "spot":
                line, x = map(int, number.split())
                self._tap("#oled", (line + 0.5) / 8, (x + 0.5) / 128, _BEZEL)
            elif kind == "piece":
                self._tap(f"#pieces div:nth-child({int(number) + 1})")
            elif kind == "cell":
                self._tap(f"#matrix div:nth-child({int(number) + 1})")
            else:
                self._tap(f'[data-name="{text}"]')
            self.twin.do(text)
            self.expect()
        return self

    def pick(self, *lines):
        for words in lines:
            self.touch(self.twin.line_of(words))
        return self

    def type(self, *names):
        for name in names:
            self.page.keyboard.press(KEYS[name])
            self.twin.do(name)
            self.expect()
        return self

    def follow(self, fragment):
        """Follow a link that needs no question, and put its message away."""
        self.page.evaluate("(fragment) => { location.hash = fragment }", fragment)
        self.twin.ask("open", fragment=fragment)
        self.page.tap("#toast")
        return self.expect()

    def restarted(self):
        """The box has started again on its saves."""
        self.twin = Twin(self.twin.port.store)
        return self.expect()

    def says(self, where, words):
        self.page.locator(where, has_text=words).wait_for()

    def offer(self, name, text):
        self.page.tap("#open-record")
        with self.page.expect_file_chooser() as chooser:
            self.page.tap("#choose-file")
        data = text if isinstance(text, bytes) else text.encode()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})

    def download(self, control):
        self.page.tap("#show-games")
        with self.page.expect_download() as download:
            self.page.tap(control)
        self.page.keyboard.press("Escape")
        return download.value.path()

    def _tap(self, selector, down=0.5, across=0.5, edge=0):
        box = self.page.locator(selector).bounding_box()
        width, height = box["width"] - 2 * edge, box["height"] - 2 * edge
        self.page.touchscreen.tap(box["x"] + edge + width * across, box["y"] + edge + height * down)
