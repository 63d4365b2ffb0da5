import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glovebox_engine import record

RECORDS = Path(__file__).parents[1] / "data/records"
CLEAN = "game gearit\nlaps 2\n\ng3 g2 QS 7H KC\ng3 g4 2C 9D JH 5S\n"
TILES = "game easypass\nb2 e2 c4 d4 b6 h6 c8 f8\n"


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
    with pytest.raises(record.RecordError, match=rule) as caught:
        record.read(text)
    assert (caught.value.line, caught.value.word) == (line, word)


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
