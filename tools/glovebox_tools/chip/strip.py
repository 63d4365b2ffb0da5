"""Prepares annotated source for a chip: no annotations, docstrings or typing imports."""

import ast
from collections.abc import Iterator
from pathlib import Path

import glovebox_engine
import glovebox_firmware

RUNTIMES = ("micropython", "circuitpython")
_HOST_MODULES = {"__future__", "typing", "collections.abc", "glovebox_engine.viper"}
_VIPER = "micropython.viper"


def strip(source: str, runtime: str) -> str:
    """The same program for one of RUNTIMES.

    A whole-number `NAME: Final = ...` becomes a `const`, which the chip's compiler folds into the code.
    Viper kernels keep their decorator and signature on MicroPython, and lose both on CircuitPython.
    """
    tree = _Stripper(runtime).visit(ast.parse(source))
    for node in ast.walk(tree):
        if getattr(node, "body", None) == [] and not isinstance(node, ast.Module):
            node.body = [ast.Pass()]  # type: ignore[attr-defined]
    return ast.unparse(ast.fix_missing_locations(tree)) + "\n"


def chip_files(runtime: str) -> Iterator[tuple[str, bytes]]:
    """The engine and firmware for a runtime, as (path on the chip, content): stripped source and tables."""
    others = [other for other in RUNTIMES if other != runtime]
    for package in (glovebox_engine, glovebox_firmware):
        root = Path(package.__path__[0])
        for path in sorted(root.rglob("*")):
            name = path.relative_to(root.parent).as_posix()
            if path.suffix == ".bin":
                yield name, path.read_bytes()
            elif path.suffix == ".py" and path.stem != "viper" and not path.stem.startswith(tuple(others)):
                yield name, strip(path.read_text(encoding="utf-8"), runtime).encode()


def write_tree(runtime: str, folder: Path) -> None:
    """Write `chip_files` under a folder, ready for the desktop `micropython` to import."""
    for name, content in chip_files(runtime):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


class _Stripper(ast.NodeTransformer):
    def __init__(self, runtime: str) -> None:
        self._keeps_viper = runtime == "micropython"
        self._constants: set[str] = set()

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.module in _HOST_MODULES else node

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        return node.orelse if ast.unparse(node.test) == "TYPE_CHECKING" else node

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        if node.value is None:
            return None
        value = self.visit(node.value)
        if ast.unparse(node.annotation) == "Final" and node.col_offset == 0 and self._is_whole(value):
            self._constants.add(ast.unparse(node.target))
            value = ast.Call(ast.Name("const"), [value], [])
        return ast.Assign([node.target], value)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        if self._keeps_viper and _VIPER in map(ast.unparse, node.decorator_list):
            return node
        node.decorator_list = [item for item in node.decorator_list if ast.unparse(item) != _VIPER]
        node.returns = None
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        return node

    def _is_whole(self, node: ast.expr) -> bool:
        if isinstance(node, ast.BinOp):
            return self._is_whole(node.left) and self._is_whole(node.right)
        if isinstance(node, ast.UnaryOp):
            return self._is_whole(node.operand)
        if isinstance(node, ast.Name):
            return node.id in self._constants
        return isinstance(node, ast.Constant) and type(node.value) is int
