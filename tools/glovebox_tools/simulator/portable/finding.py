"""Finds a link in whatever a mail or chat program has made of it.

All that a link cannot hold is dropped, line breaks among it. The link's own check then tells where it ends.
"""

from __future__ import annotations

from glovebox_engine.phrases import tr
from glovebox_tools.simulator.portable import links

MOST_TEXT = 50_000  # characters that are searched
_MOST_TRIES = 40  # a long thread quotes many links, and its latest comes first or last
_MOST_FIELDS = 16
_HEX = links.DIGITS[:16]
_WORDY_BREAKS = ("<wbr>", "<wbr/>", "<br>", "<br/>", "<br />", "&gt;", "&shy;", "&nbsp;", "=20")


def looks_like_link(text: str) -> bool:
    return bool(_starts(_bare(text[:MOST_TEXT])))


def link_in(text: str) -> links.Link:
    """Of several links to one game, the latest. Raises ValueError."""
    if len(text) > MOST_TEXT:
        raise ValueError(
            tr("This link and the text round it are longer than the limit of 50,000 characters.")
        )
    bare = _bare(text)
    starts = _starts(bare)
    half = _MOST_TRIES // 2
    found = {_whole(bare, start) for start in starts[:half] + starts[half:][-half:]} - {""}
    if not found:
        raise ValueError(links.ALTERED)
    games = {tuple(fragment.split(".")[1:3]) for fragment in found}
    if len(games) > 1:
        raise ValueError(tr("This text has links to %d games. Paste one at a time.") % len(games))
    return links.read(max(found, key=_progress))


def _progress(fragment: str) -> tuple[list[int], str]:
    """By its moves, and then by a resignation."""
    fields = fragment.split(".")
    return [len(field) for field in fields[5:6]], "".join(fields[6:-1])


def _bare(text: str) -> str:
    text = text.lower()
    for noise in _WORDY_BREAKS:
        text = text.replace(noise, "")
    pieces = text.replace("%25", "%").split("%")
    for at in range(1, len(pieces)):
        code = pieces[at][:2]
        if len(code) == 2 and not code.strip(_HEX):
            pieces[at] = chr(int(code, 16)) + pieces[at][2:]
    kept = set(links.DIGITS + ".")
    return "".join([letter for letter in "".join(pieces) if letter in kept])


def _starts(bare: str) -> list[int]:
    """Where a version is followed by a game's id and its seed."""
    fields, found, at = bare.split("."), [], 0
    for index, field in enumerate(fields):
        at += len(field) + 1
        numbers = fields[index + 1 : index + 3]
        is_version = field[-2:-1] == "g" and field[-1:].isdigit()
        if (
            is_version
            and len(fields) > index + 3
            and all([each and not each.strip(_HEX) for each in numbers])
        ):
            found.append(at - 3)
    return found


def _whole(bare: str, start: int) -> str:
    """The link that begins here, or ""."""
    end = start
    for _ in range(_MOST_FIELDS):
        end = bare.find(".", end + 1, start + links.LIMIT)
        if end < 0:
            break
        if bare[end + 1 : end + 9] == links.check(bare[start:end]):
            return bare[start : end + 9]
    return ""
