"""The screen's pictures as words, for a screen reader."""

from glovebox_engine.phrases import tr, trc
from glovebox_firmware.draw import symbols

_WORDS = (
    (symbols.ARROWS, trc("symbol", "arrows")),
    (symbols.UP_DOWN, tr("up and down")),
    (symbols.LEFT_RIGHT, tr("left and right")),
    (symbols.UP, trc("symbol", "up")),
    (symbols.RIGHT, trc("symbol", "right")),
    (symbols.DOWN, trc("symbol", "down")),
    (symbols.LEFT, trc("symbol", "left")),
    (symbols.FLAG, trc("symbol", "flag")),
    (symbols.TICK, trc("symbol", "done")),
    (symbols.RED_CAR, trc("symbol", "red")),
    (symbols.BLUE_CAR, trc("symbol", "blue")),
    (symbols.CLUB, tr("of clubs")),
    (symbols.DIAMOND, tr("of diamonds")),
    (symbols.HEART, tr("of hearts")),
    (symbols.SPADE, tr("of spades")),
)


def spoken(line: str) -> str:
    if line.startswith(symbols.TO_RIGHT):  # a menu's pointer
        line = tr("Selected: %s") % line
    line = " ".join([_counted(word) for word in line.split(" ")])
    for symbol, word in _WORDS:
        line = line.replace(symbol, f" {word} ")
    return " ".join("".join([letter if letter >= " " else " " for letter in line]).split())


def _counted(word: str) -> str:
    """A row of pips, such as a score, as a number."""
    full, empty = word.count(symbols.FULL), word.count(symbols.EMPTY)
    rest = word.replace(symbols.FULL, "").replace(symbols.EMPTY, "")
    return rest + " " + tr("%d of %d") % (full, full + empty) if full + empty else word
