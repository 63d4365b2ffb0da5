"""The files that users name to the tools, and the engine's tables."""

import json
from collections.abc import Callable, Iterable
from importlib.resources import files
from pathlib import Path

from glovebox_engine import record
from glovebox_engine.match import Match
from glovebox_tools.errors import UserError, report

SIZE_LIMIT = 1 << 20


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


def check_output(path: Path) -> None:
    """Refuse before long work a place where its result could not be written."""
    if path.is_dir() or not path.parent.is_dir():
        raise UserError(f"cannot write {path}: give a file name in a folder that exists.")


def parse_record(text: str, name: str) -> Match:
    try:
        return record.read(text)
    except record.RecordError as error:
        raise UserError(f"{name}: {error}.") from error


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
    """What an Opponent is handed on a laptop."""
    with (files("glovebox_engine") / "tables" / name).open("rb") as file:
        file.seek(offset)
        into[:] = file.read(len(into)).ljust(len(into), b"\0")
