"""GearIt on the box."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from glovebox_engine import catalog
from glovebox_engine.phrases import tr
from glovebox_firmware.screens.kit import Kit

if TYPE_CHECKING:
    from glovebox_firmware.screens.steps import Demo, Step
    from glovebox_firmware.screens.view import View


class GearItKit(Kit):
    TEACHES = PUZZLES = True

    def view(self, first: int) -> View:
        from glovebox_firmware.games.gearit.view import GearItView

        return GearItView(first)

    def option(self, option: str, values: Sequence[str]) -> tuple[str, Sequence[str], str]:
        from glovebox_firmware.games.gearit.options import ROWS

        label, words, picture = ROWS[option]
        return label, words or values, picture

    def notes(self, option: str) -> Sequence[str]:
        from glovebox_firmware.games.gearit.options import NOTES

        return NOTES[option]

    def pitch(self, options: dict[str, str]) -> str:
        cards = 40 * int(options["laps"])
        return (
            tr("A race of %d real cards") if options["deck"] == "real" else tr("A race through %d cards")
        ) % cards

    def again(self, options: dict[str, str]) -> str:
        return tr("Gather all 40 cards, and shuffle them.") * (options["deck"] == "real")

    def advice(self, options: dict[str, str]) -> str:
        from glovebox_firmware.games.gearit.words import advice

        return advice(options)

    def rules(self, options: dict[str, str]) -> Sequence[str]:
        from glovebox_firmware.games.gearit.words import rules

        game: Any = catalog.rules(self.name)
        return rules(options, game.drop)

    def credit(self) -> str:
        return tr("GearIt is by Mark Ainsworth, who published it on the Board Game Designers Forum.")

    def demo(self) -> Demo:
        from glovebox_firmware.games.gearit.demo import DEMO

        return DEMO

    def lesson(self) -> Sequence[Step]:
        from glovebox_firmware.games.gearit.lesson import STEPS

        return STEPS


KIT = GearItKit
