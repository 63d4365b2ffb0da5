"""EasyPass's options, as the new-game screen shows them."""

from __future__ import annotations

from glovebox_engine.phrases import tr, trc

_WAY_IN = "......G.. ...W..G.. ....W.G.. WWWWWWG.. ....W.G.. ...W..G.. ......G.."
_BLUE_CAR = "......... ..BBBB... .BsBssB.. BBBBBBBBW >BBBBBBBB .s#...s#."

# Each one's label, the words for its values unless they are numbers, and its picture.
ROWS: dict[str, tuple[str, tuple[str, ...], str]] = {
    "entry": (tr("Entry"), (trc("entry lane", "any"), trc("entry lane", "own")), _WAY_IN),
    "blues": (tr("Blues"), (), _BLUE_CAR),
}
NOTES = {
    "entry": (tr("Cars enter in any lane"), tr("Each queue has one lane")),
    "blues": (
        tr("Per queue: the full game"),
        tr("Per queue: half as long"),
        tr("Per queue: a short game"),
        tr("Reds only: five minutes"),
    ),
}
