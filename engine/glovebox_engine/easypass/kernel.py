"""The hot loop of EasyPass's search: machine code on MicroPython, plain Python elsewhere.

It is one long function because a call from viper costs about as much as a position does. `roads` explains
the tables that it walks, and `solver` drives it. Tests hold it equal to the plain rules.
"""

from __future__ import annotations

from typing import Final

from glovebox_engine.viper import micropython, ptr8, ptr16, ptr32

# A place is where a car stands and which way it is crossing. Even places hold blue cars, odd ones red.
RED_OFF: Final = 1  # 0 and 1 are off the board
GATE: Final = 2  # five pairs: about to enter a lane
WAITING: Final = 160  # + queue * 16 + cars behind * 2
PLACES: Final = 240
REDS: Final = 5  # the first entries of `cars`

# The words of `state`. The question:
CARS: Final = 0
OWN_LANE: Final = 1
HORIZON: Final = 2  # the mover at this ply loses, unless it wins at once
TRUST: Final = 3  # once this many reds are scored, reaching one's aim counts as winning
AIMS: Final = 4  # two words: the lead that each side aims for, the first mover's first
# Where the search stands. "Mine" is the mover's.
MINE: Final = 6
THEIRS: Final = 7
CHECK: Final = 8
SLOT: Final = 9
WORK: Final = 10
POSITIONS: Final = 11
PLY: Final = 12
TOP: Final = 13
LONGEST: Final = 14
ROOM: Final = 15  # the highest TOP from which one more car's moves fit on the stack
STATE_WORDS: Final = 16

NO_HORIZON: Final = 1000
CAR_WORDS: Final = 21  # the most that one car adds to the stack, with its ply's notes
LENGTH_BITS: Final = 7  # a table entry is a position's check, with the length of its loss in these low bits

# Answers, besides a number of plies.
PAUSED: Final = 0
TOO_DEEP: Final = -1

_VISIT_WORK: Final = 7  # against 1 for looking up a move
# A move is priority << 21 | start << 13 | car << 8 | end. Long moves go first, as they shrink the game.
_PER_SPACE: Final = 10 << 21


