"""The flow of play, and wins without tiles, which the scored cases do not reach."""

import pytest

from engine.notation import read_settings
from engine.play.events import Paid, Won
from engine.records.scorepad import Note, tally
from engine.rules import rule_set, score
from engine.written.verdict import score_text
from tests.support.walls import Script

RULES = rule_set("singaporean")
READY = "234m567p23s99s555z"  # a tai, waiting on 1s and 4s
JUNK = "19m1289p58s12346z"


def play(house="", **tiles):
    return Script("singaporean", read_settings(house), **tiles)


def paid_at_once(script):
    return [(str(paid.reason), paid.payments) for paid in script.hand.happened(Paid) if paid.reason]


def test_animals_are_set_aside_and_fifteen_tiles_are_never_drawn():
    hand = play(S="1a").hand
    assert (len(hand.seats[1].flowers), len(hand.seats[1].standing), hand.wall.left) == (1, 13, 148 - 54 - 15)


@pytest.mark.parametrize(
    ("tiles", "paid"),
    [
        ({"S": "12a"}, [("Cat bites rat", (-4, 12, -4, -4))]),
        ({"S": "3a", "back": "4a"}, [("Rooster bites centipede", (-4, 12, -4, -4))]),
        ({"S": "1a", "draws": "1z2a"}, [("Cat bites rat", (-2, 6, -2, -2))]),
        ({"S": "26f"}, [("Both own flowers", (-4, 12, -4, -4))]),
        ({"S": "13a15f"}, []),
        ({"S": "123f", "draws": "1z4f"}, [("Flower series", (-4, 12, -4, -4))]),
    ],
)
def test_bites_and_sets_are_paid_at_once_and_double_if_dealt(tiles, paid):
    assert paid_at_once(play(E=JUNK, **tiles).play("E discard 1z").pass_all()) == paid
    assert paid_at_once(play("instant=off", E=JUNK, **tiles).play("E discard 1z").pass_all()) == []


@pytest.mark.parametrize(
    ("house", "left", "payments"),
    [
        ("", None, (-6, 6, 0, 0)),
        ("payment=half", 8, (-2, 6, -2, -2)),
        ("payment=half", 7, (-6, 6, 0, 0)),
        ("payment=half bao-fresh=off", 7, (-2, 6, -2, -2)),
    ],
)
def test_who_pays_for_a_kan_of_a_discard(house, left, payments):
    script = play(house, left=left, E="1z", S="111z", back="9m").play("E discard 1z, S kan 111z")
    assert paid_at_once(script) == [("Kan", payments)]


@pytest.mark.parametrize(("answer", "paid"), [("pass", [("Kan", (-2, 6, -2, -2))]), ("win", [])])
def test_an_added_kan_is_paid_unless_it_is_robbed(answer, paid):
    script = play(E="4s", S="44s7z", W=READY, draws="1z2z2z2z4s")
    script.play("E discard 4s, S pon 44s, S discard 7z, W discard 2z, N discard 2z, E discard 2z, S kan 4s")
    assert paid_at_once(script.play(f"W {answer}")) == paid


def test_what_the_winner_was_paid_at_once_is_what_the_score_says():
    script = play(E=JUNK, S="234m5p23s99s555z12a", draws="1z3a", back="67p5z4s")
    [won] = script.play("E discard 1z, S kan 5555z, S win").hand.happened(Won)
    assert won.score.instant == sum(payments[1] for _, payments in paid_at_once(script)) == 24


def test_a_tile_that_was_let_go_or_thrown_cannot_be_claimed_before_the_next_draw():
    script = play(E="4s", N=READY, draws="1z4s1s").play("E discard 4s, N pass, S discard 4s")
    assert "win" not in script.legal("N")
    assert "win" in script.play("W discard 1s").legal("N")
    script = play(E=READY, draws="4s4s").play("E discard 4s, S discard 4s")
    assert "win" not in script.legal("E")
    script = play(E="777z", draws="1z7z").play("E discard 7z, S discard 7z")
    assert script.legal("E") == []


@pytest.mark.parametrize(
    ("tiles", "payments"),
    [({"S": "1234567f", "N": "8f"}, (0, 128, 0, -128)), ({"S": "12345678f"}, (-64, 192, -64, -64))],
)
def test_flower_wins(tiles, payments):
    assert play("instant=off", **tiles).play("S win").hand.payments == payments


