"""The hot loop of EasyPass's search: machine code on MicroPython, plain Python elsewhere.

It is one long function because a call from viper costs about as much as a position does. `roads` explains
the tables that it walks, and `solver` drives it. Tests hold it equal to the plain rules.
"""

from __future__ import annotations

from typing import Final

from glovebox_engine.viper import micropython, ptr8, ptr16, ptr32

# A place is where a car stands and which way it is crossing. A cell has two, which differ in the last bit.
# Place 0 is off the board.
GATE: Final = 2  # + lane: about to enter
BOARD: Final = 8
WAITING: Final = 104  # + cars behind * 10 + queue * 2
PLACES: Final = 154
REDS: Final = 5  # the first entries of `cars`

# What is at stake in a position, as bits. `stakes` has them by the mover's reds * 4 + the other side's.
WON: Final = 1
SCORING_WINS: Final = 2
GIFT_LOSES: Final = 4  # a move that brings a red within reach
MUST_SCORE: Final = 8
_GLANCE: Final = WON | MUST_SCORE  # decided too quickly to be worth remembering

# The words of `state`. The question:
CARS: Final = 0
LANES: Final = 1  # in how many a car may enter
TICK: Final = 2  # PLY under a horizon, else 0
ROOM: Final = 3  # the highest TOP from which one more car's moves fit on the stack
# Where the search stands. "Mine" is the mover's.
MINE: Final = 4
THEIRS: Final = 5
CHECK: Final = 6
SLOT: Final = 7
CLOCK: Final = 8  # TICK times the plies left, in which whoever has the last of them must win
TOP: Final = 9
WORK: Final = 10
POSITIONS: Final = 11
LOYAL: Final = 12  # 1 in a long search, where a loss with a long proof is slow to give up its slot
STATE_WORDS: Final = 13

PLY: Final = 4  # on the clock, which leaves its low bits for a score
NO_HORIZON: Final = 1000
CAR_WORDS: Final = 21  # the most that one car adds to the stack, with its ply's notes
LENGTH_BITS: Final = 7  # a table entry is a position's check, with its answer in these low bits
UNUSED: Final = 1  # as a table entry

# Answers, besides a number of plies.
PAUSED: Final = 0
TOO_DEEP: Final = -1

# Work is in proportion to the time taken. One unit is passing over a car that cannot move.
_VISIT_WORK: Final = 10
_CAR_WORK: Final = 3
# A move is priority << 21 | start << 13 | car << 8 | end. Those that leave the smallest game go first:
# long ones, and those that make no room for a car behind. Among equals, the hindmost car's.
_PER_SPACE: Final = 1 << 21
_USUAL: Final = 16 << 21
_MAKES_ROOM: Final = 4 << 21
_SCORES: Final = 32 << 21


