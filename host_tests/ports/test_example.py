"""The manual's own port, run by desktop MicroPython."""

import shutil
import subprocess
from pathlib import Path

from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.saves.saves import Saves

EXAMPLE = Path(__file__).parents[2] / "docs/examples/terminal.py"
# Presses OK on the first screen, once it has been seen, and stops when the next is saved.
PLAY = """
import sys, os
from glovebox_firmware.app import App
def run(app):
    while app.busy:
        app.port.wait(app.step())
    print("PRESS")
    while not app.settings.confirmed or app.busy:
        app.port.wait(app.step())
App.run = run
import terminal
"""


def test_the_terminal_port_draws_takes_a_key_and_saves(micropython, chip_tree, tmp_path):
    shutil.copy(EXAMPLE, tmp_path)
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(
        [micropython, "-c", PLAY], cwd=tmp_path, env={"MICROPYPATH": f".:{chip_tree}:.frozen"}, **options
    ) as box:
        first = "".join(iter(lambda: box.stdout.readline().removesuffix("PRESS\n"), ""))
        box.stdin.write("o")
        box.stdin.flush()
        second = box.stdout.read()
    assert box.returncode == 0 and "\u2588" in first and "\x1b[48;2;255;0;0m" in first and "\u2588" in second
    assert Saves(FileStore(str(tmp_path / "saves"))).settings.confirmed
