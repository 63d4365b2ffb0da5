"""The steps of `glovebox kit` that write the travel build's files. One whose check fails writes nothing."""

import shutil
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from glovebox_tools.errors import UserError
from glovebox_tools.kit.travel import board, kicad, order, placement
from glovebox_tools.kit.travel.case import assembly
from glovebox_tools.kit.travel.schematic import eeschema, project, symbols

BOARD = "pcb/glovebox.kicad_pcb"


def lacking(step: str, folder: Path) -> str:
    """What a step needs and has not got."""
    if step in ("board", "schematic", "parts-page") and not shutil.which("pcbnew"):
        return "KiCad 6 (Debian's kicad and kicad-footprints)"
    if step != "board" and not (folder / BOARD).is_file():
        return f"{folder / BOARD} (made by --only board)"
    if step == "schematic" and not (all(map(shutil.which, eeschema.PROGRAMS)) and symbols.LIBRARY.is_dir()):
        return "Debian's kicad-symbols, xvfb, xdotool and xclip"
    if step == "schematic" and not eeschema.KIAUTO.is_file():
        return "KiAuto (pip install '.[kit]')"
    if step == "parts-page" and not find_spec("InteractiveHtmlBom"):
        return "InteractiveHtmlBom (pip install --no-deps interactivehtmlbom==2.12.0)"
    if step == "travel-renders" and not find_spec("mitsuba"):
        return "Mitsuba (pip install '.[renders]')"
    return ""


def read_board(folder: Path) -> board.Board:
    return board.read(folder / BOARD)


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)


def papers(laid_out: board.Board) -> dict[str, bytes]:
    """All that follows from the board without KiCad."""
    return {
        **{f"bom{each.suffix}.csv": order.parts_list(laid_out, each) for each in order.SERVICES},
        **{f"cpl{each.suffix}.csv": order.placements(laid_out, each) for each in order.SERVICES},
        "placement.svg": placement.picture(laid_out).svg().encode(),
    }


def write_board(folder: Path) -> str:
    target = folder / BOARD
    with TemporaryDirectory() as scratch:
        draft = Path(scratch, target.name)
        kicad.build(draft)
        if found := kicad.violations(draft):
            raise UserError(f"the board breaks {len(found)} design rules, so it was not written: {found[0]}.")
        files = {path.name: path.read_bytes() for path in (draft, draft.with_suffix(".kicad_pro"))}
        files["gerbers.zip"] = order.zipped(kicad.plots(draft))
        _write(target.parent, files | papers(board.read(draft)))
    return f"Wrote the board and its order files in {target.parent}: no design rule broken."


def write_schematic(folder: Path) -> str:
    target, files = (folder / BOARD).parent, project.files(kicad.stamp())
    with TemporaryDirectory() as scratch:
        draft = Path(scratch)
        _write(draft, files)
        if found := eeschema.violations(draft):
            raise UserError(
                f"the schematic breaks {len(found)} electrical rules, so it was not written: {found[0]}."
            )
        _write(target, files | {"schematic.svg": eeschema.picture(draft)})
    return f"Wrote the schematic in {target}: no electrical rule broken."


def write_parts_page(folder: Path) -> str:
    page = (folder / BOARD).with_name("parts.html")
    page.write_bytes(kicad.parts_page(folder / BOARD))
    return f"Wrote {page}."


def write_case(folder: Path) -> str:
    if faults := assembly.faults(read_board(folder)):
        raise UserError(f"the travel case fails its checks, so no STL was changed: {'; '.join(faults)}.")
    _write(folder / "travel", {f"{name}.stl": assembly.stl(name) for name in assembly.printed()})
    return f"Wrote the STLs in {folder / 'travel'}: watertight, no supports, no collisions."


def write_renders(folder: Path) -> str:
    from glovebox_tools.kit.travel import render  # Mitsuba is an extra of its own

    laid_out, pictures = read_board(folder), folder / "travel" / "pictures"
    pictures.mkdir(parents=True, exist_ok=True)
    for name, view in tqdm(render.VIEWS.items(), "Pictures", unit="view", disable=None):
        render.picture(laid_out, view).save(pictures / f"{name}.jpg", quality=88, subsampling=0)
    return f"Wrote the travel case's pictures in {pictures}."


STEPS = {
    "board": write_board,
    "schematic": write_schematic,
    "parts-page": write_parts_page,
    "travel-case": write_case,
    "travel-renders": write_renders,
}
