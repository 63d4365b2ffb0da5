"""What the shell asks of a game's screens, and what a game gets if it brings none."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from glovebox_engine import catalog

if TYPE_CHECKING:
    from glovebox_firmware.screens.steps import Demo, Step
    from glovebox_firmware.screens.view import View


class Kit:
    """A subclass imports each part only when it is asked for."""

    TEACHES = False  # it has a lesson
    PUZZLES = False  # its Description has `puzzles`

    def __init__(self, name: str) -> None:
        self.name = name

    def view(self, first: int) -> View:
        """A new view, with Player 1 on this side: 0 left, 1 right."""
        from glovebox_firmware.screens.plain_view import PlainView

        return PlainView(first, self.name)

    def option(self, option: str, values: Sequence[str]) -> tuple[str, Sequence[str], str]:
        """An option's row: its label, the words for its values, and its picture if it has one."""
        return option[0].upper() + option[1:], values, ""

    def notes(self, option: str) -> Sequence[str]:
        """A line about an option, or one for each of its values."""
        return ()

    def pitch(self, options: dict[str, str]) -> str:
        """A line about the game that these options make."""
        return catalog.about(self.name).PITCH

    def again(self, options: dict[str, str]) -> str:
        """Anything that the players must do before a rematch, in three lines at most."""
        return ""

    def advice(self, options: dict[str, str]) -> str:
        """What to know as a game begins, in four lines at most."""
        return catalog.about(self.name).PITCH

    def rules(self, options: dict[str, str]) -> Sequence[str]:
        """The rules in force, as pages."""
        return (catalog.about(self.name).HELP or self.advice(options),)

    def credit(self) -> str:
        """Who made the game, as a page of About."""
        return ""

    def demo(self) -> Demo | None:
        """With none, the end of a game of random moves is shown."""
        return None

    def lesson(self) -> Sequence[Step]:
        raise NotImplementedError


def kit_for(name: str) -> Kit:
    screens = catalog.about(name).screens()
    kit: Kit = catalog.load(screens).KIT(name) if screens else Kit(name)
    return kit
