"""EasyPass on the box."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from glovebox_engine.phrases import tr
from glovebox_firmware.screens.kit import Kit

if TYPE_CHECKING:
    from glovebox_firmware.screens.steps import Demo, Step
    from glovebox_firmware.screens.view import View


class EasyPassKit(Kit):
    TEACHES = PUZZLES = True

    def view(self, first: int) -> View:
        from glovebox_firmware.games.easypass.view import EasyPassView

        return EasyPassView(first)

    def option(self, option: str, values: Sequence[str]) -> tuple[str, Sequence[str], str]:
        from glovebox_firmware.games.easypass.options import ROWS

        label, words, picture = ROWS[option]
        return label, words or values, picture

    def notes(self, option: str) -> Sequence[str]:
        from glovebox_firmware.games.easypass.options import NOTES

        return NOTES[option]

    def pitch(self, options: dict[str, str]) -> str:
        return tr("Drive three reds off to win")

    def advice(self, options: dict[str, str]) -> str:
        from glovebox_firmware.games.easypass.words import advice

        return advice(options)

    def rules(self, options: dict[str, str]) -> Sequence[str]:
        from glovebox_firmware.games.easypass.words import rules

        return rules(options)

    def credit(self) -> str:
        return tr("EasyPass was published in 2013 by the author of the Ludosoup blog.")

    def demo(self) -> Demo:
        from glovebox_firmware.games.easypass.demo import DEMO

        return DEMO

    def lesson(self) -> Sequence[Step]:
        from glovebox_firmware.games.easypass.lesson import STEPS

        return STEPS


KIT = EasyPassKit
