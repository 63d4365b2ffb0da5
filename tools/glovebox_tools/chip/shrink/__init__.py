"""Makes the stripped program smaller in the chip's heap, where every name and every global costs memory.

It works on the whole program at once, and leaves the documented engine interface as it is.
"""

import ast

from glovebox_tools.chip.shrink import constants, literals, members, variables

# Programs on the chip may use these modules' constants and argument names.
PUBLIC = {f"glovebox_engine.{name}" for name in ("catalog", "game", "match", "opponent", "record")}
_READ_BY_A_DRIVER = "glovebox_firmware.ports.circuitpython_framebuf"
# These meet drivers, and code that the tools send to the REPL.
_BOUNDARY = ("glovebox_firmware.port", "glovebox_firmware.saves.store", "glovebox_tools")


def shrink(files: dict[str, bytes]) -> dict[str, bytes]:
    """The same files by path, with the Python ones rewritten."""
    paths = {
        path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): path
        for path in files
        if path.endswith(".py")
    }
    modules = {name: ast.parse(files[path]) for name, path in paths.items()}
    constants.inline(modules, PUBLIC | {_READ_BY_A_DRIVER})
    variables.shorten(modules, PUBLIC)
    members.shorten(modules, PUBLIC | {name for name in modules if name.startswith(_BOUNDARY)})
    literals.defer(modules)
    for tree in modules.values():
        _drop_abstract_methods(tree)
        _drop_unused_imports(tree)
    return files | {paths[name]: _few_lines(tree).encode() for name, tree in modules.items()}


def shrink_driver(source: str) -> str:
    """A stripped driver without its table of constants or its SPI half. Its interface stays."""
    tree = ast.parse(source)
    tree.body = [node for node in tree.body if not (isinstance(node, ast.ClassDef) and "SPI" in node.name)]
    constants.inline({"driver": tree}, set())
    variables.shorten({"driver": tree}, {"driver"})
    return ast.unparse(tree) + "\n"


def _few_lines(tree: ast.Module) -> str:
    """Source with runs of simple statements on one line: CircuitPython keeps a note of each line's start."""
    lines, run = list[str](), -1
    for line in filter(None, ast.unparse(tree).split("\n")):
        statement = line.lstrip()
        simple = not (statement.endswith(":") or statement.startswith("@"))
        indent = len(line) - len(statement) if simple else -1
        if simple and indent == run:
            lines[-1] += ";" + statement
        else:
            lines.append(line)
        run = indent
    return "\n".join(lines) + "\n"


def _drop_abstract_methods(tree: ast.Module) -> None:
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            node.body = [item for item in node.body if not _is_abstract(item)] or [ast.Pass()]


def _is_abstract(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef) and ast.unparse(node.body[0]) == "raise NotImplementedError"


def _drop_unused_imports(tree: ast.Module) -> None:
    """Those that served only annotations or constants. A module that nothing imports is never loaded."""
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in tree.body:
        if isinstance(node, ast.ImportFrom):
            node.names = [alias for alias in node.names if (alias.asname or alias.name) in used]
    tree.body = [node for node in tree.body if not isinstance(node, ast.ImportFrom) or node.names]
