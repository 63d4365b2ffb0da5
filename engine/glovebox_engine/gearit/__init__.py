"""GearIt, a race through a deck of cards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine.description import Description

if TYPE_CHECKING:
    from glovebox_engine.coach import Coach
    from glovebox_engine.description import Advice, Puzzles, ReadTable
    from glovebox_engine.edition import Edition
    from glovebox_engine.game import Game
    from glovebox_engine.gearit.rules import GearIt
    from glovebox_engine.notation import Notation
    from glovebox_engine.opponent import Opponent


class _GearIt(Description):
    TITLE = "GearIt"
    ID = 0
    GRADER = __name__ + ".grade"
    COACH_PARTS = ("hands", "risk", "odds", "faults")
    PITCH = "A race through 40 cards"
    PICTURE = "......... ......... ..1111... .1s1ss1.. 11111111W >11111111 .s#...s#. ......... ##.##.##."
    FIRST_CARD = 8
    STORED_OPTIONS = (bytes(6),) * 2

    def rules(self) -> type[Game]:
        from glovebox_engine.gearit.rules import GearIt

        return GearIt

    def notation(self) -> Notation:
        from glovebox_engine.gearit.notation import NOTATION

        return NOTATION

    def most_moves(self, game: GearIt) -> int:
        return 3 * game.length  # every card, and two gears before each

    def screens(self) -> str:
        return "glovebox_firmware.games.gearit"

    def puzzles(self) -> Puzzles:
        from glovebox_engine.gearit import puzzles

        return puzzles

    def advice(self) -> Advice:
        from glovebox_engine.gearit import advice

        return advice

    def opponent(self, read_table: ReadTable, edition: Edition) -> Opponent:
        from glovebox_engine.gearit.opponent import Racer

        return Racer(read_table, edition.runtime)

    def coach(self, read_table: ReadTable, edition: Edition) -> Coach:
        from glovebox_engine.gearit.coach import GearItCoach

        return GearItCoach(read_table, edition.runtime, edition.full)


ABOUT = _GearIt(__name__)
