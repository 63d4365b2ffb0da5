"""First power-on, and the guided set-up that finds out how the device was built."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import BACK, OK
from glovebox_firmware.draw.colours import picture
from glovebox_firmware.draw.oled import WIDTH, Oled
from glovebox_firmware.saves.settings import MATRIX_FIELDS, ORDERS, Settings
from glovebox_firmware.screens.base import Screen
from glovebox_firmware.screens.menu import Entry, Menu

if TYPE_CHECKING:
    from glovebox_firmware.screens.base import Shell

# An F looks wrong under every turn and mirror, and its colours under every other order.
_PROOF = "......... ..RRRRR.. ..G...... ..G...... ..GBBB... ..G...... ..G...... ..G...... ........."
_SWAP_MS: Final = 4000
_LIT: Final = 24

_WIDTH: Final = 0
_FIRST_COLOUR: Final = 1
_SECOND_COLOUR: Final = 2
_CORNER: Final = 3
_COLUMNS: Final = 4
_PANEL: Final = 5
_ZIGZAG: Final = 6
_CHECK: Final = 7
_COLOURS = (tr("Green"), tr("Red"), tr("Blue"))
# Each step's question, which has two lines, and its answers.
_STEPS = (
    (tr("How many LEDs are lit?"), (tr("Four"), tr("Three"))),
    (tr("What colour are the lit LEDs?"), _COLOURS),
    (tr("And what colour are they now?"), _COLOURS),
    (
        tr("In which corner is the lit LED?"),
        (tr("Top left"), tr("Top right"), tr("Bottom left"), tr("Bottom right")),
    ),
    (tr("Which way does the lit line run?"), (tr("Across"), tr("Up or down"))),
    (tr("Are the lit LEDs all in one line?"), (tr("No, in two"), tr("Yes, all 16"))),
    (tr("Where is the blue LED in the second line?"), (tr("Beside the red LED"), tr("At the other end"))),
    (
        tr("An upright F: red top, green stem, blue bar?"),
        (tr("Yes, done"), tr("No, start again"), tr("It flickers: retime")),
    ),
)


def draw_border(oled: Oled) -> None:
    for page in range(8):
        if page in (0, 7):
            oled.put(page, 0, (b"\x80" if page else b"\x01") * WIDTH)
        oled.put(page, 0, b"\xff")
        oled.put(page, WIDTH - 1, b"\xff")


def unadorned(settings: Settings) -> Settings:
    """A copy that shows true colours the right way up, for judging the build itself."""
    plain = Settings(settings.pack())
    plain.rotation = plain.colour_blind = 0
    return plain


def _accept(app: Shell, draft: Settings) -> None:
    for field in ("sh1106",) + MATRIX_FIELDS:
        setattr(app.settings, field, getattr(draft, field))
    app.settings.confirmed = 1
    app.display.use(app.settings)
    app.later(app.saves.save_settings)
    app.home()


class Welcome(Screen):
    """The travel board's wiring is known, so there it only asks about the cells."""

    def __init__(self, app: Shell, parent: Screen) -> None:
        super().__init__(app, parent)
        self.backdrop = self

    def press(self, button: int) -> None:
        if self.app.port.supply:
            self.app.settings.nimh = int(button != OK)
        if button == OK or self.app.port.supply:
            _accept(self.app, self.app.settings)
        else:
            self.app.show(ScreenType(self.app, self))

    def draw(self, oled: Oled) -> None:
        oled.headline(0, "GLOVEBOX")
        oled.text(2, tr("No saves or settings found."))
        if self.app.port.supply:
            oled.text(3, tr("This is the travel board."))
            oled.text(4, tr("Which cells will it use?"))
            oled.text(6, tr("Alkaline: press OK"), bar=True)
            oled.text(7, tr("NiMH: any other button"))
            return
        oled.paragraph(3, 3, tr("Do the lights show an upright F: red top, green stem, blue bar?"))
        oled.text(6, tr("Yes: press OK"), bar=True)
        oled.text(7, tr("No: any other button"))

    def light(self, cells: bytearray) -> None:
        cells[:] = picture(_PROOF)


