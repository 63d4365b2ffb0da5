"""What a board's files are to Glovebox: its own, the owner's, or in its way."""

from collections.abc import Collection, Iterable
from pathlib import PurePosixPath

from glovebox_tools import languages
from glovebox_tools.chip import receipt, wiring
from glovebox_tools.chip.payload import ENTRY, PROFILE, imported_modules
from glovebox_tools.chip.receipt import Receipt, digest, is_code
from glovebox_tools.chip.strip import ADDED
from glovebox_tools.chip.volumes import Volume, read_text, tree
from glovebox_tools.errors import UserError

ERROR_FILE = "glovebox-error.txt"
_SAVES = ("saves", "saves/logs")
_WORTHLESS = (digest(b""), digest(b'print("Hello World!")\n'))  # the second is a new CIRCUITPY's code.py
_FORMS = ("", ".py", ".mpy")  # of a module, in the order that `import` tries them


class Inventory:
    def __init__(self, volume: Volume, runtime: str, shipped: Collection[str] = ()) -> None:
        """`shipped` names the files that are about to be installed."""
        self._shipped = shipped
        self._homes = folders_of(shipped)
        self._homes |= {*_SAVES} if runtime == "micropython" else set()
        self.receipt = Receipt.read(read_text(volume, receipt.FILE))
        self._claimed = _claimed(runtime)
        outside = {*shipped, *self._claimed, *self._homes, *self.receipt.loose}
        self.present = tree(volume, receipt.FOLDERS) | volume.survey(filter(_is_outside, outside))

    @property
    def ours(self) -> list[str]:
        """The files that an install wrote, and that may be replaced or deleted."""
        vouched = (*self.receipt.loose.values(), *_WORTHLESS)
        return [
            path
            for path, found in self.present.items()
            if not found.is_folder and (found.digest in vouched if _is_outside(path) else is_code(path))
        ]

    @property
    def is_whole(self) -> bool:
        digests = {path: self.present[path].digest for path in self.ours if "/._" not in path}
        return receipt.fingerprint(digests) == self.receipt.fingerprint

    @property
    def stale(self) -> list[str]:
        """Our files that are no longer shipped, then the folders that they leave empty, innermost first."""
        files = [path for path in self.ours if path not in self._shipped]
        folders = [path for path, found in self.present.items() if found.is_folder and not _is_outside(path)]
        staying = self.present.keys() - {*files, *folders} | {*self._shipped}
        empty = [folder for folder in folders if not any(path.startswith(f"{folder}/") for path in staying)]
        return files + sorted(empty, reverse=True)

    @property
    def in_the_way(self) -> list[str]:
        """The owner's files and folders that would run in place of the game's, or that hold their names."""
        modules = {path.rpartition(".")[0] for path in self._shipped if path.endswith((".py", ".mpy"))}
        modules -= {entry.removesuffix(".py") for entry in ENTRY.values()}
        going = {*self.ours, *self.stale}

        def clashes(path: str, is_folder: bool) -> bool:
            if path in self._homes:
                return not is_folder
            if is_folder:
                return path in self._claimed or path in self._shipped or path in modules
            return path in self._claimed and is_code(path) or path == "code.txt"

        return sorted(
            path
            for path, found in self.present.items()
            if path not in going and clashes(path, found.is_folder)
        )


def folders_of(paths: Iterable[str]) -> set[str]:
    return {str(folder) for path in paths for folder in PurePosixPath(path).parents[:-1]}


def added_games(paths: Iterable[str]) -> set[str]:
    split = [path.split("/") for path in paths if is_code(path)]
    return {parts[1] for parts in split if parts[0] == ADDED and len(parts) > 2}


def stored_wiring(volume: Volume) -> wiring.Wiring | None:
    """The profile that the board was last given, if any."""
    if not (text := read_text(volume, PROFILE)):
        return None
    try:
        return wiring.parse(text, "the board's wiring profile")
    except UserError as error:
        raise UserError(f"the board's {PROFILE} is damaged: give the wiring again with --pins.") from error


def stored_language(volume: Volume) -> str:
    code = Receipt.read(read_text(volume, receipt.FILE)).language
    if code not in languages.codes():
        raise UserError(f"the board's language is {code}, which this Glovebox lacks: choose with --language.")
    return code


def _claimed(runtime: str) -> set[str]:
    """The names outside our folders that the runtime tries when it starts the game or imports for it."""
    modules = imported_modules(runtime)
    if runtime == "micropython":
        # Files are tried before most built-in modules, and /lib after the frozen neopixel and our ssd1306.
        modules |= {f"lib/{module}" for module in modules - {"neopixel", "ssd1306"}}
    first = {"code.txt"} if runtime == "circuitpython" else set()
    return {ENTRY[runtime], *first, *(module + form for module in modules for form in _FORMS)}


def _is_outside(path: str) -> bool:
    return path.partition("/")[0] not in receipt.FOLDERS
