"""What the beginner's lights can say of a move."""

from typing import Final

SAFE: Final = 0
RISKY: Final = 1
GIFT: Final = 2
