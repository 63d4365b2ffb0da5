"""Searches a finished game from its end for the move that lost it.

docs/development/coach-inside.md explains the plan.
Two questions are asked of each position: who wins, and who scores the next red. The second is far quicker to
settle, so it gives a lesson even where the first cannot be answered.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Final

from glovebox_engine.coach import NO_MOVE, WHOLE_GAME, Verdict, sliced
from glovebox_engine.easypass.proofs import NEXT_RED, Counted
from glovebox_engine.easypass.rules import REDS_TO_WIN, TILES, EasyPass
from glovebox_engine.phrases import tr

if TYPE_CHECKING:
    from glovebox_engine.coach import Findings
    from glovebox_engine.easypass.proofs import Proofs

_OPENING_MS: Final = 1000  # for the first question, before the second has its turn
_RACE_MS: Final = 15_000
_WIN_MS: Final = 45_000
_FURTHER_MS: Final = 3000  # for earlier mistakes of a kind, once the last has been found
_SACRIFICE_MS: Final = 1400
_UNLIMITED: Final = 1 << 29
_REPLAY_MS: Final = 12
_SLICE_MS: Final = 6
_SHORT_MS: Final = 700
_RACE_COST: Final = 40


def search(proofs: Proofs, findings: Findings) -> Iterator[int]:
    """Yields the milliseconds spent so far."""
    wins, race, spent = _Pass(proofs, findings, True), _Pass(proofs, findings, False), 0
    for work, limit in ((wins, _OPENING_MS), (race, _RACE_MS), (wins, _WIN_MS)):
        while work.spent < limit and not (work is race and wins.found):
            ms = work.step()
            if ms < 0 or (work.found and work.spent > work.found_by + _FURTHER_MS):
                break
            spent += ms
            yield spent
    for at, verdict in list(findings.mistakes):
        if verdict.sacrifice and at < wins.reached:  # it may be right after all
            position = findings.match.position(at + 1)
            assert isinstance(position, EasyPass)
            checking = Counted(proofs.race(position, REDS_TO_WIN, _SACRIFICE_MS))
            while (ms := checking.step()) >= 0:
                spent += ms
                yield spent
            if checking.answer and checking.answer % 2 == 0:
                findings.clear(at)


class _Pass(Counted):
    """Goes back over the judged moves, asking who wins the `whole` game or else the race for the next red."""

    def __init__(self, proofs: Proofs, findings: Findings, whole: bool) -> None:
        super().__init__(self._go_back())
        self._proofs, self._findings, self._whole = proofs, findings, whole
        self.found: list[int] = []  # the moves that threw it away
        self.found_by = 0  # what had been spent when the first was found
        self.reached = len(findings.match.moves)  # the earliest move that is settled

    def _go_back(self) -> Generator[int, None, int]:
        findings, match, short = self._findings, self._findings.match, self._whole
        for at in range(len(match.moves) - 1, TILES - 1, -1):
            mover = match.movers[at]
            has_its_word = mover == match.game.winner or at in findings.reasons
            if mover not in findings.players or (has_its_word and not self._whole):
                continue
            game = match.position(at)
            assert isinstance(game, EasyPass)
            yield _REPLAY_MS
            if short and not game.after(match.moves[at]).winner:
                # A search to the end can wander off and miss a short finish, so here the plies are counted.
                verdict = yield from self._count(game, game.after(match.moves[at]))
                short = bool(verdict) and self.spent < _SHORT_MS
                if verdict and verdict.better != NO_MOVE:
                    yield from self._accuse(at, verdict)
                    continue
            goal = REDS_TO_WIN if self._whole else NEXT_RED
            theirs = yield from self._proofs.after(game, match.moves[at], goal, _UNLIMITED)
            if theirs % 2:
                better = yield from self._proofs.winning_move(game, goal, _UNLIMITED, match.moves[at])
                if better is None:
                    break
                yield from self._settle(at, game, better, goal)
            elif not theirs:
                break
            elif self._whole:
                findings.clear(at)  # whatever it gave up, it won
            self.reached = at
        return 0

    def _count(self, game: EasyPass, position: EasyPass) -> Generator[int, None, Verdict | None]:
        return sliced(self._proofs.undisturbed(lambda: self._proofs.judge(game, position)), _SLICE_MS)

    def _settle(self, at: int, game: EasyPass, better: int, goal: int) -> Iterator[int]:
        findings = self._findings
        if better == NO_MOVE:
            if self._whole and not self.found and game.to_move != findings.match.game.winner:
                findings.lost = tr("By move %d, P%d had no way left to win.") % (
                    findings.number(at),
                    game.to_move,
                )
            return
        yield from self._accuse(at, thrown(better, goal))

    def _accuse(self, at: int, verdict: Verdict) -> Iterator[int]:
        if (yield from sliced(self._findings.accuse(at, verdict), _SLICE_MS)) and (
            verdict.proved or verdict.goal
        ):
            self.found_by = self.found_by if self.found else self.spent
            self.found.append(at)


def thrown(better: int, goal: int) -> Verdict:
    if goal == REDS_TO_WIN:
        verdict = Verdict(tr("Throws away a win"), better, WHOLE_GAME, True)
        verdict.detail = tr("Another move wins, whatever they reply.")
        verdict.praise = tr("That wins, whatever they reply.")
    else:
        verdict = Verdict(tr("Loses the next red"), better, _RACE_COST)
        verdict.detail = tr("Another move makes sure of the next red.")
        verdict.praise = tr("That makes sure of the next red.")
    verdict.goal = goal
    return verdict
