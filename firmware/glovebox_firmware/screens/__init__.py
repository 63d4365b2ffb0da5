"""Everything that the player sees. Only `base`, `menu`, `notice` and `home` stay in memory."""
