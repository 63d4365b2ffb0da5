"""Capitals and small letters, accented ones too. The chip's own `upper` and `lower` know only A to Z."""

from __future__ import annotations

from glovebox_firmware.draw.font import BEYOND_ASCII, PAIRS


def upper(text: str) -> str:
    """As the font has it, so that a sharp s stays one letter."""
    return "".join([each.upper() if each < "\x80" else _twin(each, 0, PAIRS) for each in text])


def lower(text: str) -> str:
    return "".join([each.lower() if each < "\x80" else _twin(each, PAIRS, 0) for each in text])


def capital(text: str) -> str:
    return upper(text[:1]) + text[1:]


def is_drawn(letter: str) -> bool:
    return " " <= letter <= "~" or letter in BEYOND_ASCII


def _twin(letter: str, start: int, other_start: int) -> str:
    at = BEYOND_ASCII.find(letter) - start
    return BEYOND_ASCII[other_start + at] if 0 <= at < PAIRS else letter
