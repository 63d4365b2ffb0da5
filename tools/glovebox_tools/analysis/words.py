"""A move in plain words, for a reader who does not know the notation."""

from glovebox_engine.easypass import rules as easypass
from glovebox_engine.game import Game
from glovebox_engine.gearit.rules import GearIt


def in_words(game: Game, move: int) -> str:
    """Gives "" for a card, and for any game but GearIt, EasyPass and their house rules."""
    if isinstance(game, GearIt):
        return f"gear {move}" if game.to_move in (1, 2) else ""
    if not isinstance(game, easypass.EasyPass):
        return ""
    if move >= easypass.TILE:
        return f"a gap at {easypass.cell_name(move - easypass.TILE)}"
    source = easypass.source_of(move)
    colour, start = (
        "red" if game.colour(source) == easypass.RED else "blue",
        easypass.cell_name(easypass.cell_of(source)),
    )
    end = game.path(source, easypass.spaces_of(move))[-1]
    goes = "off the end" if end % 9 == 8 else f"to {easypass.cell_name(end)}"
    if source < easypass.ENTRY:
        return f"the {colour} on {start} {goes}"
    return f"a new {colour} in at {start}" + f" and on {goes}" * (easypass.spaces_of(move) > 1)
