"""Pig, a traditional dice game."""

TITLE = "Pig"
ID = "Pig, the Glovebox example"
PITCH = "Roll on, or bank it"
HELP = "Roll as often as you dare, then hold to bank the total. A 1 loses it. First to the goal wins."
FIRST_CARD = 2
