"""The computer player with its search compiled by numba, where that is installed. It chooses the same."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from glovebox_engine.easypass import kernel
from glovebox_engine.easypass.opponent import Driver
from glovebox_engine.easypass.solver import Solver
from glovebox_engine.game import Game
from glovebox_tools.files import read_table

_POINTERS = ("checks", "slots")  # the kernel's only variables that are not numbers


@cache
def _compiled(search: Callable[..., int], keep: bool) -> Callable[..., int]:
    try:
        import numba
    except ImportError:
        return search
    # Left to infer the types, numba makes a float of a variable that is given signed and unsigned values.
    code = search.__code__
    whole = {name: numba.int64 for name in code.co_varnames[code.co_argcount :] if name not in _POINTERS}
    compiled: Callable[..., int] = numba.njit(cache=keep, locals=whole)(search)
    return compiled


def speed_up(solver: Solver, keep: bool = True) -> Solver:
    """Give a solver the compiled search. `keep` lets numba store it on disk."""
    plain = kernel.search
    search = _compiled(plain, keep)
    views: list[Any] = []  # numba takes NumPy's arrays far faster than other buffers, and these never change

    def run(*arguments: Any) -> int:
        if not views:
            views.extend(np.asarray(memoryview(buffer)) for buffer in arguments[:-1])
        return search(*views, arguments[-1])

    if search is not plain:
        solver.search = run
    return solver


class _Unsliced(Driver):
    """Thinks in one go. A chip thinks in slices to keep its buttons alive, which here only costs time."""

    def choose(self, game: Game, level: int, seed: int = 0) -> int:
        self.begin(game, level, seed)
        self._slice_end = sys.maxsize >> 1
        for _ in self._thinking:
            pass
        return self.move


def fast_driver(runtime: str = "micropython") -> Driver:
    driver = _Unsliced(read_table, runtime)
    speed_up(driver.solver)
    return driver
