"""What a board maker needs, in JLCPCB's formats, and what the order should cost."""

import csv
import io
import zipfile
from collections.abc import Iterable, Mapping, Sequence

from glovebox_tools.kit.travel import parts, turns
from glovebox_tools.kit.travel.board import Board, Footprint

BOARDS = 5
# US dollars. The first three are JLCPCB's published fees for economic assembly; the rest are estimates.
SET_UP, STENCIL, JOINT = 8.00, 1.50, 0.0017
REEL, BARE_BOARDS, POSTAGE = 3.00, 16.00, 25.00
SPARES = 1.1  # the assembler bills for parts that its machines drop


def fitted(board: Board) -> dict[parts.Part, list[Footprint]]:
    """What the factory fits, by kind."""
    return {each.part: board.of(each.part) for each in board.footprints.values() if each.part.lcsc}


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def parts_list(board: Board) -> bytes:
    rows = [("Comment", "Designator", "Footprint", "LCSC Part #", "Manufacturer", "Manufacturer Part")]
    for part, placed in fitted(board).items():
        refs = ",".join(each.ref for each in placed)
        rows.append((part.value, refs, part.footprint.partition(":")[2], part.lcsc, part.maker, part.number))
    return _csv(rows)


def placements(board: Board) -> bytes:
    """From the bottom left corner with y running up, as the Gerbers are."""
    bottom = max(y for _, y in board.outline)
    rows = [("Designator", "Mid X", "Mid Y", "Layer", "Rotation")]
    for each in board.footprints.values():
        if each.part.lcsc:
            (x, y), side = turns.centre(each), "Bottom" if each.back else "Top"
            rows.append((each.ref, f"{x:.3f}mm", f"{bottom - y:.3f}mm", side, str(turns.turn(each))))
    return _csv(rows)


def zipped(plots: Mapping[str, str]) -> bytes:
    """With no dates, so that the same plots make the same file."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name, text in plots.items():
            opened.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def costs(board: Board) -> dict[str, float]:
    kinds = fitted(board)
    joints = BOARDS * sum(len(each.pads) for placed in kinds.values() for each in placed)
    reels = sum(part.extended for part in kinds)
    return {
        f"{BOARDS} bare boards": BARE_BOARDS,
        "Set-up and stencil": SET_UP + STENCIL,
        f"Loading {reels} reels of extended parts": reels * REEL,
        f"Soldering {joints} joints": joints * JOINT,
        "Parts": BOARDS * SPARES * sum(part.usd * len(placed) for part, placed in kinds.items()),
        "Postage by courier": POSTAGE,
    }
