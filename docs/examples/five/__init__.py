"""Five in a line, or gomoku, on nine rows of nine."""

TITLE = "Five"
ID = "Five in a line, the Glovebox example"
PITCH = "Get five in a line"
HELP = "Take turns to claim an empty square. Five or more in a line win: across, down or on a slant."
