"""Gives local variables a few short spellings. The chip keeps each distinct name for ever."""

import ast
import builtins
import itertools
import string
from collections.abc import Container, Iterator


def shorten(modules: dict[str, ast.Module], kept: set[str]) -> None:
    """Arguments keep their names in the `kept` modules, and wherever a call passes one by keyword."""
    keywords = {
        node.arg for tree in modules.values() for node in ast.walk(tree) if isinstance(node, ast.keyword)
    }
    for name, tree in modules.items():
        outer = set(dir(builtins)) | _outer_names(tree)
        for function in _functions(tree):
            arguments = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
            fixed = outer | (arguments if name in kept else arguments & keywords)
            fresh = spellings("", _variables(function))
            rename(function, {old: next(fresh) for old in sorted(bound(function) - fixed)})


def spellings(prefix: str, taken: Container[str]) -> Iterator[str]:
    for suffix, letter in itertools.product(["", *string.digits], string.ascii_letters):
        if prefix + letter + suffix not in taken:
            yield prefix + letter + suffix


def _functions(tree: ast.Module) -> Iterator[ast.FunctionDef]:
    """Functions and methods, each standing for whatever is nested in it too."""
    for node in tree.body:
        for item in node.body if isinstance(node, ast.ClassDef) else [node]:
            if isinstance(item, ast.FunctionDef):
                yield item


def _outer_names(tree: ast.Module) -> set[str]:
    names = {node.asname or node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
    names |= {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    names |= {
        name for node in ast.walk(tree) if isinstance(node, ast.Global | ast.Nonlocal) for name in node.names
    }
    names |= {node.name for node in ast.walk(tree) if isinstance(node, ast.ExceptHandler) and node.name}
    for node in tree.body:
        for item in node.body if isinstance(node, ast.ClassDef) else [node]:
            if not isinstance(item, ast.FunctionDef):
                names |= bound(item)
    return names


def _variables(tree: ast.AST) -> set[str]:
    return bound(tree) | {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def bound(tree: ast.AST) -> set[str]:
    nodes = list(ast.walk(tree))
    stored = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return stored | {node.arg for node in nodes if isinstance(node, ast.arg)}


def rename(tree: ast.AST, new: dict[str, str]) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = new.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = new.get(node.arg, node.arg)
