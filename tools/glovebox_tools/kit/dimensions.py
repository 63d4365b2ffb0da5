"""The case's measurements, read from its OpenSCAD source so that the paper set matches it."""

import json
import math
import re
from dataclasses import dataclass, fields
from pathlib import Path

from glovebox_tools.errors import UserError

ROUTES = ("strip", "panel")


@dataclass(frozen=True)
class Dimensions:
    """Millimetres, under the source's own names. There, y is 0 at the control panel's far edge and falls."""

    strip_pitch: float
    strip_width: float
    panel_pitch: float
    button_thread: float
    oled_window: list[float]
    oled_at: list[float]
    side: float
    tray_depth: float
    grid_height: float
    carrier: float
    buttons: list[tuple[str, float, float]]
    cards: list[str]

    def pitch(self, route: str) -> float:
        return self.strip_pitch if route == "strip" else self.panel_pitch


def read(source: Path) -> Dimensions:
    assigned = dict(re.findall(r"^(\w+) *= *([^;]*);", source.read_text("utf-8", "replace"), re.MULTILINE))
    values = {}
    for field in fields(Dimensions):
        try:
            value = values[field.name] = json.loads(assigned[field.name])
            valid = 0 < value < math.inf if field.type is float else isinstance(value, list)
        except (KeyError, ValueError, TypeError):
            valid = False
        if not valid:
            wanted = "a plain number above 0" if field.type is float else "a plain list"
            raise UserError(f"{source} must set {field.name} to {wanted}.")
    return Dimensions(**values)
