"""A drawing of each ready-made board, with what its displays show in a game. Sizes are in millimetres."""

from collections.abc import Callable

from PIL import Image, ImageDraw, ImageFont

from glovebox_engine.match import Match
from glovebox_engine.rng import Random
from glovebox_firmware.buttons import OK, RIGHT
from glovebox_firmware.saves.saves import Saves
from glovebox_tools.chip.wiring import Wiring
from glovebox_tools.simulator import lcd
from glovebox_tools.simulator.device import Device, as_saved, memory_store
from glovebox_tools.simulator.picture import oled_image
from glovebox_tools.simulator.port import Frames
from glovebox_tools.simulator.portable.port import glow

_PIXELS_A_MM = 12
_FINER = 2  # it is drawn this much larger, for smooth edges
_SEED, _MOVES = 5, 64
_BLUE_BOARD, _BLACK_BOARD, _METAL, _DARK = "#1b4f9c", "#17181c", "#bfc4cc", "#33363d"
_KEYS = ("1", "2", "3", "4", "5", "6", "BACK", "UP", "OK", "LEFT", "DOWN", "RIGHT")


class _Sheet:
    def __init__(self, width: float, height: float) -> None:
        self._scale = _PIXELS_A_MM * _FINER
        self._image = Image.new("RGBA", (self._at(width), self._at(height)))
        self._draw = ImageDraw.Draw(self._image)

    def _at(self, mm: float) -> int:
        return round(mm * self._scale)

    def box(
        self, x: float, y: float, width: float, height: float, fill: str | tuple[int, ...], radius: float
    ) -> None:
        corners = [self._at(mm) for mm in (x, y, x + width, y + height)]
        self._draw.rounded_rectangle(corners, self._at(radius), fill)

    def dot(self, x: float, y: float, radius: float, fill: str) -> None:
        self._draw.ellipse([self._at(mm) for mm in (x - radius, y - radius, x + radius, y + radius)], fill)

    def label(self, x: float, y: float, text: str, size: float, fill: str = "white") -> None:
        font = ImageFont.load_default(self._at(size))
        self._draw.text((self._at(x), self._at(y)), text, fill, font, anchor="mm")

    def screen(self, x: float, y: float, width: float, picture: Image.Image) -> None:
        height = width * picture.height / picture.width
        self.box(x - 1, y - 1, width + 2, height + 2, "black", 0.4)
        size = (self._at(width), self._at(height))
        self._image.paste(picture.resize(size, Image.Resampling.LANCZOS), (self._at(x), self._at(y)))

    def leds(self, x: float, y: float, pitch: float, grid: tuple[int, int, int], frames: Frames) -> None:
        """`grid` is the columns, the rows, and the column at which the 81 lights begin."""
        assert frames.board
        columns, rows, first = grid
        for row in range(rows):
            for column in range(columns):
                at = 3 * (9 * row + column - first)
                red, green, blue = (
                    frames.board.colours[at : at + 3] if row < 9 and 0 <= column - first < 9 else bytes(3)
                )
                fill = glow((red, green, blue)) if red or green or blue else "#222428"
                self.box(x + column * pitch, y + row * pitch, 0.75 * pitch, 0.75 * pitch, fill, 0.3)

    def finished(self) -> Image.Image:
        return self._image.reduce(_FINER)


def portrait(wiring: Wiring) -> Image.Image:
    """For one of `wiring.ready_made`."""
    return _DRAWINGS[wiring.name](_in_a_game(wiring)).finished()


def _in_a_game(wiring: Wiring) -> Frames:
    match, random, store = Match("easypass"), Random(_SEED), memory_store()
    for _ in range(_MOVES):
        moves = match.game.legal_moves()
        match.play(moves[random.below(len(moves))])
    Saves(store).start(as_saved(match, 0))
    device = Device(store, wiring=wiring)
    device.press([OK, RIGHT])
    return device.frames


def _hat(sheet: _Sheet, x: float, picture: Image.Image) -> None:
    sheet.box(x, 0, 52, 27, _BLUE_BOARD, 1)
    sheet.box(x + 2, 9.5, 8, 8, _METAL, 0.6)
    sheet.dot(x + 6, 13.5, 2.2, "black")
    sheet.screen(x + 13, 1.8, 23.4, picture)
    for row, (name, use) in enumerate((("A", "OK"), ("B", "BACK"), ("X", ""), ("Y", ""))):
        y = 4.2 + 6.2 * row
        sheet.box(x + 47, y - 1.8, 4.2, 3.6, _METAL, 0.4)
        sheet.label(x + 49.1, y, name, 2.6, "black")
        sheet.label(x + 42.4, y, use, 2.6)


def _lcd(frames: Frames) -> _Sheet:
    sheet = _Sheet(52, 27)
    _hat(sheet, 0, lcd.image(lcd.picture(frames, True)))
    return sheet


def _lcd_and_leds(frames: Frames) -> _Sheet:
    sheet = _Sheet(56, 64)
    _hat(sheet, 2, lcd.image(lcd.picture(frames, False)))
    sheet.box(0, 29, 56, 35, _BLACK_BOARD, 1)
    sheet.leds(2.8, 31, 3.2, (16, 10, 0), frames)
    return sheet


def _picosystem(frames: Frames) -> _Sheet:
    sheet = _Sheet(96, 43)
    sheet.box(0, 0, 96, 43, _BLACK_BOARD, 9)
    sheet.screen(34, 7.5, 28, lcd.image(lcd.picture(frames, True)))
    sheet.box(7, 18.5, 19, 6, _METAL, 1)
    sheet.box(13.5, 12, 6, 19, _METAL, 1)
    for name, x, y in (("X", 78, 14), ("Y", 70.5, 21.5), ("A", 85.5, 21.5), ("B", 78, 29)):
        sheet.dot(x, y, 3.6, _METAL)
        sheet.label(x, y, name, 4, "black")
    sheet.label(88, 15, "OK", 3.6)
    sheet.label(78, 36, "BACK", 3.6)
    return sheet


def _macropad(frames: Frames) -> _Sheet:
    sheet = _Sheet(118, 104)
    sheet.box(58, 17, 10, 1.6, "#888", 0)
    sheet.box(0, 0, 60, 104, _BLACK_BOARD, 3)
    sheet.screen(4, 6, 32, oled_image(frames))
    sheet.dot(49, 14, 7, _METAL)
    for at, name in enumerate(_KEYS):
        green, red, blue = frames.keys[3 * at : 3 * at + 3]
        x, y = 2 + 19 * (at % 3), 26.5 + 19 * (at // 3)
        sheet.box(x, y, 18, 18, glow((red, green, blue)) if red or green or blue else _DARK, 2)
        sheet.label(x + 9, y + 9, name, 4.6)
    sheet.box(67, 0, 51, 39, _BLACK_BOARD, 2)
    sheet.leds(73.4, 6.4, 3, (13, 9, 2), frames)
    return sheet


_DRAWINGS: dict[str, Callable[[Frames], _Sheet]] = {
    "pico-lcd-1.3": _lcd,
    "pico-lcd-1.3-leds": _lcd_and_leds,
    "picosystem": _picosystem,
    "macropad": _macropad,
}
