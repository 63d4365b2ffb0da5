"""The manual's links lead somewhere, and its examples work."""

import pkgutil
import re
from pathlib import Path

import pytest

from glovebox_engine import record
from glovebox_tools import commands

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*/*.md"))]


def read(path):
    return path.read_text(encoding="utf-8")


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", read(ROOT / "docs/development" / page), re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", read(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists() and (not anchor or anchor in anchors(target)), link


def test_the_readme_names_every_command_and_page():
    readme = read(PAGES[0])
    wanted = [f"`{found.name}`" for found in pkgutil.iter_modules(commands.__path__)]
    wanted += [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [name for name in wanted if name not in readme] == []


def test_the_sample_records_are_read():
    assert [len(record.read(text).moves) for text in examples("formats.md", "text")] == [11, 11]


def test_the_engine_example_runs():
    (example,) = examples("architecture.md", "python")
    names = {}
    exec(example, names)
    assert len(names["match"].moves) == 5


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/playing/*.md")), ids=lambda page: page.name)
def test_a_players_page_names_no_runtime_heap_or_function(page):
    assert re.findall(r"(?i)\w+Python|\bheap\b|\d KB|\w\(\)|\w\.py\b", read(page)) == []


def test_every_page_that_the_source_names_is_there():
    sources = [path for top in ("engine", "firmware", "tools") for path in (ROOT / top).rglob("*.p[yo]")]
    named = {name for path in sources for name in re.findall(r"docs/[\w/-]+\.md", read(path))}
    assert named and [name for name in named if not (ROOT / name).is_file()] == []
