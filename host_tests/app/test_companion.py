"""The computer, undo, saving, hints and seating."""

import pytest

from app.player import DATA, TILES, Player
from glovebox_engine import catalog, record
from glovebox_firmware.app import App
from glovebox_firmware.buttons import OK
from glovebox_firmware.draw import colours
from glovebox_firmware.loop.keys import SEEING_MS
from glovebox_firmware.port import AT_HOME, AT_RESULT, IN_GAME, NO_ROOM
from glovebox_firmware.screens.learning import lessons


@pytest.mark.parametrize("title", ["GearIt", "EasyPass"])
def test_two_computers_play_to_the_end(title):
    player = Player(runtime="circuitpython").start(title, left="rookie", right="club")
    assert player.screen == "Result"


def test_two_computers_can_be_paused():
    player = Player().load("game gearit\nlaps 9", seats=(1, 1))
    player.watch_for("Any button skips").tap("back")
    assert player.screen == "Pause"


def test_pause_and_undo_interrupt_the_computer():
    player = Player().load(TILES, seats=(0, 3)).tap("1").watch_for("champion thinks")
    player.port.wait(SEEING_MS)
    assert player.tap("ok").reads("Thinking. BACK pauses")
    player.tap("back").pick("Undo").press("ok")
    assert player.reads("P1 (you): pick a car") and len(player.match.moves) == 8


def test_undo_goes_back_to_the_persons_last_decision_and_deals_the_same_cards():
    player = Player(seed=2).start("GearIt", right="club").press("2")
    before = list(player.match.moves)
    after = list(player.press("3").match.moves)
    player.press("back").pick("Undo")
    assert player.reads("Undo P1: gear 3?")
    assert list(player.press("ok").match.moves) == before
    assert list(player.press("3").match.moves) == after


def test_undo_any_number_of_moves_across_a_power_cut():
    player = Player().start("EasyPass").move("b2 e2 c4 d4").power_cycle().pick("Continue EasyPass")
    player.press("back").pick("Undo").press("left left ok")
    assert record.write(player.power_cycle().pick("Continue").match).endswith("\nb2\n")


def test_an_undo_that_is_not_confirmed_takes_nothing_back():
    player = Player().load(TILES).press("back").pick("Undo").press("left left back back")
    assert len(player.match.moves) == len(player.power_cycle().app.saves.current.moves) == 8


def test_undo_passes_over_gears_that_played_themselves():
    player = Player().load("game gearit\ngearbox straights\ng2 g1 7H QS")
    player.settle()
    assert player.press("back").pick("Undo").reads("Undo P2: gear 1?")


def test_with_nothing_to_undo_it_says_so():
    assert Player().start("GearIt").press("back").pick("Undo").reads("There is no move")


def test_undoing_a_spin_takes_it_off_the_tally():
    player = Player().load("game gearit\ndeck real\nspin instant\ng2 g1 K").press("3")
    assert player.app.saves.tally(0, 0) == (0, 1)
    player.pick("Undo").press("ok")
    assert player.reads("P1: draw card") and player.power_cycle().app.saves.tally(0, 0) == (0, 0)


def test_a_cut_in_the_middle_of_a_drive_loses_nothing():
    whole = Player(seed=4).start("GearIt").press("4 5")
    cut = Player(seed=4).start("GearIt").press("4").tap("5").watch_for("P1 drives")
    assert cut.power_cycle().pick("Continue GearIt").match.moves == whole.match.moves


def test_the_tally_and_the_finished_game_survive_power_off():
    text = (DATA / "records/easypass-won.txt").read_text()
    player = Player().load(text.rsplit(None, 1)[0]).move(text.split()[-1]).power_cycle()
    assert not player.reads("Continue")
    winner = record.read(text).game.winner
    player.pick("Past games", "Tally").press("ok")
    assert player.reads("EasyPass") and player.reads("1 : 0" if winner == 1 else "0 : 1")
    player.press("back").pick(f"1 EasyPass: P{winner} won")
    assert player.press("left").reads(f"P{winner}: {text.split()[-1][:2]} off")


def test_damaged_storage_gives_a_message_and_a_working_device():
    player = Player().start("GearIt").press("1 1")
    player.port.store.begin(b"not a log")
    player = player.power_cycle()
    assert player.reads("The saves were damaged")
    assert player.press("ok").start("GearIt").reads("P1: pick a gear")


@pytest.mark.parametrize("name", catalog.NAMES)
def test_the_rules_in_brief_follow_the_options(name):
    def pages(options):
        player, seen = Player().load(f"game {name}\n{options}").press("back").pick("Rules"), []
        while player.screen == "Notice":
            seen.append(player.frames.oled)
            player.press("ok")
        return seen

    for option, values in catalog.rules(name).OPTIONS:
        if option != "deck":
            assert len({tuple(pages(f"{option} {value}")) for value in values}) == len(values), option


@pytest.mark.parametrize("text", ["game gearit", TILES])
def test_a_hint_is_asked_for_in_the_same_way_in_both_games(text):
    player = Player().load(text).press("back right")
    before = len(player.app.saves.current.moves)
    assert player.screen == "Hint" and len(player.press("ok").match.moves) == before + 1


def test_the_pause_menu_follows_the_hints_setting():
    player = Player().start("GearIt").press("back").pick("Settings").set("Hints", "off").press("back")
    assert not player.reads("Hint") and not player.reads("hint")
    assert player.press("ok").set("Hints", "on").press("back").reads("Hint")


