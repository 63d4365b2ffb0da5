"""Shrinking must change no behaviour. app/test_micropython.py plays whole games on the shrunk firmware."""

import subprocess
import sys

import pytest

from chip.fakes import fill
from glovebox_tools.chip.shrink import shrink, shrink_driver
from glovebox_tools.chip.strip import chip_files

LIMITS = "FAST = 6\nSLOW = -1\nSPAN = FAST - SLOW\nNAME = 'car'\n"
BASE = """
class Vehicle:
    def __init__(self, wheels):
        self.wheels = wheels
    def describe(self):
        raise NotImplementedError
"""
PROGRAMS = {
    "constants across modules": "from limits import SPAN, SLOW\nprint(SPAN, SLOW ** 2, 3 - SLOW)",
    "constants through a module": "import parts.limits\nfrom parts import limits\nprint(limits.NAME)",
    "keyword arguments": "def shift(gear, steps=1):\n return gear + steps\nprint(shift(2, steps=3))",
    "closures": "def outer(first):\n total = 1\n return lambda a: a + first * total\nprint(outer(2)(5))",
    "getattr": "class A:\n def __init__(self):\n  self.speed = 4\nprint(getattr(A(), 'speed'))",
    "a built-in method name": "class A:\n def append(self):\n  return [1].count(1)\nprint(A().append())",
    "inheritance": (
        "from base import Vehicle\nclass Car(Vehicle):\n def describe(self):\n  self.doors = 5\n"
        "  return self.wheels, self.doors\nprint(Car(4).describe())"
    ),
    "a caught error": "def f(x):\n try:\n  1 // x\n except Exception as a:\n  return x, type(a)\nprint(f(0))",
}


def output(folder, files, program="import main"):
    return subprocess.check_output([sys.executable, "-S", "-c", program], cwd=fill(folder, files), text=True)


@pytest.mark.parametrize("program", PROGRAMS.values(), ids=PROGRAMS)
def test_a_program_prints_the_same(program, tmp_path):
    sources = {"main.py": program, "base.py": BASE, "limits.py": LIMITS, "parts/limits.py": LIMITS}
    files = {name: source.encode() for name, source in sources.items()}
    small = shrink(files)
    assert sum(map(len, small.values())) < sum(map(len, files.values()))
    assert output(tmp_path / "small", small) == output(tmp_path / "plain", files) != ""


def test_a_passing_screens_words_are_the_same_but_not_literals(tmp_path):
    small = shrink({"lesson.py": b"print('Gear %d' % 2, f'{3} cars', '')"})
    assert b"b'Gear %d'" in small["lesson.py"]
    assert output(tmp_path, small, "import lesson") == "Gear 2 3 cars \n"


def test_the_public_engine_keeps_its_names(micropython, tmp_path):
    program = """
from glovebox_engine import catalog, record
from glovebox_engine.game import DECK, IllegalMove
from glovebox_engine.match import Match
match = Match("gearit", options={"laps": "2"}, seed=7, moves=[3, 2])
match.play(move=match.next_card())
game = record.read(record.write(match)).game
print(game.to_move == DECK, game.winner, len(game.legal_moves()), catalog.title("gearit"))
"""
    folder = fill(tmp_path, shrink(dict(chip_files("micropython"))))
    assert (
        subprocess.check_output([micropython, "-c", program], cwd=folder, text=True) == "True 0 39 GearIt\n"
    )


def test_a_driver_keeps_its_interface_and_loses_its_spi_half():
    source = "SET = 0xAE\nclass I2C:\n def off(self, wait=0):\n  return SET | wait\nclass Oled_SPI:\n pass\n"
    names = {}
    exec(shrink_driver(source), names)
    assert names["I2C"]().off(wait=1) == 0xAF
    assert not {"SET", "Oled_SPI"} & set(names)
