"""The home menu, the settings and past games."""
