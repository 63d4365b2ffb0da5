"""The page's files, which `glovebox play` and `glovebox site` share."""

import functools
from pathlib import Path

import jinja2

from glovebox_firmware import VERSION
from glovebox_tools import languages

FOLDER = Path(__file__).parent / "page"
WORKER = "service-worker.js"


def assets() -> dict[str, Path]:
    """The scripts and style sheets, which a browser gets as they are. Every other file is a template."""
    found = (path for path in sorted(FOLDER.iterdir()) if path.suffix in (".js", ".css"))
    return {path.name: path for path in found if path.name != WORKER}


def file_in(code: str, page: str) -> str:
    """Where the site has a page in a language. They share one folder, and so one set of saves."""
    return f"{page}.html" if code == languages.ENGLISH else f"{page}.{code}.html"


def render(name: str, language: str = languages.ENGLISH, **values: object) -> bytes:
    return _templates(language).get_template(name).render(values).encode()


@functools.cache
def _templates(code: str) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    found = languages.load(code).translations
    scripts = "".join(path.read_text(encoding="utf-8") for path in assets().values())
    templates.policies["ext.i18n.trimmed"] = True
    templates.install_gettext_callables(  # type: ignore[attr-defined]
        lambda text: found.get(text, text), None, newstyle=True
    )
    templates.globals.update(
        language=code,
        languages=list(map(languages.load, languages.codes())),
        for_scripts={key: text for key, text in found.items() if f'tr("{key}"' in scripts},
        file_in=file_in,
        glovebox_version=VERSION,
    )
    return templates
