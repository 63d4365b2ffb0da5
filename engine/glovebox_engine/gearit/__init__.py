"""GearIt, by Mark Ainsworth: two cars race through a deck of cards."""
