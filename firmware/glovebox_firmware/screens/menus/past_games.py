"""The tally, and the games that the box still holds."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine import catalog, rating
from glovebox_engine.opponent import CHAMPION, LADDER, level_name
from glovebox_engine.phrases import tr, trn
from glovebox_firmware.saves import players, standing
from glovebox_firmware.saves.saved import FAMILY, ROSTER
from glovebox_firmware.screens.base import Waypoint
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.menus.listing import describe
from glovebox_firmware.screens.notice import Notice

if TYPE_CHECKING:
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_firmware.screens.base import Screen, Shell

_PAGE: Final = 13  # games listed at a time; with the first and last rows, three screens
_TALLY_ROWS: Final = 5


class PastGames(Menu):
    rows = 5

    def __init__(self, app: Shell, offset: int = 0, at: int = 0) -> None:
        super().__init__(app, app.screen, tr("Past games"), [])
        self._list(offset)
        self.at = min(at, len(self.entries) - 1)

    def _list(self, offset: int) -> None:
        saves = self.app.saves
        self.entries, self.at = [], 0
        self._offset = offset
        if offset:
            first = Entry(tr("Newer games"), lambda: self._turn(offset - _PAGE))
        else:
            first = Entry(tr("Tally of wins"), self._tally, notes=(tr("By game and opponent"),))
        places = saves.places()
        self.entries = [first] + [self._entry(saved) for saved in saves.at(places[offset : offset + _PAGE])]
        older = len(places) - offset - _PAGE
        if older > 0:
            self.entries.append(
                Entry(tr("Older games"), lambda: self._turn(offset + _PAGE), notes=(tr("%d more") % older,))
            )
        elif saves.dropped:
            gone = saves.count(1, saves.dropped + 1)
            self.entries.append(
                Entry(
                    trn("%d older is gone", "%d older are gone", gone) % gone,
                    notes=(tr("Dropped to make room"),),
                )
            )

    def _turn(self, offset: int) -> None:
        self.app.loading()
        self._list(offset)
        self.app.hold_off()

    def _entry(self, saved: SavedGame) -> Entry:
        label, note = describe(self.app, saved)
        return Entry(label, lambda: self._look_back(saved), notes=(note,))

    def _look_back(self, saved: SavedGame) -> None:
        """Looking back is a flow of its own, which leads back to this page and row."""
        app, offset, at = self.app, self._offset, self.at

        def flow() -> Screen:
            from glovebox_firmware.screens.coaching.look_back import look_back

            return look_back(app, Waypoint(app, app.history, offset, at), saved)

        app.switch(flow)

    def _tally(self) -> None:
        pages, saves = [], self.app.saves
        you, your = (
            (tr("All v %s (%d)"), tr("Guests' rating"))
            if saves.note(FAMILY, ROSTER)
            else (tr("You v %s (%d)"), tr("Your rating"))
        )
        people = tr("Near v far") if self.app.settings.face_to_face else tr("Left v right")
        for name in catalog.NAMES:
            game, rows = catalog.game_id(name), []
            for level in (0,) + LADDER:
                wins, draws = saves.tally(game, level), saves.draws(game, level)
                if level <= CHAMPION or draws or max(wins):
                    who = you % (level_name(level), LADDER.index(level) + 1) if level else people
                    rows.append("%s\t%d : %d" % (who, wins[0], wins[1]) + (" =%d" % draws if draws else ""))
            figure = rating.figure(standing.rating_now(saves, game, players.nameless(saves)))
            rows.append("%s\t%d" % (your, figure))
            for at in range(0, len(rows), _TALLY_ROWS):
                pages.append(
                    "\n".join([catalog.title(name) + "\t" + tr("wins")] + rows[at : at + _TALLY_ROWS])
                )
        self.app.show(Notice(self.app, self, tr("Tally"), pages))
