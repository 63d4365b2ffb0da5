"""Games by link, between boxes with no browser."""

import random

import pytest

from glovebox_engine import catalog
from glovebox_engine.opponent import ROOKIE
from glovebox_firmware.saves import players, standing
from glovebox_firmware.saves.files import FileStore
from glovebox_tools.simulator.portable import friends, links
from simulator.twin import RACE, TILES, WON, Twin, link, saved_game


def box(store=None):
    made = Twin(store)
    made.do("calm")
    return made


def send(sender, **table):
    fragment = sender.ask("share", **table)["fragment"]
    assert not sender.ask("sent", **table)
    return fragment


def play_turn(phone, chance):
    """Move until the turn passes. Gives the number of moves."""
    count = 0
    while phone.state()["turn"].startswith("Your turn"):
        game = phone.app.screen.referee.game
        phone.move(catalog.part(game.NAME, "notation").name(chance.choice(game.legal_moves()[:3])))
        count += 1
    return count


def invite(host, text, friend, seed=5):
    host.ask("open", fragment=link(text, seed=seed))
    side = 3 - friends.turn_of(host.current)
    return send(host, side=side, own="Ann", friend=friend)


def rows(phone):
    return [(game["group"], game["title"]) for game in phone.ask("list")["games"]]


@pytest.mark.parametrize("race", ["game gearit\ng2", "game gearit\ndeck real\ng2"])
def test_two_games_go_on_side_by_side_to_their_ends(race, tmp_path):
    ann, chance, twice = box(FileStore(str(tmp_path))), random.Random(1), False
    phones = {"Bo": box(), "Cy": box()}
    post = {"Bo": invite(ann, race, "Bo"), "Cy": invite(ann, "game easypass\nblues 0\nb2", "Cy")}
    while post:
        answers = {}
        for name, fragment in post.items():
            assert "question" not in phones[name].ask("open", fragment=fragment)
            if not phones[name].current.winner:
                assert phones[name].state()["turn"] == "Your turn, against Ann"
                twice |= play_turn(phones[name], chance) > 1
                assert phones[name].state()["offer"]["label"].endswith("to Ann")
                answers[name] = send(phones[name])
        post = {}
        for name, fragment in answers.items():
            assert f"your game against {name}" in ann.ask("open", fragment=fragment)["message"]
            if play_turn(ann, chance):
                post[name] = send(ann)
        ann = box(ann.port.store)
        assert sorted(title for _, title in rows(ann)) == ["1. GearIt against Bo", "2. EasyPass against Cy"]
    mine = {saved.game: saved for saved in ann.app.saves.page(0, 9)}
    for phone in phones.values():
        assert phone.app.saves.count() == 1 and phone.current.winner == mine[phone.current.game].winner > 0
        assert phone.current.moves == mine[phone.current.game].moves
    assert twice


def test_games_lists_your_turns_first():
    ann, bo = box(), box()
    bo.ask("open", fragment=invite(ann, "game easypass\nb2", "Bo"))
    invite(ann, "game gearit\ng2", "Cy")
    ann.ask("open", fragment=send(bo.move("e2")))
    ann.ask("open", fragment=link(RACE, (0, ROOKIE)))
    assert rows(ann) == [
        ("Your turn", "1. EasyPass against Bo"),
        ("Waiting for a friend", "2. GearIt against Cy"),
        ("Unfinished", "4. GearIt"),
    ]


def test_the_friends_side_cannot_be_moved_undone_or_resigned():
    ann, bo = box(), box()
    bo.ask("open", fragment=invite(ann, "game easypass\nb2", "Bo"))
    ann.do("ok", "cell 30", "1")
    assert ann.says("Waiting for Bo") and ann.says("It is Bo's turn") and len(ann.current.moves) == 1
    assert not any(ann.state()["choices"]) and not ann.app.screen.period
    bo.do("back")
    assert bo.pick("Undo").says("no move of yours")
    ann.do("back")
    assert ann.pick("Resign").says("Ann gives up")
    assert ann.pick("Yes").state()["offer"]["label"] == "Send the result to Bo"
    assert "by resignation" in bo.ask("open", fragment=send(ann))["message"]
    assert bo.current.winner == 2 and not bo.state()["offer"]


