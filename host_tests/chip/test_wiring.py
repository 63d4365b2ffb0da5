"""Other wirings and other boards."""

import pytest

from chip import fakes
from chip.fakes import FLASH, RP2040, circuitpy_drive, contents, fill
from glovebox_firmware import pins
from glovebox_tools.chip import payload, wiring
from glovebox_tools.errors import UserError

XIAO = (wiring.PROFILES / "xiao-rp2040.toml").read_text()
PICO = (wiring.PROFILES / "pico.toml").read_text()


def test_the_pico_profile_is_the_firmwares_own_wiring():
    constants = wiring.load("pico").constants
    assert constants == {name: getattr(pins, name) for name in constants}


def test_a_profile_becomes_the_boards_pins(lib):
    made = {"const": int}
    exec(payload.payload("circuitpython", lib, False, wiring.load("xiao-rp2040"))[payload.PINS], made)
    assert [made[name] for name in ("LED_DATA", "OLED_I2C", "OLED_SDA", "OLED_SCL")] == [26, 1, 6, 7]
    assert made["BUTTONS"] == (-1, -1, -1, -1, -1, -1, 27, 28, 29, 0, 1, 2)
    assert made["TRAVEL_STRAP"] == made["CELLS_SENSE"] == -1


def test_a_profile_as_people_type_it(tmp_path):
    typed = "\ufeff" + XIAO.replace("sda = 6", 'SDA = "GP6"').replace("[buttons]", "[Buttons]")
    (tmp_path / "mine.toml").write_text(typed, encoding="utf-8", newline="\r\n")
    assert wiring.load(tmp_path / "mine.toml").gpios == wiring.load("xiao-rp2040").gpios


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (XIAO.replace("ok = 1", "ok = 26"), "leds and buttons.ok are both on GP26"),
        (XIAO.replace("scl = 7", "scl = 5"), "I2C cannot have sda on GP6 and scl on GP5.*GP6 and GP7"),
        (XIAO.replace("sda = 6", "sda = 7").replace("scl = 7", "scl = 6"), "I2C cannot"),
        (XIAO.replace("back = 2", ""), "no pin for buttons.back"),
        (XIAO.replace("back", "bak"), "buttons.bak is not one of leds"),
        (XIAO + "OK = 3", "buttons.ok is given twice"),
        (XIAO + "[travel]\nstrap = 3", "no pin for travel.oled_reset"),
        (PICO.replace("cells_sense = 26", "cells_sense = 3"), "needs an analogue pin"),
        (XIAO.replace("leds = 26", "leds = GP26"), "not TOML.*line 3"),
        *[
            (XIAO.replace("leds = 26", f"leds = {bad}"), "leds must be")
            for bad in ("-1", "true", "2.0", '"D0"')
        ],
    ],
)
def test_a_wrong_profile_is_refused(text, complaint):
    with pytest.raises(UserError, match=complaint):
        wiring.parse(text, "mine.toml")


@pytest.mark.usefixtures("game")
class TestOnABoard:
    @pytest.mark.parametrize(
        ("model", "text", "complaint"),
        [("Pico W", XIAO, "keeps for its radio"), ("Pico", XIAO.replace("= 29", "= 30"), "ends at GP29")],
    )
    def test_a_pin_that_the_board_lacks_changes_nothing(self, flash, board, tmp_path, model, text, complaint):
        board.about._machine = fakes.machine(model)
        profile = fill(tmp_path, {"mine.toml": text.encode()}) / "mine.toml"
        assert complaint in flash("--device", board.url, "--pins", profile).err
        assert list(contents(board.root)) == ["saves/game"]

    def test_a_feather_is_warned_about_and_then_keeps_its_wiring(self, flash, attached, game, tmp_path):
        drive = circuitpy_drive(tmp_path / "CIRCUITPY", model="Adafruit Feather RP2040")
        attached.drives.append(drive)
        refused = flash()
        assert refused.code and "Adafruit Feather RP2040 is not a Pico" in refused.out
        assert flash("--pins", "xiao-rp2040").code == 0
        game["glovebox_firmware/pins.py"] += b"NEWER = 1\n"
        assert flash().code == 0
        assert (drive / payload.PINS).read_text() == "LED_DATA=26;NEWER=1\n\n"
        (drive / payload.PROFILE).write_text("leds = ")
        assert "again with --pins" in flash().err
        assert flash("--pins", "pico").code == 0
        assert (drive / payload.PINS).read_text().startswith("LED_DATA=2;")

    @pytest.mark.parametrize("flags", [[], ["--board", "pico"]])
    @pytest.mark.parametrize(
        ("banner", "address", "read"),
        [
            ("MicroPython v1.28.0", FLASH + 0x300000, fakes.littlefs_files),
            ("CircuitPython 10.2.1", 0x300000, fakes.fat_files),
        ],
    )
    def test_the_files_go_where_the_image_says(self, glovebox, firmware, lib, banner, address, read, flags):
        uf2, out = firmware(banner, "Tiny 2040", files=(address, 0x100000)), lib / "out.uf2"
        said = glovebox("build", "--firmware", uf2, "--lib", lib, "-o", out, *flags).out
        assert "for a Tiny 2040." in said and "--pins" in said
        assert "glovebox_engine/tables/odds.bin" in read(
            fakes.burn(out.read_bytes(), RP2040, 0x400000)[0x300000:]
        )

    @pytest.mark.parametrize("files", [None, (FLASH + 0x100001, 0x100000), (FLASH + 0x100000, 1 << 30)])
    def test_an_image_that_does_not_say_gets_the_two_steps(self, glovebox, firmware, lib, files):
        uf2 = firmware(model="Tiny 2040", files=files)
        said = glovebox(
            "build", "--board", "pico", "--firmware", uf2, "--lib", lib, "-o", lib / "out.uf2"
        ).err
        assert "does not say where" in said and "then run 'glovebox flash'" in said
