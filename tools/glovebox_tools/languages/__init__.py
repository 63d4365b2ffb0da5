"""The languages that a box and the page can speak: one gettext `.po` file each, in this folder."""

import functools
import gettext
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from glovebox_engine import phrases
from glovebox_tools.errors import UserError
from glovebox_tools.languages.phrase import Phrase

if TYPE_CHECKING:
    from babel.messages.catalog import Catalog, Message

FOLDER = Path(__file__).parent
ENGLISH = "en"
# Some of the app's modules look phrases up as they load. Once this one is loaded, the language is fixed.
_FIRST_WITH_PHRASES = "glovebox_firmware.saves.saved"

_spoken = ENGLISH


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    # By the English, which follows its context if it has one. A plural's is a list of its forms.
    translations: dict[str, str | list[str]]
    forms: bytes  # which of those each count takes

    @property
    def name(self) -> str:
        """The language's own name for itself, such as Deutsch."""
        from babel import Locale

        return str(Locale.parse(self.code).get_display_name()).capitalize()


def codes() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in FOLDER.glob("[a-z]*.po"))]


def code_of(text: str) -> str:
    """The code that somebody means who types `ES`, `es-MX` or `es_ES.UTF-8`."""
    tag = text.strip().partition(".")[0].replace("-", "_").lower()
    for wanted in (tag, tag.partition("_")[0]):
        for code in codes():
            if code.lower() == wanted:
                return code
    raise UserError(f"there is no language {text!r}: choose from {', '.join(codes())}.")


def key_of(message: "Message") -> str:
    english = message.id if isinstance(message.id, str) else message.id[0]
    return message.context + phrases.CONTEXT + english if message.context else english


def read(code: str) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po

    path = FOLDER / f"{code}.po"
    try:
        with path.open(encoding="utf-8-sig") as file:
            return read_po(file, abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise UserError(f"{path} is not a .po file in UTF-8: {error}.") from error


@functools.cache
def load(code: str) -> Language:
    """A phrase that is empty or marked fuzzy stays English. One that would break a screen is refused."""
    if code == ENGLISH:
        return Language(code, {}, bytes(count != 1 for count in range(phrases.COUNTS)))
    from glovebox_tools.languages.checks import fault, is_translated

    catalog, translations = read(code), {}
    for message in filter(is_translated, catalog):
        if problem := fault(message):
            raise UserError(f"{FOLDER / code}.po, line {message.lineno}: {problem}.")
        translations[key_of(message)] = (
            message.string if isinstance(message.string, str) else list(message.string or ())
        )
    return Language(code, translations, bytes(map(gettext.c2py(catalog.plural_expr), range(phrases.COUNTS))))


def spoken() -> str:
    return _spoken


def speak(code: str) -> None:
    """Have this process's app use a language. It must come before the app is imported."""
    global _spoken  # noqa: PLW0603
    if code == _spoken:
        return
    if _FIRST_WITH_PHRASES in sys.modules:
        raise UserError(f"the app is already loaded in {_spoken!r}, so {code!r} needs a new process.")
    language, marked = load(code), {}
    for key, found in language.translations.items():
        english = key.rpartition(phrases.CONTEXT)[2]
        marked[key] = (
            Phrase(found, english) if isinstance(found, str) else [Phrase(form, english) for form in found]
        )
    phrases.use(marked, language.forms)
    _spoken = code
