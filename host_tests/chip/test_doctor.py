import pytest

from chip.fakes import bootsel_drive, circuitpy_drive, contents, fill, machine

pytestmark = pytest.mark.usefixtures("game")


@pytest.fixture
def doctor(glovebox):
    def findings(device):
        lines = glovebox("doctor", "--device", device).out.replace("\n ", " ").splitlines()
        return {heading: finding.strip() for heading, _, finding in (line.partition(":") for line in lines)}

    return findings


def test_a_sound_box(doctor, flash, board):
    flash("--device", board.url)
    found = doctor(board.url)
    assert found["Runtime"] == "MicroPython 1.28.0" and found["Glovebox"].endswith("files as installed")
    expected = ["nothing", "the Pico's", "0x3C (OLED)", "none is down", "none"]
    assert [found[name] for name in ("In the way", "Wiring", "I2C", "Buttons", "Last error")] == expected
    assert found["Restart"].startswith("the game runs")


def test_each_fault_is_named_and_nothing_is_changed(doctor, flash, board):
    flash("--device", board.url, "--pins", "xiao-rp2040")
    (board.root / "glovebox_firmware/modules.bin").unlink()
    fill(
        board.root, {"neopixel.py": b"x", "boot.py": b"x", "glovebox-error.txt": b"Traceback\nKeyError: 3\n"}
    )
    board.grounded, board.i2c, board.says = {0, 12}, [0x68], lambda: ">>> "
    before = contents(board.root)
    found = doctor(board.url)
    assert "changed or missing" in found["Glovebox"] and found["In the way"].startswith("neopixel.py:")
    assert found["I2C"] == "0x68, but no OLED" and found["Buttons"] == "held or stuck: RIGHT (GP0)"
    assert found["Last error"].endswith("KeyError: 3") and found["Restart"].startswith("fails")
    assert "boot.py" in found and contents(board.root) == before


@pytest.mark.parametrize(("addresses", "words"), [([], "nothing answers"), (list(range(8, 120)), "shorted")])
def test_a_dead_bus(doctor, board, addresses, words):
    board.i2c = addresses
    assert words in doctor(board.url)["I2C"]


def test_the_pins_of_an_unknown_board_are_not_touched(doctor, board):
    board.about._machine = machine("Tiny 2040")
    found = doctor(board.url)
    assert found["Glovebox"] == "not installed" and "--pins" in found["Not checked"] and "I2C" not in found


def test_drives_are_described_without_their_owners_name(doctor, tmp_path):
    found = doctor(fill(circuitpy_drive(tmp_path / "alice/CIRCUITPY", "8.2.10"), {"code.txt": b"x"}))
    assert "too old" in found["Runtime"] and "code.txt" in found["In the way"] and "alice" not in str(found)
    assert doctor(bootsel_drive(tmp_path / "RPI-RP2"))["Board"] == "an RP2040 in BOOTSEL, at RPI-RP2"


def test_one_unreadable_part_does_not_hide_the_others(doctor, flash, board):
    flash("--device", board.url)
    fill(board.root, {"glovebox_firmware/pins.toml": b"leds ="})
    found = doctor(board.url)
    assert "is damaged" in found["Parts"] and found["Restart"].startswith("the game runs")


def test_an_early_version_is_not_blamed_for_starting_silently(doctor, flash, board):
    flash("--device", board.url)
    receipt = board.root / "glovebox_firmware/installed.txt"
    receipt.write_text(receipt.read_text().partition("Glovebox")[0])
    found = doctor(board.url)
    assert "an early version" in found["Glovebox"] and "Restart" not in found
