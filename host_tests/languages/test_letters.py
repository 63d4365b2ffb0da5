"""Accents on the screen, in names, and in links."""

import pytest

from family.household import household
from glovebox_firmware.draw import letters
from glovebox_firmware.draw.oled import columns
from glovebox_firmware.saves import players, roster
from glovebox_tools.simulator.portable import links

ACCENTED = "áéíñóúüäößàâæçèêëîïôœùûÿãòõì"


def test_each_letter_has_a_picture_of_its_own():
    everything = (
        ACCENTED + letters.upper(ACCENTED).replace("ß", "") + "¡¿«»„" + "".join(map(chr, range(33, 127)))
    )
    strips = [columns(each) for each in everything + "ж"]
    assert all(map(any, strips)) and len(set(strips)) == len(strips)


def test_a_letter_that_the_font_lacks_is_a_mark():
    assert columns("aж🚗b") == columns("a") + 2 * columns("\x7f") + columns("b")


def test_case_is_changed_as_python_does_it():
    plain = ACCENTED.replace("ß", "") + "a1'Z"
    assert letters.upper(plain) == plain.upper() and letters.lower(plain.upper()) == plain.lower()


def test_a_name_is_spelt_with_an_accent():
    box = household().pick("Players", "New player", "Spell")
    box.press("down down left left left left left ok up left ok up ok")  # Zoe
    box.press("up left ok ok ok ok right ok")
    assert [each.name for each in players.everyone(box.power_cycle().saves)] == ["Zoë"]


@pytest.mark.parametrize(("name", "why"), [("ZOË", "That name is taken"), ("Łukasz", "A name cannot have Ł")])
def test_a_name_is_refused_with_its_cause(name, why):
    assert roster.refusal(household("Zoë").saves, name) == why


def test_a_winner_keeps_their_accents_in_capitals():
    box = household("Niño", "Zoë").sit("Niño", "Zoë").race(1)
    assert box.says("NIÑO WINS")
    assert links.read(links.write(box.saves.current, 1, ("Niño", "Œdipe"))).names == ("Niño", "Œdipe")
