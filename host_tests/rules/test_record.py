import json
import re
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glovebox_engine import pasted, record
from glovebox_tools import games
from glovebox_tools.cli import main

RECORDS = Path(__file__).parents[1] / "data/records"
NOUGHTS = Path(__file__).parents[2] / "docs/examples/noughts"
CLEAN = "game gearit\nlaps 2\n\ng3 g2 QS 7H KC\ng3 g4 2C 9D JH 5S\n"
TILES = "game easypass\nb2 e2 c4 d4 b6 h6 c8 f8\n"
HEAD, ONE, TWO = "game gearit\nlaps 2\n", "g3 g2 QS 7H KC", "g3 g4 2C 9D JH 5S"
NUMBERS = [
    "N.",
    "N)",
    "(N)",
    "N:",
    "N",
    "#N",
    "#N.",
    "Turn N:",
    "Turn #N:",
    "Move N",
    "N -",
    "N\\.",
    "**N.**",
]
MARKS = [
    "- ",
    "* ",
    "+ ",
    "•\t",
    "\uf0b7\t",
    "– ",
    "> ",
    ">>",
    "> - ",
    "> 1. ",
    "[*]",
    "    ",
    "[9:41 PM] Ann: ",
]
PASTED = [
    *[
        f"{HEAD}{form.replace('N', '1')} {ONE}{gap}{form.replace('N', '2')} {TWO}"
        for form in NUMBERS
        for gap in "\n "
        if (form, gap) != ("N -", " ")
    ],
    *["".join(mark + line for line in CLEAN.splitlines(keepends=True)) for mark in MARKS],
    f"{HEAD}#1\tg3 g2 Q S 7 H K C\n#2\t{TWO}",
    f"```\n{HEAD}# 1 {ONE}\n# 2 {TWO}\n```",
    f"{HEAD}1.{ONE}\n2.{TWO}\n3.",
    f"{HEAD}#1 {ONE} # a slow start\n#2 {TWO}\n#3 is still to come",
    f"{HEAD}{ONE} #1 is my favourite\n# 2 g6 would be wild\n#2 g4 was better\n{TWO}",
    f"Look at this!\n```text\n{CLEAN}```",
    f"{HEAD}~~~text\n{ONE}\n{TWO}\n~~~",
    f"```{CLEAN.strip()}```",
    f'[quote="Ann"][code]{CLEAN}[/code][/quote]',
    f"**Game:** GearIt\n**Laps:** 2\n---\n`{ONE}`\n***\n_{TWO}_",
    f"Game – GearIt.\nLaps — 2.\n{ONE}.\n{TWO}…",
    f"“{CLEAN.strip()}!”",
    f"{HEAD}| 1 | {ONE} |\n|---|:--|\n| 2 | {TWO} |",
    CLEAN.replace("\n", "\u2028"),
    CLEAN.replace("\n", "\v"),
    CLEAN.replace("g4", "g4!?").replace("5S", "5S !"),
    CLEAN.replace("g4", "\u200eg\u00ad4").replace("QS", "Q S").replace("7H", "7 H").replace("g2", "g 2"),
    CLEAN.replace("S", "♠").replace("H", "♥").replace("C", "♣").replace("D", "♦"),
    CLEAN.replace("S", "♤").replace("H", "♥\ufe0f").replace("C", " ♧").replace("D", "♢"),
]
REAL = "game gearit\ndeck real\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.upper(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        "Game night at home\n\n" + CLEAN,
        "Game 3\n" + CLEAN,
        CLEAN.replace("laps 2", "laps: 2").replace("game ", "game: "),
        CLEAN.replace("laps 2", "laps=2"),
        CLEAN.replace("laps 2", "  laps = 2  # two\nlaps 2"),
        CLEAN.replace(" ", ", "),
        CLEAN.replace(" ", ";"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("QS", '"QS"').rstrip(),
        *PASTED,
    ],
)
def test_a_record_as_people_type_it(text):
    match = record.read(text)
    assert record.write(match) == record.write(record.read(CLEAN))
    assert (match.game.length, match.game.position) == (80, [6, 7])


