"""What a board says, on its displays and its serial port, as it starts and when it is stopped."""

import sys
import tomllib
from pathlib import Path

import pytest

from glovebox_firmware import VERSION, pins
from glovebox_firmware.app import App
from glovebox_firmware.buttons import BACK, OK
from glovebox_firmware.draw.oled import columns, inverse
from glovebox_firmware.port import AT_HOME, IN_GAME, NO_ROOM
from glovebox_tools.emulator.oled import Oled

only_micropython = pytest.mark.parametrize("make_bench", ["micropython"], indirect=True)
only_circuitpython = pytest.mark.parametrize("make_bench", ["circuitpython"], indirect=True)


def ctrl_c():
    raise KeyboardInterrupt


def play(bench, ms=600):
    bench.later(ms, ctrl_c)
    with pytest.raises(KeyboardInterrupt):
        bench.start().play()


def test_the_firmware_has_the_packages_version():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert project["version"] == VERSION


@pytest.mark.parametrize("held", [[], [OK]])
@pytest.mark.parametrize(("address", "said"), [(0x3C, "at 0x3C"), (0x3D, "at 0x3D"), (0x50, "missing")])
def test_one_line_says_that_the_first_screen_is_up(make_bench, capsys, held, address, said):
    bench = make_bench(Oled(address=address), held)
    play(bench)
    assert capsys.readouterr().out == f"Glovebox {VERSION} is ready: OLED {said}\n"
    assert any(bench.oled.picture()) == (said != "missing")


def test_the_oled_may_be_on_the_other_controller(make_bench, monkeypatch):
    for name, value in {"OLED_I2C": 1, "OLED_SDA": 18, "OLED_SCL": 19, "LED_DATA": 26}.items():
        monkeypatch.setattr(pins, name, value)
    bench = make_bench()
    play(bench)
    assert any(bench.oled.picture()) and any(bench.frames[-1][1])


@only_circuitpython
@pytest.mark.parametrize("address", [0x3C, 0x3D])
def test_an_oled_without_pull_ups_works_and_says_what_it_lacks(make_bench, capsys, address):
    bench = make_bench(Oled(address=address, pull_ups=False))
    play(bench)
    assert capsys.readouterr().out.endswith("OLED no pull-ups\n")
    assert columns("4.7k") in bench.oled.picture()


def test_back_at_power_on_skips_the_app_and_says_so_on_both_displays(make_bench, capsys):
    bench = make_bench(held=[BACK])
    bench.module.main()
    assert capsys.readouterr().out == "BACK was held at power-on, so Glovebox has not started.\n"
    assert inverse(columns("BACK was held")) in bench.oled.picture()
    assert columns("miswired.") in bench.oled.picture()
    assert any(bench.frames[-1][1])


def test_ctrl_c_tells_the_last_error(make_bench, capsys):
    bench = make_bench()
    for ms, text in ((100, "first"), (200, "second")):
        bench.later(ms, lambda text=text: bench.port.log(ValueError(text)))
    play(bench)
    assert capsys.readouterr().out.endswith("Glovebox's last error:\nValueError: second\nEnd of error.\n")


@only_micropython
def test_an_error_is_filed_once_a_power_on_and_only_if_it_is_new(make_bench, monkeypatch):
    bench, written = make_bench(), []
    file = Path(bench.module.ERROR_FILE)
    monkeypatch.setattr(
        bench.module, "open", lambda path, mode: written.append(mode) or file.open(mode), raising=False
    )
    for errors, kept in (("ab", "a"), ("a", "a"), ("c", "c")):
        port = bench.start()
        for text in errors:
            port.log(ValueError(text))
            port.tidy()
        assert file.read_text() == f"ValueError: {kept}\n"
    assert written.count("w") == 2


@only_micropython
def test_a_failure_to_start_is_filed_and_raised(make_bench, monkeypatch):
    monkeypatch.setattr(App, "__init__", lambda *_: 1 // 0)
    bench = make_bench()
    with pytest.raises(ZeroDivisionError):
        bench.module.main()
    assert "ZeroDivisionError" in Path(bench.module.ERROR_FILE).read_text()


@only_circuitpython
def test_only_an_update_restarts_circuitpython(make_bench):
    bench, seen = make_bench(), []
    supervisor, receipt = sys.modules["supervisor"], Path(bench.module._RECEIPT)
    supervisor.reload = lambda: seen.append("reload") or ctrl_c()
    receipt.parent.mkdir()
    receipt.write_text("old")
    bench.later(100, receipt.unlink)
    bench.later(700, lambda: seen.append(supervisor.runtime.autoreload))
    bench.later(800, lambda: receipt.write_text("newer"))
    play(bench, 2000)
    assert (seen, supervisor.runtime.autoreload) == ([False, "reload"], True)


@only_circuitpython
@pytest.mark.parametrize(("grown", "next_file"), [(0, None), (99_000, "circuitpython_resume.py")])
def test_only_a_restart_for_room_runs_the_file_that_resumes_a_game(make_bench, monkeypatch, grown, next_file):
    bench = make_bench()
    port, sys.modules["supervisor"].reload = bench.start(), ctrl_c
    port.make_room(AT_HOME)

    def into_a_game():
        monkeypatch.setattr(bench.module.gc, "mem_alloc", lambda: 60_000 + grown)
        monkeypatch.setattr(bench.module.gc, "mem_free", lambda: 100_000 - grown)
        port.make_room(IN_GAME)
        ctrl_c()

    bench.later(500, into_a_game)
    with pytest.raises(KeyboardInterrupt):
        port.play()
    assert (bench.next_code_file and Path(bench.next_code_file).name) == next_file


@only_circuitpython
@pytest.mark.parametrize(("before", "restarts"), [((AT_HOME, IN_GAME), 1), ((IN_GAME,), 0)])
def test_a_game_with_no_room_gets_one_try_in_a_fresh_heap(make_bench, monkeypatch, before, restarts):
    bench = make_bench()
    port, reloads = bench.start(), []
    sys.modules["supervisor"].reload = lambda: reloads.append(1)
    for place in before:
        port.make_room(place)
    monkeypatch.setattr(bench.module.gc, "mem_alloc", lambda: 150_000)  # the game is still loaded
    monkeypatch.setattr(bench.module.gc, "mem_free", lambda: 9_000)
    port.make_room(NO_ROOM)
    assert len(reloads) == restarts


@only_circuitpython
@pytest.mark.parametrize(("error", "restarts"), [(MemoryError(), 1), (ValueError(), 0)])
def test_after_running_out_of_memory_the_way_home_gives_a_fresh_heap(make_bench, error, restarts):
    port, reloads = make_bench().start(), []
    sys.modules["supervisor"].reload = lambda: reloads.append(1)
    port.make_room(AT_HOME)
    port.log(error)
    port.make_room(AT_HOME)
    assert len(reloads) == restarts
