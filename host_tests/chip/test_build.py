import random
import subprocess

import pytest

from chip import fakes
from chip.fakes import ABSOLUTE, RISC_V, RP2040, RP2350, runtime_uf2
from glovebox_tools.chip import payload
from glovebox_tools.chip.carried import no_room_for
from glovebox_tools.chip.regroup import path_of
from glovebox_tools.chip.squeeze import moves_in, squeezed
from glovebox_tools.chip.strip import chip_files

# From the runtimes' board files: the name, chip, flash size and filesystem offset.
LAYOUTS = [
    ("micropython", "pico", "Pico", RP2040, 0x200000, 0xA0000),
    ("micropython", "pico-w", "Pico W", RP2040, 0x200000, 0x12C000),
    ("micropython", "pico2", "Pico2", RP2350, 0x400000, 0x100000),
    ("micropython", "pico2-w", "Pico 2 W", RP2350, 0x400000, 0x180000),
    ("circuitpython", "pico", "Pico", RP2040, 0x200000, 0x100000),
    ("circuitpython", "pico-w", "Pico W", RP2040, 0x200000, 0x181000),
    ("circuitpython", "pico2", "Pico 2", RP2350, 0x400000, 0x100000),
    ("circuitpython", "pico2-w", "Pico 2 W", RP2350, 0x400000, 0x181000),
]
BANNERS = {"micropython": "MicroPython v1.28.0", "circuitpython": "CircuitPython 10.2.1"}


@pytest.fixture
def build(glovebox, lib, tmp_path):
    def run(uf2, runtime="micropython", board="pico"):
        firmware, out = tmp_path / "runtime.uf2", tmp_path / "out.uf2"
        firmware.write_bytes(uf2)
        result = glovebox(
            "build", "--runtime", runtime, "--board", board, "--firmware", firmware, "--lib", lib, "-o", out
        )
        assert out.exists() == (result.code == 0)
        return out.read_bytes() if out.exists() else result.err

    return run


@pytest.mark.parametrize(("runtime", "board", "model", "family", "size", "offset"), LAYOUTS)
def test_the_whole_game_reads_back_from_every_image(build, runtime, board, model, family, size, offset):
    uf2 = runtime_uf2(BANNERS[runtime], model, family)
    flash = fakes.burn(build(uf2, runtime, board), family, size)
    assert flash[:256] == uf2[32:288] and flash[1024:1280] == uf2[-480:-224]
    assert flash[4096:offset] == b"\x5a" * (offset - 4096)  # so CircuitPython's saves in nvm are kept
    source = dict(chip_files(runtime))
    if runtime == "micropython":
        files = fakes.littlefs_files(flash[offset:])
        entry = files["main.py"]
        del source["glovebox_firmware/ports/micropython_bundle.py"]
        moved = moves_in(source) if board == "pico-w" else ()
        names = [path_of(name, moved) for name in source]
        for name in [*names, "glovebox_firmware/micropython_bundle.py", "ssd1306.py"]:
            if name.endswith(".py"):
                compiled = name[:-2] + "mpy"
                assert (files.get(compiled) or fakes.bundled(files, compiled)).startswith(b"M\x06")
            else:
                assert files[name] == source[name]
        assert len([name for name in files if name.endswith("py")]) == 5
    else:
        files = fakes.fat_files(flash[offset:])
        entry = files["code.py"]
        assert ("glovebox_engine/easypass/proofs.py" in files) == (board not in ("pico", "pico-w"))
        assert ("glovebox_engine/generalist.py" in files) == (board != "pico-w")
        source = {name: source[name] for name in source.keys() - no_room_for(runtime, board, False)}
        assert squeezed(source, runtime, deflate=board == "pico-w").items() <= files.items()
        assert files["settings.toml"] == b"CIRCUITPY_PYSTACK_SIZE = 4096\n"
        for driver in ("adafruit_ssd1306.py", "neopixel.py"):
            assert files[driver] == b"# SPDX-License-Identifier: MIT\n\nwidth = 128\n"
    assert entry.split() == f"from glovebox_firmware.ports.{runtime}_port import main main()".encode().split()
    assert "boot.py" not in files


