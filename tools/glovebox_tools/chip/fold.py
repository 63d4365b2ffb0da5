"""Puts constants in place of their names, as a chip pays for each name that a module holds."""

import ast
import functools
import importlib
import re
from collections.abc import Collection, Mapping
from pathlib import Path

OUR_PACKAGES = ("glovebox_engine", "glovebox_firmware")
_SET_BY_THE_BUILD = "glovebox_firmware.pins"
_SYMBOLS = "glovebox_firmware.draw.symbols"
# These modules still define their public constants on a chip, because a maker's own port or program may
# import them, or a game's Description may look them up.
_OFFERED = re.compile(
    r"\w+\.(buttons|port|sounds|supply|game|opponent|draw\.colours|draw\.shapes|draw\.symbols|saves\.store|\w+\.puzzles)"
)
_ARITHMETIC = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop)


def fold(tree: ast.Module, module: str, spared: Collection[str] = (), thorough: bool = False) -> None:
    """Fold the constants in one of our modules, once it is stripped, and drop its private ones' definitions.

    With `thorough`, the public ones go too, unless the module is in _OFFERED. A name that is `spared` stays.
    """
    own = _constants(module)
    values, private = dict(own), "" if thorough and not _OFFERED.fullmatch(module) else "_"
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith(OUR_PACKAGES):
            theirs = _constants(node.module or "")
            for alias in list(node.names):
                if alias.name in theirs:
                    values[alias.asname or alias.name] = theirs[alias.name]
                    if alias.name not in spared:
                        node.names.remove(alias)
                elif _path(inner := f"{node.module}.{alias.name}").is_file():
                    values |= {f"{alias.name}.{name}": value for name, value in _constants(inner).items()}
                    if inner == _SYMBOLS:  # it has nothing but constants
                        node.names.remove(alias)
    unneeded = {name for name in own if name.startswith(private) and name not in spared}
    for node in ast.walk(tree):
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [kept for statement in body for kept in _what_stays(statement, unneeded)]
    _Folder(values).visit(tree)


def fold_consts(tree: ast.Module) -> None:
    """For a driver, which writes its constants as `NAME = const(number)`."""
    values = {}
    for node in list(tree.body):
        if found := re.fullmatch(r"(\w+) = const\((\d+)\)", ast.unparse(node)):
            values[found[1]] = int(found[2])
            tree.body.remove(node)
    _Folder(values).visit(tree)


def _what_stays(node: ast.stmt, unneeded: set[str]) -> list[ast.stmt]:
    if isinstance(node, ast.Assign) and node.col_offset == 0:
        return [] if ast.unparse(node.targets[0]) in unneeded else [node]
    if isinstance(node, ast.ImportFrom) and node.module and not node.names:
        # Every name that this imported has been folded. A module is dropped when the flow that first
        # imported it ends, so one that has code is still imported here.
        has_code = any(isinstance(each, ast.FunctionDef | ast.ClassDef) for each in parsed(node.module).body)
        return [ast.copy_location(ast.Import([ast.alias(node.module)]), node)] * has_code
    return [node]


@functools.cache
def _constants(module: str) -> dict[str, int | str]:
    """Its `Final` whole numbers and strings, from the source, as a port's module cannot be imported here."""
    found: dict[str, int | str] = {}
    if module == _SET_BY_THE_BUILD:
        return found
    for node in parsed(module).body:
        if isinstance(node, ast.AnnAssign) and node.value and ast.unparse(node.annotation) == "Final":
            value = _Folder(found).visit(node.value)
            if all(isinstance(part, _ARITHMETIC) for part in ast.walk(value)):
                constant = eval(ast.unparse(value))
                if type(constant) in (int, str):
                    found[ast.unparse(node.target)] = constant
    return found


def parsed(module: str) -> ast.Module:
    """The source of one of our modules, by its dotted name."""
    return ast.parse(_path(module).read_text(encoding="utf-8"))


def _path(module: str) -> Path:
    top, *inside = module.split(".")
    path = Path(importlib.import_module(top).__path__[0], *inside)
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


class _Folder(ast.NodeTransformer):
    def __init__(self, values: Mapping[str, int | str]) -> None:
        self._values = values

    def visit_Name(self, node: ast.Name | ast.Attribute) -> ast.AST:
        name = ast.unparse(node)
        if name not in self._values or not isinstance(node.ctx, ast.Load):
            return self.generic_visit(node)
        return ast.parse(repr(self._values[name]), mode="eval").body

    visit_Attribute = visit_Name
