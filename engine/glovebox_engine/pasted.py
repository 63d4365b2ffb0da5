"""Takes the formatting off text that comes from a forum, a chat, a word processor or a spreadsheet.

Typographic characters become plain ones first, because MicroPython splits and strips by bytes.
On its WebAssembly build a pattern costs as much as twenty string methods, so most lines never meet one.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Final

# What a typed record may hold in place of a space: separators, a spreadsheet's quotes, a byte-order mark,
# and all that CPython takes for white space and MicroPython does not.
_BLANKS = (
    ',;"\ufeff\u200b\x1c\x1d\x1e\x1f\x85\u00a0\u1680\u2028\u2029\u202f\u205f\u3000'
    "\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
)
_PLAIN = (
    ("\n", "\r\v\f\x85\u2028\u2029"),
    # Separators, table rules, quotes, a byte-order mark, and spaces of every width.
    (" ", ',;|"\u201c\u201d\u201e\u00ab\u00bb\ufeff\u00a0\u202f\u205f\u3000\u200b'),
    (" ", "\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"),
    # Markdown's escape, the soft hyphen, marks of direction, and what makes a symbol an emoji.
    ("", "\\\u00ad\u200e\u200f\u2060\ufe0e\ufe0f"),
    ("-", "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"),
    ("*", "\u2022\u2023\u2043\u00b7\u25aa\u25cb\u25cf\u25e6\uf0a7\uf0b7"),
    ("'", "\u2018\u2019"),
    ("...", ("\u2026",)),
)
_START: Final = 80  # the characters that a pattern is tried on: MicroPython's `re` recurses at each
_EMPHASIS = "*_'"
_ENDING = _EMPHASIS + ".!?"
_FORUM_TAGS = ("quote", "code", "spoiler", "list", "b", "i", "u", "c", "*")
_FENCE = re.compile(r"^(```|~~~)+ *([a-z][a-z][a-z]+)?$")
_SPEAKER = re.compile(r"^\[[^\]]*[0-9]:[0-9][0-9][^\]]*\] *(<[^>]*>|[^:#]*:( |$))?")
_DIGITS = "0123456789"
_TURN_WORDS = ("turn", "move", "round")


def typed_lines(text: str) -> list[str]:
    """Every line, with nothing taken off but separators."""
    return _replaced(text, ((" ", _BLANKS),)).replace("\r\n", "\n").replace("\r", "\n").split("\n")


def lines(text: str) -> list[tuple[int, str]]:
    """The lines that say something, numbered, without quoting, fences, tags or a chat's time and name."""
    found = []
    for number, whole in enumerate(_replaced(text.replace("\r\n", "\n"), _PLAIN).split("\n")):
        line = whole and _undressed(whole)
        if line:
            found.append((number + 1, line))
    return found


def exceeds(text: str, limit: int) -> bool:
    """Whether more than `limit` characters need reading. A line that is a plain comment counts as one."""
    if len(text) <= limit:
        return False
    size = 0
    for line in _replaced(text.replace("\r\n", "\n"), _PLAIN[:1]).split("\n", limit):
        # Brackets may be tags, and a number may be a turn's.
        remark = line.startswith("#") and "[" not in line and line.lstrip("# ")[:1].isalpha()
        size += 1 if remark else 1 + len(line)
        if size > limit:
            return True
    return False


def words(line: str) -> list[str]:
    """A line's words, without a list mark or closing punctuation, and with a turn's number apart, as `1.`.

    A dash is left, since a game may have it as a move.
    """
    found: list[str] = []
    for word in line.lstrip("*+> \t").rstrip(_ENDING + " \t").split():
        text = word.strip(_EMPHASIS) or word
        if text[0] in "(0123456789" or text.isdigit():
            after_turn = bool(found) and found[-1].lower() in _TURN_WORDS
            mark = _turn_mark(text) or (text if after_turn and text.isdigit() else "")
            if mark:
                if after_turn:
                    found.pop()
                found.append(mark.strip("(.:)") + ".")
                text = text[len(mark) :].strip(_EMPHASIS)
        if text:
            found.append(text.rstrip(_ENDING) or text)
    return found


def is_number(word: str) -> bool:
    """Whether one of `words` is a number, with or without the stop that marks a turn's."""
    return word.rstrip(".").isdigit()


def after_number(text: str) -> str:
    """What follows the number that a text starts with, or "" if it starts with none."""
    first, _, rest = " ".join(text.split()).partition(" ")
    return rest if first.rstrip(".:)").isdigit() else ""


def _replaced(text: str, table: Sequence[tuple[str, Sequence[str]]]) -> str:
    is_ascii = len(text) == len(text.encode("utf-8", "replace"))
    for plain, others in table:
        for other in others:
            if other < "\x80" or not is_ascii:
                text = text.replace(other, plain)
    return text


def _turn_mark(word: str) -> str:
    """The `1.`, `1)`, `(1)` or `1:` that a word starts with, or ""."""
    number = word[1:] if word[0] == "(" else word
    stops = number.lstrip(_DIGITS)
    rest = stops.lstrip(".:)")
    return word[: len(word) - len(rest)] if number != stops != rest else ""


def _undressed(line: str) -> str:
    line = (_without_tags(line) if "]" in line else line).lstrip("> \t").strip()
    speaker = line.startswith("[") and ":" in line and _SPEAKER.match(line[:_START])
    if speaker:
        line = line[len(speaker.group(0)) :]
    if ("```" in line or "~~~" in line) and _FENCE.match(line[:_START]):
        return ""
    return line.replace("`", " ")


def _without_tags(line: str) -> str:
    pieces = line.split("[")
    for at in range(1, len(pieces)):
        tag, closed, rest = pieces[at].partition("]")
        known = closed and tag.split("=")[0].strip("/ ").lower() in _FORUM_TAGS
        pieces[at] = " " + rest if known else "[" + pieces[at]
    return "".join(pieces)
