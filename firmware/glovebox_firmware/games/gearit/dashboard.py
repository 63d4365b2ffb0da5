"""A race on the OLED."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine.gearit.rules import LAP, LIMIT
from glovebox_engine.phrases import tr, trc, trn
from glovebox_firmware.draw.symbols import LEFT, RIGHT
from glovebox_firmware.games.gearit import cards

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.games.gearit.race import Race


def draw_track(oled: Oled, race: Race) -> None:
    """Pages 1 to 3: the cards, and each car under the last one that it drove."""
    game, start = race.game, race.start
    row = []
    for at in range(start, start + cards.SLOTS):
        if at < 0 or at >= game.length:
            card = cards.START if at < 0 else cards.FINISH if at == game.length else cards.NO_CARD
        else:
            card = game.track[at] if at < race.drawn else cards.FACE_DOWN
        cards.draw(oled, at - start, card, at == race.turned and race.turning or cards.WIDTH)
        row.append(card)
    lead, trail = [race.position[car] - 1 - start for car in (race.leader, 1 - race.leader)]
    front, back = "P%d" % (race.leader + 1), "P%d" % (2 - race.leader)
    if lead == trail or lead < 0 or trail < 0 == lead:
        labels = [(max(0, lead), "%s%s %s" % (LEFT * (trail < 0), back, front))]
    else:
        labels = [(trail, LEFT * (trail < 0) + back), (lead, front + RIGHT * (lead >= cards.SLOTS))]
    cards.draw_under(oled, row, labels, range(trail + 1, lead))


def draw_cars(oled: Oled, race: Race) -> None:
    """Pages 4 to 6: each car's gear, line and place, and what is left of the deck."""
    for car in (0, 1):
        oled.text(4 + car, "P%d" % (car + 1), "", False, 0, 13)  # column 13 parts a name from the gear
        oled.text(4 + car, gear_words(race, car), "", car == race.picking, 14, 34)
        oled.text(4 + car, tr("line %d") % race.line[car], "", race.line[car] > LIMIT, 49, 35)
        oled.text(4 + car, "", _place(race, car), False, 84, 44)
    laps = race.game.length // LAP
    lap = tr("Lap %d/%d") % (min(race.game.drawn // LAP + 1, laps), laps) if laps > 1 else ""
    left = sum(race.game.left)
    words = tr("%d left: %s") if lap else trn("%d card left: %s", "%d cards left: %s", left)
    oled.text(6, words % (left, corners(race)), lap)


def draw_large(oled: Oled, race: Race, car: int) -> None:
    """Pages 2 to 6: this car's line, and what its choice turns on most."""
    other, owed = 1 - car, race.owed(car)
    oled.headline(
        2, tr("Line %d +%d due") % (race.line[car], owed) if owed else tr("Line %d") % race.line[car]
    )
    left = sum(race.game.left)
    gap = race.position[car] - race.position[other]
    place = (tr("%d ahead") if gap > 0 else tr("%d behind")) % abs(gap) if gap else _place(race, car)
    if race.shifted[other]:
        oled.headline(4, "P%d %s" % (other + 1, gear_words(race, other)))
        oled.text(6, tr("%s in %d") % (corners(race), left), place)
    else:
        oled.headline(4, corners(race))
        oled.text(6, trn("in %d card left", "in %d cards left", left) % left, place)


def gear_words(race: Race, car: int) -> str:
    gear = race.gear[car]
    if car == race.picking:
        return trc("short", "gear %d?") % gear
    return (
        tr("neutral") if not gear else (trc("short", "gear %d") if race.shifted[car] else tr("was %d")) % gear
    )


def corners(race: Race) -> str:
    left = race.game.left
    return " ".join(["%d%s" % (left[kind], " JQK"[kind]) for kind in (1, 2, 3) if left[kind]]) or tr("no JQK")


def _place(race: Race, car: int) -> str:
    if race.spun == car:
        return tr("spun")
    if car == race.leader:
        gap = race.position[car] - race.position[1 - car]
        return tr("%d ahead") % gap if gap else tr("leads")
    owed = race.owed(car)
    return tr("+%d due") % owed if owed else tr("trails")
