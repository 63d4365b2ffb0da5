"""Making a link, and what the page says and offers during a game by link."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from glovebox_engine.game import DECK
from glovebox_engine.phrases import tr
from glovebox_firmware.saves import roster
from glovebox_firmware.saves.saved import GUEST, RESIGNED
from glovebox_firmware.screens.playing.result import Result
from glovebox_tools.simulator.portable import friends, links, shelf
from glovebox_tools.simulator.portable.link_play import LinkPlay

if TYPE_CHECKING:
    from glovebox_engine.match import Match
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_tools.simulator.portable.page_app import PageApp

_LOOK_AHEAD = 10
_FINISHED = tr("Whoever opens this link can look back through the game.")
_POSITION = tr("Whoever opens this link can play on from here by themselves.")
_DECK = "\n\n" + (
    tr(
        "It holds the shuffle too: someone who tries a move and takes it back, or decodes the link,"
        " can see the cards to come."
    )
)


def share(app: PageApp, request: dict[str, Any]) -> dict[str, Any]:
    """The link, and the `table` that it is for, which the page may change. Nothing is stored."""
    saved = _game(app, request)
    match, (side, own, friend) = saved.match(), _table(app, saved, request)
    reply: dict[str, Any] = {"key": saved.label, "title": shelf.title(saved, app.saves), "note": _POSITION}
    if saved.winner:
        reply["note"] = _FINISHED
    elif side:
        who = friend or tr("your friend")
        mine = friends.turn_of(saved) == side
        reply["note"] = (
            tr("It is still your turn, so %s can only look.") % who
            if mine
            else tr("Send this to %s, who makes the next move and sends a link back.") % who
        )
    reply["note"] += _DECK * (not saved.winner and _deals(match))
    if friends.can_have_sides(saved):
        reply["table"] = {"side": side, "own": own, "friend": friend, "settled": bool(friends.side_of(saved))}
    if side:
        reply["fragment"] = links.write(saved, 3 - side, (own, friend) if side == 1 else (friend, own))
    else:
        reply["fragment"] = links.write(saved, links.UNSAID if max(saved.seats) or saved.winner else 0)
    return reply


def sent(app: PageApp, request: dict[str, Any]) -> dict[str, Any]:
    """The link has been copied or sent, so from now on its game is played by link."""
    saved, saves = _game(app, request), app.saves
    side, own, friend = _table(app, saved, request)
    if side and friends.can_have_sides(saved):
        id = friends.player_called(saves, own) or (roster.add(saves, own).id if own else GUEST)
        ids = friends.seated(side, id, friends.friend_called(saves, friend))
        if ids != saved.players:
            shelf.take_up(app, saved).players = ids
            saves.rewrite()
            app.play(saved)
    return {}


def turn(app: PageApp) -> str:
    """Whose turn it is, in words, while a game by link is on show."""
    screen = app.screen.backdrop
    if not isinstance(screen, LinkPlay) or screen.referee.game.is_over:
        return ""
    friend = friends.friend_of(app.saves, screen.referee.saved)
    return (tr("Waiting for %s") if screen.waiting else tr("Your turn, against %s")) % friend


def offer(app: PageApp) -> dict[str, str] | None:
    """What the page should put forward now."""
    screen, saved = app.screen, app.shown()
    if not saved:
        return None
    if not saved.number:
        return {"ask": "keep", "label": tr("Keep this game")}
    side = friends.side_of(saved)
    if isinstance(screen, LinkPlay) and screen.waiting:
        return {"ask": "share", "label": tr("Send the game to %s") % friends.friend_of(app.saves, saved)}
    if isinstance(screen, Result) and side and _ended_by(saved) == side:
        return {"ask": "share", "label": tr("Send the result to %s") % friends.friend_of(app.saves, saved)}
    return None


def _ended_by(saved: SavedGame) -> int:
    if saved.flags & RESIGNED:
        return 3 - saved.winner
    last = friends.choosers(saved, max(0, len(saved.moves) - 3 * _LOOK_AHEAD))[-1:]
    return friends.side_of(saved) if last in ([], [DECK]) else last[0]


def _game(app: PageApp, request: dict[str, Any]) -> SavedGame:
    saved = shelf.find(app.saves, request["key"]) if request.get("key") else app.shown()
    if not saved:
        raise ValueError(tr("There is no game to share yet. Start one first."))
    return saved


def _table(app: PageApp, saved: SavedGame, request: dict[str, Any]) -> tuple[int, str, str]:
    """The sender's side or 0, their name and their friend's."""
    side, saves = friends.side_of(saved), app.saves
    if not friends.can_have_sides(saved):
        request = {}
    elif "side" in request:
        side = (0, 1, 2).index(request["side"])
    elif not side and friends.turn_of(saved):
        side = 3 - friends.turn_of(saved)
    if not side:
        return 0, "", ""
    known = saved.player(side) or friends.owner(saves, ""), saved.player(3 - side)
    own, friend = [
        shelf.typed_name(request.get(field, friends.name_of(saves, id)))
        for field, id in zip(("own", "friend"), known)
    ]
    refusal = friends.refusal(saves, own, friend)
    if refusal:
        raise ValueError(refusal + ".")
    return side, own, friend


def _deals(match: Match) -> bool:
    """Whether the seed decides any card. Early in a game, only playing on a little can tell."""
    game, movers = match.game.copy(), list(match.movers)
    for _ in range(_LOOK_AHEAD):
        if not game.is_over:
            movers.append(game.to_move)
            game.apply(game.legal_moves()[0])
    return DECK in movers and not game.real
