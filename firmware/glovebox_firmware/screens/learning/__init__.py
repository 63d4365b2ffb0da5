"""Lessons, puzzles and demonstrations."""
