"""Both displays as a picture."""

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from glovebox_firmware.port import OLED_DIM, OLED_OFF, OLED_ON
from glovebox_tools.simulator.port import Frames

_CASE = (30, 32, 37)
_UNLIT = (13, 14, 16)
_INK = {OLED_OFF: (0, 0, 0), OLED_DIM: (105, 118, 128), OLED_ON: (214, 238, 255)}
_FULL_GLOW = 90  # the drive, of 255, at which an LED looks as bright as a monitor can
_ZOOM, _CELL, _MARGIN = 3, 24, 12


def glow(led: tuple[int, int, int]) -> tuple[int, int, int]:
    """How an LED looks on a monitor. An LED's light is linear in its drive, and a monitor's is not."""
    red, green, blue = (round(255 * min(1, drive / _FULL_GLOW) ** (1 / 2.2)) for drive in led)
    return red, green, blue


def oled_image(frames: Frames) -> Image.Image:
    """The OLED, a pixel for a pixel, as it lies on the table."""
    mask = Image.new("1", (128, 64))
    for page in range(8):
        strip = Image.frombytes("1", (8, 128), frames.oled[page * 128 : page * 128 + 128], "raw", "1;R")
        mask.paste(strip.transpose(Image.Transpose.TRANSPOSE), (0, page * 8))
    image = Image.new("RGB", mask.size)
    image.paste(_INK[frames.level], mask=mask)
    return image.rotate(180) if frames.flipped else image


def matrix_image(frames: Frames) -> Image.Image:
    image = Image.new("RGB", (9 * _CELL, 9 * _CELL))
    draw = ImageDraw.Draw(image)
    for cell, led in enumerate(frames.leds):
        left, top = cell % 9 * _CELL, cell // 9 * _CELL
        box = (left + 2, top + 2, left + _CELL - 3, top + _CELL - 3)
        draw.rounded_rectangle(box, 4, glow(led) if any(led) else _UNLIT)
    halo = image.filter(ImageFilter.GaussianBlur(4)).point(lambda value: value * 3 // 4)
    return ImageChops.lighter(image, halo)


def picture(frames: Frames) -> Image.Image:
    matrix = matrix_image(frames)
    oled = oled_image(frames).resize((128 * _ZOOM, 64 * _ZOOM), Image.Resampling.NEAREST)
    glass = Image.new("RGB", (oled.width + 2 * _MARGIN, matrix.height))
    glass.paste(oled, (_MARGIN, (glass.height - oled.height) // 2))
    image = Image.new("RGB", (matrix.width + glass.width + 3 * _MARGIN, matrix.height + 2 * _MARGIN), _CASE)
    image.paste(matrix, (_MARGIN, _MARGIN))
    image.paste(glass, (matrix.width + 2 * _MARGIN, _MARGIN))
    return image
