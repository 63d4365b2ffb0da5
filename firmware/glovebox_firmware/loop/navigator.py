"""Which screen is showing, and the ways to another. This is the Shell that screens are given."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Final

from glovebox_engine import catalog
from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import BACK, OK, RIGHT, UP
from glovebox_firmware.loop.display import Display
from glovebox_firmware.loop.loader import Loader
from glovebox_firmware.loop.voice import Voice
from glovebox_firmware.page import key_lights_only
from glovebox_firmware.port import AT_HOME, AT_RESULT, IN_GAME, NO_ROOM
from glovebox_firmware.saves.saved import FAMILY
from glovebox_firmware.saves.saves import Saves
from glovebox_firmware.screens.base import HINT_ROW, Screen, Waypoint
from glovebox_firmware.screens.kit import kit_for
from glovebox_firmware.screens.notice import Notice

if TYPE_CHECKING:
    from glovebox_firmware.port import Port
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_firmware.screens.base import Flow, Start
    from glovebox_firmware.screens.cast import Cast

# Where the current game stands: not on show, the outermost flow, or closed for a screen of its pause menu.
_NOT_SHOWN: Final = 0
_OPEN: Final = 1
_CLOSED: Final = 2


def _start(saves: Saves, saved: SavedGame) -> None:
    from glovebox_firmware.saves.standing import start

    start(saves, saved)


class Navigator:
    def __init__(self, port: Port) -> None:
        self.port = port
        self._loader = Loader()
        self._loader.begin()  # the code that measures the heap and reads the saves is not needed again
        port.edition()
        self.saves = Saves(port.store)
        self._loader.end(0)
        self.settings = self.saves.settings
        self.display = Display(port, self.settings)
        self.display.lights.describe = lambda: None if self.display.missing else self.screen.backdrop.shapes()
        if "key_lights" in port.parts:
            self.display.lights.live = self._live_buttons
        self.voice = Voice(port)
        self._jobs: list[Callable[[], object]] = []
        self._flow: Flow | None = None  # waiting to be opened
        self._game_is = _NOT_SHOWN
        self._due = port.ticks()  # when an animation's next frame is
        self._stale = True  # the screen has to be drawn
        self._fresh = False  # and then needs time to be seen
        self.screen: Screen = Waypoint(self, self.home)
        if port.restarted == IN_GAME and self.saves.current:
            self.open(self._game)  # the loading screen starts the OLED while its buffer still finds room
        elif port.held() >> OK & 1 and not port.restarted:
            self._flow = self._workshop
        else:
            self._flow = self._home if self.settings.confirmed or "screen" in port.parts else self._welcome

    @property
    def depth(self) -> int:
        return self._loader.depth

    def show(self, screen: Screen) -> None:
        self.screen = screen
        self._flow = None
        self._loader.end(screen.depth)
        self.display.oled.clear()
        self.hold_off()
        self._due = self.port.ticks()
        screen.enter()

    def home(self) -> None:
        self.switch(self._home)

    def history(self, offset: int, at: int) -> None:
        """Go to this page and row of Past games."""

        def flow() -> Screen:
            from glovebox_firmware.screens.menus.past_games import PastGames

            return PastGames(self, offset, at)

        self.switch(flow)

    def open(self, flow: Flow) -> None:
        """Show a flow's first screen. What the flow imports is dropped when an older screen is shown."""
        self.loading()
        self._flow = flow

    def instead(self, flow: Flow) -> None:
        """Like `open`, but in place of the screen on show, whose flow ends."""
        assert self.screen.parent
        self.open(flow)
        self.screen = self.screen.parent
        self._loader.end(self.screen.depth)

    def switch(self, flow: Flow) -> None:
        """Like `open`, but every open flow ends first."""
        self.loading()
        self._end_flows()
        if not self.saves.all_saved:
            self.later(self.saves.catch_up)
        self._run_jobs()  # now, while there is most memory, and as the flow may depend on the saves
        self.saves.crowded = self.saves.renewed = False  # there is no more memory to be had
        self._flow = flow

    def play(self, saved: SavedGame, start: Start | None = None) -> None:
        """Go to a game. Unless it is the box's current game already, that one is put aside for it.

        A flow that has `standing.start` loaded passes it, to save loading it again once the flow has ended.
        """
        if saved is not self.saves.current:
            self.later(lambda: (start or _start)(self.saves, saved))
        self.switch(self._game)

    def beside_game(self, flow: Flow, row: int) -> None:
        """Open what a row of the pause menu leads to, or with HINT_ROW a hint.

        A game that leaves it no room is closed meanwhile.
        """
        flipped = self.screen.flipped

        def alone() -> Screen:
            from glovebox_firmware.screens.playing.aside import Aside

            self._game_is = _CLOSED
            return Aside(self, self._lean_cast()).screen(row, flipped)

        self.open(flow)
        # With the game closed already, a hint still needs the room that the pause menu takes.
        if self.port.is_short() if self._game_is == _OPEN else row == HINT_ROW:
            self.switch(alone)

    def cast_of(self, saved: SavedGame) -> Cast | None:
        """None unless it has a player with a name, or is a cup's."""
        if not self._has_cast(saved):
            return None
        from glovebox_firmware.screens.casting import cast

        return cast(self.saves, saved.seats, (saved.player(1), saved.player(2)))

    def _has_cast(self, saved: SavedGame) -> bool:
        named = self.saves.note(FAMILY, saved.player(1)) or self.saves.note(FAMILY, saved.player(2))
        return bool(named or saved.series[1] and not saved.series[0])

    def redraw(self) -> None:
        self._stale = True

    def loading(self, words: str = "") -> None:
        """Say at once that something slow is under way."""
        self.voice.hush()
        oled = self.display.oled
        oled.clear(7, 1)
        oled.text(7, words or tr("Loading..."), bar=True)
        self.display.flush()
        oled.clear(7, 1)

    def later(self, job: Callable[[], object]) -> None:
        """Run a job once the response is showing: a flash erase can stall the chip."""
        self._jobs.append(job)

    def hold_off(self) -> None:
        """What is drawn next is new, so nothing is chosen until there has been time to see it."""
        self._stale = self._fresh = True

    @key_lights_only
    def _live_buttons(self) -> Iterable[int]:
        screen = self.screen
        if screen.motion:
            return range(BACK + 1)  # any button skips
        return [button ^ (screen.flipped and UP <= button <= RIGHT) for button in screen.live_buttons()]

    def _end_flows(self) -> None:
        self._loader.end(0)
        self.screen, self._game_is = Waypoint(self, self.home), _NOT_SHOWN

    def _game(self) -> Screen:
        saved = self.saves.current
        assert saved
        self._make_room(AT_RESULT if saved.winner else IN_GAME)
        try:
            return self._play_screen(saved)
        except MemoryError:
            self._end_flows()  # as a restart, too, needs a little memory
            self.lacks_room()
            raise

    def _play_screen(self, saved: SavedGame) -> Screen:
        from glovebox_firmware.referee import SavingReferee

        # The largest modules go first, as compiling one takes several times the memory that it then keeps.
        from glovebox_firmware.screens.playing.play import Play

        if catalog.name_of(saved.game):
            kit_for(catalog.name_of(saved.game)).view(0)
        cast = self._lean_cast()
        try:
            referee = SavingReferee(self.saves, self.port)
        except ValueError as error:
            return Notice(self, self.screen, tr("Saved game"), (str(error),))
        if max(referee.seats) and not referee.game.is_over:
            if self.port.edition().full:
                self.later(referee.computer)  # while the players take in the first picture
            else:
                referee.computer()  # first, as loading it needs more room than keeping it
        self._game_is = _OPEN
        return Play(self, referee, cast)

    def _lean_cast(self) -> Cast | None:
        """The current game's, without keeping the code that makes it."""
        saved = self.saves.current
        if not (saved and self._has_cast(saved)):
            return None
        import glovebox_firmware.screens.cast  # noqa: F401

        self._loader.begin()
        cast = self.cast_of(saved)
        self._loader.end(self.depth - 1)
        return cast

    def lacks_room(self) -> None:
        """The game, or a part of it, could not be loaded. The port may start again in a fresh heap."""
        self._make_room(NO_ROOM)

    def _make_room(self, place: int) -> None:
        if self.saves.all_saved:
            self.port.make_room(place)

    def _home(self) -> Screen:
        self._make_room(AT_HOME)
        from glovebox_firmware.screens.menus.home import Home

        return Home(self)

    def _workshop(self) -> Screen:
        from glovebox_firmware.screens.workshop.self_test import Workshop

        return Workshop(self, self.screen)

    def _welcome(self) -> Screen:
        from glovebox_firmware.screens.workshop.guided_setup import Welcome

        return Welcome(self, self.screen)

    def _open(self) -> None:
        # Here and not where it was asked for, so that its imports start from a nearly empty C stack.
        flow, self._flow = self._flow, None
        assert flow
        for last_try in (False, True):
            self.port.tidy()
            self._loader.begin()
            try:
                screen = flow()
                break
            except MemoryError:
                if last_try or not self.depth:  # the game ends every flow, and asks the port for room itself
                    raise
            # A chip's collector can take an old word on the C stack for a pointer, and so keep a flow that
            # has ended. The failed try has written over that word.
            self._loader.end(self.depth - 1)
        self.show(screen)

    def _make_way_for_a_save(self) -> None:
        """A new log can need more memory than a game leaves, or leave the game too little to go on with.

        `switch` ends the flows, and tries a failed save again.
        """
        saves = self.saves
        if saves.crowded or (saves.renewed and self._game_is == _OPEN and self.port.is_crowded()):
            self.switch(self._home if self._game_is == _NOT_SHOWN else self._game)
        saves.renewed = False

    def _run_jobs(self) -> None:
        if not self._jobs:
            return
        depth = self.depth
        self.voice.hush(False)
        self._loader.begin()  # a rare kind of save imports more
        self.port.saving(True)
        try:
            while self._jobs:
                self._jobs.pop(0)()
        finally:
            self.port.saving(False)
            self._loader.end(depth)
