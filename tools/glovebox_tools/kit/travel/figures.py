"""The travel guide's tables."""

from glovebox_engine import catalog
from glovebox_tools.kit.guide import table
from glovebox_tools.kit.travel import battery, cells, order, parts, power, turns
from glovebox_tools.kit.travel.board import Board


def cost(board: Board) -> str:
    costs = [{item: round(usd) for item, usd in order.costs(board, each).items()} for each in order.SERVICES]
    rows = [(item, *(f"${each[item]}" for each in costs)) for item in costs[0]]
    totals = (f"**${sum(each.values())}**" for each in costs)
    return table(("Item", *(each.name for each in order.SERVICES)), [*rows, ("**Total**", *totals)])


def orientation(board: Board) -> str:
    rows = []
    for part, zero in turns.ZEROS.items():
        refs = [each.ref for each in board.of(part)]
        named = f"{refs[0]} to {refs[-1]}" if len(refs) > 2 and part is not parts.P_FET else ", ".join(refs)
        pad_1 = f"{zero.pad_1[0]:g}, {zero.pad_1[1]:g}"
        rows.append((named, part.lcsc, pad_1, "yes" if zero.confirmed else "**no**", zero.source))
    return table(("Parts", "Stock number", "Pad 1 (mm, y up)", "Confirmed", "Source"), rows)


def _volts(volts: float) -> str:
    return f"{volts:.1f} V" if volts > 0.1 else "off"


def _amps(amps: float) -> str:
    return f"{1000 * amps:z.{0 if amps > 0.01 else 2}f} mA" if abs(amps) > 5e-6 else "0"


def simulations(board: Board) -> str:
    rows = []
    for name, scenario in power.SCENARIOS.items():
        trace, watch = power.under_firmware(board, scenario)
        rails = trace.between("VSYS", power.LEDS_ON).min(), trace.settled("LED_VDD")
        currents = trace.settled("cells"), trace.between("cells", power.START).max(), trace.settled("usb")
        running = trace.settled("3V3") > 3
        gauge = watch.label + ("" if watch.label == "USB" else f", {2 * trace.settled('CELLS_SENSE'):.2f} V")
        saves = "yes" if watch.may_write() else "no"
        rows.append(
            (name, *map(_volts, rails), *((gauge, saves) if running else ("", "")), *map(_amps, currents))
        )
    heads = ("Case", "VSYS, lowest", "LEDs", "Gauge", "Saves", "From the cells", "Their peak", "From USB")
    return table(heads, rows)


def battery_life() -> str:
    rows = []
    for name in catalog.NAMES:
        shown = battery.pictures(name)
        for kind, pack in cells.KINDS.items():
            likely, hungry = (battery.life(shown, pack, each) for each in (battery.LIKELY, battery.HUNGRY))
            warned = [f"{(len(each.gauge) - each.bright) / 60:.0f}" for each in (likely, hungry)]
            rows.append(
                (
                    f"{catalog.title(name)}, {kind}",
                    f"{likely.milliamps:.0f} mA ({hungry.milliamps:.0f})",
                    f"**{likely.hours:.1f} h** ({hungry.hours:.1f})",
                    f"{warned[0]} min ({warned[1]})",
                    f"{likely.gauge_error:.0f} ({hungry.gauge_error:.0f})",
                )
            )
    return table(
        ("Game and cells", "From the cells", "Play", "Of which after the warning", "Gauge out by, in points"),
        rows,
    )


def left_on(board: Board) -> str:
    """On fresh cells. The latch's currents are simulated, and the chips' are allowances."""
    off = power.simulate(board, power.SCENARIOS["It switches itself off"])
    volts, asked = power.FRESH[0], off.settled("ASKED")
    drains = {
        "The Pico, idling": (battery.LIKELY.pico_ma * 5 / volts / 1000, 0.0),
        "The dark screen, and U4": (0.0005, 0.0),
        "The LEDs and U3, behind U2": (1e-6, 0.0),
        "The gauge: R4 and R5": (volts / (_ohms(board, "R4") + _ohms(board, "R5")), 0.0),
        "U1": (0.00015, 1e-6),
        "The latch: R1": (0.0, (asked - off.settled("ON")) / _ohms(board, "R1")),
        "The latch: R19": (0.0, off.settled("LATCHED") / _ohms(board, "R19")),
    }
    totals = [sum(column) for column in zip(*drains.values(), strict=True)]
    days = [f"{cells.ALKALINE.mah / 1000 / amps / 24:.0f} days" for amps in totals]
    rows = [(part, *map(_small, amps)) for part, amps in drains.items()]
    rows += [("**Total**", *(f"**{_small(amps)}**" for amps in totals)), ("Alkaline cells would last", *days)]
    return table(("Part", "Asleep", "Switched itself off"), rows)


def _ohms(board: Board, ref: str) -> float:
    return float(board.footprints[ref].part.value.replace("k", "e3"))


def _small(amps: float) -> str:
    return f"{1e3 * amps:.0f} mA" if amps > 0.001 else f"{1e6 * amps:.0f} µA" if amps else "0"


def tables(board: Board) -> dict[str, str]:
    return {
        "orientation": orientation(board),
        "cost": cost(board),
        "battery": battery_life(),
        "left": left_on(board),
        "simulations": simulations(board),
    }
