import contextlib
import http.client
import json
import socket
from urllib.parse import urlsplit

import pytest

from glovebox_tools.cli import main
from glovebox_tools.simulator.launch import DEFAULT_PORT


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
    for path, body in (("/", None), ("/device", None), ("/page/device.js", None), ("/games", b"game gearit")):
        assert ask(address, path, body, Host=f"example.test:{port}")[0] == 403
        for origin in ("http://example.test", "null", f"http://127.0.0.1:{port + 1}"):
            assert ask(address, path, body, Origin=origin)[0] == 403
    assert ask(address, "/games") == (200, "[]")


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
        addresses = {launch(), launch()}
    assert len(addresses) == 2 and DEFAULT_PORT not in {urlsplit(address).port for address in addresses}
    assert all(ask(address, "/")[0] == 200 for address in addresses)


@pytest.mark.parametrize(("port", "complaint"), [(None, "it is in use"), (70000, "0 to 65535")])
def test_a_port_that_cannot_be_had_is_one_sentence(port, complaint, tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["play", "--port", str(port or taken.getsockname()[1]), "--data", str(tmp_path)]) == 1
    assert complaint in capsys.readouterr().err
