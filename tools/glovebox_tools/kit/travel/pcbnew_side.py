"""The script that drives KiCad. It runs under the system's Python, which has `pcbnew` but not this package.

python3 pcbnew_side.py build DESIGN.json BOARD    lay out a board and fill its pours
python3 pcbnew_side.py check BOARD REPORT         run the design-rule check
python3 pcbnew_side.py plot BOARD FOLDER          write Gerber and drill files
"""

import json
import math
import os
import sys
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import pcbnew

LIBRARY = Path(os.environ.get("KICAD6_FOOTPRINT_DIR", "/usr/share/kicad/footprints"))
PAGE = (50, 45)  # where the board's corner lies on KiCad's sheet
VIA, DRILL = 0.6, 0.3
STITCH = 4
LETTER = (0.8, 1.0)  # the width and height of a reference
PLOTTED = ("F.Cu", "B.Cu", "F.Mask", "B.Mask", "F.SilkS", "B.SilkS", "F.Paste", "Edge.Cuts")
mm = pcbnew.FromMM


def point(at: Sequence[float]) -> Any:
    return pcbnew.wxPoint(round((at[0] + PAGE[0]) * 1e6), round((at[1] + PAGE[1]) * 1e6))


def set_rules(board: Any) -> None:
    """Limits that the cheapest two-layer service meets with room to spare."""
    rules = board.GetDesignSettings()
    rules.m_MinClearance = mm(0.15)
    rules.m_TrackMinWidth = mm(0.2)
    rules.m_ViasMinSize, rules.m_MinThroughDrill, rules.m_ViasMinAnnularWidth = mm(VIA), mm(DRILL), mm(0.15)
    rules.m_HoleClearance, rules.m_HoleToHoleMin, rules.m_CopperEdgeClearance = mm(0.3), mm(0.5), mm(0.5)
    rules.m_MaxError = mm(0.02)  # coarser arcs in the pours, for a file half the size
    usual = rules.GetNetClasses().GetDefault()
    usual.SetClearance(mm(0.15))
    usual.SetViaDiameter(mm(VIA))
    usual.SetViaDrill(mm(DRILL))


def add_component(board: Any, component: dict[str, Any]) -> None:
    library, name = component["footprint"].split(":")
    if not (LIBRARY / f"{library}.pretty" / f"{name}.kicad_mod").is_file():
        sys.exit(f"{LIBRARY} has no footprint {name}; install kicad-footprints")
    footprint = pcbnew.FootprintLoad(str(LIBRARY / f"{library}.pretty"), name).Duplicate().Cast()
    footprint.SetFPID(pcbnew.LIB_ID(library, name))
    board.Add(footprint)
    footprint.SetReference(component["ref"])
    footprint.SetValue(component["part"])
    footprint.SetPath(pcbnew.KIID_PATH(component["symbol"]))
    if component["lcsc"]:
        footprint.SetProperty("LCSC", component["lcsc"])
    footprint.Reference().SetVisible(bool(component["pads"]))
    footprint.Value().SetVisible(False)
    if component["back"]:
        footprint.Flip(footprint.GetPosition(), False)
    footprint.SetOrientationDegrees(component["turn"])
    footprint.SetPosition(point(component["at"]))
    for pad in footprint.Pads():
        if net := component["pads"].get(pad.GetNumber()):
            if not board.FindNet(net):
                board.Add(pcbnew.NETINFO_ITEM(board, net))
            pad.SetNet(board.FindNet(net))


def add_via(board: Any, at: Any, net: Any) -> None:
    via = pcbnew.PCB_VIA(board)
    via.SetPosition(at)
    via.SetWidth(mm(VIA))
    via.SetDrill(mm(DRILL))
    via.SetNet(net)
    board.Add(via)


def add_track(board: Any, width: float, steps: list[Any]) -> None:
    def pad(name: str) -> Any:
        ref, number = name.split(".")
        return board.FindFootprintByReference(ref).FindPadByNumber(number)

    net, here, layer = pad(steps[0]).GetNet(), pad(steps[0]).GetPosition(), pcbnew.F_Cu
    for step in steps[1:]:
        if isinstance(step, float):
            width = step
            continue
        if step in ("via", "back"):
            if step == "via":
                add_via(board, here, net)
            layer = pcbnew.FlipLayer(layer)
            continue
        there = pad(step).GetPosition() if isinstance(step, str) else point(step)
        across, down = there.x - here.x, there.y - here.y
        slant = min(abs(across), abs(down))
        # Straight, then at 45 degrees; but into a pad, the other way round.
        offset = pcbnew.wxPoint(int(math.copysign(slant, across)), int(math.copysign(slant, down)))
        bend = here + offset if isinstance(step, str) else there - offset
        for end in (bend, there):
            if (end.x, end.y) != (here.x, here.y):
                segment = pcbnew.PCB_TRACK(board)
                segment.SetStart(here)
                segment.SetEnd(end)
                segment.SetWidth(mm(width))
                segment.SetLayer(layer)
                segment.SetNet(net)
                board.Add(segment)
                here = end