@micropython.viper
def search(
    taken: ptr8,
    cell: ptr8,
    ahead: ptr8,
    aside: ptr8,
    fewest: ptr8,
    priority: ptr8,
    checks: ptr32,
    slots: ptr16,
    cars: ptr8,
    table: ptr32,
    stack: ptr32,
    state: ptr32,
    until: int,
) -> int:
    """Search depth first until the position is decided or state[WORK] reaches `until`.

    The answer is the plies that the proof needs to end the game: odd if the mover wins, even if it loses.
    `table` remembers only losses, since a win is found again by looking up its moves.
    """
    mine = state[MINE]
    theirs = state[THEIRS]
    check = state[CHECK]
    slot = state[SLOT]
    work = state[WORK]
    ply = state[PLY]
    top = state[TOP]
    longest = state[LONGEST]  # of the losses found here so far; 0 on the first visit
    horizon = state[HORIZON]
    # Under a horizon, a result holds only at the ply where it was found.
    ply_mask = 0 if horizon == NO_HORIZON else 63
    positions = 0
    plies = 0
    while work < until:
        work += _VISIT_WORK
        positions += 1

        # Can the mover score?
        scoring = 0
        car = REDS
        while car:
            car -= 1
            at = cars[car]
            left = 4
            while fewest[at] <= left:
                end = ahead[at]
                if taken[cell[end]]:
                    end = aside[at]
                    if taken[cell[end]]:
                        break
                if end == RED_OFF:
                    scoring = cars[car] << 13 | car << 8 | RED_OFF
                    car = 0
                at = end
                left -= 1

        # Is that enough to decide the position?
        if scoring and mine == 2:
            plies = 1
        elif ply == horizon:
            plies = 2
        elif mine + theirs >= state[TRUST]:
            if mine - theirs + (scoring & 1) >= state[AIMS + (ply & 1)]:
                plies = 1
            elif not scoring and theirs - mine >= state[AIMS + 1 - (ply & 1)]:
                plies = 2

        # If not, stack its moves, stopping at one that leaves a known loss.
        first = top
        complete = 1
        if plies:
            pass
        elif scoring and not longest and top <= state[ROOM]:
            # Scoring is nearly always right, so the other moves wait for a second visit.
            stack[top] = scoring
            top += 1
            complete = 0
        else:
            tag = theirs | (ply + 1 & ply_mask) << 2
            next_slot = slot ^ tag
            next_check = check ^ tag << LENGTH_BITS
            car = state[CARS]
            while car:
                car -= 1
                start = cars[car]
                if start <= RED_OFF:
                    continue
                source = start
                lanes = 1
                if start >= WAITING:
                    if taken[cell[ahead[start]]] or taken[cell[aside[start]]]:
                        continue
                    source = GATE + (start & 1)
                    if state[OWN_LANE]:
                        source += (start - WAITING) >> 4 << 1
                    else:
                        lanes = 5
                if top > state[ROOM]:
                    plies = TOO_DEEP
                    break
                car_slot = next_slot ^ slots[start]
                car_check = next_check ^ checks[start]
                while lanes:
                    work += 1
                    lanes -= 1
                    at = source + lanes + lanes
                    move = start << 13 | car << 8
                    left = 4
                    while left:
                        left -= 1
                        end = ahead[at]
                        if taken[cell[end]]:
                            end = aside[at]
                            if taken[cell[end]]:
                                break
                        known = table[car_slot ^ slots[end]] ^ car_check ^ checks[end]
                        if not known >> LENGTH_BITS:
                            plies = known + 1
                            car = lanes = 0
                            break
                        move += _PER_SPACE
                        stack[top] = move + (priority[end] << 21) + end
                        top += 1
                        if not end >> 1:
                            break
                        at = end
            work += top - first
            if plies == TOO_DEEP:
                break

        # Take back moves for as long as positions are decided.
        while plies or (complete and top == first):
            if not plies:
                plies = longest
                tag = mine | (ply & ply_mask) << 2
                table[slot ^ tag] = check ^ tag << LENGTH_BITS ^ plies
            if not ply:
                until = 0
                break
            ply -= 1
            top = first - 2
            move = stack[top]
            start = move >> 13 & 255
            end = move & 255
            cars[move >> 8 & 31] = start
            taken[cell[end]] = 0
            taken[cell[start]] = 1
            check ^= checks[start] ^ checks[end]
            slot ^= slots[start] ^ slots[end]
            left = mine
            mine = theirs - 1 if end == RED_OFF else theirs
            theirs = left
            known = stack[top + 1]
            first = known >> 10
            longest = known >> 1 & 511
            complete = known & 1
            plies += 1
            if not plies & 1:
                if plies > longest:
                    longest = plies
                plies = 0
        if plies or top == first:
            continue

        # Make the most promising move that is left, and keep it on the stack with this ply's notes.
        work += (top - first) >> 2
        at = top - 1
        move = stack[at]
        while at != first:
            at -= 1
            if stack[at] > move:
                known = stack[at]
                stack[at] = move
                move = known
        stack[top - 1] = move
        stack[top] = first << 10 | longest << 1 | complete
        top += 1
        ply += 1
        longest = 0
        start = move >> 13 & 255
        end = move & 255
        cars[move >> 8 & 31] = end
        taken[cell[start]] = 0
        if end >> 1:
            taken[cell[end]] = 1
        check ^= checks[start] ^ checks[end]
        slot ^= slots[start] ^ slots[end]
        left = theirs
        theirs = mine + 1 if end == RED_OFF else mine
        mine = left

    state[MINE] = mine
    state[THEIRS] = theirs
    state[CHECK] = check
    state[SLOT] = slot
    state[WORK] = work
    state[POSITIONS] += positions
    state[PLY] = ply
    state[TOP] = top
    state[LONGEST] = longest
    return plies
