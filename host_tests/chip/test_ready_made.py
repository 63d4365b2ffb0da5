"""Profiles that name their parts: what is refused, what a board carries, and which runtime it gets."""

import pytest

from chip import fakes
from chip.fakes import FLASH, RP2040, RP2350, bootsel_drive, circuitpy_drive, runtime_uf2
from glovebox_tools.chip import downloads, startup, wiring
from glovebox_tools.chip.downloads import RUNTIME_URLS
from glovebox_tools.chip.payload import payload
from glovebox_tools.chip.strip import chip_files
from glovebox_tools.chip.uf2 import Firmware
from glovebox_tools.errors import UserError

LCD, LEDS, PAD, XIAO = (
    (wiring.PROFILES / f"{name}.toml").read_text()
    for name in ("pico-lcd-1.3", "pico-lcd-1.3-leds", "macropad", "xiao-rp2040")
)


@pytest.mark.parametrize("name", wiring.shipped())
def test_the_profile_that_a_board_keeps_is_the_same_wiring(name):
    shipped = wiring.load(name)
    kept = wiring.parse(shipped.text, "kept")
    assert (
        shipped.about and repr(kept.constants) == repr(shipped.constants) and kept.runtime == shipped.runtime
    )


def test_a_profile_as_people_type_it():
    typed = LEDS.replace('"st7789"', '"ST7789"').replace('"RGB"', '"rgb"').replace("turn = 1", 'Turn = "1"')
    typed = typed.replace("sck = 10", 'SCK = "GP10"').replace('driver = "neopixel"', "")
    assert wiring.parse(typed, "mine").constants == wiring.load("Pico-LCD-1.3-leds").constants


def test_an_old_profile_can_gain_a_speaker():
    wired = wiring.parse("speaker = 3\n" + XIAO, "mine")
    assert (wired.constants["SPEAKER"], wired.constants["PARTS"]) == (3, ()) and not wired.names_displays


def test_a_profile_with_the_travel_boards_pins_has_its_buzzer_unless_that_pin_is_taken():
    pico = wiring.load("pico")
    moved = wiring.parse(pico.text.replace("back = 17", "back = 18"), "mine")
    assert (pico.speaker, moved.speaker, wiring.parse(XIAO, "mine").speaker) == (18, -1, -1)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (XIAO.replace("leds = 26", ""), "words alone will not do"),
        (LCD.replace('[lights]\ndriver = "screen"', ""), 'or driver = "screen"'),
        (LCD.replace("st7789", "ili9341"), 'screen.driver must be one of "st7789", "sh1106"'),
        (LCD.replace('driver = "st7789"', ""), "needs a driver"),
        (LCD.replace("dc = 8", ""), "no pin for screen.dc"),
        (LCD.replace("dc = 8", "data = 8"), "screen.data is not one of screen.sck"),
        (LCD.replace("turn = 1", "turn = 90"), "screen.turn must be one of 0, 1, 2, 3"),
        (LCD.replace("mosi = 11", "mosi = 7"), "SPI cannot have sck on GP10 and mosi on GP7"),
        (LCD.replace("ok = 15", "ok = 13"), "both on GP13"),
        ("speaker = 28\n" + LCD, "would share one PWM slice"),
        ("sda = 4\nscl = 5\n" + LCD, "two screens"),
        ("leds = 6\n" + LCD, "two sets of lights"),
        (LEDS.replace("leds = 6", ""), "no pin for leds"),
        (PAD.replace('"is31fl3741"\nsda = 20\nscl = 21', '"screen"'), "only a colour screen"),
        (PAD.replace('"back", "up"', '"up", "up"'), "once, along the chain"),
        (PAD.replace('"back", "up"', '"menu", "up"'), "key_lights.order must be one of"),
        (PAD.replace('"adafruit_macropad_rp2040"', '"../other"'), "must be a name"),
    ],
)
def test_a_wrong_profile_is_refused(text, complaint):
    with pytest.raises(UserError, match=complaint):
        wiring.parse(text, "mine.toml")


def test_a_wrong_name_gets_the_list(glovebox, tmp_path):
    said = glovebox("build", "--pins", "pico-lcd", "-o", tmp_path / "out.uf2").err
    assert all(name in said for name in wiring.shipped())


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("pico", {"oled", "neopixels", "micropython_ssd1306"}),
        ("pico-lcd-1.3", {"st7789", "lcd_board"}),
        ("pico-lcd-1.3-leds", {"st7789", "panel", "neopixels"}),
        ("picosystem", {"st7789", "lcd_board"}),
        ("macropad", {"oled", "sh1106", "is31fl3741", "key_lights"}),
    ],
)
def test_a_board_carries_only_its_own_drivers(name, wanted):
    drivers = "oled neopixels micropython_ssd1306 st7789 lcd_board panel sh1106 is31fl3741 key_lights"
    files = dict(chip_files("micropython", wiring=wiring.load(name)))
    carried = {path.rpartition("/")[2].removesuffix(".py") for path in files if "/ports/" in path}
    assert carried & {*drivers.split()} == wanted
    assert (b"live_buttons" in files["glovebox_firmware/screens/menu.py"]) == (name == "macropad")


