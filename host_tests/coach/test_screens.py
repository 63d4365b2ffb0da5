"""Hints, the guard, looking back, learning from mistakes and puzzles, as a person meets them."""

import importlib
import inspect
import re

import pytest

from app.player import DATA, Player
from glovebox_engine import catalog, record
from glovebox_engine.coach import finish
from glovebox_engine.easypass.puzzles import Puzzle
from glovebox_engine.edition import assumed
from glovebox_engine.gearit import advice as gearit_advice
from glovebox_engine.hindsight import Hindsight
from glovebox_engine.match import Match
from glovebox_engine.puzzle import NO_WIN
from glovebox_firmware.buttons import BACK
from glovebox_firmware.draw.oled import WIDTH, columns
from glovebox_firmware.draw.symbols import TO_LEFT
from glovebox_firmware.saves.puzzle_progress import MISSED, NEW, SOLVED, Progress
from glovebox_firmware.saves.saved import AIDED
from glovebox_tools.files import read_table
from glovebox_tools.lab.coach import easypass_puzzles
from glovebox_tools.simulator.autoplay import presses_for

WON = (DATA / "records/easypass-won.txt").read_text()
RACE = """game gearit
g6 g1 8S 2S 7S 10H 5C 9D  g3 g5 8C 4S JS JD KC  g5 g3 7H 6S AC QD 6C  g5 g1 2C 9S 3S 10D KD
"""
SPUN = RACE + "g6 g1 3C KS 7C QC QH JH"
RUNTIMES = pytest.mark.parametrize("runtime", ["micropython", "circuitpython"])


def at(text, seats=(0, 0), runtime="micropython", **settings):
    return Player(runtime=runtime).setting(speed=3, **settings).load(text, seats).press([])


def before(count):
    match = record.read(WON)
    match.rewind(count)
    return record.write(match)


def make(player, move):
    return player.press(presses_for(player.app, move))


@RUNTIMES
def test_a_hint_gives_its_reason_and_plays_the_win_out_without_touching_the_game(runtime):
    match = easypass_puzzles.play_game(4, 17)
    match.rewind(159)
    player = at(record.write(match), runtime=runtime).press("back right")
    assert player.says("Wins in 2")
    player.tap("right").watch_for("scores a red!")
    assert player.app.screen.view.game.winner == match.game.to_move
    assert (
        player.press([]).says("best play for both")
        and player.read_on().press("back").match.moves == match.moves
    )
    assert player.power_cycle().app.saves.current.flags & AIDED


def test_every_reason_and_warning_fits_beside_the_headings_marker():
    for game in ("", "easypass.", "gearit."):
        source = inspect.getsource(importlib.import_module(f"glovebox_engine.{game}advice"))
        texts = re.findall(r'(?<!")"([A-Z%][^"]+)"', source)
        assert len(texts) > 3
        for text in texts:
            filled = (
                text.replace("Gear %d", "Gear 6").replace("%d%% to spin", "99% to spin").replace("%d", "99")
            )
            assert len(filled := filled.replace("%%", "%")) <= 25
            assert len(columns(f"{TO_LEFT} {filled}")) < WIDTH, filled


def test_back_stops_a_hints_thinking_and_its_line():
    player = at(before(100)).press("back").tap("right").watch_for("Finding a hint")
    assert player.tap("back").screen == "Play"
    player.setting(speed=1).press("back right").tap("right").watch_for("Any button skips").tap("back")
    assert player.screen == "Hint" and len(player.press("ok").match.moves) == 101


@pytest.mark.parametrize("large", [0, 1])
def test_a_gearit_hint_lists_each_gears_risk_on_a_line_of_its_own(large):
    player = at(RACE, large=large).press("back right")
    assert player.says("OK gear")
    rows = player.press("right").app.display.oled.words()[1:7]
    assert rows == [f"Gear {gear} {risk}%" for gear, risk in enumerate((0, 0, 1, 2, 4, 9), 1)]


@pytest.mark.parametrize(
    ("text", "move", "warning"),
    [(before(36), "f1+4", "gives away a red"), (RACE, "g6", "Gear 6 is 9% to spin")],
)
def test_the_guard_asks_only_when_it_is_on_and_takes_no_or_yes(text, move, warning):
    count = len(record.read(text).moves)
    player = at(text).move(move)
    assert len(player.match.moves) == count + 1 and not player.app.saves.current.flags
    player = at(text, guard=1).move(move)
    assert player.says(warning) and player.says("Are you sure?")
    assert len(player.press("back").match.moves) == count
    assert record.write(player.move(move).press("ok").match).split()[-1] == move
    assert player.power_cycle().app.saves.current.flags & AIDED


