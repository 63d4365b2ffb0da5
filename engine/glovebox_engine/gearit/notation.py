"""GearIt's moves and positions as text."""

from __future__ import annotations

from glovebox_engine.game import DECK, MalformedMove
from glovebox_engine.gearit.rules import CARD, LAP, REAL, GearIt, face, points
from glovebox_engine.notation import Notation
from glovebox_engine.phrases import tr


def name(move: int) -> str:
    return "g%d" % move if move < REAL else "".join(face(move))


_MOVES = {
    name(move).lower(): move
    for group in (range(1, 7), range(REAL, REAL + 4), range(CARD, CARD + LAP))
    for move in group
}


def parse(word: str) -> int:
    word = word.lower()
    for symbol, suit in zip("♣♦♥♠♧♢♡♤", "cdhscdhs"):
        word = word.replace(symbol, suit)
    if word[:1] == "t":
        word = "10" + word[1:]
    if word in _MOVES:
        return _MOVES[word]
    if len(word) == 2 and word[0] in "a23456" and word[1] in "dh":
        raise MalformedMove(tr("the ace to six of hearts and of diamonds are markers, not track cards"))
    raise MalformedMove(tr("a GearIt move is a gear, g1 to g6, or a card such as QS or 10H"))


def starts_line(game: GearIt) -> bool:
    """Whether a record starts a new line before the next move: one turn a line."""
    return game.to_move == game.leader + 1


def fields(game: GearIt) -> dict[str, object]:
    return {
        "leader": game.leader + 1,
        "gear": list(game.gear),
        "line": list(game.line),
        "position": list(game.position),
    }


def diagram(game: GearIt) -> list[str]:
    rows = []
    for car in (0, 1):
        at = game.position[car]
        done = at * LAP // game.length
        notes = "leads" if car == game.leader else "owes " + (_cards(game, at, game.drawn) or "nothing")
        rows.append(
            "Player %d  [%s%s] %d/%d  gear %s  line %d  %s"
            % (car + 1, "=" * done, "." * (LAP - done), at, game.length, game.gear[car] or "N",
               game.line[car], notes)
        )  # fmt: skip
    label = "This row" if game.to_move == DECK else "Last row"
    rows.append("%s: %s" % (label, _cards(game, game.row_start, game.drawn) or "no cards yet"))
    rows.append("Left in this lap: %d straights, %d jacks, %d queens, %d kings" % tuple(game.left))
    return rows


def _cards(game: GearIt, start: int, end: int) -> str:
    return " ".join([name(c) + ("(+%d)" % points(c) if points(c) else "") for c in game.track[start:end]])


NOTATION = Notation(parse, name, starts_line, fields, diagram)
