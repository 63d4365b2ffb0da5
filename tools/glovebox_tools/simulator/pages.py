"""The page's files, which `glovebox play` and `glovebox site` share."""

from pathlib import Path

import jinja2

FOLDER = Path(__file__).parent / "page"
WORKER = "service-worker.js"

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def assets() -> dict[str, Path]:
    """The scripts and style sheets, which a browser gets as they are. Every other file is a template."""
    found = (path for path in sorted(FOLDER.iterdir()) if path.suffix in (".js", ".css"))
    return {path.name: path for path in found if path.name != WORKER}


def render(name: str, **values: object) -> bytes:
    return _templates.get_template(name).render(values).encode()
