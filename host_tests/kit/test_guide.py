"""What the guide and the parts list say in their own words."""

import csv
import json
import re

import pytest

from glovebox_tools.kit import circuit
from kit.shipped import GUIDE, HARDWARE, ROOT, SOURCE, TRAVEL_GUIDE

TEXT = GUIDE.read_text("utf-8")
TRAVEL_TEXT = TRAVEL_GUIDE.read_text("utf-8")
PARTS = list(csv.DictReader((HARDWARE / "bom.csv").read_text("utf-8").splitlines()))


def test_every_link_into_the_kit_works_and_every_picture_and_print_is_linked():
    linked = {HARDWARE / path for path in re.findall(r"\]\(\.\./\.\./hardware/(.+?)\)", TEXT + TRAVEL_TEXT)}
    assert linked == {path for path in HARDWARE.rglob("[!.]*.*") if path.parent.name != "models"}


def test_every_link_within_the_page_has_its_heading():
    headings = re.findall(r"^#+ (.*)", TEXT, re.MULTILINE)
    anchors = {re.sub("[.,]", "", heading.lower()).replace(" ", "-") for heading in headings}
    assert set(re.findall(r"\]\(#(.+?)\)", TEXT)) <= anchors


def test_the_words_quoted_from_the_screen_are_the_firmwares():
    screens = ROOT / "firmware" / "glovebox_firmware" / "screens"
    # A question takes two lines of the screen.
    source = "".join(path.read_text("utf-8") for path in screens.rglob("*.py")).replace('", "', " ")
    quoted = set(re.findall(r'"([A-Z][^"\n]+)"', TEXT + TRAVEL_TEXT))
    assert len(quoted) > 5
    assert not [words for words in quoted if words not in source]


def test_the_sizes_to_measure_are_the_cases():
    rows = re.findall(r"\| `(\w+)` \| ([\d. x]+) \|", TEXT)
    assert len(rows) > 10
    for name, sizes in rows:
        value = json.loads(re.search(rf"^{name} = (.*);", SOURCE.read_text("utf-8"), re.MULTILINE)[1])
        assert [float(size) for size in sizes.split("x")] == (value if isinstance(value, list) else [value])


@pytest.mark.parametrize("route", ["strip", "panel"])
def test_the_price_is_the_sum_of_the_parts_list(route):
    total = sum(float(part["estimated_usd"]) for part in PARTS if part["build"] in ("all", "case", route))
    assert re.search(rf"^\| `{route}`.*\| \${total:.2f} \|$", TEXT, re.MULTILINE)


def test_the_parts_list_has_the_circuits_values():
    listed = {part["ref"]: part["specification"].partition(",")[0] for part in PARTS}
    assert circuit.VALUES.items() <= listed.items()
