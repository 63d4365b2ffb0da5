"""Finds the presses that make a move, by trying buttons on copies of a game's real view."""

import pickle
from collections import deque
from collections.abc import Iterator

from glovebox_firmware.app import App
from glovebox_firmware.buttons import BACK, UP
from glovebox_firmware.screens.table import Table
from glovebox_firmware.screens.view import Refused, View


def routes(view: View, numbers: bool = True) -> Iterator[tuple[int, list[int]]]:
    """Every move that the buttons can make, each with its fewest presses, shortest first."""
    start = pickle.dumps(view)
    seen, made = {start}, set()
    waiting: deque[tuple[bytes, list[int]]] = deque([(start, [])])
    while waiting:
        state, presses = waiting.popleft()
        for button in range(0 if numbers else UP, BACK):
            twin: View = pickle.loads(state)
            try:
                move = twin.choose(button)
            except Refused:
                continue
            if move < 0:
                if (after := pickle.dumps(twin)) not in seen:
                    seen.add(after)
                    waiting.append((after, [*presses, button]))
            elif move not in made:
                made.add(move)
                yield move, [*presses, button]


def presses_for(app: App, move: int, numbers: bool = True) -> list[int]:
    """The fewest presses that make a legal move on the game now showing."""
    assert isinstance(app.screen, Table), "no game is showing"
    for found, presses in routes(app.screen.view, numbers and bool(app.port.fitted & 1)):
        if found == move:
            return presses
    raise ValueError(f"no buttons make move {move}")
