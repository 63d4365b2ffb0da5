"""The game has to fit a Pico W, with room left for saves and an added game."""

import ast
import dis
import random
import sys

import pytest

from chip.fakes import runtime_uf2
from glovebox_tools.chip import inner, payload, private, regroup
from glovebox_tools.chip.squeeze import squeezed
from glovebox_tools.chip.strip import chip_files, strip
from ports.conftest import make_bench  # noqa: F401


# The room to spare, and the room of the real drivers, since the tests' own are nearly empty.
# MicroPython also holds 32 logs, and two folders for them.
@pytest.mark.parametrize(
    ("banner", "kib"), [("MicroPython v1.28.0", 100 + 4 + 32 * 4 + 16), ("CircuitPython 10.2.1", 16 + 4)]
)
def test_a_pico_w_has_room_to_spare(glovebox, lib, tmp_path, monkeypatch, banner, kib):
    spare = (
        "glovebox_engine/tables/spare.bin",
        random.Random(1).randbytes(kib * 1024),
    )  # so it cannot deflate
    monkeypatch.setattr(payload, "chip_files", lambda *options: [*chip_files(*options), spare])
    (tmp_path / "runtime.uf2").write_bytes(runtime_uf2(banner, "Pico W"))
    assert not glovebox(
        "build",
        "--firmware",
        tmp_path / "runtime.uf2",
        "--lib",
        lib,
        "--language",
        "fr",
        "-o",
        lib / "out.uf2",
    ).err


def squeeze(source, runtime):
    return squeezed({"a.py": source}, runtime)["a.py"]


def test_squeezed_source_is_the_same_program_on_the_same_lines():
    awkward = "if a:\n    b = 1 .real - -2, ' ( a , b ) ', f'{a + 1} = {b!r:>3} , '\n    from . import c\n"
    sources = [content for name, content in chip_files("circuitpython") if name.endswith(".py")]
    for source in (*sources, strip(awkward, "circuitpython").encode()):
        before, after = ast.parse(source), ast.parse(squeeze(source, "micropython"))
        assert ast.dump(after) == ast.dump(before)
        assert [node.lineno for node in after.body] == [node.lineno for node in before.body]
    assert squeeze(b"if a:\n    b = [1, 2]\n", "micropython") == b"if a:\n b=[1,2]\n"


def steps(code):
    """What compiled code does, with its local variables numbered as they appear."""
    numbers = {}
    for step in dis.get_instructions(code):
        value = step.argval
        if step.opname in ("MAKE_CELL", "LOAD_CLOSURE", "EXTENDED_ARG") or step.opcode in dis.hasjrel:
            value = None  # these follow the variables' alphabetical order
        elif step.opcode in dis.haslocal + dis.hasfree:
            names = value if isinstance(value, tuple) else [value]
            value = [numbers.setdefault(name, len(numbers)) for name in names]
        elif isinstance(value, type(code)):
            value = value.co_name, list(steps(value))
        yield step.opname, value


SCOPES = """
size = 3
def shadow(rows, *, wide=size):
    total = [size for size in rows] + [size]
    def add(more):
        nonlocal total
        total = total + [more, wide]
    try:
        import struct as packer
    except ImportError as fault:
        packer = fault = None
    a = add(more=f"{total!r}")
    return total, packer.__name__, a
class Box:
    depth = 2
    def deepen(self, by=depth):
        depth = by + 1
        class Inner:
            kept = depth
        return Inner.kept
    def tell(self, by=depth):
        depth = lambda: (self.depth, by)
        return depth()
found = shadow([1], wide=5), Box().deepen(by=1), Box().tell()
"""


def headings(tree):
    return [node.lineno for node in ast.walk(tree) if isinstance(node, ast.stmt) and hasattr(node, "body")]