def add_line(board: Any, layer: int, *points: Sequence[float]) -> None:
    """A line through two points, or an arc through three."""
    shape = pcbnew.PCB_SHAPE(board)
    if len(points) == 3:
        shape.SetShape(pcbnew.SHAPE_T_ARC)
        shape.SetArcGeometry(*map(point, points))
    else:
        shape.SetStart(point(points[0]))
        shape.SetEnd(point(points[1]))
    shape.SetLayer(layer)
    shape.SetWidth(mm(0.2))
    board.Add(shape)


def add_label(board: Any, label: dict[str, Any]) -> None:
    text = pcbnew.PCB_TEXT(board)
    text.SetText(label["words"])
    text.SetPosition(point(label["at"]))
    text.SetTextSize(pcbnew.wxSizeMM(label["size"], label["size"]))
    text.SetTextThickness(mm(label["size"] * 0.16))
    text.SetTextAngle(label["turn"] * 10)
    text.SetLayer(pcbnew.B_SilkS if label["back"] else pcbnew.F_SilkS)
    text.SetMirrored(label["back"])
    board.Add(text)


def place_references(board: Any, width: float, height: float) -> None:
    """Print each beside its part, in the nearest place that is clear of parts, holes and other words."""
    inside = pcbnew.EDA_RECT(point((1, 1)), pcbnew.wxSizeMM(width - 2, height - 2))
    footprints = sorted(board.GetFootprints(), key=lambda each: (-each.GetPadCount(), each.GetReference()))
    holes = [pad.GetBoundingBox() for pad in board.GetPads() if pad.GetDrillSize().x]
    for back, layer in enumerate((pcbnew.F_SilkS, pcbnew.B_SilkS)):
        here = [each for each in footprints if each.IsFlipped() == back]
        taken = [*holes, *map(outline, here)]
        taken += [item.GetBoundingBox() for item in board.GetDrawings() if item.GetLayer() == layer]
        for each in here:
            text = each.Reference()
            text.SetTextSize(pcbnew.wxSizeMM(*LETTER))
            text.SetTextThickness(mm(0.15))
            for box in places_for(text, each) if text.IsVisible() else ():
                if inside.Contains(box) and not any(box.Intersects(other) for other in taken):
                    taken.append(box)
                    break


def outline(footprint: Any) -> Any:
    return footprint.GetBoundingBox(False, False)


