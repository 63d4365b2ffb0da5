"""MicroPython's modules in one file, imported by desktop MicroPython."""

import subprocess

import pytest

from chip.fakes import bundled, fill
from glovebox_firmware.ports.micropython_bundle import SLOTS
from glovebox_tools.chip import bundle
from glovebox_tools.chip.payload import payload
from glovebox_tools.errors import UserError


@pytest.fixture(params=[True, False], ids=["bytecode", "source"])
def run(request, game, lib, micropython, tmp_path):
    game["glovebox_firmware/__init__.py"] = b"\n\nVERSION = '7'\n"
    game["glovebox_engine/deep/__init__.py"] = b""
    game["glovebox_engine/deep/sums.py"] = b"from . import words\n\n\ndef share(n):\n    return 6 // n\n"
    game["glovebox_engine/deep/words.py"] = b"LONG = '%s'\n" % (b"x" * 999)
    tree = fill(tmp_path / "tree", payload("micropython", lib, request.param))

    def run(script):
        done = subprocess.run(
            [micropython, "-c", script], cwd=tree, text=True, capture_output=True, check=False
        )
        return done.stdout + done.stderr

    return run


def test_either_package_can_be_the_first_import(run):
    assert (
        run("from glovebox_engine.deep import sums; print(sums.share(2), len(sums.words.LONG))") == "3 999\n"
    )
    assert run("from glovebox_firmware import VERSION, app; print(VERSION)") == "RELEASE 1\n7\n"


def test_a_traceback_names_the_module_and_the_line(run):
    said = run("from glovebox_engine.deep.sums import share; share(0)")
    assert '"/glovebox/engine/deep/sums.py", line 5, in share' in said.replace(".mpy", ".py")


def test_a_missing_module_is_named_as_the_catalog_expects(run):
    assert run("import glovebox_engine.deep.absent").strip().endswith("named 'glovebox_engine.deep.absent'")


def test_the_packages_can_be_dropped_and_imported_again(run):
    again = "import sys, glovebox_firmware.app; sys.modules.clear(); import glovebox_firmware.app"
    assert run(again) == "RELEASE 1\n" * 2


def test_a_crowded_index_finds_every_module_and_a_full_one_is_refused():
    sources = {f"glovebox_engine/m{number}.py": b"N = %d\n" % number for number in range(SLOTS - 3)}
    files = bundle.packed(bundle.rearranged(sources))
    assert {name: bundled(files, name) for name in sources} == sources
    with pytest.raises(OSError):
        bundled(files, "glovebox_engine/absent.py")
    with pytest.raises(UserError, match="too many"):
        bundle.packed(bundle.rearranged(sources | {"glovebox_engine/last.py": b""}))
