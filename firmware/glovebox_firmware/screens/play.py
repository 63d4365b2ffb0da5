"""A game in play: people's moves, the computer's, the deck's, hints and saving."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from glovebox_engine import catalog
from glovebox_engine.game import DECK
from glovebox_engine.opponent import CHAMPION, LEVELS, PERSON, Opponent
from glovebox_engine.rng import Random
from glovebox_firmware.buttons import BACK
from glovebox_firmware.screens.base import FRAME, Screen
from glovebox_firmware.screens.notice import Notice
from glovebox_firmware.screens.pause import Pause
from glovebox_firmware.screens.table import Table, new_view
from glovebox_firmware.screens.view import NO_MOVE

if TYPE_CHECKING:
    from glovebox_firmware.app import App
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.saves.saved import SavedGame

_THINKING_STREAM: Final = 1 << 16  # clear of the streams that deal cards
_READ_MS: Final = 1400
_SWEEP = bytes(16) + b"\x18\x18\x3c\x3c" + bytes(16)


def start(app: App, saved: SavedGame) -> Play:
    play = Play(app, saved)
    app.later(lambda: app.saves.start(saved))
    return play


def resume(app: App) -> Screen:
    saved = app.saves.current
    assert saved
    try:
        return Play(app, saved)
    except ValueError:
        return Notice(app, app.screen, "Storage", ("The saved game is damaged and cannot go on.",))


class Play(Table):
    def __init__(self, app: App, saved: SavedGame) -> None:
        self.match = saved.match()
        super().__init__(app, None, new_view(app, self.match.name, saved.first))
        self.saved = saved
        saved.moves = self.match.moves
        self._kept = len(self.match.moves)  # how many leading moves the saves have right
        self._opponent: Opponent | None = None
        self._hinted = NO_MOVE
        self._asked = 0
        self.restart()

    def restart(self) -> None:
        """Go on from wherever the match now stands."""
        self._kept = min(self._kept, len(self.match.moves))
        self.working = False
        self.present(self.match.game, False)
        self.motion = self._run(NO_MOVE)

    def decides(self, mover: int) -> bool:
        """Whether this mover's moves are made by a person."""
        if mover == DECK:
            return self.match.game.options.get("deck") == "real"
        return self.saved.seats[mover - 1] == PERSON

    def can_hint(self) -> bool:
        return bool(self.app.settings.hints) and self.view.choosing and self.match.game.to_move != DECK

    def release(self) -> None:
        """Free the computer's memory to make room for another screen. A think will start again."""
        self._opponent = None
        self.app.loader.drop_opponent(self.match.name)

    def unload_others(self) -> None:
        self.app.loader.keep_only("play", self.match.name + ".view")

    def enter(self) -> None:
        self.unload_others()
        if self.working and not self._opponent:
            self._think()
        self._face()

    def pause(self) -> None:
        self.app.show(Pause(self.app, self))

    def acts_after_skip(self, button: int) -> bool:
        # Two computers leave no gap between animations in which to pause.
        return button == BACK if self.working else super().acts_after_skip(button)

    def chosen(self, move: int) -> None:
        self.motion = self._run(move)

    def hint(self) -> None:
        if not self.can_hint():
            self.view.notice = "Hints are switched off"
        elif self._hinted == NO_MOVE:
            self._think()
        else:
            self._asked += 1
            self.view.hint(self._hinted, self._asked)

    def work(self) -> bool:
        opponent = self._opponent
        assert opponent
        if not opponent.step():
            return False
        self.working = False
        self.view.notice = ""
        if not self.decides(self.match.game.to_move):
            self.hands_off()
            self.chosen(opponent.move)
            return False  # the move's first frame comes next
        self._hinted = opponent.move
        self.present(self.match.game, True)
        self.hint()
        return True

    def name(self) -> str:
        player = self.view.player
        if self.match.game.to_move == DECK:
            return ("For P%d" if self.saved.seats[player - 1] else "P%d") % player
        return ("P%d (you)" if player == self.saved.lone_person() else "P%d") % player

    def heading(self) -> str:
        if not self.working:
            return super().heading()
        level = self.saved.seats[self.view.player - 1]
        return "P%d: %s" % (self.view.player, LEVELS[level] + " thinks" if level else "finding a hint")

    def footer(self) -> str:
        return "BACK pause" if self.working else self.view.help(self.can_hint())

    def pulse(self, oled: Oled, cells: bytearray) -> None:
        if not self.working:
            super().pulse(oled, cells)
            return
        if self.beat & 3 == 1:
            self.view.ponder(cells, self.beat >> 2)
        if not self.view.notice:
            shift = abs(self.beat % 32 - 16)
            oled.put(7, 108, _SWEEP[shift : shift + 20])

    def _run(self, move: int) -> Iterator[int]:
        """Show a move and all that follows by itself, up to the next choice or the result."""
        match, view = self.match, self.view
        self.hands_off()
        self._hinted, self._asked = NO_MOVE, 0
        if move != NO_MOVE:
            self.app.later(self._save)
            yield from view.animate(move, match.play)
        game = match.game
        while not game.winner:
            if game.to_move == DECK:
                if self.decides(DECK):
                    break
                move = match.next_card()
            elif view.PLAYS_FORCED and len(game.legal_moves()) == 1:
                move = game.legal_moves()[0]
                view.player, view.status = game.to_move, view.forced(move)
                yield -_READ_MS
            else:
                break
            yield from view.animate(move, match.play)
        self.app.later(self._save)
        if game.winner:
            yield from view.wave_flag(game.winner)
            self.release()
            self.app.open("result", "Result", self)
            return
        self.present(game, self.decides(game.to_move))
        self._face()
        if not view.choosing:
            self._think()

    def _face(self) -> None:
        """Face to face, turn to the person who is to choose."""
        if not self.app.settings.face_to_face:
            self.flipped = False
        elif self.view.choosing and self.decides(self.view.player):
            self.flipped = self.view.player - 1 != self.saved.first

    def _load_opponent(self) -> Opponent:
        if not self._opponent:
            self.app.loading()
            port = self.app.port
            port.tidy()  # or its buffers would be scattered among the garbage
            self._opponent = catalog.opponent(self.match.name, port.read_table, port.runtime)
        return self._opponent

    def _think(self) -> None:
        match = self.match
        level = self.saved.seats[match.game.to_move - 1] or CHAMPION  # for a person, it is a hint
        seed = Random(match.seed, _THINKING_STREAM + len(match.moves)).below(1 << 29)
        self._load_opponent().begin(match.game, level, seed)
        self.hands_off()
        self.working = True
        self.period = FRAME

    def _save(self) -> None:
        saved, match = self.saved, self.match
        if self._kept != len(match.moves) or saved.moves is not match.moves:  # played on, or taken back
            saved.moves, saved.winner = match.moves, match.game.winner
            self.app.saves.sync(self._kept)
            self._kept = len(match.moves)
