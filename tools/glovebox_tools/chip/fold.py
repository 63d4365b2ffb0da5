"""Puts whole-number constants in place of their names, as a chip pays for each name that a module holds."""

import ast
import functools
import importlib
from collections.abc import Collection
from pathlib import Path

_OUR_PACKAGES = ("glovebox_engine", "glovebox_firmware")
_SET_BY_THE_BUILD = "glovebox_firmware.pins"
_ARITHMETIC = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop)


def fold(tree: ast.Module, module: str, spared: Collection[str] = ()) -> None:
    """For one of our modules, once stripped. It still offers its own public constants, and any `spared`."""
    values = dict(_constants(module))
    for node in list(tree.body):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith(_OUR_PACKAGES):
            theirs = _constants(node.module or "")
            folded = [alias for alias in node.names if alias.name in theirs and not alias.asname]
            values |= {alias.name: theirs[alias.name] for alias in folded}
            node.names = [alias for alias in node.names if alias not in folded or alias.name in spared]
            if not node.names:
                tree.body.remove(node)
        elif isinstance(node, ast.Assign):
            name = ast.unparse(node.targets[0])
            if name in values and name.startswith("_") and name not in spared:
                tree.body.remove(node)
    _Folder(values).visit(tree)


@functools.cache
def _constants(module: str) -> dict[str, int]:
    """Its own `Final` whole numbers, read from the source, since a port's module cannot be imported here."""
    found: dict[str, int] = {}
    if module == _SET_BY_THE_BUILD:
        return found
    for node in ast.parse(_source(module)).body:
        if isinstance(node, ast.AnnAssign) and node.value and ast.unparse(node.annotation) == "Final":
            value = _Folder(found).visit(node.value)
            if all(isinstance(part, _ARITHMETIC) for part in ast.walk(value)):
                number = eval(ast.unparse(value))
                if type(number) is int:
                    found[ast.unparse(node.target)] = number
    return found


def _source(module: str) -> str:
    top, *inside = module.split(".")
    path = Path(importlib.import_module(top).__path__[0], *inside)
    return (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_text(encoding="utf-8")


class _Folder(ast.NodeTransformer):
    def __init__(self, values: dict[str, int]) -> None:
        self._values = values

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self._values or not isinstance(node.ctx, ast.Load):
            return node
        return ast.parse(repr(self._values[node.id]), mode="eval").body
