"""The file in which an install records what it wrote, so that its own files can be told from the owner's."""

import hashlib
import re
from collections.abc import Mapping
from importlib.metadata import version
from typing import NamedTuple

from glovebox_firmware.loop.loader import REGROUPED
from glovebox_tools.chip.strip import ADDED
from glovebox_tools.languages import ENGLISH

FILE = "glovebox_firmware/installed.txt"
FOLDERS = ("glovebox_engine", "glovebox_firmware", ADDED, REGROUPED)


class Receipt(NamedTuple):
    loose: dict[str, str]  # the hash of each file outside FOLDERS
    version: str | None  # early receipts have neither this nor a fingerprint
    fingerprint: str | None
    language: str = ENGLISH

    @classmethod
    def read(cls, text: str) -> "Receipt":
        loose = {name: sha for sha, name in re.findall(r"(?m)^(\w{64})  (\w+\.\w+)\r?$", text)}
        release = re.search(r"(?m)^Glovebox (\S+) (\w+)", text)
        spoken = re.search(r"(?m)^Language (\w+)", text)
        language = spoken[1] if spoken else ENGLISH
        return cls(loose, release[1] if release else None, release[2] if release else None, language)


def write(files: Mapping[str, bytes], language: str = ENGLISH) -> bytes:
    digests = {name: digest(content) for name, content in files.items()}
    loose = "".join(f"{sha}  {name}\n" for name, sha in digests.items() if "/" not in name)
    return (
        f"{loose}Glovebox {version('glovebox-games')} {fingerprint(digests)}\nLanguage {language}\n".encode()
    )


def fingerprint(digests: Mapping[str, str]) -> str:
    """One short hash that names a build, from the hashes of its code and tables."""
    code = sorted(item for item in digests.items() if is_code(item[0]))
    return digest(repr(code).encode())[:12]


def is_code(path: str) -> bool:
    """Whether this is the kind of file that, inside FOLDERS, is Glovebox's to replace or delete."""
    return path.endswith((".py", ".mpy", ".bin"))


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
