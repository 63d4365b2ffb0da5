"""The coach finds the move that lost, teaches the idea, and never contradicts itself."""

import json
import random

import pytest

from app.player import DATA, Player
from coach.test_screens import at, make, solve
from glovebox_engine import catalog, record
from glovebox_engine.coach import finish
from glovebox_engine.easypass import counting, notation
from glovebox_engine.easypass import puzzles as easypass_puzzles
from glovebox_engine.easypass.exchanges import scoring_move
from glovebox_engine.easypass.proofs import NEXT_RED
from glovebox_engine.easypass.rules import BLUE, DOWNWARD, cell_name
from glovebox_engine.edition import assumed
from glovebox_engine.gearit import puzzles as gear_puzzles
from glovebox_engine.gearit.risk import drive, spin_risk
from glovebox_firmware.draw.oled import wrap
from glovebox_firmware.games.gearit import cards
from glovebox_tools.analysis.marks import hindsight, marked
from glovebox_tools.analysis.solvers.prover import after, identity
from glovebox_tools.cli import main
from glovebox_tools.files import read_table
from glovebox_tools.lab.coach.lessons import careful_losses, last_thrown_win


def fault(name):
    return (DATA / "faults" / f"{name}.txt").read_text()


def searched(match, players, runtime="micropython"):
    found = hindsight(match, players, assumed(runtime))
    list(found.search())
    return found


@pytest.mark.parametrize(
    ("runtime", "fault_"), [("micropython", "Loses the next red"), ("browser", "Throws away a win")]
)
def test_the_move_that_lost_is_named_taught_and_counted(runtime, fault_):
    """Its proof takes a Pico three minutes, so there the lesson is the race that the same move lost."""
    player = at(fault("win-thrown-at-16"), (3, 0), runtime).pick("Learn from mistakes")
    while not (player.says(fault_) and player.says("Move 16, by P2")):
        player.read_on().press("back").pick("Skip")
    assert make(player.read_on(), notation.parse("q9:a9+3")).says("Not that one")
    assert player.press("ok").says("Safe moves, turn by turn")
    assert player.read_on().press("back right ok").says("Good move")


def first_to_score(game, known):
    """By the plain rules alone."""
    key = identity(game)
    if key not in known:
        known[key] = scoring_move(game) >= 0 or any(
            not first_to_score(after(game, move), known)
            for move in sorted(game.legal_moves(), key=lambda move: -(move & 3))
        )
    return known[key]


def test_what_the_search_says_of_careful_losses_is_true():
    thrown = races = 0
    for match in [
        *careful_losses(4, 3, {"blues": "0"}, "circuitpython"),
        *careful_losses(4, 3, {"blues": "4"}, "micropython"),
    ]:
        found = searched(match, (3 - match.game.winner,))
        proved = [index for index, verdict in found.mistakes if verdict.proved]
        assert not proved or max(proved) == last_thrown_win(match)
        thrown += bool(proved)
        for index, verdict in found.mistakes:
            if verdict.goal == NEXT_RED and len(match.moves) - index < 9:
                game, races = match.position(index), races + 1
                better = after(game, verdict.better)
                assert better.score != game.score or not first_to_score(better, {})
                assert first_to_score(match.position(index + 1), {})
    assert thrown > 2 and races


@pytest.mark.parametrize("runtime", ["micropython", "circuitpython"])
def test_gifts_are_marked_even_when_the_game_is_lost(runtime):
    assert {17, 23} <= set(searched(record.read(fault("gifts-when-lost")), (2,), runtime).reasons)


def test_a_certain_spin_is_marked_and_the_card_that_did_it_is_on_show():
    player = Player().setting(speed=3).load(fault("before-a-certain-spin"), (0, 3), 340).press([]).press("6")
    match = player.app.saves.current.match()
    assert player.pick("Look back").press("up").says("Gear 6 is sure to spin")
    race = player.press("down down").app.screen.view.race
    assert race.start < match.game.position[race.spun] <= race.start + cards.SLOTS


def test_a_lessons_own_hint_is_accepted():
    player = at(fault("hard-first-mistake")).pick("Learn from mistakes")
    while player.says("Mistake "):
        assert player.read_on().press("back right ok").says("Good move")
        while player.says("Good move"):
            player.press("ok")
    assert player.says("That was the last one")


def test_the_guard_speaks_when_a_win_is_passed_up():
    assert make(at(fault("win-on-offer"), guard=1), notation.parse("h4+1")).says("You can win right now")


@pytest.mark.parametrize("runtime", ["micropython", "circuitpython"])
@pytest.mark.parametrize("text", ["game gearit", "game gearit\novertake distance", "game easypass\nblues 0"])
def test_a_hint_is_never_warned_against_or_called_a_mistake(text, runtime):
    chance, count = random.Random(1), 0
    for seed in range(6):
        player, hints = (
            Player(runtime=runtime).setting(speed=3, guard=1).load(text, (0, 3), seed).press([]),
            [],
        )
        while player.screen == "Play":
            match = player.match
            if chance.random() < 0.75:
                move = player.press("back right").app.screen._move
                hints.append(len(match.moves))
                assert make(player.press("back"), move).screen != "Guard"
            elif make(player, chance.choice(match.game.legal_moves())).screen == "Guard":
                player.press("ok")
        # The full edition works out afresh what the hints were, and the small one goes by its memory.
        player = player.power_cycle() if runtime == "micropython" else player.pick("Home")
        assert not set(hints) & set(player.pick("Past games", "1 ").app.screen._hindsight.reasons)
        count += len(hints)
    assert count > 20


