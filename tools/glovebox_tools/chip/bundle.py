"""Packs MicroPython's modules into the one file that the firmware's `micropython_bundle` reads."""

import struct
from binascii import crc32
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from glovebox_firmware.loop.loader import REGROUPED
from glovebox_firmware.ports import micropython_bundle
from glovebox_firmware.ports.micropython_bundle import ROOT, SLOT, SLOT_SIZE, SLOTS
from glovebox_tools.chip.strip import strip
from glovebox_tools.errors import UserError

FILE = "glovebox_firmware/modules.bin"
INDEX_SIZE = SLOTS * SLOT_SIZE
_READER = "glovebox_firmware/micropython_bundle.py"  # outside ports/, since a folder takes two blocks
_READER_SOURCE = "glovebox_firmware/ports/micropython_bundle.py"
# Each package keeps a real `__init__`, which points it into the bundle, so a plain `import` needs no help.
_PREAMBLES = {
    "glovebox_engine": f"import glovebox_firmware; __path__ = '{ROOT}/engine'",
    "glovebox_firmware": (
        f"from .micropython_bundle import mount; mount(__path__ + '/{PurePosixPath(FILE).name}'); "
        f"__path__ = '{ROOT}/firmware'"
    ),
}
_FINDS_REGROUPED = f"; __import__('sys').path.append('{ROOT}')"


def rearranged(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Source files by the paths that the board will import them from, with what leads it to those."""
    moved = {_mounted(name): content for name, content in files.items() if name != _READER_SOURCE}
    reader = Path(micropython_bundle.__file__).read_text(encoding="utf-8")
    moved[_READER] = strip(reader, "micropython").encode()
    preambles = dict(_PREAMBLES)
    if any(name.startswith(f"{REGROUPED}/") for name in files):
        preambles["glovebox_firmware"] += _FINDS_REGROUPED
    for package, preamble in preambles.items():
        # The preamble takes the docstring's line, so the other lines keep their numbers.
        own = moved.get(f"{package}/__init__.py", b"").removeprefix(b"\n")
        moved[f"{package}/__init__.py"] = preamble.encode() + b"\n" + own
    return moved


def packed(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The same files, with the bundle in place of those that are under its mount point."""
    loose = {name: content for name, content in files.items() if not name.startswith(ROOT)}
    members = {name.removeprefix(ROOT): files[name] or b"\n" for name in sorted(files.keys() - loose)}
    folders = sorted({str(folder) for name in members for folder in PurePosixPath(name).parents})
    entries = {crc32(name.encode()): data for name, data in (dict.fromkeys(folders, b"") | members).items()}
    if not len(members) + len(folders) == len(entries) < SLOTS:
        raise UserError("the bundle cannot index these modules: they are too many, or two names share a CRC.")
    slots, start = [b""] * SLOTS, INDEX_SIZE
    for crc, content in entries.items():
        slot = crc % SLOTS
        while slots[slot]:
            slot = (slot + 1) % SLOTS
        slots[slot] = struct.pack(SLOT, crc, start, len(content))
        start += len(content)
    index = b"".join(slot or bytes(SLOT_SIZE) for slot in slots)
    return loose | {FILE: index + b"".join(entries.values())}


def spans(bundle: bytes, size: int) -> list[tuple[int, int]]:
    """The start and length of each module, in order, from the beginning of a bundle that has this size.

    The bundle may be damaged, so whatever overlaps another module or the end is left out.
    """
    index = bundle[:INDEX_SIZE].ljust(INDEX_SIZE, b"\0")
    found, end = [], INDEX_SIZE
    for start, length in sorted(slot[1:] for slot in struct.iter_unpack(SLOT, index)):
        if end <= start < start + length <= size:
            found.append((start, length))
            end = start + length
    return found


def _mounted(name: str) -> str:
    """Such as /glovebox/firmware/app.py. The chip keeps each such name for good, so they are short."""
    package, _, inside = name.partition("/")
    if package == REGROUPED:
        return f"{ROOT}/{name}"
    if package in _PREAMBLES and inside.endswith(".py") and inside != "__init__.py":
        return f"{ROOT}/{package.removeprefix('glovebox_')}/{inside}"
    return name
