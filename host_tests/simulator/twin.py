"""The page's box on CPython, with a clock that never sleeps."""

from app.player import DATA
from glovebox_engine import catalog, record
from glovebox_firmware.buttons import NAMES
from glovebox_firmware.draw.oled import columns, inverse
from glovebox_firmware.saves.saved import SavedGame
from glovebox_tools.simulator.autoplay import presses_for
from glovebox_tools.simulator.device import memory_store
from glovebox_tools.simulator.port import SimulatorPort
from glovebox_tools.simulator.portable import links
from glovebox_tools.simulator.portable.box import Box

TILES = "game easypass\nb2 e2 c4 d4 b6 h6 c8 f8\n"
WON = (DATA / "records/easypass-won.txt").read_text()
RACE = "game gearit\ng3 g2 QS 7H KC\n"


def saved_game(text, seats=(0, 0), seed=5, first=0):
    match = record.read(text)
    match.seed = seed
    return SavedGame.of(match, seats, first)


def link(*args, side=0, names=("", ""), **kwargs):
    """By default it only shows the position, so that whoever opens it plays both sides."""
    return links.write(saved_game(*args, **kwargs), side, names)


class Twin(Box):
    def __init__(self, store=None, seed=0, runtime="micropython"):
        self.port = SimulatorPort(store or memory_store(), seed, runtime)
        super().__init__(self.port)
        self.settle()

    @property
    def current(self):
        return self.app.saves.current

    def settle(self):
        wait = self.step()
        while self._busy():
            self.port.wait(wait)
            wait = self.step()
        assert not self.port.errors

    def idle(self, ms):
        """Let time pass. Gives each state on the way."""
        states = [self.state()]
        while ms > 0:
            wait = max(1, self.step())
            if self.changed():
                states.append(self.state())
            self.port.wait(wait)
            ms -= wait
        return states

    def do(self, *texts):
        for text in texts:
            self.hear(text)
            self.settle()

    def ask(self, ask, **request):
        reply = self.answer({"ask": ask, **request})
        self.settle()
        return reply

    def line_of(self, words):
        """The tap on these words."""
        strip = columns(words)[:-1]
        at = max(self.port.oled.find(strip), self.port.oled.find(inverse(strip)))
        assert at >= 0, f"no {words!r} in {self.state()['words']}"
        return f"spot {at // 128} {at % 128 + len(strip) // 2}"

    def says(self, words):
        return words in " ".join(self.state()["words"])

    def pick(self, *lines):
        for words in lines:
            self.do(self.line_of(words))
        return self

    def move(self, words):
        for word in words.split():
            move = catalog.part(self.app.screen.view.game.NAME, "notation").parse(word)
            self.do(*(NAMES[button] for button in presses_for(self.app, move)))
        return self
