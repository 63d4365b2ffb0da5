"""CircuitPython's call stack, whose default of 1.5 or 2 KB is too small for the game's imports."""

import re

FILE = "settings.toml"
SIZE = 4096
_KEY = b"CIRCUITPY_PYSTACK_SIZE"
_SETTING = re.compile(rb"^[ \t]*%s[ \t]*=[ \t]*([^\s#]*)" % _KEY, re.MULTILINE)


def raised(settings: bytes) -> bytes:
    """A settings.toml with a stack of at least SIZE, and every other byte as it was."""
    line = b"%s = %d" % (_KEY, SIZE)
    # CircuitPython stops reading at the first [table], so the setting has to come before it.
    found = _SETTING.search(re.split(rb"(?m)^[ \t]*\[", settings)[0])
    if not found:
        return line + b"\n" + settings
    try:
        if int(found[1], 0) >= SIZE:
            return settings
    except ValueError:
        pass
    return settings[: found.start()] + line + settings[found.end() :]
