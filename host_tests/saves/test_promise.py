"""Whatever the fault, each finished game can still be pulled, or the player was told that it was lost."""

import errno
import random
import re

import pytest

from glovebox_engine import record
from glovebox_firmware.saves import past, reader, recover, rollover
from glovebox_firmware.saves.saves import FAILING, FLAT, FULL, Saves
from glovebox_firmware.saves.span import span_of
from glovebox_firmware.saves.store import LOW_POWER
from glovebox_tools.chip.pull import copy_games
from saves.media import ERASED, Disk, Little, Nvm, flip, mangle
from saves.table import EASYPASS, GEARIT, Table, notices

WRITE_FAULTS = (errno.ENOSPC, errno.EIO, LOW_POWER)


class Life:
    """A box that is played on while things go wrong, and an account of what its player is owed."""

    def __init__(self, medium, rng):
        self.medium, self.rng = medium, rng
        self.table = Table(None)
        self.owed = {}  # the record of each finished game that the box called saved, by its number
        self.unsaved = {}
        self.dropped = 0  # as many as the notices have added up to
        self.newest_log = 0  # the first game that a notice at power-on can speak for
        self.fault = 0
        self.warned = False  # that saving has stopped
        self.power_on()

    def power_on(self):
        store = self.medium.store()
        for name in ("append", "begin"):
            setattr(store, name, self._faulty(getattr(store, name)))
        self.table.saves = Saves(store)
        assert self.warned or not self.unsaved
        self.unsaved, self.warned = {}, False

    def _faulty(self, write):
        def faulty(data):
            if self.fault:
                raise OSError(self.fault)
            write(data)

        return faulty

    def listen(self):
        saves = self.table.saves
        shown = notices(saves)
        if any(re.search("dropped [0-9]", notice) for notice in shown):
            self.dropped = saves.dropped
        self.warned = not saves.all_saved and (self.warned or bool({FAILING, FLAT, FULL} & set(shown)))
        if saves.all_saved:
            # Games that waited beyond what memory holds were covered by the warning.
            self.owed |= dict(list(self.unsaved.items())[:7])
            self.unsaved = {}
        return shown

    def play(self):
        table = self.table
        table.start(self.rng.choice((GEARIT, GEARIT, EASYPASS)))
        while not table.match.game.is_over:
            self.listen()
            table.play(self.rng.choice((1, 1, 4)))
        self.unsaved[table.saves.current.number] = record.write(table.match)
        self.listen()

    def cut_a_start(self):
        image = self.medium.image()
        self.medium.journal.clear()
        self.table.start(GEARIT)
        images = [self.medium.image() for _ in self.medium.cuts(image)] or [image]
        self.medium.restore(self.rng.choice(images))
        self.newest_log = 0 if isinstance(self.medium, Nvm) else self.table.saves.current.number
        self.power_on()

    def damage(self):
        def spoil(data):
            if self.rng.random() < 0.5:
                return mangle(data, self.rng)
            return flip(data, self.rng.randrange(len(data.rstrip(b"\xff")) or 1), self.rng.randrange(8))

        image = self.medium.image()
        newest = next(self.medium.store().spans(), span_of(()))
        numbers = [reader.number_of(runs[0]) for runs, _ in past.chapters(newest)]
        self.newest_log = min(filter(None, numbers), default=0)
        if isinstance(self.medium, Nvm):
            self.medium.restore(spoil(image).ljust(4096, b"\xff")[:4096])
        elif paths := [path for path in image if image[path]]:
            path = self.rng.choice(paths)
            self.medium.restore(image | {path: spoil(image[path])})
        self.power_on()

    def settle(self, folder, capsys):
        """Pull, and strike off each game that is missing, once its loss has been told."""
        at_power_on = any(notice.startswith((recover.CUT, *recover.LOSSES)) for notice in self.listen())
        code = copy_games(Saves(self.medium.store()), folder)
        said = capsys.readouterr().err
        named = {
            number
            for line in re.findall(r"games? ([0-9, to]+) (?:is|are) damaged", said)
            for span in line.split(", ")
            for number in range(int(span.split()[0]), int(span.split()[-1]) + 1)
        }
        assert code or not named
        pulled = {record.write(record.read(path.read_text())) for path in folder.iterdir()}
        blank = self.medium.image() == ERASED  # which cannot be told from a new box
        for number, text in list(self.owed.items()):
            if text not in pulled:
                latest = at_power_on and number >= self.newest_log
                assert number <= self.dropped or number in named or latest or blank, number
                del self.owed[number]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", ["nvm", "disk", "little"])
def test_each_finished_game_can_be_pulled_or_its_loss_was_told(kind, seed, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(rollover, "LOGS_KEPT", 4)
    medium = (
        Nvm() if kind == "nvm" else (Disk() if kind == "disk" else Little(sectors=10)).install(monkeypatch)
    )
    medium.stride = 61
    life = Life(medium, rng := random.Random(seed))
    for turn in range(8):
        for _ in range(rng.randrange(1, 6) if turn else 24):  # there are old logs from the start
            life.fault = rng.choice(WRITE_FAULTS) if rng.random() < 0.2 else 0
            life.play()
        life.fault = 0
        upsets = [life.power_on, life.cut_a_start] + [life.damage] * (0 if kind == "little" else 4)
        rng.choice(upsets)()
        life.settle(tmp_path / str(turn), capsys)
    assert life.owed
