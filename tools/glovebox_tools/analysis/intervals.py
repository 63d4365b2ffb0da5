"""How sure a figure from a sample is."""

import math

Z_95 = 1.96


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for the chance of winning."""
    spread = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    middle, total = wins + Z_95**2 / 2, games + Z_95**2
    return max(0.0, (middle - spread) / total), min(1.0, (middle + spread) / total)
