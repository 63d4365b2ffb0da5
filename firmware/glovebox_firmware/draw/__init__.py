"""The two frames that screens draw into, with our own glyphs and colours."""
