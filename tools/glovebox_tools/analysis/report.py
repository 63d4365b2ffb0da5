"""A review as one HTML page that needs no other file, no script and no network."""

import re
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from glovebox_engine.easypass import rules as easypass
from glovebox_engine.game import DECK
from glovebox_engine.gearit import rules as gearit
from glovebox_engine.gearit.risk import spin_risk
from glovebox_tools.analysis import summary
from glovebox_tools.analysis.review import Review, percent
from glovebox_tools.games import diagram

_LONGEST_TITLE = 200
_MOST_TICKS = 8
_PIN_ROOM = 11  # percent of the chart's width that a pin needs on a phone 320 pixels wide


def templates() -> Environment:
    return Environment(
        loader=PackageLoader(__name__.rpartition(".")[0], "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render(review: Review[Any], file_name: str, record_text: str) -> str:
    pages = templates()
    pages.globals.update(DECK=DECK, percent=percent, diagram=diagram)
    pages.globals.update(easypass=easypass, gearit=gearit, route=_route, spin_risk=spin_risk)
    return pages.get_template("report.html").render(
        review=review,
        summary=summary,
        file_name=file_name,
        title=_title(record_text, review.game.NAME),
        record_text=record_text,
        ticks=_ticks(review),
        pins=_pins(review),
    )


def _title(record_text: str, game: str) -> str:
    """The record's first line, unless that is its game line."""
    line = record_text.strip().splitlines()[0]
    if re.match(rf"\W*game\W+{game}\W*(#|$)", line, re.IGNORECASE) and "#" not in line[:1]:
        return ""
    title = line.strip("# \t")
    return title if len(title) <= _LONGEST_TITLE else title[:_LONGEST_TITLE] + "…"


def _ticks(review: Review[Any]) -> list[tuple[int, int]]:
    """Round turn numbers for the chart, each with the count of steps at that turn's end."""
    ends = {step.turn: count for count, step in enumerate(review.steps, 1)}
    every = next(n for n in (1, 2, 5, 10, 20, 50) if len(ends) <= n * _MOST_TICKS or n == 50)
    return [(turn, count) for turn, count in ends.items() if turn % every == 0]


def _pins(review: Review[Any]) -> list[tuple[float, float]]:
    """By turning point, in percent of the chart's width: its place, and a clear one for its pin."""
    ends = {step.number: count for count, step in enumerate(review.steps, 1)}
    places = [100 * ends[point.step.number] / len(ends) for point in review.turning_points]
    pins: list[float] = []
    for after, place in zip(range(len(places) - 1, -1, -1), places, strict=True):
        pins.append(min(max(place, pins[-1] + _PIN_ROOM if pins else 0), 100 - after * _PIN_ROOM))
    return [(round(place, 2), round(pin, 2)) for place, pin in zip(places, pins, strict=True)]


def _route(game: easypass.EasyPass, move: int) -> list[tuple[int, int]]:
    """The (column, row) of each place that a move visits. A car that enters starts from its queue."""
    if move >= easypass.TILE:
        return [divmod(move - easypass.TILE, 9)[::-1]]
    source, spaces = easypass.source_of(move), easypass.spaces_of(move)
    start = (-1, easypass.queue_of(source) * 2) if source >= easypass.ENTRY else divmod(source, 9)[::-1]
    return [start, *(divmod(cell, 9)[::-1] for cell in game.path(source, spaces))]
