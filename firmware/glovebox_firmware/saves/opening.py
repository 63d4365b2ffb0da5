"""What the saves hold at power-on. The code for damage is loaded only if there is some."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_firmware.saves import reader
from glovebox_firmware.saves.log import Contents

if TYPE_CHECKING:
    from glovebox_firmware.saves.store import Store


def open_saves(store: Store) -> tuple[Contents, str, int, bytes, bool]:
    """What `recover.load` gives, and whether anything may be written."""
    for newest in store.spans():
        sound = reader.load(newest)
        if sound:
            found = sound[0], "", sound[1], b"", True
        else:
            from glovebox_firmware.saves import recover

            mended = recover.load(store)
            found = mended + (mended[1] != recover.NEWER,)
        numbers = store.numbers()
        if numbers and numbers[0] > 1:
            found[0].dropped_below(reader.first_number(next(store.spans(numbers[0]))))
        return found
    return Contents(), "", -1, b"", True
