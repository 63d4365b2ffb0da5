"""Has our private names share a few short ones, as a chip keeps every name that it has ever loaded.

Two names never share if one module has both. A module counts as having the names of its base classes too.
A traceback then shows two letters for a private function, beside its true module and line.
"""

import ast
import collections
import functools
import re
import string
from collections.abc import Iterable
from typing import NamedTuple

from glovebox_tools.chip.shorten import words_in

_SHORT = [first + second for first in string.ascii_uppercase for second in string.ascii_lowercase]
_PRIVATE = re.compile(r"_[A-Za-z]\w+")
_FIELDS = ("id", "attr", "name", "asname", "arg")

Renaming = tuple[tuple[str, str], ...]


class _Module(NamedTuple):
    names: frozenset[str]
    strings: frozenset[str]
    classes: frozenset[str]
    bases: frozenset[str]


def renaming(ours: Iterable[bytes], offered: Iterable[bytes]) -> Renaming:
    """A name stays if it is in `offered` source, or is a string, which `getattr` might be given."""
    modules = list(map(_read, ours))
    kept = words_in(offered) | {text for module in modules for text in module.strings}
    taken = kept | {name for module in modules for name in module.names}
    beside = collections.defaultdict[str, set[str]](set)
    for module in modules:
        names = {
            name for each in _lineage(module, modules) for name in each.names if _PRIVATE.fullmatch(name)
        }
        for name in names - kept:
            beside[name] |= names
    short: dict[str, str] = {}
    for name in sorted(beside):
        used = {short.get(other) for other in beside[name]}
        short[name] = next(each for each in _SHORT if each not in used and each not in taken)
    return tuple(short.items())


def rename(names: Renaming, tree: ast.Module) -> None:
    short = dict(names)
    for node in ast.walk(tree):
        for field in _FIELDS:
            if (name := getattr(node, field, None)) in short:
                setattr(node, field, short[name])
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [short.get(name, name) for name in node.names]


def _lineage(module: _Module, modules: list[_Module]) -> list[_Module]:
    found = [module]
    for each in found:
        found += [other for other in modules if other.classes & each.bases and other not in found]
    return found


@functools.cache
def _read(source: bytes) -> _Module:
    nodes = list(ast.walk(ast.parse(source)))
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    return _Module(
        frozenset(
            name for node in nodes for field in _FIELDS if isinstance(name := getattr(node, field, None), str)
        ),
        frozenset(
            node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)
        ),
        frozenset(node.name for node in classes),
        frozenset(ast.unparse(base).rpartition(".")[2] for node in classes for base in node.bases),
    )
