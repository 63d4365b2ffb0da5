"""Puts each phrase's translation in place of the call that marks it, so that a chip carries one language."""

import ast
from collections.abc import Sequence

from glovebox_engine.phrases import CONTEXT
from glovebox_tools import languages

# Their phrases are the errors of a record, which only the page shows.
ENGLISH_ON_A_CHIP = {
    "glovebox_engine.game",
    "glovebox_engine.record_reader",
    *(f"glovebox_engine.{game}.{part}" for game in ("gearit", "easypass") for part in ("rules", "notation")),
}


def translate(tree: ast.Module, module: str, code: str) -> None:
    _Translator(languages.load(languages.ENGLISH if module in ENGLISH_ON_A_CHIP else code)).visit(tree)


class _Translator(ast.NodeTransformer):
    def __init__(self, language: languages.Language) -> None:
        self._language = language

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        mark, found = ast.unparse(node.func), self._language.translations
        if mark in ("tr", "trc"):
            words = [ast.literal_eval(argument) for argument in node.args]
            return ast.Constant(str(found.get(CONTEXT.join(words), words[-1])))
        if mark != "trn":
            return node
        one, many = map(ast.literal_eval, node.args[:2])
        if one in found:
            return _choice(found[one], self._language.forms, ast.unparse(node.args[2]))
        return _choice((one, many), languages.load(languages.ENGLISH).forms, ast.unparse(node.args[2]))

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        """A chip would keep both pieces of a text, and their sum as well."""
        self.generic_visit(node)
        left, right = (getattr(side, "value", None) for side in (node.left, node.right))
        if isinstance(node.op, ast.Add) and isinstance(left, str) and isinstance(right, str):
            return ast.Constant(left + right)
        return node


def _choice(texts: Sequence[str], forms: bytes, count: str) -> ast.expr:
    """The expression for a plural. In most languages, all counts from 2 up take the same form."""
    forms = forms.rstrip(forms[-1:]) + forms[-1:]
    index = (
        f"min({count}, {len(forms) - 1}, 100 + ({count}) % 100)"
        if len(forms) > 100
        else f"min({count}, {len(forms) - 1})"
    )
    code = repr(texts[0]) if len(set(texts)) == 1 else f"{tuple(texts)!r}[{forms!r}[{index}]]"
    return ast.parse(code, mode="eval").body
