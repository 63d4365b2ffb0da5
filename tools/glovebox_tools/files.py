"""The files that users name to the tools, and the engine's tables."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from glovebox_engine import record
from glovebox_engine.match import Match
from glovebox_tools.errors import UserError, report

SIZE_LIMIT = 1 << 20


class Kind(NamedTuple):
    """A kind of output: its name in a message, and a pattern that such a file's first bytes match."""

    name: str
    start: bytes


PNG = Kind("a PNG picture", rb"\x89PNG\r\n\x1a\n")
GIF = Kind("a GIF picture", rb"GIF8[79]a")
UF2 = Kind("a UF2 file", rb"UF2\nWQ\x5d\x9e")
# Early reports have no generator tag, and are known by their security policy.
HTML = Kind(
    "a page that Glovebox wrote",
    rb"""(?is)\s*<!doctype html>.*(name="generator" content="Glovebox|'none'; style-src 'unsafe-inline'">)""",
)
_START_SIZE = 1024


def decode(data: bytes, name: str) -> str:
    if len(data) > SIZE_LIMIT:
        raise UserError(f"{name} is larger than the limit of 1 MiB.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise UserError(f"{name} cannot be read as text: save it as plain text in UTF-8.")
    return text


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(SIZE_LIMIT + 1), str(path))
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}.") from error


def check_output(path: Path, kind: Kind | None = None) -> None:
    """Refuse, before long work, a place that cannot be written or that holds a file of another kind."""
    if path.is_dir() or not path.parent.is_dir():
        raise UserError(f"cannot write {path}: give a file name in a folder that exists.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise UserError(f"cannot write {path}: it is read-only.")
    if kind and path.is_file():
        with path.open("rb") as file:
            start = file.read(_START_SIZE)
        if start and not re.match(kind.start, start):
            raise UserError(f"{path} exists and is not {kind.name}, so it was left alone: give another name.")


def write_output(path: Path, data: bytes, kind: Kind | None = None) -> None:
    """Write all of a file or none of it. Without `kind`, any file may be replaced."""
    check_output(path, kind)
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be renamed over
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}.") from error


def _replace(path: Path, data: bytes) -> None:
    with tempfile.TemporaryDirectory(prefix=".glovebox-", dir=path.parent) as folder:
        draft = Path(folder, "draft")
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


def parse_record(text: str, name: str) -> Match:
    try:
        return record.read(text)
    except record.RecordError as error:
        remedy = ", and --game adds another" if error.rule.startswith("the games are") else ""
        raise UserError(f"{name}: {error}{remedy}.") from error


def read_record(path: Path) -> Match:
    return parse_record(read_text(path), str(path))


def for_each_record(paths: Iterable[Path], show: Callable[[Path, Match], None], as_json: bool) -> int:
    """Show each record, going on past a bad one. JSON output keeps one line per file. Gives the exit code."""
    failed = False
    for path in paths:
        try:
            show(path, read_record(path))
        except UserError as error:
            failed = True
            report(error)
            if as_json:
                print(json.dumps({"file": str(path), "error": str(error)}))
    return int(failed)


def read_table(name: str, offset: int, into: bytearray) -> None:
    """Fill `into` from one of the engine's tables, as a port does for the opponents on a chip."""
    with (files("glovebox_engine") / "tables" / name).open("rb") as file:
        file.seek(offset)
        into[:] = file.read(len(into)).ljust(len(into), b"\0")
