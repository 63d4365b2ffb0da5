"""GearIt on the page: the circuit, and inside it each car's racing line as a gauge."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine.gearit.rules import LIMIT
from glovebox_engine.phrases import tr, trc
from glovebox_firmware.draw.colours import PLAYER, RED, SOFT, TRAIL
from glovebox_firmware.draw.scene import ASPHALT, INK, VERGE, Scene, middle
from glovebox_firmware.draw.shapes import CAR, KIND, WAY
from glovebox_firmware.games.gearit import cards
from glovebox_firmware.games.gearit.circuit import RING
from glovebox_firmware.games.gearit.shapes import describe

if TYPE_CHECKING:
    from glovebox_firmware.games.gearit.race import Race

_STEP = 0.6  # the height of a point on a gauge
_FOOT = 5.95
_SPIN: Final = LIMIT + 1


def draw(scene: Scene, race: Race, cells: bytearray, first: int) -> None:
    """`cells` is the picture that `circuit.light` has drawn."""
    _circuit(scene, race, cells)
    scene.text((4, 1.5), tr("Racing line"), 0.4)
    for points in range(1, _SPIN + 1):
        scene.text((4, _FOOT - _STEP * (points - 1)), str(points), 0.36, RED if points == _SPIN else SOFT)
    for car in (0, 1):
        _gauge(scene, race, car, 5.3 if car ^ first else 2.7)
    game = race.game
    ahead = [cards.name(card) for card in game.track[min(race.position) : race.drawn]]
    scene.summary.append(tr("Face up, ahead of the trailer: %s.") % (", ".join(ahead) or tr("nothing")))


def _circuit(scene: Scene, race: Race, cells: bytearray) -> None:
    lap = [middle(cell) for cell in RING + RING[:1]]
    scene.block((4, 4), (9, 9), VERGE)
    scene.line(lap, ASPHALT, 0.96)
    scene.line(lap, INK, 0.03, 0.25, 0.25)
    for square in range(12):
        column, row = divmod(square, 4)
        scene.block(
            (3.76 + 0.24 * column, 0.24 * row - 0.36), (0.24, 0.24), VERGE if column + row & 1 else INK
        )
    scene.text((4, 0.8), tr("start and finish"), 0.28, SOFT)
    shapes, places = describe(cells), {}
    for at, cell in enumerate(RING):
        scene.words[cell] = tr("track") if at else tr("start and finish")
        if shapes[cell] & KIND == CAR:
            places[cells[cell] - PLAYER] = at
    if race.picking in places:
        onward = [RING[(places[race.picking] + step) % len(RING)] for step in range(len(RING))]
        reach = max([0] + [step for step, cell in enumerate(onward) if cells[cell] == TRAIL + race.picking])
        scene.line([middle(cell) for cell in onward[: reach + 1]], PLAYER + race.picking, 0.12, 0.9, 0.2)
        scene.disc(middle(onward[reach]), 0.27, PLAYER + race.picking)
        scene.text(middle(onward[reach]), str(race.gear[race.picking]), 0.4, VERGE)
    for car, at in places.items():
        scene.car(middle(RING[at]), shapes[RING[at]] & WAY, PLAYER + car)
        scene.words[RING[at]] = tr("P%d's car") % (car + 1)


def _gauge(scene: Scene, race: Race, car: int, x: float) -> None:
    line, due = race.line[car], race.owed(car)
    for point in range(_SPIN):
        at, size = (x, _FOOT - _STEP * point), (1.7, _STEP - 0.1)
        if point < line:
            scene.block(at, size, RED if point == LIMIT else PLAYER + car, 1, 0.1)
        elif point < line + due:
            scene.block(at, size, PLAYER + car, 0.35, 0.1)
        else:
            scene.block(at, size, RED if point == LIMIT else ASPHALT, 0.35 if point == LIMIT else 1, 0.1)
        if point == LIMIT or line <= point < line + due:
            scene.text(at, trc("gauge", "spin") if point == LIMIT else trc("gauge", "due"), 0.32)
    scene.text((x, 6.6), "P%d" % (car + 1), 0.42, PLAYER + car)
    scene.text((x, 7.1), tr("line %d") % line + " +%d" % due * (due > 0), 0.34)
    words = tr("P%d has driven %d of %d cards, with a line of %d and %d due; %d spins.")
    scene.summary.append(words % (car + 1, race.position[car], race.game.length, line, due, _SPIN))
