"""EasyPass, a 9x9 traffic game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine.description import Description

if TYPE_CHECKING:
    from glovebox_engine.coach import Coach
    from glovebox_engine.description import Advice, Puzzles, ReadTable
    from glovebox_engine.edition import Edition
    from glovebox_engine.game import Game
    from glovebox_engine.notation import Notation
    from glovebox_engine.opponent import Opponent

GLANCING_RUNGS: Final = 6  # the ladder's lowest rungs, which do not search


class _EasyPass(Description):
    TITLE = "EasyPass"
    ID = 1
    GRADER = __name__ + ".grade"
    COUNTER = __name__ + ".counting"
    COACH_PARTS = ("exchanges", "advice", "light_coach")
    PITCH = "Drive three reds off to win"
    PICTURE = "......... G.BB....> G#######> G....RR.> G###.###> G..BB...> G#######> G.....BB> ........."
    QUICK = {"blues": "0"}
    STORED_OPTIONS = (b"\0\3", b"\0\0")
    FORMAT_1_PUZZLES = True

    def rules(self) -> type[Game]:
        from glovebox_engine.easypass.rules import EasyPass

        return EasyPass

    def notation(self) -> Notation:
        from glovebox_engine.easypass.notation import NOTATION

        return NOTATION

    def screens(self) -> str:
        return "glovebox_firmware.games.easypass"

    def puzzles(self) -> Puzzles:
        from glovebox_engine.easypass import puzzles

        return puzzles

    def advice(self) -> Advice:
        from glovebox_engine.easypass import advice

        return advice

    def opponent(self, read_table: ReadTable, edition: Edition) -> Opponent:
        if edition.searches:
            from glovebox_engine.room import SMALL_STACK_WORDS, SMALL_TABLE_WORDS, hold

            if edition.runtime == "circuitpython":  # where compiling the search breaks up the heap
                hold(SMALL_TABLE_WORDS, SMALL_STACK_WORDS)
            from glovebox_engine.easypass.opponent import Driver

            return Driver(read_table, edition.runtime)
        from glovebox_engine.easypass.glance import Glancer

        return Glancer(read_table, edition.runtime)

    def rungs(self, edition: Edition) -> int:
        return 0 if edition.searches else GLANCING_RUNGS

    def coach(self, read_table: ReadTable, edition: Edition) -> Coach:
        if not edition.full:
            from glovebox_engine.easypass.light_coach import LightCoach

            return LightCoach(read_table, edition.runtime)
        from glovebox_engine.easypass.coach import EasyPassCoach

        return EasyPassCoach(read_table, edition.runtime, edition)


ABOUT = _EasyPass(__name__)
