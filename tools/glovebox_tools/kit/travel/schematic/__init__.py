"""The KiCad schematic: its symbols, where they go, and KiCad's own checks of it."""
