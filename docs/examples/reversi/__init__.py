"""Reversi, in its usual modern form."""

TITLE = "Reversi"
ID = "Reversi, the Glovebox example"
PITCH = "End with the most discs"
HELP = "Trap a line of your rival's discs between two of yours to turn it. With no such move, you pass."
