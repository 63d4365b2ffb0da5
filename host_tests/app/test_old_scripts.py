"""Scripts of earlier releases do what they did then.

data/scripts holds each release's own scripts and a sample of generated ones, with what that release made
of them: its saves, and after each press the menu's row as a letter. Never change them.
"""

import json
from pathlib import Path

import pytest

from app.player import DATA, Player, assert_picture
from glovebox_engine.easypass.opponent import OPPONENT as EASYPASS
from glovebox_engine.gearit.opponent import OPPONENT as GEARIT
from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.menus.home import Home
from glovebox_firmware.screens.menus.settings import SettingsMenu
from glovebox_firmware.screens.playing.new_game import NewGame
from glovebox_firmware.screens.playing.pause import Pause
from glovebox_firmware.screens.playing.result import Result
from glovebox_tools import games
from glovebox_tools.simulator import runner, script

DOCS = Path(__file__).parents[2] / "docs"
OWN = sorted(DATA.glob("scripts/v*/*.txt"))
FUZZED = [
    pytest.param(version, json.loads(line), id=f"v{version}-{number}")
    for version in (1, 2)
    for number, line in enumerate((DATA / f"scripts/v{version}/fuzzed.jsonl").read_text().splitlines(), 1)
]


def check(folder, version, text, seed, then):
    player, rows = Player(FileStore(str(folder / "saves")), seed), []

    def watch(steps):
        for step in steps:
            yield step
            screen = player.app.screen
            rows.append(chr(ord("a") + screen.at) if isinstance(screen, Menu) else "-")

    runner.run(player, script.read(text, version=version), watch)
    saves = player.power_cycle().app.saves
    stored = [saves.current, *saves.past()] if saves.current else []
    assert "".join(rows) == then["rows"]
    assert [described(saved) for saved in stored] == then["games"]
    assert {name: getattr(saves.settings, name) for name in then["settings"]} == then["settings"]
    return player


def described(saved):
    options = list(bytes(saved.options).rstrip(b"\0"))  # a later option at its default is no difference
    return [saved.game, options, saved.seed, list(saved.seats), saved.first, list(saved.moves), saved.winner]


@pytest.fixture
def fixed_computer(monkeypatch):
    """The generated scripts were run against this stand-in, as the real computer improves."""

    def begin(self, game, level, seed):
        moves = sorted(game.legal_moves())
        self.move = moves[(seed + level) % len(moves)]

    for opponent in (GEARIT, EASYPASS):
        monkeypatch.setattr(opponent, "begin", begin)
        monkeypatch.setattr(opponent, "step", lambda self: True)


@pytest.fixture(params=["today's rows", "more rows"])
def menus(request, monkeypatch):
    """Rows and offers that a later release might add must not be there for an old script."""

    def add_to(kind, method):
        made = getattr(kind, method)

        def with_more(self, *args, **kwargs):
            made(self, *args, **kwargs)
            self.entries.insert(0, Entry("Something new", pytest.fail))
            for entry in self.entries:
                entry.side = entry.side or Entry("new", pytest.fail)

        monkeypatch.setattr(kind, method, with_more)

    if request.param == "more rows":
        for kind in (Home, NewGame, Result, SettingsMenu):
            add_to(kind, "__init__")
        add_to(Pause, "enter")


@pytest.mark.parametrize("path", OWN, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_releases_own_script(path, tmp_path):
    then = json.loads(path.with_suffix(".json").read_text())
    player = check(tmp_path, int(path.parent.name[1:]), path.read_text(), 0, then)
    assert_picture(player.frames, DOCS / "img" / f"{path.stem}.png")


@pytest.mark.parametrize(("version", "then"), FUZZED)
def test_a_generated_script(version, then, tmp_path, fixed_computer, menus):
    with games.added([DOCS / "examples/noughts"] * then["noughts"]):
        check(tmp_path, version, then["script"], then["seed"], then)


def test_version_1_does_not_take_over_a_later_option_from_the_last_game():
    player = Player().run("side Play EasyPass\npick Start\nok", 3).power_cycle()
    assert player.run("down down ok ok ok", 1).match.game.options["blues"] == "4"
