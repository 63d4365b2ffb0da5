"""The transport of `glovebox play`: the box runs here, and a browser on this machine shows it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from glovebox_tools import languages
from glovebox_tools.errors import UserError
from glovebox_tools.files import SIZE_LIMIT, decode
from glovebox_tools.simulator import pages
from glovebox_tools.simulator.portable import shelf
from glovebox_tools.simulator.portable.box import Box

_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
_JSON_GROWTH = 6  # a byte of a record may come as \u0000


class Simulator:
    def __init__(self, box: Box) -> None:
        self._box = box
        self._wake = asyncio.Event()
        self._tabs: dict[asyncio.Event, web.Request] = {}  # each with an event that says it is out of date

    def application(self) -> web.Application:
        application = web.Application(middlewares=[_same_origin], client_max_size=SIZE_LIMIT + 1)
        application.add_routes(
            [
                web.get("/", self._index),
                web.get("/device", self._connect),
                web.post("/ask", self._ask),
                web.get("/games", self._list_games),
                web.post("/games", self._open_record),
                web.get("/page/index.html", _to_index),
                web.get("/page/{name}", _page_file),
            ]
        )
        application.cleanup_ctx.append(self._running)
        application.on_shutdown.append(self._disconnect)
        application.on_response_prepare.append(_never_stale)
        return application

    async def _running(self, _: web.Application) -> AsyncIterator[None]:
        task = asyncio.create_task(self._run())
        yield
        task.cancel()

    async def _disconnect(self, _: web.Application) -> None:
        # A polite close would wait for ever on a tab that has stopped reading.
        for request in self._tabs.values():
            if request.transport:
                request.transport.abort()

    async def _run(self) -> None:
        while True:
            self._wake.clear()
            wait = self._box.step()
            if self._box.changed():
                self._tell_tabs()
            if wait:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._wake.wait(), wait / 1000)
            else:
                await asyncio.sleep(0)

    def _tell_tabs(self) -> None:
        for outdated in self._tabs:
            outdated.set()

    def _hear(self, text: str) -> None:
        self._box.hear(text)
        self._wake.set()

    async def _index(self, _: web.Request) -> web.StreamResponse:
        page = pages.render("index.html", languages.spoken(), site=False)
        return web.Response(body=page, content_type="text/html", headers={"Content-Security-Policy": _POLICY})

    async def _connect(self, request: web.Request) -> web.StreamResponse:
        socket = web.WebSocketResponse(max_msg_size=64)
        await socket.prepare(request)
        outdated = asyncio.Event()
        self._tabs[outdated] = request
        self._hear("wake")
        self._tell_tabs()
        sender = asyncio.create_task(self._send_states(socket, outdated))
        try:
            async for message in socket:
                if message.type == WSMsgType.TEXT:
                    self._hear(message.data)
        finally:
            del self._tabs[outdated]
            self._tell_tabs()
            sender.cancel()
        return socket

    async def _send_states(self, socket: web.WebSocketResponse, outdated: asyncio.Event) -> None:
        """A tab that falls behind gets the newest state, and holds nobody up."""
        with contextlib.suppress(ConnectionError):
            while await outdated.wait():
                outdated.clear()
                await socket.send_json({**self._box.state(), "tabs": len(self._tabs)})

    async def _ask(self, request: web.Request) -> web.StreamResponse:
        try:
            reply = self._box.answer(await request.clone(client_max_size=_JSON_GROWTH * SIZE_LIMIT).json())
        except (ValueError, LookupError, TypeError, AttributeError):
            return web.json_response({"error": "That is not a request that the box knows."}, status=400)
        self._wake.set()
        return web.json_response(reply)

    async def _list_games(self, _: web.Request) -> web.StreamResponse:
        return web.json_response(shelf.records(self._box.app.saves))

    async def _open_record(self, request: web.Request) -> web.StreamResponse:
        """For programs, which cannot be asked: two people take any seats that the record leaves open."""
        name = request.query.get("name", "the record")
        try:
            text = decode(await request.read(), name)
        except web.HTTPRequestEntityTooLarge:
            return web.Response(status=413, text=f"{name} is larger than the limit of 1 MiB.")
        except UserError as error:
            return web.Response(status=400, text=str(error))
        reply = self._box.answer({"ask": "open", "text": text, "name": name, "seats": [0, 0]})
        self._wake.set()
        if "error" in reply:
            return web.Response(status=400, text=reply["error"])
        return web.Response(text=f"Opened {name}.")


async def _to_index(_: web.Request) -> web.StreamResponse:
    """The page's links are relative, so it works only at the root."""
    raise web.HTTPFound("/")


async def _page_file(request: web.Request) -> web.StreamResponse:
    path = pages.assets().get(request.match_info["name"])
    if not path:
        raise web.HTTPNotFound
    return web.FileResponse(path)


async def _never_stale(_: web.Request, response: web.StreamResponse) -> None:
    """After an update, a cached script would not fit the page."""
    response.headers["Cache-Control"] = "no-cache"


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
