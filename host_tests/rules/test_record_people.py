"""Names and resignations in records."""

import json

import pytest

from glovebox_engine import record
from glovebox_tools.cli import main

RACE = "game gearit\ng3 g2 QS 7H KC\n"
# As the box writes it. Every later version must read this.
FROZEN = """# GearIt: Player 1 (Mum, left) against Player 2 (Pip, right). Player 1 won. Game 7 on the box.
players person person
left 1
name 1 Mum
name 2 Pip
seed 5
game gearit
edition 2

g3 g2 QS 7H KC
resign 2
"""


def test_names_and_a_resignation_are_read_and_written():
    for match in (first := record.read(FROZEN), record.read(record.write(first, "Again"))):
        assert (match.names, match.resigned, match.game.winner, len(match.moves)) == (("Mum", "Pip"), 2, 1, 5)


@pytest.mark.parametrize(
    "words", ["resign 2", "Player 2 resigns.", "P2 resigned  # too late", "**RESIGN 2**"]
)
def test_a_resignation_as_people_type_it(words):
    assert record.read(f"{RACE}{words}\n\n").resigned == 2


def test_with_no_number_the_mover_resigns():
    assert record.read(RACE + "resigns").resigned == record.read(RACE).game.to_move


@pytest.mark.parametrize("text", [RACE + "resign 1\ng3", "game gearit\nspin instant\ng6 g1 KS KH\nresign 1"])
def test_nobody_resigns_before_the_last_move_or_after_the_end(text):
    with pytest.raises(record.RecordError, match="resign"):
        record.read(text)


def test_a_name_stays_text_in_a_terminal_and_a_report(tmp_path, capsys):
    path, page = tmp_path / "a.txt", tmp_path / "a.html"
    path.write_text(FROZEN.replace("name 1 Mum", "name 1 <img src=x>\x1b[2J"))
    assert main(["replay", str(path)]) == main(["analyse", "--html", str(page), str(path)]) == 0
    said = capsys.readouterr().out
    assert "Player 2 (Pip) resigned" in said and "\x1b" not in said
    assert "&lt;img src=x&gt;" in page.read_text() and "<img src=x>" not in page.read_text()
    assert main(["replay", "--json", str(path)]) == 0
    assert json.loads(capsys.readouterr().out).items() >= {"winner": 1, "resigned": 2}.items()
