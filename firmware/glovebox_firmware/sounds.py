"""What a screen or a view can say has happened. `loop/voice.py` decides how each sounds.

Of two that happen at once, the one with the higher number is heard.
"""

from typing import Final

MOVE: Final = 1  # any move, in a game that names nothing better
CARD: Final = 2
DRIVE: Final = 3
ENGINE: Final = 3  # plus the gear, from 1 to 6
TURN: Final = 10  # it is a person's, after the computer's
REFUSAL: Final = 11
SKID: Final = 12
SCORE: Final = 13
FLAG: Final = 14
TEST: Final = 15  # for a maker who is checking the buzzer
