from pathlib import Path

ROOT = Path(__file__).parents[2]
HARDWARE = ROOT / "hardware"
SOURCE = HARDWARE / "case" / "glovebox.scad"
GUIDE = ROOT / "docs" / "building.md"
