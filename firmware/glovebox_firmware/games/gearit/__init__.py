"""GearIt on the box."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from glovebox_engine import catalog
from glovebox_firmware.screens.kit import Kit

if TYPE_CHECKING:
    from glovebox_firmware.screens.steps import Step
    from glovebox_firmware.screens.view import View


class GearItKit(Kit):
    TEACHES = PUZZLES = True

    def view(self, first: int) -> View:
        from glovebox_firmware.games.gearit.view import GearItView

        return GearItView(first)

    def notes(self, option: str) -> Sequence[str]:
        from glovebox_firmware.games.gearit.words import NOTES

        return NOTES[option]

    def pitch(self, options: dict[str, str]) -> str:
        cards = 40 * int(options["laps"])
        return ("A race of %d real cards" if options["deck"] == "real" else "A race through %d cards") % cards

    def again(self, options: dict[str, str]) -> str:
        return "Gather all 40 cards, and shuffle them." * (options["deck"] == "real")

    def advice(self, options: dict[str, str]) -> str:
        from glovebox_firmware.games.gearit.words import advice

        return advice(options)

    def rules(self, options: dict[str, str]) -> Sequence[str]:
        from glovebox_firmware.games.gearit.words import rules

        game: Any = catalog.rules(self.name)
        return rules(options, game.drop)

    def lesson(self) -> Sequence[Step]:
        from glovebox_firmware.games.gearit.lesson import STEPS

        return STEPS


KIT = GearItKit
