"""A stored game as a row of a list, and the note under it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine import catalog
from glovebox_engine.opponent import LADDER
from glovebox_firmware.saves.saved import DAMAGED, DRAWN

if TYPE_CHECKING:
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_firmware.screens.base import Shell

_ROW, _NOTE = 116, 127  # columns


def describe(app: Shell, saved: SavedGame) -> tuple[str, str]:
    name, winner, cast = catalog.name_of(saved.game), saved.winner, app.cast_of(saved)
    you = 0 if cast else saved.lone_person()
    if saved.flags & DAMAGED:
        result = "damaged"
    elif winner in (0, DRAWN):
        result = "drawn" if winner else "unfinished"
    else:
        result = "you won" if you == winner else "you lost" if you else "P%d won" % winner
    label = "%d %s: %s" % (saved.label, catalog.title(name)[:8] if name else "?", result)
    level, count = max(saved.seats), saved.length()
    against = "P1 v P2" if cast else "2 computers" if level else "2 people"
    if you and level in LADDER:
        against = "v level %d" % (LADDER.index(level) + 1)
    note = "%d move%s, %s" % (count, "" if count == 1 else "s", against)
    if cast:
        label, note = cast.named(label, _ROW), cast.named(note, _NOTE)
    return label, note if saved.game >= 0 else ""
