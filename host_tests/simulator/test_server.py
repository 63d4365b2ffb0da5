import asyncio
import contextlib
import http.client
import json
import socket
import urllib.request
from urllib.parse import urlsplit

import aiohttp
import pytest

from glovebox_tools.cli import main
from glovebox_tools.simulator import pages
from glovebox_tools.simulator.launch import DEFAULT_PORT
from simulator.twin import Twin


def ask(address, path, body=None, **headers):
    with contextlib.closing(http.client.HTTPConnection(urlsplit(address).netloc, timeout=20)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


def test_foreign_hosts_and_origins_are_refused(launch):
    address = launch("--port", "0")
    port = urlsplit(address).port
    assert address.startswith("http://127.0.0.1:")
    assert ask(address, "/")[0] == ask(address, "/", Host=f"localhost:{port}")[0] == 200
    for path, body in (
        ("/", None),
        ("/device", None),
        ("/page/device.js", None),
        ("/games", b"game gearit"),
        ("/ask", b"{}"),
    ):
        assert ask(address, path, body, Host=f"example.test:{port}")[0] == 403
        for origin in ("http://example.test", "null", f"http://127.0.0.1:{port + 1}"):
            assert ask(address, path, body, Origin=origin)[0] == 403
    assert ask(address, "/games") == (200, "[]")


def test_no_template_is_served_raw(launch):
    address = launch("--port", "0")
    with urllib.request.urlopen(address + "page/index.html", timeout=20) as reply:
        assert (reply.url, reply.read().decode()) == (address, ask(address, "/")[1])
    for path in pages.FOLDER.iterdir():
        if path.name != "index.html":
            source = path.read_bytes().decode()
            status, text = ask(address, "/page/" + path.name)
            is_template = "{{" in source or "{%" in source
            assert status == 404 if is_template else (status, text) == (200, source), path.name


def test_a_bad_record_is_refused_and_the_game_kept(launch):
    address = launch("--port", "0")
    assert ask(address, "/games", b"game easypass\nb2")[0] == 200
    status, text = ask(address, "/games?name=a.txt", b"game easypass\nb1")
    assert status == 400 and text.startswith("a.txt: line 2, 'b1'")
    assert "UTF-8" in ask(address, "/games", "game gearit".encode("utf-16"))[1]
    assert "1 MiB" in ask(address, "/games", b" " * (2**20 + 1))[1]
    (game,) = json.loads(ask(address, "/games")[1])
    assert game["record"].endswith("\nb2\n")


def test_a_taken_default_port_gives_way_to_a_free_one(launch):
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):  # already taken
            stack.enter_context(socket.create_server(("127.0.0.1", DEFAULT_PORT)))
        address = launch()
    assert urlsplit(address).port != DEFAULT_PORT and ask(address, "/")[0] == 200


def test_a_second_simulator_leads_to_the_first_and_a_script_is_refused(launch, tmp_path, capsys):
    address = launch("--port", "0")
    assert main(["play", "--no-browser", "--data", str(launch.data)]) == 0
    assert capsys.readouterr().out.startswith(f"Glovebox is at {address} (it was running already")
    (tmp_path / "script").write_text("ok")
    assert main(["play", "--script", str(tmp_path / "script"), "--data", str(launch.data)]) == 1
    assert "another simulator" in capsys.readouterr().err


def connect(address, request):
    """A connection that has sent this, with the server's own name for HOST."""
    where = urlsplit(address)
    connection = socket.socket()
    connection.settimeout(20)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.connect((where.hostname, where.port))
    connection.sendall(request.replace(b"HOST", where.netloc.encode()))
    return connection


def test_malformed_requests_get_an_answer_and_print_nothing(launch):
    address = launch("--port", "0")
    post = b"POST /games HTTP/1.1\r\nHost: HOST\r\n"
    for request in (
        b"hello\r\n\r\n",
        b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03\r\n\r\n",  # somebody typed https
        b"GET /" + b"a" * 9000 + b" HTTP/1.1\r\n\r\n",
        post + b"Content-Length: many\r\n\r\n",
        post + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n",
        post + b"Content-Encoding: gzip\r\nContent-Length: 4\r\n\r\ntext",
        b"GET /device HTTP/1.1\r\nHost: HOST\r\n\r\n",
    ):
        with connect(address, request) as connection:
            assert connection.recv(12).split()[1] in (b"400", b"500"), request
    connect(address, post + b"Content-Length: 99\r\n\r\ncut").close()
    for body in (b"", b"[]", b"{}", b'{"ask": "fly"}', b'{"ask": "open", "text": 3, "name": 4}', b"\xff"):
        assert ask(address, "/ask", body)[0] == 400
    assert ask(address, "/")[0] == 200 and launch.stop() == ""


def test_the_socket_takes_button_names_and_sends_frames(launch):
    async def talk(address):
        async with aiohttp.ClientSession() as session, session.ws_connect(address + "device") as box:
            while (first := await box.receive_json(timeout=20))["busy"]:
                pass
            for text in ("nonsense", "cell 81", "down"):
                await box.send_str(text)
            while (second := await box.receive_json(timeout=20))["oled"] == first["oled"]:
                pass
            return second

    twin = Twin()
    twin.do("down")
    state = asyncio.run(talk(launch("--port", "0")))
    assert {"oled", "flipped", "level", "leds", "busy"} <= set(state) and state["oled"] == twin.state()[
        "oled"
    ]


def test_a_client_that_has_stopped_reading_does_not_hold_up_the_end(launch):
    address = launch("--port", "0")
    upgrade = (
        b"GET /device HTTP/1.1\r\nHost: HOST\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    ping = b"\x89\xfd" + bytes(4 + 125)  # each is answered, which soon fills every buffer on the way back
    with (
        connect(address, upgrade) as stuck,
        connect(address, b"POST /games HTTP/1.1\r\nHost: HOST\r\nContent-Length: 9\r\n\r\n"),
    ):
        stuck.recv(1024)
        stuck.settimeout(1)
        with pytest.raises(TimeoutError):
            for _ in range(10_000):
                stuck.sendall(ping * 100)
        assert launch.stop() == ""


@pytest.mark.parametrize(("port", "complaint"), [(None, "it is in use"), (70000, "0 to 65535")])
def test_a_port_that_cannot_be_had_is_one_sentence(port, complaint, tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["play", "--port", str(port or taken.getsockname()[1]), "--data", str(tmp_path)]) == 1
    assert complaint in capsys.readouterr().err