def test_face_to_face_turns_the_oled_and_the_arrows_to_the_mover():
    player = Player().pick("Settings").set("Seats", "face to face").press("back").load("game gearit")
    assert not player.frames.flipped
    assert player.press("2").frames.flipped
    player.press("down down back")  # the far player's up
    assert player.frames.flipped
    player.press("ok ok")
    assert player.match.moves[1] == 3


def test_face_to_face_the_cursor_still_goes_the_way_that_the_arrow_points():
    player = Player().pick("Settings").set("Seats", "face to face").press("back").load("game easypass\nh8")
    assert player.frames.flipped and player.lit(colours.WHITE) == {"b4"}
    assert player.press("right").lit(colours.WHITE) == {"c4"}


def test_animation_speed_and_brightness_take_effect():
    def drive(speed):
        player = Player().pick("Settings").set("Animation", speed).press("back").load("game gearit\ng3")
        start = player.press([]).port.ticks()
        return player.press("3").port.ticks() - start - SEEING_MS

    assert drive("slow") > drive("normal") > drive("fast") > drive("instant") == 0
    player = Player().pick("Settings")
    light = [sum(player.set("Brightness", level).frames.wire) for level in "12345"]
    assert light == sorted(set(light))


@pytest.mark.parametrize("seats", [(0, 1), (1, 0)])
def test_alone_you_are_told_which_player_you_are(seats):
    you = seats.index(0) + 1
    player = Player().load(TILES, seats=seats)
    while player.app.busy:
        assert not player.reads(f"P{3 - you}: pick")
        player.step()
    assert player.reads(f"P{you} (you): pick a car")
    player.load("game gearit\ndeck real\ng6 g1 K K K - -", seats=seats).settle()
    assert player.reads("For P1: draw") == (you == 2)
    assert player.press("4").pick("Home", "Past games").reads("you won" if you == 2 else "you lost")


@pytest.mark.parametrize(("place", "screen"), [(AT_HOME, "Home"), (IN_GAME, "Play")])
def test_a_restart_for_room_comes_back_to_its_place_whatever_is_held(place, screen):
    player = Player().start("GearIt").press("2")
    player.app.saves.save_settings()
    player.port.restarted, player.port.down = place, 1 << OK
    player.app = App(player.port)
    assert player.press([]).screen == screen


def test_the_box_is_not_restarted_with_a_game_unsaved(monkeypatch):
    def refuse(_):
        raise OSError

    player, asked = Player().start("GearIt"), []
    player.port.make_room = asked.append
    monkeypatch.setattr(player.port.store, "append", refuse)
    monkeypatch.setattr(player.port.store, "begin", refuse)
    assert player.press("2 ok back").pick("Go home (not saved)").screen == "Home" and not asked
    monkeypatch.undo()
    assert player.pick("Continue").screen == "Play" and asked == [IN_GAME]


def test_the_port_hears_of_a_game_that_had_no_room_to_open(monkeypatch):
    def no_room(*_):
        raise MemoryError

    player, asked = Player().start("GearIt").press("2 ok back").pick("Save and go home"), []
    player.port.make_room, player.port.log = asked.append, lambda _: None
    monkeypatch.setattr("glovebox_firmware.referee.SavingReferee", no_room)
    assert player.pick("Continue").screen == "Notice" and asked == [IN_GAME, NO_ROOM]


@pytest.mark.parametrize(("failures", "shown"), [(1, "Lessons"), (2, "Notice")])
def test_a_screen_that_finds_no_room_gets_a_second_try(monkeypatch, failures, shown):
    errors, plain = [MemoryError] * failures, lessons.Lessons

    def fragile(app):
        if errors:
            raise errors.pop()
        return plain(app)

    player = Player()
    player.port.log = lambda _: None
    monkeypatch.setattr(lessons, "Lessons", fragile)
    assert player.pick("Learn").screen == shown and not errors
    assert player.press("back").screen == "Home" and player.app.depth == 1


def test_coming_back_to_a_result_does_not_ask_for_the_room_to_play():
    player, asked = Player().start("GearIt"), []
    while player.screen == "Play":
        player.press("6 ok")
    player.pick("Look back").port.make_room = asked.append
    assert player.press("back").screen == "Result" and asked == [AT_RESULT]


def test_a_result_and_looking_back_do_without_a_coach_that_finds_no_room(monkeypatch):
    def no_room(*_):
        raise MemoryError

    monkeypatch.setattr(catalog.about("gearit"), "coach", no_room)
    player = Player().start("GearIt")
    while player.screen == "Play":
        player.press("6 ok")
    assert player.screen == "Result" and player.says("No room for the coach")
    assert player.pick("Look back").screen == "LookBack" and player.says("No room for the coach")
    end = player.app.screen.at
    assert player.press("left").app.screen.at < end


def test_every_stored_game_can_be_reached_and_looking_back_returns_to_its_row():
    player = Player()
    for _ in range(20):
        player.load("game gearit\ng3").settle()
    player.press("back").pick("Save", "Past games", "Older games", "1 GearIt")
    assert player.screen == "LookBack"
    entry = player.press("back").app.screen.entries[player.app.screen.at]
    assert entry.label == "1 GearIt: unfinished"
