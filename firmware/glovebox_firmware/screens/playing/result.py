"""Who won, how, and what next."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine import catalog, rating
from glovebox_engine.opponent import LADDER
from glovebox_engine.phrases import tr
from glovebox_firmware.draw.colours import GRAY, PLAYER, WHITE
from glovebox_firmware.draw.figures import light_figure
from glovebox_firmware.draw.letters import upper
from glovebox_firmware.referee import seated
from glovebox_firmware.saves import standing
from glovebox_firmware.saves.saved import CAUSE, COUNTED, DRAWN, FOLLOWS
from glovebox_firmware.screens.base import Waypoint
from glovebox_firmware.screens.kit import kit_for
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.playing.flag import light_flag
from glovebox_firmware.screens.playing.seats import Seats, options_of, sides

if TYPE_CHECKING:
    from glovebox_engine.hindsight import Hindsight
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.screens.base import Screen, Shell

# By the cause in a game's flags.
_UNRATED = (
    tr("Not rated: help or guard"),
    tr("Not rated: a hint"),
    tr("Not rated: an undo"),
    tr("Not rated: the guard"),
    tr("Not rated: warning lights"),
    tr("Not rated: practice"),
    tr("Not rated: it was opened"),
    tr("Not rated: an old save"),
)


class Result(Menu):
    """The game's code is dropped before this is loaded, so it has only the saved game and its arguments."""

    def __init__(self, app: Shell, verdict: str, picture: bytearray, cards: bool) -> None:
        """`picture` is the last position's lights. Where there were `cards`, the coach has remarks."""
        assert app.saves.current
        self._saved = saved = app.saves.current
        self._winner = winner = saved.winner % DRAWN
        self._ledger = standing.Ledger(app.saves)
        self._contest = contest = self._ledger.contest_of(saved)
        cast = app.cast_of(saved)
        self._you = you = 0 if cast else saved.lone_person()
        title = tr("A DRAW")
        if winner and cast:
            title = tr("%s WINS") % upper(cast.names[winner - 1])
        elif winner:
            title = tr("YOU WIN") if you == winner else tr("YOU LOSE") if you else tr("P%d WINS") % winner
        onward = Entry(tr("Next game") if contest and contest.next() else tr("Rematch"), self._rematch)
        if contest and not contest.wins:
            onward = Entry(tr("Next game") if contest.next() else tr("Crown the winner"), self._to_cup)
        entries = [
            onward,
            Entry(
                tr("Look back"),
                lambda: self._debrief(False),
                side=Entry(tr("learn"), lambda: self._debrief(True)),
            ),
            Entry(tr("Undo"), self._choose_undo),
            Entry(tr("Home"), app.home),
            Entry(tr("Learn from mistakes"), lambda: self._debrief(True)),
        ]
        super().__init__(app, None, title, entries)
        self._picture, self.cast = picture, cast
        self._lines = [verdict] + self._series() + self._rating()
        self._hindsight: Hindsight | None = None
        self.working = cards
        self._remarks = [tr("Weighing skill and luck"), ""] if self.working else []
        self._lay_out()

    def work(self) -> bool:
        try:
            if not self._hindsight:
                from glovebox_firmware.screens.coaching.debrief import Debrief

                self._hindsight = Debrief(self.app.port, self._saved.match(), 0, self._saved)
            for redraw in self._hindsight.search():
                self._remarks[1] = "%d%%" % self._hindsight.percent
                return redraw
            self._remarks = self._hindsight.remarks(you=self._you)
        except MemoryError:  # the result matters more than the remarks
            self._remarks = [tr("No room for the coach")]
        self.working, self._hindsight = False, None
        self._lay_out()
        return True

    def draw_heading(self, oled: Oled) -> None:
        lines = self._lines + self._remarks
        first = self.top - len(lines)
        if first == 2:
            oled.headline(0, self.title)
        else:
            oled.centred(0, self.title)
        for row, line in enumerate(lines):
            oled.text(first + row, line, bar=True)

    def light(self, cells: bytearray) -> None:
        own = self.cast.own[self._winner - 1] if self.cast and self._winner else b""
        if own:
            from glovebox_firmware.draw.badges import light_badge

            light_badge(cells, own[1], PLAYER + self._winner - 1)
        elif self._winner and self._saved.lone_person():
            cells[:] = bytes(81)
            light_figure(cells, 0, self._saved.seats[self._winner - 1] > 0, PLAYER + self._winner - 1)
            for at in range(16):  # it holds a small flag
                cells[9 * (at >> 2) + 5 + at % 4] = WHITE * (at + (at >> 2) & 1) or GRAY
        elif self._winner:
            light_flag(cells, self._winner)
        else:
            cells[:] = self._picture

    def _lay_out(self) -> None:
        """The title shrinks before the menu has fewer than two rows."""
        count = len(self._lines) + len(self._remarks)
        top = count + (2 if count <= 3 else 1)
        if top != self.top:
            self.top, self.rows = top, 7 - top
            self.app.display.oled.clear()

    def _series(self) -> list[str]:
        saved, contest = self._saved, self._contest
        if not contest:
            return []
        wins, left, right = contest.score()
        if not wins:
            return [
                tr("Cup: %d of %d played") % (min(left - 1, right), right)
                if contest.next()
                else tr("That decides the cup")
            ]
        ahead, most, least = int(right > left), max(left, right), min(left, right)
        leader, score = 1 + (ahead ^ saved.first), (most, least)
        goes_on = bool(contest.next())
        if goes_on and left == right:
            return [tr("First to %d: %d-%d all") % (wins, most, least)]
        if self._you and goes_on:
            words = tr("First to %d: %d-%d you") if self._you == leader else tr("First to %d: %d-%d the box")
            return [words % (wins, most, least)]
        if self._you:
            return [
                (tr("Series to you, %d-%d") if self._you == leader else tr("Series to the box, %d-%d"))
                % score
            ]
        who = "P%d" % leader if self.cast else sides(self.app)[ahead]
        if goes_on:
            return [tr("First to %d: %d-%d %s") % (wins, most, least, who)]
        return [tr("Series to %s, %d-%d") % (who, most, least)]

    def _rating(self) -> list[str]:
        saved, ledger, you = self._saved, self._ledger, self._saved.lone_person()
        if not (you and ledger.knows(saved.player(you))):
            return []
        if saved.flags & COUNTED:
            return [tr("Not rated: counted as lost")]
        if not saved.can_rate():
            return [_UNRATED[(saved.flags & CAUSE) >> 3]]
        now, before = [
            rating.figure(ledger.rating(saved.game, saved.player(you), old)) for old in (False, True)
        ]
        if self.cast:
            return [tr("P%d's rating: %d (%+d)") % (you, now, now - before)]
        return [tr("Your rating: %d (%+d)") % (now, now - before)]

    def _rematch(self) -> None:
        app, old, contest, ledger = self.app, self._saved, self._contest, self._ledger
        name, seed = catalog.name_of(old.game), app.port.entropy()
        saved = standing.rematch(app.saves, old, seed)
        if contest and contest.next():
            saved = contest.next_game(ledger, seed)
        elif contest:
            from glovebox_firmware.saves.cups import first_of_series

            saved = first_of_series(ledger, saved, contest.wins)
        saved.seats = seated(name, app.port.edition(), saved.seats)
        chore = kit_for(name).again(options_of(saved))
        advice = chore or (
            tr("Keep your seats.") if self.cast else tr("Keep your seats. Numbers and colours are swapped.")
        )
        if saved.flags & FOLLOWS:
            now, was = [LADDER.index(max(game.seats)) + 1 for game in (saved, old)]
            level = tr("Level %d of %d") % (now, len(LADDER))
            if now != was:
                level = tr("Level %d of %d, up from %d") if now > was else tr("Level %d of %d, down from %d")
                level %= now, len(LADDER), was
            advice += "\n" + level
        seats = Seats(app, self, saved, advice)
        seats.motion = seats.pass_by()
        app.show(seats)

    def _to_cup(self) -> None:
        assert self._contest
        from glovebox_firmware.screens.detours import go_to_cup

        go_to_cup(self.app, self._contest.key)

    def _debrief(self, learning: bool) -> None:
        """The coach's screens lead back to the saved game, which ends in this screen again."""
        app, saved = self.app, self._saved

        def flow() -> Screen:
            back = Waypoint(app, app.play, saved)
            if learning:
                from glovebox_firmware.screens.coaching.mistakes import learn

                return learn(app, back, saved)
            from glovebox_firmware.screens.coaching.look_back import look_back

            return look_back(app, back, saved)

        app.switch(flow)

    def _choose_undo(self) -> None:
        if self.app.port.edition().full:
            self.app.open(self._undo)
        else:
            from glovebox_firmware.screens.detours import undo_alone

            undo_alone(self.app, self._saved)

    def _undo(self) -> Screen:
        # Each comes before the one that needs it, as nested imports fill the chip's stack.
        import glovebox_firmware.screens.playing.undo  # noqa: F401
        from glovebox_firmware.screens.playing.undo_ended import undo_ended

        return undo_ended(self.app, self)
