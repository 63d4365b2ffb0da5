"""From setting a game up to its result."""