@pytest.mark.parametrize(
    ("text", "line", "word", "rule"),
    [
        ("g3 g2", 0, "", "no game line"),
        ("game chess", 1, "chess", "gearit, easypass"),
        ("game gearit laps 2", 1, "laps", "lines below"),
        ("laps 2\ngame gearit", 1, "laps", "below the game line"),
        ("game gearit\nlaps 10", 2, "10", "laps must be one of"),
        ("game gearit\nlaps 2\nlaps 3", 3, "3", "already set to 2"),
        ("game gearit\nlap 2", 2, "lap", "the options are edition, laps"),
        ("game gearit\ng1\nlaps 2", 3, "laps", "before the first move"),
        ("game gearit\ng1\ngame gearit", 3, "game", "one game"),
        ("game gearit\ng7", 2, "g7", "g1 to g6"),
        ("game gearit\nQS", 2, "QS", "Player 1 must choose a gear"),
        ("game gearit\ng2 g2 g2", 2, "g2", "a card is due"),
        ("game gearit\ng2 g2\n\nQS qs", 4, "qs", "already been drawn"),
        ("game gearit\ng2 g2 3H", 2, "3H", "markers"),
        ("game gearit\ng2 g2 K", 2, "K", "rank and suit"),
        ("game gearit\ndeck real\ng2 g2 KS", 3, "KS", "only -, J, Q or K"),
        ("game gearit\ndeck real\ng6 g1 K K K K K", 3, "K", "all 4 kings"),
        ("game gearit\ngearbox straights\ng1 g1 QS g2", 3, "g2", "keeps its gear"),
        ("game gearit\ngearbox sequential\ng3", 3, "g3", "two steps"),
        ("game gearit\nspin instant\ng2 g1 KS KC 7C", 3, "7C", "game is over"),
        ("g3 g2 QS 7H KC\ngame gearit", 1, "g3 g2 QS 7H KC", "moves go below"),
        ("g3\ngame gearit\ng2 QS", 1, "g3", "moves go below"),
        ("g3 g2 QS\ngame gearit\n7H KC", 1, "g3 g2 QS", "moves go below"),
        ("blues 2\ngame easypass\nb2", 1, "blues", "below the game line"),
        ("Laps - 2\nGame - GearIt", 1, "laps", "below the game line"),
        ("Moves: g3 g2 QS\ngame gearit", 1, "Moves: g3 g2 QS", "moves go below"),
        ("game gearit\n#1 g3 g2 QX", 2, "QX", "a card such as"),
        (HEAD + "1. " + ONE + "\n#2 " + TWO, 4, "#2", "looks like a turn"),
        (HEAD + ONE + "\nWhat do you think?", 4, "What", "needs a # before it"),
        ("game gearit\ng3 (g4) g2", 2, "(g4)", "g1 to g6"),
        ("game gearit\ng3 g2 - QS", 2, "-", "rank and suit"),
        (REAL + "g3 g2\n7 J", 4, "7", "a card such as"),
        (REAL + "g3 g2 J ? Q", 3, "?", "a card such as"),
        (REAL + "g3 g2\n---", 4, "---", "a card such as"),
        (REAL + "g2 g2 - - - g3", 3, "-", "must choose a gear"),
        (REAL + "- g3 g2\n- J", 4, "-", "a move or a list's mark"),
        (HEAD + "players person wizard", 3, "person wizard", "rookie, club"),
        (HEAD + "left 3", 3, "3", "1 or 2"),
        (HEAD + "seed 1073741824", 3, "1073741824", "0 to 1073741823"),
        ("seed 1\n" + HEAD + "seed 2", 1, "seed", "twice"),
        ("game easypass\nb1", 2, "b1", "gray car"),
        ("game easypass\nb2 b4", 2, "b4", "tile in that column"),
        ("game easypass\nb2 c2 d2", 2, "d2", "two tiles"),
        ("game easypass\nq1:a1+1", 2, "q1:a1+1", "8 tiles"),
        (TILES + "c3+1", 3, "c3+1", "no blue or red car on c3"),
        (TILES + "q1:a1+5", 3, "q1:a1+5", "1 to 4"),
        (TILES + "q2:a1+1", 3, "q2:a1+1", "rows 1, 3"),
        (TILES + "q1:b1+1", 3, "q1:b1+1", "green lane cell"),
        (TILES + "q1:a9+3 q1:a9+3", 3, "q1:a9+3", "blocked after 2"),
    ],
)
def test_a_fault_is_named_with_its_line_word_and_rule(text, line, word, rule):
    with pytest.raises(record.RecordError, match=re.escape(rule)) as caught:
        record.read(text)
    assert (caught.value.line, caught.value.word) == (line, word)


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("game gearit\ng3 g2 T♠ td", "game gearit\ng3 g2 10S 10D"),
        (REAL + "g2 g3 – — J", REAL + "g2 g3 - - J"),
        (REAL + "g2 g3\n- - J", REAL + "g2 g3 - - J"),
        (REAL + "- g2 g3 - - J\n- g1", REAL + "g2 g3 - - J g1"),
        (REAL + "- g2 g3\n- - - J\n- g1", REAL + "g2 g3 - - J g1"),
        (REAL + "- g2 g3 -\n  - J\n- g1", REAL + "g2 g3 - - J g1"),
        (TILES + "1. Q1: A1+3 – b2 + 4.", TILES + "q1:a1+3 b2+4"),
    ],
)
def test_cards_dashes_and_stray_spaces(text, clean):
    assert record.write(record.read(text)) == record.write(record.read(clean))


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("game gearit\n# 1 g5 g3", "game gearit"),
        ("game gearit\n#1 g4 was better", "game gearit"),
        ("game gearit\n#2 g4", "game gearit"),
        ("game gearit\n#1 JD - KC", "game gearit"),
        ("game gearit\nlaps 2 #1 g4", HEAD),
        ("#1 g3 g2\ngame gearit", "game gearit"),
        (f"{HEAD}#1 {ONE}\n# 2 g6", HEAD + ONE),
        (f"{HEAD}{ONE} #2 g4", HEAD + ONE),
        (f"{HEAD}1. {ONE} #2 g4", HEAD + ONE),
        (f"{HEAD}{ONE}\n#2 {TWO}", HEAD + ONE),
        (f"{HEAD}{ONE} # or\u2028g6\fg5", HEAD + ONE),
        ("game\u2028gearit\nlaps\v2", HEAD),
        ("G2\ngame gearit", "game gearit"),
        ("JD - KC\ngame gearit", "game gearit"),
        ("e4\n" + TILES, TILES),
        *[
            (title + "\n" + CLEAN, CLEAN)
            for title in ("G2", "JD - KC", "g3 g2", "Game - EasyPass", "**Game:** GearIt", "Laps - 3")
        ],
        ("Seed 1\nSeed 2\n" + CLEAN, CLEAN),
        (f"> G2\n> game gearit\n> laps 2\n> {ONE}", HEAD + ONE),
    ],
)
def test_comments_and_titles_are_not_played(text, clean):
    match, *seating = record.read_seated(text)
    assert (record.write(match), seating) == (record.write(record.read(clean)), [None, None, False])


