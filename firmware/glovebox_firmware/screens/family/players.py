"""The list of players, and each one's own menu."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from glovebox_engine.phrases import tr, trc
from glovebox_firmware.draw import badges
from glovebox_firmware.draw.colours import PLAYER
from glovebox_firmware.draw.letters import capital
from glovebox_firmware.saves import players, roster
from glovebox_firmware.saves.saved import GUARDED, GUEST, HINTS, SIGNALS
from glovebox_firmware.screens.casting import cast
from glovebox_firmware.screens.menu import Entry, Menu

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.saves.players import Player
    from glovebox_firmware.screens.base import Screen, Shell
    from glovebox_firmware.screens.cast import Cast

# In the order of `casting`'s colours and of `badges`.
_COLOURS = (
    trc("colour", "yellow"),
    trc("colour", "purple"),
    trc("colour", "cyan"),
    trc("colour", "orange"),
    trc("colour", "pink"),
    trc("colour", "lime"),
    trc("colour", "lilac"),
    trc("colour", "mint"),
)
_PICTURES = (
    trc("picture", "star"),
    trc("picture", "heart"),
    trc("picture", "cat"),
    trc("picture", "rocket"),
    trc("picture", "smile"),
    trc("picture", "fish"),
    trc("picture", "tree"),
    trc("picture", "bolt"),
)
_HELP = (
    (HINTS, tr("Hints"), (tr("No hints are offered"), tr("A hint unrates its game"))),
    (GUARDED, tr("Guard"), (tr("Any move is taken"), tr("Asks first; games unrated"))),
    (SIGNALS, tr("Warning lights"), (tr("The lights only show play"), tr("Green to red; games unrated"))),
)


def _alone(app: Shell, id: int) -> Cast:
    return cast(app.saves, (0, 0), (id, GUEST))


class Players(Menu):
    rows = 5

    def __init__(self, app: Shell) -> None:
        super().__init__(app, app.screen, tr("Players"), [])
        self.backdrop = self

    def enter(self) -> None:
        self._everyone = players.everyone(self.app.saves)
        self.entries = [self._entry(player) for player in self._everyone]
        first = players.nameless(self.app.saves)
        if len(self.entries) < (players.MOST if self.app.port.edition().full else players.MOST_IF_SMALL):
            note = tr("Gets the ratings so far") if first else tr("A name, colour and picture")
            self.entries.append(Entry(tr("New player"), notes=(note,), opens=self._name))
        self.at = min(self.at, len(self.entries) - 1)
        self._dress()

    def press(self, button: int) -> None:
        super().press(button)
        self._dress()

    def light(self, cells: bytearray) -> None:
        if self.cast:
            badges.light_badge(cells, self.cast.own[0][1], PLAYER)
        elif self.parent:
            self.parent.backdrop.light(cells)

    def _dress(self) -> None:
        self.cast = _alone(self.app, self._everyone[self.at].id) if self.at < len(self._everyone) else None

    def _entry(self, player: Player) -> Entry:
        note = "%s, %s" % (capital(_PICTURES[player.picture]), _COLOURS[player.colour])
        return Entry(player.name, lambda: self.app.show(OwnMenu(self.app, self, player)), notes=(note,))

    def _name(self) -> Screen:
        from glovebox_firmware.screens.family.naming import Names

        return Names(self.app, self, -1, self._add)

    def _add(self, name: str) -> None:
        self.at = len(self._everyone)
        roster.add(self.app.saves, name)
        self.app.show(self)


class OwnMenu(Menu):
    rows = 5

    def __init__(self, app: Shell, parent: Screen, player: Player) -> None:
        super().__init__(app, parent, tr("Player"), [])
        self._player, self.backdrop, self.cast = player, self, _alone(app, player.id)
        self._colour = Entry(
            tr("Colour"), self._change, _COLOURS, player.colour, (tr("On the lights, in every game"),)
        )
        self._picture = Entry(
            tr("Picture"), self._change, _PICTURES, player.picture, (tr("Shown to start and to win"),)
        )
        self._help = [self._switch(*row) for row in _HELP]
        self.entries = [
            Entry(tr("Ratings and record"), notes=(tr("Against each rival"),), opens=self._record)
        ]
        self.entries += [self._colour, self._picture] + self._help
        self.entries += [Entry(tr("Rename"), notes=(tr("Keeps everything else"),), opens=self._name)]
        self.entries += [Entry(tr("Delete"), notes=(tr("Asks first"),), opens=self._confirm)]

    def draw_heading(self, oled: Oled) -> None:
        oled.text(0, self._player.name, "%d/%d" % (self.at + 1, len(self.entries)), bar=True)

    def light(self, cells: bytearray) -> None:
        badges.light_badge(cells, self._player.picture, PLAYER)

    def _switch(self, kind: int, label: str, notes: Sequence[str]) -> Entry:
        return Entry(label, self._change, (tr("off"), tr("on")), int(self._player.help & kind > 0), notes)

    def _change(self) -> None:
        player = self._player
        player.colour, player.picture = self._colour.index, self._picture.index
        player.help = sum([row[0] * entry.index for row, entry in zip(_HELP, self._help)])
        self.app.later(self._save)

    def _save(self) -> None:
        self.app.saves.keep(*self._player.note())
        self.cast = _alone(self.app, self._player.id)
        self.app.redraw()

    def _record(self) -> Screen:
        from glovebox_firmware.screens.family.record import record

        return record(self.app, self, self._player.id)

    def _name(self) -> Screen:
        from glovebox_firmware.screens.family.naming import Names

        return Names(self.app, self, self._player.id, self._rename)

    def _rename(self, name: str) -> None:
        self._player.name = name
        self.app.later(self._save)
        self.app.show(self)

    def _confirm(self) -> Screen:
        from glovebox_firmware.screens.confirm import Confirm

        text = tr("Their ratings, puzzles and record go for good. Their games stay, as a guest's.")
        return Confirm(self.app, self, tr("Delete P1?"), text, tr("Yes, delete"), self._delete)

    def _delete(self) -> None:
        roster.delete(self.app.saves, self._player.id)
        self.leave()