def test_the_rp2350_erratum_block_stays_first_and_uncounted(build, game):
    erratum = fakes.block(0x10FFFF00, b"\xef" * 256 + b"\x04\xe3\x57\x99", 0, 2, ABSOLUTE)
    image = build(erratum + runtime_uf2(model="Pico2", family=RP2350), board="pico2")
    assert image[:512] == erratum
    assert "main.py" in fakes.littlefs_files(fakes.burn(image, RP2350, 0x400000)[0x100000:])


@pytest.mark.parametrize(
    ("banner", "family"),
    [("MicroPython v2.0.0", RP2350), ("no banner", RP2350), ("MicroPython v1.28.0", RISC_V)],
)
def test_a_runtime_not_known_to_load_the_bytecode_gets_source(build, game, banner, family):
    image = build(runtime_uf2(banner, "Pico2", family), board="pico2")
    files = fakes.littlefs_files(fakes.burn(image, family, 0x400000)[0x100000:])
    assert fakes.bundled(files, "glovebox_firmware/app.py") == game["glovebox_firmware/app.py"]


def test_viper_is_compiled_for_armv6m_in_the_format_that_is_promised(game, lib):
    game["glovebox_engine/kernel.py"] = (
        b"@micropython.viper\ndef first(data: ptr8) -> int:\n    return data[0]\n"
    )
    header = fakes.bundled(payload.payload("micropython", lib, True), "glovebox_engine/kernel.mpy")
    assert (header[1], header[2] & 3, header[2] >> 2) == (*payload.MPY_FORMAT, 4)


def test_micropython_imports_the_bytecode(game, lib, micropython, tmp_path):
    folder = fakes.fill(tmp_path / "tree", payload.payload("micropython", lib, True))
    script = "import ssd1306; from glovebox_firmware import app; print(app.__file__, ssd1306.width)"
    output = subprocess.check_output([micropython, "-c", script], cwd=folder, text=True)
    assert output.split() == ["RELEASE", "1", "/glovebox/firmware/app.mpy", "128"]


@pytest.mark.parametrize(
    ("uf2", "complaint"),
    [
        pytest.param(b"", "not a whole UF2", id="empty"),
        pytest.param(b"<html>".ljust(1024), "not a whole UF2", id="web page"),
        pytest.param(runtime_uf2()[:-512], "not a whole UF2", id="a block short"),
        pytest.param(runtime_uf2()[:-100], "not a whole UF2", id="cut"),
        pytest.param(runtime_uf2(family=0x1C5F21B0), "not a runtime for a Raspberry Pi Pico", id="ESP32"),
        pytest.param(runtime_uf2(family=RP2350), "is for the RP2350, and a Pico has an RP2040", id="chip"),
        pytest.param(runtime_uf2(model="Pico W"), "for a Pico W, not for a Pico", id="model"),
        pytest.param(
            runtime_uf2("CircuitPython 9.0.0"), "holds CircuitPython, not MicroPython", id="runtime"
        ),
        pytest.param(runtime_uf2("MicroPython v1.9.4"), "1.9, and Glovebox needs 1.24", id="old"),
        pytest.param(runtime_uf2(pages=2561), "reaches into the flash", id="large"),
    ],
)
def test_the_wrong_runtime_is_refused(build, uf2, complaint):
    assert complaint in build(uf2)


@pytest.mark.parametrize("runtime", BANNERS)
def test_a_game_too_large_is_refused(build, game, runtime):
    game["glovebox_engine/tables/odds.bin"] = random.Random(1).randbytes(900_000)
    assert "does not fit" in build(runtime_uf2(BANNERS[runtime], "Pico W"), runtime, "pico-w")


def test_a_web_page_saved_as_the_driver_is_refused(build, game, lib):
    (lib / "ssd1306.py").write_text("<!DOCTYPE html>")
    assert "ssd1306.py is not Python source" in build(runtime_uf2())


def test_the_runtime_is_not_written_over(glovebox, tmp_path):
    firmware = fakes.fill(tmp_path, {"runtime.uf2": runtime_uf2()}) / "runtime.uf2"
    assert "another name" in glovebox("build", "--board", "pico", "--firmware", firmware, "-o", firmware).err
    assert firmware.read_bytes() == runtime_uf2()
