"""A script's commands, which name a row, a value or a move, and press the buttons that reach it."""

import re
from collections.abc import Sequence

from glovebox_engine import catalog, pasted
from glovebox_engine.game import Game
from glovebox_firmware.buttons import DOWN, LEFT, OK, RIGHT
from glovebox_firmware.screens.coaching.find_the_move import FindTheMove
from glovebox_firmware.screens.learning.lessons import Lesson
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.playing.play import Play
from glovebox_tools.languages.phrase import english
from glovebox_tools.simulator.device import Device

_MOVES_LISTED = 12


class NotOnOffer(Exception):
    """The screen does not have what a command names. The message says what it has."""


def perform(device: Device, verb: str, text: str) -> None:
    {"pick": _pick, "set": _set, "side": _side, "move": _move}[verb](device, text)


def _pick(device: Device, label: str) -> None:
    rows = _menu(device).entries
    _go_to(device, rows[_find(label, [row.label for row in rows], "rows")])
    device.press([OK])


def _side(device: Device, label: str) -> None:
    rows = [row for row in _menu(device).entries if row.side]
    _go_to(device, rows[_find(label, [row.label for row in rows], "rows with an offer on RIGHT")])
    _press(device, RIGHT)


def _set(device: Device, text: str) -> None:
    rows = [row for row in _menu(device).entries if row.values]
    labels = [row.label for row in rows]
    words = _words(text)
    # The row's name is the longest start that names one, and the value is what is left.
    size = max((size for size in range(1, len(words[:8]) + 1) if _matches(words[:size], labels)), default=0)
    row = rows[_find(" ".join(words[:size]) or text, labels, "rows with values")]
    value = " ".join(words[size:])
    _go_to(device, row)
    if len(set(row.values)) == 1 < len(row.values):
        _dial(device, row, value)
        return
    ahead = (_find(value, row.values, f"values of {row.label}") - row.index) % len(row.values)
    behind = len(row.values) - ahead
    _press(device, RIGHT if ahead <= behind else LEFT, min(ahead, behind))


def _dial(device: Device, row: Entry, value: str) -> None:
    """A row such as a puzzle's number holds only the value on show, so press RIGHT until this one comes."""
    seen: list[str] = []
    while _words(shown := row.values[row.index]) != _words(value):
        if shown in seen:
            seen.sort(key=lambda other: (len(other), other))
            raise NotOnOffer(
                f"there is no {_quoted(value)}, as {row.label} goes from {seen[0]} to {seen[-1]}"
            )
        seen.append(shown)
        _press(device, RIGHT)


def _move(device: Device, text: str) -> None:
    words = [word for _, line in pasted.lines(text) for word in pasted.words(line)]
    for word in [word for word in words if not word.endswith(".")] or [text]:  # `1.` numbers a turn
        table = device.app.screen
        if not (isinstance(table, Play | Lesson | FindTheMove) and table.view.choosing):
            raise NotOnOffer(f"no game is waiting for {_quoted(word)}, as {_showing(device)}")
        game = (table._referee if isinstance(table, Lesson) else table.referee).game
        notation = catalog.about(game.NAME).notation()
        try:
            move = notation.parse(word)
        except ValueError as error:
            raise _illegal(game, word, str(error)) from None
        if rule := game.refusal(move):
            raise _illegal(game, word, rule)
        table.view.point_at(move)
        device.press([OK])


def _illegal(game: Game, word: str, rule: str) -> NotOnOffer:
    legal = sorted(map(catalog.about(game.NAME).notation().name, game.legal_moves()))
    more = f" and {len(legal) - _MOVES_LISTED} more" if len(legal) > _MOVES_LISTED else ""
    return NotOnOffer(
        f"{_quoted(word)} cannot be played ({rule}); the moves are {' '.join(legal[:_MOVES_LISTED])}{more}"
    )


def _menu(device: Device) -> Menu:
    if not isinstance(device.app.screen, Menu):
        raise NotOnOffer(f"there is no menu, as {_showing(device)}")
    return device.app.screen


def _showing(device: Device) -> str:
    if isinstance(device.app.screen, Menu):
        return "the screen offers " + ", ".join(_quoted(row.label) for row in device.app.screen.entries)
    lines = [re.sub(r"[\x00-\x1f]", "", line).strip() for line in device.app.display.oled.words()]
    lines = [" ".join(line.split()) for line in lines if line]
    return f'the screen says "{lines[0]} ... {lines[-1]}"' if lines else "the screen is blank"


def _go_to(device: Device, row: Entry) -> None:
    menu = _menu(device)
    _press(device, DOWN, (menu.entries.index(row) - menu.at) % len(menu.entries))


def _press(device: Device, arrow: int, times: int = 1) -> None:
    """An arrow as the screen's reader sees it. For the far player, that is the opposite button."""
    device.press([arrow ^ device.app.screen.flipped] * times)


def _find(wanted: str, names: Sequence[str], kind: str) -> int:
    found = _matches(_words(wanted), names)
    if len(found) == 1:
        return found[0]
    if found:
        raise NotOnOffer(f"{_quoted(wanted)} could be " + " or ".join(_quoted(names[at]) for at in found))
    if not names:
        raise NotOnOffer(f"this menu has no {kind}")
    fault = f"there is no {_quoted(wanted)}" if wanted else "the value is missing"
    raise NotOnOffer(f"{fault}; the {kind} are " + ", ".join(map(_quoted, names)))


def _matches(words: list[str], names: Sequence[str]) -> list[int]:
    """The places of the names that are these words, or failing that, of those that begin with them.

    English names come before those in the box's language, so that a script works in all of them.
    """
    for spelt in ([_words(english(name)) for name in names], [_words(name) for name in names]):
        whole = [at for at, name in enumerate(spelt) if "".join(name) == "".join(words)]
        if found := whole or [at for at, name in enumerate(spelt) if words and name[: len(words)] == words]:
            return found
    return []


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _quoted(text: str) -> str:
    return f'"{text[:40]}"'
