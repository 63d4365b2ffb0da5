"""The benchmark's measures of heap and stack."""

import ast
import graphlib
import math
from collections.abc import Iterator
from dataclasses import replace

from glovebox_engine.opponent import CHAMPION, PERSON
from glovebox_firmware.buttons import BACK
from glovebox_tools.chip import regroup
from glovebox_tools.chip.carried import FULL_EDITION
from glovebox_tools.chip.receipt import FOLDERS
from glovebox_tools.chip.strip import chip_files
from glovebox_tools.emulator import scenes, tour
from glovebox_tools.emulator.heap import HEAP_PROBE, heap_kb
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.saved import INSTANT, good_move, make_log
from glovebox_tools.emulator.twins import Twins, stop_at_repl
from glovebox_tools.emulator.ways import name_of
from glovebox_tools.lab.bench import figure
from glovebox_tools.lab.bench.figure import Figure
from glovebox_tools.lab.bench.stopwatch import timed_tour
from glovebox_tools.simulator.device import as_saved

_LOAD_AND_DROP = """\
import glovebox_firmware.app
from glovebox_firmware.loop.loader import Loader
loader = Loader()
for name in {modules!r}.split():
    if gc.mem_alloc() > 130000:
        loader.end(0)
        gc.collect()
    if not loader.depth:
        loader.begin()
    __import__(name)
loader.end(0)
"""
_MODULE_PROBE = """\
import gc, sys
def cost(name, needs):
    gc.collect()
    if gc.mem_alloc() > 70000:
        for loaded in [loaded for loaded in sys.modules if loaded.split(".")[0] in %r]:
            del sys.modules[loaded]
    for needed in needs:
        __import__(needed)
    for _ in range(2):  # the first load also pays for names, whose table grows in leaps
        package, _, child = name.rpartition(".")
        if sys.modules.pop(name, None) and hasattr(sys.modules.get(package), child):
            delattr(sys.modules[package], child)
        gc.collect()
        before = gc.mem_alloc()
        __import__(name)
    gc.collect()
    print(gc.mem_alloc() - before)
"""
_APP = "glovebox_firmware.app"


class _HeapWatch(Twins):
    _least = Figure("", math.inf, "KB free")

    def compare(self, when: str) -> None:
        super().compare(when)
        live, free = heap_kb(self.rig)
        if free < self._least.value:
            note = f"{live:.1f} live, in {name_of(self.device.app.screen)}"
            self._least = Figure("", free, "KB free", figure.FREE_HEAP_KB, note)

    def least(self, name: str) -> Figure:
        return replace(self._least, name=name)


def heap(build: Build) -> Iterator[Figure]:
    """A visit to every screen; then long, guarded games against the champion, with a hint and a pause."""
    twins = _HeapWatch.steady(build, tour.tour_log("easypass"), HEAP_PROBE)
    tour.travel(twins.device, twins.press, tour.itinerary("easypass"))
    yield twins.least("Least free heap, through every screen")
    # MicroPython keeps a module's names for good, so its worst case comes once every module has been loaded.
    modules = " ".join(build.module(name) for name in _imports(build) if ".ports." not in name)
    aged = _LOAD_AND_DROP.format(modules=modules) if build.runtime == "micropython" else ""
    for when, match in (("EasyPass", scenes.crawl(300)), ("GearIt", scenes.race(1, 330, 0, laps=9))):
        log = make_log(as_saved(match, match.seed, (PERSON, CHAMPION)), speed=INSTANT, guard=1)
        # The chip may or may not close the long EasyPass for a hint, so both twins are made to close it.
        short = build.runtime == "circuitpython" and not build.seeks_radio and when == "EasyPass"
        twins = _HeapWatch.steady(build, log, aged + HEAP_PROBE + "port.is_short = lambda: True\n" * short)
        twins.device.port.is_short = lambda short=short: short  # type: ignore[method-assign,misc]
        twins.resume()
        twins.play(good_move(twins.match))
        twins.press([BACK])
        twins.pick("Hint")
        tour.go_home(twins.device, twins.press)
        tour.travel(twins.device, twins.press, tour.itinerary(match.name, only_resumed=True))
        yield twins.least(f"Least free heap, in a long {when}")


def stack(build: Build) -> Iterator[Figure]:
    """The C stack, which MicroPython's pin handlers share."""
    if build.runtime != "micropython":
        return
    rig = build.rig()
    rig.settle()
    depths = {"power-on": rig.chip.deepest_stack()}
    for response in timed_tour(build):
        depths[response.screen] = max(depths.get(response.screen, 0), response.stack)
    deepest = sorted(depths, key=depths.__getitem__, reverse=True)[:4]
    note = ", ".join(f"{screen} {depths[screen]}" for screen in deepest)
    yield Figure("Deepest C stack", depths[deepest[0]], "bytes", figure.STACK_BYTES, note)


def modules(build: Build) -> Iterator[Figure]:
    """What each module keeps on the heap besides its names, and its deepest nest of imports."""
    imports = _imports(build)
    core: set[str] = set()
    chains = {
        name: _chain(name, imports, core) for name in (f"glovebox_firmware.ports.{build.runtime}_port", _APP)
    }
    rig = build.rig()
    stop_at_repl(rig)
    rig.execute(_MODULE_PROBE % (FOLDERS,))
    costs = {}
    for name in graphlib.TopologicalSorter(imports).static_order():
        module, *needs = map(build.module, (name, *imports[name]))
        costs[name] = int(rig.execute(f"cost({module!r}, {needs!r})"))
    for name in sorted(costs, key=costs.__getitem__, reverse=True):
        chain = chains.get(name) or _chain(name, imports, set(core))
        nest = " > ".join(link.rpartition(".")[2] for link in chain) if len(chain) > 2 else ""
        note = ("always loaded " * (name in core) + nest).strip()
        yield Figure(name.removeprefix("glovebox_"), costs[name] / 1024, "KB", note=note)
    yield Figure("All that is always loaded", sum(costs[name] for name in core) / 1024, "KB")


def _imports(build: Build) -> dict[str, list[str]]:
    """Each of the chip's modules, with those of ours that it imports as it loads."""
    absent = FULL_EDITION * (build.runtime == "circuitpython")
    sources = {
        regroup.module_of(path): source
        for path, source in chip_files(build.runtime)
        if path.endswith(".py")
        and source.strip()
        and not path.endswith(("_resume.py", "_bundle.py", *absent))
    }
    found = {}
    for name, source in sources.items():
        named = [name.rpartition(".")[0]]
        for node in ast.parse(source).body:
            if isinstance(node, ast.Import):
                named += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                named += [node.module or "", *(f"{node.module}.{alias.name}" for alias in node.names)]
        found[name] = [module for module in named if module in sources]
    return found


def _chain(name: str, imports: dict[str, list[str]], loaded: set[str]) -> list[str]:
    """The longest nest that importing a module makes. It adds to `loaded` as it goes."""
    if name in loaded:
        return []
    loaded.add(name)
    nested = [module for module in imports[name] if not name.startswith(module + ".")]  # packages come first
    loaded.update(set(imports[name]) - set(nested))
    return [name, *max((_chain(module, imports, loaded) for module in nested), key=len, default=[])]
