"""Puts a record, a link or a stored game on the box, asking first for whatever only the player can say."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from glovebox_engine.opponent import LADDER, PERSON, level_name
from glovebox_engine.phrases import tr, trn
from glovebox_engine.record import RecordError
from glovebox_firmware.saves import standing
from glovebox_firmware.saves.records import from_record
from glovebox_firmware.saves.saved import DAMAGED, FRIEND, OPENED, RESIGNED, SavedGame
from glovebox_firmware.screens.coaching.look_back import look_back
from glovebox_tools.simulator.portable import finding, friends, links, shelf
from glovebox_tools.simulator.portable.links import Link
from glovebox_tools.simulator.portable.versions import BEHIND, LATER, SAME, closest, shared, take_moves

if TYPE_CHECKING:
    from glovebox_firmware.app import App
    from glovebox_tools.simulator.portable.page_app import PageApp

_LINK = tr("The link")


def answer(app: App, request: dict[str, Any]) -> dict[str, Any]:
    """Gives a `question`, or the `message` that says what was done. Raises ValueError."""
    if "key" in request:
        saved = shelf.find(app.saves, request["key"])
        saved.match()  # to refuse one that cannot be replayed
        if saved.flags & DAMAGED:
            return _separately(app, Link(saved, 0), tr("What is left of game %d") % saved.label)
        return {"message": _show(app, saved, tr("Game %d is open.") % saved.label)}
    found = (
        (finding.link_in(request["fragment"]), _LINK) if "fragment" in request else _from_text(app, request)
    )
    if not found:
        return {"question": "seats", "levels": [(level, level_name(level)) for level in (PERSON,) + LADDER]}
    link, name = found
    stored, relation = closest(shelf.everything(app.saves), link.saved, app.saves.current)
    if not stored:
        return _separately(app, link, name)
    if relation == SAME:
        return {
            "message": _show(app, stored, tr("%s has nothing new for %s.") % (name, _called(app, stored)))
        }
    if relation == LATER or (request.get("theirs") and not stored.winner):
        return {"message": _carry_on(app, stored, link, name)}
    common = shared(stored, link.saved)
    if relation == BEHIND and stored.winner:
        why = tr("%s is an old one: %s has ended since.") % (name, _called(app, stored))
    elif relation == BEHIND:
        since = shelf.count_moves(stored.length() - link.saved.length())
        why = tr("%s is an old one: %s has gone on by %s since.") % (name, _called(app, stored), since)
    else:
        why = tr("%s disagrees with %s from move %d.") % (name, _called(app, stored), common + 1)
    if request.get("theirs") or name != _LINK or not friends.side_of(stored):
        return _separately(app, link, name, why + " ")
    if relation == BEHIND:
        return {"message": _show(app, stored, why + " " + tr("Nothing was changed."))}
    why += " " + tr("One of you may have taken a move back, or answered an old link.") + " "
    if stored.winner:
        return {"question": "theirs", "message": why + tr("The link's version would be a game of its own.")}
    lost = stored.length() - common
    loss = trn(
        "Taking the link's version drops the %d move that yours has from there.",
        "Taking the link's version drops the %d moves that yours has from there.",
        lost,
    )
    return {"question": "theirs", "message": why + loss % lost}


def keep(app: PageApp) -> dict[str, Any]:
    """Store the finished game that was opened. The game in play stays the one in play."""
    saved, current = app.shown(), app.saves.current
    if not saved or saved.number:
        raise ValueError(tr("There is no opened game to keep."))
    standing.start(app.saves, saved)
    shelf.put_back(app.saves, current)
    return {"message": tr("It is kept, as game %d.") % saved.label}


def _from_text(app: App, request: dict[str, Any]) -> tuple[Link, str] | None:
    """The game in a record or a pasted link, or None until somebody says who plays it."""
    text, name, chosen = request["text"], request["name"], request.get("seats")
    if "\0" in text:
        raise ValueError(
            tr("%s is not a backup, a zip of records or a record. A record must be plain text in UTF-8.")
            % name
        )
    try:
        saved, seated = from_record(text, app.port.entropy())
    except RecordError as error:
        if finding.looks_like_link(text):
            return finding.link_in(text), _LINK
        raise ValueError(f"{name}: {error}.") from None
    if chosen and not seated:
        saved.seats = (chosen[0], chosen[1])
    return (Link(saved, 0), name) if seated or chosen or saved.winner else None


def _separately(app: App, link: Link, name: str, why: str = "") -> dict[str, Any]:
    saved = SavedGame.of(link.saved.match(), link.saved.seats, link.saved.first)
    saved.aid(OPENED)  # unrated even with no moves, as whoever chose its seed may know what is coming
    _seat(app, saved, link)
    side = friends.side_of(saved)
    if saved.winner:
        words = (
            tr("%s holds a finished game, to look back at. It is not among your games unless you keep it.")
            % name
        )
    elif side:
        words = tr("%s is a game against %s. You are Player %d.") % (
            name,
            friends.friend_of(app.saves, saved),
            side,
        )
    else:
        words = tr("%s is open as a new game. Play on from here.") % name
    # Somebody who has already moved in it has it stored elsewhere, such as in an app on the home screen.
    return {"message": _show(app, saved, why + words), "stray": side in friends.choosers(saved, 0)}


def _seat(app: App, saved: SavedGame, link: Link) -> None:
    """Take the sides and names that a link gives, where the game has none yet."""
    side = friends.side_of(saved) or link.side
    if side == links.UNSAID:
        side = friends.turn_of(saved) if friends.can_have_sides(saved) else 0
    if not side or any(saved.series):
        return
    own, friend = saved.player(side), saved.player(3 - side)
    if friend == FRIEND or not friends.is_friend(friend):
        name = link.names[2 - side] or friends.name_of(app.saves, friend)
        friend = friends.friend_called(app.saves, name)
    saved.players = friends.seated(side, own or friends.owner(app.saves, link.names[side - 1]), friend)


def _carry_on(app: App, saved: SavedGame, link: Link, name: str) -> str:
    """Give an unfinished game the link's moves. It becomes the one in play."""
    aside, common, later = _put_aside(app, saved), shared(saved, link.saved), link.saved
    players, known = saved.players, len(saved.moves)
    take_moves(app.saves, shelf.take_up(app, saved), later)
    saved.aid(OPENED)
    _seat(app, saved, link)
    if saved.players != players:
        app.saves.rewrite()
    app.saves.sync(len(saved.moves))
    app.wake()
    app.play(saved)
    side, added = friends.side_of(saved), later.length() - common
    if later.flags & RESIGNED:
        words = tr("%s ends %s, by resignation.") % (name, _called(app, saved))
    else:
        words = tr("%s adds %s to %s, and ends it.") if later.winner else tr("%s adds %s to %s.")
        words %= name, shelf.count_moves(added), _called(app, saved)
    for_you = friends.choosers(saved, known).count(side) if side else 0
    if for_you:
        made = trn("It has %d move made for your side.", "It has %d moves made for your side.", for_you)
        words += " " + made % for_you
    return words + aside


def _called(app: App, saved: SavedGame) -> str:
    if friends.side_of(saved):
        return tr("your game against %s") % friends.friend_of(app.saves, saved)
    return tr("your game %d") % saved.label


def _put_aside(app: App, saved: SavedGame) -> str:
    """What to say of the game in play, as this one takes its place."""
    current = app.saves.current
    if not current or current is saved or not current.begun or current.winner or friends.side_of(current):
        return ""
    owed = current.is_owed() and not saved.winner
    if owed:
        return " " + tr("Your other game waits under Games, and counts as lost until you finish it.")
    return " " + tr("Your other game waits under Games.")


def _show(app: App, saved: SavedGame, message: str) -> str:
    message += _put_aside(app, saved)
    app.wake()
    app.display.raw = b""  # set-up may have been under way
    app.display.use(app.settings)
    if saved.winner:
        app.switch(lambda: look_back(app, app.screen, saved))
    else:
        app.play(saved)
    return message
