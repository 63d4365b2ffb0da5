"""The shell. These modules are what every screen and every game's view is built from.

Each folder holds the screens for one purpose.
"""
