"""The chance of a spin in the coming turn."""

from __future__ import annotations

from typing import Final

from glovebox_engine.gearit.hands import count, hands, pack
from glovebox_engine.gearit.rules import DROP, LIMIT, GearIt, points

ANY: Final = 18  # no six cards are worth more


def drive(game: GearIt, car: int, gear: int) -> tuple[int, int, int]:
    """A car's coming drive: (where it ends, new cards on it, the most points on those that it survives)."""
    at = game.position[car]
    end = min((game.drawn if game.options["overtake"] == "gear" else at) + gear, game.length)
    room = (LIMIT if game.instant else LIMIT + DROP) - game.line[car]
    for card in game.track[at : min(end, game.drawn)]:
        room -= points(card)
    return end, max(0, end - game.drawn), ANY if gear == game.safe_gear else room


def spin_risk(game: GearIt, gear: int) -> int:
    """The percent chance that the car to move spins this turn in `gear`: 0 and 100 only when certain.

    The trailer cannot spin once the leader has spun or finished, so those hands count as safe for it.
    """
    car = game.to_move - 1
    _, cards, room = drive(game, car, gear)
    lead_cards, lead_room = 0, ANY
    if car != game.leader:
        end, lead_cards, lead_room = drive(game, game.leader, game.gear[game.leader])
        if end == game.length:
            return 0
    deck = pack(game.left)
    first, more = min(cards, lead_cards), abs(cards - lead_cards)
    after = sum(game.left) - first
    seconds = count(after if after >= 0 else 40 + after, more)
    spins = 0
    for ways, taken, _, rest in hands(deck, first, lead_room):
        if cards > lead_cards:
            spins += ways * (seconds - _within(rest, more, room - taken) if room < ANY else 0)
        elif taken > room:
            spins += ways * (_within(rest, more, lead_room - taken) if more else 1)
    total = count(sum(game.left), first) * seconds
    if spins in (0, total):
        return 100 if spins else 0
    shift = 6 if total >> 22 else 0  # keeps the product below 2**30
    return min(99, max(1, ((spins >> shift) * 200 // (total >> shift) + 1) >> 1))


def leader_risk(game: GearIt) -> int:
    """With the trailer to shift, the percent chance that the leader spins in the gear that it has taken."""
    earlier = game.copy()
    earlier.to_move = game.leader + 1
    return spin_risk(earlier, game.gear[game.leader])


def _within(deck: int, size: int, most: int) -> int:
    found = 0
    for hand in hands(deck, size, most):
        found += hand[0]
    return found
