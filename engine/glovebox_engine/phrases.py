"""Marks what a player reads, so that it can be translated. docs/development/languages.md gives the rules.

A chip gets `stored_phrases` in place of this module. The simulator and the page call `use` before they import
the screens, whose tables of phrases are made only once. Until then, everything is English.
"""

from __future__ import annotations

from typing import Any, Final

CONTEXT: Final = "\x04"  # parts a context from its phrase, as in gettext
COUNTS: Final = 200  # every language's plurals repeat each hundred, after the first hundred

_found: dict[str, Any] = {}
_forms = b""


def use(translations: dict[str, Any], forms: bytes) -> None:
    """A plural's translation is a list of its forms, and `forms` says which each count below COUNTS takes."""
    global _found, _forms  # noqa: PLW0603
    _found, _forms = translations, forms


def tr(text: str) -> str:
    found: str = _found.get(text, text)
    return found


def trc(context: str, text: str) -> str:
    """For words that English uses in two senses, or that are too short to translate without knowing more."""
    found: str = _found.get(context + CONTEXT + text, text)
    return found


def trn(one: str, many: str, count: int) -> str:
    if one not in _found:
        return one if count == 1 else many
    found: str = _found[one][_forms[min(count, 100 + count % 100)]]
    return found
