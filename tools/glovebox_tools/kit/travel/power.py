"""Simulates the board's power path in ngspice, from the parts and nets in the board file."""

import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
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
from glovebox_tools.kit.travel.cells import ALKALINE, NIMH

MODELS = Path(__file__).with_name("power.lib")
# Seconds: power arrives, the LEDs' supply is switched on, a frame lights them, something goes wrong.
START, LEDS_ON, LIT, MISHAP, END = 0.002, 0.070, 0.075, 0.100, 0.200
CHIP_AMPS, SCREEN_AMPS = 0.12, 0.105  # at 3.3 V: a Pico W flat out, and a white screen at half contrast
FUSE_OHMS, LEAD_OHMS, USB_VOLTS = 0.15, 0.25, 5.0
BIASED = 0.5  # what is left of a large ceramic capacitor at 5 V
FRESH, NEARLY_FLAT, FULL_NIMH = ALKALINE.source(1), ALKALINE.source(0.1), NIMH.source(1)
PULSE, SLID_OFF = (0.015, 0.020), (0.025, 0.065)  # when POWER_OFF is high, and the slider off for a moment
PIEZO_FARADS = 20e-9


@dataclass(frozen=True)
class Scenario:
    cells: tuple[float, float] | None = None  # the three together: volts at rest, and ohms
    nimh: int = 0
    usb: bool = False
    switch: bool = True
    light: int = supply.MOST_LIGHT  # the frame's sum. With none, the LEDs' supply stays off
    switches_off: bool = False  # the firmware pulses POWER_OFF
    slid_again: bool = False
    buzzer_stuck: bool = False
    unplug: bool = False
    short: str = ""  # the net that touches ground
    screen_reversed: bool = False


