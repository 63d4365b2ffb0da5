"""EasyPass on the page: a road with cars on it, and the five queues beside it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine.easypass.rules import RED, cell_name
from glovebox_engine.phrases import tr, trc
from glovebox_firmware.draw import colours
from glovebox_firmware.draw.scene import ASPHALT, INK, VERGE, Scene, middle
from glovebox_firmware.draw.shapes import CAR, KIND, PARKED, WAY
from glovebox_firmware.games.easypass.board import CAR_COLOURS
from glovebox_firmware.screens.cursor import EAST

if TYPE_CHECKING:
    from glovebox_engine.easypass.rules import EasyPass
    from glovebox_firmware.games.easypass.picker import Picker

_WAYS = (tr("toward row 1"), tr("toward the red edge"), tr("toward row 9"), trc("way", "back"))


def draw_road(
    scene: Scene, game: EasyPass, cells: bytearray, shapes: bytearray, choice: Picker | None
) -> None:
    """`cells` is the board without the cursor."""
    scene.block((4, 4), (9, 9), VERGE)
    for row in range(0, 9, 2):
        scene.block((4, row), (9, 1), ASPHALT)
        scene.line([(0.75, row), (7.4, row)], INK, 0.03, 0.22, 0.25)
    scene.block((0, 4), (1, 9), colours.GREEN, 0.3)
    scoring = cells[17] != colours.RED_ZONE  # the edge flashes in the scorer's colour
    scene.block((8, 4), (1, 9), cells[17] if scoring else colours.RED, 0.9 if scoring else 0.3)
    free = game.tile_cells() if choice and choice.laying else None
    for cell in range(81):
        scene.words[cell] = (
            tr("green edge") if cell % 9 == 0 else tr("red edge") if cell % 9 == 8 else tr("road")
        )
        if shapes[cell] & KIND == PARKED:
            scene.words[cell] = tr("parked car, can be a gap") if cell in (free or ()) else tr("parked car")
            scene.car(middle(cell), EAST, colours.SOFT, 0.85 if cell in (free or ()) else 0.35, True)
        elif cell // 9 & 1 and 0 < cell % 9 < 8:
            scene.words[cell] = tr("gap")
            scene.block(
                middle(cell), (1.02, 1.04), cells[cell] if cells[cell] - colours.PLAYER in (0, 1) else ASPHALT
            )
    gaps = [cell_name(cell) for cell in range(81) if game.gaps[cell]]
    scene.summary.append(tr("Gaps: %s.") % (", ".join(gaps) or tr("none")))


def draw_route(scene: Scene, route: list[int], player: int) -> None:
    """The last move, or the one that is being shown."""
    colour = colours.PLAYER + player - 1
    if len(route) > 1:
        start = (-0.45, route[0] // 9) if route[0] == route[1] else middle(route[0])
        scene.line([start] + [middle(cell) for cell in route], colour, 0.14, 0.7)
        scene.disc(start, 0.15, colour)
    elif route:
        scene.disc(middle(route[0]), 0.13, colour)


def draw_cars(scene: Scene, game: EasyPass, cells: bytearray, shapes: bytearray) -> None:
    told: tuple[list[str], list[str]] = [], []  # the reds, and the blues
    for cell in range(81):
        if cells[cell] in (colours.BLUE, colours.RED, colours.WHITE) and shapes[cell] & KIND == CAR:
            scene.car(middle(cell), shapes[cell] & WAY, cells[cell])
        if game.cars[cell]:
            is_red, path = game.colour(cell) == RED, game.path(cell)
            way = tr("goes %s") % " ".join([cell_name(step) for step in path]) if path else tr("is blocked")
            scene.words[cell] = (tr("red car, faces %s, %s") if is_red else tr("blue car, faces %s, %s")) % (
                _WAYS[shapes[cell] & WAY],
                way,
            )
            told[not is_red].append("%s %s" % (cell_name(cell), way))
    for words, cars in zip((tr("Cars, red: %s."), tr("Cars, blue: %s.")), told):
        scene.summary.append(words % ("; ".join(cars) or tr("none")))


def draw_queues(scene: Scene, game: EasyPass, choice: Picker | None) -> None:
    """Each one's front car, and how many wait in all."""
    for queue, waiting in enumerate(game.queues):
        row, front = (
            2 * queue,
            tr("empty") if not waiting else tr("red next") if waiting == 1 else tr("blue next"),
        )
        if waiting:
            scene.car((-1, row), EAST, colours.RED if waiting == 1 else colours.BLUE, 1, True)
            scene.text((-1.09, row), str(waiting), 0.42)
        if choice and choice.queue == queue:
            scene.cursor((-1, row))
        words = tr("Queue %d: %s") % (row + 1, front) + (", " + tr("%d waiting") % waiting) * (waiting > 0)
        scene.piece((-1, row), words)
        scene.summary.append(words + ".")


def draw_choice(scene: Scene, choice: Picker, player: int) -> None:
    """The cursor and its car's path, on which each stop has a number once the car is picked."""
    colour, at = colours.PLAYER + player - 1, middle(choice.at)
    scene.words[choice.at] += ", " + tr("cursor")
    if not choice.laying:
        places = [middle(cell) for cell in choice.path]
        scene.line([at] + places, colour, 0.12, 0.9, 0 if choice.spaces else 0.2)
        own = choice.game.colour(choice.source())
        way = EAST if choice.queue >= 0 else choice.ways()[0]
        scene.car(at, way, CAR_COLOURS[own], 0.75 if choice.queue >= 0 else 1)
        if choice.queue >= 0:
            scene.words[choice.at] += ", " + (
                tr("a red car enters") if own == RED else tr("a blue car enters")
            )
        for count, place in enumerate(places if choice.spaces else (), 1):
            scene.disc(place, 0.34 if count == choice.spaces and place != at else 0.24, colour)
            scene.text(place, str(count), 0.4, VERGE)
            scene.words[choice.path[count - 1]] += ", " + tr("stop %d") % count
    scene.cursor(at)
