"""True-scale PDFs. Each sheet is drawn once, small enough for both A4 and Letter, and centred."""

from collections.abc import Sequence
from io import BytesIO

from reportlab.graphics import renderPDF
from reportlab.lib.pagesizes import A4, LETTER, landscape
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from glovebox_tools.errors import UserError
from glovebox_tools.kit.sketch import Sketch

SIZES = {"a4": A4, "letter": LETTER}
SHORT_MM, LONG_MM = 190, 255
RULER_MM = 100


def sheet(title: str, advice: str, wide: bool = False) -> Sketch:
    """A blank sheet with its heading, and a ruler that shows whether the printer has scaled it."""
    sketch = Sketch(LONG_MM, SHORT_MM) if wide else Sketch(SHORT_MM, LONG_MM)
    sketch.text(0, 3, title, 5, "start", bold=True)
    sketch.text(0, 9.5, advice, 3.2, "start")
    foot = sketch.height - 1
    sketch.line([(0, foot), (RULER_MM, foot)])
    for tick in range(0, RULER_MM + 1, 10):
        sketch.line([(tick, foot), (tick, foot - (1.5 if tick % 50 else 3))])
    sketch.text(
        RULER_MM + 3, foot - 1, f"Print at actual size: this line must measure {RULER_MM} mm.", 3.2, "start"
    )
    return sketch


def pdf(title: str, sheets: Sequence[Sketch], size: str) -> bytes:
    out = BytesIO()
    # No date and no compression, so that every machine writes the same bytes.
    canvas = Canvas(out, invariant=True, pageCompression=0)
    canvas.setTitle(f"Glovebox: {title}")
    canvas.setAuthor("Glovebox")
    canvas.setViewerPreference("PrintScaling", "None")
    for sketch in sheets:
        width, height = landscape(SIZES[size]) if sketch.width > sketch.height else SIZES[size]
        canvas.setPageSize((width, height))
        drawing = sketch.drawing
        left, bottom, right, top = drawing.getBounds()
        if min(left, bottom) < -mm or right > drawing.width + mm or top > drawing.height + mm:
            raise UserError(f"the {title} does not fit on the paper with these measurements.")
        renderPDF.draw(drawing, canvas, (width - drawing.width) / 2, (height - drawing.height) / 2)
        canvas.showPage()
    canvas.save()
    return out.getvalue()
