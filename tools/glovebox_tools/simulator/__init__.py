"""The device on a laptop: a third port, a headless driver for it, and a page that shows it."""
