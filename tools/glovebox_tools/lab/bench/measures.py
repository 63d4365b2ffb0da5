"""The benchmark's parts. Each gives figures, with the budget that they are held to."""

from collections.abc import Callable, Iterator

from glovebox_tools.emulator.images import Build
from glovebox_tools.lab.bench import memory, room, speed
from glovebox_tools.lab.bench.figure import Figure

MEASURES: dict[str, Callable[[Build], Iterator[Figure]]] = {
    measure.__name__: measure
    for measure in (
        speed.presses,
        speed.animation,
        speed.thinking,
        speed.opening,
        speed.stepping,
        speed.length,
        memory.heap,
        memory.stack,
        room.flash,
        memory.modules,
    )
}
USUAL = [name for name in MEASURES if name != "modules"]  # that one is a long list, with no budget
