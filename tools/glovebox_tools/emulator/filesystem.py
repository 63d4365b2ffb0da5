"""Reading MicroPython's files out of a copy of the flash."""

from littlefs import LittleFS, UserContext

from glovebox_tools.chip.uf2 import SECTOR


def mount(region: bytes) -> LittleFS:
    """Raises if it holds no file system, where LittleFS left to itself would format it."""
    context = UserContext(buffer=bytearray(region))
    count = len(region) // SECTOR
    volume = LittleFS(
        context,
        mount=False,
        block_size=SECTOR,
        block_count=count,
        read_size=32,
        prog_size=256,
        cache_size=1024,
    )
    volume.mount()
    return volume


def read_files(volume: LittleFS) -> dict[str, bytes]:
    paths = [f"{top}/{name}".lstrip("/") for top, _, names in volume.walk("/") for name in names]
    return {path: volume.open(path, "rb").read() for path in paths}
