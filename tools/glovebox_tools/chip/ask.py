"""Questions for whoever runs the command. With nobody to answer, the error names the flag that does."""

import sys
from collections.abc import Sequence
from typing import TypeVar

from glovebox_tools.errors import UserError

Option = TypeVar("Option")


def choose(question: str, options: Sequence[Option], flag: str) -> Option:
    if len(options) == 1:
        return options[0]
    numbered = {str(number): option for number, option in enumerate(options, 1)}
    menu = "".join(f"\n  {number}  {option}" for number, option in numbered.items())
    remedy = f"pass {flag} with one of {', '.join(map(str, options))}"
    while (answer := _answer(f"{question}{menu}\nNumber: ", remedy)) not in numbered:
        print(f"Type a number from 1 to {len(options)}.")
    return numbered[answer]


def confirm(warning: str, yes: bool) -> None:
    """Give a warning, and return only if it is accepted, which `yes` does beforehand."""
    print(warning)
    if not yes and _answer("Go on? [y/N] ", "pass --yes to go on").lower() not in ("y", "yes"):
        raise UserError("nothing was changed.")


def _answer(prompt: str, remedy: str) -> str:
    print(prompt, end="", flush=True)
    line = sys.stdin.readline()
    if not line:
        print()
        raise UserError(f"nothing was changed, because the question got no answer: {remedy}.")
    return line.strip()
