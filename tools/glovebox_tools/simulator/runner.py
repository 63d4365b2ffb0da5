"""Runs a script of any version on the simulated device."""

from collections.abc import Callable, Iterable

from glovebox_tools.errors import UserError
from glovebox_tools.simulator import by_name
from glovebox_tools.simulator.device import Device
from glovebox_tools.simulator.old_scripts.version1 import Version1
from glovebox_tools.simulator.old_scripts.version2 import Version2
from glovebox_tools.simulator.script import Command, Script

Steps = Iterable[int | Command]

_OLD: dict[int, type[Version1 | Version2]] = {1: Version1, 2: Version2}


def run(device: Device, script: Script, progress: Callable[[Steps], Steps] = iter) -> None:
    old = _OLD[script.version](device) if script.version in _OLD else None
    for step in progress(script.steps):
        if isinstance(step, Command):
            try:
                by_name.perform(device, step.verb, step.text)
            except by_name.NotOnOffer as error:
                raise UserError(f"{script.name}: line {step.line}, {step.verb}: {error}.") from None
        elif old:
            old.press(step)
        else:
            device.press([step])
