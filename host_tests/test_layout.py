"""Imports point one way, and the command's help and exits are tidy."""

import ast
import graphlib
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from glovebox_tools.cli import main

ROOT = Path(__file__).parents[1]
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts[1:]).removesuffix(".__init__"): path
    for folder in ("engine", "firmware", "tools")
    for path in (ROOT / folder).rglob("*.py")
}
# Each may import only from those before it.
LAYERS = [
    "glovebox_engine",
    "glovebox_firmware.saves",
    "glovebox_firmware.referee",
    "glovebox_firmware.screens",
    "glovebox_firmware.games",
    "glovebox_tools",
]


def imports(name):
    """Every import, local and typing ones included."""
    found = set()
    for node in ast.walk(ast.parse(SOURCES[name].read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            inner = [f"{node.module}.{alias.name}" for alias in node.names]
            found |= {child if child in SOURCES else node.module for child in inner}
        elif isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
    return found & SOURCES.keys()


IMPORTS = {name: imports(name) for name in SOURCES}


def within(name, package):
    return f"{name}.".startswith(f"{package}.")


def test_there_are_no_import_circles():
    graphlib.TopologicalSorter(IMPORTS).prepare()


@pytest.mark.parametrize("at", range(len(LAYERS) - 1), ids=LAYERS.__getitem__)
def test_no_layer_imports_a_later_one(at):
    for name in filter(lambda name: within(name, LAYERS[at]), SOURCES):
        assert not [found for found in IMPORTS[name] for later in LAYERS[at + 1 :] if within(found, later)], (
            name
        )


def test_what_players_and_makers_use_needs_nothing_of_the_maintainers():
    for name in SOURCES:
        if name.split(".")[1:2] in (["simulator"], ["chip"], ["analysis"]):
            folders = {found.split(".")[1] for found in IMPORTS[name] if found.startswith("glovebox_tools.")}
            assert not folders & {"emulator", "kit", "lab"}, name


def test_help_parts_the_verbs_by_who_uses_them(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    said = capsys.readouterr().out
    places = [
        said.index(words)
        for words in ("for players:", " hint ", "for makers:", " flash ", "for maintainers:", " mash ")
    ]
    assert places == sorted(places)


@pytest.mark.skipif(os.name == "nt", reason="pipes and signals differ")
@pytest.mark.parametrize(
    "words", [["--help"], ["replay", str(ROOT / "host_tests/data/records/gearit-flag.txt")]]
)
def test_a_closed_pipe_makes_no_noise(words):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-m", "glovebox_tools", *words], stdout=writer, stderr=subprocess.PIPE, check=False
    )
    os.close(writer)
    assert done.stderr == b""


@pytest.mark.skipif(os.name == "nt", reason="pipes and signals differ")
def test_ctrl_c_while_the_verbs_load_makes_no_noise():
    code = f"""
import os, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
sys.addaudithook(lambda event, args: args[:1] == ("argparse",) and os.kill(os.getpid(), {signal.SIGINT}))
from glovebox_tools.cli import main
sys.exit(main(["--help"]))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (130, "glovebox: stopped.\n")
