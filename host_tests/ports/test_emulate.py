"""What can be checked of the emulator without a runtime's image."""

import struct
from pathlib import Path
from types import SimpleNamespace

import pytest

from glovebox_tools.cli import main
from glovebox_tools.emulator import options, suite
from glovebox_tools.emulator.chip import ChipError, with_uf2
from glovebox_tools.emulator.rig import Rig

SPIN = b"\xfe\xe7"  # a branch to itself
SLEEP = b"\x30\xbf\xfd\xe7"  # WFI, and a branch back to it
BREAKPOINT = b"\x00\xbe"


@pytest.mark.parametrize(
    ("args", "advice"),
    [
        ([], "--images or $GLOVEBOX_IMAGES"),
        (["--images", "."], "no micropython image for a Pico: put https://micropython.org/"),
        (["--images", ".", "--runtime", "circuitpython"], "put https://downloads.circuitpython.org/"),
        (["--images", "nowhere"], "not a folder"),
        (["chess"], "choose from first-power-on, gearit"),
    ],
)
def test_what_is_missing_is_named(args, advice, monkeypatch, tmp_path, capsys):
    monkeypatch.delenv("GLOVEBOX_IMAGES", raising=False)
    monkeypatch.chdir(tmp_path)
    assert main(["emulate", *args]) == 1
    assert advice in capsys.readouterr().err


def test_a_scenario_that_cannot_be_tried_is_not_counted_as_passed(monkeypatch, capsys):
    built = SimpleNamespace(runtime="circuitpython", wiring={"oled": 1}, label="box", firmware=Path("a.uf2"))
    monkeypatch.setattr(options, "builds", lambda args: [built])
    monkeypatch.setitem(suite.SCENARIOS, "gearit", lambda built: "a race")
    assert main(["emulate", "gearit", "full-stack", "used-board", "travel-board"]) == 0
    *lines, total = capsys.readouterr().out.splitlines()
    assert [line.split()[0] for line in lines] == ["ok", "skip", "skip", "skip"]
    assert total == "1 of 1 passed on the emulated chip, with a.uf2. Skipped: 3."


def test_a_uf2_erases_the_sectors_it_touches_and_no_others():
    block = struct.pack("<8s6I476sI", b"UF2\nWQ]\x9e", 0, 0x10001100, 256, 0, 1, 0, b"n" * 256, 0x0AB16F30)
    flash = with_uf2(b"o" * 0x3000, block)
    assert (
        flash[:0x3001]
        == b"o" * 0x1000 + b"\xff" * 256 + b"n" * 256 + b"\xff" * 3584 + b"o" * 0x1000 + b"\xff"
    )


@pytest.mark.parametrize(("program", "busy_ms"), [(SPIN, 5), (SLEEP, 0)])
def test_time_passes_awake_or_asleep(program, busy_ms):
    rig = Rig(program)
    rig.run(5)
    assert (rig.ms, rig.chip.busy_ms) == pytest.approx((5, busy_ms), abs=0.001)


def test_a_crash_and_a_hang_are_errors():
    with pytest.raises(ChipError, match="breakpoint"):
        Rig(BREAKPOINT).run(1)
    with pytest.raises(ChipError, match="a picture"):
        Rig(SLEEP).settle(limit_ms=10)
