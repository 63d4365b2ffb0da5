"""EasyPass's lesson: from the last tile to a red car's run for the edge."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine.easypass.rules import COLOUR, ENTRY, RED, EasyPass, cell_of, source_of, spaces_of
from glovebox_engine.phrases import tr
from glovebox_firmware.screens.steps import FAREWELL, Step

if TYPE_CHECKING:
    from glovebox_engine.game import Game

_TILES = "b2 e2 c4 d4 b6 h6"
# Four blues have left the last queue, so that its red is in front.
_RED_NEXT = _TILES + " c8 f8 q9:a1+2 q9:a3+1 q9:a5+1 q9:a7+1"
_RED_OUT = _RED_NEXT + " q9:a9+1 a9+2 q1:a9+1 c9+4"  # it stands six spaces from the edge

# Large type has no plan, so one page of each of these steps has two forms.
_FACING = (
    (
        tr(
            "P2's colour, purple, shows where the last move came from."
            "|A car drives past a gap that is taken, and past the one that it has just left."
        )
    )
    + "|%s|"
    + tr("Cars cannot pass each other. Enter at a1 and try to go 4. Then go as far as you can.")
)
_QUEUES = "%s|" + (
    tr(
        "Only reds score, so the queue matters. On a green cell, the arrow away from the road "
        "takes another queue's car."
    )
)


def _from_any_queue(game: Game, move: int, wanted: int) -> str:
    same = cell_of(source_of(move)) == cell_of(source_of(wanted)) and spaces_of(move) == spaces_of(wanted)
    return "" if same else tr("Not yet: do the task above")


def _enters_a_blue(game: Game, move: int, wanted: int) -> str:
    assert isinstance(game, EasyPass)
    if source_of(move) < ENTRY:
        return tr("Enter a car from a queue")
    return tr("That is the red's queue") if game.colour(source_of(move)) == RED else ""


def _keeps_red_away(game: Game, move: int, wanted: int) -> str:
    assert isinstance(game, EasyPass)
    after = game.after(move)
    for cell, car in enumerate(after.cars):
        if car & COLOUR == RED and 8 in [step % 9 for step in after.path(cell)]:
            return tr("No! P2 would score the red")
    return ""


STEPS = (
    Step(
        tr(
            "The lights are the road. Cars drive along its five dark lanes, from the green edge to the red. "
            "Gray cars are parked."
            "|You are P1. First the players lay 8 tiles. Each turns a gray car into a gap."
            "|The arrows move the white light, and the screen names its cell: a to i from the green edge, "
            "1 to 9 across the lanes."
        ),
        tr("Go to f8 and press OK"),
        "f8",
        "c8",
        before=_TILES,
    ),
    Step(
        tr(
            "Cars are shared. Each turn you move any one of them 1 to 4 spaces. New cars enter on the "
            "green edge, which counts as a space."
            "|OK picks the car under the white light. Then the arrows set how far, and OK drives. "
            "Buttons 1 to 4 drive it at once."
        ),
        tr("Enter at a5 and go 3"),
        "q5:a5+3",
        "q1:a1+1",
        judge=_from_any_queue,
    ),
    Step(
        tr(
            "You never steer. A car must turn into an empty gap beside it, and cross to the next lane. Its "
            "path is lit in your colour, yellow."
        ),
        tr("The car at a1: go 4"),
        "a1+4",
        "q3:a3+2",
    ),
    Step(
        _FACING
        % tr(
            "So on the screen's plan, a car in a gap or just out of one is an arrow. It points where it "
            "goes next."
        ),
        tr("Enter at a1: try 4, go 3"),
        "q1:a1+3",
        judge=_from_any_queue,
        large=_FACING
        % tr(
            "So in a game, the screen lists each car in a gap or just out of one, with an arrow for "
            "where it goes next."
        ),
    ),
    Step(
        _QUEUES
        % tr(
            "A new position. Cars wait in five queues, beside the plan. Blues are hollow. "
            "The last of each is red, drawn solid."
        ),
        tr("Enter a blue car at a9"),
        "q1:a9+1",
        before=_RED_NEXT,
        cursor="q9:a9+1",
        judge=_enters_a_blue,
        large=_QUEUES
        % tr(
            "A new position. Cars wait in five queues. The last of each is red. "
            "The screen names the colour that would enter."
        ),
    ),
    Step(
        tr(
            "Whoever drives a red car onto the red edge scores it. In this new position a red is out, under "
            "the white light."
            "|If you leave it within 4 spaces of the edge, P2 will score. So leave it further off."
        ),
        tr("Keep the red from P2"),
        "a9+1",
        before=_RED_OUT,
        cursor="e7+1",
        judge=_keeps_red_away,
    ),
    Step(
        tr(
            "Sooner or later someone runs out of safe moves. In this last position, P2 has brought the red "
            "too close. Take it!"
        ),
        tr("Drive the red off"),
        "f9+3",
        before=_RED_OUT + " a9+1 e7+3",
    ),
    Step(
        tr("That is one red for you, and three win. Count the safe moves, and leave your rival none.")
        + FAREWELL
    ),
)
