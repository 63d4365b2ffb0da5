"""Gives two letters to each name that only our own screens, saves and opponents use.

A chip keeps the text of every name that it has ever loaded. Here, unlike in private.py, each gets its own.
"""

import array
import ast
import builtins
import functools
import itertools
import re
import string
import struct
import sys
import types
from collections.abc import Iterable, Mapping

from glovebox_tools.chip.private import Renaming
from glovebox_tools.chip.shorten import words_in

# Every name in these modules stays, because a maker's own program may use it. They are also the only ones
# that work with files or the runtime's own modules, whose names cannot change.
_OPEN = re.compile(
    r"glovebox_engine/(catalog|edition|game|match|opponent|record|rng|phrases|\w+/notation)\.py"
    r"|glovebox_firmware/(buttons|pins|port|supply|ports/.+|loop/(display|loader))\.py"
    r"|glovebox_firmware/(draw/(colours|lights)|saves/(files|nvm|settings|store))\.py"
)
_PYTHONS_OWN = {
    name
    for owner in (builtins, sys, struct, re, re.Match, re.Pattern, array.array, types.GeneratorType)
    + (str, bytes, bytearray, memoryview, list, dict, set, int, property, StopIteration, OSError)
    for name in dir(owner)
} | {"key", "reverse", "default", "self"}
_OF_THE_APP = {"busy", "home", "port", "saves", "screen", "settings"}  # App's public attributes
_PROBED = {"all_saved", "crowded", "current", "number", "working"}  # read by the lab's probes on a chip
_SHORT = [
    first + second
    for seconds in (string.ascii_lowercase, string.ascii_uppercase + string.digits)
    for first, second in itertools.product(string.ascii_uppercase, seconds)
]


def is_open(path: str) -> bool:
    return bool(_OPEN.fullmatch(path))


def renaming(ours: Mapping[str, bytes], others: Iterable[bytes], private: Renaming) -> Renaming:
    """Each long name with its short one, which is none of those that `private` has given out.

    A name stays if `others` have it, if a module or a class has it, or if `getattr` might get it as a string.
    """
    kept = _PYTHONS_OWN | _OF_THE_APP | _PROBED | words_in(others)
    defined: set[str] = set()
    taken = kept | {short for _, short in private}
    for path, source in ours.items():
        words, fixed, own = _read(source)
        kept |= {*re.findall(r"\w+", path), *(words if is_open(path) else fixed)}
        defined |= own
        taken |= words
    long = sorted(name for name in defined - kept if len(name) > 2 and name[0] != "_")
    return tuple(zip(long, (short for short in _SHORT if short not in taken), strict=False))


@functools.cache
def _read(source: bytes) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """All its words; those that must stay; and the functions, attributes and constants that it defines."""
    fixed, own = set(), set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef):
            own.add(node.name)
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            own.add(node.attr)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            fixed.add(node.value)
        elif isinstance(node, ast.Module | ast.ClassDef):
            fixed.add(getattr(node, "name", ""))
            targets = (
                target for each in node.body if isinstance(each, ast.Assign) for target in each.targets
            )
            own |= {target.id for target in targets if isinstance(target, ast.Name)}
    return words_in([source]), frozenset(fixed), frozenset(own)
