"""The screen of the game in play. It passes moves to the referee, and shows what comes of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from glovebox_engine.game import DECK
from glovebox_engine.opponent import level_name
from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import BACK, OK, UP
from glovebox_firmware.referee import NO_MOVE
from glovebox_firmware.saves.saved import GUARDED, SIGNALS
from glovebox_firmware.screens.base import FRAME, Screen
from glovebox_firmware.screens.kit import kit_for
from glovebox_firmware.screens.playing.pause import Pause, chosen_help
from glovebox_firmware.screens.table import Table
from glovebox_firmware.sounds import TURN

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.referee import SavingReferee
    from glovebox_firmware.screens.base import Shell
    from glovebox_firmware.screens.cast import Cast


_SWEEP = bytes(16) + b"\x18\x18\x3c\x3c" + bytes(16)


class Play(Table):
    _carded = False  # the last thing entered was a real card

    def __init__(self, app: Shell, referee: SavingReferee, cast: Cast | None = None) -> None:
        super().__init__(app, None, kit_for(referee.match.name).view(referee.saved.first))
        self.referee = referee
        self.cast = cast
        self.score = ""
        if any(referee.saved.series):
            from glovebox_firmware.screens.playing.score import score_line

            self.score = score_line(referee.saved)
        self._guard: Table | None = None
        self._restart()

    def enter(self) -> None:
        self._face()
        try:
            self._load_help(self.help(1) | self.help(2))
        except MemoryError:  # the game matters more
            self.app.lacks_room()
            self.notice = tr("No room for lights or guard")

    def _load_help(self, help: int) -> None:
        if help & SIGNALS and not self.signals:
            from glovebox_firmware.screens.coaching.signals import Signals

            self.signals = Signals(self)
        if help & GUARDED and not self._guard:
            from glovebox_firmware.screens.coaching.guard import Guard

            self._guard = Guard(self.app, self, self.referee, self._make)

    def help(self, player: int) -> int:
        """The kinds that this player has in this game."""
        help = chosen_help(self, player)
        if help & SIGNALS and not self.app.port.edition().full:
            help &= ~GUARDED  # there is room for only one of the two
        return 0 if self.referee.seats[player - 1] else help

    def pause(self) -> None:
        self.app.show(Pause(self.app, self, self.referee, self._make, self._undo, self._resign))

    def acts_after_skip(self, button: int) -> bool:
        if self.referee.game.real and (button < UP or button == OK):
            # A card pressed while the last is still being shown counts. Any other is visibly refused.
            card_due = self.view.choosing and self.referee.game.to_move == DECK
            if self._carded and card_due:
                return True
            self.notice = (
                tr("Now enter the card") if card_due else tr("Not taken: no card is due") * self._carded
            )
        # Two computers leave no gap between animations in which to pause.
        return button == BACK if self.working else super().acts_after_skip(button)

    def chosen(self, move: int) -> None:
        (self._guard.chosen if self._guard and self.help(self.view.player) & GUARDED else self._make)(move)

    def work(self) -> bool:
        move = self.referee.think()
        if move != NO_MOVE:
            self.working, self.notice = False, ""
            self.hands_off()
            self._make(move)
        return False  # the move's first frame comes next

    def name(self) -> str:
        player, saved = self.view.player, self.referee.saved
        if self.referee.game.to_move == DECK:
            return (tr("For P%d") if saved.seats[player - 1] else "P%d") % player
        you = player == saved.lone_person() and not (self.view.large or self.cast)
        return (tr("P%d (you)") if you else "P%d") % player

    def heading(self) -> str:
        if not self.working:
            return super().heading()
        player = self.view.player
        if self.view.large or self.cast:
            return tr("P%d: thinks") % player
        return tr("P%d: %s thinks") % (player, level_name(self.referee.seats[player - 1]))

    def footer(self) -> str:
        return tr("BACK pause") if self.working else self.view.help()

    def pulse(self, oled: Oled, cells: bytearray) -> None:
        if not self.working:
            super().pulse(oled, cells)
            return
        if self.beat & 3 == 1:
            self.view.ponder(cells, self.beat >> 2)
        if not self.notice:
            shift = abs(self.beat % 32 - 16)
            oled.put(7, 108, _SWEEP[shift : shift + 20])

    def _make(self, move: int) -> None:
        self.motion = self._run(move)

    def _restart(self) -> None:
        """Go on from wherever the match now stands."""
        self.working, self.notice = False, ""
        self.present(self.referee.game, False, self.referee.last)
        self.motion = self._run(NO_MOVE)

    def _undo(self, count: int) -> None:
        self.referee.undo(count)
        self._restart()
        self.app.show(self)

    def _resign(self, player: int) -> None:
        self.referee.resign(player)
        self._restart()
        self.app.show(self)

    def _verdict(self) -> str:
        resigned = self.referee.match.resigned
        self.view.you = 0 if self.cast else self.referee.saved.lone_person()
        if resigned:
            return tr("You resigned") if resigned == self.view.you else tr("P%d resigned") % resigned
        return self.view.verdict()

    def _flag(self) -> Screen:
        from glovebox_firmware.screens.playing.flag import Flag

        return Flag(self.app, self.referee.game.winner, self._verdict(), self._result)

    def _result(self) -> None:
        app, verdict, picture = self.app, self._verdict(), bytearray(81)
        match = self.referee.match
        cards = not match.resigned and max(match.movers) == DECK
        self.view.light(picture)

        def flow() -> Screen:
            from glovebox_firmware.screens.playing.result import Result

            return Result(app, verdict, picture, cards)

        app.switch(flow)

    def _run(self, move: int) -> Iterator[int]:
        """Show a move and all that follows by itself, up to the next choice or the result."""
        referee, view = self.referee, self.view
        self.hands_off()
        self.app.later(referee.save)
        mover = referee.game.to_move
        self.brisk = self._carded = move != NO_MOVE and mover == DECK
        if move != NO_MOVE:
            yield from self.animate(referee.play(move))
        game = referee.game
        while (move := referee.due()) != NO_MOVE:
            if game.to_move != DECK:
                yield from view.announce(move)
            yield from self.animate(referee.play(move))
        self.app.later(referee.save)
        self.present(game, not game.is_over and referee.decides(game.to_move), referee.last)
        self._face()
        self.brisk = self.brisk and game.to_move == DECK
        if game.is_over:
            view.status, self.notice = tr("The game is over"), tr("Loading...")
            if game.winner:
                self.app.open(self._flag)
            else:
                self._result()
        elif not view.choosing:
            self.app.later(referee.begin_thinking)
            self.working, self.period = True, FRAME
        elif mover != DECK and not referee.decides(mover):
            view.hear(TURN)

    def _face(self) -> None:
        """Face to face, turn to the person who is to choose."""
        if not self.app.settings.face_to_face:
            self.flipped = False
        elif self.view.choosing and self.referee.decides(self.view.player):
            self.flipped = self.view.player - 1 != self.view.first
