"""Settings, games and the tally, kept through power cuts."""
