import ast
import symtable

import pytest

from glovebox_tools.chip.fold import fold
from glovebox_tools.chip.regroup import module_of
from glovebox_tools.chip.strip import RUNTIMES, chip_files, strip
from glovebox_tools.chip.trim import trim_driver, trim_ours

KERNEL = "@micropython.viper\ndef first(data: ptr8) -> int:\n    return data[0]\n"


@pytest.mark.parametrize(
    ("source", "stripped"),
    [
        (
            '"""Doc."""\nfrom __future__ import annotations\nfrom typing import Final\nimport sys',
            "import sys",
        ),
        ("if TYPE_CHECKING:\n    import a\nelse:\n    import b", "import b"),
        ('class A:\n    """Doc."""\n    size: int', "class A:\n    pass"),
        ("def f(a: int, *b: str, c: A = 1) -> None:\n    d: int = a", "def f(a, *b, c=1):\n    d = a"),
        ("A: Final = 3\nB: Final = -A << 1", "A = const(3)\nB = const(-A << 1)"),
        ("A: Final = 'x'\nB: Final = other + 1\nC: Final = True", "A = 'x'\nB = other + 1\nC = True"),
        ("class A:\n    B: Final = 3", "class A:\n    B = 3"),
        (
            "try:\n    from typing import A\nexcept ImportError:\n    pass",
            "try:\n    pass\nexcept ImportError:\n    pass",
        ),
    ],
)
def test_what_the_chip_does_not_need_goes(source, stripped):
    for runtime in RUNTIMES:
        assert [line for line in strip(source, runtime).splitlines() if line] == stripped.splitlines()


def test_viper_stays_on_micropython_only():
    assert strip(KERNEL, "micropython") == KERNEL
    assert strip(KERNEL, "circuitpython") == "\ndef first(data):\n    return data[0]\n"


@pytest.mark.parametrize(("runtime", "other"), [RUNTIMES, RUNTIMES[::-1]])
def test_nothing_shipped_needs_the_laptop_or_the_other_runtime(runtime, other):
    files = dict(chip_files(runtime))
    assert "glovebox_engine/record.py" in files and not [name for name in files if other in name]
    nodes = [node for name in files if name.endswith(".py") for node in ast.walk(ast.parse(files[name]))]
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    imported |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    assert "glovebox_engine.game" in imported
    assert not imported & {"typing", "__future__", "collections.abc", "dataclasses", "glovebox_engine.viper"}


def lines(source, **options):
    return [line for line in strip(source, "circuitpython", **options).splitlines() if line]


def test_what_only_the_page_calls_stays_only_there():
    source = (
        "from glovebox_firmware.page import page_only\nclass A:\n    @page_only\n    def tap(self): return 1"
    )
    assert lines(source) == ["class A:", "    pass"]
    assert lines(source, page=True) == ["class A:", "    def tap(self):", "        return 1"]


@pytest.mark.parametrize(
    ("source", "trimmed"),
    [
        (
            'class A:\n    def f(self):\n        "Doc."\n        raise NotImplementedError',
            "class A:\n    pass",
        ),
        ("class A:\n    def f(self):\n        g()\n        raise NotImplementedError", None),
        ("def f():\n    raise NotImplementedError", None),
        ("try:\n    f()\nfinally:\n    assert a", "try:\n    f()\nfinally:\n    pass"),
        ("from glovebox_engine.a import A, B\nb: A = B", "from glovebox_engine.a import B\nb = B"),
        ("from glovebox_engine.a import A\nassert isinstance(b, A)\nb = 1", "b = 1"),
        ("from glovebox_engine.a import FOR_OTHERS", None),
        ("from glovebox_engine.a import A as A\nb: A = 1", "from glovebox_engine.a import A as A\nb = 1"),
        ("from machine import Pin\nb: Pin = 1", "from machine import Pin\nb = 1"),
    ],
)
def test_our_own_code_loses_only_what_never_runs(source, trimmed):
    assert lines(source, trim=trim_ours) == (trimmed or source).splitlines()


def test_a_driver_loses_its_spi_class():
    source = "class SSD1306_I2C:\n    pass\nclass SSD1306_SPI:\n    pass"
    assert lines(source, trim=trim_driver) == ["class SSD1306_I2C:", "    pass"]


def folded(source, spared=()):
    return lines(source, trim=lambda tree, _: fold(tree, "glovebox_engine.rating", spared))


def test_whole_number_constants_take_their_names_places():
    source = (
        "from glovebox_engine.opponent import CLUB, LADDER\nfrom glovebox_firmware.buttons import NONE\n"
        "from glovebox_firmware.pins import LED_DATA\n"
        "WIN: Final = 2\n_RUNG: Final = 100\na = (CLUB, LADDER, NONE ** WIN, _RUNG, LED_DATA)"
    )
    assert folded(source) == [
        "from glovebox_engine.opponent import LADDER",
        "from glovebox_firmware.pins import LED_DATA",
        "WIN = const(2)",
        "a = (2, LADDER, (-1) ** 2, 100, LED_DATA)",
    ]


def test_a_name_that_an_added_game_uses_stays_where_it_was():
    source = "from glovebox_engine.opponent import CLUB, ROOKIE\n_RUNG: Final = 100"
    assert folded(source) == ["import glovebox_engine.opponent"]
    kept = ["from glovebox_engine.opponent import CLUB", "_RUNG = const(100)"]
    assert folded(source, {"CLUB", "_RUNG"}) == kept


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_every_constant_that_is_still_named_is_still_defined(runtime):
    trees = {
        module_of(name): ast.parse(source) for name, source in chip_files(runtime) if name.endswith(".py")
    }
    tables = {module: symtable.symtable(ast.unparse(tree), module, "exec") for module, tree in trees.items()}
    defined = {
        module: {name.get_name() for name in table.get_symbols() if name.is_assigned() or name.is_imported()}
        for module, table in tables.items()
    }
    assert {"OK", "NONE"} <= defined["glovebox_firmware.buttons"]
    assert ("PLACES" in defined["glovebox_engine.easypass.kernel"]) == (runtime == "micropython")
    for module, tree in trees.items():
        nodes, modules = list(ast.walk(tree)), {}
        for node in nodes:
            if isinstance(node, ast.ImportFrom) and node.module in trees:
                for alias in node.names:
                    modules[alias.name] = f"{node.module}.{alias.name}"
                    assert alias.name in defined[node.module] or modules[alias.name] in trees, module
        for node in nodes:
            if isinstance(node, ast.Attribute) and modules.get(ast.unparse(node.value)) in trees:
                assert node.attr in defined[modules[node.value.id]], (module, node.attr)
            elif isinstance(node, ast.Name) and node.id.isupper() and isinstance(node.ctx, ast.Load):
                assert node.id in defined[module] or node.id in modules, (module, node.id)


def test_a_drivers_constants_take_their_names_places():
    source = "SET_DISP = const(0xAE)\nORDER = 'GRB'\ndef off():\n    return SET_DISP | 1"
    assert lines(source, trim=trim_driver) == ["ORDER = 'GRB'", "def off():", "    return 174 | 1"]
