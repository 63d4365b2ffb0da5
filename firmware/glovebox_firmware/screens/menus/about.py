"""The version, and who made the games."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine import catalog
from glovebox_engine.phrases import tr
from glovebox_firmware import VERSION
from glovebox_firmware.screens.kit import kit_for
from glovebox_firmware.screens.notice import Notice

if TYPE_CHECKING:
    from glovebox_firmware.screens.base import Screen, Shell


def about(app: Shell, parent: Screen) -> Screen:
    own = (
        tr("Glovebox %s is free software, under the MIT licence. Its translations are model-made.") % VERSION
    )
    credits = [kit_for(name).credit() for name in catalog.NAMES]
    return Notice(app, parent, tr("About"), [own] + [credit for credit in credits if credit])
