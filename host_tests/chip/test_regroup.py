"""A small heap gets most of the app's modules under short names, and everything must still find them."""

import ast
import re
from pathlib import Path

import pytest

from glovebox_tools.chip.receipt import FOLDERS
from glovebox_tools.chip.regroup import module_of
from glovebox_tools.chip.squeeze import moves_in, squeezed
from glovebox_tools.chip.strip import chip_files
from glovebox_tools.emulator.images import Build
from glovebox_tools.lab.endurance import desktop, emulated

OWN_SCREENS = b"from glovebox_firmware.screens import view\nfrom glovebox_firmware.games.gearit import KIT\n"


def built(added=b""):
    files = {name: content for name, content in chip_files("circuitpython") if name.endswith(".py")}
    return squeezed(files | {"glovebox_games/mine/screens.py": added}, "circuitpython")


def top_names(tree):
    names = {node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    for node in ast.walk(tree):
        if isinstance(node, ast.alias):
            names.add(node.asname or node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


@pytest.mark.parametrize("added", [b"", OWN_SCREENS])
def test_every_import_finds_what_it_asks_for(added):
    trees = {module_of(path): ast.parse(source) for path, source in built(added).items()}
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    wanted = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    wanted |= {
        node.value
        for node in nodes
        if isinstance(node, ast.Constant) and re.fullmatch(r"\w+\.[\w.]*\w", str(node.value))
        if isinstance(node.value, str)
    }
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            has = top_names(trees[node.module]) if node.module in trees else ()
            wanted |= {f"{node.module}.{alias.name}" for alias in node.names if alias.name not in has}
    absent = {name for name in wanted - trees.keys() if name.partition(".")[0] in FOLDERS}
    assert absent == {  # which only a board with named parts carries, or asks for
        "glovebox_firmware.ports.parts.attach_all",
        "glovebox_firmware.screens.workshop.part_tests.adapt",
    }
    assert {"_gb.house_kit", "_gb.menu", "_gb.board"} <= wanted  # as a string, and by each kind of import


def test_a_module_keeps_its_own_name_and_where_that_is_shared_its_packages_too():
    assert {"_gb/pause.py", "_gb/gearit.py", "_gb/gearit_view.py", "_gb/screens_view.py"} <= built().keys()


def test_no_two_modules_get_one_name_on_a_drive_that_ignores_case():
    names = [name.lower() for _, name in moves_in(dict(chip_files("circuitpython")))]
    assert len(set(names)) == len(names)


def test_the_emulated_mashers_probe_imports_modules_by_the_boards_names():
    nodes = ast.walk(ast.parse(emulated.probe(Build("circuitpython", Path(), b""))))
    wanted = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert wanted - set(map(module_of, built())) == {"binascii"}


def test_the_desktop_masher_has_no_second_copy_to_hide_an_import_that_was_missed(tmp_path):
    desktop.prepare(tmp_path, "circuitpython")
    assert (tmp_path / "_gb/pause.py").is_file()
    assert not (tmp_path / "glovebox_firmware/screens/playing/pause.py").exists()


def test_what_a_maker_or_an_added_game_imports_stays_where_it_is():
    offered = (
        "app",
        "port",
        "buttons",
        "ports/board",
        "saves/nvm",
        "saves/files",
        "saves/store",
        "draw/lights",
    )
    files = built(OWN_SCREENS)
    for name in (*offered, "screens/view", "games/gearit/__init__"):
        assert f"glovebox_firmware/{name}.py" in files
    assert "_gb/pause.py" in files