def test_the_report_counts_the_boxs_mistakes_and_puts_moves_into_words(capsys):
    for name in ("race-with-slips", "win-thrown-at-16"):
        path, text = str(DATA / "faults" / f"{name}.txt"), fault(name)
        assert main(["analyse", "--json", path]) == main(["analyse", path]) == 0
        data, _, said = capsys.readouterr().out.partition("\n")
        box = at(text).pick("Look back").app.screen._hindsight
        assert {step["number"] - 1 for step in json.loads(data)["steps"] if step["mistake"]} == set(
            box.reasons
        )
        count = sum(box.match.movers[index] == 2 for index in box.reasons)
        assert f"Player 2 made {count} mistake" in said and box.reasons == marked(box.match).reasons
    assert "moved a new red in at a9 and on to c9 (q9:a9+3)" in said


def test_safe_moves_are_counted_by_the_plain_rules():
    match = record.read(fault("gifts-when-lost"))
    for count in range(8, len(match.moves)):
        game = match.position(count)
        # With no blues every queue is alike, so moves that differ only in their queue are one.
        outcomes = {notation.name(move).rpartition(":")[2]: after(game, move) for move in game.legal_moves()}
        wanted = sum(bool(each.winner) or scoring_move(each) < 0 for each in outcomes.values())
        assert finish(counting.safe_count(game)) == wanted
    match = record.read(fault("win-thrown-at-16"))
    page = finish(counting.counted(match.position(15), match.moves[15:]))
    assert "P2 runs out first" in page and len(wrap(page)) <= 6


def test_every_wrong_gear_has_a_true_cause_and_every_puzzle_a_moral():
    for index in range(gear_puzzles.COUNT):
        puzzle = gear_puzzles.Puzzle(read_table, index)
        game, best, car = puzzle.game, puzzle.solution(), puzzle.game.to_move - 1
        assert len(wrap(puzzle.moral())) <= 6
        for gear in set(range(1, 7)) - {best}:
            cause = puzzle.refutation(gear)[1].split(".")[0]
            assert ("spin" in cause) == (spin_risk(game, gear) >= spin_risk(game, best) + 3)
            if "rival pass" in cause or "finish first" in cause:
                assert car == game.leader and drive(game, 1 - car, 6)[0] > drive(game, car, gear)[0]
    morals = [easypass_puzzles.Puzzle(read_table, index).moral() for index in range(easypass_puzzles.COUNT)]
    assert all(0 < len(wrap(moral)) <= 6 for moral in morals)


def test_a_puzzle_whose_hint_was_seen_is_not_solved_by_starting_again():
    player = Player().setting(speed=3).pick("Puzzles", "Start").press("ok back right").power_cycle()
    assert solve(player.pick("Puzzles", "Next missed", "Start"), 0).says("come back later")
    assert solve(player.press("ok ok"), 1).says("makes 1 of")
    assert solve(player.press("back").pick("Next missed", "Start"), 0).says("makes 2 of")
    assert player.press("ok").says("within four spaces")


def test_puzzles_reopen_on_the_game_that_was_last_played():
    player = Player().pick("Puzzles").set("Game", catalog.title("gearit")).pick("Start")
    assert player.power_cycle().pick("Puzzles").says("/48")


def test_in_large_type_the_guard_the_hint_and_the_lesson_stay_large():
    def is_large(player):
        return all(len(wrap(line, 65)) == 1 for line in player.app.display.oled.words()[:-1])

    player = at(fault("win-on-offer"), guard=1, large=1)
    assert is_large(make(player, notation.parse("h4+1"))) and player.says("You can win right now")
    assert is_large(player.press("back back right")) and player.says("Wins the game")
    for game in ("easypass", "gearit"):
        lesson = Player().setting(large=1).pick("Learn", catalog.title(game)).read_on()
        assert is_large(lesson)
        assert not any("plan" in (step.large or step.text) for step in lesson.app.screen._steps)


def test_large_type_lists_all_sixteen_cars_that_can_face_a_way():
    player = at("game easypass\nb2 e2 c4 g4 b6 e6 c8 g8", large=1)
    game = player.match.game
    cells = [cell + step for cell in range(81) if game.gaps[cell] for step in (0, 9)]
    for cell in cells:
        game.cars[cell] = BLUE | DOWNWARD
    player.app.redraw()
    assert all(player.press([]).says(cell_name(cell)) for cell in cells)


def test_a_search_that_loses_the_solver_to_another_does_not_go_on_from_the_others_place(monkeypatch):
    game = record.read(fault("win-thrown-at-16")).position(20)
    coach = catalog.about("easypass").coach(read_table, assumed("micropython"))
    hint = catalog.opponent("easypass", read_table, "micropython").choose(game, 3, 0)
    solver, calls = coach.proofs.solver, []
    for name in ("load", "run"):
        plain = getattr(solver, name)
        monkeypatch.setattr(solver, name, lambda it, name=name, plain=plain: calls.append(name) or plain(it))
    asking = coach.is_hint(game, hint, 0)
    while "run" not in calls:
        next(asking)
    finish(coach.proofs.race(game.after(hint), NEXT_RED, 30))
    calls.clear()
    assert finish(asking) and calls[0] == "load"
