"""Games added with --game, and what a traceback from the chip says."""

import subprocess
import sys
from types import ModuleType

import pytest

from chip.fakes import contents, fill
from glovebox_engine import catalog
from glovebox_tools.chip import payload
from glovebox_tools.chip.strip import RUNTIMES, chip_files
from glovebox_tools.chip.update import update
from glovebox_tools.chip.volumes import DriveVolume
from glovebox_tools.errors import UserError

RULES = b'''\xef\xbb\xbf"""Rules
of two lines."""\r
from typing import Final
from random import choice

SIZE: Final = (
    3
)

class Dots:
    size: int

    @staticmethod
    def play(move: int) -> int:
        # A comment.

        return SIZE // move
'''


@pytest.fixture
def dots(tmp_path, monkeypatch):
    files = {
        "__init__.py": b"TITLE = PITCH = ID = 'Dots'",
        "rules.py": RULES,
        "._rules.py": b"\0",
        ".venv/a.py": b"import ssl",
    }
    package = ModuleType("glovebox_games.dots")
    package.TITLE = package.PITCH = package.ID = "Dots"
    package.__path__ = [str(fill(tmp_path / "dots", files))]
    monkeypatch.setitem(sys.modules, package.__name__, package)
    catalog.add(package.__name__)
    yield tmp_path / "dots"
    catalog.remove("dots")


@pytest.mark.parametrize("bytecode", [True, False])
def test_the_chip_lists_the_game_and_names_the_line_of_its_error(dots, lib, micropython, tmp_path, bytecode):
    tree = fill(tmp_path / "tree", payload.payload("micropython", lib, bytecode))
    script = "from glovebox_engine.catalog import *; print(NAMES); part('dots', 'rules').Dots.play(0)"
    done = subprocess.run([micropython, "-c", script], cwd=tree, text=True, capture_output=True, check=False)
    assert done.stdout.startswith("('gearit', 'easypass', 'dots')")
    assert 'File "glovebox_games/dots/rules.py", line 17, in play' in done.stdout + done.stderr
    assert len(contents(tree / "glovebox_games")) == 3


@pytest.mark.parametrize("runtime", RUNTIMES)
@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("\nif x\n    pass", "view.py, line 2: expected ':'"),
        ("def f():\n\n    import dataclasses", "view.py, line 3: the chip has no dataclasses to import"),
        ("from random import choice, shuffle", "line 1: the chip has no random.shuffle to import"),
    ],
)
def test_what_the_chip_cannot_run_is_refused(dots, runtime, source, complaint):
    (dots / "view.py").write_text(source)
    with pytest.raises(UserError, match=complaint):
        dict(chip_files(runtime))


def test_an_update_without_the_game_says_that_it_goes(game, lib, tmp_path, capsys):
    files = payload.payload("micropython", lib, False) | {"saves/game": b"dots"}
    drive = fill(tmp_path / "drive", files | {"glovebox_games/dots/rules.py": b""})
    update(DriveVolume(drive), "micropython", payload.payload("micropython", lib, False), yes=False)
    assert "Removing the added game dots, whose saves are kept" in capsys.readouterr().out
    assert contents(drive) == files and not (drive / "glovebox_games").exists()


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_syntax_that_only_cpython_has_is_refused(dots, lib, runtime):
    (dots / "view.py").write_text("\n\nmatch 1:\n    case 1:\n        pass\n")
    with pytest.raises(UserError, match=r"dots/view.py, line 3: .* \(SyntaxError: invalid syntax\)\.$"):
        payload.payload(runtime, lib, bytecode=False)
