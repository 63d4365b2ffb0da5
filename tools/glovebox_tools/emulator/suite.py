"""The scenarios of `glovebox emulate`. Each raises ChipError or NotRun, or says in a line what it saw."""

from glovebox_tools.chip.wiring import Wiring
from glovebox_tools.emulator import installs, makers, room
from glovebox_tools.emulator.scenarios import (
    box,
    buttons,
    family,
    games,
    named,
    ready_made,
    saves,
    sound,
    travel,
)

_WIRED = named(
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
    family.large_family,
    family.cup,
    sound.sound,
    games.demonstrations,
    travel.travel_board,
    travel.mute_oled,
)
_WIRED |= installs.SCENARIOS | room.SCENARIOS
_READY_MADE = named(
    makers.makers_drivers,
    ready_made.no_questions,
    games.gearit,
    games.easypass,
    games.easypass_opening,
    games.added_game,
    ready_made.race_face_to_face,
    ready_made.display_settings,
    ready_made.dim_and_sleep,
    ready_made.self_test,
    ready_made.matrix_unplugged,
    ready_made.every_screen,
    installs.flash_and_doctor,
    box.power_cut,
    buttons.busy_buttons,
    box.heap,
    saves.crowded_saves,
    family.large_family,
    family.cup,
    sound.sound,
    games.demonstrations,
)
SCENARIOS = _WIRED | _READY_MADE


def suited_to(wiring: Wiring | None) -> list[str]:
    """The names of those for a box whose profile names its displays, or else for one that was wired up."""
    ours, theirs = (_READY_MADE, _WIRED) if wiring and wiring.names_displays else (_WIRED, _READY_MADE)
    return [name for name in SCENARIOS if name in ours or name not in theirs]
