"""Glovebox itself as one file, for the site to offer: its source, or else the installed tools as a wheel."""

import importlib.metadata
import zipfile
from io import BytesIO
from pathlib import Path

import glovebox_tools

_DISTRIBUTION = "glovebox-games"
_PARTS = ("engine", "firmware", "tools", "hardware", "docs", "host_tests")
_TOP_FILES = ("README.md", "LICENSE", "pyproject.toml", "start.py")
_INSTALLERS_OWN = ("INSTALLER", "REQUESTED", "direct_url.json")


def source_file() -> tuple[str, bytes]:
    """Its name and its content."""
    root = Path(glovebox_tools.__path__[0]).parents[1]
    if all((root / name).exists() for name in _PARTS + _TOP_FILES):
        paths = [root / name for name in _TOP_FILES] + [
            path for part in _PARTS for path in (root / part).rglob("*")
        ]
        files = {path.relative_to(root): path for path in paths if path.is_file()}
        return "glovebox-source.zip", _zipped(
            {f"glovebox/{name.as_posix()}": path for name, path in files.items() if _is_ours(name)}
        )
    installed = importlib.metadata.distribution(_DISTRIBUTION)
    members = {
        name.as_posix(): Path(name.locate())
        for name in installed.files or ()
        if _is_ours(Path(name)) and name.name not in _INSTALLERS_OWN
    }
    return f"{_DISTRIBUTION.replace('-', '_')}-{installed.version}-py3-none-any.whl", _zipped(members)


def _is_ours(name: Path) -> bool:
    """Not caches or hidden files, nor an installed script, whose path begins with two dots."""
    return not any(
        part.startswith(".") or part == "__pycache__" or part.endswith(".egg-info") for part in name.parts
    )


def _zipped(files: dict[str, Path]) -> bytes:
    with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name].read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()