class ScreenType(Screen):
    """Tries each controller in turn by itself, as the screen may be unreadable until it is the right one."""

    def __init__(self, app: Shell, parent: Screen) -> None:
        super().__init__(app, parent)
        self.period = _SWAP_MS
        # Unconfirmed, so that the limiter assumes the largest matrix until the end.
        self.draft = unadorned(app.settings)
        self.draft.confirmed = 0

    def enter(self) -> None:
        self.app.display.raw = b"\0"
        self.app.display.use(self.draft)

    def leave(self) -> None:
        self.app.display.raw = b""
        self.app.display.use(self.app.settings)
        super().leave()

    def press(self, button: int) -> None:
        if button == OK and (self.app.port.supply or "lights" in self.app.port.parts):
            self.app.display.raw = b""
            _accept(self.app, self.draft)
        elif button == OK:
            self.app.show(Question(self.app, self, self.draft, _WIDTH))
        elif button == BACK:
            self.leave()
        else:
            self._swap()

    def draw(self, oled: Oled) -> None:
        oled.centred(1, tr("Trying %s") % ("SH1106" if self.draft.sh1106 else "SSD1306"))
        oled.paragraph(3, 3, tr("Press OK while this is clear and its frame whole"), True)
        oled.centred(6, tr("BACK cancels"))
        draw_border(oled)

    def pulse(self, oled: Oled, cells: bytearray) -> None:
        self._swap()
        self.draw(oled)

    def _swap(self) -> None:
        self.draft.sh1106 ^= 1
        self.app.display.use(self.draft)


class Question(Menu):
    """Lights LEDs by their place on the wire, and learns one fact from what the maker sees."""

    top = 3
    rows = 4

    def __init__(self, app: Shell, parent: Screen, draft: Settings, step: int) -> None:
        entries = [Entry(answer, self._answer) for answer in _STEPS[step][1]]
        if step == _SECOND_COLOUR:
            del entries["GRB".index(ORDERS[draft.order][0])]
        super().__init__(app, parent, tr("Set-up"), entries)
        self.backdrop = self
        self._draft = draft
        self._step = step

    def enter(self) -> None:
        self.app.display.use(self._draft)
        self.app.display.raw = self._probe()

    def draw_heading(self, oled: Oled) -> None:
        oled.text(0, self.title, "%d/%d" % (self._step + 1, len(_STEPS)), bar=True)
        oled.paragraph(1, 2, _STEPS[self._step][0])

    def light(self, cells: bytearray) -> None:
        cells[:] = picture(_PROOF)

    def _probe(self) -> bytes:
        step, order = self._step, ORDERS[self._draft.order]
        if step == _WIDTH:
            return bytes((_LIT,)) * 12  # four RGB LEDs, or three RGBW
        if step == _ZIGZAG:
            line = 16 if self._draft.panel else 9
            return (
                self._led(order.index("G")) * (line - 1)
                + self._led(order.index("R"))
                + self._led(order.index("B"))
            )
        if step == _CHECK:
            return b""
        if step <= _SECOND_COLOUR:
            return self._led(step - _FIRST_COLOUR) * 4
        return self._led(order.index("G")) * (1, 5, 16)[step - _CORNER]

    def _led(self, channel: int) -> bytes:
        return bytes([_LIT * (at == channel) for at in range(3 + self._draft.rgbw)])

    def _answer(self) -> None:
        app, draft, step, answer = self.app, self._draft, self._step, self.at
        if step == _CHECK:
            if answer == 0:
                _accept(app, draft)
            elif answer == 1:
                first: Screen = self
                while isinstance(first.parent, Question):
                    first = first.parent
                app.show(first)
            else:
                draft.stock_timing ^= 1
                self.enter()
            return
        if step in (_FIRST_COLOUR, _SECOND_COLOUR):
            known = (
                ORDERS[draft.order][: step - _FIRST_COLOUR]
                + "GRB"[_COLOURS.index(self.entries[answer].label)]
            )
            draft.order = [order.startswith(known) for order in ORDERS].index(True)
        elif step == _ZIGZAG:
            draft.zigzag = 1 - answer
        else:
            setattr(
                draft, {_WIDTH: "rgbw", _CORNER: "corner", _COLUMNS: "columns", _PANEL: "panel"}[step], answer
            )
        app.show(Question(app, self, draft, step + 1))
