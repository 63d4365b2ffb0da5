"""GearIt's options, as the new-game screen shows them."""

from __future__ import annotations

from glovebox_engine.phrases import tr, trc

_BOOK = "......... WWW...WWW W..W.W..W W...W...W W...W...W WWW.W.WWW ...WWW..."
_LOOP = "..ssGss.. .s.....s. s.......s s.......1 s.......s .s.....s. ..sssss.."
_GATE = ".R..s..s. .s..s..s. .s..s..s. .sssssss. .s..s..s. .s..s..s. .s..s..s."
_PASSING = "......... ....a1111 ...a.s..s .aa...... ......... .2222.... .s..s...."
_WHIRL = ".RRRRRR.. R......R. R..RRR..R R.R...R.R R.R.RR..R R..R...R. .R..RRR.."
_CARD = "..WWWWW.. ..WRWRW.. ..RRRRR.. ..RRRRR.. ..WRRRW.. ..WWRWW.. ..WWWWW.."

# Each one's label, the words for its values unless they are numbers, and its picture.
ROWS: dict[str, tuple[str, tuple[str, ...], str]] = {
    "edition": (tr("Edition"), (), _BOOK),
    "laps": (tr("Laps"), (), _LOOP),
    "gearbox": (
        tr("Gearbox"),
        (trc("gearbox", "free"), trc("gearbox", "straights"), trc("gearbox", "sequential")),
        _GATE,
    ),
    "overtake": (tr("Overtake"), (trc("overtake by", "gear"), trc("overtake by", "distance")), _PASSING),
    "spin": (tr("Spin"), (trc("spin", "late"), trc("spin", "instant")), _WHIRL),
    "deck": (tr("Deck"), (trc("deck", "dealt"), trc("deck", "real")), _CARD),
}
NOTES = {
    "edition": (tr("Gear 1 ignores corners"), tr("Gear 1 takes corners too")),
    "laps": (tr("40 cards to a lap"),),
    "gearbox": (tr("Any gear, every turn"), tr("No shift after a corner"), tr("2 steps; 1 after a corner")),
    "overtake": (tr("A higher gear passes"), tr("Get past the leader's card")),
    "spin": (tr("Checked after the drop"), tr("Checked on every card")),
    "deck": (tr("The box deals the cards"), tr("You deal a real pack")),
}
