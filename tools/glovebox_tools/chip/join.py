"""Puts each run of simple statements on one line, as a chip keeps a byte or two for every line of code.

No other line moves. A traceback then gives the run's first line, or if it is a whole block, its heading.
"""

import ast


def joined(source: str) -> str:
    """For source from `strip`, which has each simple statement and each heading on one line."""
    lines = source.split("\n")

    def move(line: int, onto: int, joint: str) -> None:
        lines[onto] += joint + lines[line].lstrip()
        lines[line] = ""

    for node in ast.walk(ast.parse(source)):
        for block in (getattr(node, field, None) for field in ("body", "orelse", "finalbody")):
            if not (block and isinstance(block, list)):
                continue
            first = None
            for statement in block:
                if hasattr(statement, "body"):
                    first = None
                elif first is None:
                    first = statement.lineno - 1
                else:
                    move(statement.lineno - 1, first, ";")
            if first == block[0].lineno - 1 and not isinstance(node, ast.Module):
                move(first, next(at for at in range(first - 1, -1, -1) if lines[at]), "")
    return "\n".join(lines)
