"""Writes a viper kernel as JavaScript, as MicroPython in a browser has no machine code.

A kernel is one function of pointers and whole numbers below 2**30, on which the two languages agree.
"""

import ast
import inspect
from collections.abc import Iterator, Mapping
from types import FunctionType

_VIEWS = {"ptr8": "Uint8Array", "ptr16": "Uint16Array", "ptr32": "Int32Array"}
_SIGNS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.And: "&&",
    ast.Or: "||",
    ast.Eq: "===",
    ast.NotEq: "!==",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}


def to_javascript(kernel: FunctionType) -> str:
    """An exported function that takes the runtime's memory first, and then an address for each pointer."""
    function = ast.parse(inspect.getsource(kernel)).body[0]
    assert isinstance(function, ast.FunctionDef)
    arguments = {each.arg: ast.unparse(each.annotation or ast.Name("int")) for each in function.args.args}
    lines = [f"export function {function.name}(memory, {', '.join(arguments)}) {{"]
    lines += [
        f"{name} = new {_VIEWS[kind]}(memory, {name});" for name, kind in arguments.items() if kind in _VIEWS
    ]
    lines += [f"let {name} = 0;" for name in kernel.__code__.co_varnames if name not in arguments]
    constants = {name: value for name, value in kernel.__globals__.items() if type(value) is int}
    return "\n".join([*lines, *_Writer(constants).block(function.body), "}", ""])


class _Writer:
    def __init__(self, constants: Mapping[str, int]) -> None:
        self._constants = constants

    def block(self, statements: list[ast.stmt]) -> Iterator[str]:
        value = self.value
        for node in statements:
            match node:
                case ast.Assign(targets, source):
                    yield " = ".join(map(value, [*targets, source])) + ";"
                case ast.AugAssign(target, sign, source):
                    yield f"{value(target)} {_SIGNS[type(sign)]}= {value(source)};"
                case ast.If(test, body, otherwise):
                    yield from (
                        f"if ({value(test)}) {{",
                        *self.block(body),
                        "} else {",
                        *self.block(otherwise),
                        "}",
                    )
                case ast.While(test, body, []):
                    yield from (f"while ({value(test)}) {{", *self.block(body), "}")
                case ast.Return(ast.expr() as result):
                    yield f"return {value(result)};"
                case ast.Break() | ast.Continue():
                    yield ast.unparse(node) + ";"
                case ast.Expr(ast.Constant(str())):
                    pass
                case _:
                    raise SyntaxError(f"a kernel cannot have this: {ast.unparse(node)}")

    def value(self, node: ast.expr) -> str:
        value = self.value
        match node:
            case ast.Constant(int() as number):
                return str(int(number))
            case ast.Name(name):
                return f"({self._constants[name]})" if name in self._constants else name
            case ast.Subscript(pointer, index):
                return f"{value(pointer)}[{value(index)}]"
            case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
                return f"({value(left)} {_SIGNS[type(sign)]} {value(right)})"
            case ast.BoolOp(join, parts):
                return "(" + f" {_SIGNS[type(join)]} ".join(map(value, parts)) + ")"
            case ast.UnaryOp(ast.Not(), operand):
                return f"!{value(operand)}"
            case ast.IfExp(test, then, otherwise):
                return f"({value(test)} ? {value(then)} : {value(otherwise)})"
        raise SyntaxError(f"a kernel cannot have this: {ast.unparse(node)}")
