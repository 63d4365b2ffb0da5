"""Makes a `Cast` from the saves. It is not kept in memory beside a game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine.opponent import level_name
from glovebox_engine.phrases import tr
from glovebox_firmware.draw.colours import PLAYER, palette
from glovebox_firmware.draw.letters import capital
from glovebox_firmware.saves.saved import FAMILY, FRIEND, VISITOR
from glovebox_firmware.screens.cast import Cast

if TYPE_CHECKING:
    from glovebox_firmware.saves.saves import Saves

# R, G and B at the middle brightness. None is the red or the blue of EasyPass's cars.
_COLOURS = bytes((
    64, 44, 0,  52, 0, 60,  0, 50, 56,  76, 24, 0,  80, 18, 36,  38, 64, 0,  36, 26, 72,  14, 64, 30,
))  # fmt: skip
_WARM = (0, 3, 5)


def name_of(saves: Saves, level: int, id: int) -> str:
    if level:
        return capital(level_name(level))
    if id == FRIEND:
        return tr("Friend")
    return saves.note(FAMILY, id)[4:].decode() or (
        tr("Guest %d") % (id - VISITOR + 1) if id >= VISITOR else tr("Guest")
    )


def cast(saves: Saves, seats: tuple[int, int], ids: tuple[int, ...]) -> Cast:
    own = [saves.note(FAMILY, id)[:3] for id in ids]
    senior = int((ids[1] or 255) < (ids[0] or 255))  # who keeps a colour that both have
    # The colour-blind set has only two, so there each always has the same one of those.
    pair = palette(1, 2)[3 * PLAYER :]
    colours = _colours(own, senior), b"".join([pair[3 * (at ^ senior) :][:3] for at in range(4)])
    return Cast((name_of(saves, seats[0], ids[0]), name_of(saves, seats[1], ids[1])), own, colours)


def _colours(own: list[bytes], senior: int) -> bytes:
    first, second = [own[at][0] if own[at] else -1 for at in (senior, 1 - senior)]
    first = first if first >= 0 else int(second in _WARM)
    second = second if second not in (-1, first) else int(first in _WARM)
    one, two = (second, first) if senior else (first, second)
    bright = _COLOURS[3 * one : 3 * one + 3] + _COLOURS[3 * two : 3 * two + 3]
    return bright + bytes([value * 2 // 9 for value in bright])
