"""A stored game as a row of a list, and the note under it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine import catalog
from glovebox_engine.opponent import LADDER
from glovebox_engine.phrases import tr, trn
from glovebox_firmware.saves.saved import DAMAGED, DRAWN

if TYPE_CHECKING:
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_firmware.screens.base import Shell

_ROW, _NOTE = 116, 127  # columns


def describe(app: Shell, saved: SavedGame) -> tuple[str, str]:
    name, winner, cast = catalog.name_of(saved.game), saved.winner, app.cast_of(saved)
    you = 0 if cast else saved.lone_person()
    if saved.flags & DAMAGED:
        result = tr("damaged")
    elif winner in (0, DRAWN):
        result = tr("drawn") if winner else tr("unfinished")
    else:
        result = tr("you won") if you == winner else tr("you lost") if you else tr("P%d won") % winner
    label = "%d %s: %s" % (saved.label, catalog.title(name)[:8] if name else "?", result)
    level, count = max(saved.seats), saved.length()
    against = tr("P1 v P2") if cast else tr("2 computers") if level else tr("2 people")
    if you and level in LADDER:
        against = tr("v level %d") % (LADDER.index(level) + 1)
    note = trn("%d move", "%d moves", count) % count + ", " + against
    if cast:
        label, note = cast.named(label, _ROW), cast.named(note, _NOTE)
    return label, note if saved.game >= 0 else ""
