"""A link's text: its versions, its check, and what mail and chat programs do to it."""

import textwrap
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glovebox_engine.opponent import CLUB
from glovebox_tools.simulator.portable import finding, links
from simulator.twin import RACE, TILES, WON, Twin, link, saved_game

SITE = "https://example.test/box/#"


def facts(saved):
    return saved.game, saved.options, saved.seed, saved.seats, saved.first, list(saved.moves), saved.winner


def sealed(body):
    return f"{body}.{links.check(body)}"


def test_a_link_of_the_first_version_still_opens():
    found = links.read("g1.0.4d2.000201.000000000000.03020n0u0o.c38d0fcd")
    assert facts(found.saved) == facts(saved_game(RACE, (0, CLUB), 1234, 1))


def test_a_link_of_the_second_version_still_opens():
    found = links.read("g2.0.4d2.000000.000000000000.03020n0u0o.0201.1t3232.1u33.6e7542a7")
    assert facts(found.saved) == facts(saved_game(RACE + "resign 2", seed=1234))
    assert (found.saved.match().resigned, found.side, found.names) == (2, 1, ("Ann", "Bo"))


def wrapped(text, start=""):
    return "\r\n".join(start + line for line in textwrap.wrap(text, 40))


FORMS = {
    "wrapped": wrapped,
    "wrapped and quoted": lambda url: wrapped(url, "> > "),
    "quoted-printable": lambda url: wrapped(url).replace("\r\n", "=\r\n"),
    "backticks": "`{}`".format,
    "stars": "**{}**".format,
    "curly quotes": "\u201c{}\u201d".format,
    "slack": lambda url: f"<{url}|{url[8:50]}\u2026>",
    "markdown": lambda url: f"[{url}]({url})",
    "html": lambda url: f'<a href="{url}">{url[:60]}<wbr>{url[60:]}</a>',
    "emoji": "{}\U0001f697".format,
    "a word straight after": "{}and you".format,
    "no scheme": lambda url: url.removeprefix("https://"),
    "no address": lambda url: url.removeprefix(SITE),
    "a sentence": lambda url: f"Your move (see {url.upper()}).",
    "a scanner's redirect": lambda url: f"https://scan.test/?url={quote(url, safe='')}&data=05",
    "invisible breaks": lambda url: "\u200b".join(textwrap.wrap(url, 9)),
    "above the thread": lambda url: f"{url}\n\nOn Monday you wrote:\n> {SITE}{link(TILES)}",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_link_is_taken_however_it_was_left(form):
    text = FORMS[form](SITE + link(WON))
    for request in (
        {"text": text, "name": "It"},
        {"fragment": quote(text.partition("#")[2] or text, safe="")},
    ):
        box = Twin()
        box.ask("open", **request)
        assert facts(box.app.shown()) == facts(saved_game(WON))


def test_a_link_cut_or_altered_anywhere_is_refused():
    whole = link(RACE, side=1, names=("Al", "Bo"))
    broken = [whole[:at] for at in range(len(whole))]
    broken += [whole[:at] + ("1" if was != "1" else "2") + whole[at + 1 :] for at, was in enumerate(whole)]
    for fragment in broken:
        with pytest.raises(ValueError, match="cut short or altered"):
            finding.link_in(fragment)


@pytest.mark.parametrize(
    ("fragment", "complaint"),
    [
        ("a" * (finding.MOST_TEXT + 1), "longer than the limit"),
        (sealed("g3.0.5.whatever"), "newer version"),
        (sealed("g1.0.5.000000.0z."), "newer version"),
        (sealed("g1.2abcdef0.5.000000.."), "does not have"),
        (sealed("g1.0.5.000000..07"), "altered"),  # there is no seventh gear
        (sealed("g1.0.5.000002.."), "altered"),
        (sealed("g2.0.5.000200...0001.."), "altered"),  # a side, against the computer
        (f"{link(RACE)} {link(TILES)}", "links to 2 games"),
    ],
    ids=range(8),
)
def test_a_link_that_cannot_be_played_says_why(fragment, complaint):
    assert complaint in Twin().ask("open", fragment=fragment)["error"]


def test_half_a_pasted_link_is_not_taken_for_a_record():
    assert "cut short" in Twin().ask("open", text=SITE[8:] + link(WON)[:60], name="It")["error"]


@given(st.sampled_from(("g1", "g2")), st.lists(st.text("0129az-<\u00e9", max_size=7), min_size=4, max_size=9))
def test_no_link_gets_past_the_checks_or_is_quoted(version, fields):
    try:
        links.read(sealed(".".join([version, *fields]))).saved.match()
    except ValueError as error:
        assert str(error).startswith("This link") and "<" not in str(error)


def test_a_name_that_the_box_cannot_show_is_left_out():
    assert links.read(link(RACE, side=1, names=("\x1b[2J", "far too long"))).names == ("", "")


@pytest.mark.parametrize(
    ("text", "warned"),
    [("game gearit", True), (RACE, True), ("game gearit\ndeck real", False), (TILES, False)],
)
def test_a_link_is_said_to_reveal_cards_only_if_it_does(text, warned):
    box = Twin()
    box.ask("open", fragment=link(text))
    assert ("cards to come" in box.ask("share")["note"]) == warned
