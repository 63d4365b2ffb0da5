"""Every file of the kit that is drawn in Python."""

from glovebox_tools.kit import breadboard, circuit, easypass, gearit, paper, pictures, schematic, templates
from glovebox_tools.kit.dimensions import Dimensions


def files(case: Dimensions) -> dict[str, bytes]:
    """Each file's bytes, by its path in the kit's folder."""
    sketches = {
        **{f"breadboard-{stage}": breadboard.stage(stage) for stage in circuit.STAGES},
        "button-board": breadboard.button_board(),
        "oled-pins": pictures.oled_pins(),
        "power-budget": pictures.power_budget(),
        "matrix-strips": pictures.strips(),
        "matrix-panel": pictures.panel(),
        "controls-from-behind": pictures.controls_from_behind(case),
    }
    documents = {
        "matrix-overlay": templates.matrix_overlay(case),
        "strip-template": templates.strip_template(case),
        "button-labels": templates.button_labels(case),
        "easypass": easypass.sheets(),
        "gearit": gearit.sheets(),
    }
    return {
        "wiring.svg": schematic.svg().encode(),
        **{f"pictures/{name}.svg": sketch.svg().encode() for name, sketch in sketches.items()},
        **{
            f"paper/{name}-{size}.pdf": paper.pdf(name.replace("-", " "), sheets, size)
            for name, sheets in documents.items()
            for size in paper.SIZES
        },
    }
