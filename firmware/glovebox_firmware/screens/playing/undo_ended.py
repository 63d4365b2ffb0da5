"""Taking back moves of a game that is over."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_firmware.referee import SavingReferee
from glovebox_firmware.screens.playing.undo import undo

if TYPE_CHECKING:
    from glovebox_firmware.screens.base import Screen, Shell


def undo_ended(app: Shell, parent: Screen) -> Screen:
    """A result that was rated cannot be taken back, so such a game goes on as a practice copy."""
    referee = SavingReferee(app.saves, app.port)

    def confirm(count: int) -> None:
        if referee.saved.can_rate() and referee.is_help(count):
            from glovebox_firmware.saves.practice import practice

            app.play(practice(referee.saved, count, 0))
            return
        referee.undo(count)
        app.later(referee.save)
        app.play(referee.saved)

    return undo(app, parent, referee, confirm)
