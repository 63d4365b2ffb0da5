import contextlib
import os
import shutil

import pytest
from hypothesis import settings

from glovebox_tools.chip.strip import write_tree
from glovebox_tools.emulator.saved import compiled_search

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")


_WHOLE_GAMES = ("app", "coach", "family", "simulator")


@pytest.fixture(autouse=True)
def _quick_search(request):
    """The coach's search takes a minute in plain Python. The tests of the search itself run it that way."""
    with compiled_search() if request.path.parent.name in _WHOLE_GAMES else contextlib.nullcontext():
        yield


def _need(found, what):
    if not found:
        (pytest.fail if os.environ.get("GLOVEBOX_NO_SKIP") else pytest.skip)(f"needs {what}")
    return found


class _Module(pytest.Module):
    """A test file that imports the emulated chip is skipped where the chip's packages are missing."""

    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            cause = error.__cause__
            if isinstance(cause, ModuleNotFoundError) and cause.name in ("numba", "rp2040py"):
                _need(False, f"{cause.name} for {self.name}; an Intel Mac has no emulator")
            raise


def pytest_pycollect_makemodule(module_path, parent):
    return _Module.from_parent(parent, path=module_path)


@pytest.fixture(scope="session")
def need():
    """need(found, what) skips a test for lack of `what`, or fails it where .ci/run allows no skip."""
    return _need


@pytest.fixture(scope="session")
def micropython(need):
    return need(shutil.which("micropython"), "the micropython program on PATH")


@pytest.fixture(scope="session")
def chip_tree(tmp_path_factory):
    """The engine and the firmware, stripped for MicroPython."""
    folder = tmp_path_factory.mktemp("chip")
    write_tree("micropython", folder)
    return folder
