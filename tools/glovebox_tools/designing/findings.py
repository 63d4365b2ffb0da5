"""A playtest as a table, and what stands out in it, in plain words."""

import textwrap
from collections.abc import Callable, Iterator
from typing import NamedTuple

from glovebox_engine.opponent import LEVELS
from glovebox_tools.designing.figures import SECONDS_A_CHOICE, SECONDS_OTHERWISE, Column, Figure, Games
from glovebox_tools.designing.playtest import AT_RANDOM, Plan

NOTHING = "Nothing stands out."
_FAIR = 0.45, 0.55  # the first player's share of the wins
_MANY_DRAWS, _MANY_FORCED, _LITTLE_SKILL, _MUCH_SKILL = 0.25, 0.3, 0.6, 0.9
_UNEVEN_LENGTH = 3
_MOST_NAMED = 8


class Row(NamedTuple):
    label: str
    figures: list[Figure | None]
    is_share: bool = True

    def cell(self, figure: Figure | None) -> str:
        if not figure:
            return "-"
        if self.is_share:
            return f"{figure.value:.0%} ({100 * figure.low:.0f} to {100 * figure.high:.0f})"
        return f"{figure.value:.1f} ({figure.low:.1f} to {figure.high:.1f})"


def sections(columns: list[Column], plan: Plan) -> dict[str, list[Row]]:
    level, rival = LEVELS[plan.level], LEVELS[plan.rival] if plan.rival else "random play"
    skill = [
        Row("The stronger wins", [each.stronger_wins for each in columns]),
        Row("The weaker wins", [each.weaker_wins for each in columns]),
    ]
    return {
        f"Between two {level}-level players, {plan.games} games": _rows([each.even for each in columns]),
        f"{level.capitalize()} against {rival}, {plan.games} games, taking turns to start": skill,
        f"At random, {plan.games * AT_RANDOM} games": _rows([each.at_random for each in columns]),
    }


def _rows(sets: list[Games]) -> list[Row]:
    def row(label: str, pick: Callable[[Games], Figure | None], is_share: bool = True) -> Row:
        return Row(label, list(map(pick, sets)), is_share)

    endings = list(dict.fromkeys(ending for games in sets for ending in games.endings if ending != "a draw"))
    return [
        row("The first player wins", lambda games: games.first_wins),
        row("The second player wins", lambda games: games.second_wins),
        row("Drawn", lambda games: games.draws),
        *(
            Row(f"Ended by {ending}", [games.endings.get(ending) for games in sets])
            for ending in endings[:_MOST_NAMED]
        ),
        row("Moves that are forced", lambda games: games.forced),
        row("Moves, on average", lambda games: games.moves, False),
        row("Minutes, roughly", lambda games: games.minutes, False),
    ]


def remarks(column: Column, first: Column) -> list[str]:
    """What stands out in a column. A share earns a remark only if its whole interval bears that out."""
    return [*_alone(column), *(_against(column, first) if column is not first else ())]


def _alone(column: Column) -> Iterator[str]:
    even, share = column.even, column.even.first_share
    if share and share.low > _FAIR[1]:
        yield f"Going first is an advantage: it takes {share.value:.0%} of the games that are won."
    if share and share.high < _FAIR[0]:
        yield f"Going second is an advantage: it takes {1 - share.value:.0%} of the games that are won."
    if even.draws.low > _MANY_DRAWS:
        yield f"Draws are common: {even.draws.value:.0%} of games."
    if even.forced.low > _MANY_FORCED:
        yield f"A player often has no choice: {even.forced.value:.0%} of moves are forced."
    wins, losses = column.stronger_wins, column.weaker_wins
    if wins.low > _MUCH_SKILL:
        yield f"Skill decides it: the stronger player wins {wins.value:.0%} of games."
    elif losses.low > 1 - _LITTLE_SKILL:
        yield f"Skill counts for little, or the computer lacks it: the weaker player wins {losses.value:.0%}."
    if even.spread[2] >= _UNEVEN_LENGTH * even.spread[0]:
        yield "Its length is hard to foresee."
    if column.seldom_chosen:
        yield f"The computer often could play these, but hardly ever did: {_named(column.seldom_chosen)}."
    if column.always_chosen:
        yield f"The computer played these whenever it could: {_named(column.always_chosen)}."
    if column.idle_options:
        yield f"These options would have changed no choice and no result: {_named(column.idle_options)}."


def _against(column: Column, first: Column) -> Iterator[str]:
    rows = _rows([column.even, first.even]) + [
        Row("The stronger wins", [column.stronger_wins, first.stronger_wins])
    ]
    changes = []
    for row in rows:
        own, other = row.figures
        if own and other and own.differs_from(other):
            form = "{:.0%}" if row.is_share else "{:.1f}"
            changes.append(f"{row.label}: {form.format(own.value)}, against {form.format(other.value)}")
    yield from (f"{change} in {first.label}." for change in changes)
    if not changes:
        yield f"No difference from {first.label} shows in this many games."


def _named(words: list[str]) -> str:
    rest = len(words) - _MOST_NAMED
    return ", ".join(words[:_MOST_NAMED]) + f" and {rest} more" * (rest > 0)


def length(games: Games) -> str:
    return "Eight games in ten take {0} to {2} moves, and the median is {1}.".format(*games.spread)


def method(columns: list[Column], plan: Plan) -> str:
    general = " and ".join(dict.fromkeys(each.game for each in columns if each.opponent == "general"))
    return (
        f"Brackets are 95% intervals, and the seed is {plan.seed}. Minutes allow {SECONDS_A_CHOICE} s for a "
        f"choice and {SECONDS_OTHERWISE} s for a card or a forced move. People may play unlike the computer."
    ) + f" The general opponent played {general}." * bool(general)


def as_text(columns: list[Column], plan: Plan) -> str:
    parts = sections(columns, plan)
    left = max(len(row.label) for rows in parts.values() for row in rows) + 2
    wide = max(24, *(len(each.label) + 2 for each in columns))
    lines = [" " * (left + 2) + "".join(each.label.ljust(wide) for each in columns)]
    for title, rows in parts.items():
        lines += [title]
        lines += [
            "  " + row.label.ljust(left) + "".join(row.cell(each).ljust(wide) for each in row.figures)
            for row in rows
        ]
        lines += [""]
    for each in columns:
        lines += [f"{each.label}:"]
        for remark in (length(each.even), *(remarks(each, columns[0]) or [NOTHING])):
            lines += textwrap.wrap(remark, 100, initial_indent="  - ", subsequent_indent="    ")
    lines += ["", *textwrap.wrap(method(columns, plan), 100)]
    return "\n".join(line.rstrip() for line in lines)
