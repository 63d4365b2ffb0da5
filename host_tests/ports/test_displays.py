import random
import sys

import pytest

from glovebox_firmware.port import OLED_DIM, OLED_OFF, OLED_ON
from glovebox_tools.emulator.oled import Oled

BUILDS = [(controller, address) for controller in ("ssd1306", "sh1106") for address in (0x3C, 0x3D)]


def noise(seed=0):
    return [bytearray(random.Random(seed * 8 + page).randbytes(128)) for page in range(8)]


def lit_pixels(picture):
    return {
        (at % 128, at // 128 * 8 + bit)
        for at, byte in enumerate(picture)
        for bit in range(8)
        if byte >> bit & 1
    }


def showing(make_bench, controller="ssd1306", address=0x3C):
    bench, pages = make_bench(Oled(controller, address)), noise()
    bench.start().set_oled(controller == "sh1106", 0, OLED_ON)
    assert bench.port.show_oled(pages, 255)
    return bench, pages


@pytest.mark.parametrize(("controller", "address"), BUILDS)
def test_the_glass_follows_random_edits(make_bench, controller, address):
    bench, pages = showing(make_bench, controller, address)
    rng = random.Random(1)
    for _ in range(100):
        assert bench.oled.picture() == b"".join(pages)
        touched = 0
        for _ in range(rng.randrange(4)):
            page = rng.randrange(8)
            pages[page][rng.choice((0, 127, rng.randrange(128)))] = rng.randrange(256)
            touched |= 1 << page
        assert bench.port.show_oled(pages, touched)


def test_only_the_changed_span_of_a_changed_page_is_sent(make_bench):
    bench, pages = showing(make_bench)
    bench.messages.clear()
    bench.port.show_oled(pages, 255)
    assert bench.messages == []
    pages[5][0x23] ^= 1
    pages[5][0x26] ^= 1
    bench.port.show_oled(pages, 255)
    assert bench.messages == [b"\x80\xb5\x80\x03\x80\x12\x40" + pages[5][0x23:0x27]]


@pytest.mark.parametrize("controller", ["ssd1306", "sh1106"])
def test_flipping_turns_the_picture_half_round_and_back(make_bench, controller):
    bench, pages = showing(make_bench, controller)
    upright = lit_pixels(b"".join(pages))
    for flipped, expected in ((1, {(127 - x, 63 - y) for x, y in upright}), (0, upright)):
        bench.port.set_oled(controller == "sh1106", flipped, OLED_ON)
        bench.port.show_oled(pages, 0)
        assert lit_pixels(bench.oled.picture()) == expected


def test_dim_off_and_on_again(make_bench):
    bench, pages = showing(make_bench)
    seen = []
    for level in (OLED_DIM, OLED_OFF, OLED_ON):
        bench.port.set_oled(0, 0, level)
        bench.port.show_oled(pages, 0)
        bench.port.wait(600)
        seen.append((bench.oled.picture() == b"".join(pages), bench.oled.contrast > 0x7F))
    assert seen == [(True, False), (False, False), (True, True)]


@pytest.mark.parametrize("controller", ["ssd1306", "sh1106"])
def test_the_picture_is_right_only_with_the_right_controller_setting(make_bench, controller):
    bench, pages = make_bench(Oled(controller)), noise()
    bench.start()
    for sh1106 in (0, 1, 0, 1):
        bench.port.set_oled(sh1106, 0, OLED_ON)
        assert bench.port.show_oled(pages, 255)
        assert (bench.oled.picture() == b"".join(pages)) == (sh1106 == (controller == "sh1106"))


def test_an_sh1106_gets_none_of_the_ssd1306s_own_commands(make_bench):
    bench, _ = showing(make_bench, "sh1106")
    assert not {b"\x80\x20", b"\x80\x8d", b"\x80\x21"} & set(bench.messages)


@pytest.mark.parametrize("fault", ["unplugged", "at another address"])
def test_a_display_missing_at_power_on_is_found_later(make_bench, fault):
    bench, pages = make_bench(), noise()
    if fault == "unplugged":
        bench.oled.unplug()
    else:
        bench.oled.address = 0x50
    bench.start().set_oled(0, 0, OLED_ON)
    assert not bench.port.show_oled(pages, 255)
    bench.port.wait(1000)
    bench.oled = Oled(address=0x3D)
    assert bench.port.show_oled(pages, 0)
    assert bench.oled.picture() == b"".join(pages)


def test_unplugging_before_any_message_never_raises_and_mends(make_bench):
    bench, _ = showing(make_bench)
    for count in range(len(bench.messages)):
        pages = noise(count)
        bench.oled.unplug()
        assert not bench.port.show_oled(noise(99), 255)
        bench.oled.plug_in()
        bench.unplug_after = count
        assert not bench.port.show_oled(pages, 255)
        bench.oled.plug_in()
        assert bench.port.show_oled(pages, 0)
        assert bench.oled.picture() == b"".join(pages)


def test_a_display_replugged_between_two_frames_is_repainted(make_bench):
    bench, pages = showing(make_bench)
    bench.later(100, bench.oled.unplug)
    bench.later(500, bench.oled.plug_in)
    bench.port.wait(1000)
    assert bench.oled.picture() == b"".join(pages)


def test_led_frames_of_any_length_go_out_as_they_are(bench):
    frames = [bytearray(random.Random(size).randbytes(size)) for size in (1024, 243, 324, 432, 576)]
    for frame in frames:
        bench.port.show_leds(frame, 0)
    assert [data for _, data, _ in bench.frames] == frames


@pytest.mark.parametrize("make_bench", ["micropython"], indirect=True)
def test_led_frames_keep_the_latch_gap_and_the_chosen_timing(bench):
    for stock in (0, 1):
        bench.port.show_leds(bytearray(243), stock)
    (first, _, short), (second, _, stock) = bench.frames
    assert second - (first + 2430) >= 300
    assert (short, stock) == ((300, 950, 800, 450), (400, 850, 800, 450))


@pytest.mark.parametrize("make_bench", ["circuitpython"], indirect=True)
def test_the_model_understands_adafruits_own_show(bench):
    """The stock driver addresses memory another way, so this checks the model apart from the port."""
    assert "adafruit_framebuf" not in sys.modules
    bus = sys.modules["busio"].I2C(5, 4, frequency=400_000)
    stock = sys.modules["adafruit_ssd1306"].SSD1306_I2C(128, 64, bus)
    stock.buffer[1:] = b"".join(noise())
    stock.show()
    assert bench.oled.picture() == b"".join(noise())
