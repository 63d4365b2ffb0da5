"""The screens of a game with a house rule: those of its original, without the lesson and the puzzles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from glovebox_engine import catalog
from glovebox_engine.phrases import tr
from glovebox_firmware.screens.kit import Kit

if TYPE_CHECKING:
    from glovebox_firmware.screens.view import View


class HouseKit(Kit):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        about: Any = catalog.about(name)
        self._base = catalog.about(about.BASE)
        self._kit: Kit = catalog.load(self._base.screens()).KIT(name)

    def view(self, first: int) -> View:
        return self._kit.view(first)

    def option(self, option: str, values: Sequence[str]) -> tuple[str, Sequence[str], str]:
        is_usual = dict(self._base.rules().OPTIONS).get(option) == values
        return self._kit.option(option, values) if is_usual else super().option(option, values)

    def notes(self, option: str) -> Sequence[str]:
        return self._kit.notes(option) if option in dict(self._base.rules().OPTIONS) else ()

    def again(self, options: dict[str, str]) -> str:
        return self._kit.again(options)

    def rules(self, options: dict[str, str]) -> Sequence[str]:
        rest = tr("That is the house rule. Otherwise this is %s, whose rules follow.") % self._base.TITLE
        return list(super().rules(options)) + [rest] + list(self._kit.rules(options))


KIT = HouseKit
