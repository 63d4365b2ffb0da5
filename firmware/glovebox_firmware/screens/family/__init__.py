"""For those who share a box: players and cups."""