def places_for(text: Any, footprint: Any) -> Iterator[Any]:
    """Move a reference round its part, further and further out, and give its box at each place."""
    part = outline(footprint)
    for gap, shift in sorted(
        product((0.02, 0.5, 1, 1.6, 2.2), (0, -0.6, 0.6, -1.2, 1.2)), key=lambda way: way[0] + abs(way[1])
    ):
        for (across, down), upright in product(((0, -1), (0, 1), (1, 0), (-1, 0)), (True, False)):
            text.SetTextAngle((0 if upright else 900) - footprint.GetOrientation())
            box = text.GetBoundingBox()
            x = across * ((part.GetWidth() + box.GetWidth()) // 2 + mm(gap)) + down * mm(shift)
            y = down * ((part.GetHeight() + box.GetHeight()) // 2 + mm(gap)) + across * mm(shift)
            text.SetPosition(part.Centre() + pcbnew.wxPoint(x, y))
            yield text.GetBoundingBox()
    sys.exit(f"there is no room to print {text.GetText()}")


def add_zone(
    board: Any, layer: int, corners: list[Sequence[float]], net: str = "", tracks: bool = False
) -> Any:
    """A pour, or with no net an area kept free of copper, or of all but `tracks`."""
    zone = pcbnew.ZONE(board)
    zone.SetLayer(layer)
    zone.Outline().NewOutline()
    for corner in map(point, corners):
        zone.Outline().Append(corner.x, corner.y)
    if net:
        zone.SetNet(board.FindNet(net))
        zone.SetPriority(int(net != "GND"))
        zone.SetLocalClearance(mm(0.3))
        zone.SetThermalReliefGap(mm(0.3))
        zone.SetThermalReliefSpokeWidth(mm(0.4))
    else:
        zone.SetIsRuleArea(True)
        zone.SetDoNotAllowCopperPour(True)
        zone.SetDoNotAllowTracks(not tracks)
        zone.SetDoNotAllowPads(not tracks)
        zone.SetDoNotAllowVias(True)
    board.Add(zone)
    return zone


def stitch(board: Any, width: float, height: float) -> None:
    """Join the two ground pours wherever both have room for a via."""
    grounds = [zone for zone in board.Zones() if zone.GetNetname() == "GND"]
    taken = [item for item in board.GetTracks() if item.GetClass() == "PCB_VIA"] + list(board.GetPads())
    ring = [(0.5 * math.cos(step * math.pi / 4), 0.5 * math.sin(step * math.pi / 4)) for step in range(8)]
    for x in range(2, int(width), STITCH):
        for y in range(2, int(height), STITCH):
            around = [point((x + across, y + down)) for across, down in ring]
            poured = all(zone.HitTestFilledArea(zone.GetLayer(), at) for zone in grounds for at in around)
            if poured and not any(item.HitTest(point((x, y)), mm(0.7)) for item in taken):
                add_via(board, point((x, y)), board.FindNet("GND"))


def build(source: str, path: str) -> None:
    design = json.loads(Path(source).read_text("utf-8"))
    pcbnew.KIID.SeedGenerator(1)  # so that the same design makes the same file
    board = pcbnew.NewBoard(path)
    board.GetTitleBlock().SetTitle("Glovebox travel board")
    board.GetTitleBlock().SetRevision(design["revision"])
    board.GetTitleBlock().SetComment(0, design["stamp"])
    set_rules(board)
    width, height = design["size"]
    board.GetDesignSettings().SetAuxOrigin(point((0, height)))
    for component in design["components"]:
        add_component(board, component)
    for track in design["tracks"]:
        add_track(board, **track)
    for points in design["outline"]:
        add_line(board, pcbnew.Edge_Cuts, *points)
    for points in design["back_lines"]:
        add_line(board, pcbnew.B_SilkS, *points)
    for label in design["labels"]:
        add_label(board, label)
    place_references(board, width, height)
    for layer in (pcbnew.F_Cu, pcbnew.B_Cu):
        add_zone(board, layer, [(0, 0), (width, 0), (width, height), (0, height)], "GND")
        add_zone(board, layer, design["antenna"])
        add_zone(board, layer, design["unfused"], tracks=True)
    add_zone(board, pcbnew.F_Cu, design["led_pour"], "LED_VDD")
    # The filler needs the rules as a loaded board has them.
    pcbnew.SaveBoard(path, board)
    board = pcbnew.LoadBoard(path)
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())
    stitch(board, width, height)
    board.BuildConnectivity()
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())
    pcbnew.SaveBoard(path, board)


def check(path: str, report: str) -> None:
    pcbnew.WriteDRCReport(pcbnew.LoadBoard(path), report, pcbnew.EDA_UNITS_MILLIMETRES, True)


def plot(path: str, folder: str) -> None:
    board = pcbnew.LoadBoard(path)
    plotter = pcbnew.PLOT_CONTROLLER(board)
    options = plotter.GetPlotOptions()
    options.SetOutputDirectory(folder)
    options.SetUseAuxOrigin(True)
    options.SetUseGerberProtelExtensions(True)
    options.SetUseGerberX2format(False)
    options.SetIncludeGerberNetlistInfo(False)
    options.SetSubtractMaskFromSilk(True)
    options.SetExcludeEdgeLayer(True)
    options.SetDrillMarksType(options.NO_DRILL_SHAPE)
    for name in PLOTTED:
        plotter.SetLayer(board.GetLayerID(name))
        plotter.OpenPlotfile(name.replace(".", "_"), pcbnew.PLOT_FORMAT_GERBER, name)
        plotter.PlotLayer()
    plotter.ClosePlot()
    drills = pcbnew.EXCELLON_WRITER(board)
    drills.SetFormat(True)
    drills.SetOptions(False, False, board.GetDesignSettings().GetAuxOrigin(), False)
    drills.CreateDrillandMapFilesSet(folder, True, False)


if __name__ == "__main__":
    {"build": build, "check": check, "plot": plot}[sys.argv[1]](*sys.argv[2:])
