"""What the page shows in place of the lights, turned as they are, and its words for a screen reader."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from glovebox_engine.phrases import tr
from glovebox_firmware.draw import colours
from glovebox_firmware.draw.scene import ASPHALT, INK, VERGE, Scene, middle
from glovebox_firmware.screens.table import Table
from glovebox_tools.simulator.portable.port import glow
from glovebox_tools.simulator.portable.speech import spoken

if TYPE_CHECKING:
    from glovebox_firmware.app import App
    from glovebox_firmware.draw.scene import Place

_BRIGHTNESS = 3
_PAINTS = {ASPHALT: "#363a43", VERGE: "#12151a", INK: "#f2f0ea", colours.SOFT: "#9aa1ad"}
_BLUE = "#4f86ff"  # an LED's is too deep to see on asphalt
_LIGHT_NAMES = (
    tr("dark"), tr("gray"), tr("dim green"), tr("dim red"), tr("blue"), tr("red"), tr("white"), tr("green"),
    "P1", "P2", tr("dim P1"), tr("dim P2"), tr("light gray"), tr("amber"),
)  # fmt: skip


def scene_of(app: App) -> Scene:
    scene = Scene()
    app.screen.backdrop.scene(scene)
    for cell, lamp in enumerate(scene.lamps):
        if lamp:
            scene.disc(middle(cell), 0.36, INK)
            scene.disc(middle(cell), 0.3, lamp)
    return scene


def picture(app: App, scene: Scene) -> dict[str, Any] | None:
    """For page/picture.js."""
    if not scene.marks:
        return None
    settings, named = app.settings, app.display.oled.named
    palette = colours.palette(settings.colour_blind, _BRIGHTNESS, app.display.lights.own)
    paints = {
        at // 3: "#%02x%02x%02x" % glow((palette[at], palette[at + 1], palette[at + 2]))
        for at in range(0, len(palette), 3)
    }
    paints.update(_PAINTS)
    if not settings.colour_blind:
        paints[colours.BLUE] = _BLUE
    turns = settings.rotation
    for mark in scene.marks:
        mark["colour"] = paints[mark["colour"]]
        if "text" in mark:
            mark["text"] = named(mark["text"])
    return {
        "turns": turns,
        "marks": scene.marks,
        "pieces": [{"at": _turned(at, turns), "words": words} for at, words in scene.pieces],
    }


def words(app: App, scene: Scene) -> tuple[list[str], str]:
    """What is at each place on the display, and the whole in a few sentences."""
    backdrop, lights = app.screen.backdrop, app.display.lights
    found, summary = scene.words, scene.summary
    if not isinstance(backdrop, Table):
        return [], tr("The lights show a picture.")
    if not scene.marks:  # a game with no drawing of its own
        cells = bytearray(lights.cells)
        if backdrop.view.choosing:
            backdrop.view.blink(cells, False)
        found = [_LIGHT_NAMES[colour] for colour in cells]
        summary = [
            "%s: %s." % (name, " ".join([_name(cell) for cell in range(81) if found[cell] == name]))
            for name in _LIGHT_NAMES[2:]
            if name in found
        ]
    placed = [""] * 81
    for cell in range(81):
        placed[lights.place(cell)] = app.display.oled.named(
            "%s, %s" % (_name(cell), found[cell] or tr("infield"))
        )
    return placed, spoken(app.display.oled.named(" ".join(summary)))


def _name(cell: int) -> str:
    return "abcdefghi"[cell % 9] + str(cell // 9 + 1)


def _turned(at: Place, turns: int) -> Place:
    for _ in range(turns):
        at = 8 - at[1], at[0]
    return at
