"""Every phrase is there in every language, fits its screen, and reaches a box."""

import ast
import json
import os
import struct
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.catalog import Message

from app.player import DATA
from glovebox_engine import phrases
from glovebox_tools import languages
from glovebox_tools.chip import translate
from glovebox_tools.chip.strip import chip_files
from glovebox_tools.cli import main
from glovebox_tools.errors import UserError
from glovebox_tools.languages import checks, extract

OTHERS = languages.codes()[1:]
ROOT = Path(__file__).parents[2]


def python(*words):
    env = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT / "host_tests"), *sys.path])}
    done = subprocess.run(
        [sys.executable, *map(str, words)], capture_output=True, text=True, env=env, check=False
    )
    assert not done.returncode, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source():
    return extract.template()


@pytest.mark.parametrize("code", OTHERS)
def test_a_language_has_every_phrase_and_no_other(code, source):
    assert set(languages.load(code).translations) == {languages.key_of(each) for each in source if each.id}
    for message in filter(checks.is_translated, languages.read(code)):
        assert message.auto_comments == source.get(message.id, message.context).auto_comments
        assert not list(checks.too_long(message))


@pytest.mark.parametrize("code", languages.codes())
def test_nothing_is_cut_off_on_any_screen(code):
    found = json.loads(python("-m", "languages.walk", code))
    assert not found["cut"] and not found["english"]
    wanted = {
        "Crown",
        "Demonstration",
        "Guard gearit",
        "Mistakes easypass",
        "Question",
        "Speller",
        "Play pig",
    }
    assert wanted <= set(found["screens"])


@pytest.mark.parametrize(
    ("english", "text", "complaint"),
    [
        ("P%d wins %s", "%s gana P%d", "needs P%d %s"),
        ("Gear %d", "Marcha", "no placeholder"),
        ("5%% risk", "5% riesgo", "needs %%"),
        ("One|Two", "Uno", "needs |"),
        ("BACK stops", "Atrás para", "same buttons"),
        ("Start", "Начать", "cyrillic capital letter en"),
        ("Close", '"><script>', "needs none"),
    ],
)
def test_a_translation_that_would_break_is_named(english, text, complaint):
    assert complaint in checks.fault(Message(english, text))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    yield tmp_path
    languages.load.cache_clear()


def test_one_file_adds_a_language(folder, capsys):
    assert main(["phrases", "pl"]) == 0 and "0 of " in capsys.readouterr().out
    path = folder / "pl.po"
    text = path.read_text(encoding="utf-8").replace(
        '"Settings"\nmsgstr ""', '"Settings"\nmsgstr "Ustawienia"'
    )
    path.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())  # as Notepad saves it
    table = translate.table(languages.code_of("PL"))
    assert b"Ustawienia" in table and b"Learn to play" in table and b"%d moves" in table
    path.write_text(text.replace("Ustawienia", "Łatwe"), encoding="utf-8")
    languages.load.cache_clear()
    with pytest.raises(UserError, match=r"pl.po, line \d+: .* no Ł \(latin capital letter l with stroke\)"):
        languages.load("pl")


@pytest.mark.parametrize("typed", ["es", "ES", "es-MX", "es_ES.UTF-8"])
def test_a_language_may_be_typed_as_a_system_names_it(typed):
    assert languages.code_of(typed) == "es"


def test_an_unknown_language_is_one_sentence(capsys):
    assert main(["play", "--language", "xx"]) == 1
    assert capsys.readouterr().err == "glovebox: there is no language 'xx': choose from en, de, es, fr.\n"


def test_a_language_changes_one_file_of_a_chip():
    english, german = (dict(chip_files("micropython", language=code)) for code in ("en", "de"))
    assert [name for name in english if english[name] != german[name]] == [translate.TABLE]


def test_a_chip_finds_phrases_and_plurals_and_keeps_errors_english(micropython, tmp_path):
    for name, content in chip_files("micropython", language="fr"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    code = """
from glovebox_engine import catalog
from glovebox_firmware.saves.saves import dropped_notice
from glovebox_firmware.draw.letters import upper
print([dropped_notice(count).split()[9:12] for count in (0, 1, 2, 301)], upper("élève"))
print(catalog.new_game("easypass").refusal(0))
"""
    said = subprocess.run([micropython, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert said.stdout.count("'vieille'") == said.stdout.count("'vieilles'") == 2
    assert said.stdout.endswith("ÉLÈVE\nall 8 tiles are laid before a car moves\n")


def test_the_engine_is_english_until_it_is_told_otherwise():
    assert phrases.trn("%d move", "%d moves", 0) == "%d moves" and phrases.tr("Settings") == "Settings"


@pytest.mark.parametrize(
    ("script", "version"),
    [
        (DATA / "scripts/v1/gearit-hint.txt", 1),
        (DATA / "scripts/v2/easypass-path.txt", 2),
        (ROOT / "docs/scripts/gearit-race.txt", 3),
    ],
)
def test_a_script_leaves_the_same_saves_in_any_language(script, version, tmp_path):
    saves, pictures = [], []
    for code in ("en", "de"):
        data, png = tmp_path / code, tmp_path / f"{code}.png"
        flags = ["--script-version", version, "--language", code, "--data", data, "--screenshot", png]
        python("-m", "glovebox_tools", "play", "--script", script, *flags)
        saves.append({path.name: path.read_bytes() for path in (data / "saves").rglob("*") if path.is_file()})
        pictures.append(png.read_bytes())
    assert saves[0] == saves[1] and saves[0] and pictures[0] != pictures[1]


def test_a_chip_reads_only_the_phrase_that_is_picked_from_a_row_of_them():
    tree = ast.parse("name = (trc('level', 'rookie'), trc('level', 'club'))[1]")
    translate.numbered(tree, "glovebox_engine.opponent")
    read, table = [], translate.table("en")
    exec(ast.unparse(tree), {"tr": read.append})
    (number,) = read
    start, end = struct.unpack_from("<2H", table, 200 + 2 * number)
    assert table[start:end] == b"club"
