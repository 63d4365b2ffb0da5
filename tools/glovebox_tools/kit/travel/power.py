"""Simulates the board's power path in ngspice, from the parts and nets in the board file."""

import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from glovebox_firmware import pins, supply
from glovebox_firmware.ports import power
from glovebox_tools.errors import UserError
from glovebox_tools.kit.circuit import HEADER
from glovebox_tools.kit.travel import parts
from glovebox_tools.kit.travel.board import Board

MODELS = Path(__file__).with_name("power.lib")
# Seconds: power arrives, the LEDs' supply is switched on, a frame lights them, something goes wrong.
START, LEDS_ON, LIT, MISHAP, END = 0.002, 0.070, 0.075, 0.100, 0.200
CHIP_AMPS, SCREEN_AMPS = 0.12, 0.105  # at 3.3 V: a Pico W flat out, and a white screen at half contrast
FUSE_OHMS, LEAD_OHMS, USB_VOLTS = 0.15, 0.25, 5.0
BIASED = 0.5  # what is left of a large ceramic capacitor at 5 V
FRESH, NEARLY_FLAT = (4.8, 0.45), (3.6, 1.2)


@dataclass(frozen=True)
class Scenario:
    cells: tuple[float, float] | None = None  # the three together: volts at rest, and ohms
    usb: bool = False
    switch: bool = True
    leds_off: bool = False
    unplug: bool = False
    short: str = ""  # the net that touches ground
    screen_reversed: bool = False


SCENARIOS = {
    "USB alone": Scenario(usb=True),
    "Fresh cells": Scenario(FRESH),
    "Nearly flat cells": Scenario(NEARLY_FLAT),
    "LEDs switched off": Scenario(FRESH, leds_off=True),
    "Switched off": Scenario(FRESH, switch=False),
    "USB and fresh cells": Scenario(FRESH, usb=True),
    "USB and nearly flat cells": Scenario(NEARLY_FLAT, usb=True),
    "The same, then USB pulled out": Scenario(NEARLY_FLAT, usb=True, unplug=True),
    "All cells reversed": Scenario((-4.8, 0.45)),
    "All cells reversed, with USB": Scenario((-4.8, 0.45), usb=True),
    "One cell reversed": Scenario((1.6, 0.45)),
    "One cell reversed, with USB": Scenario((1.6, 0.45), usb=True),
    "VSYS shorted, on NiMH": Scenario((4.2, 0.1), short="VSYS"),
    "LED supply shorted, on NiMH": Scenario((4.2, 0.1), short="LED_VDD"),
    "Screen's pins reversed": Scenario(FRESH, screen_reversed=True),
}
PROBES = {
    **{
        net: f"v({net})" for net in ("VSYS", "3V3", "LED_VDD", "SWITCHED", "CELLS_SENSE", "USB_SENSE", "VBUS")
    },
    **{meter: f"i(V{meter})" for meter in ("cells", "usb", "screen")},
}


@dataclass(frozen=True)
class Trace:
    """Volts by net and amps by meter, at even steps of time. Current out of the cells is positive."""

    times: NDArray[np.float64]
    values: dict[str, NDArray[np.float64]]

    def between(self, name: str, start: float = 0, end: float = END) -> NDArray[np.float64]:
        return self.values[name][(self.times >= start) & (self.times <= end)]

    def settled(self, name: str) -> float:
        """The mean after any mishap has run its course."""
        return float(self.between(name, MISHAP + 0.02).mean())


def _node(net: str) -> str:
    return "0" if net == "GND" else net


def _fitted(board: Board) -> Iterator[str]:
    for ref, each in board.footprints.items():
        nodes = " ".join(_node(pad.net) or f"{ref}_{pad.number}" for pad in each.pads)
        part = each.part
        if part in (parts.P_FET, parts.LIMITER, parts.BOOST):
            yield f"X{ref} {nodes} {part.value}"
        elif part is parts.FUSE:
            yield f"R{ref} {nodes} {FUSE_OHMS}"
        elif ref[0] in "RCL":
            value = part.value.replace("M", "meg").rstrip("FH")
            yield f"{ref} {nodes} {{{value} * {BIASED if part is parts.C22U else 1}}}"


