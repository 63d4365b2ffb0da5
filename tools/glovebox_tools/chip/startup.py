"""Restarting a board, and hearing whether the game reaches its first screen."""

import re
from typing import NamedTuple

from glovebox_tools.chip.link import Link

START_SECONDS = 30.0
# The game's own line, or else the prompts at which the runtimes arrive once a program has ended.
_OUTCOME = rb"soft reboot.*?(?:Glovebox \S+ is ready: ([^\r\n]*)\r?\n|>>> |Press any key)"
_TRACEBACK = re.compile(r'(?m)^Traceback.*\n(?:  .*\n)*  File "(.*)", line (\d+).*\n(\w.*)')
_FINDINGS = {
    "matrix missing": "its matrix does not answer: push its cable in at both ends",
    "OLED missing": "no OLED answers: check its four wires, by the names printed on it",
    "OLED not answering": (
        "its OLED does not answer, so it is written blind and slowly: check its SDA and SCL"
    ),
    "OLED no pull-ups": "its OLED is slow, having no pull-ups: join SDA and SCL each to 3V3 with 4.7 kOhm",
}
_REMEDIES = {
    "MemoryError": "give it the current runtime and nothing else with 'glovebox flash --reinstall'",
    "glovebox_games/": "mend that line of the added game, or flash without --game",
    "(?i)ValueError.*(pin|SDA|SCL|in use)|GPIO": "give this board's wiring with --pins",
    "pystack": "plug the board in again, so that it reads settings.toml",
    "ImportError|incompatible": "flash it again without --lib, and failing that, with --reinstall",
}


class Start(NamedTuple):
    """One of these is set, as a part of a sentence."""

    oled: str = ""  # the game is running, and this is how it found its displays
    fault: str = ""
    is_held: bool = False  # the fault is only that BACK is down


def _in_words(reports: list[str]) -> str:
    """From the list on the game's ready line."""
    findings = [_FINDINGS[report] for report in reports if report in _FINDINGS]
    answers = [f"its {report.replace(' at ', ' answers at ')}" for report in reports if " at " in report]
    driven = [report for report in reports if report not in _FINDINGS and " at " not in report]
    return "; ".join([f"it drives: {', '.join(driven)}"] * bool(driven) + answers + findings)


def restart(board: Link) -> Start:
    board.restart()
    outcome, heard = board.listen(_OUTCOME, START_SECONDS)
    said = heard.decode(errors="replace").replace("\r\n", "\n")
    errors = list(_TRACEBACK.finditer(said))
    # The game can survive an error and show a notice. Other programs' errors matter only if they stop it.
    if outcome and outcome[1] and not any(re.search("glovebox[_/]", error[0]) for error in errors):
        return Start(oled=_in_words(outcome[1].decode(errors="replace").split(", ")))
    if "BACK was held" in said:
        return Start(
            fault="BACK is down: let go of it, or check that it is not stuck or shorted", is_held=True
        )
    if errors:
        file, line, error = errors[-1].groups()
        report = f"the board reported '{error.strip()}' in {file}, line {line}"
        remedies = [remedy for pattern, remedy in _REMEDIES.items() if re.search(pattern, report)]
        return Start(
            fault=f"{report}: {(remedies or ['put the output of glovebox doctor in a bug report'])[0]}"
        )
    if "safe mode" in said:
        return Start(fault="CircuitPython is in safe mode: plug the board in again, touching no button")
    silence = "its program ended" if outcome else f"it said nothing for {START_SECONDS:.0f} seconds"
    return Start(fault=f"{silence}: plug the board in again, and if it stays dark, flash it with --reinstall")
