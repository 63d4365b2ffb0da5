"""For the designers of games: checking an added game, studying it for the computer, and playtesting."""
