"""The parts of a record that are about its players and not its moves: their names, and a resignation."""

from __future__ import annotations

from typing import Final

from glovebox_engine import pasted

_GIVES_UP = ("resign", "resigns", "resigned")
_WHO = {"1": 1, "p1": 1, "2": 2, "p2": 2}
_LAST_WORDS: Final = 3  # as in "player 2 resigns"
MOVER: Final = -1


def names_in(text: str) -> tuple[str, str]:
    """From lines such as `name 1 Ann` above the game line. A player who is given two names gets neither."""
    found: tuple[set[str], set[str]] = (set(), set())
    for _, line in pasted.lines(text) if "name" in text.lower() else ():
        words = line.split("#", 1)[0].split(None, 2)
        if len(words) == 2 and words[0].lower().rstrip(":") == "game":
            break
        if len(words) == 3 and words[0].lower() == "name" and words[1].rstrip(":") in ("1", "2"):
            found[int(words[1][0]) - 1].add(_plain(words[2]))
    one, two = [names.pop() if len(names) == 1 else "" for names in found]
    return one, two


def _plain(name: str) -> str:
    """Without the control codes that a terminal would obey."""
    return "".join([each for each in " ".join(name.split()) if " " <= each < "\x7f" or each >= "\xa0"])


def without_resignation(text: str) -> tuple[str, int, int]:
    """The text without a closing `resign 2` or `Player 2 resigns`; who resigned, MOVER or 0; and the line."""
    lines = pasted.typed_lines(text) if "resign" in text.lower() else []
    for at in range(len(lines) - 1, -1, -1):
        words = lines[at].split("#", 1)[0].split()
        last = [word.lower().strip(".,:;!()*_") for word in words[-_LAST_WORDS:]]
        if not any([word.strip("`>-") for word in last]):
            continue
        who, count = 0, 0
        if len(last) > 1 and last[-2] in _GIVES_UP and last[-1] in _WHO:
            who, count = _WHO[last[-1]], 2
        elif last[-1] in _GIVES_UP:
            before = ([""] * _LAST_WORDS + last)[-_LAST_WORDS:-1]
            # A bare number before it could be a card.
            named = before[1] in _WHO and (before[0] == "player" or before[1][0] == "p")
            who, count = (_WHO[before[1]], 2 + (before[0] == "player")) if named else (MOVER, 1)
        if who:
            lines[at] = " ".join(words[:-count])
            return "\n".join(lines), who, at + 1
        break
    return text, 0, 0
