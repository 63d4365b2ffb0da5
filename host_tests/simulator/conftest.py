import subprocess
import sys

import pytest


@pytest.fixture
def launch(tmp_path):
    """launch(*flags) starts `glovebox play` and gives the address that it prints."""
    started = []

    def start(*flags):
        command = [sys.executable, "-m", "glovebox_tools", "play", "--no-browser", "--data", tmp_path, *flags]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return started[-1].stdout.readline().split()[3]

    yield start
    for process in started:
        process.terminate()
        process.communicate(timeout=20)
