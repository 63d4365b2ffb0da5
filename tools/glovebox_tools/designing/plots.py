"""A playtest as one HTML page, with no script and nothing to load."""

import math
from collections import Counter

from glovebox_tools.analysis.report import templates
from glovebox_tools.designing import findings
from glovebox_tools.designing.figures import Column
from glovebox_tools.designing.playtest import Plan

_MOST_BARS = 30


def render(columns: list[Column], plan: Plan) -> str:
    least = min(min(each.even.lengths) for each in columns)
    most = max(max(each.even.lengths) for each in columns)
    step = math.ceil((most - least + 1) / _MOST_BARS)
    step += step % 2 * (step > 1)  # even, because in many games every length has the same parity
    starts, bars = range(least, most + 1, step), []
    for each in columns:
        counts = Counter[int]()
        for moves, games in each.even.lengths.items():
            counts[moves - (moves - least) % step] += games
        bars.append([counts[start] for start in starts])
    page = templates().get_template("playtest.html")
    return page.render(
        columns=columns, plan=plan, findings=findings, starts=starts, bars=bars, tallest=max(map(max, bars))
    )
