"""The scenarios of `glovebox emulate`. Each raises ChipError or NotRun, or says in a line what it saw."""

from collections.abc import Callable

from glovebox_tools.emulator import installs, room
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.scenarios import box, buttons, games, saves, travel

SCENARIOS: dict[str, Callable[[Build], str]] = {
    scenario.__name__.replace("_", "-"): scenario
    for scenario in (
        box.first_power_on,
        games.gearit,
        games.easypass,
        games.easypass_opening,
        games.easypass_ending,
        games.added_game,
        box.power_cut,
        buttons.busy_buttons,
        buttons.press_lengths,
        buttons.chatter,
        buttons.full_stack,
        buttons.stuck_buttons,
        box.idle,
        box.oled_faults,
        box.no_pull_ups,
        box.last_error,
        box.update,
        box.heap,
        saves.crowded_saves,
        travel.travel_board,
        travel.mute_oled,
    )
} | installs.SCENARIOS
SCENARIOS |= room.SCENARIOS