def test_circuitpythons_guard_does_without_the_odds(monkeypatch):
    monkeypatch.delattr("glovebox_engine.gearit.odds.weigh")
    player = at(RACE, runtime="circuitpython", guard=1).press("6")
    assert player.says("to spin") and player.says("Are you sure?")
    assert player.press("back 3").screen == "Play"


def test_a_double_tap_does_not_answer_the_guard():
    assert at(RACE, guard=1).double_tap("6").screen == "Guard"


def test_the_guard_answers_the_press_before_it_weighs_the_move(monkeypatch):
    player, seen = at(RACE, guard=1), []
    monkeypatch.setattr(gearit_advice, "warning", lambda *_: seen.append(player.reads("Checking...")))
    player.press("3")
    assert seen == [True]


@pytest.mark.parametrize("screen", ["Guard", "Hint", "Undo"])
def test_a_finger_picks_nothing_where_a_move_is_only_shown(screen):
    player = at(before(36), guard=1)
    player.move("f1+4") if screen == "Guard" else player.press("back").pick(screen)
    words = player.app.display.oled.words()
    for cell in range(81):
        player.app.tap(cell)
        assert player.press([]).app.display.oled.words() == words
    assert player.screen == screen and not player.app.screen.choices()


def test_the_guard_can_be_turned_on_in_a_game_and_lets_a_sound_move_by():
    player = at(RACE).press("back").pick("Settings").set("Guard", "on").press("back back")
    assert player.press("6").screen == "Guard" and player.press("back 3").screen == "Play"


def test_a_races_result_tells_skill_from_luck():
    player = at(SPUN, seats=(3, 0))
    assert (
        player.says("Skill: P1 4/5, you 2/5")
        and player.says("You spun")
        and player.says("The cards favoured P1")
    )
    assert not at(WON).says("Skill:")


def test_looking_back_numbers_the_moves_and_jumps_between_mistakes():
    player = at(SPUN).pick("Look back")
    assert player.press("left").says("10. P1: gear 1 ")
    assert player.press("up").says("9. P2 slips: gear 6") and player.says("Gear 6 is 9% to spin")
    assert player.press("up up up up up").says("1. P1: gear 6 ")
    assert player.press("left").says("No earlier move") and player.press("down").says("2. P2 slips: gear 1")
    assert player.press("back").screen == "Result"


@pytest.mark.parametrize("way", [("Look back",), ("Home", "Past games", "1 GearIt")])
def test_looking_back_holds_no_code_of_the_screen_that_it_left(way):
    """On a chip, a function that lives on keeps its whole module on the heap."""
    player = at(SPUN).pick(*way)
    assert player.screen == "LookBack"
    held = [value for value in vars(player.app.screen.parent).values() if callable(value)]
    assert [function.__module__ for function in held] == ["glovebox_firmware.loop.navigator"]


def test_playing_on_from_an_old_position_leaves_the_stored_game_alone():
    player = at(SPUN, seats=(3, 0)).pick("Look back").press("up ok").pick("Play on from here").press("ok")
    assert player.match.moves == record.read(RACE).moves
    new, old = player.power_cycle().app.saves.page(0, 5)
    assert (old.moves, old.winner) == (record.read(SPUN).moves, 1) and new.flags & AIDED


def test_learning_punishes_a_bad_try_and_accepts_any_good_one():
    player = at(SPUN, seats=(3, 0)).pick("Learn from mistakes")
    assert player.says("Mistake 1 of 3") and player.says("Move 2, by P2: gear 1")
    assert player.press("ok 2").says("Not that one") and player.press("ok 5").says("Good move")
    assert player.press("ok ok back").pick("Skip").says("Mistake 3 of 3")
    assert player.press("ok 3").says("Good move") and player.press("ok").says("That was the last")
    assert (
        player.press("ok").screen == "Result" and len(player.app.saves.current.moves) == len(SPUN.split()) - 2
    )


@RUNTIMES
def test_an_easypass_mistake_is_punished_on_the_board_and_its_hint_is_accepted(runtime):
    player = at(WON, seats=(1, 0), runtime=runtime).pick("Learn from mistakes").read_on().press("back")
    player.setting(speed=1)._go_to("Show what went wrong")
    assert player.tap("ok").watch_for("P1 scores a red!").press([]).says("Not that one")
    assert player.read_on().press("back right ok").says("Good move")


@RUNTIMES
def test_a_sacrifice_that_won_is_not_called_a_mistake(runtime):
    coach, sacrifices = catalog.about("easypass").coach(read_table, assumed(runtime)), 0
    for puzzle in (Puzzle(read_table, index) for index in range(190, 200)):
        match, solver = Match("easypass", start=puzzle.game), puzzle.game.to_move
        while not match.game.is_over:
            move = puzzle.solution()
            sacrifices += finish(coach.judge(match.game, move, deep=False)).sacrifice
            for made in (move, puzzle.attempt(move)):
                if made >= 0:
                    match.play(made)
        found = Hindsight(coach, match, (solver,))
        list(found.search())
        assert not found.reasons
    assert sacrifices


