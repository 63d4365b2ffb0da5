"""The four boards and the two runtimes: what they are called and where they keep their files."""

import re
from dataclasses import dataclass

from glovebox_tools.errors import UserError

KIB = 1024
TITLES = {"micropython": "MicroPython", "circuitpython": "CircuitPython"}
OLDEST = {"micropython": (1, 24), "circuitpython": (9, 0)}

Version = tuple[int, int]


@dataclass(frozen=True)
class Board:
    title: str
    chip: str
    flash_size: int
    # For each runtime: its name for the board, and the start of its filesystem, which ends with the flash.
    ids: dict[str, str]
    files_at: dict[str, int]


BOARDS = {
    "pico": Board(
        "Pico",
        "RP2040",
        2048 * KIB,
        {"micropython": "RPI_PICO", "circuitpython": "raspberry_pi_pico"},
        {"micropython": 640 * KIB, "circuitpython": 1024 * KIB},
    ),
    "pico-w": Board(
        "Pico W",
        "RP2040",
        2048 * KIB,
        {"micropython": "RPI_PICO_W", "circuitpython": "raspberry_pi_pico_w"},
        {"micropython": 1200 * KIB, "circuitpython": 1540 * KIB},
    ),
    "pico2": Board(
        "Pico 2",
        "RP2350",
        4096 * KIB,
        {"micropython": "RPI_PICO2", "circuitpython": "raspberry_pi_pico2"},
        {"micropython": 1024 * KIB, "circuitpython": 1024 * KIB},
    ),
    "pico2-w": Board(
        "Pico 2 W",
        "RP2350",
        4096 * KIB,
        {"micropython": "RPI_PICO2_W", "circuitpython": "raspberry_pi_pico2_w"},
        {"micropython": 1536 * KIB, "circuitpython": 1540 * KIB},
    ),
}


@dataclass(frozen=True)
class Identity:
    """What a runtime says about itself. A part that it does not tell is None."""

    runtime: str | None
    version: Version | None
    board: str | None

    @classmethod
    def read(cls, text: str) -> "Identity":
        """From any text that holds a runtime's banner: its image, boot_out.txt or `sys.version`."""
        banner = re.search(r"((?:Micro|Circuit)Python) v?(\d+)\.(\d+)", text)
        model = re.search(r"Raspberry Pi Pico ?(2?) ?(W?) with ", text)
        return cls(
            banner[1].lower() if banner else None,
            (int(banner[2]), int(banner[3])) if banner else None,
            f"pico{model[1]}{'-w' if model[2] else ''}" if model else None,
        )

    def check(self, what: object, runtime: str | None, board: str | None, remedy: str) -> None:
        """Refuse a runtime that is too old, or that is not for the runtime and board asked for."""
        if runtime and self.runtime and runtime != self.runtime:
            raise UserError(f"{what} holds {TITLES[self.runtime]}, not {TITLES[runtime]}: {remedy}.")
        if board and self.board and board != self.board:
            found, wanted = BOARDS[self.board].title, BOARDS[board].title
            raise UserError(f"{what} holds the runtime for a {found}, not for a {wanted}: {remedy}.")
        if self.runtime and self.version and self.version < OLDEST[self.runtime]:
            has, needs = (f"{major}.{minor}" for major, minor in (self.version, OLDEST[self.runtime]))
            raise UserError(
                f"{what} holds {TITLES[self.runtime]} {has}, and Glovebox needs {needs} or later: {remedy}."
            )
