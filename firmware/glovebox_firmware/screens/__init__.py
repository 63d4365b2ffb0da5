"""Everything that the player sees. Only `base` and `notice` stay in memory."""
