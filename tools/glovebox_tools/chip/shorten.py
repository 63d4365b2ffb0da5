"""Gives local variables one-letter names, which spares CircuitPython's drive and its table of names.

No traceback shows a local's name. Parameters keep theirs, as a caller may use them, except for `self`.
"""

import ast
import string
import symtable
from collections.abc import Iterator


def shorten_locals(tree: ast.Module, original: ast.Module) -> None:
    """One of the `trim` functions that `strip` takes."""
    tables = [symtable.symtable(ast.unparse(original), "module", "exec")]
    for table in tables:
        tables.extend(table.get_children())
    module_names = {name.get_name() for table in tables for name in table.get_symbols() if name.is_global()}
    for function in _outermost_functions(tree):
        nodes = list(ast.walk(function))
        if any(isinstance(node, ast.ClassDef) for node in nodes):
            continue  # what a class's body assigns is an attribute
        uses = {node.id for node in nodes if isinstance(node, ast.Name)}
        assigned = {
            node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        }
        fixed = module_names | _bound_otherwise(function)
        if any(argument.arg == "self" for argument in function.args.args[:1]):
            assigned.add("self")
            fixed -= {"self"} - module_names
        letters = [letter for letter in string.ascii_letters if letter not in fixed and letter not in uses]
        # A name changes throughout the function, nested ones included, so every scope is as it was.
        short = dict(zip(sorted(assigned - fixed), letters, strict=False))
        for node in nodes:
            if isinstance(node, ast.Name):
                node.id = short.get(node.id, node.id)
            elif isinstance(node, ast.arg):
                node.arg = short.get(node.arg, node.arg)
            elif isinstance(node, ast.Nonlocal):
                node.names = [short.get(name, name) for name in node.names]


def _outermost_functions(tree: ast.Module) -> Iterator[ast.FunctionDef]:
    nodes: list[ast.AST] = [tree]
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            yield node
        else:
            nodes.extend(ast.iter_child_nodes(node))


def _bound_otherwise(function: ast.FunctionDef) -> set[str]:
    """The names that something other than an assignment binds, or that are looked up outside the body."""
    outside = [node for part in (function.args, *function.decorator_list) for node in ast.walk(part)]
    names = {node.id for node in outside if isinstance(node, ast.Name)}
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ExceptHandler):
            names.add(node.name or "")
    return names
