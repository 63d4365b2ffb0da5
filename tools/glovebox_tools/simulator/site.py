"""The static site: the page, the box that runs in it, and UF2s to download."""

import base64
import hashlib
import json
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from glovebox_firmware.buttons import DOWN
from glovebox_tools import languages
from glovebox_tools.chip.boards import BOARDS, TITLES
from glovebox_tools.chip.wiring import ready_made
from glovebox_tools.errors import UserError
from glovebox_tools.files import HTML, check_output, write_output
from glovebox_tools.simulator import pages, webassembly
from glovebox_tools.simulator.device import Device
from glovebox_tools.simulator.picture import matrix_image
from glovebox_tools.simulator.portraits import portrait
from glovebox_tools.simulator.source import source_file

_ICON_SIZES = (192, 512)
_CASE = "#23252b"

Files = dict[str, bytes]
Build = tuple[str, str]  # a model of Pico or a ready-made board's profile, and a runtime


class Download(NamedTuple):
    path: str
    size: int
    sha256: str


def check_folder(folder: Path) -> None:
    """Refuse a folder in which the site would write over something else."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file: give -o a folder.")
    if (folder / "index.html").exists():
        check_output(folder / "index.html", HTML)
    if folder.exists() and not (folder / "page" / "worker.js").exists():
        # A host's own files, such as CNAME and .nojekyll, are no sign that the folder has another use.
        others = sorted(
            path.name for path in folder.iterdir() if path.name[0] != "." and path.name != "CNAME"
        )
        if others:
            raise UserError(
                f"{folder} holds {others[0]} and no Glovebox site: give -o a new or empty folder."
            )


def write_site(folder: Path, app: Files, images: Iterable[tuple[Build, bytes]], repository: str = "") -> int:
    """Write `app_files`, the UF2s, the source and the download page. Gives the size without the downloads."""
    downloads, large = {}, {}
    for (board, runtime), image in images:
        path = f"uf2/glovebox-{board}-{runtime}.uf2"
        downloads[board, runtime] = _download(path, image)
        large[path] = image
    name, source = source_file()
    large[f"source/{name}"] = source
    files = {**app, **large}
    # The page of downloads is not stored for offline use: its checksums must be those of the host's files.
    files |= {f"boards/{box.name}.png": _png(portrait(box)) for box in ready_made()}
    files |= _get_pages(
        "get", uf2s=downloads, source=_download(f"source/{name}", source), repository=repository
    )
    # This goes last, so that no browser looks for files that are yet to come.
    files[pages.WORKER] = _service_worker(app)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        write_output(folder / path, content)
    for stale in [*folder.glob("uf2/glovebox-*.uf2"), *folder.glob("source/glovebox*")]:
        if stale.relative_to(folder).as_posix() not in large:
            stale.unlink()
    return sum(len(content) for path, content in files.items() if path not in large)


def app_files() -> Files:
    """All that playing needs, by path."""
    page = {**webassembly.runtime_files(), **webassembly.firmware_files()}
    page.update({name: path.read_bytes() for name, path in pages.assets().items() if name != "served.js"})
    return {
        **{f"page/{name}": content for name, content in page.items()},
        **_icons(),
        "manifest.json": _manifest(),
        "licences.txt": pages.render("licences.txt", package=webassembly.PACKAGE),
        **_in_each_language("index", "index.html", site=True),
        **_get_pages("get-offline", offline=True),
    }


def _download(path: str, content: bytes) -> Download:
    return Download(path, len(content), _digest(content).hex())


def _in_each_language(page: str, template: str, **values: object) -> Files:
    return {pages.file_in(code, page): pages.render(template, code, **values) for code in languages.codes()}


def _get_pages(page: str, **values: object) -> Files:
    usual = {"site": True, "boards": BOARDS, "boxes": ready_made(), "runtimes": TITLES}
    return _in_each_language(
        page,
        "get.html",
        **{**usual, "offline": False, "uf2s": {}, "source": None, "repository": "", **values},
    )


def _service_worker(app: Files) -> bytes:
    hashes = {
        "./" if path == "index.html" else path: "sha256-" + base64.b64encode(_digest(content)).decode()
        for path, content in app.items()
    }
    unstored = {code: pages.render("unstored.html", code).decode() for code in languages.codes()}
    version = _digest(json.dumps([hashes, unstored]).encode()).hex()[:16]
    return pages.render(pages.WORKER, files=hashes, version=version, unstored=unstored)


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()


def _manifest() -> bytes:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for size in _ICON_SIZES
    ]
    colours = {"background_color": _CASE, "theme_color": _CASE}
    manifest = {"name": "Glovebox", "start_url": "./", "display": "standalone", "icons": icons, **colours}
    return json.dumps(manifest, indent=2).encode()


def _icons() -> Files:
    """The lights while the home menu points at the first game, with a margin that a launcher may cut."""
    device = Device()
    device.press([DOWN])
    lights = matrix_image(device.frames, zoom=2)
    icon = Image.new("RGB", (lights.width * 4 // 3,) * 2)
    icon.paste(lights, (lights.width // 6,) * 2)
    return {
        f"icon-{size}.png": _png(icon.resize((size, size), Image.Resampling.LANCZOS)) for size in _ICON_SIZES
    }


def _png(image: Image.Image) -> bytes:
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()
