"""Hints, and looking back over a game: who was winning, and why that changed."""
