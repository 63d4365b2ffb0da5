"""What a board maker needs, in JLCPCB's formats, and what the order should cost."""

import csv
import io
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from glovebox_tools.kit.travel import parts, turns
from glovebox_tools.kit.travel.board import Board, Footprint

BOARDS = 5
# US dollars. The joints' fees and the labour are JLCPCB's published ones; the rest are estimates.
JOINT, HAND_JOINT, HAND_LABOUR, POSTAGE = 0.0017, 0.0173, 3.50, 25.00
SPARES = 1.1  # the assembler bills for parts that its machines drop


@dataclass(frozen=True)
class Service:
    name: str
    suffix: str  # of its files' names
    fits_back: bool
    bare_boards: float
    set_up: float  # with the stencil, and any fixture
    reels: tuple[float, float]  # to load a basic part, and an extended one


# Parts on both sides need the standard service, which sets up each side and wants rails and a fixture.
SERVICES = (
    Service("All fitted", "", True, 20.00, 2 * 25.00 + 7.86 + 15.00, (1.50, 1.50)),
    Service("You solder the back", "-front", False, 16.00, 8.00 + 1.50, (0, 3.00)),
)


def fitted(board: Board, service: Service) -> dict[parts.Part, list[Footprint]]:
    """What the factory fits, by kind."""
    wanted = (each for each in board.footprints.values() if service.fits_back or not each.back)
    return {each.part: board.of(each.part) for each in wanted if each.part.lcsc}


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def parts_list(board: Board, service: Service) -> bytes:
    rows = [("Comment", "Designator", "Footprint", "LCSC Part #", "Manufacturer", "Manufacturer Part")]
    for part, placed in fitted(board, service).items():
        refs = ",".join(each.ref for each in placed)
        rows.append((part.value, refs, part.footprint.partition(":")[2], part.lcsc, part.maker, part.number))
    return _csv(rows)


def placements(board: Board, service: Service) -> bytes:
    """From the bottom left corner with y running up, as the Gerbers are."""
    bottom, kinds = max(y for _, y in board.outline), fitted(board, service)
    rows = [("Designator", "Mid X", "Mid Y", "Layer", "Rotation")]
    for each in board.footprints.values():
        if each.part in kinds:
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


def costs(board: Board, service: Service) -> dict[str, float]:
    kinds = fitted(board, service)
    pads = [pad for placed in kinds.values() for each in placed for pad in each.pads]
    soldering = BOARDS * sum(HAND_JOINT if pad.drill else JOINT for pad in pads)
    return {
        f"{BOARDS} bare boards": service.bare_boards,
        "Set-up, stencil and fixture": service.set_up,
        "Loading the reels": sum(service.reels[part.extended] for part in kinds),
        "Soldering": soldering + HAND_LABOUR * service.fits_back,
        "Parts": BOARDS * SPARES * sum(part.usd * len(placed) for part, placed in kinds.items()),
        "Postage by courier": POSTAGE,
    }
