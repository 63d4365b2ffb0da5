"""Serves the device to a browser on this machine. The app runs here; the page only shows and presses."""

import asyncio
import base64
import contextlib
import json
from collections.abc import AsyncIterator
from pathlib import Path

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from glovebox_engine import catalog, record
from glovebox_engine.opponent import LEVELS
from glovebox_firmware.buttons import NAMES
from glovebox_firmware.saves.saved import SavedGame
from glovebox_tools.errors import UserError
from glovebox_tools.files import SIZE_LIMIT, decode, parse_record
from glovebox_tools.simulator.device import open_match, power_on
from glovebox_tools.simulator.picture import glow
from glovebox_tools.simulator.port import LivePort

_PAGE = Path(__file__).parent / "page"
_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
_QUEUED_PRESSES = 64


class Simulator:
    def __init__(self, port: LivePort) -> None:
        self._port = port
        self._app = power_on(port)
        self._wake = asyncio.Event()
        self._watchers: dict[web.WebSocketResponse, asyncio.Event] = {}

    def application(self) -> web.Application:
        application = web.Application(middlewares=[_same_origin], client_max_size=SIZE_LIMIT + 1)
        application.add_routes(
            [
                web.get("/", self._index),
                web.get("/device", self._connect),
                web.get("/games", self._list_games),
                web.post("/games", self._open_record),
                web.static("/page", _PAGE),
            ]
        )
        application.cleanup_ctx.append(self._running)
        application.on_shutdown.append(self._disconnect)
        return application

    async def _running(self, _: web.Application) -> AsyncIterator[None]:
        task = asyncio.create_task(self._run())
        yield
        task.cancel()

    async def _disconnect(self, _: web.Application) -> None:
        for socket in list(self._watchers):
            await socket.close()

    async def _run(self) -> None:
        shown = None
        while True:
            self._wake.clear()
            wait = self._app.step()
            if (now := (self._port.frames(), self._app.busy)) != shown:
                shown = now
                for changed in self._watchers.values():
                    changed.set()
            if wait and not self._port.presses:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._wake.wait(), wait / 1000)
            else:
                await asyncio.sleep(0)

    async def _index(self, _: web.Request) -> web.StreamResponse:
        return web.FileResponse(_PAGE / "index.html", headers={"Content-Security-Policy": _POLICY})

    async def _connect(self, request: web.Request) -> web.StreamResponse:
        socket = web.WebSocketResponse(max_msg_size=64)
        await socket.prepare(request)
        changed = self._watchers[socket] = asyncio.Event()
        changed.set()
        sender = asyncio.create_task(self._send_frames(socket, changed))
        try:
            async for message in socket:
                pressed = message.type == WSMsgType.TEXT and message.data in NAMES
                if pressed and len(self._port.presses) < _QUEUED_PRESSES:
                    self._port.presses.append(NAMES.index(message.data))
                    self._wake.set()
        finally:
            del self._watchers[socket]
            sender.cancel()
        return socket

    async def _send_frames(self, socket: web.WebSocketResponse, changed: asyncio.Event) -> None:
        """A tab that falls behind gets the newest frames, and holds nobody up."""
        with contextlib.suppress(ConnectionError):
            while await changed.wait():
                changed.clear()
                frames = self._port.frames()
                message = {
                    "oled": base64.b64encode(frames.oled).decode(),
                    "flipped": frames.flipped,
                    "level": frames.level,
                    "leds": [glow(led) for led in frames.leds],
                    "busy": self._app.busy,
                }
                await socket.send_str(json.dumps(message))

    async def _list_games(self, _: web.Request) -> web.StreamResponse:
        saves = self._app.saves
        games = []
        for saved in ([saves.current] if saves.current else []) + saves.recent():
            with contextlib.suppress(ValueError):  # from a newer version
                games.append(_describe(saved))
        return web.json_response(games)

    async def _open_record(self, request: web.Request) -> web.StreamResponse:
        name = request.query.get("name", "the record")
        try:
            match = parse_record(decode(await request.read(), name), name)
        except web.HTTPRequestEntityTooLarge:
            return web.Response(status=413, text=f"{name} is larger than the limit of 1 MiB.")
        except UserError as error:
            return web.Response(status=400, text=str(error))
        open_match(self._app, match)
        self._wake.set()
        return web.Response(text=f"Opened {name}.")


def _describe(saved: SavedGame) -> dict[str, str]:
    match = saved.match()
    outcome = f"Player {saved.winner} won" if saved.winner else "unfinished"
    title = f"{catalog.title(match.name)}, {' v '.join(LEVELS[seat] for seat in saved.seats)}, {outcome}"
    return {
        "title": title,
        "file": f"{match.name}-{saved.seed:08x}.txt",
        "record": record.write(match, title),
    }


@web.middleware
async def _same_origin(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse other sites, whether they call from a page of their own or point a name of theirs here."""
    port = request.get_extra_info("sockname", ("", 0))[1]
    suffix = "" if port == 80 else f":{port}"
    hosts = ("127.0.0.1" + suffix, "localhost" + suffix)
    host = request.headers.get("Host", "").lower()
    if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        raise web.HTTPForbidden(text="Glovebox answers only its own page.")
    return await handler(request)
