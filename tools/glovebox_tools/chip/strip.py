"""Prepares annotated source for a chip: no annotations, docstrings or typing imports."""

import ast
import functools
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import glovebox_engine
import glovebox_firmware
from glovebox_engine import catalog
from glovebox_engine.added import STUDY, AddedGame
from glovebox_tools.chip import translate
from glovebox_tools.chip.carried import left_out
from glovebox_tools.chip.fold import fold
from glovebox_tools.chip.regroup import module_of
from glovebox_tools.chip.shorten import words_in
from glovebox_tools.chip.trim import trim_ours
from glovebox_tools.chip.wiring import Wiring
from glovebox_tools.errors import UserError
from glovebox_tools.files import read_text
from glovebox_tools.languages import ENGLISH

ADDED = "glovebox_games"  # the package that holds the games added with --game
RUNTIMES = ("micropython", "circuitpython")
_HOST_MODULES = {"__future__", "typing", "collections.abc", "glovebox_engine.viper", "glovebox_firmware.page"}
_STORED_PHRASES = "glovebox_engine.stored_phrases"
_SCENE = "scene.py"  # a module of this name is only for the browser's page
_VIPER = "micropython.viper"
_PAGE_ONLY, _KEY_LIGHTS_ONLY = "page_only", "key_lights_only"
# What an added game can import on every runtime. A tuple lists all that a cut-down module has.
_ON_EVERY_CHIP: dict[str, tuple[str, ...] | None] = {
    **dict.fromkeys(("glovebox_engine", "glovebox_firmware", ADDED)),
    **dict.fromkeys(("array", "binascii", "gc", "io", "json", "math", "micropython", "re", "struct", "sys")),
    **dict.fromkeys(("os", "time")),
    "collections": ("deque", "namedtuple", "OrderedDict"),
    "random": ("choice", "getrandbits", "randint", "random", "randrange", "seed", "uniform"),
}


@functools.cache
def strip(
    source: str,
    runtime: str,
    page: bool = False,
    trim: Callable[[ast.Module, ast.Module], None] | None = None,
    key_lights: bool = False,
) -> str:
    """The same program for one of RUNTIMES, with each statement on the line where it began.

    A whole-number `NAME: Final = ...` becomes a `const`, which the chip's compiler folds into the code.
    Viper kernels keep their decorator and signature on MicroPython, and lose both on CircuitPython.
    A function marked `@page_only` stays only for the browser's `page`, and one marked `@key_lights_only` only
    for a box with `key_lights`. `trim` may change the stripped tree further, and is also given the original.
    """
    tree = _Stripper(runtime, page, key_lights).visit(ast.parse(source))
    if trim:
        trim(tree, ast.parse(source))
    for node in ast.walk(tree):
        if getattr(node, "body", None) == [] and not isinstance(node, ast.Module):
            node.body = [ast.Pass()]  # type: ignore[attr-defined]
    return _unparse_in_place(tree)


def chip_files(
    runtime: str, page: bool = False, wiring: Wiring | None = None, language: str = ENGLISH
) -> Iterator[tuple[str, bytes]]:
    """The engine, firmware and added games, as (path on the chip, content): stripped source and tables.

    The `page` looks its phrases up as it runs, and so needs no `language`.
    """
    others = [other for other in RUNTIMES if other != runtime]
    tight = runtime == "circuitpython" and not page
    key_lights = bool(wiring and "key_lights" in wiring.parts)
    unwanted = _HOST_MODULES | left_out(wiring) | {_STORED_PHRASES}
    added = list(_added_files(runtime, page, key_lights))
    spared = words_in(source for _, source in added)
    for package in (glovebox_engine, glovebox_firmware):
        root = Path(package.__path__[0])
        for path in sorted(root.rglob("*")):
            name = path.relative_to(root.parent).as_posix()
            module = module_of(name)
            if path.name == _SCENE and not page:
                continue
            if path.suffix == ".bin":
                yield name, path.read_bytes()
            elif path.suffix == ".py" and module not in unwanted and not path.stem.startswith(tuple(others)):
                source = path.read_text(encoding="utf-8")
                if name == "glovebox_engine/installed.py":
                    packages = tuple(catalog.about(game).package for game in catalog.NAMES)
                    source = with_values(source, {"PACKAGES": packages})
                if module == translate.MODULE and not page:
                    source = path.with_name("stored_phrases.py").read_text(encoding="utf-8")
                    module = _STORED_PHRASES
                trim = trimmer(module, spared, tight, translate.MODULE in source and not page)
                yield name, strip(source, runtime, page, trim, key_lights).encode()
    if not page:
        yield translate.TABLE, translate.table(language)
    yield from added


