"""Reading MicroPython's files out of a copy of the flash."""

from littlefs import LittleFS, UserContext

from glovebox_tools.chip.image import LITTLEFS_GEOMETRY
from glovebox_tools.chip.uf2 import SECTOR


def mount(region: bytes) -> LittleFS:
    """Raises if it holds no file system, where LittleFS left to itself would format it."""
    context = UserContext(buffer=bytearray(region))
    volume = LittleFS(context, mount=False, block_count=len(region) // SECTOR, **LITTLEFS_GEOMETRY)
    volume.mount()
    return volume


def read_files(volume: LittleFS) -> dict[str, bytes]:
    paths = [f"{top}/{name}".lstrip("/") for top, _, names in volume.walk("/") for name in names]
    return {path: volume.open(path, "rb").read() for path in paths}
