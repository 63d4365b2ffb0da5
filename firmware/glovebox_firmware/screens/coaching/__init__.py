"""The coach's screens: hints, the guard, looking back and learning from mistakes."""
