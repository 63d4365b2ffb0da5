"""A series or a cup between its games: who is next, the table, and the winner."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine import catalog
from glovebox_engine.cup import KNOCK_OUT, LEAGUE, SERIES
from glovebox_engine.phrases import tr
from glovebox_firmware.draw import badges
from glovebox_firmware.draw.colours import GREEN, PLAYER, RED, WHITE
from glovebox_firmware.draw.letters import upper
from glovebox_firmware.referee import seated
from glovebox_firmware.saves import cups, standing
from glovebox_firmware.screens.casting import cast, name_of
from glovebox_firmware.screens.kit import kit_for
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.notice import Notice
from glovebox_firmware.screens.playing.seats import Seats, options_of
from glovebox_firmware.sounds import FLAG

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.saves.cups import Contest
    from glovebox_firmware.screens.base import Screen, Shell

# By the kind of contest.
_ENDINGS = (tr("End the series"), tr("End the league"), tr("End the knock-out"))
_WINS = (tr("wins the series!"), tr("wins the league!"), tr("wins the knock-out!"))
_LINES: Final = 5  # of the table, under its heading
_TWINKLE_MS: Final = 700
_TIES = tr(
    "A win is 2 points. A tie goes to the games between those who are level. "
    "One for first place then has a play-off."
)


def open_cup(app: Shell, key: int) -> Screen:
    ledger = standing.Ledger(app.saves)
    contest = [each for each in ledger.contests if each.key == key][0]
    return (CupMenu if contest.next() else Crown)(app, app.screen, ledger, contest)


def names_in(app: Shell, contest: Contest) -> list[str]:
    names = [name_of(app.saves, level, id) for level, id in contest.entrants]
    if contest.kind == SERIES and names[0] == names[1]:
        return [tr("Left"), tr("Right")]
    return [
        tr("Adaptive") if contest.flags and entrant[0] else name
        for name, entrant in zip(names, contest.entrants)
    ]


def stage(contest: Contest) -> str:
    wins, left, right = contest.score()
    if wins:
        return tr("Series: %d-%d, first to %d") % (left, right, wins)
    if contest.kind == KNOCK_OUT:
        still_in = len(contest.standing())
        return tr("Knock-out: the final") if still_in == 2 else tr("Knock-out: %d still in") % still_in
    return tr("League: game %d of %d") % (left, right) if left <= right else tr("League: the play-off")


class _WithTable(Menu):
    def __init__(self, app: Shell, parent: Screen, title: str, contest: Contest) -> None:
        super().__init__(app, parent, title, [Entry(tr("The table"), self._table)])
        self._contest, self._names = contest, names_in(app, contest)

    def _dress(self, one: int, two: int) -> None:
        (level, id), (other_level, other) = self._contest.entrants[one], self._contest.entrants[two]
        self.backdrop, self.cast = self, cast(self.app.saves, (level, other_level), (id, other))

    def _table(self) -> None:
        contest, rows, standing = self._contest, [], self._contest.standing()
        for place, entrant in enumerate(contest.table()):
            played, points = contest.played(entrant), contest.points(entrant)
            if contest.kind == LEAGUE:
                rows.append(
                    "%d %s\t" % (place + 1, self._names[entrant]) + tr("%d from %d") % (points, played)
                )
            else:
                out = contest.kind == KNOCK_OUT and entrant not in standing
                rows.append(self._names[entrant] + "\t" + (tr("%d, out") if out else "%d") % (points // 2))
        heading = "\t" + (tr("points from games") if contest.kind == LEAGUE else tr("wins"))
        pages = ["\n".join([heading] + rows[at : at + _LINES]) for at in range(0, len(rows), _LINES)]
        if contest.kind == LEAGUE:
            pages.append(_TIES)
        self.app.show(Notice(self.app, self, tr("The table"), pages))


class CupMenu(_WithTable):
    top = 3
    rows = 3

    def __init__(self, app: Shell, parent: Screen, ledger: standing.Ledger, contest: Contest) -> None:
        super().__init__(app, parent, stage(contest), contest)
        self._ledger = ledger
        self._fixture = contest.fixtures()[-1]
        self._begun = cups.game_in_play(app.saves, contest)
        self._dress(*self._fixture)
        current = app.saves.current
        owed = current and current is not self._begun and current.is_owed()
        note = tr("Game in play: a loss for now") if owed else tr("Next: who sits where")
        play = Entry(
            tr("Continue the game") if self._begun else tr("Play"),
            self._play,
            notes=(note,) * (bool(owed) or not self._begun),
        )
        self.entries = [play] + self.entries + [Entry(_ENDINGS[contest.kind], opens=self._confirm)]

    def draw_heading(self, oled: Oled) -> None:
        super().draw_heading(oled)
        name = catalog.name_of(self._contest.game()[0])
        oled.centred(1, tr("%s v %s") % (self._names[self._fixture[0]], self._names[self._fixture[1]]))
        oled.centred(2, tr("at %s") % catalog.title(name) if name else tr("Its game is not installed"))

    def light(self, cells: bytearray) -> None:
        badges.light_badge(cells, badges.CUP, (GREEN, WHITE, RED)[self.at])  # to play, to look, to end it

    def _play(self) -> None:
        app, name = self.app, catalog.name_of(self._contest.game()[0])
        if not name:
            self.refuse(tr("Install that game first"))
        elif self._begun:
            app.play(self._begun, standing.start)
        else:
            saved = self._contest.next_game(self._ledger, app.port.entropy())
            saved.seats = seated(name, app.port.edition(), saved.seats)
            app.show(Seats(app, self, saved, kit_for(name).again(options_of(saved)) or catalog.title(name)))

    def _confirm(self) -> Screen:
        from glovebox_firmware.screens.confirm import Confirm

        text = tr("It ends with no winner. Its games stay in Past games.")
        return Confirm(self.app, self, tr("End it?"), text, tr("Yes, end it"), self._end)

    def _end(self) -> None:
        saves, contest = self.app.saves, self._contest
        self.app.later(lambda: cups.end(saves, contest))
        self.app.home()


class Crown(_WithTable):
    top = 5
    rows = 2

    def __init__(self, app: Shell, parent: Screen, ledger: standing.Ledger, contest: Contest) -> None:
        super().__init__(app, parent, tr("The winner"), contest)
        self._dress(contest.champion(), (contest.champion() + 1) % contest.size)
        self.entries.append(Entry(tr("Home"), app.home))
        self.period, self.sound = _TWINKLE_MS, FLAG

    def draw_heading(self, oled: Oled) -> None:
        super().draw_heading(oled)
        oled.headline(1, upper(self._names[self._contest.champion()]))
        oled.centred(3, _WINS[self._contest.kind])

    def light(self, cells: bytearray) -> None:
        own = self.cast.own[0] if self.cast and self.beat & 1 else b""
        badges.light_badge(cells, own[1] if own else badges.CUP, PLAYER)

    def pulse(self, oled: Oled, cells: bytearray) -> None:
        self.light(cells)
