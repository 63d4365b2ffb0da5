"""The build guide's tables of wires and currents, which stand between marks in its Markdown."""

import re
from collections.abc import Mapping, Sequence

from glovebox_firmware.ports import power
from glovebox_tools.errors import UserError
from glovebox_tools.kit import budget, circuit


def tables() -> dict[str, str]:
    return {**{stage: _wires(stage) for stage in circuit.STAGES}, "budget": _budget()}


def refreshed(text: str, contents: Mapping[str, str]) -> str:
    for name, content in contents.items():
        mark = f"<!-- kit: {name} -->"
        text, count = re.subn(
            f"{mark}.*?<!-- end -->", f"{mark}\n{content}\n<!-- end -->", text, flags=re.DOTALL
        )
        if not count:
            raise UserError(f"the guide has no place marked {mark} ... <!-- end -->.")
    return text


def table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _wires(stage: str) -> str:
    rows = [
        (wire.start, wire.end, f"{wire.colour} wire", wire.what)
        if wire.colour
        else (wire.start, wire.end, f"**{wire.what}**", circuit.VALUES[wire.what])
        for wire in circuit.wires()
        if wire.stage == stage
    ]
    return table(("From", "To", "With", "Which is"), rows)


def _budget() -> str:
    counts = budget.MATRICES.values()
    shares = [budget.shares(leds) for leds in counts]
    rows = [[load, *(f"{share[load]} mA" for share in shares)] for load in shares[0]]
    rows.append(["**Total**", *(f"**{sum(share.values())} mA**" for share in shares)])
    rows.append(
        ["Most that a frame's colour bytes add up to", *(str(power.light_limit(leds)) for leds in counts)]
    )
    return table(("Load", *budget.MATRICES), rows)
