"""Scenarios in which `flash` meets a board with a full history, little room, or a cable that comes out."""

import itertools
import math
import tempfile
from pathlib import Path

from glovebox_engine.match import Match
from glovebox_engine.opponent import PERSON
from glovebox_firmware.saves.files import FileStore
from glovebox_firmware.saves.rollover import LOGS_KEPT
from glovebox_firmware.saves.saves import Saves
from glovebox_tools.chip import bundle, receipt
from glovebox_tools.chip.backup import Backup
from glovebox_tools.chip.image import littlefs_image
from glovebox_tools.chip.payload import PROFILE, Files, payload
from glovebox_tools.chip.restore import board_source
from glovebox_tools.chip.strip import chip_files
from glovebox_tools.chip.uf2 import SECTOR, Firmware
from glovebox_tools.chip.wiring import load
from glovebox_tools.emulator import filesystem
from glovebox_tools.emulator.chip import NotRun, expect
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.installs import NO_DRIVE, RUNNING, files_on, flash
from glovebox_tools.emulator.rig import Rig
from glovebox_tools.emulator.saved import played_out
from glovebox_tools.emulator.scenarios import named
from glovebox_tools.emulator.twins import read_log
from glovebox_tools.languages import spoken
from glovebox_tools.simulator.device import as_saved

_OWNERS = {"notes.txt": b"mine", "glovebox_engine/ideas.txt": b"mine too"}


def old_install(build: Build) -> str:
    if build.runtime != "micropython":
        raise NotRun(NO_DRIVE)
    new = payload(
        build.runtime, build.firmware.parent, True, build.wiring or load("pico"), build.board, spoken()
    )
    # The first releases had a file for each module. An update never reads them, so any bytes will do.
    names = [name for name, _ in chip_files(build.runtime) if name.endswith(".py")]
    old = {name.removesuffix(".py") + ".mpy": bytes(1000 if at < 70 else 99) for at, name in enumerate(names)}
    old |= {name: new[name] for name in ("main.py", "ssd1306.mpy", PROFILE)}
    old |= {name: content for name, content in new.items() if "/tables/" in name}
    kept = _as_files(_history()) | _OWNERS
    rig = build.rig(_holding(build, old | {receipt.FILE: receipt.write(old, spoken())} | kept, free_blocks=1))
    flash(build, rig, [], "Updated", RUNNING)
    files = files_on(build, rig)
    expect(files.pop("filler", None) is not None and files == new | kept, "old files stayed, or others went.")
    folders = [top for top, _, _ in filesystem.mount(_region(build, rig.flash)).walk("/")]
    expect(
        all(any(f"/{name}".startswith(top) for name in files) for top in folders), "an empty folder stayed."
    )

    damaged = new[bundle.FILE][:-1] + bytes([new[bundle.FILE][-1] ^ 1])
    rig = build.rig(_holding(build, new | kept | {bundle.FILE: damaged}))
    flash(build, rig, [], "Updated", RUNNING)
    expect(files_on(build, rig) == new | kept, "a damaged bundle was not mended.")
    return f"a full board with {len(old)} loose files and {LOGS_KEPT} logs was updated, and a bundle mended"


def full_restore(build: Build) -> str:
    history = _history()
    whole = history.saves()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "box.saves")
        file.write_bytes(history.pack())
        flags = ["--restore", str(file), "--backup", f"{file}.old"]
        if build.runtime == "micropython":
            rig = build.rig()
            flash(build, rig, flags, "now has the saves", RUNNING)
            expect(_saves_on(build, rig).logs == history.logs, "a fresh board did not get every log.")
            own = _as_files(Backup(history.logs[-1:]))
            rig = build.rig(_holding(build, files_on(build, build.rig()) | own, free_blocks=16))
        else:
            rig = build.rig()
        flash(build, rig, flags, "has no room for games 1 to", "as far as they fit", RUNNING)
    in_files = build.runtime == "micropython"
    saves = (_saves_on(build, rig) if in_files else Backup((read_log(rig, build.runtime),))).saves()
    games = [
        [(it.number, it.flags, it.moves) for it in each.page(0, saves.count())] for each in (saves, whole)
    ]
    expect(games[0] == games[1], "the games that were kept are not the newest, whole.")
    expect(saves.dropped + saves.count() == whole.count(), "the other games do not count as dropped.")
    expect(saves.tally(0, PERSON) == whole.tally(0, PERSON), "the tally changed.")
    fresh = f"a fresh board took all {whole.count()} games; " * in_files
    return f"{fresh}one with less room took the newest {saves.count()}, and said so"


