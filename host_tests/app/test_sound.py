"""What is heard, and when."""

from pathlib import Path

import pytest

from app.player import DATA, TILES, Player
from glovebox_firmware import sounds
from glovebox_firmware.loop.voice import BEAT_MS, notes_of
from glovebox_tools import games
from glovebox_tools.chip import wiring

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
WON = (DATA / "records/easypass-won.txt").read_text()


class Listener(Player):
    """`heard` has the sounds that began, and `tones` each change at the pin, with its time."""

    def __init__(self, **options):
        self.heard, self.tones = [], []
        super().__init__(**options)
        voice, play = self.app.voice, self.app.voice.play
        voice.play = lambda sound, loud: (self.heard.append(sound), play(sound, loud))
        self.port.tone = lambda hertz, loud: self.tones.append((self.port.ticks(), hertz, loud))

    @property
    def sounding(self):
        return bool(self.tones and self.tones[-1][1])


def test_every_sound_has_a_short_tune_of_its_own():
    tunes = [tuple(notes_of(sound)) for sound in range(1, sounds.TEST + 1)]
    assert all(tunes) and len(set(tunes)) == len(tunes)
    assert max(BEAT_MS * sum(beats for _, beats in tune) for tune in tunes) < 1200


def test_the_engine_rises_with_the_gear():
    pitches = [notes_of(sounds.ENGINE + gear)[-1][0] for gear in range(1, 7)]
    assert pitches == sorted(set(pitches))


def test_a_race_has_engines_cards_a_skid_and_the_flag():
    box = Listener().load("game gearit\ndeck real").move("g6 g1 K K K - - -")
    assert box.heard[:3] == [sounds.ENGINE + 6, sounds.ENGINE + 1, sounds.CARD]
    assert box.heard[-2:] == [sounds.SKID, sounds.FLAG]


def test_easypass_has_tiles_driving_and_a_red():
    assert Listener().load("game easypass").move("b2").heard == [sounds.MOVE]
    last = WON.split()[-1]
    box = Listener().load(WON[: WON.rindex(last)]).move(last)
    assert box.heard == [sounds.DRIVE, sounds.SCORE, sounds.FLAG]


@pytest.mark.parametrize("speed", [1, 3])
def test_a_turn_is_announced_only_after_the_computer(speed):
    against = Listener().setting(speed=speed).load(TILES, seats=(0, 1)).move("q1:a1+1")
    together = Listener().setting(speed=speed).load(TILES).move("q1:a1+1")
    assert against.heard[-1] == sounds.TURN and together.heard == [sounds.DRIVE]


def test_an_added_game_has_sounds_for_free():
    with games.added([EXAMPLES / "pig"], trial=False):
        box = Listener().start("Pig")
        box.press("ok ok")
    assert {sounds.MOVE, sounds.CARD} <= set(box.heard)


@pytest.mark.parametrize("refused", [lambda box: box.press("left"), lambda box: box.load(TILES).press("6")])
def test_a_refusal_is_heard(refused):
    assert refused(Listener()).heard == [sounds.REFUSAL]


@pytest.mark.parametrize("level", range(3))
def test_notes_keep_their_time_and_follow_the_setting(level):
    box = Listener().setting(sound=level).tap("left")
    start, wanted, at = box.port.ticks(), [], 0
    box.idle(1000)
    for hertz, beats in notes_of(sounds.REFUSAL) + [(0, 0)] if level else []:
        wanted.append((start + at, hertz, level == 2 and beats > 0))
        at += beats * BEAT_MS
    assert box.tones == wanted


def test_the_setting_is_saved_and_gives_a_sample():
    box = Listener().pick("Settings").set("Sound", "loud")
    assert box.heard and box.power_cycle().app.settings.sound == 2


def test_a_box_with_no_speaker_has_no_row_for_one():
    box = Player(wiring=wiring.load("pico-lcd-1.3")).pick("Settings")
    assert "Sound" not in [row.label for row in box.app.screen.entries]


def test_no_note_sounds_through_a_save_a_load_or_an_error():
    box = Listener().load("game gearit", seats=(0, 3))
    during, loading = [], box.app.loading
    box.port.saving = lambda begins: during.append(box.sounding)
    box.app.loading = lambda *words: (loading(*words), during.append(box.sounding))
    box.settle()
    while box.screen == "Play":
        box.press("5")
    assert len(during) > 10 and not any(during) and any(hertz for _, hertz, _ in box.tones)
    box.tap("left")
    assert box.sounding
    box.app._draw, box.port.log = lambda: 1 // 0, lambda error: None
    box.app.step()
    assert not box.sounding


def test_the_speaker_can_be_tested_with_sound_off():
    box = Listener().setting(sound=0).pick("Settings", "Set-up", "Test the speaker")
    box.idle(1500)
    assert [hertz for _, hertz, _ in box.tones] == [524, 0, 660, 0, 784, 0]
