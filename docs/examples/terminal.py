"""A whole port: Glovebox in the serial terminal of any MicroPython board.

docs/ports.md says how to install it. The keys are 1 to 6, W, S, A and D for the arrows,
O for OK and B for BACK.
"""

import os
import select
import sys
import time

from glovebox_firmware.app import App
from glovebox_firmware.buttons import NONE
from glovebox_firmware.port import TICKS_MASK, Port
from glovebox_firmware.ports.board import TABLES
from glovebox_firmware.saves.files import FileStore

KEYS = "123456wsadob"
HALVES = (" ", "\u2580", "\u2584", "\u2588")  # two dots, one above the other


class Terminal(Port):
    def __init__(self):
        self.store = FileStore("saves")
        self._typed = select.poll()
        self._typed.register(sys.stdin, select.POLLIN)
        self._colours = b""
        print("\x1b[2J")

    def ticks(self):
        return time.ticks_ms() & TICKS_MASK

    def entropy(self):
        return int.from_bytes(os.urandom(4), "big") >> 2

    def next_press(self):
        return KEYS.find(sys.stdin.read(1)) if self._typed.poll(0) else NONE

    def held(self):
        return 0

    def wait(self, ms):
        self._typed.poll(ms)

    def set_oled(self, sh1106, flipped, level):
        pass

    def show_oled(self, pages, touched):
        for line in range(32):
            if touched >> line // 4 & 1:
                dots = "".join([HALVES[byte >> line % 4 * 2 & 3] for byte in pages[line // 4]])
                print("\x1b[%d;1H%s" % (line + 1, dots))
        return True

    def show_lights(self, lights):
        colours = lights.colours()
        if colours != self._colours:
            self._colours = colours
            for place in range(81):
                red, green, blue = (min(255, 4 * drive) for drive in colours[3 * place : 3 * place + 3])
                print(
                    "\x1b[%d;%dH\x1b[48;2;%d;%d;%dm  \x1b[m"
                    % (34 + place // 9, 1 + place % 9 * 2, red, green, blue)
                )

    def read_table(self, name, offset, into):
        with open(TABLES + name, "rb") as table:
            table.seek(offset)
            table.readinto(into)


App(Terminal()).run()
