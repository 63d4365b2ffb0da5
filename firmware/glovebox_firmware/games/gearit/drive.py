"""Shows a GearIt move happening: cards turning over, cars driving them, lines dropping, and spins."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from glovebox_engine.game import DECK
from glovebox_engine.gearit.rules import DROPPED, DROVE, LAP, LIMIT, GearIt, points
from glovebox_engine.phrases import tr
from glovebox_firmware.draw.colours import PLAYER, TRAIL, WHITE
from glovebox_firmware.games.gearit import cards, sprites
from glovebox_firmware.screens.base import FRAME
from glovebox_firmware.sounds import CARD, ENGINE, SKID

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.games.gearit.race import Race
    from glovebox_firmware.referee import Played

SPIN_FRAMES: Final = 48
_CAR: Final = 23  # the sprite's width
_SPOKES = (1, 10, 9, 8)  # steps from the centre cell, clockwise

# Each frame is the car that it is about, what is happening, the spin's frame or -1, and the time to show it.
# A frame's sound is left in the race.
if TYPE_CHECKING:
    Frames = Iterator[tuple[int, str, int, int]]


def frames(race: Race, played: Played) -> Frames:
    before = played.before
    assert isinstance(before, GearIt)
    race.picking = -1
    if before.to_move == DECK:
        yield from _turn_over(race, before.driver, before.drawn)
    else:
        car = before.to_move - 1
        race.gear[car], race.sound = played.move, ENGINE + played.move
        race.shifted = [car == 0 or car != before.leader, car == 1 or car != before.leader]
        if car != before.leader:
            yield car, tr("P%d takes gear %d") % (car + 1, played.move), -1, 450
    for event, car, line in played.trace:
        if event == DROVE:
            yield from _drive(race, car, line)
        elif event == DROPPED:
            yield from _drop(race, car, line)
        else:
            race.spun, race.sound = car, SKID
            for frame in range(SPIN_FRAMES + 1):
                yield car, tr("P%d spins!") % (car + 1), frame, FRAME if frame < SPIN_FRAMES else 500


def _turn_over(race: Race, car: int, at: int) -> Frames:
    race.follow(race.game.target[car])
    race.start = min(race.start, at - 1)
    if at and at % LAP == 0 and not race.game.real:
        yield car, tr("New lap: reshuffled"), -1, 700
    race.turned, race.sound = at, CARD
    for width in (11, 5, -5, -11):
        race.turning, race.drawn = abs(width), at + (width < 0)
        yield car, tr("P%d drives") % (car + 1), -1, FRAME
    race.turning = 0


def _drive(race: Race, car: int, line: int) -> Frames:
    """Move a car onto its next card."""
    at = race.position[car]
    card = race.game.track[at]
    race.start = min(race.start, at)
    race.follow(at + 1)
    passes = car != race.leader and at >= race.position[1 - car]
    status = (tr("P%d overtakes: %s") if passes else tr("P%d drives %s")) % (car + 1, cards.name(card))
    if points(card):
        status += " +%d" % (line - race.line[car])
    race.position[car], race.line[car] = at + 1, line
    if passes:
        race.leader = car
    yield car, status, -1, 600 if points(card) or passes else 200


def _drop(race: Race, car: int, line: int) -> Frames:
    start = race.line[car]
    if start > LIMIT:
        race.sound = SKID
        yield car, tr("P%d slides out to %d!") % (car + 1, start), -1, 900
    while race.line[car] > line:
        race.line[car] -= 1
        yield car, tr("P%d's line drops to %d") % (car + 1, race.line[car]), -1, 350 if start > LIMIT else 130
    if start > LIMIT >= line:
        yield car, tr("P%d holds on at %d!") % (car + 1, line), -1, 800


def draw_spin(oled: Oled, top: int, frame: int) -> None:
    """A car slews across three pages, ever slower, and leaves two crossing skid marks."""
    travel = 104 - 104 * (SPIN_FRAMES - frame) ** 2 // SPIN_FRAMES**2
    skid = (b"\x81\x81\x42\x42\x24\x18\x18\x24\x42\x42" * 11)[:travel]
    for page in range(3):
        start = ((travel // 5 & 7) * 3 + page) * _CAR
        strip = sprites.CAR[start : start + _CAR]
        oled.put(top + page, 0, (skid if page == 1 else bytes(travel)) + strip + bytes(105 - travel))


def light_spin(cells: bytearray, frame: int, car: int) -> None:
    """A turning bar, with a fading one behind it."""
    cells[:] = bytes(81)
    angle = 20 - 20 * (SPIN_FRAMES - frame) ** 2 // SPIN_FRAMES**2
    for step, colour in ((_SPOKES[angle - 1 & 3], TRAIL + car), (_SPOKES[angle & 3], PLAYER + car)):
        for reach in range(-4, 5):
            cells[40 + reach * step] = colour
    cells[40] = WHITE
