"""Games that are played by link. One seat is a friend's, whose name is kept as a player's is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine.game import DECK
from glovebox_engine.phrases import tr
from glovebox_firmware.draw.letters import lower
from glovebox_firmware.port import Port
from glovebox_firmware.referee import NO_MOVE, Referee
from glovebox_firmware.saves import players, roster
from glovebox_firmware.saves.saved import FAMILY, FRIEND, GUEST, VISITOR, SavedGame
from glovebox_firmware.screens.kit import kit_for

if TYPE_CHECKING:
    from glovebox_firmware.saves.saves import Saves

NAMELESS = "Friend"  # as it is stored, in every language
_IDS = range(FRIEND, FRIEND + 24)  # few, as every log repeats their names. The first is NAMELESS
_PURPLE = 1


def is_friend(id: int) -> bool:
    return FRIEND <= id < VISITOR


def side_of(saved: SavedGame) -> int:
    """The player who is here, in a game by link; otherwise 0."""
    return 2 if is_friend(saved.player(1)) else 1 if is_friend(saved.player(2)) else 0


def can_have_sides(saved: SavedGame) -> bool:
    return not (max(saved.seats) or saved.winner or any(saved.series))


def name_of(saves: Saves, id: int) -> str:
    """Empty for a guest, and for a friend who has given none."""
    found = players.player(saves, id)
    return found.name if found and id != FRIEND else ""


def friend_of(saves: Saves, saved: SavedGame) -> str:
    return name_of(saves, saved.player(3 - side_of(saved))) or tr("your friend")


def turn_of(saved: SavedGame) -> int:
    """Who must act next, once all that comes by itself has come; or 0 if the game is then over."""
    referee = Referee(saved.match(), Port())
    while (move := referee.due()) != NO_MOVE:
        referee.play(move)
    if referee.game.to_move != DECK:
        return referee.game.to_move
    view = kit_for(referee.match.name).view(0)  # which knows whose real card is due
    view.present(referee.game, False)
    return view.player


def choosers(saved: SavedGame, since: int) -> list[int]:
    """Who made each real choice, from this many moves on."""
    referee, found = Referee(saved.match(), Port()), []
    at = referee.decision(since - 1, 1)
    while at >= 0:
        found.append(referee.match.movers[at])
        at = referee.decision(at, 1)
    return found


def friend_called(saves: Saves, name: str) -> int:
    """Their id, which is new if need be. Once all are taken, one that no stored game has is given again."""
    named = [id for id in _IDS[1:] if name and name_of(saves, id) == name]
    if named:
        return named[0]
    free = [id for id in _IDS[1:] if not saves.note(FAMILY, id)]
    if name and not free:
        seated = {saved.player(number) for saved in saves.page(0, saves.count()) for number in (1, 2)}
        free = [id for id in _IDS[1:] if id not in seated]
    id = free[0] if name and free else FRIEND
    saves.keep(FAMILY, id, bytes((_PURPLE, 0, 0, 0)) + (NAMELESS if id == FRIEND else name).encode())
    return id


def player_called(saves: Saves, name: str) -> int:
    """GUEST if there is none."""
    return ([each.id for each in players.everyone(saves) if lower(each.name) == lower(name)] + [GUEST])[0]


def owner(saves: Saves, name: str) -> int:
    """Who is meant here by a link for this name: that player, the only one, or else a guest."""
    everyone = players.everyone(saves)
    return player_called(saves, name) or (everyone[0].id if len(everyone) == 1 else GUEST)


def refusal(saves: Saves, own: str, friend: str) -> str:
    """Why these cannot be the two names, of which either may be left out."""
    if own and not player_called(saves, own) and len(players.everyone(saves)) >= players.MOST:
        return tr("The box has all the players that it can keep, so give one of their names")
    return "".join([roster.fault(name) for name in (own, friend) if name and roster.fault(name)][:1])


def seated(side: int, own: int, friend: int) -> tuple[int, int]:
    return (own, friend) if side == 1 else (friend, own)
