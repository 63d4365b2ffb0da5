"""What the page asks of the box, whether that runs in the server or in the browser. See docs/simulator.md."""

from __future__ import annotations

from binascii import b2a_base64
from typing import TYPE_CHECKING, Any

from glovebox_engine.game import DECK
from glovebox_firmware.app import App
from glovebox_firmware.buttons import NAMES
from glovebox_tools.simulator.portable import links, opening, shelf
from glovebox_tools.simulator.portable.port import MemoryPort, glow, leds_of
from glovebox_tools.simulator.portable.speech import spoken

if TYPE_CHECKING:
    from glovebox_engine.match import Match
    from glovebox_firmware.saves.saved import SavedGame

_WAITING_LIMIT = 64
_LOOK_AHEAD = 10
_CELLS = [f"cell {cell}" for cell in range(81)]
_LINES = [f"line {line}" for line in range(8)]

_FINISHED = "Whoever opens this link can look back through the game."
_UNFINISHED = "Whoever opens this link makes the next move, and can then share it back to you."
_DECK = (
    "\n\nIt holds the shuffle too: someone who tries a move and takes it back, or decodes the link,"
    " can see the cards to come."
)


def power_on(port: MemoryPort) -> App:
    """The app, past the question of how its matrix is wired: the simulator's is the default."""
    app = App(port)
    if not app.settings.confirmed:
        app.settings.confirmed = 1
        app.display.use(app.settings)
        app.home()
    return app


class Box:
    def __init__(self, port: MemoryPort) -> None:
        self.app = power_on(port)
        self._port = port
        self._waiting: list[str] = []  # one queue, so that taps and presses keep their order
        self._shown: object = None

    def hear(self, text: str) -> None:
        """Take a button's name, "cell N", "line N" or "wake". Anything else is ignored."""
        if len(self._waiting) < _WAITING_LIMIT:
            self._waiting.append(text)
            self._shown = None  # a state taken now says busy, even if nothing comes of this

    def step(self) -> int:
        """One turn of the app's loop. Gives the milliseconds until the next is due."""
        text = self._waiting.pop(0) if self._waiting and not self._port.presses else ""
        if text in NAMES:
            self._port.presses.append(NAMES.index(text))
        elif text in _CELLS:
            self.app.tap(_turned_back(_CELLS.index(text), self.app.settings.rotation))
        elif text in _LINES:
            self.app.tap_line(_LINES.index(text))
        elif text == "wake":
            self.app.wake()
        wait = self.app.step()
        return 0 if self._waiting or self._port.presses else wait

    def changed(self) -> bool:
        """Whether `state` has changed since this was last asked."""
        port, last = self._port, self._shown
        self._shown = (port.oled, port.wire, port.flipped, port.level, self._busy(), self.app.saves.all_saved)
        return self._shown != last

    def state(self) -> dict[str, object]:
        app, port = self.app, self._port
        current, busy = app.saves.current, self._busy()
        columns, rows = _names(app.settings.rotation)
        return {
            "oled": _base64(port.oled),
            "flipped": port.flipped,
            "level": port.level,
            "leds": [glow(led) for led in leds_of(port.wire)],
            "columns": columns,
            "rows": rows,
            "busy": busy,
            "words": [] if busy else [spoken(line) for line in app.display.oled.words()],
            "last_move": "" if busy else spoken(app.screen.last_move()),
            "choices": (list(app.screen.choices()) + [""] * 6)[:6],
            "typing": hasattr(app.screen, "typed"),
            "playing": bool(current and not current.winner),
            "unused": not current,
            "saved": app.saves.all_saved,
        }

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        """The reply to a request. What the player can put right comes back as its `error`."""
        saves, ask = self.app.saves, request["ask"]
        try:
            if ask == "list":
                return shelf.listing(saves)
            if ask == "open":
                return opening.answer(self.app, request)
            if ask == "share":
                return _share(shelf.find(saves, request.get("key")))
            if ask == "download":
                file, text = shelf.as_record(shelf.find(saves, request["key"]), saves)
                return {"file": file, "content": _base64(text.encode())}
            if ask == "name":
                return self._name(request["text"])
            if ask == "export":
                content, message = shelf.export(saves)
                return {"file": "glovebox-games.zip", "content": _base64(content), "message": message}
        except ValueError as error:
            return {"error": str(error)}
        raise KeyError(ask)

    def _name(self, text: str) -> dict[str, Any]:
        typed = getattr(self.app.screen, "typed", None)
        if not typed:
            raise ValueError("The box is not asking for a name.")
        self.app.wake()
        refusal = typed(text.replace("\u2019", "'"))  # as a phone types an apostrophe
        if refusal:
            raise ValueError(refusal + ".")
        return {}

    def _busy(self) -> bool:
        return bool(self.app.busy or self._waiting or self._port.presses)


def _names(rotation: int) -> tuple[str, str]:
    """What stands above the matrix's columns and beside its rows, when the lights are turned."""
    columns, rows = "abcdefghi", "123456789"
    for _ in range(rotation):
        columns, rows = "".join(reversed(rows)), columns
    return columns, rows


def _turned_back(light: int, rotation: int) -> int:
    """The cell of the app's picture that this light shows."""
    y, x = divmod(light, 9)
    for _ in range(rotation):
        x, y = y, 8 - x
    return 9 * y + x


def _share(saved: SavedGame) -> dict[str, Any]:
    match = saved.match()
    note = _FINISHED if saved.winner else _UNFINISHED + (_DECK if _deals(match) else "")
    return {"fragment": links.write(saved), "note": note}


def _deals(match: Match) -> bool:
    """Whether the seed decides any card. Early in a game, only playing on a little can tell."""
    game, movers = match.game.copy(), list(match.movers)
    for _ in range(_LOOK_AHEAD):
        if not game.is_over:
            movers.append(game.to_move)
            game.apply(game.legal_moves()[0])
    return DECK in movers and not game.real


def _base64(data: bytes) -> str:
    return b2a_base64(data).decode().strip()
