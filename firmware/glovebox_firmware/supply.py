"""The travel board's cells: how full they are, and what they can still be asked for."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from glovebox_engine.phrases import tr
from glovebox_firmware.saves.store import LOW_POWER, Store

# Millivolts at the gauge, which is behind the fuse and the switch, while the box draws about 200 mA.
FLAT_MV: Final = 3000
WRITE_MV: Final = 2800  # the switch cuts out near 2.4 V, and an erase must be over by then
USB_MV: Final = 4000
# Each kind of cell, in the order of the setting `nimh`: its name, the voltage below which it is low,
# and those above which it has more than 0, 1, 2, 3 and 4 fifths of its charge.
KINDS = (
    (tr("Alkaline"), 3280, (FLAT_MV, 3360, 3580, 3780, 4020)),
    ("NiMH", 3480, (FLAT_MV, 3560, 3650, 3690, 3730)),
)

# Sums of a frame's channel bytes. The limit falls from one to the other as cells go from low to flat.
MOST_LIGHT: Final = 2200
LEAST_LIGHT: Final = 700

WARNINGS = (
    tr("The cells are low, and the lights will grow dimmer. Have three new AA cells ready, or plug in USB."),
    tr("The cells are flat, so the lights are off. Change the cells or plug in USB before saving stops too."),
)

WRITES = ("append", "begin", "remove")  # the methods of a store that touch the flash

_CHECK_SHIFT: Final = 10  # once in 1,024 ms


def light_limit(millivolts: int, nimh: int = 0) -> int:
    """The most that a frame's channel bytes may add up to, on cells at this voltage."""
    if millivolts < FLAT_MV:
        return 0
    low = KINDS[nimh][1]
    return LEAST_LIGHT + (MOST_LIGHT - LEAST_LIGHT) * (min(millivolts, low) - FLAT_MV) // (low - FLAT_MV)


class Supply:
    """Follows the lowest steady voltage since USB was last there.

    Cells rebound when the lights dim, and following them back up would make the lights hunt.
    """

    def __init__(
        self,
        cells: Callable[[], int],
        usb: Callable[[], int],
        power_leds: Callable[[bool], None],
        cut_cells: Callable[[], None] = lambda: None,
    ) -> None:
        """`cells` and `usb` measure millivolts."""
        self.power_leds = power_leds
        self.label = ""
        self.light = 0
        self.notice: tuple[str, str] | None = None  # for the port to take
        self._cells, self._usb, self._cut_cells = cells, usb, cut_cells
        self._steady = self._lowest = 0  # none while on USB
        self._warned = 0  # how many of the warnings apply
        self._checked = -1
        self.check(0)

    def check(self, now: int, nimh: int = 0) -> bool:
        """Measure, if that is due. True if `label` has changed."""
        turn = now >> _CHECK_SHIFT << 1 | nimh  # so that a change of kind shows at once
        if turn == self._checked:
            return False
        self._checked, label = turn, self.label
        cells, usb = self._cells(), self._usb()
        if usb > min(USB_MV, cells):  # a sagging port still feeds a board that has no cells
            self._steady = self._lowest = self._warned = 0
            self.notice, self.label, self.light = None, "USB", MOST_LIGHT
        else:
            self._steady = (3 * self._steady + cells) >> 2 if self._steady else cells
            self._lowest = lowest = min(self._lowest or self._steady, self._steady)
            name, low, fifths = KINDS[nimh]
            self.label = "%s %d%%" % (name, 20 * sum(lowest >= fifth for fifth in fifths))
            self.light = light_limit(lowest, nimh)
            before, self._warned = self._warned, (lowest < low) + (lowest < FLAT_MV)
            if self._warned > before:
                self.notice = tr("Battery"), WARNINGS[self._warned - 1]
        return self.label != label

    def switch_off(self) -> None:
        """On USB this does nothing, or pulling the plug later would cut the power without warning."""
        if self._lowest:
            self._cut_cells()

    def may_write(self) -> bool:
        return max(self._cells(), self._usb()) >= WRITE_MV


class GuardedStore:
    """A store that refuses any write that the cells might not see through."""

    def __init__(self, store: Store, supply: Supply) -> None:
        self._store, self._supply = store, supply

    def __getattr__(self, name: str) -> object:
        if name in WRITES and not self._supply.may_write():
            raise OSError(LOW_POWER)
        return getattr(self._store, name)
