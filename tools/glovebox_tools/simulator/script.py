"""Button scripts: one format for tests, pictures and bug reports."""

from glovebox_firmware.buttons import NAMES
from glovebox_tools.errors import UserError


def parse(text: str, name: str = "the script") -> list[int]:
    buttons = []
    for number, line in enumerate(text.splitlines(), 1):
        for word in line.partition("#")[0].replace(",", " ").replace(";", " ").split():
            if word.lower() not in NAMES:
                raise UserError(f"{name}: line {number}, {word[:24]!r}: the buttons are {' '.join(NAMES)}.")
            buttons.append(NAMES.index(word.lower()))
    return buttons