def test_back_stops_the_search_for_mistakes():
    player = at(WON).press("down").tap("right").watch_for("Finding mistakes")
    player.port.presses.append(BACK)
    player.step()
    assert player.press([]).screen == "Result"


def solve(player, index, name="easypass"):
    puzzle = catalog.part(name, "puzzles").Puzzle(read_table, index)
    assert player.says(f"Puzzle {index + 1}, grade {puzzle.grade}")
    player.press("ok")
    while player.screen == "Solving":
        assert player.says(puzzle.task())
        move = puzzle.solution()
        puzzle.attempt(move)
        make(player, move)
    return player


@pytest.mark.parametrize(("name", "indices"), [("easypass", (0, 39, 199)), ("gearit", (0, 47))])
def test_puzzles_are_solved_on_the_device_and_each_is_kept(name, indices):
    player = Player().setting(speed=3).pick("Puzzles").set("Game", catalog.title(name))
    for done, index in enumerate(indices, 1):
        while not player.says(f" {index + 1}: new"):
            player._go_to("Puzzle")
            player.press("left" if index == indices[-1] else "right")
        assert solve(player.pick("Start"), index, name).says(f"that makes {done} of")
        player.press("back")
    player = player.power_cycle().pick("Puzzles").set("Game", catalog.title(name))
    assert player.says(f"{len(indices)}/")


def test_a_wrong_move_is_refuted_on_the_board_and_the_puzzle_comes_back():
    puzzle = Puzzle(read_table, 0)
    wrong = next(move for move in puzzle.game.legal_moves() if Puzzle(read_table, 0).attempt(move) == NO_WIN)
    (_, reply), why = puzzle.refutation(wrong)
    player = Player().setting(speed=3).pick("Puzzles", "Start")
    assert player.says("score your third red")
    solving = player.press("ok").app.screen
    assert make(player, wrong).says(why)
    assert solving.view.game.cars == puzzle.game.after(wrong).after(reply).cars
    assert make(player.press("ok"), puzzle.solution()).says("come back later")
    for index in (1, 2, 3, 0):
        solve(player.press("ok ok"), index)
    assert player.says("that makes 4 of") and player.press("ok ok").says("Puzzle 5,")


def test_a_puzzles_hint_needs_no_number_button_and_counts_as_a_miss():
    player = Player().pick("Puzzles", "Start").press("ok back right ok")
    assert player.says("come back later") and player.power_cycle().pick("Puzzles").says("0/200")


def test_old_progress_gives_only_the_puzzle_that_is_known_to_be_solved():
    player = Player().setting(puzzles_solved=40).pick("Puzzles")
    assert player.says("highest puzzle that you solved: 40")
    assert player.press("ok").says("1/200 solved") and player.says("EasyPass 41: new")
    solve(player.setting(speed=3).pick("Start"), 40)
    assert player.power_cycle().pick("Puzzles").says("2/200 solved")


def test_with_no_new_puzzle_left_the_missed_ones_take_turns_and_then_all_do():
    progress = Progress(Player().app.saves, 1, 6)
    for index, state in enumerate((SOLVED, MISSED, SOLVED, SOLVED, MISSED, NEW)):
        progress.mark(index, state)
    assert progress.due(-1) == 5
    progress.mark(5, SOLVED)
    assert [progress.due(done) for done in (5, 1, 4)] == [1, 4, 1]
    progress.mark(1, SOLVED)
    progress.mark(4, SOLVED)
    assert [progress.due(done) for done in (4, 5)] == [5, 0]


@RUNTIMES
def test_the_lessons_lead_back_to_the_move_that_was_being_looked_at(runtime):
    player = at(SPUN, runtime=runtime).pick("Look back").press("left left")
    shown = player.app.screen.at
    assert player.press("ok").pick("Learn from mistakes").says("Mistake 1")
    player.press("ok back").pick("Leave the mistakes")
    assert (player.screen, player.app.screen.at) == ("LookBack", shown)


def test_a_hint_that_has_no_room_beside_the_game_opens_with_the_game_closed():
    player = at(RACE, runtime="circuitpython")
    player.port.is_short = lambda: True
    count = len(player.match.moves)
    assert player.press("back right").says("OK gear") and type(player.app.screen.parent).__name__ == "Aside"
    assert player.press("ok").screen == "Play" and len(player.match.moves) == count + 1


@RUNTIMES
def test_undo_from_the_result_can_be_cancelled_or_made(runtime):
    player = at(SPUN, runtime=runtime).pick("Undo")
    assert player.press("back").screen == "Result"
    assert player.pick("Undo").press("ok").screen == "Play" and not player.match.game.is_over
