import importlib
from pathlib import Path

import pytest

import glovebox_engine
from glovebox_firmware.ports import board


def test_tables_are_read_from_beside_the_engine_and_a_short_one_is_an_error(bench, monkeypatch, tmp_path):
    assert Path(board.TABLES) == Path(glovebox_engine.__file__).parent / "tables"
    monkeypatch.setattr(board, "TABLES", f"{tmp_path}/")
    (tmp_path / "sample.bin").write_bytes(b"0123456789")
    into = bytearray(4)
    bench.port.read_table("sample.bin", 6, into)
    assert into == b"6789"
    with pytest.raises(OSError, match="cut short"):
        bench.port.read_table("sample.bin", 7, into)


def test_entropy_is_thirty_bits(bench, monkeypatch):
    monkeypatch.setattr("os.urandom", lambda count: b"\xff" * count)
    assert bench.port.entropy() == 2**30 - 1


def test_the_port_names_its_runtime(bench):
    assert bench.port.runtime == bench.runtime


@pytest.mark.parametrize("make_bench", ["micropython"], indirect=True)
@pytest.mark.parametrize(("heap", "full"), [(195_000, True), (150_000, False)])
def test_micropython_takes_its_edition_from_its_heap(make_bench, heap, full):
    bench = make_bench()
    bench.heap = heap
    assert bench.start().edition().full == full


@pytest.mark.parametrize("make_bench", ["circuitpython"], indirect=True)
@pytest.mark.parametrize(
    ("heap", "full", "searches"),
    [(125_000, False, False), (152_000, False, True), (171_000, False, True), (400_000, True, True)],
    ids=["less than any emulated", "pico", "pico-w", "pico2"],
)
def test_circuitpython_fills_its_heap_to_find_its_edition(make_bench, monkeypatch, heap, full, searches):
    bench, taken = make_bench(), [80_000]

    def allocate(size):
        if sum(taken) + size > heap:
            raise MemoryError
        taken.append(size)

    module = importlib.import_module("glovebox_firmware.ports.circuitpython_heap")
    monkeypatch.setattr(module, "bytearray", allocate, raising=False)
    monkeypatch.setattr(module, "_used", lambda: sum(taken))
    edition = bench.start().edition()
    assert (edition.full, edition.searches) == (full, searches)
