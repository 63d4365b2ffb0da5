"""The schematic's files: the main sheet, the matrix's sheet, and the library of our own symbols."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import sexpdata
from sexpdata import Symbol

from glovebox_tools.kit.travel import circuit, layout
from glovebox_tools.kit.travel.board import Node
from glovebox_tools.kit.travel.schematic import arrangement, symbols
from glovebox_tools.kit.travel.schematic.sheet import Sheet, identity
from glovebox_tools.kit.travel.schematic.symbols import node

MAIN, MATRIX = "glovebox", "matrix"


def path_of(ref: str) -> str:
    """By this, KiCad knows a footprint on the board and its symbol for the same part."""
    on_main = any(ref in block.places for block in arrangement.BLOCKS)
    return ("" if on_main else f"/{identity(MATRIX)}") + f"/{identity(ref)}"


def _main(matrix: Sheet) -> Sheet:
    sheet, components = Sheet(MAIN, 1), {each.ref: each for each in circuit.components()}
    for block in arrangement.BLOCKS:
        sheet.frame(block.corner, block.opposite, block.title, block.note)
        for ref, (origin, pose) in block.places.items():
            sheet.place(components[ref], origin, pose)
        for steps in block.wires:
            sheet.wire(steps)
    sheet.refer_to(matrix, arrangement.MATRIX_AT, arrangement.MATRIX_SIZE)
    return sheet


def _matrix() -> Sheet:
    sheet, pairs = Sheet(MATRIX, 1001), list(zip(circuit.leds(), circuit.led_capacitors(), strict=True))
    note = "Each line is a row of the board. On the board the chain turns back at the end of every row."
    sheet.frame(6 + 6j, 228 + 147j, "The matrix", note)
    for row in range(9):
        line, y = pairs[9 * row : 9 * row + 9], 19 + 15 * row
        rail = [f"16,{y - 6} <"]
        for column, (led, capacitor) in enumerate(line):
            x = 22 + 23 * column
            sheet.place(led, complex(x, y), "plain")
            sheet.place(capacitor, complex(x + 6, y - 6), "down")
            rail.append(f"{led.ref}.1 {x},{y - 6} {capacitor.ref}.1")
        sheet.wire(" ".join(rail))
        for (led, _), (following, _) in pairwise(line):
            sheet.wire(f"{led.ref}.2 {following.ref}.4")
    return sheet


def _instances(main: Sheet, matrix: Sheet) -> Iterator[Node]:
    folders = ((main, ""), (matrix, f"/{identity(MATRIX)}"))
    pages = (
        node("path", folder or "/", node("page", str(page))) for page, (_, folder) in enumerate(folders, 1)
    )
    yield node("sheet_instances", *pages)
    yield node(
        "symbol_instances",
        *(
            node("path", f"{folder}/{identity(ref)}", node("reference", ref), node("unit", 1))
            + [node("value", value), node("footprint", footprint)]
            for sheet, folder in folders
            for ref, value, footprint in sheet.instances
        ),
    )


def _file(kind: str, items: Iterable[Node]) -> bytes:
    return "".join((f"({kind}\n", *(f"  {sexpdata.dumps(item)}\n" for item in items), ")\n")).encode()


def files(stamp: str) -> dict[str, bytes]:
    def head(sheet: Sheet, paper: str) -> list[Node]:
        title = (
            node("title", "Glovebox travel board"),
            node("rev", str(layout.REVISION)),
            node("comment", 1, stamp),
        )
        return [
            *(
                node("version", 20211123),
                node("generator", Symbol(MAIN)),
                node("uuid", identity(f"{sheet.name} file")),
            ),
            *(node("paper", paper), node("title_block", *title), *sheet.finish()),
        ]

    matrix = _matrix()
    main = _main(matrix)
    library = f"{symbols.OURS}.kicad_sym"
    entry = {
        "name": symbols.OURS,
        "type": "KiCad",
        "uri": f"${{KIPRJMOD}}/{library}",
        "options": "",
        "descr": "",
    }
    return {
        f"{MATRIX}.kicad_sch": _file("kicad_sch", head(matrix, "A2")),
        f"{MAIN}.kicad_sch": _file("kicad_sch", [*head(main, "A3"), *_instances(main, matrix)]),
        library: _file(
            "kicad_symbol_lib", [node("version", 20211014), node("generator", Symbol(MAIN)), *symbols.ours()]
        ),
        "sym-lib-table": _file("sym_lib_table", [node("lib", *(node(*pair) for pair in entry.items()))]),
    }