SCENARIOS = {
    "USB alone": Scenario(usb=True),
    "Fresh cells": Scenario(FRESH),
    "Half-used cells": Scenario(ALKALINE.source(0.5)),
    "Nearly flat cells": Scenario(NEARLY_FLAT),
    "Full NiMH": Scenario(FULL_NIMH, nimh=1),
    "Half-used NiMH": Scenario(NIMH.source(0.5), nimh=1),
    "Nearly flat NiMH": Scenario(NIMH.source(0.1), nimh=1),
    "LEDs switched off": Scenario(FRESH, light=0),
    "Switched off": Scenario(FRESH, switch=False),
    "It switches itself off": Scenario(FRESH, light=0, switches_off=True),
    "The same on nearly flat cells": Scenario(NEARLY_FLAT, light=0, switches_off=True),
    "The same, then slid off and on": Scenario(NEARLY_FLAT, light=0, switches_off=True, slid_again=True),
    "The buzzer's pin stuck high": Scenario(FRESH, buzzer_stuck=True),
    "USB and fresh cells": Scenario(FRESH, usb=True),
    "USB and nearly flat cells": Scenario(NEARLY_FLAT, usb=True),
    "The same, then USB pulled out": Scenario(NEARLY_FLAT, usb=True, unplug=True),
    "All cells reversed": Scenario((-4.8, 0.45)),
    "All cells reversed, with USB": Scenario((-4.8, 0.45), usb=True),
    "One cell reversed": Scenario((1.6, 0.45)),
    "One cell reversed, with USB": Scenario((1.6, 0.45), usb=True),
    "VSYS shorted, on NiMH": Scenario(FULL_NIMH, nimh=1, short="VSYS"),
    "LED supply shorted, on NiMH": Scenario(FULL_NIMH, nimh=1, short="LED_VDD"),
    "Screen's pins reversed": Scenario(FRESH, screen_reversed=True),
}
PROBES = {
    **{
        net: f"v({net})" for net in ("VSYS", "3V3", "LED_VDD", "SWITCHED", "CELLS_SENSE", "USB_SENSE", "VBUS")
    },
    **{net: f"v({net})" for net in ("ASKED", "ON", "LATCHED")},
    **{meter: f"i(V{meter})" for meter in ("cells", "usb", "screen", "buzzer")},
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
        if part in (parts.P_FET, parts.N_FET, parts.LIMITER, parts.BOOST):
            yield f"X{ref} {nodes} {part.value}"
        elif part is parts.FUSE:
            yield f"R{ref} {nodes} {FUSE_OHMS}"
        elif part is parts.BUZZER:
            yield f"C{ref} {nodes} {PIEZO_FARADS}"
        elif ref[0] in "RCL":
            value = part.value.replace("M", "meg").rstrip("FH")
            yield f"{ref} {nodes} {{{value} * {BIASED if part is parts.C22U else 1}}}"


def _switch(name: str, nodes: str, closed: str) -> str:
    return f"B{name} {nodes} i=v({nodes.replace(' ', ',')}) * ({closed})"


def _after(seconds: float) -> str:
    return f"rising(time - {seconds}, 5u)"


def _during(start: float, end: float) -> str:
    return f"({_after(start)} - {_after(end)})"


def _surroundings(board: Board, scenario: Scenario) -> Iterator[str]:
    """All that is plugged in or worked by hand, at the nets that the board gives its pads."""

    def pico(pin: str | int) -> str:
        return board.pico_pad(HEADER.index(pin if isinstance(pin, str) else f"GP{pin}") + 1).net

    def net(part: parts.Part, pin: str) -> str:
        return _node(board.of(part)[0].pad(pin).net)

    wired = (*map(pico, ("VBUS", "VSYS", "3V3")), *map(pico, (pins.CELLS_SENSE, pins.USB_SENSE)))
    yield f"Xpico {' '.join(wired)} PICO amps={CHIP_AMPS}"
    yield f"Vbuzzer gp {pico(pins.SPEAKER)} 0"
    if scenario.buzzer_stuck:
        yield _switch("stuck", f"{pico('3V3')} gp", f"{_after(MISHAP)} / 50")
    if scenario.switches_off:
        yield _switch("off", f"{pico('3V3')} {pico(pins.POWER_OFF)}", f"{_during(*PULSE)} / 50")
    if scenario.light:
        yield _switch("gpio", f"{pico('3V3')} {pico(pins.LED_POWER)}", f"{_after(LEDS_ON)} / 50")

    volts, ohms = scenario.cells or (0, 1e9)
    yield f"Vpack pack {net(parts.LEADS, '-')} pwl(0 0 0.1m {volts})"
    yield f"Rpack pack lead {ohms}"
    yield f"Vcells lead {net(parts.LEADS, '+')} 0"
    on = _after(START) if scenario.switch else "0"
    on += f" - {_during(*SLID_OFF)}" if scenario.slid_again else ""
    for side, closed in (("ON", on), ("OFF", f"1 - ({on})")):
        yield _switch(f"slid{side}", f"{net(parts.SLIDER, side)} {net(parts.SLIDER, 'COM')}", closed)

    plugged = _after(START) + (f" - {_after(MISHAP)}" if scenario.unplug else "") if scenario.usb else "0"
    yield f"Vhost host 0 {USB_VOLTS}"
    yield "Vusb host plug 0"
    yield _switch("lead", f"plug {pico('VBUS')}", f"({plugged}) / {LEAD_OHMS}")

    yield f"Vscreen {net(parts.SCREEN, 'VCC')} module 0"
    yield f"Xscreen {'0 module' if scenario.screen_reversed else 'module 0'} SCREEN amps={SCREEN_AMPS}"

    dark, light = len(board.of(parts.LED)) * power.DARK_LED_MA, scenario.light * power.CHANNEL_MA / 255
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


def under_firmware(board: Board, scenario: Scenario) -> tuple[Trace, supply.Supply]:
    """With the brightest frame that the firmware still allows after watching its gauges for a minute."""

    @cache
    def trace(light: int) -> Trace:
        return simulate(board, replace(scenario, light=light))

    def millivolts(gauge: str) -> int:
        ends = supply.LEAST_LIGHT, supply.MOST_LIGHT
        if ends[0] < light < ends[1]:
            return round(2000 * float(np.interp(light, ends, [trace(end).settled(gauge) for end in ends])))
        return round(2000 * trace(light).settled(gauge))

    light = 0  # it measures before it lights anything
    watch = supply.Supply(lambda: millivolts("CELLS_SENSE"), lambda: millivolts("USB_SENSE"), lambda _: None)
    for second in range(60):
        # A mishap that stops the Pico leaves the lights as they were.
        light = scenario.light if trace(0).settled("3V3") < 3 else min(scenario.light, watch.light)
        watch.check(1024 * second, scenario.nimh)
    return trace(light), watch
