"""The champion of another checkout, such as the last release, loaded beside this one."""

import importlib
import sys
from pathlib import Path
from types import ModuleType

from glovebox_engine.easypass.rules import EasyPass
from glovebox_engine.opponent import CHAMPION
from glovebox_tools.analysis.solvers.compiled import speed_up
from glovebox_tools.errors import UserError

_ENGINE = "glovebox_engine"


def _take_engine() -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.split(".")[0] == _ENGINE}


def _load(checkout: Path) -> list[ModuleType]:
    """Its EasyPass opponent and rules."""
    if not (checkout / "engine" / _ENGINE / "easypass" / "opponent.py").is_file():
        raise UserError(f"{checkout} is not a checkout of Glovebox: make one with git worktree add.")
    ours = _take_engine()
    sys.path.insert(0, str(checkout / "engine"))
    try:
        return [importlib.import_module(f"{_ENGINE}.easypass.{name}") for name in ("opponent", "rules")]
    finally:
        del sys.path[0]
        _take_engine()
        sys.modules.update(ours)


class Earlier:
    def __init__(self, checkout: Path, runtime: str) -> None:
        opponent, rules = _load(checkout)
        self._driver, self._game = opponent.Driver(None, runtime), rules.EasyPass()
        speed_up(self._driver.solver, keep=False)  # numba would mistake a stored search for ours

    def choose(self, game: EasyPass, seed: int) -> int:
        vars(self._game).update(vars(game))
        return int(self._driver.choose(self._game, CHAMPION, seed))

    def remark(self) -> str:
        return ""
