"""The scenarios of `glovebox emulate`, by subject."""

from collections.abc import Callable

from glovebox_tools.emulator.images import Build

Scenario = Callable[[Build], str]


def named(*scenarios: Scenario) -> dict[str, Scenario]:
    """By the names that the command line takes."""
    return {scenario.__name__.replace("_", "-"): scenario for scenario in scenarios}
