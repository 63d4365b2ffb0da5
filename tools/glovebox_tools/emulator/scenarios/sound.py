"""The speaker's pin: each note's pitch and length, and that nothing leaves a note sounding."""

from typing import NamedTuple

from glovebox_engine.match import Match
from glovebox_engine.opponent import CHAMPION
from glovebox_firmware import sounds
from glovebox_firmware.buttons import BACK, LEFT, OK
from glovebox_firmware.loop.voice import BEAT_MS, notes_of
from glovebox_tools.emulator import scenes
from glovebox_tools.emulator.chip import NotRun, expect
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.rig import ERASE_MS, Rig
from glovebox_tools.emulator.saved import NORMAL, good_move, make_log, nearly_full
from glovebox_tools.emulator.twins import Twins, on_each_port, prepared_rig
from glovebox_tools.simulator.autoplay import presses_for
from glovebox_tools.simulator.device import as_saved

_LOUD = 2
_PITCH = 0.01  # CircuitPython sets a low pitch with the PWM's divider alone, in sixteenths
_LATE_MS = 60  # a note can wait for a picture to be drawn and sent
_LONGEST_MS = BEAT_MS * max(beats for sound in range(1, sounds.TEST) for _, beats in notes_of(sound))
# Fails once, while a note is sounding.
_FAULT = """\
def tone(hertz, loud, plain=port.tone):
    plain(hertz, loud)
    if hertz:
        port.tone = plain
        raise ValueError
port.tone = tone
"""


class _Note(NamedTuple):
    hertz: float
    duty: float
    ms: float


def sound(build: Build) -> str:
    if build.wiring and build.wiring.speaker < 0:
        raise NotRun("this box has no speaker.")
    late = _refusal(build)
    notes = _game(build, Match("gearit", seed=3)) + _game(build, scenes.crawl(60))
    _silenced(build)
    return (
        f"a refusal was in tune and within {late:.0f} ms of its time; in games with thinks and a flash "
        f"erase, the longest of {len(notes)} notes took {max(note.ms for note in notes):.0f} ms; "
        "an error and Ctrl-C left the pin low"
    )


def _listen(rig: Rig, ms: float) -> list[_Note]:
    """The pin is read every millisecond."""
    notes, began, last = [], rig.ms, (0.0, 0.0)
    end = rig.ms + ms
    while rig.ms < end or last[0]:
        rig.run(1)
        now = (rig.named.tone, rig.named.speaker.duty if rig.named.tone else 0)
        if now[0] != last[0]:
            notes += [_Note(*last, rig.ms - began)] * bool(last[0])
            began = rig.ms
        last = now
        expect(not last[0] or rig.ms - began < 5000, "a note stuck on.")
    return notes


def _push(rig: Rig, button: int) -> None:
    """Without running the chip, so that no note is missed."""
    rig.set_button(button, True)
    rig.chip.after(40, lambda: rig.set_button(button, False))


def _refusal(build: Build) -> float:
    wanted, late = [note for note in notes_of(sounds.REFUSAL) if note[0]], 0.0
    for level in range(3):
        rig = prepared_rig(build, make_log(sound=level))
        rig.settle()
        _push(rig, LEFT)
        heard = _listen(rig, 700)
        expect(len(heard) == len(wanted) * (level > 0), f"with sound at {level}, the pin played {heard}.")
        for note, (hertz, beats) in zip(heard, wanted, strict=False):
            expect(abs(note.hertz / hertz - 1) < _PITCH, f"{hertz} Hz came out as {note.hertz:.1f}.")
            expect(
                (note.duty > 0.45) == (level == _LOUD), f"with sound at {level}, the duty was {note.duty}."
            )
            late = max(late, abs(note.ms - beats * BEAT_MS))
    expect(late < 10, f"a note was {late:.0f} ms out.")
    return late


def _game(build: Build, match: Match) -> list[_Note]:
    """Three moves against the champion, the first of which begins a new log."""
    saved = as_saved(match, match.seed, (0, CHAMPION))
    log = nearly_full(make_log(saved, speed=NORMAL, sound=_LOUD), 0)
    twins = Twins(prepared_rig(build, log, erase_ms=8 * ERASE_MS), build.runtime, log)
    twins.resume()
    heard = []
    for _ in range(3):
        if twins.match.game.is_over:
            break
        *lead_up, last = presses_for(twins.device.app, good_move(twins.match))
        twins.press(lead_up)
        twins.simulate(last)
        _push(twins.rig, last)
        heard += _listen(twins.rig, 9000)
        twins.compare("After a move")  # a long drive can go on after the listening has ended
        while not hasattr(twins.device.app.screen, "referee") and twins.device.app.screen.parent:
            twins.press([BACK])  # a notice that old games were dropped
        if not hasattr(twins.device.app.screen, "referee"):
            break
    expect(heard, f"{match.name} was silent.")
    longest = max(note.ms for note in heard)
    expect(longest < _LONGEST_MS + _LATE_MS, f"in {match.name}, a note lasted {longest:.0f} ms.")
    return heard


def _silenced(build: Build) -> None:
    rig = prepared_rig(build.probed(on_each_port(build.runtime, _FAULT)), make_log())
    rig.settle()
    rig.press(LEFT)
    rig.settle()
    expect(b"ValueError" in rig.serial.received and not rig.named.speaker.duty, "an error left a note on.")
    rig.press(OK)
    rig.settle()
    _push(rig, LEFT)
    rig.run_until(lambda: rig.named.tone, "a note")
    rig.interrupt()
    expect(not rig.named.speaker.duty, "Ctrl-C left the pin high.")
    rig.soft_reset()
    expect(not rig.named.speaker.duty, "a soft reset left the pin high.")
