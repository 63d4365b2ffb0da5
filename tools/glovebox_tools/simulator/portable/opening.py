"""Puts a record, a link or a stored game on the box, asking first for whatever only the player can say."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from glovebox_engine.opponent import LADDER, LEVELS, PERSON
from glovebox_engine.record import RecordError
from glovebox_firmware.saves import standing
from glovebox_firmware.saves.records import from_record
from glovebox_firmware.saves.saved import DAMAGED, OPENED, RESIGNED, SavedGame
from glovebox_firmware.screens.coaching.look_back import look_back
from glovebox_tools.simulator.portable import links, shelf

if TYPE_CHECKING:
    from glovebox_firmware.app import App


def answer(app: App, request: dict[str, Any]) -> dict[str, Any]:
    """Gives a `question`, or the `message` that says what was done. Raises ValueError."""
    saved: SavedGame | None
    if "key" in request:
        saved = shelf.find(app.saves, request["key"])
        name = f"Game {saved.label}"
        saved.match()  # to refuse one that cannot be replayed
    elif "fragment" in request:
        saved, name = links.read(request["fragment"]), "The link"
    else:
        name = request["name"]
        saved = _from_text(request["text"], name, request.get("seats"), app.port.entropy())
    if not saved:
        return {"question": "seats", "levels": [(level, LEVELS[level]) for level in (PERSON,) + LADDER]}

    waiting = None if "key" in request else _earlier(app, saved)
    if waiting:
        return {"message": f"{name} {_carry_on(app, waiting, saved)}"}
    current = app.saves.current
    kept = (
        " Your other game waits on the box's home menu"
        if current and current.begun and not current.winner
        else ""
    )
    if saved.winner:
        _show(app, saved)
        added = "" if "key" in request else " It is not added to your games."
        return {"message": f"{name} holds a finished game, to look back at.{added}{kept}{'.' * bool(kept)}"}
    if saved is current:
        _show(app, saved)
        return {"message": f"{name} is your game in play."}
    if "key" not in request or saved.flags & DAMAGED:
        saved = SavedGame.of(saved.match(), saved.seats, saved.first)
        saved.aid(OPENED)  # even with no moves, as whoever chose its seed may know what is coming
    if current and kept:
        kept += ", and counts as lost until you finish it." if current.is_owed() else "."
    _show(app, saved)
    return {"message": f"{name} is open. Play on from here.{kept}"}


def _earlier(app: App, later: SavedGame) -> SavedGame | None:
    """The unfinished game here that this one carries on."""
    saves = app.saves
    for saved in ([saves.current] if saves.current else []) + saves.page(0, saves.count()):
        if not (saved.winner or saved.flags & DAMAGED) and _leads_to(saved, later):
            return saved
    return None


def _from_text(text: str, name: str, chosen: list[int] | None, seed: int) -> SavedGame | None:
    """The game in a record or a pasted link, or None until somebody says who plays it."""
    if "\0" in text:
        raise ValueError(f"{name} cannot be read as text: save it as plain text in UTF-8.")
    try:
        saved, seated = from_record(text, seed)
    except RecordError as error:
        for word in text.split():
            if "://" in word and "#" in word:
                return links.read(word.partition("#")[2])
        raise ValueError(f"{name}: {error}.") from None
    if chosen and not seated:
        saved.seats = (chosen[0], chosen[1])
    return saved if seated or chosen or saved.winner else None


def _leads_to(earlier: SavedGame, later: SavedGame) -> bool:
    """Whether these are one game, with at least as many moves made in `later`."""
    table = [(saved.game, saved.options, saved.seed, saved.seats) for saved in (earlier, later)]
    return table[0] == table[1] and list(later.moves[: len(earlier.moves)]) == list(earlier.moves)


def _carry_on(app: App, current: SavedGame, later: SavedGame) -> str:
    """Add a friend's moves to an unfinished game, which becomes the one in play."""
    app.home()  # so that no referee holds the game
    if current is not app.saves.current:
        standing.start(app.saves, current)
    known = len(current.moves)
    added = later.length() - current.length()
    if len(later.moves) > known or later.winner:
        current.moves, current.winner = later.moves, later.winner
        current.flags |= later.flags & RESIGNED
        current.aid(OPENED)
        app.saves.sync(known)
    _show(app, current)
    if later.flags & RESIGNED and not added:
        return "ends your game, by resignation."
    if not added:
        return "is your game in play."
    moves = shelf.counted(added, "move")
    return f"adds {moves} to your game" + (", and ends it." if later.winner else ".")


def _show(app: App, saved: SavedGame) -> None:
    app.wake()
    app.display.raw = b""  # set-up may have been under way
    app.display.use(app.settings)
    if saved.winner:
        app.switch(lambda: look_back(app, app.screen, saved))
    else:
        app.play(saved)
