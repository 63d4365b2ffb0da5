"""What a 240x240 LCD should show for the simulator's frames, worked out whole, and not as the driver does."""

import functools

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from glovebox_firmware.port import OLED_OFF
from glovebox_firmware.ports.parts import lcd_art, lcd_board, lcd_words
from glovebox_firmware.ports.parts.st7789 import SIDE
from glovebox_tools.simulator.port import Frames

Pixels = NDArray[np.uint16]  # RGB565, by row and column


def picture(frames: Frames, with_board: bool) -> Pixels:
    pixels = np.zeros((SIDE, SIDE), np.uint16)
    if frames.level == OLED_OFF:
        return pixels
    top, page = lcd_words.UNDER_BOARD if with_board else lcd_words.ALONE
    words = _words(frames.oled, 8 * page)
    pixels[top : top + 8 * page] = words[::-1, ::-1] if frames.flipped else words
    if with_board and (board := frames.board):
        cells = [
            _cell(*cell, board.colour_blind, board.own)
            for cell in zip(board.shapes, board.indices, strict=True)
        ]
        drawn = np.block([cells[at : at + 9] for at in range(0, 81, 9)])
        pixels[: len(drawn), lcd_board.LEFT : -lcd_board.LEFT] = drawn
    return pixels


def image(pixels: Pixels) -> Image.Image:
    channels = [(pixels >> shift & most) * 255 // most for shift, most in ((11, 31), (5, 63), (0, 31))]
    return Image.fromarray(np.dstack(channels).astype(np.uint8))


@functools.lru_cache(64)
def _words(pages: bytes, height: int) -> Pixels:
    """Each pixel's light is the share of it that lit pixels of the words cover."""
    dots = np.unpackbits(np.frombuffer(pages, np.uint8).reshape(8, 1, 128), axis=1, bitorder="little")
    light = _shares(64, height) @ dots.reshape(64, 128) @ _shares(128, SIDE).T
    grey = np.round(31 * light ** (1 / lcd_words.GAMMA)).astype(np.uint16)
    return (grey << 11 | grey * 63 // 31 << 5 | grey).astype(np.uint16)


@functools.cache
def _shares(few: int, many: int) -> NDArray[np.float64]:
    """How much of each of `many` equal parts of a line lies in each of `few`."""
    return np.asarray(np.repeat(np.eye(few), many, axis=0).reshape(many, few, few).mean(axis=1))


@functools.cache
def _cell(shape: int, index: int, colour_blind: int, own: bytes = b"") -> Pixels:
    art, ground, ink = lcd_art.look(shape, index)
    colours = lcd_board.screen_colours(colour_blind, own)
    ground, ink = colours[ground], colours[ink]
    inks = {"x": 0, ".": ground, "#": ink, "-": lcd_board.between(ground, ink)}
    pixels = np.array([inks[mark] for mark in art.decode()], np.uint16).reshape(lcd_art.HEIGHT, lcd_art.WIDTH)
    return {0: pixels[::-1], 3: pixels[:, ::-1]}.get(shape & 3, pixels)
