"""Getting the game onto a chip."""
