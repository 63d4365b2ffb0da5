"""Writes each small constant's value where its name stood, across modules."""

import ast

_LONGEST_TEXT = 10  # the chip keeps one copy of a string up to this long, however often it appears
_PLAIN = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop)

Values = dict[str, int | str]


def inline(modules: dict[str, ast.Module], kept: set[str]) -> None:
    """The definitions go too, except in the `kept` modules."""
    known: dict[str, Values] = {name: {} for name in modules}
    before = -1
    while before < (before := sum(map(len, known.values()))):  # one constant may be made of others
        for name, tree in modules.items():
            _Substitution(_visible(tree, known[name], known)).visit(tree)
            known[name] |= dict(filter(None, map(_definition, tree.body)))
    for name, tree in modules.items():
        if name not in kept:
            tree.body = [node for node in tree.body if not _definition(node)]


def _definition(node: ast.stmt) -> tuple[str, int | str] | None:
    match node:
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value]) | value) if name.isupper():
            if all(isinstance(part, _PLAIN) for part in ast.walk(value)):
                result = eval(ast.unparse(value), {})  # literals and operators alone
                if type(result) is int or (isinstance(result, str) and len(result) <= _LONGEST_TEXT):
                    return name, result
    return None


def _visible(tree: ast.Module, own: Values, known: dict[str, Values]) -> Values:
    """The constants that a module can name, as `NAME` or `module.NAME`."""
    values = dict(own)
    for node in tree.body:
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                local = alias.asname or alias.name
                if alias.name in known.get(node.module or "", {}):
                    values[local] = known[node.module or ""][alias.name]
                for name, value in known.get(f"{node.module}.{alias.name}", {}).items():
                    values[f"{local}.{name}"] = value
    return values


class _Substitution(ast.NodeTransformer):
    def __init__(self, values: Values) -> None:
        self._values = values

    def _replace(self, node: ast.Name | ast.Attribute) -> ast.AST:
        if isinstance(node.ctx, ast.Load) and (name := ast.unparse(node)) in self._values:
            return ast.parse(repr(self._values[name]), mode="eval").body
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return self._replace(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        return self._replace(node)
