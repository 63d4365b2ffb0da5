"""Estimates what a game's code costs a Pico, by counting what it runs, so no clock plays a part."""

import ast
import functools
import linecache
import statistics
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from types import FrameType
from typing import Any

# Microseconds, fitted to the example games on the emulated Pico. Collecting the garbage is included.
_A_TERM = 0.85
_A_CALL = 100


def cost(work: Callable[[], object]) -> float:
    lines: Counter[tuple[str, int]] = Counter()
    calls = 0

    def on_line(frame: FrameType, event: str, _: object) -> Any:
        lines[frame.f_code.co_filename, frame.f_lineno] += event == "line"
        return on_line

    def on_call(frame: FrameType, event: str, _: object) -> Any:
        nonlocal calls
        calls += 1
        return on_line

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        work()
    finally:
        sys.settrace(before)
    terms = sum(count * _terms(_source(file))[line] for (file, line), count in lines.items())
    return _A_TERM * terms + _A_CALL * calls


def dear(jobs: Iterable[Callable[[], object]]) -> int:
    """The mean cost of the dearer half, as a think must fit in the middle of a game too."""
    costs = sorted(map(cost, jobs)) or [0]
    return round(statistics.fmean(costs[len(costs) // 2 :]))


def _source(file: str) -> str:
    linecache.checkcache(file)
    return "".join(linecache.getlines(file))


@functools.cache
def _terms(source: str) -> Counter[int]:
    """By line: its names, constants and operations."""
    return Counter(node.lineno for node in ast.walk(ast.parse(source)) if isinstance(node, ast.expr))
