"""Matches between levels, simple players and other programs, in EasyPass or in an added game."""
