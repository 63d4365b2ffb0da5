"""Keeps the words of passing screens out of the table of names, which the chip never empties.

The compiler puts every string of up to ten characters there. One decoded from bytes goes with its module,
but costs more while that is loaded.
"""

import ast

_LONGEST_INTERNED = 10
# The last part of the name of each module that is never in memory during a game.
_PASSING = {"history", "lesson", "new_game", "puzzles", "setup", "workshop"}


class _Decoded(ast.NodeTransformer):
    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if isinstance(node.value, str) and 0 < len(node.value.encode()) <= _LONGEST_INTERNED:
            return ast.Call(ast.Attribute(ast.Constant(node.value.encode()), "decode"), [], [])
        return node


def defer(modules: dict[str, ast.Module]) -> None:
    for name, tree in modules.items():
        if name.rpartition(".")[2] in _PASSING:
            _Decoded().visit(tree)
