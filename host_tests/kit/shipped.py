from pathlib import Path

ROOT = Path(__file__).parents[2]
HARDWARE = ROOT / "hardware"
SOURCE = HARDWARE / "case" / "glovebox.scad"
GUIDE = ROOT / "docs/getting-a-box/building.md"
TRAVEL_GUIDE = ROOT / "docs/getting-a-box/travel.md"
PCB = HARDWARE / "pcb"
BOARD = PCB / "glovebox.kicad_pcb"