def test_short_names_for_locals_change_nothing_that_the_code_does(monkeypatch):
    sources = {name: content for name, content in chip_files("circuitpython") if name.endswith(".py")}
    for names in (private, inner):
        monkeypatch.setattr(names, "renaming", lambda *_: ())
    monkeypatch.setattr(regroup, "moves", lambda *_: ())
    for name, short in squeezed(sources, "circuitpython").items():
        source = sources[name]
        before, after = ast.parse(source), ast.parse(short)
        assert list(steps(compile(ast.unparse(after), "", "exec"))) == list(
            steps(compile(ast.unparse(before), "", "exec"))
        )
        lines = [
            [node.lineno for node in ast.walk(it) if isinstance(node, ast.stmt)] for it in (before, after)
        ]
        assert len(lines[0]) == len(lines[1]) and all(new <= old for old, new in zip(*lines, strict=True))
        assert headings(before) == headings(after)
    exec(SCOPES, plain := {})
    exec(short := squeeze(SCOPES.encode(), "circuitpython"), small := {})
    assert small["found"] == plain["found"] and b"total" not in short and b"self.depth" not in short


def test_private_names_are_pooled_except_where_they_could_meet_or_be_asked_for():
    files = {
        "a.py": b"class Base:\n    _kept = 1\n    def _one(self):\n        return 2\n",
        "b.py": b"class Sub(Base):\n    def _two(self):\n        return self._one() + 1\n"
        b"    def all(self):\n        return self._two(), self._one(), getattr(self, '_kept')\n",
        "c.py": b"_lonely = 4\nfour = _lonely\nasked = 'four'\n",
    }
    short, made = squeezed(files, "circuitpython"), {}
    for source in short.values():
        exec(source, made)
    assert (made["Sub"]().all(), made["four"]) == ((3, 2, 1), 4)
    names = dict(private.renaming(files.values(), []))
    assert sorted(names) == ["_lonely", "_one", "_two"] and len(set(names.values())) == 2
    assert "_one" not in dict(private.renaming(files.values(), [b"game._one()"]))


def test_a_parameter_keeps_its_name_where_another_file_or_a_maker_may_use_it():
    function = b"def deal(cards, hands, seed=0):\n    return cards, hands, seed\n"
    files = {
        "a.py": function,
        "glovebox_engine/match.py": function,
        "glovebox_games/b.py": b"deal(1, hands=2)",
    }
    short = squeezed(files, "circuitpython")
    assert short["a.py"].startswith(b"def deal(a,hands,seed=0)")
    assert short["glovebox_engine/match.py"].startswith(b"def deal(cards,hands,seed=0)")


@pytest.mark.parametrize("make_bench", ["circuitpython"], indirect=True)
@pytest.mark.parametrize("record", [1, 4])
def test_the_port_reads_a_deflated_table_back(make_bench, monkeypatch, tmp_path, record):  # noqa: F811
    monkeypatch.setattr("glovebox_tools.chip.squeeze._RECORD_SIZES", {"large.bin": record})
    table = bytes(random.Random(1).choices(range(8), k=70_001))
    ((name, packed),) = squeezed({"large.bin": table}, "circuitpython").items()
    (tmp_path / name).write_bytes(packed)
    bench = make_bench()
    bench.start()
    monkeypatch.setattr(sys.modules[type(bench.port).__module__], "TABLES", f"{tmp_path}/")
    for offset, size in ((0, 4), (1020, 4100), (69_997, 4)):
        bench.port.read_table("large.bin", offset, into := bytearray(size))
        assert into == table[offset : offset + size]
    assert len(packed) < len(table) * 0.6


@pytest.mark.parametrize(("board", "deflated"), [("pico", False), ("pico-w", True), (None, True)])
def test_only_a_drive_that_may_be_small_gets_the_deflated_table(lib, board, deflated):
    files = payload.payload("circuitpython", lib, False, board=board)
    assert ("glovebox_engine/tables/gearit.bin" not in files) == deflated


def test_an_inner_name_is_shortened_unless_somebody_else_could_use_it():
    ours = {
        "glovebox_firmware/screens/one.py": b"class Screen:\n def hidden(self): self.append = self.shared\n",
        "glovebox_firmware/screens/two.py": b"def borrowed(): pass\ndef one(): pass\nsecret = 1\n",
        "glovebox_firmware/port.py": b"def ticks(screen): return screen.shared\n",
    }
    names = dict(inner.renaming(ours, [b"borrowed()"], (("_private", "Aa"),)))
    assert names == {"hidden": "Ab", "secret": "Ac"}
