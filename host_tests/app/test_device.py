"""The loop and the displays: idling, faults, key repeat, the current limit and the colours."""

import itertools

import numpy as np
import pytest
from daltonlens import simulate
from hypothesis import given
from hypothesis import strategies as st

from app.player import Player
from glovebox_firmware import buttons
from glovebox_firmware.app import DIM_MS, SLEEP_MS
from glovebox_firmware.draw import colours
from glovebox_firmware.draw.lights import Lights
from glovebox_firmware.draw.oled import columns, wrap
from glovebox_firmware.port import OLED_DIM, OLED_OFF, OLED_ON, TICKS_MASK
from glovebox_firmware.ports import power
from glovebox_firmware.saves.settings import FIELDS, Settings
from glovebox_tools.lab import art
from glovebox_tools.simulator.device import memory_store
from glovebox_tools.simulator.picture import glow
from glovebox_tools.simulator.port import SimulatorPort


@pytest.mark.parametrize("start", [0, TICKS_MASK - 1000])
def test_the_displays_dim_then_sleep_and_the_waking_press_makes_no_move(start):
    player = Player(clock=start)
    awake = player.start("GearIt").frames
    player.idle(DIM_MS - 1000)
    assert player.frames == awake
    player.idle(2000)
    assert player.frames.level == OLED_DIM and 0 < sum(player.frames.wire) < sum(awake.wire)
    player.idle(SLEEP_MS)
    assert player.frames.level == OLED_OFF and not any(player.frames.wire)
    player.port.wait(TICKS_MASK * 3 // 4)
    player.step()
    assert player.frames.level == OLED_OFF
    assert player.press("3").frames == awake and awake.level == OLED_ON


def test_a_drive_takes_as_long_across_the_clocks_wrap():
    def drive(start):
        return (Player(clock=start).load("game gearit\ng3").press("3").port.ticks() - start) & TICKS_MASK

    assert drive(TICKS_MASK - 700) == drive(0) > 1000


def test_a_held_arrow_repeats_and_a_held_number_does_not():
    player = Player().start("GearIt")
    player.port.down = 1 << buttons.UP
    player.press("up").idle(700)  # the press, a repeat after 450 ms, and one more after 130
    player.port.down = 1 << 2
    player.idle(1000)
    player.press("ok")
    assert list(player.match.moves) == [4]
    player.press("3").idle(1000)
    assert player.reads("pick a gear")


def test_a_missing_oled_shows_on_the_leds_and_is_retried():
    player = Player().start("GearIt")
    player.port.oled_attached = False
    player.press("up")
    assert {"c3", "e5", "g7", "g3", "c7"} <= player.lit(colours.RED)
    player.press("5")
    player.port.oled_attached = True
    player.idle(1300)
    assert player.reads("P1: pick a gear") and not player.lit(colours.RED) and not player.match.moves


@pytest.mark.parametrize("error", [ZeroDivisionError("x" * 200), MemoryError()])
def test_an_unexpected_error_is_shown_and_the_game_kept(error, monkeypatch):
    def fail(_):
        raise error

    player = Player().start("GearIt").press("2 2")
    moves = player.match.moves
    monkeypatch.setattr(player.app.screen, "press", fail)
    with pytest.raises(type(error)):
        player.press("1")
    player.settle()
    assert player.reads("Something went wrong") and player.reads(type(error).__name__)
    assert player.press("ok").pick("Continue").match.moves == moves


def test_ctrl_c_gets_through(monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    player = Player()
    monkeypatch.setattr(player.port, "next_press", interrupt)
    with pytest.raises(KeyboardInterrupt):
        player.app.run()


def test_the_response_shows_before_the_save_begins(monkeypatch):
    player, seen = Player().start("GearIt"), []
    monkeypatch.setattr(player.port.store, "append", lambda _: seen.append(player.reads("P2: pick a gear")))
    player.press("3")
    assert seen == [True]


@given(
    st.tuples(*(st.integers(0, count - 1) for _, count, _ in FIELDS)),
    st.binary(min_size=39, max_size=39) | st.just(b"\xff" * 39),
    st.lists(st.integers(0, 12), min_size=81, max_size=81),
)
def test_no_frame_draws_more_than_500_ma(stored, palette, cells):
    settings, port = Settings(bytes(stored)), SimulatorPort(memory_store())
    lights = Lights(bytearray(cells), settings)
    lights.palette = palette
    leds = 81 if settings.confirmed and not settings.panel else 256
    for raw in (b"", b"\xff" * 243):
        lights.raw = raw
        port.show_lights(lights)
        assert power.PICO_MA + power.OLED_MA + leds + sum(port.frames().wire) * 20 / 255 <= 500
    assert any(port.frames().wire)


@pytest.mark.parametrize("deficiency", list(simulate.Deficiency))
@pytest.mark.parametrize("brightness", [0, 2])
def test_colour_blind_colours_stay_apart_however_they_are_seen(deficiency, brightness):
    palette = colours.palette(1, brightness)
    things = [thing for thing in range(colours.SOFT) if thing != colours.GREEN]  # all of EasyPass's
    image = np.array([[glow(palette[3 * thing : 3 * thing + 3]) for thing in things]], dtype=np.uint8)
    seen = simulate.Simulator_Brettel1997().simulate_cvd(image, deficiency, 1.0)[0]
    to_xyz = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]])
    xyz = (seen / 255) ** 2.2 @ to_xyz.T
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).T
    lab = dict(zip(things, np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=1), strict=True))
    for one, other in itertools.combinations(things, 2):
        assert np.linalg.norm(lab[one] - lab[other]) > 12, (one, other)


def test_a_stuck_arrow_does_not_keep_the_box_awake():
    player = Player()
    player.port.down = 1 << buttons.DOWN
    player.press("down").idle(SLEEP_MS + 20_000)
    assert player.frames.level == OLED_OFF


@given(st.text(st.characters(min_codepoint=32, max_codepoint=126), max_size=120))
def test_wrapped_text_fits_and_loses_nothing(text):
    lines = wrap(text)
    assert all(len(columns(line)) <= 127 for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_the_glyphs_are_those_of_the_sheets():
    for path, source in art.modules().items():
        assert path.read_text(encoding="utf-8") == source, "run: python -m glovebox_tools.art"
