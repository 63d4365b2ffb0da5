import sys
from functools import partial

import pytest

from ports.benches import CircuitPython9Bench, CircuitPythonBench, MicroPythonBench

BENCHES = {
    "micropython": MicroPythonBench,
    "circuitpython": CircuitPythonBench,
    "circuitpython9": CircuitPython9Bench,
}


@pytest.fixture(params=BENCHES)
def make_bench(request, monkeypatch):
    yield partial(BENCHES[request.param], monkeypatch)
    # These hold on to one bench's fakes.
    bound = (
        "adafruit_",
        "neopixel",
        "framebuf",
        "glovebox_firmware.ports.micro",
        "glovebox_firmware.ports.circuit",
    )
    for name in [name for name in sys.modules if name.startswith(bound)]:
        del sys.modules[name]


@pytest.fixture
def bench(make_bench):
    bench = make_bench()
    bench.start()
    return bench