def test_seven_do_not_rob_a_flower_that_was_already_out():
    assert "win" not in play(E="8f", S="1234567f").legal("S")


DRAGONS = {"E": "5z", "W": "67z", "S": "23m99s556677z147p"}
FEED_DRAGONS = (
    "E discard 5z, S pon 55z, S discard 1p, W discard 6z, S pon 66z, S discard 4p, "
    "W discard 7z, S pon 77z, S discard 7p"
)


@pytest.mark.parametrize(
    ("house", "payments"), [("", (0, 128, -128, 0)), ("bao-dragons=off", (0, 128, 0, -128))]
)
def test_whoever_fed_the_third_dragon_pays_for_anothers_discard(house, payments):
    script = play(house, **DRAGONS, draws="1z2z2z2z4m").play(
        f"{FEED_DRAGONS}, W discard 2z, N discard 4m, S win"
    )
    assert script.hand.payments == payments


@pytest.mark.parametrize(("house", "payments"), [("limit=2", (-24, 24, 0, 0)), ("limit=3", (-8, 24, -8, -8))])
def test_whoever_puts_the_limit_on_show_pays_for_a_self_draw(house, payments):
    script = play(house, E="5z", S="234m567p23s99s55z1a", back="7z", draws="1z2z2z2z4s")
    script.play("E discard 5z, S pon 55z, S discard 7z, W discard 2z, N discard 2z, E discard 2z, S win")
    assert script.hand.payments == payments


@pytest.mark.parametrize(("last", "liable"), [("4m", True), ("4p", False)])
def test_feeding_three_sets_of_a_suit_is_liable_only_for_a_full_flush(last, liable):
    script = play("min-tai=0", E="1m", W="5m9m7m", S=f"11559977m{last}1234z", draws=f"7666655z{last}")
    script.play("E discard 1m, S pon 11m, S discard 1z, W discard 5m, S pon 55m, S discard 2z")
    script.play("W discard 9m, S pon 99m, S discard 3z, W discard 7m, S pon 77m, S discard 4z")
    script.play("W discard 6z, N discard 5z, E discard 5z, S win")
    [won] = script.hand.happened(Won)
    assert (won.score.payments[0] == 0) == liable


@pytest.mark.parametrize(("left", "payments"), [(5, (-8, 8, 0, 0)), (6, (-4, 8, -2, -2))])
def test_a_fresh_discard_in_the_last_five_pays_for_all(left, payments):
    script = play("payment=half", left=left + 4, E=JUNK, S=READY, draws="7z7z7z7z4s")
    script.play(", ".join(f"{seat} discard 7z" for seat in "ESWN") + ", E discard 4s, S win")
    assert script.hand.payments == payments


@pytest.mark.parametrize(("kan", "stays"), [("", True), ("E kan 1111z, ", False)])
def test_the_dealer_stays_after_a_draw_unless_there_was_a_kan(kan, stays):
    script = (
        play(left=int(bool(kan)), E="1111z7z", draws="6z", back="5z").play(f"{kan}E discard 7z").pass_all()
    )
    assert script.referee.over and script.hand.dealer_stays() == stays


def test_a_scorepad_is_told_whether_a_drawn_hand_had_a_kan():
    assert [tally(RULES, [note]).after.passes for note in (Note("draw"), Note("abort", text="kan"))] == [0, 1]


@pytest.mark.parametrize(
    ("text", "value", "payments"),
    [
        ("3 tai shooter west", 3, (0, 32, -32, 0)),
        ("pong pong, half colour, self-draw", 4, (-32, 96, -32, -32)),
        ("动物 4", 5, (-128, 128, 0, 0)),
        ("臭平胡 花上", 2, (-8, 24, -8, -8)),
        ("十三幺", 5, (-192, 192, 0, 0)),
        ("234m567p78s99s (111p) +6s cat 蜈蚣", 2, (-16, 16, 0, 0)),
    ],
)
def test_a_win_is_read_as_players_say_it(text, value, payments):
    outcome = score(RULES, text).outcome
    assert (outcome.value, outcome.payments) == (value, payments)


def test_a_liable_seat_pays_for_a_flower_win_too():
    paid = score_text(rule_set("singaporean"), "12345678f flower-win liable=W").outcome.payments
    assert paid[0] == paid[3] == 0 > paid[2]