@micropython.viper
def search(
    taken: ptr8,
    ahead: ptr8,
    stack: ptr32,
    aside: ptr8,
    behind: ptr8,
    blue_checks: ptr32,
    blue_slots: ptr16,
    red_checks: ptr32,
    red_slots: ptr16,
    stakes: ptr8,
    cars: ptr8,
    table: ptr32,
    state: ptr32,
    until: int,
) -> int:
    """Search depth first until the position is decided or state[WORK] reaches `until`.

    The answer is the plies that the proof needs to end the game: odd if the mover wins, even if it loses.
    """
    mine = state[MINE]
    theirs = state[THEIRS]
    check = state[CHECK]
    slot = state[SLOT]
    clock = state[CLOCK]
    tick = state[TICK]
    top = state[TOP]
    room = state[ROOM]
    work = state[WORK]
    positions = plies = 0
    arrived = 1
    while True:
        if arrived:
            if work >= until:
                break
            positions += 1
            first = top
            longest = 2  # of the losses found here so far
            stake = stakes[mine << 2 | theirs]
            if tick:
                # Each red that the attacker still needs takes one of its moves.
                if clock & PLY:
                    if clock + mine * 2 * PLY <= 5 * PLY:
                        stake |= MUST_SCORE
                elif clock + theirs * 2 * PLY < 6 * PLY:
                    stake = WON
            plies = stake & WON
            car = 0 if plies else REDS if stake & MUST_SCORE else state[CARS]
            work += car + _VISIT_WORK

            # Stack the moves, but stop at one that wins. Reds come last, so often they are not looked at.
            tag = theirs + clock - tick
            next_slot = slot ^ tag
            next_check = check ^ tag << LENGTH_BITS
            checks = blue_checks
            slots = blue_slots
            while car:
                car -= 1
                start = cars[car]
                if not start:
                    continue
                source = start
                lanes = 1
                if start >= WAITING:
                    if taken[ahead[start]] or taken[aside[start]]:
                        continue
                    source = behind[start]
                    lanes = state[LANES]
                elif taken[ahead[start]] and taken[aside[start]]:
                    continue
                if top > room:
                    plies = TOO_DEEP
                    break
                work += _CAR_WORK
                spaces = 4
                gain = _PER_SPACE
                begun = start << 13 | car << 8
                if car < REDS:
                    checks = red_checks
                    slots = red_slots
                    at = source
                    run = 0
                    while at:
                        end = ahead[at]
                        if taken[end]:
                            end = aside[at]
                            if taken[end]:
                                break
                        at = end
                        run += 1
                    work += run
                    if not at and run <= 8:
                        gain = 0 - _PER_SPACE
                        if run <= 4:
                            if stake & SCORING_WINS:
                                plies = 1
                                break
                            stack[top] = begun + _SCORES
                            top += 1
                            spaces = run - 1
                        if stake & GIFT_LOSES:
                            spaces = run - 5
                            gain = _PER_SPACE
                    if spaces <= 0 or stake & MUST_SCORE:
                        continue
                begun += _USUAL - _MAKES_ROOM if taken[behind[start]] else _USUAL
                car_slot = next_slot ^ slots[start]
                car_check = next_check ^ checks[start]
                while lanes:
                    lanes -= 1
                    at = source + lanes
                    move = begun
                    left = spaces
                    while left:
                        end = ahead[at]
                        if taken[end]:
                            end = aside[at]
                            if taken[end]:
                                break
                        left -= 1
                        move += gain
                        known = table[car_slot ^ slots[end]] ^ car_check ^ checks[end]
                        if known >> LENGTH_BITS:
                            stack[top] = move + end
                            top += 1
                        elif not known & 1:
                            plies = known + 1
                            work -= car
                            car = lanes = 0
                            break
                        elif known >= longest:
                            longest = known + 1
                        if not end:
                            break
                        at = end
                    work += (spaces - left) * 3
            if plies == TOO_DEEP:
                break

        if plies or top == first:
            # Decided: remember it, and go back. A win is soon found again, so it displaces no loss.
            if not plies:
                plies = longest
            tag = mine + clock
            at = slot ^ tag
            if not (arrived and stake & _GLANCE):
                known = table[at] & 127
                # For every four plies by which the old proof is longer, the chance of replacing it halves.
                if known & 1 or not (
                    plies & 1 or known > plies and state[LOYAL] and work & (1 << (known - plies >> 2)) - 1
                ):
                    table[at] = check ^ tag << LENGTH_BITS ^ plies
            if not first:
                break
            top = first - 2
            move = stack[top]
            known = stack[top + 1]
            first = known >> 9
            longest = known & 511
            plies += 1
            if not plies & 1:
                if plies > longest:
                    longest = plies
                plies = 0
            start = move & 255
            end = move >> 13 & 255
            car = move >> 8 & 31
            known = mine
            mine = theirs - 1 if not start and car < REDS else theirs
            theirs = known
            clock += tick
            arrived = 0
        else:
            # Make the most promising move that is left, and keep it on the stack with this ply's notes.
            work += (top - first) >> 1
            at = top - 1
            move = stack[at]
            while at != first:
                at -= 1
                if stack[at] > move:
                    known = stack[at]
                    stack[at] = move
                    move = known
            stack[top - 1] = move
            stack[top] = first << 9 | longest
            top += 1
            start = move >> 13 & 255
            end = move & 255
            car = move >> 8 & 31
            known = theirs
            theirs = mine + 1 if not end and car < REDS else mine
            mine = known
            clock -= tick
            arrived = 1

        cars[car] = end
        taken[start] = taken[start ^ 1] = 0
        if end:
            taken[end] = taken[end ^ 1] = 1
        if car < REDS:
            check ^= red_checks[start] ^ red_checks[end]
            slot ^= red_slots[start] ^ red_slots[end]
        else:
            check ^= blue_checks[start] ^ blue_checks[end]
            slot ^= blue_slots[start] ^ blue_slots[end]

    state[MINE] = mine
    state[THEIRS] = theirs
    state[CHECK] = check
    state[SLOT] = slot
    state[CLOCK] = clock
    state[TOP] = top
    state[WORK] = work
    state[POSITIONS] = positions
    return plies
