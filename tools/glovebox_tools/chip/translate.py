"""Takes the marked phrases out of a chip's code, and makes the table in which `stored_phrases` finds them."""

import ast
import functools
import itertools
import struct
from pathlib import Path
from typing import NamedTuple

import glovebox_engine
import glovebox_firmware
from glovebox_engine.phrases import CONTEXT
from glovebox_tools import languages
from glovebox_tools.chip.regroup import module_of

MODULE = "glovebox_engine.phrases"
TABLE = "glovebox_engine/tables/phrases.bin"
# These modules' phrases say what is wrong with a record. No box shows those, so a chip has them in English.
ENGLISH_ON_A_CHIP = {
    "glovebox_engine.game",
    "glovebox_engine.record_reader",
    *(f"glovebox_engine.{game}.{part}" for game in ("gearit", "easypass") for part in ("rules", "notation")),
}
_MOST_FORMS = 6  # every plural takes this many places, so that phrases have the same numbers in any language


class _Phrase(NamedTuple):
    key: str  # of its translation, or "" if it is to have none
    english: tuple[str, ...]  # a plural has two


def numbered(tree: ast.Module, module: str) -> None:
    numbers = _numbers()
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and (phrase := _phrase(node, module)):
            is_plural = len(phrase.english) > 1
            node.func = ast.Name("trn" if is_plural else "tr")
            node.args = [ast.Constant(numbers[phrase]), *node.args[2:]]
        elif isinstance(node, ast.ImportFrom) and node.module == MODULE:
            names = {alias.name.replace("trc", "tr") for alias in node.names}
            node.names = [ast.alias(name) for name in sorted(names)]
    _Picks().visit(tree)


class _Picks(ast.NodeTransformer):
    """Turns `(tr(1), tr(2))[i]` into `tr((1, 2)[i])`, which reads only one phrase from flash."""

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        items = node.value.elts if isinstance(node.value, ast.Tuple) else []
        calls = [it for it in items if isinstance(it, ast.Call) and getattr(it.func, "id", "") == "tr"]
        if not calls or calls != items or isinstance(node.slice, ast.Slice):
            return node
        node.value = ast.Tuple([call.args[0] for call in calls])
        return ast.Call(calls[0].func, [node], [])


def table(code: str) -> bytes:
    language = languages.load(code)
    texts: list[str] = []
    for phrase in _numbers():
        found = language.translations.get(phrase.key)
        if len(phrase.english) == 1:
            texts.append(str(found or phrase.english[0]))
        else:
            # With no translation, the form that a count of 1 takes is the singular.
            one = language.forms[1]
            forms = list(found or (phrase.english[form != one] for form in range(max(language.forms) + 1)))
            texts += forms + [""] * (_MOST_FORMS - len(forms))
    pieces = [text.encode() for text in texts]
    starts = itertools.accumulate(map(len, pieces), initial=len(language.forms) + 2 * (len(pieces) + 1))
    return language.forms + struct.pack(f"<{len(pieces) + 1}H", *starts) + b"".join(pieces)


@functools.cache
def _numbers() -> dict[_Phrase, int]:
    found: dict[_Phrase, int] = {}
    count = 0
    for root in (Path(glovebox_engine.__path__[0]), Path(glovebox_firmware.__path__[0])):
        for path in sorted(root.rglob("*.py")):
            module = module_of(path.relative_to(root.parent).as_posix())
            source = path.read_text(encoding="utf-8")
            for node in ast.walk(ast.parse(source)) if MODULE in source and path.stem != "scene" else ():
                if isinstance(node, ast.Call) and (phrase := _phrase(node, module)) and phrase not in found:
                    found[phrase] = count
                    count += 1 if len(phrase.english) == 1 else _MOST_FORMS
    return found


def _phrase(call: ast.Call, module: str) -> _Phrase | None:
    mark = getattr(call.func, "id", "")
    if mark not in ("tr", "trc", "trn"):
        return None
    words = tuple(map(ast.literal_eval, call.args[:2]))
    key, english = (words[0], words) if mark == "trn" else (CONTEXT.join(words), words[-1:])
    return _Phrase(key * (module not in ENGLISH_ON_A_CHIP), english)
