"""The cups that are under way, and setting one up."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine import catalog
from glovebox_engine.cup import MOST, Cup
from glovebox_engine.opponent import LADDER, PERSON, level_name
from glovebox_engine.phrases import tr, trc
from glovebox_engine.rng import Random
from glovebox_firmware.draw.colours import SOFT, WHITE
from glovebox_firmware.draw.figures import light_figure
from glovebox_firmware.saves import players
from glovebox_firmware.saves.cups import Contest, free_key
from glovebox_firmware.saves.saved import GUEST, VISITOR
from glovebox_firmware.saves.standing import Ledger
from glovebox_firmware.screens.detours import go_to_cup
from glovebox_firmware.screens.family.cup import names_in, stage
from glovebox_firmware.screens.menu import Entry
from glovebox_firmware.screens.picture_menu import (
    CLOCK,
    CUP,
    GO,
    PictureMenu,
    cup_picture,
    initial,
    picture_of,
)

if TYPE_CHECKING:
    from glovebox_firmware.screens.base import Screen, Shell

_FEWEST: Final = 3
_IN_TURN: Final = 2  # the games that "both" stands for


def cups(app: Shell) -> Screen:
    ledger = Ledger(app.saves)
    going = [contest for contest in ledger.contests if contest.next()]
    if not going:
        return NewCup(app, app.screen, ledger)
    menu = PictureMenu(app, app.screen, tr("Cups"), [])
    menu.rows = 5

    def entry(contest: Contest) -> Entry:
        names = names_in(app, contest)
        note = (
            tr("%s v %s") % (names[0], names[1])
            if contest.wins
            else tr("%s and %d more") % (names[0], len(names) - 1)
        )
        picture = cup_picture(contest.key)
        return Entry(
            stage(contest),
            lambda: go_to_cup(app, contest.key),
            notes=(note,),
            picture=picture,
        )

    menu.entries = [entry(contest) for contest in going]
    if ledger.is_full():
        menu.entries.append(
            Entry(
                tr("No room for another"), notes=(tr("Finish or end one first"),), picture=initial("X", "R")
            )
        )
    else:
        menu.entries.append(
            Entry(tr("New cup"), lambda: app.show(NewCup(app, menu, ledger)), picture=initial("+", "G"))
        )
    return menu


class NewCup(PictureMenu):
    rows = 5

    def __init__(self, app: Shell, parent: Screen, ledger: Ledger) -> None:
        super().__init__(app, parent, tr("New cup"), [])
        self._ledger, self._players = ledger, players.everyone(app.saves)
        change, titles = self._explain, [catalog.title(name) for name in catalog.NAMES]
        self._start = Entry(tr("Start"), self._begin, picture=GO)
        self._kind = Entry(
            tr("Kind"),
            change,
            (tr("league"), tr("knock-out")),
            0,
            (tr("Everyone plays everyone"), tr("Lose once and you are out")),
            picture=CUP,
        )
        notes = [tr("Every game is %s") % title[:11] for title in titles] + [
            tr("%s, then %s") % (titles[0], titles[1])
        ]
        self._game = Entry(tr("Game"), change, titles + [tr("both")], 0, notes)
        self._length = Entry(
            tr("Length"),
            None,
            (tr("quick"), trc("length", "full")),
            0,
            (tr("Short games, if it has them"), tr("The usual rules")),
            picture=CLOCK,
        )
        sides = trc("of a cup", "out"), trc("of a cup", "in")
        self._in = [
            Entry(each.name, change, sides, 1, picture=initial(each.name, "1")) for each in self._players
        ]
        counts = [str(count) for count in range(MOST + 1)]
        self._guests = Entry(
            tr("Guests"),
            change,
            counts,
            max(0, _FEWEST - len(self._in)),
            (tr("People with no name here"),),
            picture=initial("?"),
        )
        self._computers: list[Entry] = []
        self._explain()

    def _entrants(self) -> list[tuple[int, int]]:
        found = [(PERSON, player.id) for player, row in zip(self._players, self._in) if row.index]
        found += [(PERSON, VISITOR + at) for at in range(self._guests.index)]
        return found + [(LADDER[row.index - 1], GUEST) for row in self._computers if row.index]

    def _fault(self) -> str:
        entrants = self._entrants()
        if not _FEWEST <= len(entrants) <= MOST:
            return tr("Needs %d to %d, and has %d") % (_FEWEST, MOST, len(entrants))
        return tr("Two computers are the same") if len(set(entrants)) < len(entrants) else ""

    def _explain(self) -> None:
        """There is always a row for one more computer."""
        if len(self._computers) < MOST and all([row.index for row in self._computers]):
            levels = [trc("computer", "none")] + [tr("level %d") % (rung + 1) for rung in range(len(LADDER))]
            notes = [tr("A computer can play too")] + [
                tr("It is called %s") % level_name(level) for level in LADDER
            ]
            self._computers.append(
                Entry(tr("Computer %d") % (len(self._computers) + 1), self._explain, levels, 0, notes)
            )
        name = catalog.NAMES[self._game.index : self._game.index + 1]
        self._game.picture = picture_of(name[0]) if name else initial("&")
        size = len(self._entrants())
        self._start.notes = (
            self._fault() or tr("%d play %d games") % (size, Cup(self._kind.index + 1, size).length()),
        )
        for row in self._in:
            row.notes = self._start.notes
        self.entries = (
            [self._start, self._kind, self._game, self._length] + self._in + [self._guests] + self._computers
        )

    def light(self, cells: bytearray) -> None:
        super().light(cells)
        if self.entries[self.at] in self._computers:
            light_figure(cells, 0, True, WHITE if self.entries[self.at].index else SOFT)

    def _options(self, name: str) -> bytes:
        about = catalog.about(name)
        if about.STORED_OPTIONS:
            return about.STORED_OPTIONS[self._length.index]
        short = {} if self._length.index else about.QUICK
        return bytes(
            [values.index(short.get(option, values[0])) for option, values in catalog.rules(name).OPTIONS]
        )

    def _begin(self) -> None:
        app = self.app
        if self._fault():
            self.refuse(self._fault())
            return
        waiting, drawn, random = self._entrants(), [], Random(app.port.entropy())
        while waiting:
            drawn.append(waiting.pop(random.below(len(waiting))))
        names = catalog.NAMES[self._game.index : self._game.index + 1] or catalog.NAMES[:_IN_TURN]
        games = [(catalog.game_id(name), self._options(name)) for name in names]
        contest = Contest(free_key(self._ledger), self._kind.index + 1, drawn, games)
        app.later(lambda: app.saves.keep(*contest.note()))
        go_to_cup(app, contest.key)