def test_a_rematch_is_by_link_too_and_both_sides_can_be_taken_on_purpose():
    ann = box()
    invite(ann, "game easypass\nb2", "Bo")
    ann.do("back")
    assert ann.pick("Resign", "Yes", "Rematch").state()["turn"] == "Waiting for Bo"
    ann.do("back", "up", "up", "ok")
    ann.pick("Yes").move("b2 e2")
    assert len(box(ann.port.store).current.moves) == 2 and not ann.state()["turn"]


def test_sharing_changes_nothing_until_the_link_is_sent_and_an_answer_settles_the_sides():
    ann, bo = box(), box()
    ann.ask("open", fragment=link("game easypass\nb2"))
    reply = ann.ask("share")
    assert reply["table"]["side"] == 1 and not ann.state()["turn"]
    bo.ask("open", fragment=reply["fragment"])
    ann.ask("open", fragment=send(bo.move("e2"), side=2, own="Bo", friend=""))
    assert ann.state()["turn"] == "Your turn, against Bo" and not players.everyone(ann.app.saves)
    assert "1 to 8" in ann.ask("share", side=1, own="Annabella", friend="")["error"]


def test_a_link_of_the_first_version_gives_you_the_side_that_is_to_move():
    bo = box()
    assert "You are Player 1" in bo.ask("open", fragment=link(TILES, side=links.UNSAID))["message"]
    assert bo.move("q1:a1+1").state()["turn"] == "Waiting for your friend"


def test_your_own_link_an_old_one_and_one_that_disagrees_are_explained():
    ann, bo = box(), box()
    first = invite(ann, "game easypass\nb2", "Bo")
    assert "nothing new" in ann.ask("open", fragment=first)["message"] and ann.says("Waiting for Bo")
    bo.ask("open", fragment=first)
    answer = send(bo.move("e2"))
    assert "old one: your game against Ann has gone on by 1 move" in bo.ask("open", fragment=first)["message"]
    ann.ask("open", fragment=answer)
    ann.move("c4")
    bo.do("back")
    bo.pick("Undo").do("ok")
    other = send(bo.move("g2"))
    reply = ann.ask("open", fragment=other)
    assert "from move 2" in reply["message"] and "drops the 2 moves" in reply["message"]
    assert reply["question"] == "theirs" and len(ann.current.moves) == 3
    ann.ask("open", fragment=other, theirs=True)
    assert box(ann.port.store).current.moves == bo.current.moves and len(rows(ann)) == 1


def test_moves_that_were_made_for_you_are_told_of():
    ann = box()
    invite(ann, "game easypass\nb2", "Bo")
    assert (
        "1 move made for your side"
        in ann.ask("open", fragment=link("game easypass\nb2 e2 c4 d4", side=1))["message"]
    )


def test_share_sends_the_game_on_show_and_a_finished_one_can_be_kept_once():
    ann = box()
    ann.ask("open", fragment=link(RACE, (0, ROOKIE)))
    ann.ask("open", fragment=link(WON))
    reply = ann.ask("share")
    assert reply["title"] == "EasyPass" and links.read(reply["fragment"]).saved.winner
    assert ann.state()["offer"]["ask"] == "keep" and "game 2" in ann.ask("keep")["message"]
    assert not ann.state()["offer"] and "nothing new" in ann.ask("open", fragment=link(WON))["message"]
    again = box(ann.port.store)
    assert (
        rows(again) == [("Unfinished", "1. GearIt"), ("Finished", "2. EasyPass")] and again.current.label == 1
    )
    assert again.app.saves.tally(1, 0) == (0, 0)


def test_a_friends_link_ends_no_series_and_a_series_game_has_no_sides():
    ann = box()
    ann.pick("Play GearIt").do("down", "down", "down", "down", "right")
    ann.pick("Start").do("ok", "3")
    assert "table" not in ann.ask("share")
    ann.ask("open", fragment=link("game easypass\nb2", side=2, names=("Bo", "")))
    ann.ask("open", key=1)
    assert standing.Ledger(ann.app.saves).contest_of(ann.current).wins == 2


def test_names_are_given_again_only_when_no_game_has_them():
    saves = box().app.saves
    for number in range(30):
        saved = saved_game(RACE, seed=number)
        saved.players = (0, friends.friend_called(saves, f"F{number}"))
        if number != 3:
            saves.start(saved)
    names = [friends.friend_of(saves, saved) for saved in saves.page(0, 99)[::-1]]
    assert names == [f"F{number}" for number in range(24) if number != 3] + ["your friend"] * 6
