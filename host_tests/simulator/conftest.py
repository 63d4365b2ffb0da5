import shutil
import subprocess
import sys
from urllib.parse import urljoin

import pytest

from glovebox_tools.cli import main
from simulator.hosts import Host
from simulator.tabs import PATIENCE_S, Tab

QUIET = (
    "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
)


class Launcher:
    """Calling it starts `glovebox play` with these flags, and gives the address that it prints."""

    def __init__(self, data):
        self.data = data
        self.started = []

    def __call__(self, *flags):
        command = [
            sys.executable,
            "-m",
            "glovebox_tools",
            "play",
            "--no-browser",
            "--data",
            self.data,
            *flags,
        ]
        self.started.append(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        )
        return self.started[-1].stdout.readline().split()[3]

    def stop(self):
        """Stop the latest. Gives what it wrote to standard error."""
        process = self.started.pop()
        process.terminate()
        try:
            return process.communicate(timeout=20)[1]
        finally:
            process.kill()


@pytest.fixture
def launch(tmp_path):
    launcher = Launcher(tmp_path / "data")
    yield launcher
    assert not "".join([launcher.stop() for _ in range(len(launcher.started))])


@pytest.fixture(scope="module")
def chromium(need):
    """Playwright's Chromium, and the options that start this machine's."""
    names = ("chromium", "chromium-browser", "google-chrome")
    program = need(next(filter(None, map(shutil.which, names)), None), "Chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium, {"executable_path": program, "args": QUIET.split()}


@pytest.fixture(scope="module")
def browser(chromium):
    kind, options = chromium
    return kind.launch(**options)


@pytest.fixture
def profile(browser):
    """profile(**options) is one more phone, and calling that with an address opens a tab on it.

    A phone's tabs share their storage, and may load nothing from elsewhere.
    """
    faults, origins, contexts = [], [], []

    def make(**options):
        context = browser.new_context(
            **{"viewport": {"width": 360, "height": 640}, "has_touch": True, **options}
        )
        context.set_default_timeout(1000 * PATIENCE_S)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on(
            "request",
            lambda request: request.url.startswith(("blob:", *origins)) or faults.append(request.url),
        )
        contexts.append(context)

        def visit(address):
            origins.append(urljoin(address, "."))
            page = context.new_page()
            page.goto(address)
            return Tab(page)

        visit.context = context
        return visit

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def phone(profile):
    return profile()


@pytest.fixture(scope="session")
def built(need, tmp_path_factory):
    need(shutil.which("npm"), "npm on PATH")
    folder = tmp_path_factory.mktemp("built") / "site"
    assert main(["site", "-o", str(folder), "--uf2", "none"]) == 0
    return folder


@pytest.fixture
def host(built, tmp_path):
    host = Host(tmp_path)
    shutil.copytree(built, host.folder)
    yield host
    host.stop()
