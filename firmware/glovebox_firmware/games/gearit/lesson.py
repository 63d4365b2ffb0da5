"""GearIt's lesson: one short race."""

from glovebox_engine.phrases import tr
from glovebox_firmware.screens.steps import FAREWELL, Step

STEPS = (
    Step(
        tr(
            "You are P1, in a race through 40 cards. Each turn you pick a gear from 1 to 6, and drive that "
            "many cards."
            "|Both cars drive the same cards, as a track. On the lights, they go round the edge from the "
            "green light. You are yellow."
        ),
        tr("Pick gear 3"),
        "g3",
        "g3 7C 8D 9S",
    ),
    Step(
        tr(
            "J, Q and K are corners. They push your car wide: its line goes up by 1, 2 or 3."
            "|After your drive, the line drops by 3. If it is still over 6, you spin and lose."
            "|On the lights, your line is the column of your colour. The red mark at its top is 7."
        ),
        tr("Pick gear 4"),
        "g4",
        "g2 QS JD KC 2C",
    ),
    Step(
        tr(
            "P2 was slower, and is 2 cards behind. It must drive those too next turn. One is a king, so "
            "+3 is due: gray on its column."
            "|Your line is high. First gear is slow, but ignores corners."
        ),
        tr("Pick gear 1"),
        "g1",
        "g3 JH 8C 9C g2",
    ),
    Step(
        tr(
            "A higher gear overtakes, so P2 leads. Both pick, then both drive, the leader first. "
            "P2 has picked 2. Overtake it!"
        ),
        tr("Pick gear 4"),
        "g4",
        "10C JS 3C QD",
    ),
    Step(
        tr("In a race, the screen counts the corners left in the deck. 3K is three kings, so take care."),
        tr("Pick gear 2"),
        "g2",
        "g6 4C 5C KH 6C KD QH",
    ),
    Step(
        tr(
            "P2 had +2 due, took gear 6, and met two kings and a queen. It spun, so you win!"
            "|If nobody spins, the first car to card 40 wins."
        )
        + FAREWELL
    ),
)