@functools.cache  # so that `strip` meets the same function again, and can remember its answer
def trimmer(
    module: str, spared: frozenset[str], tight: bool, numbers: bool = False
) -> Callable[[ast.Module, ast.Module], None]:
    """The `trim` that `strip` needs for one of our modules.

    `spared` and `tight` are passed to `fold`. With `numbers`, each phrase becomes its number in the table.
    """

    def trim(tree: ast.Module, original: ast.Module) -> None:
        trim_ours(tree, original)
        if numbers:
            translate.numbered(tree, module)
        fold(tree, module, spared, tight)

    return trim


def with_values(source: str, values: Mapping[str, object]) -> str:
    """A module with other values for these top-level names."""
    tree = ast.parse(source)
    for node in tree.body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            name = ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)
            if name in values:
                node.value = ast.parse(repr(values[name]), mode="eval").body
    return _unparse_in_place(tree)


def imports(source: str | bytes) -> Iterator[tuple[int, str, list[str]]]:
    """Each absolute import that is outside a `try`: its line, its top package, and the names taken."""
    nodes: list[ast.AST] = [ast.parse(source)]
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name.partition(".")[0], []) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.lineno, node.module.partition(".")[0], [alias.name for alias in node.names]
        elif not isinstance(node, ast.Try):
            nodes.extend(ast.iter_child_nodes(node))


def write_tree(runtime: str, folder: Path, page: bool = False) -> None:
    """Write `chip_files` under a folder, ready for the desktop `micropython` to import."""
    for name, content in chip_files(runtime, page):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _added_files(runtime: str, page: bool, key_lights: bool) -> Iterator[tuple[str, bytes]]:
    added = {name: about for name in catalog.NAMES if isinstance(about := catalog.about(name), AddedGame)}
    if added:
        yield f"{ADDED}/__init__.py", b""
    for name, about in added.items():
        root = Path(catalog.load(about.package).__path__[0])
        for path in sorted(root.rglob("*.py")):
            inside = path.relative_to(root)
            # What cannot be imported is an editor's or a system's, such as ._rules.py or .venv/.
            if all(part.isidentifier() for part in inside.with_suffix("").parts):
                source = _strip_added(path, runtime, page, key_lights)
                yield f"{ADDED}/{name}/{inside.as_posix()}", source.encode()
        if study := about.study():
            yield f"{ADDED}/{name}/{STUDY}.py", f"STUDY = {study!r}\n".encode()


def _strip_added(path: Path, runtime: str, page: bool, key_lights: bool) -> str:
    try:
        stripped = strip(read_text(path), runtime, page, None, key_lights)
    except SyntaxError as error:
        raise UserError(f"{path}, line {error.lineno}: {error.msg}.") from error
    for line, module, names in imports(stripped):
        has = _ON_EVERY_CHIP.get(module)
        lacking = [f"{module}.{name}" for name in names if has and name not in (*has, "*")]
        if lacking or module not in _ON_EVERY_CHIP:
            raise UserError(f"{path}, line {line}: the chip has no {(lacking or [module])[0]} to import.")
    return stripped


def _unparse_in_place(tree: ast.Module) -> str:
    """Source that is padded with empty lines, so that a traceback's line numbers hold for the original."""
    text = ast.unparse(ast.fix_missing_locations(tree))
    moved = {
        _first_line(new): _first_line(old)
        for new, old in zip(*map(_statements, (ast.parse(text), tree)), strict=True)
    }
    lines: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if number in moved:
            while lines and not lines[-1]:
                lines.pop()
            lines += [""] * (moved[number] - 1 - len(lines))
        lines.append(line)
    return "\n".join(lines) + "\n"


def _statements(tree: ast.Module) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]


def _first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))


class _Stripper(ast.NodeTransformer):
    def __init__(self, runtime: str, page: bool, key_lights: bool) -> None:
        self._wanted = {_PAGE_ONLY: page, _KEY_LIGHTS_ONLY: key_lights}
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
        return ast.copy_location(ast.Assign([node.target], value), node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST | None:
        if not all(self._wanted.get(ast.unparse(item), True) for item in node.decorator_list):
            return None
        self.generic_visit(node)
        if self._keeps_viper and _VIPER in map(ast.unparse, node.decorator_list):
            return node
        node.decorator_list = [
            item for item in node.decorator_list if ast.unparse(item) not in (_VIPER, *self._wanted)
        ]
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
