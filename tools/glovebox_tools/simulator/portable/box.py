"""What the page asks of the box, whether that runs in the server or in the browser.

See docs/development/page.md.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from glovebox_engine.phrases import tr
from glovebox_firmware.app import App
from glovebox_firmware.buttons import NAMES
from glovebox_firmware.draw.scene import BEYOND
from glovebox_firmware.saves import log
from glovebox_tools.simulator.portable import backup, drawing, opening, restoring, sharing, shelf
from glovebox_tools.simulator.portable.page_app import PageApp
from glovebox_tools.simulator.portable.port import MemoryPort, glow, leds_of
from glovebox_tools.simulator.portable.speech import spoken

if TYPE_CHECKING:
    from glovebox_firmware.saves.saved import SavedGame

_WAITING_LIMIT = 64
_LIMITS = {"cell": (81,), "line": (8,), "piece": (81,), "spot": (8, 128)}  # of each kind of tap's numbers
_TEXT, _JSON, _ZIP = "text/plain", "application/json", "application/zip"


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
        self.app = PageApp(port)
        self._port = port
        self._waiting: list[str] = []  # one queue, so that taps and presses keep their order
        self._shown: object = None
        self._gathered: list[SavedGame] = []  # records, until they have all been read

    def hear(self, text: str) -> None:
        """Take a button's name, a tap, "wake" or "calm". Anything else is ignored."""
        if len(self._waiting) < _WAITING_LIMIT:
            self._waiting.append(text)
            self._shown = None  # a page may be told "busy" now, so it must be told again afterwards

    def step(self) -> int:
        """One turn of the app's loop. Gives the milliseconds until the next is due."""
        text = self._waiting.pop(0) if self._waiting and not self._port.presses else ""
        if text in NAMES:
            self._port.presses.append(NAMES.index(text))
        elif text == "wake":
            self.app.wake()
        elif text == "calm":
            self.app.calm()
        elif text:
            self._tap(*_tap_in(text))
        wait = self.app.step()
        return 0 if self._waiting or self._port.presses else wait

    def changed(self) -> bool:
        """Whether `state` has changed since this was last asked."""
        port, last, app = self._port, self._shown, self.app
        self._shown = (
            port.oled,
            port.wire,
            port.flipped,
            port.level,
            self._busy(),
            app.saves.all_saved,
            app.display.lights.drawn,
            app.voice.latest,
        )
        return self._shown != last

    def state(self) -> dict[str, object]:
        app, port = self.app, self._port
        current, busy, scene = app.saves.current, self._busy(), drawing.scene_of(app)
        columns, rows = _names(app.settings.rotation)
        cells, summary = ([], "") if busy else drawing.words(app, scene)
        return {
            "oled": backup.as_text(port.oled),
            "flipped": port.flipped,
            "level": port.level,
            "leds": [glow(led) for led in leds_of(port.wire)],
            "picture": drawing.picture(app, scene),
            "columns": columns,
            "rows": rows,
            "busy": busy,
            "sound": app.voice.latest,
            "words": [] if busy else [spoken(line) for line in app.display.oled.words()],
            "last_move": "" if busy else spoken(app.display.oled.named(app.screen.last_move())),
            "cells": cells,
            "lights": summary,
            "choices": (list(app.screen.choices()) + [""] * 6)[:6],
            "typing": hasattr(app.screen, "typed"),
            "turn": sharing.turn(app),
            "offer": sharing.offer(app),
            "playing": bool(current and not current.winner),
            "unused": not (current or app.saves.count()),
            "games": app.saves.next_number - 1,
            "saved": app.saves.all_saved,
        }

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        """The reply to a request. What the player can put right comes back as its `error`."""
        self._shown = None
        try:
            return self._answer(request["ask"], request)
        except ValueError as error:
            return {"error": str(error)}

    def _answer(self, ask: str, request: dict[str, Any]) -> dict[str, Any]:
        app, saves = self.app, self.app.saves
        if ask == "list":
            return shelf.listing(saves)
        if ask == "open":
            return opening.answer(app, request)
        if ask == "keep":
            return opening.keep(app)
        if ask == "share":
            return sharing.share(app, request)
        if ask == "sent":
            return sharing.sent(app, request)
        if ask == "name":
            return self._name(request["text"])
        if ask == "download":
            file, text = shelf.as_record(shelf.find(saves, request["key"]), saves)
            return _file(file, _TEXT, text.encode(), "")
        if ask == "export":
            return _file("glovebox-games.zip", _ZIP, *shelf.export(saves))
        if ask == "backup":
            return self._backup()
        if ask == "restore":
            return self._restore(request["text"], request["name"])
        if ask == "gather":
            self._gathered[request["at"] :] = [restoring.read_record(saves, request["text"], request["name"])]
            return {}
        if ask == "add":
            app.home()
            games, self._gathered = self._gathered, []
            return {"message": restoring.add_records(saves, games, request["name"])}
        raise KeyError(ask)

    def _backup(self) -> dict[str, Any]:
        saves = self.app.saves
        if saves.note(0, log.SETTINGS):
            saves.save_settings()
        if not saves.all_saved:
            raise ValueError(
                tr("The latest games could not be saved, so a backup would lack them. Download the records.")
            )
        message = tr("The backup has every game, player, rating and puzzle. Bring it back under Open.")
        return _file("glovebox-backup.json", _JSON, backup.pack(self._port.store.logs()), message)

    def _restore(self, text: str, name: str) -> dict[str, Any]:
        message = restoring.restore(self._port.store, self.app.saves, text, name)
        self.app = PageApp(self._port, self.app.is_calm)
        return {"message": message}

    def _name(self, text: str) -> dict[str, Any]:
        typed = getattr(self.app.screen, "typed", None)
        if not typed:
            raise ValueError(tr("The box is not asking for a name."))
        self.app.wake()
        refusal = typed(shelf.typed_name(text))
        if refusal:
            raise ValueError(refusal + ".")
        return {}

    def _tap(self, kind: str, numbers: list[int]) -> None:
        app = self.app
        if kind == "cell":
            app.tap(_turned_back(numbers[0], app.settings.rotation))
        elif kind == "line":
            app.tap_line(numbers[0])
        elif kind == "spot":
            app.tap_spot(*numbers)
        elif kind == "piece" and numbers[0] < len(drawing.scene_of(app).pieces):
            app.tap(BEYOND + numbers[0])

    def _busy(self) -> bool:
        return bool(self.app.busy or self._waiting or self._port.presses)


def _tap_in(text: str) -> tuple[str, list[int]]:
    """Its kind, which is "" if it is no tap, and its numbers."""
    kind, *words = text.split(" ")
    numbers = [int(word) for word in words if word and not word.strip("0123456789")]
    limits = _LIMITS.get(kind, ())
    fits = len(words) == len(numbers) == len(limits) and all(
        [numbers[at] < limits[at] for at in range(len(limits))]
    )
    return kind * fits, numbers


def _file(name: str, kind: str, content: bytes, message: str) -> dict[str, Any]:
    return {"file": name, "type": kind, "content": backup.as_text(content), "message": message}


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
