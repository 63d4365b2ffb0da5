"""Time the champion on an emulated Pico: python -m glovebox_tools.easypass.calibrate RUNTIME

The paces in the engine's opponent.py come from this.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from glovebox_engine.easypass.opponent import Driver
from glovebox_engine.easypass.rules import TILES, EasyPass
from glovebox_engine.match import Match
from glovebox_engine.opponent import CHAMPION, CLUB, ROOKIE
from glovebox_tools.chip.image import build_image
from glovebox_tools.chip.strip import RUNTIMES
from glovebox_tools.emulator.rig import Rig
from glovebox_tools.files import read_table

# Each position is this many moves before the end of a game: from the opening to a proved ending.
_BEFORE_END = (100, 52, 46, 42, 38, 34, 30, 26, 22, 16)

_CLOCKS = {
    "micropython": "from time import ticks_us as now",
    "circuitpython": "import time\nnow = lambda: time.monotonic_ns() // 1000",
}
_LOAD = """
import gc
import glovebox_engine.opponent, glovebox_engine.rng
from glovebox_engine.easypass.rules import EasyPass
gc.collect()
heap, start = gc.mem_alloc(), now()
from glovebox_engine.easypass.opponent import OPPONENT
imported = now()
opponent = OPPONENT(None, runtime)
made = now()
gc.collect()
print("import %d ms, set-up %d ms," % ((imported - start) // 1000, (made - imported) // 1000), end=" ")
print(gc.mem_alloc() - heap, "bytes of heap")

def think(options, moves, level):
    game = EasyPass(options)
    for move in moves:
        game.apply(move)
    gc.collect()
    start = now()
    opponent.begin(game, level, 0)
    begun = last = now()
    steps = longest = done = 0
    while not done:
        done = opponent.step()
        steps += 1
        longest = max(longest, now() - last)
        last = now()
    print(opponent.move, opponent.positions, begun - start, last - start, steps, longest)
"""


def positions() -> Iterator[Match]:
    """Ten positions from different games, under both entry rules, some with reds scored."""
    player = Driver(read_table, "circuitpython")
    for seed, before_end in enumerate(_BEFORE_END):
        match = Match(EasyPass.NAME, {"entry": "own" if seed % 3 == 2 else "any"})
        while not match.game.winner:
            level = ROOKIE if seed % 2 and len(match.moves) % 5 == 0 else CLUB
            match.play(player.choose(match.game, level, seed << 10 | len(match.moves)))
        match.rewind(max(TILES, len(match.moves) - before_end))
        yield match


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runtime", choices=RUNTIMES)
    parser.add_argument("--firmware", type=Path, help="the runtime's UF2, in place of a download")
    parser.add_argument("--lib", type=Path, help="a folder with the drivers, in place of a download")
    parser.add_argument("--only", type=int, nargs="+", metavar="N", help="which positions, from 0 to 9")
    args = parser.parse_args()

    rig = Rig(b"")
    rig.install(build_image(args.runtime, "pico", args.firmware, args.lib))
    rig.interrupt()
    rig.soft_reset()
    print(rig.execute(f"{_CLOCKS[args.runtime]}\nruntime = {args.runtime!r}\n{_LOAD}"), end="")
    laptop = Driver(read_table, args.runtime)
    print("position  begin ms  think ms  mean step  longest step  positions/s  laptop agrees")
    for number, match in enumerate(positions()):
        if args.only and number not in args.only:
            continue
        said = rig.execute(f"think({match.game.options}, {list(match.moves)}, {CHAMPION})")
        move, visited, begin_us, think_us, steps, longest_us = map(int, said.split())
        agrees = (laptop.choose(match.game, CHAMPION), laptop.positions) == (move, visited)
        print(
            f"{number:8} {begin_us / 1e3:9.1f} {think_us / 1e3:9.0f} {think_us / steps / 1e3:10.1f}"
            f" {longest_us / 1e3:13.1f} {visited / think_us * 1e6:12.0f}  {'yes' if agrees else 'NO'}",
            flush=True,
        )


if __name__ == "__main__":
    main()
