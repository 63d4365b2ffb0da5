"""The manual's example games, and edited copies of them."""

import shutil
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "docs/examples"


def edited(tmp_path, name, *edits):
    folder = shutil.copytree(EXAMPLES / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file, old, new in edits:
        text = (folder / file).read_text()
        assert old in text
        (folder / file).write_text(text.replace(old, new, 1))
    return folder
