"""Reads scripts: one format for tests, pictures and bug reports. docs/development/formats.md describes it."""

import re
from typing import NamedTuple

from glovebox_firmware.buttons import NAMES
from glovebox_tools.errors import UserError

NEWEST = 3
UNMARKED = 2  # the version of a script that does not say
COMMANDS = ("pick", "set", "side", "move")

_OPENING, _CLOSING = "\"“”„«»‘‚'’", "\"“”«»’‘'"
# A comment; text in quotes, which end only before a gap, so that it may hold an apostrophe; or a word.
_TOKEN = re.compile(
    rf"#.*|[{_OPENING}]+(?P<quoted>[^{_OPENING}].{{0,200}}?)[{_CLOSING}]+(?![^\s,;#])|(?P<word>[^\s,;#]+)"
)
_VERSION = re.compile(rf"[\s,;{_OPENING}]*version[\s,;:={_OPENING}]*(.*?)[,;.{_CLOSING}]*", re.IGNORECASE)
_EXAMPLES = {
    "pick": 'pick "Play GearIt"',
    "set": 'set "Laps" "2"',
    "side": 'side "Play EasyPass"',
    "move": "move g3",
}


class Command(NamedTuple):
    line: int
    verb: str  # one of COMMANDS
    text: str  # what it names; for `set`, the row and then the value


class Script(NamedTuple):
    name: str
    version: int
    steps: list[int | Command]  # a number is a button


class _Token(NamedTuple):
    text: str
    quoted: bool


def parse(text: str, name: str = "the script") -> list[int]:
    """The buttons of a script that has only buttons: no version line and no commands."""
    return [
        _button(word, f"{name}: line {number}")
        for number, line in enumerate(text.splitlines(), 1)
        for word in _plain_words(line)
    ]


def read(text: str, name: str = "the script", version: int = UNMARKED) -> Script:
    """`version` is that of a script with no version line."""
    steps: list[int | Command] = []
    begun = False
    for number, line in enumerate(text.splitlines(), 1):
        place = f"{name}: line {number}"
        if stated := _VERSION.fullmatch(" ".join(_plain_words(line))):
            if begun:
                raise UserError(f"{place}: a script has one version line, before all else but comments.")
            version = _version(stated[1], place)
        elif version < NEWEST:
            steps += [_button(word, place, old=True) for word in _plain_words(line)]
        else:
            steps += _steps(line, number, place)
        begun = begun or bool(stated or steps)
    return Script(name, version, steps)


def _plain_words(line: str) -> list[str]:
    return line.partition("#")[0].replace(",", " ").replace(";", " ").split()


def _version(word: str, place: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,5}", word):
        raise UserError(f"{place}: a version line holds only a number, as in 'version {NEWEST}'.")
    if int(word) > NEWEST:
        raise UserError(
            f"{place}: this script is version {word}, and this Glovebox reads 1 to {NEWEST}: update it."
        )
    return int(word)


def _button(word: str, place: str, old: bool = False) -> int:
    if word.lower() in NAMES:
        return NAMES.index(word.lower())
    if old and word.lower() in COMMANDS:
        raise UserError(
            f"{place}, {word!r}: this needs the line 'version {NEWEST}' at the top of the script."
        )
    raise UserError(f"{place}, {word[:24]!r}: the buttons are {' '.join(NAMES)}.")


def _steps(line: str, number: int, place: str) -> list[int | Command]:
    found = [token for token in _TOKEN.finditer(line) if token.lastgroup]
    waiting = [_Token(token["quoted"] or token["word"], bool(token["quoted"])) for token in reversed(found)]
    steps: list[int | Command] = []
    while waiting:
        word = waiting.pop().text
        verb = word.lower().rstrip(":")
        if verb in COMMANDS:
            text = _argument(waiting)
            if verb == "set" and waiting:
                text += " " + _argument(waiting)
            if not text.strip(_OPENING + " "):
                raise UserError(f"{place}: {verb} needs more after it, as in {_EXAMPLES[verb]}.")
            steps.append(Command(number, verb, text))
        elif verb in NAMES:
            steps.append(NAMES.index(verb))
        else:
            raise UserError(
                f"{place}, {word[:24]!r}: the buttons are {' '.join(NAMES)}, "
                f"and the commands are {' '.join(COMMANDS)}."
            )
    return steps


def _argument(waiting: list[_Token]) -> str:
    """Take what is in the next quotes, or else the rest of the line. The next token is the list's last."""
    if waiting and waiting[-1].quoted:
        return waiting.pop().text
    text = " ".join(token.text for token in reversed(waiting))
    waiting.clear()
    return text