def _switch(name: str, nodes: str, closed: str) -> str:
    return f"B{name} {nodes} i=v({nodes.replace(' ', ',')}) * ({closed})"


def _after(seconds: float) -> str:
    return f"rising(time - {seconds}, 5u)"


def _surroundings(board: Board, scenario: Scenario) -> Iterator[str]:
    """All that is plugged in or soldered on, at the nets that the board gives its pads."""

    def pico(pin: str | int) -> str:
        return board.pico_pad(HEADER.index(pin if isinstance(pin, str) else f"GP{pin}") + 1).net

    def net(part: parts.Part, pin: str) -> str:
        return _node(board.of(part)[0].pad(pin).net)

    wired = (*map(pico, ("VBUS", "VSYS", "3V3")), *map(pico, (pins.CELLS_SENSE, pins.USB_SENSE)))
    yield f"Xpico {' '.join(wired)} PICO amps={CHIP_AMPS}"
    if not scenario.leds_off:
        yield _switch("gpio", f"{pico('3V3')} {pico(pins.LED_POWER)}", f"{_after(LEDS_ON)} / 50")

    volts, ohms = scenario.cells or (0, 1e9)
    yield f"Vpack pack {net(parts.LEADS, '-')} pwl(0 0 0.1m {volts})"
    yield f"Rpack pack lead {ohms}"
    yield f"Vcells lead {net(parts.LEADS, '+')} 0"
    if scenario.switch:
        yield _switch("slider", f"{net(parts.SLIDER, 'ON')} {net(parts.SLIDER, 'COM')}", _after(START))

    plugged = _after(START) + (f" - {_after(MISHAP)}" if scenario.unplug else "") if scenario.usb else "0"
    yield f"Vhost host 0 {USB_VOLTS}"
    yield "Vusb host plug 0"
    yield _switch("lead", f"plug {pico('VBUS')}", f"({plugged}) / {LEAD_OHMS}")

    yield f"Vscreen {net(parts.JUMPERS, '2')} module 0"
    yield f"Xscreen {'0 module' if scenario.screen_reversed else 'module 0'} SCREEN amps={SCREEN_AMPS}"

    # The brightest frame that the firmware allows with the cells under load.
    on_usb = scenario.usb and not scenario.unplug
    loaded = USB_VOLTS if on_usb else volts - ohms / 2
    limit = max(supply.LEAST_LIGHT, supply.light_limit(round(1000 * loaded)))
    dark, light = len(board.of(parts.LED)) * power.DARK_LED_MA, limit * power.CHANNEL_MA / 255
    rail = net(parts.LED, "VDD")
    yield f"Bleds {rail} 0 i=({dark}m + {light}m * {_after(LIT)}) * tanh(pow(v({rail}) / 2, 2))"
    if scenario.short:
        yield _switch("short", f"{scenario.short} 0", f"{_after(MISHAP)} * 20")


def deck(board: Board, scenario: Scenario) -> str:
    control = ("run", "linearize", f"wrdata trace {' '.join(PROBES.values())}", "quit")
    return "\n".join(
        (
            *("Glovebox power path", MODELS.read_text("utf-8")),
            *(*_fitted(board), *_surroundings(board, scenario)),
            *(".options method=gear rshunt=1g", f".tran 20u {END} 0 100u uic"),
            *(".control", *control, ".endc", ".end\n"),
        )
    )


def simulate(board: Board, scenario: Scenario) -> Trace:
    with TemporaryDirectory() as scratch:
        Path(scratch, "deck.cir").write_text(deck(board, scenario), "utf-8")
        command = ["ngspice", "-n", "-b", "deck.cir"]
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
        if done.returncode or "aborted" in done.stderr or not Path(scratch, "trace").exists():
            raise UserError(
                f"ngspice could not simulate the power path: {' '.join(done.stderr.split())[:200]}"
            )
        columns = np.loadtxt(Path(scratch, "trace")).T
    return Trace(columns[0], dict(zip(PROBES, columns[1::2], strict=True)))
