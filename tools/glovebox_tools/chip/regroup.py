"""Moves the app's inner modules into one package with a short name.

A chip keeps the dotted name of every module that loaded code mentions, and the path of every one that it has
loaded. At their full length, those would take several kilobytes of its heap.
"""

import ast
import collections
import re
from collections.abc import Iterable, Mapping

from glovebox_firmware.loop.loader import REGROUPED
from glovebox_tools.chip import inner
from glovebox_tools.chip.shorten import words_in

_INNER = re.compile(r"glovebox_firmware/(referee|(games|loop|saves|screens)/.+)\.py")

Moves = tuple[tuple[str, str], ...]  # each module's dotted name, and its name inside REGROUPED


def module_of(path: str) -> str:
    """The dotted name of the module or package whose source has this path."""
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def moves(ours: Mapping[str, bytes], added: Iterable[bytes] = ()) -> Moves:
    """`screens.playing.pause` becomes `pause`. `games.gearit.view`, one of several, becomes `gearit_view`.

    One that a maker's program may use stays where it is. So does one that the `added` games' source may name.
    """
    named = words_in(source for source in added if b"glovebox_firmware" in source)
    modules = [
        module_of(path).split(".")
        for path, source in ours.items()
        if _INNER.fullmatch(path) and not inner.is_open(path) and source.strip()
    ]
    shared = collections.Counter(parts[-1] for parts in modules)
    return tuple(
        (".".join(parts), "_".join(parts[-2:]) if shared[parts[-1]] > 1 else parts[-1])
        for parts in modules
        if parts[-1] not in named
    )


def name_of(module: str, moved: Moves) -> str:
    """The dotted name by which a board imports it."""
    name = dict(moved).get(module)
    return f"{REGROUPED}.{name}" if name else module


def path_of(path: str, moved: Moves) -> str:
    name = dict(moved).get(module_of(path))
    return f"{REGROUPED}/{name}.py" if name else path


def redirect(moved: Moves, tree: ast.Module) -> None:
    """Rewrite a module's imports, and any string that is a moved module's whole name."""
    _Redirector(moved).visit(tree)


class _Redirector(ast.NodeTransformer):
    def __init__(self, moved: Moves) -> None:
        self._moved = moved

    def visit_Constant(self, node: ast.Constant) -> ast.Constant:
        return ast.Constant(name_of(node.value, self._moved)) if isinstance(node.value, str) else node

    def visit_Import(self, node: ast.Import) -> ast.Import:
        node.names = [ast.alias(name_of(alias.name, self._moved), alias.asname) for alias in node.names]
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.ImportFrom]:
        """`from package import a, b` is split in two if `a` is a module that has moved and `b` is not."""
        taken = collections.defaultdict[str, list[ast.alias]](list)
        for alias in node.names:
            bound = alias.asname or alias.name
            if name := dict(self._moved).get(f"{node.module}.{alias.name}"):
                taken[REGROUPED].append(ast.alias(name, bound if bound != name else None))
            else:
                taken[name_of(node.module or "", self._moved)].append(alias)
        return [
            ast.copy_location(ast.ImportFrom(home, names, node.level), node) for home, names in taken.items()
        ]
