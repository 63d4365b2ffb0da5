"""EasyPass's words on the OLED: the score, the last move, and what the cursor is on."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine.easypass.rules import RED, cell_name
from glovebox_engine.phrases import tr, trc, trn
from glovebox_firmware.draw.symbols import ARROWS, EMPTY, FLAG, FULL
from glovebox_firmware.games.easypass.plan import facing

if TYPE_CHECKING:
    from glovebox_engine.easypass.rules import EasyPass
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.games.easypass.picker import Picker

_PANEL: Final = 78  # where the right-hand panel begins
_MOST_FACES: Final = 10  # that fit two lines with an arrow each; there can be 16


def draw_panel(oled: Oled, game: EasyPass, choice: Picker | None, turns: int, last: tuple[str, str]) -> None:
    """Beside the plan. `last` is who moved last, and how."""
    what, how = _describe(choice, turns) if choice else ("", "")
    rows = [("P%d" % player, reds(game, player)) for player in (1, 2)]
    rows += [(last[0] and tr("Last: %s") % last[0], ""), (last[1], ""), (what, ""), (how, "")]
    for row, (left, right) in enumerate(rows):
        oled.text(1 + row, left, right, row > 3 and bool(choice), _PANEL, 128 - _PANEL)


def draw_large(oled: Oled, game: EasyPass, choice: Picker | None, turns: int, last: str) -> None:
    faces = [(cell_name(cell), facing(game, cell)) for cell, car in enumerate(game.cars) if car]
    words = [name + ARROWS[way + turns & 3] for name, way in faces if way >= 0]
    if len(words) > _MOST_FACES:  # each arrow once, and then its cars
        words = [
            ARROWS[way + turns & 3] + " ".join([name for name, its in faces if its == way])
            for way in range(3)
        ]
        words = [word for word in words if word[1:]]
    elif words:
        words.insert(0, trn("Car", "Cars", len(words)))
    entering = choice and choice.queue >= 0
    oled.headline(2, large_words(choice) if choice else last)
    oled.headline(4, " ".join(words))
    waiting = tr("%d in queue") % game.queues[choice.queue] if choice and entering else ""
    oled.text(6, "P1 %s P2 %s" % (reds(game, 1), reds(game, 2)), waiting)


def large_words(choice: Picker) -> str:
    if choice.laying:
        return tr("Gap at %s") % cell_name(choice.at)
    if choice.spaces:
        return tr("Go %d to %s") % (choice.spaces, cell_name(choice.path[choice.spaces - 1]))
    if choice.queue >= 0:
        return tr("New %s %s") % (_colour(choice), cell_name(choice.at))
    return _colour(choice) + " " + cell_name(choice.at)


def reds(game: EasyPass, player: int) -> str:
    scored = game.score[player - 1]
    return FULL * scored + EMPTY * (game.reds_to_win - scored)


def _colour(choice: Picker) -> str:
    return trc("car", "red") if choice.game.colour(choice.source()) == RED else trc("car", "blue")


def _describe(choice: Picker, turns: int) -> tuple[str, str]:
    """What is at the cursor, and where it would go."""
    name = cell_name(choice.at)
    if choice.laying:
        return tr("Open a gap"), trc("cell", "at %s") % name
    colour, reach, off = _colour(choice), len(choice.path), choice.path[-1] % 9 == 8
    if choice.spaces:
        go = tr("New %s %d") % (colour, choice.spaces) if choice.queue >= 0 else tr("Go %d") % choice.spaces
        if choice.spaces == reach and off:
            return go, tr("off the end")
        if choice.spaces == reach < 4:
            return tr("Go %d, then") % choice.spaces if choice.queue < 0 else go, tr("blocked")
        return go, tr("to %s") % cell_name(choice.path[choice.spaces - 1])
    arrows = "".join([ARROWS[way + turns & 3] for way in choice.ways()]) + FLAG * off
    if choice.queue >= 0:
        short = trc("short", "red") if choice.game.colour(choice.source()) == RED else trc("short", "blue")
        return tr("Enter at %s") % name, short + " " + arrows
    return tr("%s on %s") % (colour, name), arrows
