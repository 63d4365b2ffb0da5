"""Gives functions, globals and attributes a few short spellings, shared wherever they cannot meet."""

import array
import ast
import builtins
import gc
import io
import os
import re
import string
import sys
from collections.abc import Container

from glovebox_tools.chip.shrink.variables import bound, rename, spellings

# A name that the language's own objects have may be meant for one of them.
_TYPES = (str, bytes, bytearray, memoryview, list, dict, set, int, range, slice, array.array, OSError)
_BUILT_IN = {
    name for owner in (*_TYPES, io.FileIO, re.Match, re.Pattern, builtins, gc, os, sys) for name in dir(owner)
}


def shorten(modules: dict[str, ast.Module], kept: set[str]) -> None:
    """Every public name that a `kept` module mentions stays as it is, everywhere."""
    fixed = _BUILT_IN | {part for name in modules for part in name.split(".")}
    for name, tree in modules.items():
        fixed |= _pinned(tree, modules.keys())
        if name in kept:
            attributes = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
            fixed |= {word for word in _defined(tree) | attributes if not word.startswith("_")}
    ours = {name for tree in modules.values() for name in _defined(tree) - fixed if not name.startswith("__")}
    groups = [ours & set().union(*map(_defined, family)) for family in _families(list(modules.values()))]
    new: dict[str, str] = {}
    for name in sorted(ours):
        rivals = {new.get(other, "") for group in groups if name in group for other in group}
        new[name] = next(spellings("_", rivals))
    for tree in modules.values():
        _respell(tree, new)


def _classes(tree: ast.Module) -> list[ast.ClassDef]:
    return [node for node in tree.body if isinstance(node, ast.ClassDef)]


def _defined(tree: ast.Module) -> set[str]:
    """A module's globals, methods and attributes. A driver's attributes are only ever read."""
    names: set[str] = set()
    for node in [*tree.body, *(item for owner in _classes(tree) for item in owner.body)]:
        names |= {node.name} if isinstance(node, ast.FunctionDef | ast.ClassDef) else bound(node)
    for part in ast.walk(tree):
        if isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store):
            names.add(part.attr)
        elif isinstance(part, ast.alias):
            names.add(part.asname or part.name)
    return names


def _pinned(tree: ast.Module, own_modules: Container[str]) -> set[str]:
    """Names that are reached by `getattr` or as arguments, come from outside, or are shown in errors."""
    names = {node.name for node in _classes(tree)} | set(string.ascii_letters)  # the last are now variables
    for node in ast.walk(tree):
        match node:
            case ast.Constant(str(name)) | ast.arg(name):
                names.add(name)
            case ast.Import(aliases):
                names |= {alias.name for alias in aliases}
            case ast.ImportFrom(module, aliases) if module not in own_modules:
                names |= {alias.name for alias in aliases}
    return names


def _families(trees: list[ast.Module]) -> list[list[ast.Module]]:
    """Each module with those that hold its classes' ancestors: names in one family can meet on one object."""
    families = [[tree] for tree in trees]
    for family in families:
        for member in family:
            bases = {ast.unparse(base) for node in _classes(member) for base in node.bases}
            family += [t for t in trees if t not in family and bases & {node.name for node in _classes(t)}]
    return families


def _respell(tree: ast.Module, new: dict[str, str]) -> None:
    rename(tree, new)
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            node.attr = new.get(node.attr, node.attr)
        elif isinstance(node, ast.FunctionDef | ast.alias):
            node.name = new.get(node.name, node.name)
