"""The move that the device's computer makes."""

from glovebox_engine import catalog
from glovebox_engine.match import Match
from glovebox_engine.rng import Random
from glovebox_tools.files import read_table

_THINKING_STREAM = 1 << 16  # as in the firmware's play screen; a test holds the two choices equal


def device_move(match: Match, level: int, runtime: str, seed: int) -> int:
    """What a device would play here in a game with this seed."""
    thought = Random(seed, _THINKING_STREAM + len(match.moves)).below(1 << 29)
    return catalog.opponent(match.name, read_table, runtime).choose(match.game, level, thought)
