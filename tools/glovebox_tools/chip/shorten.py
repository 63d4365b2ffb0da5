"""Gives local variables one-letter names, which spares CircuitPython's drive and its table of names.

No traceback shows a local's name. A parameter keeps its name if a caller might pass it by that name.
"""

import ast
import re
import string
import symtable
from collections.abc import Collection, Iterable, Iterator


def words_in(sources: Iterable[bytes]) -> frozenset[str]:
    """Every word of this code, whether it is a name or a part of a string."""
    return frozenset(word for source in sources for word in re.findall(r"\w+", source.decode()))


def keywords_in(sources: Iterable[bytes]) -> frozenset[str]:
    """The names by which this code passes arguments."""
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    return frozenset(node.arg for node in nodes if isinstance(node, ast.keyword) and node.arg)


def shorten_locals(
    keywords: Collection[str], is_public: bool, tree: ast.Module, original: ast.Module
) -> None:
    """Rename the locals in `tree`, which is `original` once stripped.

    A parameter stays if it is optional or among `keywords`. In a module that `is_public`, all of them stay.
    """
    tables = [symtable.symtable(ast.unparse(original), "module", "exec")]
    for table in tables:
        tables.extend(table.get_children())
    module_names = {name.get_name() for table in tables for name in table.get_symbols() if name.is_global()}
    for function in _outermost_functions(tree):
        nodes = list(ast.walk(function))
        if any(isinstance(node, ast.ClassDef) for node in nodes):
            continue  # what a class's body assigns is an attribute
        uses = {node.id for node in nodes if isinstance(node, ast.Name)}
        assigned = {node.arg for node in nodes if isinstance(node, ast.arg)}
        assigned |= {it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)}
        fixed = module_names | _fixed(function, keywords, is_public)
        letters = [letter for letter in string.ascii_letters if letter not in fixed | uses | assigned]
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


def _fixed(function: ast.FunctionDef, keywords: Collection[str], is_public: bool) -> set[str]:
    """The names that a caller may use, that are looked up outside the body, or that no assignment binds."""
    outside = [node for part in (function.args, *function.decorator_list) for node in ast.walk(part)]
    names = {node.id for node in outside if isinstance(node, ast.Name)}
    for node in ast.walk(function):
        if isinstance(node, ast.arguments):
            optional = node.args[len(node.args) - len(node.defaults) :] + node.kwonlyargs
            named = [each for each in node.args if is_public or each.arg in keywords]
            names |= {each.arg for each in optional + named} - {"self"}
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ExceptHandler):
            names.add(node.name or "")
    return names
