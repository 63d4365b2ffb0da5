"""Finds the marked phrases in the source, and brings a language's file up to date with them."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

import glovebox_engine
import glovebox_firmware
from glovebox_firmware import VERSION
from glovebox_tools import languages
from glovebox_tools.chip.translate import ENGLISH_ON_A_CHIP
from glovebox_tools.chip.wiring import ready_made
from glovebox_tools.errors import UserError
from glovebox_tools.files import write_output
from glovebox_tools.languages.checks import PAGE

_SIMULATOR = languages.FOLDER.parent / "simulator"
_KEYWORDS: Any = {"tr": None, "trc": ((1, "c"), 2), "trn": (1, 2), "_": None, "gettext": None}
_METHODS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
_NOBODY: Any = {"last_translator": "none", "language_team": "none", "fuzzy": False}
_HEADER = """\
# Glovebox's phrases. docs/development/languages.md says how to mend one, and has the glossary.
# This file is under the same licence as Glovebox."""


def template() -> Catalog:
    found, on_a_box = Catalog(project="Glovebox"), set()
    for path, name in _sources():
        module = name.removesuffix(".py").replace("/", ".")
        # The simulator's phrases are not drawn on the small screen, except those in link_play.py.
        of_the_page = path.stem == "scene" or _SIMULATOR in path.parents and path.stem != "link_play"
        is_shown = not (of_the_page or module in ENGLISH_ON_A_CHIP)
        for _, words, _, context in extract_from_file(
            _METHODS[path.suffix], path, _KEYWORDS, options={"trimmed": "true", "silent": "false"}
        ):
            message = found.add(words, locations=[(name, 0)], context=context)
            on_a_box |= {languages.key_of(message)} if is_shown else set()
    for box in ready_made():
        found.add(box.about, locations=[("simulator/page/get.html", 0)])
    for message in found:
        message.flags.discard("python-brace-format")
        message.auto_comments = [PAGE] * (languages.key_of(message) not in on_a_box)
    return found


def update(code: str, source: Catalog) -> Catalog:
    """Write a language's file, which may be new, with every phrase that the source now has."""
    path = languages.FOLDER / f"{code}.po"
    catalog = languages.read(code) if path.exists() else _new(code)
    catalog.update(source, no_fuzzy_matching=True, update_creation_date=False)
    write_po(written := io.BytesIO(), catalog, width=110, ignore_obsolete=True, include_lineno=False)
    write_output(path, written.getvalue().rstrip() + b"\n")
    return catalog


def _new(code: str) -> Catalog:
    try:
        locale = Locale.parse(code)
    except (UnknownLocaleError, ValueError) as error:
        raise UserError(f"{code!r} is not a language's code, such as it or pt_BR.") from error
    return Catalog(locale, None, _HEADER, "Glovebox", VERSION, None, "none", **_NOBODY)


def _sources() -> Iterator[tuple[Path, str]]:
    for root in (Path(glovebox_firmware.__path__[0]), Path(glovebox_engine.__path__[0]), _SIMULATOR):
        for path in sorted(root.rglob("*")):
            if path.suffix in _METHODS and path.name not in ("service-worker.js", "stored_phrases.py"):
                yield path, path.relative_to(root.parent).as_posix()
