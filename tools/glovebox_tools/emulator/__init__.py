"""An emulated Pico with its buttons and displays, and the suite that runs the built game on it."""
