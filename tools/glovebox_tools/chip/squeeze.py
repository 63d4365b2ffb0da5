"""Makes source and tables smaller, so that the game fits a Pico W."""

import ast
import functools
import io
import itertools
import re
import struct
import tokenize
import zlib
from collections.abc import Mapping

from glovebox_tools.chip import inner, private, regroup, translate
from glovebox_tools.chip.join import joined
from glovebox_tools.chip.shorten import keywords_in, shorten_locals
from glovebox_tools.chip.strip import ADDED, strip

_LARGE_TABLE = 16 * 1024
_READ_OFTEN = ("glovebox_engine/tables/odds.bin", translate.TABLE)  # so these are never deflated
_PIECE = 1024
_RECORD_SIZES = {"glovebox_engine/tables/gearit.bin": 4}
# What a maker's own main program or port may call.
_PUBLIC = re.compile(
    r"glovebox_engine/(catalog|game|match|record|opponent)\.py|glovebox_firmware/(app|port)\.py"
)
# A maker's own class may fill in the private parts of these.
_SUBCLASSED = re.compile(r"glovebox_firmware/(port|ports/board)\.py|glovebox_engine/game\.py")


def squeezed(files: Mapping[str, bytes], runtime: str, deflate: bool = True) -> dict[str, bytes]:
    """The files by their names on the board. Only CircuitPython's drive is so small as to need every step.

    Reading a deflated table takes blocks of over 1 KB, which a Pico's heap can lack late in a game.
    So `deflate` is only for a drive that may need it.
    """
    tight = runtime == "circuitpython"
    found = {}
    for name, content in (shortened(files, runtime) if tight else files).items():
        if name.endswith(".py"):
            source = content.decode()
            # An inner package needs no __init__.py, and the heap would pay for an empty one's name.
            if source.strip() or not (tight and re.fullmatch(r".+/.+/__init__\.py", name)):
                found[name] = _without_spaces(source).encode()
        elif (
            tight
            and deflate
            and name.endswith(".bin")
            and len(content) > _LARGE_TABLE
            and name not in _READ_OFTEN
        ):
            found[f"{name}.z.bin"] = _in_pieces(content, _RECORD_SIZES.get(name, 1))
        else:
            found[name] = content
    return found


def shortened(files: Mapping[str, bytes], runtime: str, tight: bool = True) -> dict[str, bytes]:
    """With short names and fewer lines. An added game stays as it is, as its author may read it.

    Unless `tight`, only local and private names change, and every line stays. That is enough to keep
    MicroPython's table of names under 2,540 entries, past which it takes another 15 KB.
    """
    ours, added = _sources(files)
    offered = added + [content for name, content in ours.items() if _SUBCLASSED.fullmatch(name)]
    keywords, names = keywords_in([*ours.values(), *added]), private.renaming(ours.values(), offered)
    if tight:
        names += inner.renaming(ours, added, names)
    moved = moves_in(files) if tight else ()
    return {name: content for name, content in files.items() if name not in ours} | {
        regroup.path_of(name, moved): _shortened(
            content.decode(), runtime, keywords, bool(_PUBLIC.fullmatch(name)), names, moved, tight
        ).encode()
        for name, content in ours.items()
    }


def is_tight(runtime: str, board: str | None) -> bool:
    """Whether this board's heap is so small that it needs every way of shortening names."""
    return runtime == "circuitpython" or board == "pico-w"


def moves_in(files: Mapping[str, bytes]) -> regroup.Moves:
    """The modules that a tight build of these files imports by another name."""
    return regroup.moves(*_sources(files))


def _sources(files: Mapping[str, bytes]) -> tuple[dict[str, bytes], list[bytes]]:
    """Our own modules by path, and those of the added games."""
    sources = {name: content for name, content in files.items() if name.endswith(".py")}
    ours = {name: content for name, content in sources.items() if not name.startswith(ADDED)}
    return ours, [content for name, content in sources.items() if name not in ours]


@functools.cache
def _shortened(
    source: str,
    runtime: str,
    keywords: frozenset[str],
    is_public: bool,
    names: private.Renaming,
    moved: regroup.Moves,
    tight: bool,
) -> str:
    def trim(tree: ast.Module, original: ast.Module) -> None:
        shorten_locals(keywords, is_public, tree, original)
        private.rename(names, tree)
        regroup.redirect(moved, tree)

    stripped = strip(source, runtime, trim=trim)
    return joined(stripped) if tight else stripped


def _in_pieces(table: bytes, size: int) -> bytes:
    """As `circuitpython_tables` reads it, for records of this size."""
    runs = [table[at : at + _PIECE * size] for at in range(0, len(table), _PIECE * size)]
    pieces = [zlib.compress(run[byte::size], 9, -10) for run in runs for byte in range(size)]
    places = list(itertools.accumulate(map(len, pieces), initial=4 * (len(pieces) + 2)))
    return struct.pack(f"<I{len(places)}I", size, *places) + b"".join(pieces)


def _without_spaces(source: str) -> str:
    """Stripped source on the same lines, with one space for each indent and none beside an operator."""
    lines = source.split("\n")
    depth = in_f_strings = 0
    previous = None
    gaps = []  # the row, first column, last column and new text of each run of spaces
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        kind = tokenize.tok_name[token.type]
        if kind in ("INDENT", "DEDENT"):
            depth += 1 if kind == "INDENT" else -1
            continue
        row, column = token.start
        if previous is None or previous.type in (tokenize.NEWLINE, tokenize.NL):
            if token.string.strip():
                gaps.append((row, 0, column, " " * depth))
        elif not in_f_strings and tokenize.OP in (previous.type, token.type) and token.string != ".":
            gaps.append((row, previous.end[1], column, ""))
        in_f_strings += (kind == "FSTRING_START") - (kind == "FSTRING_END")  # Python 3.12 and later
        previous = token
    for row, first, last, text in reversed(gaps):
        lines[row - 1] = lines[row - 1][:first] + text + lines[row - 1][last:]
    return "\n".join(lines)
