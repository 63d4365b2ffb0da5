"""EasyPass's hint reasons and warnings, from the reds that would be taken in turn."""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import TYPE_CHECKING

from glovebox_engine.easypass.exchanges import ahead, lead, scoring_move
from glovebox_engine.easypass.rules import RED, REDS_TO_WIN, TILES, EasyPass
from glovebox_engine.phrases import tr

if TYPE_CHECKING:
    from glovebox_engine.edition import Edition

figures = None  # a hint shows a line of play


def reason(game: EasyPass, move: int, proven: int = 0) -> Generator[None, None, str]:
    position = game.after(move)
    if position.winner:
        return tr("Wins the game")
    if proven > 0:
        return tr("Wins in %d") % proven
    if position.score != game.score:
        return tr("Scores a red")
    if proven:
        return tr("They can win in %d") % -proven
    if not any(car & RED for car in position.cars):
        return (
            tr("Too early to matter")
            if min(game.queues) > 1 or game.tiles < TILES
            else tr("No red is on the road")
        )
    safe = yield from safe_moves(game)
    if not safe:
        return tr("Every move gives a red")
    if scoring_move(position) >= 0:
        return tr("Trades reds") if lead(game, move) >= ahead(game, game.to_move) else tr("Gives up a red")
    if not (yield from safe_moves(position)):
        return tr("They must offer a red")
    return tr("All others give a red") if safe == 1 else tr("Gives no red away")


def warning(
    game: EasyPass,
    move: int,
    read_table: Callable[[str, int, bytearray], None],
    edition: Edition | None = None,
) -> str:
    position = game.after(move)
    offered = scoring_move(position) >= 0
    if offered or scoring_move(game) >= 0:
        left = lead(game, move)
        if lets_them_win(game) and not position.winner:
            return tr("You can win right now")
        # By source, since a crowded board takes a while to list all its moves.
        for source in game.sources():
            if any(lead(game, source * 4 + spaces) > left for spaces in range(len(game.path(source)))):
                return (
                    tr("That lets them win")
                    if lets_them_win(position)
                    else tr("That gives away a red")
                    if offered
                    else tr("That leaves a red behind")
                )
    return ""


def lets_them_win(position: EasyPass) -> bool:
    return position.score[position.to_move - 1] == REDS_TO_WIN - 1 and scoring_move(position) >= 0


def safe_moves(game: EasyPass) -> Generator[None, None, int]:
    """How many moves score a red or leave none on offer, counting no further than 2."""
    found = 0
    for move in game.legal_moves():
        yield
        position = game.after(move)
        found += position.score != game.score or scoring_move(position) < 0
        if found == 2:
            break
    return found
