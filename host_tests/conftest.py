import os
import shutil

import pytest
from hypothesis import settings

from glovebox_tools.chip.strip import write_tree

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def need():
    """need(found, what) skips a test for lack of `what`, or fails it where .ci/run allows no skip."""

    def check(found, what):
        if not found:
            (pytest.fail if os.environ.get("GLOVEBOX_NO_SKIP") else pytest.skip)(f"needs {what}")
        return found

    return check


@pytest.fixture(scope="session")
def micropython(need):
    return need(shutil.which("micropython"), "the micropython program on PATH")


@pytest.fixture(scope="session")
def chip_tree(tmp_path_factory):
    """The engine and the firmware, stripped for MicroPython."""
    folder = tmp_path_factory.mktemp("chip")
    write_tree("micropython", folder)
    return folder