def cut_restore(build: Build) -> str:
    if build.runtime != "micropython":
        raise NotRun("CircuitPython's saves are one sector, which is written in one go")
    game = files_on(build, build.rig())
    logs = _history().logs
    own, restored = _as_files(Backup(logs[:2])) | {"saves/tail": b"\0\0"}, _as_files(Backup(logs[2:4]))
    staged = {name.replace("saves/logs", "glovebox-restore/new"): data for name, data in restored.items()}
    rig = build.rig(_holding(build, game | own | staged | {"main.py": b""}))  # so that nothing is tidied yet
    rig.interrupt()
    rig.execute(f"with open('main.py', 'wb') as file:\n    file.write({game['main.py']!r})\n{board_source()}")
    rig.start("exchange()\ntidy()")
    cuts = [rig.flash]
    while rig.serial.received.count(4) < 2:
        written = rig.chip.page_writes
        rig.run(0.25)
        cuts += [rig.flash] * (rig.chip.page_writes > written)
    rig.finish()
    outcomes = []
    for image in cuts:
        rig = build.rig(image)
        rig.rest()
        outcomes.append(files_on(build, rig))
    states = [state for state, _ in itertools.groupby(outcomes)]
    expect(states == [game | own, game | restored], "a cut left neither the old saves nor the new, alone.")
    return f"after each of {len(cuts)} cuts in the exchange, the box started with the old saves or the new"


SCENARIOS = named(old_install, full_restore, cut_restore)


def _history() -> Backup:
    """As many logs as a board keeps, filled with one race over and over."""
    race = played_out(Match("gearit", {"laps": "3"}, seed=2))
    with tempfile.TemporaryDirectory() as folder:
        store = FileStore(folder)
        saves = Saves(store)
        saves.settings.confirmed = 1
        saves.save_settings()
        while len(store.numbers()) < LOGS_KEPT:
            saves.start(as_saved(race, race.seed, (PERSON, PERSON)))
        return Backup(tuple(store.logs()))


def _as_files(backup: Backup) -> Files:
    return {f"saves/logs/{number}": data for number, data in enumerate(reversed(backup.logs), 1)}


def _saves_on(build: Build, rig: Rig) -> Backup:
    logs = {int(name[11:]): data for name, data in files_on(build, rig).items() if name[:11] == "saves/logs/"}
    return Backup(tuple(logs[number] for number in sorted(logs, reverse=True)))


def _region(build: Build, image: bytes) -> bytes:
    offset, size = Firmware.read(build.firmware).files_region or (0, 0)
    return image[offset:][:size]


def _holding(build: Build, files: Files, free_blocks: float = math.inf) -> bytes:
    """A board's flash with only these files, and with a file of the owner's that leaves so little room."""
    offset, size = Firmware.read(build.firmware).files_region or (0, 0)
    volume = filesystem.mount(littlefs_image(files, size, build.firmware))
    if (spare := volume.block_count - volume.used_block_count - free_blocks) > 0:
        with volume.open("filler", "wb") as filler:
            filler.write(bytes(int(spare) * (SECTOR - 8)))  # a block's pointers take 8 bytes on average
    return build.flash[:offset] + bytes(volume.context.buffer) + build.flash[offset + size :]
