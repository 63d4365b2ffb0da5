"""For whoever built the box: first power-on, set-up and the self-test."""
