"""Takes out of stripped code what a chip would keep in memory and never use."""

import ast

from glovebox_tools.chip.fold import OUR_PACKAGES, fold_consts

_SPI_DRIVER = "SSD1306_SPI"


def trim_ours(tree: ast.Module, original: ast.Module) -> None:
    """Abstract methods, assertions, and our own imports that only such code or an annotation used."""
    for node in ast.walk(tree):
        for field, statements in ast.iter_fields(node):
            if field in ("body", "orelse", "finalbody") and isinstance(statements, list) and statements:
                in_class = isinstance(node, ast.ClassDef)
                statements[:] = [
                    each
                    for each in statements
                    if not isinstance(each, ast.Assert) and not (in_class and _is_abstract(each))
                ] or [ast.Pass()]
    # A name that the original never used either is there for other modules to take.
    spare = _names(original) - _names(tree)
    for node in list(tree.body):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith(OUR_PACKAGES):
            node.names = [alias for alias in node.names if alias.asname or alias.name not in spare]
            if not node.names:
                tree.body.remove(node)


def trim_driver(tree: ast.Module, original: ast.Module) -> None:
    """The display is on I2C. A driver's constants are put in place of their names, as ours are."""
    tree.body = [node for node in tree.body if getattr(node, "name", "") != _SPI_DRIVER]
    fold_consts(tree)


def _is_abstract(node: ast.stmt) -> bool:
    return (
        isinstance(node, ast.FunctionDef)
        and not node.decorator_list
        and list(map(ast.unparse, node.body)) == ["raise NotImplementedError"]
    )


def _names(tree: ast.Module) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
