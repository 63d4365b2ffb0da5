"""The two at a table, by name and in their own colours. A game between guests has no cast.

Screens and games write P1 and P2, and the OLED puts as much of each name there as fits.
"""

from __future__ import annotations

from glovebox_firmware.draw.oled import columns


class Cast:
    def __init__(self, names: tuple[str, str], own: list[bytes], colours: tuple[bytes, bytes]) -> None:
        self.names = names
        self.own = own  # each one's colour, picture and help, as `saves.players` has them; none for a guest
        self.colours = colours  # for `palette`: the usual set's, and the colour-blind set's

    def named(self, text: str, room: int = 0) -> str:
        """With the longest form of the names that fits this many columns, or with 0 the whole names."""
        if "P1" not in text and "P2" not in text:
            return text
        one, two = self.names
        for size in (8, 5, 4, 3, 2):
            first, second = one[:size], two[:size]
            if first == second and one != two:  # as Grandpa and Granny are, which then become Grd and Grn
                at = [at for at in range(8) if one[at : at + 1] != two[at : at + 1]][0]
                first, second = first[:-1] + one[at : at + 1], second[:-1] + two[at : at + 1]
            found = first.join([piece.replace("P2", second) for piece in text.split("P1")])
            if not room or len(columns(found)) <= room:
                return found
        return text if len(columns(text)) <= room else self.named(text)
