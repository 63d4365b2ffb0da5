"""Who won, how, and what next."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine import catalog, rating
from glovebox_engine.opponent import LEVELS
from glovebox_firmware.referee import SavingReferee, seated
from glovebox_firmware.saves import standing
from glovebox_firmware.saves.saved import DRAWN, FOLLOWS
from glovebox_firmware.screens.base import Waypoint
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.playing.flag import light_flag
from glovebox_firmware.screens.playing.seats import Seats, sides

if TYPE_CHECKING:
    from glovebox_engine.hindsight import Hindsight
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.screens.base import Screen, Shell


class Result(Menu):
    """It follows the game's own flow, so it has only the saved game and what the last screen hands on."""

    def __init__(self, app: Shell, verdict: str, picture: bytearray, cards: bool) -> None:
        """`picture` is the last position's lights. Where there were `cards`, the coach has remarks."""
        assert app.saves.current
        self._saved = saved = app.saves.current
        self._winner = winner = saved.winner % DRAWN
        you = saved.lone_person()
        title = "A DRAW"
        if winner:
            title = "YOU WIN" if you == winner else "YOU LOSE" if you else "P%d WINS" % winner
        entries = [
            Entry("Next game" if standing.series_goes_on(saved) else "Rematch", self._rematch),
            Entry(
                "Look back", lambda: self._debrief(False), side=Entry("learn", lambda: self._debrief(True))
            ),
            Entry("Undo", opens=self._choose_undo),
            Entry("Home", app.home),
            Entry("Learn from mistakes", lambda: self._debrief(True)),
        ]
        super().__init__(app, None, title, entries)
        self._picture = picture
        if verdict.startswith("P%d " % you):
            verdict = "You" + verdict[2:]
        self._lines = [verdict] + self._series() + self._rating()
        self._hindsight: Hindsight | None = None
        self.working = cards
        self._remarks = ["Weighing skill and luck", ""] if self.working else []
        self._lay_out()

    def work(self) -> bool:
        if not self._hindsight:
            from glovebox_firmware.screens.coaching.debrief import Debrief

            self._hindsight = Debrief(self.app.port, self._saved.match(), 0)
        for redraw in self._hindsight.search():
            self._remarks[1] = "%d%%" % self._hindsight.percent
            return redraw
        you = self._saved.lone_person()
        self._remarks = self._hindsight.remarks((("P1", "P2"), ("you", "P2"), ("P1", "you"))[you])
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
        if self._winner:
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
        saved = self._saved
        if not saved.series[0]:
            return []
        score = standing.series_score(saved)
        ahead = score.index(max(score))
        you = saved.lone_person()
        who = sides(self.app)[ahead] if not you else "you" if you - 1 ^ saved.first == ahead else "the box"
        if not standing.series_goes_on(saved):
            return ["Series to %s, %d-%d" % (who, max(score), min(score))]
        lead = "all" if score[0] == score[1] else who
        return ["First to %d: %d-%d %s" % (saved.series[0], max(score), min(score), lead)]

    def _rating(self) -> list[str]:
        saved, saves = self._saved, self.app.saves
        if not saved.lone_person():
            return []
        before = rating.figure(saves.note(saved.game, standing.RATING))
        if not standing.is_rated(saved):
            return ["Not rated: help or guard"]
        now = rating.figure(standing.rating_now(saves, saved.game))
        return ["Your rating: %d (%+d)" % (now, now - before)]

    def _rematch(self) -> None:
        app = self.app
        saved = standing.rematch(app.saves, self._saved, app.port.entropy())
        saved.seats = seated(catalog.name_of(saved.game), app.port.edition(), saved.seats)
        advice = "Keep your seats. Numbers and colours are swapped."
        if saved.flags & FOLLOWS:
            advice += "\nYou now play %s." % LEVELS[max(saved.seats)]
        seats = Seats(app, self, saved, advice)
        seats.motion = seats.pass_by()
        app.show(seats)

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

    def _choose_undo(self) -> Screen:
        from glovebox_firmware.screens.playing.undo import undo

        app = self.app
        referee = SavingReferee(app.saves, app.port)

        def confirm(count: int) -> None:
            referee.undo(count)
            app.later(referee.save)
            app.play(referee.saved)

        return undo(app, self, referee, confirm)
