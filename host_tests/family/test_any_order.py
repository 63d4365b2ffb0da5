"""Every way to start, leave, continue, undo, resign, open and replace a game, in any order.

The saves are read back after every single write, which is a power cut at each moment that there can be one.
"""

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from family.household import GEARIT, Household
from glovebox_engine import rating
from glovebox_engine.game import DECK
from glovebox_engine.opponent import LADDER
from glovebox_firmware.saves import players, roster, standing
from glovebox_firmware.saves.nvm import NvmStore
from glovebox_firmware.saves.saved import AIDED
from glovebox_firmware.saves.saves import Saves
from glovebox_tools.simulator.portable import opening

NAMES = ("Mum", "Pip", "Dad")
SEATS = [("Mum", "adaptive"), ("rookie", "Pip"), ("Pip", "adaptive"), ("Mum", "Pip"), ("guest", "Dad")]
which = st.integers(0, 20)


def on(screen):
    return precondition(lambda self: self.box.screen == screen)


class Watched(NvmStore):
    def __init__(self, nvm, written):
        super().__init__(nvm)
        self._bytes, self._written = nvm, written

    def append(self, data):
        super().append(data)
        self._written.append(bytearray(self._bytes))

    def begin(self, data):
        super().begin(data)
        self._written.append(bytearray(self._bytes))


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.written = []
        self.box = Household(Watched(bytearray(b"\xff" * 4096), self.written)).setting(speed=3)
        for name in NAMES:
            roster.add(self.box.saves, name)
        self.tables = {}  # each game's seats and players, by its number
        self.helped = set()  # the games that must not count, by number
        self.results = {}  # which must stand
        self.contests = {}  # those under way, by key: the entrants and the results
        self.ending = None

    @property
    def current(self):
        return self.box.saves.current

    def label_of_next(self):
        return self.box.saves.next_number

    def new_game(self, label, copy):
        """A game with no move is not kept, so its number may be given again."""
        (self.helped.add if copy else self.helped.discard)(label)

    @rule(seats=st.sampled_from(SEATS), series=st.booleans(), moves=st.sampled_from((0, 2, 6, 8)))
    def start(self, seats, series, moves):
        series = series and not standing.Ledger(self.box.saves).is_full()
        self.box.home()
        self.new_game(self.label_of_next(), False)
        self.box.sit(*seats, series="first to 2" if series else "no").crawl(moves)

    @precondition(lambda self: not standing.Ledger(self.box.saves).is_full())
    @rule(kind=st.sampled_from(("league", "knock-out")))
    def start_a_cup(self, kind):
        box = self.box.home().pick("Cups")
        (box if box.screen == "NewCup" else box.pick("New cup")).set("Kind", kind).pick("Start")
        self.play_the_fixture()

    @precondition(lambda self: self.contests)
    @rule(at=which, end=st.sampled_from((False, False, False, True)))
    def go_to_a_contest(self, at, end):
        box = self.box.home().pick("Cups")
        box.press("down " * (at % len(self.contests)) + "ok")
        if end:
            self.ending = box.app.screen._contest.key
            box.pick("End the", "Yes")
        else:
            self.play_the_fixture()

    def play_the_fixture(self):
        if self.box.says("Continue the game"):
            self.box.press("ok")
        else:
            self.new_game(self.label_of_next(), False)
            self.box.press("ok ok")

    @on("Play")
    @rule(winner=st.sampled_from((1, 2)))
    def finish(self, winner):
        if self.box.match.game.real:
            self.box.race(winner)
        while self.box.screen == "Play":
            self.box.press("6")

    @on("Play")
    @rule(regret=st.booleans())
    def resign(self, regret):
        self.box.resign()
        if regret:
            self.all_follows_from_the_games()
            self.undo_the_result()

    @precondition(lambda self: self.box.screen == "Play" and self.box.match.game.to_move != DECK)
    @rule()
    def hint(self):
        if self.box.press("back").says("Hint"):
            self.helped.add(self.current.label)
        self.box.press("right back")

    @on("Play")
    @rule(further=st.booleans())
    def undo(self, further):
        box = self.box.press("back").pick("Undo")
        if box.screen == "Undo":
            box.press("left" * further)
            if set(box.app.screen.match.movers[box.app.screen.at :]) & self.people():
                self.helped.add(self.current.label)
            box.press("ok")
        else:
            box.press("back back")

    def people(self):
        return {number for number in (1, 2) if not self.current.seats[number - 1]}

    @on("Result")
    @rule()
    def undo_the_result(self):
        box, label = self.box.pick("Undo"), self.current.label
        if box.screen != "Undo":
            box.press("back")
            return
        match, at = box.app.screen.match, box.app.screen.at
        helps = match.resigned or set(match.movers[at:]) & self.people()
        if helps and self.current.lone_person() and label not in self.helped:
            self.new_game(self.label_of_next(), True)
        else:
            del self.results[label]
            self.contests = {}  # its last result is taken back, as was asked
            self.helped |= {label} if helps else set()
        box.press("ok")

    @on("Result")
    @rule()
    def play_again(self):
        self.new_game(self.label_of_next(), False)
        if self.box.press("ok").screen == "CupMenu":
            self.play_the_fixture()

    @rule(cut=st.booleans())
    def leave_and_continue(self, cut):
        self.box = self.box.power_cycle() if cut else self.box.home()
        if self.box.says("Continue"):
            self.box.press("ok")

    @precondition(lambda self: standing.Ledger(self.box.saves).waiting)
    @rule(at=which)
    def take_up(self, at):
        box = self.box.home().pick("Unfinished games")
        box.press("down " * (at % (len(box.app.screen.entries) - 1)) + "ok")

    @precondition(lambda self: self.tables)
    @rule(at=which, from_the_start=st.booleans())
    def play_on_from_past_games(self, at, from_the_start):
        games = self.box.home().saves.page(0, 13)
        if not games:
            return
        saved = games[at % len(games)]
        box = self.box.pick("Past games", f"{saved.label} ").press("up" if from_the_start else "down")
        if box.press("ok").says("Play on from here"):
            if box.pick("Play on from here").says("practice"):
                self.new_game(self.label_of_next(), True)
            box.read_on()

    @rule()
    def open_a_record_with_a_seed_and_no_moves(self):
        self.box.home()
        self.new_game(self.label_of_next(), True)
        opening.answer(self.box.app, {"text": "players person rookie\nseed 7\ngame gearit", "name": "it"})
        self.box.settle()

    @invariant()
    def all_follows_from_the_games(self):
        for nvm in self.written:
            self.check(Saves(NvmStore(nvm)), nvm is self.written[-1])
        self.written.clear()

    def check(self, saves, at_rest):
        assert not saves.problem
        games = saves.page(0, 99)[::-1]
        self.no_game_has_ended(games, saves.current)
        self.no_contest_has_ended(saves)
        if at_rest:
            assert {saved.label for saved in games if saved.flags & AIDED} == self.helped & set(self.tables)
        counted = [saved for saved in games if not saved.flags & AIDED]
        for level in LADDER:
            sides = [
                saved.winner == saved.lone_person()
                for saved in counted
                if saved.winner and level in saved.seats
            ]
            assert saves.tally(GEARIT, level) == (sides.count(True), sides.count(False))
        for player in players.everyone(saves):
            self.the_rating_is_earned(saves, counted, player.id)

    def no_game_has_ended(self, games, current):
        tables = {saved.label: (saved.seats, saved.player(1), saved.player(2)) for saved in games}
        assert len(tables) == len(games)
        if current and not current.begun:  # it has been undone to its start
            self.tables.pop(current.label, None)
        assert tables.items() >= self.tables.items()
        results = {saved.label: saved.winner for saved in games if saved.winner}
        assert results.items() >= self.results.items()
        self.tables, self.results = tables, results

    def no_contest_has_ended(self, saves):
        now = {each.key: each for each in standing.Ledger(saves).contests}
        for key, (entrants, results) in self.contests.items():
            if key != self.ending or key in now:
                assert now[key].entrants == entrants and now[key].results.startswith(results)
                if now[key].results != results:
                    fixture, saved = now[key].fixtures()[len(results)], saves.current
                    assert any(saved.series) and now[key].results[len(results) :] == bytes(
                        [fixture[saved.winner - 1]]
                    )
                    assert [entrants[at][1] for at in fixture] == [saved.player(1), saved.player(2)]
        assert sum(len(each.results) for each in now.values()) <= len(self.results)
        self.contests = {key: (each.entrants, each.results) for key, each in now.items() if each.next()}
        self.ending = self.ending if self.ending in now else None

    def the_rating_is_earned(self, saves, counted, id):
        theirs = [each for each in counted if each.lone_person() and id in (each.player(1), each.player(2))]
        left = [each for each in theirs if not each.winner and each.length() >= 6]
        earned = b""
        for saved in [each for each in theirs if each.winner] + [
            each for each in left if each.number != saves.current.number
        ]:
            won = saved.winner == saved.lone_person()
            earned = rating.after(earned, max(saved.seats), rating.WIN if won else rating.LOSS)
        assert standing.rating_now(saves, GEARIT, id) == earned


TestAnEvening = Evening.TestCase
TestAnEvening.settings = settings(phases=[Phase.generate], max_examples=100, stateful_step_count=30)