def test_the_macropad_needs_no_download_but_its_runtime():
    files = payload("circuitpython", None, False, wiring.load("macropad"))
    assert [name for name in files if "/" not in name] == ["code.py"]


@pytest.fixture
def asked(monkeypatch, firmware):
    """The runtimes that were downloaded."""
    found = []

    def download(runtime, board):
        found.append((runtime, board))
        model = {"pico": "Pico", "pico2": "Pico2"}.get(board, "Adafruit Macropad RP2040")
        banner = "MicroPython v1.28.0" if runtime == "micropython" else "CircuitPython 9.2.8"
        files = None if board.startswith("pico") else (0x100000, 0x100000)
        return Firmware.read(firmware(banner, model, RP2350 if board == "pico2" else RP2040, files=files))

    monkeypatch.setattr(downloads, "firmware", download)
    monkeypatch.setattr("glovebox_tools.chip.image.payload", lambda *_: {"main.py": b""})
    return found


@pytest.mark.parametrize(
    ("flags", "download", "words"),
    [
        ("pico-lcd-1.3", ("micropython", "pico"), "MicroPython 1.28.0 and Glovebox on the Pico "),
        ("pico-lcd-1.3 --board pico-w", ("micropython", "pico"), "on the Pico "),
        ("picosystem", ("micropython", "pico"), "on the PicoSystem"),
        (
            "macropad",
            ("circuitpython", "adafruit_macropad_rp2040"),
            "CircuitPython 9.2.8 and Glovebox on the Mac",
        ),
        ("macropad --runtime micropython", ("micropython", "pico"), "may not start on every MacroPad"),
    ],
)
def test_the_name_is_all_that_flash_and_build_need(glovebox, asked, tmp_path, flags, download, words):
    drive = bootsel_drive(tmp_path / "RPI-RP2")
    said = glovebox("flash", "--device", drive, "--yes", "--pins", *flags.split())
    assert said.code == 0 and words in said.out
    assert glovebox("build", "-o", tmp_path / "out.uf2", "--pins", *flags.split()).code == 0
    assert asked == [download] * 2


def test_a_pico_2_can_have_the_lcd_but_is_no_macropad(glovebox, asked, tmp_path):
    flash = ("flash", "--device", bootsel_drive(tmp_path / "RP2350", "RP2350"), "--yes", "--pins")
    assert "no MacroPad" in glovebox(*flash, "macropad").err
    assert glovebox(*flash, "pico-lcd-1.3", typed="1\n").code == 0 and asked == [("micropython", "pico2")]


def test_the_macropads_runtime_is_the_version_that_was_tried(monkeypatch):
    monkeypatch.setattr(downloads, "RUNTIME_URLS", RUNTIME_URLS)
    url = downloads.runtime_url("circuitpython", "adafruit_macropad_rp2040")
    assert url.endswith("/adafruit-circuitpython-adafruit_macropad_rp2040-en_US-9.2.8.uf2")


def test_an_lcd_under_circuitpython_is_refused_with_the_reason(glovebox, tmp_path):
    drive = circuitpy_drive(tmp_path / "CIRCUITPY")
    before = fakes.contents(drive)
    said = glovebox("flash", "--device", drive, "--pins", "pico-lcd-1.3").err
    assert "machine code" in said and "--runtime micropython --reinstall" in said
    assert fakes.contents(drive) == before
    said = glovebox(
        "build", "--runtime", "circuitpython", "--pins", "picosystem", "-o", tmp_path / "a.uf2"
    ).err
    assert "needs MicroPython" in said


def test_the_ready_line_is_put_into_words():
    assert startup._in_words(["OLED at 0x3C"]) == "its OLED answers at 0x3C"
    said = startup._in_words(["OLED SH1106 on SPI", "matrix missing"])
    assert said.startswith("it drives: OLED SH1106 on SPI; its matrix does not answer")


def test_an_image_that_claims_too_much_flash_is_not_believed(glovebox, lib, game, tmp_path):
    uf2 = runtime_uf2(model="Seeed XIAO RP2350", family=RP2350, files=(FLASH + 0x100000, 0x300000))
    (tmp_path / "xiao.uf2").write_bytes(uf2)
    said = glovebox("build", "--firmware", tmp_path / "xiao.uf2", "--lib", lib, "-o", tmp_path / "out.uf2")
    flash = fakes.burn((tmp_path / "out.uf2").read_bytes(), RP2350, 0x400000)
    assert flash[0x200000:] == b"\x5a" * 0x200000 and "can erase the runtime" in said.out
    assert "main.py" in fakes.littlefs_files(flash[0x100000:])

    late = runtime_uf2(model="Tiny", files=(FLASH + 0x1FC000, 0x204000))
    (tmp_path / "late.uf2").write_bytes(late)
    said = glovebox("build", "--firmware", tmp_path / "late.uf2", "--lib", lib, "-o", tmp_path / "out.uf2")
    assert "past the first 2 MB" in said.err and "then run 'glovebox flash'" in said.err
