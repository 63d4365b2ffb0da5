"""The parts of the app's loop: presses, the way between screens, dropping modules, and sending pictures."""
