"""The box's stored games, as the page lists and downloads them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from glovebox_engine import catalog
from glovebox_engine.opponent import level_name
from glovebox_engine.phrases import tr, trn
from glovebox_firmware.saves import standing
from glovebox_firmware.saves.records import file_stem, names_of, to_record
from glovebox_firmware.saves.saved import DAMAGED, DRAWN, RESIGNED
from glovebox_tools.simulator.portable import friends
from glovebox_tools.simulator.portable.archive import zipped

if TYPE_CHECKING:
    from glovebox_firmware.app import App
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_firmware.saves.saves import Saves


_GROUPS = (tr("Your turn"), tr("Waiting for a friend"), tr("Unfinished"), tr("Finished"))


def listing(saves: Saves) -> dict[str, Any]:
    """Every stored game, newest first in each group. Only games by link are replayed, so it is quick."""
    rows = sorted([(_group(saved), at, saved) for at, saved in enumerate(everything(saves))])
    games = [
        {
            "key": saved.label,
            "title": title(saved, saves),
            "detail": _detail(saved, saves, group),
            "group": _GROUPS[group],
        }
        for group, _, saved in rows
    ]
    note = "" if games else tr("None yet. A game is listed from its first move.")
    gone = saves.count(1, saves.dropped + 1) if saves.dropped else 0
    if gone:
        note = (
            trn(
                "To make room, the box has dropped its %d oldest game.",
                "To make room, the box has dropped its %d oldest games.",
                gone,
            )
            % gone
        )
    return {"games": games, "note": note}


def everything(saves: Saves) -> list[SavedGame]:
    """Newest first, and each once. The saves can list a game twice if it was resumed long ago."""
    seen, found = set(), []
    for saved in saves.page(0, saves.count()):
        if saved.label not in seen:
            seen.add(saved.label)
            found.append(saved)
    return found


def find(saves: Saves, number: int) -> SavedGame:
    current = saves.current
    if current and number == current.label:
        return current
    for saved in saves.past():
        if saved.label == number:
            return saved
    raise ValueError(tr("That game is no longer stored."))


def take_up(app: App, saved: SavedGame) -> SavedGame:
    """Make a game the current one at once, with no referee holding it, so that it can be changed."""
    app.home()
    if saved is not app.saves.current:
        standing.start(app.saves, saved)
    return saved


def put_back(saves: Saves, in_play: SavedGame | None) -> None:
    """Storing a game makes it the current one. This gives the place back to the game that was in play."""
    if in_play and in_play is not saves.current and in_play.begun and not in_play.winner:
        standing.start(saves, in_play)


def typed_name(text: str) -> str:
    return " ".join(text.replace("\u2019", "'").split())  # as a phone types an apostrophe


def as_record(saved: SavedGame, saves: Saves | None = None) -> tuple[str, str]:
    """A file's name and its text. Raises ValueError if the game cannot be replayed."""
    text = to_record(saved, saves)
    return f"{saved.label:04}-{file_stem(saved)}.txt", text


def records(saves: Saves) -> list[dict[str, str]]:
    """Every game that can be replayed, newest first."""
    found = []
    for saved in everything(saves):
        try:
            file, text = as_record(saved, saves)
        except ValueError:
            continue
        found.append(
            {"title": f"{title(saved, saves)}: {_detail(saved, saves)}", "file": file, "record": text}
        )
    return found


def export(saves: Saves) -> tuple[bytes, str]:
    """A zip of all the records, and what to say about it."""
    found, stored = records(saves), len(everything(saves))
    message = tr("The zip holds %s, and no ratings or progress: a backup has those.") % count_games(
        len(found)
    )
    if len(found) < stored:
        message += " " + tr("It lacks %d that this box cannot replay.") % (stored - len(found))
    return zipped([(game["file"], game["record"].encode()) for game in found]), message


def count_games(count: int) -> str:
    return trn("%d game", "%d games", count) % count


def count_moves(count: int) -> str:
    return trn("%d move", "%d moves", count) % count


def title(saved: SavedGame, saves: Saves) -> str:
    name = catalog.name_of(saved.game)
    words = (
        catalog.title(name) if name else tr("Lost") if saved.game < 0 else tr("A game that is not installed")
    )
    if friends.side_of(saved):
        words = tr("%s against %s") % (words, friends.friend_of(saves, saved))
    return f"{saved.label}. " * bool(saved.label) + words


def _group(saved: SavedGame) -> int:
    side = friends.side_of(saved)
    if saved.winner:
        return 3
    try:
        return int(friends.turn_of(saved) == 3 - side) if side and not saved.flags & DAMAGED else 2
    except ValueError:
        return 2


def _detail(saved: SavedGame, saves: Saves, group: int = 2) -> str:
    if saved.game < 0:
        return tr("Its save is damaged.")
    names, winner, side = list(names_of(saved, saves)), saved.winner, friends.side_of(saved)
    levels = [level_name(seat) for seat in saved.seats]
    if side:
        names[side - 1] = tr("you")
    if saved.flags & DAMAGED:
        result = tr("damaged, so later moves may be lost")
    elif winner == DRAWN:
        result = tr("drawn")
    elif winner and winner == side:
        result = tr("you won by resignation") if saved.flags & RESIGNED else tr("you won")
    elif winner:
        words = tr("%s won by resignation") if saved.flags & RESIGNED else tr("%s won")
        result = words % (names[winner - 1] or tr("Player %d") % winner)
    else:
        result = (tr("your turn"), tr("their turn"), tr("unfinished"))[group]
    seats = tr("%s v %s") % (names[0] or levels[0], names[1] or levels[1])
    return ", ".join([seats, count_moves(saved.length()), result])
