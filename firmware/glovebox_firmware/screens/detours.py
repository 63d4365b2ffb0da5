"""Ways to a screen that a box with little memory has no room for beside the one that leads to it.

Their flows are made here because a function keeps all of its module in memory.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine import catalog
from glovebox_firmware.screens.base import Waypoint

if TYPE_CHECKING:
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_firmware.screens.base import Screen, Shell


def learn_alone(app: Shell, module: str, parent: Screen, saved: SavedGame, at: int) -> None:
    """From looking back at this move. `module` names the one that has `look_back`."""

    def back() -> Screen:
        screen: Screen = catalog.load(module).look_back(app, parent, saved, at)
        return screen

    def lessons() -> Screen:
        from glovebox_firmware.screens.coaching.mistakes import learn

        return learn(app, Waypoint(app, app.switch, back), saved)

    app.switch(lessons)


def undo_alone(app: Shell, saved: SavedGame) -> None:
    """From the result."""

    def flow() -> Screen:
        from glovebox_firmware.screens.playing.undo_ended import undo_ended

        return undo_ended(app, Waypoint(app, app.play, saved))

    app.switch(flow)


def go_to_cup(app: Shell, key: int) -> None:
    """A cup's menu loads a game's rules to seat its players, so every other flow ends first."""

    def flow() -> Screen:
        from glovebox_firmware.screens.family.cup import open_cup

        return open_cup(app, key)

    app.switch(flow)
