"""A translation that remembers its English, so that one button script works in every language."""

from typing import Self


class Phrase(str):
    english: str

    def __new__(cls, text: str, english: str = "") -> Self:
        phrase = super().__new__(cls, text)
        phrase.english = english
        return phrase

    def __mod__(self, values: object) -> "Phrase":
        each = values if isinstance(values, tuple) else (values,)
        originals = tuple(getattr(value, "english", value) for value in each)
        return Phrase(str(self) % each, self.english % originals)


def english(text: str) -> str:
    return text.english if isinstance(text, Phrase) else text
