"""Game records: text that a person can type. docs/development/formats.md describes them."""

from __future__ import annotations

from typing import Final

from glovebox_engine import catalog
from glovebox_engine.game import DECK, Game
from glovebox_engine.match import Match
from glovebox_engine.opponent import LEVELS
from glovebox_engine.record_reader import RecordError as RecordError
from glovebox_engine.record_reader import read_with_seating
from glovebox_engine.rng import SEED_MASK

_MOVES_A_LINE: Final = 8  # for a game that does not say where its lines start


def read(text: str) -> Match:
    """The match that a record describes. Raises RecordError."""
    return read_seated(text)[0]


def read_seated(text: str) -> tuple[Match, tuple[int, int] | None, int | None, bool]:
    """The match; the players' levels and Player 1's side, or None; and whether the seed is given."""
    match, given = read_with_seating(text)
    seats = (given["players"][0], given["players"][1]) if "players" in given else None
    return match, seats, given["left"][0] - 1 if "left" in given else None, "seed" in given


def write(
    match: Match, title: str = "", seats: tuple[int, int] | None = None, first: int = 0, seed: bool = False
) -> str:
    """A match as a record that `read` takes back. The title becomes a comment.

    The players' names are written with a title or with seats, and left out of a bare record.
    """
    notation = catalog.about(match.name).notation()
    starts_line = notation.starts_line
    game = catalog.new_game(match.name, match.game.options)
    lines = ["# " + " ".join(title.split())] if title else []
    # Above the game line, a reader that knows nothing of seats takes them for part of the title.
    if seats:
        lines += ["players %s %s" % (LEVELS[seats[0]], LEVELS[seats[1]]), "left %d" % (first + 1)]
    if seats or title:
        lines += ["name %d %s" % (at + 1, name) for at, name in enumerate(match.names) if name]
    if seed:
        lines.append("seed %d" % (match.seed & SEED_MASK))
    lines.append("game " + match.name)
    for option, values in game.OPTIONS:
        if option not in game.LATER_OPTIONS or game.options[option] != values[0]:
            lines.append("%s %s" % (option, game.options[option]))
    lines.append("")
    words: list[str] = []
    for move in match.moves:
        if words and (starts_line(game) if starts_line else len(words) == _MOVES_A_LINE):
            lines.append(" ".join(words))
            words = []
        words.append(notation.name(move))
        game.apply(move)
    lines += [" ".join(words)] * bool(words) + ["resign %d" % match.resigned] * bool(match.resigned)
    return "\n".join(lines + [""] * bool(lines[-1]))


def state(game: Game) -> dict[str, object]:
    """Where a game stands, as the fields of `glovebox replay --json`."""
    notation = catalog.about(game.NAME).notation()
    found: dict[str, object] = {
        "game": game.NAME,
        "to_move": "deck" if game.to_move == DECK else game.to_move or None,
        "winner": game.winner or None,
        "legal": [] if game.is_over else sorted([notation.name(move) for move in game.legal_moves()]),
    }
    if game.is_over and not game.winner:
        found["draw"] = True
    if notation.fields:
        found.update(notation.fields(game))
    return found
