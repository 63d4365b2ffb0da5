"""Every kind of save, made when the heap is at its fullest and the log has no room."""

from binascii import crc32
from collections.abc import Callable

from glovebox_engine.match import Match
from glovebox_engine.opponent import CHAMPION, PERSON
from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import BACK, OK, RIGHT, UP
from glovebox_firmware.draw.oled import wrap
from glovebox_firmware.draw.symbols import TO_RIGHT
from glovebox_firmware.saves import log
from glovebox_firmware.saves.saved import HINT, SavedGame
from glovebox_firmware.saves.saves import FAILING, FULL
from glovebox_firmware.saves.settings import Settings
from glovebox_tools.emulator import scenes
from glovebox_tools.emulator.chip import expect
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.rig import Rig
from glovebox_tools.emulator.saved import INSTANT, make_log, nearly_full, played_out
from glovebox_tools.emulator.twins import Twins, prepared_rig
from glovebox_tools.simulator.device import as_saved

_SETTINGS = {"speed": INSTANT, "guard": 1}


def crowded_saves(build: Build) -> str:
    """The fullest game is a long EasyPass against the champion, with the guard on and a hint just seen."""
    past = [as_saved(scenes.race(1, 360, 0, laps=9), 0), as_saved(played_out(Match("gearit", seed=1)), 1)]
    current = as_saved(scenes.crawl(300), 0, (PERSON, CHAMPION))
    old = _format_1(*past, current)
    current.aid(HINT)  # or the hint would be the first thing to be saved
    sound = make_log(*past, current, **_SETTINGS)
    full, middle = nearly_full(sound, 0), len(sound) // 2
    trials: dict[str, tuple[bytes, Callable[[Twins], int]]] = {
        "a move": (full, _move),
        "a setting": (full, _setting),
        "an undo": (full, _undo),
        "a move after a torn save": (nearly_full(sound, 4) + b"\x03\xc0", _move),
        "a move after damage": (sound[:middle] + bytes(9) + sound[middle + 9 :], _move),
        "a move under format 1": (old, _move),
    }
    for kind, (stored, lead_up) in trials.items():
        twins = Twins(prepared_rig(build, stored), build.runtime, stored)
        twins.resume()
        button = lead_up(twins)
        expect(twins.log == stored, f"{kind} was not the first thing to be saved.")
        # The box may close the game to make room for the save, so from here only the saves are compared.
        twins.simulate(button)
        twins.rig.press(button)
        twins.rig.settle(limit_ms=60_000)
        expect(not twins.log.startswith(stored[:-2]), f"{kind} did not begin a new log.")
        expect(not any(twins.rig.shows(wrap(text)[0]) for text in (FAILING, FULL)), f"{kind} was refused.")
        _open_the_largest_screens(twins.rig, kind)
        twins.verdict(kind)
    return f"at move 300, a new log was begun by {', '.join(trials)}"


def _open_the_largest_screens(rig: Rig, kind: str) -> None:
    """The game goes on, with room for a hint and for the settings."""

    def press(*buttons: int) -> None:
        for button in buttons:
            rig.press(button)
            rig.settle(limit_ms=60_000)
            _, failed, error = rig.serial.received.decode(errors="replace").partition("Traceback")
            expect(not failed, f"after {kind}, the app logged an error: {error[:900]!r}")

    for _ in range(3):
        if not rig.shows(tr("Undo")):
            press(BACK)
    expect(rig.shows(tr("Undo")), f"after {kind}, the game was gone.")
    while not rig.shows(TO_RIGHT + " " + tr("Hint")):
        press(UP)
    press(OK, BACK, BACK, UP, UP, UP, OK)
    expect(rig.shows(tr("Brightness")), f"after {kind}, a hint or the settings did not open.")


def _hint(twins: Twins) -> int:
    twins.press([BACK])
    return RIGHT


def _see_a_hint(twins: Twins) -> None:
    twins.press([_hint(twins), BACK])


def _move(twins: Twins) -> int:
    twins.press([_hint(twins)])
    return OK


def _setting(twins: Twins) -> int:
    _see_a_hint(twins)
    twins.press([BACK])
    twins.pick("Settings")
    return RIGHT


def _undo(twins: Twins) -> int:
    _see_a_hint(twins)
    twins.press([BACK])
    twins.pick("Undo")
    return OK


def _format_1(*games: SavedGame) -> bytes:
    """These games as the first release stored them, the last one current."""
    settings = Settings()
    vars(settings).update(_SETTINGS, confirmed=1)
    data = b"GBX\x01\xfe"
    for saved in games:
        start = bytes((saved.game, *saved.seats, saved.first)) + saved.seed.to_bytes(4, "little")
        changes = log.field(0x82, settings.pack()) + log.field(0x84, start + saved.options)
        changes += b"".join(log.pack_play(saved, 0, 0, (saved.winner, saved.flags)))
        data += log.seal(changes + log.field(0x86, bytes((saved.winner,))), crc32(data))
    return data
