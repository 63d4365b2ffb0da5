"""The track on the OLED: a row of playing cards, on pages 1 and 2, with the cars' names under them."""

from __future__ import annotations

from typing import Final

from glovebox_engine.gearit.rules import face, points
from glovebox_engine.phrases import tr
from glovebox_firmware.draw.oled import Oled, columns
from glovebox_firmware.draw.symbols import CLUB, DIAMOND, FLAG, HEART, SPADE

# What a slot can hold besides a card move.
NO_CARD: Final = 0
FACE_DOWN: Final = 1
START: Final = 2
FINISH: Final = 3

SLOTS: Final = 7
WIDTH: Final = 17
PITCH: Final = 18
_INSIDE: Final = 0xFFFE
_EDGES: Final = 0x10001
_SUITS = {"C": CLUB, "D": DIAMOND, "H": HEART, "S": SPADE, "": ""}


def name(card: int) -> str:
    rank, suit = face(card)
    return tr("straight") if rank == "-" else rank + _SUITS[suit]


def draw(oled: Oled, slot: int, card: int, width: int = WIDTH) -> None:
    """A card is narrower while it turns over. Its bottom edge is on page 3, for `draw_under` to draw."""
    x = 1 + slot * PITCH
    if not oled.changed(1, x, (card, width)):
        return
    strips = _picture(card)
    if width < WIDTH:
        margin = [0] * ((WIDTH - width) // 2)
        strips = margin + [strips[at * (WIDTH - 1) // (width - 1)] for at in range(width)] + margin
    oled.put(1, x, bytes([strip << 1 & 255 for strip in strips]))
    oled.put(2, x, bytes([strip >> 7 & 255 for strip in strips]))


def draw_under(oled: Oled, cards: list[int], labels: list[tuple[int, str]], owed: range) -> None:
    """The cards' bottom edges; each label under its slot; and a dotted line under the slots still owed."""
    edged = [card not in (NO_CARD, START, FINISH) for card in cards]
    if not oled.changed(3, 0, (edged, labels, owed)):
        return
    row = bytearray(128)
    for slot in range(SLOTS):
        if edged[slot]:
            row[1 + slot * PITCH : (slot + 1) * PITCH] = b"\1" + b"\2" * (WIDTH - 2) + b"\1"
        if slot in owed:
            for x in range(2 + slot * PITCH, (slot + 1) * PITCH, 3):
                row[x] |= 0x20
    for slot, label in labels:
        strip = columns(oled.named(label, 2 * PITCH if " " in label else PITCH - 2))
        left = max(0, min(128 - len(strip), slot * PITCH + 10 - len(strip) // 2))
        kept = 1 if any([column & 1 for column in strip]) else 3  # an accent takes the place of the edge
        for at, column in enumerate(strip):
            row[left + at] = row[left + at] & kept | column << 1 & 255
    oled.put(3, 0, row)


def _picture(card: int) -> list[int]:
    """A slot's columns. A corner is light, to stand out, and shows its points."""
    strips = [0] * WIDTH
    if card in (START, FINISH):
        _write(strips, 6, 3, FLAG)
    if card in (NO_CARD, START, FINISH):
        return strips
    fill = 0
    if card == FACE_DOWN:
        strips = [0x1110 >> (x & 2) & 0x3FF8 if x & 1 and 2 < x < WIDTH - 3 else 0 for x in range(WIDTH)]
    elif points(card):
        fill = _INSIDE
        _write(strips, 2, 0, name(card))
        _write(strips, 4, 8, "+%d" % points(card))
    elif face(card)[1]:
        _write(strips, 2, 1, face(card)[0])
        _write(strips, 8, 7, _SUITS[face(card)[1]])
    else:
        _write(strips, 3, 5, "+0")
    strips = [strip ^ fill | _EDGES for strip in strips]
    strips[0] = strips[-1] = _INSIDE
    return strips


def _write(strips: list[int], x: int, y: int, text: str) -> None:
    for at, column in enumerate(columns(text)[: WIDTH - x]):
        strips[x + at] |= column << y