def test_only_what_needs_reading_counts_towards_a_limit():
    assert not pasted.exceeds(CLEAN + "# a remark\r\n" * 40, 100)
    for filler in ("1.\n", "\n", "#1 g1", "# 1 g1\n", "#x\r1.", "#x[b]", "1,"):
        assert pasted.exceeds(CLEAN + filler * 60, 100), filler


def test_seats_and_seed_come_back_and_are_optional():
    match = record.read(CLEAN)
    match.seed = 1073741823
    text = record.write(match, "A title", (2, 0), 1, seed=True)
    again, *seating = record.read_seated(text)
    assert (again.moves, again.seed, seating) == (match.moves, match.seed, [(2, 0), 1, True])
    assert text[text.index("game ") :] == record.write(match)
    assert record.read_seated("Players: Ann and Bob\n" + CLEAN)[1:] == (None, None, False)
    assert record.read_seated(HEAD + "Players: Person vs Champion\n" + ONE)[1:] == ((0, 3), None, False)


def test_an_added_game_and_a_draw(tmp_path, capsys):
    (path := tmp_path / "draw.txt").write_text("game noughts\n1. b2 a1\n2. c1 a3\n3. a2 c2\n4. b1 b3\n5. c3")
    assert main(["replay", str(path)]) == 1
    assert "--game adds another" in capsys.readouterr().err
    assert main(["replay", "--game", str(NOUGHTS), "--json", str(path)]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "game": "noughts",
        "to_move": None,
        "winner": None,
        "legal": [],
        "draw": True,
    }
    assert main(["replay", "--game", str(NOUGHTS), str(path)]) == 0
    assert "It is a draw." in capsys.readouterr().out
    with games.added([NOUGHTS]):
        assert record.write(record.read(path.read_text())) == "game noughts\n\nb2 a1 c1 a3 a2 c2 b1 b3\nc3\n"


def test_micropython_reads_the_same(micropython, chip_tree):
    program = """
import json, sys
from glovebox_engine import record
print(json.dumps([record.write(record.read(text)) for text in json.load(sys.stdin)]))
"""
    texts = json.dumps([*PASTED, "[" + "1:11" * 500 + "\n" + CLEAN], ensure_ascii=False).encode()
    output = subprocess.check_output([micropython, "-c", program], cwd=chip_tree, input=texts)
    assert set(json.loads(output)) == {record.write(record.read(CLEAN))}


@settings(max_examples=400)
@given(
    st.sampled_from([CLEAN, TILES + "q1:a1+3 b2+4"]),
    st.integers(0, 55),
    st.integers(0, 4),
    st.text(max_size=6),
)
def test_a_mangled_record_is_read_or_refused_but_never_crashes(text, at, cut, junk):
    try:
        match = record.read(text[:at] + junk + text[at + cut :])
    except record.RecordError as error:
        assert error.rule and "\n" not in str(error)
    else:
        assert record.read(record.write(match)).moves == match.moves


@pytest.mark.parametrize("path", sorted(RECORDS.glob("*.txt")), ids=lambda path: path.stem)
def test_frozen_records_still_open(path):
    """These were written by a release. Never change them."""
    expected = json.loads(path.with_suffix(".json").read_text())
    found = record.state(record.read(path.read_text()).game)
    assert {field: found[field] for field in expected} == expected
