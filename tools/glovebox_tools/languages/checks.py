"""What is wrong with a translation."""

import re
import unicodedata
from collections.abc import Iterator

from babel.messages.catalog import Message

from glovebox_firmware.draw.letters import is_drawn
from glovebox_firmware.draw.oled import WIDTH, columns, wrap

PAGE = "page"  # the comment on a phrase that is never on the small screen, so any letter or length will do
# A value's place, a player's, a new page, and a tag. They must come in the same order as in English.
_PLACEHOLDER = re.compile(r"P%d|P[12]|%\(\w+\)s|%\+?[dsr%]|%|\||<[^>]*>|[<>\"]")
_BUTTON = re.compile(r"\b(OK|BACK)\b")  # printed on the box, and touched by name on the page
_LINES = 6


def is_translated(message: Message) -> bool:
    return bool(message.id) and not message.fuzzy and all(_forms(message.string))


def fault(message: Message) -> str:
    """What would fail or vanish on a box or the page, or ""."""
    original = _forms(message.id)[-1]
    for text in _forms(message.string):
        wanted, found = (_PLACEHOLDER.findall(each) for each in (original, text))
        if wanted != found:
            return (
                f"{text!r} has {' '.join(found) or 'no placeholder'}, and needs {' '.join(wanted) or 'none'}"
            )
        if sorted(_BUTTON.findall(text)) != sorted(_BUTTON.findall(original)):
            return f"{text!r} must name the same buttons as {original!r}"
        for letter in text * (PAGE not in message.auto_comments):
            if letter != "\n" and not is_drawn(letter):
                return (
                    f"the box's font has no {letter} ({unicodedata.name(letter, 'a control code').lower()})"
                )
    return ""


def too_long(message: Message) -> Iterator[str]:
    """Whatever cannot fit anywhere. Many places are narrower, and only walking the screens finds those."""
    original = _forms(message.id)[-1]
    is_a_line = _fits(original) and not original.endswith((".", "?"))  # a sentence is wrapped
    for text in _forms(message.string) * (PAGE not in message.auto_comments):
        if is_a_line and not _fits(text):
            yield f"{text!r} is longer than a line"
        for page in text.split("|"):
            if len(wrap(_filled(page))) > _LINES:
                yield f"{page!r} is longer than {_LINES} lines"


def _fits(text: str) -> bool:
    return len(columns(_filled(text))) < WIDTH


def _filled(text: str) -> str:
    return re.sub(r"%\+?[ds]", "88", text.replace("P%d", "P1")).replace("%%", "%")


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or [""])
