"""The flow of play, and wins without tiles, which the scored cases do not reach."""

from dataclasses import replace
from random import Random

import pytest

from engine.notation import read_settings
from engine.play.events import SetAside, Shown
from engine.rules import rule_set, score
from engine.rules.taiwanese.patterns import EIGHT_PAIRS
from engine.tiles import HIDDEN, KINDS, count_kinds
from tests.support.walls import Script

RULES = rule_set("taiwanese")
READY = "234567m111456p23s99s"  # waits on 1s and 4s
JUNK = "19m2389p58s1234567z"


def play(house="", **tiles):
    return Script("taiwanese", read_settings(house), **tiles)


def test_sixteen_are_dealt_and_sixteen_are_never_drawn():
    hand = play().hand
    assert ([len(seat.standing) for seat in hand.seats], hand.wall.left) == ([17, 16, 16, 16], 144 - 65 - 16)


def test_after_a_chi_neither_end_of_the_run_may_be_discarded():
    script = play(E="1m", S="12345m").play("E discard 1m, S chi 23m")
    assert {"discard 1m", "discard 4m"}.isdisjoint(script.legal("S")) and "discard 5m" in script.legal("S")


@pytest.mark.parametrize(("house", "allowed"), [("", False), ("kong-limits=off", True)])
def test_the_limits_on_a_kan_of_a_discard(house, allowed):
    assert ("kan 111p" in play(house, E="1p", S=READY).play("E discard 1p").legal("S")) == allowed
    script = play(house, E="1p", W=READY, back="4s").play("E discard 1p, W kan 111p")
    assert ("win" in script.legal("W")) == allowed


def test_a_concealed_kan_lies_face_down_until_the_end():
    script = play(E="1111z4s", S=READY, back="9m").play("E kan 1111z")
    assert script.referee.view(1).seats[0].melds[0].tiles == (HIDDEN,) * 4
    script.play("E discard 4s, S win")
    assert [shown.seat for shown in script.hand.happened(Shown)] == [0]


@pytest.mark.parametrize(
    ("house", "may_claim", "may_draw"),
    [("", False, False), ("pass-win-ban=claims-only", False, True), ("pass-win-ban=off", True, True)],
)
def test_a_passed_win_bars_every_tile(house, may_claim, may_draw):
    script = play(house, E="4s", W=READY, draws="1z1s4s").play("E discard 4s, W pass, S discard 1s")
    assert ("win" in script.legal("W")) == may_claim
    assert ("win" in script.pass_all().legal("W")) == may_draw


@pytest.mark.parametrize(("drawn", "lifted"), [("7z", True), ("1s", False)])
def test_only_discarding_a_tile_that_would_not_have_won_lifts_the_ban(drawn, lifted):
    script = play(E="4s", S=READY, draws=f"1z{drawn}4s").play(f"E discard 4s, S pass, S discard {drawn}")
    assert bool(script.hand.seats[1].secrets) != lifted and not script.referee.view(0).seats[1].secrets
    assert ("win" in script.play("W discard 4s").legal("S")) == lifted


def test_declining_a_self_draw_starts_the_ban():
    script = play(E=READY, draws="1s4s").play("E discard 1s, S discard 4s")
    assert "win" not in script.legal("E")


@pytest.mark.parametrize(
    ("rule", "third", "winners"),
    [
        ("off", "win", [1]),
        ("on", "pass", [1, 2]),
        ("three-only", "pass", [1]),
        ("three-only", "win", [1, 2, 3]),
    ],
)
def test_several_winners(rule, third, winners):
    hands = {"S": READY, "W": "234567m222333p23s55z", "N": "888999m777888p23s66z"}
    script = play(f"multiple-winners={rule}", E="4s", **hands).play("E discard 4s")
    assert script.play(f"N {third}, W win, S win").hand.winners == winners


@pytest.mark.parametrize(
    ("tiles", "winner", "key", "payments"),
    [
        ({"S": "12345678f"}, "S", "八仙過海", (-14, 40, -13, -13)),
        ({"S": "1234567f", "N": "8f"}, "S", "七搶一", (0, 13, 0, -13)),
        ({"E": "8f", "W": "1234567f"}, "W", "七搶一", (-14, 0, 14, 0)),
    ],
)
def test_flower_wins_come_in_either_order(tiles, winner, key, payments):
    script = play(**tiles).play(f"{winner} win")
    assert (script.patterns, script.hand.payments) == ({key: 8}, payments)


def test_a_flowers_replacement_scores_like_a_kans():
    script = play(E=JUNK, S=READY, draws="1z3f", back="4s").play("E discard 1z, S win")
    assert script.patterns["槓上開花"] == 1


def test_an_early_ready_fixes_the_hand_and_scores():
    script = play("migi=on", E=READY, draws="7z6z6z6z5z4s").play(
        "E ready 7z, S discard 6z, W discard 6z, N discard 6z"
    )
    assert script.pass_all().legal("E") == ["discard 5z"]
    assert script.play("E discard 5z, S discard 4s, E win").patterns["地聽"] == 8


def test_it_is_too_late_for_an_early_ready_after_eight_discards():
    script = play("migi=on", E=READY, draws="777766665z")
    for tile in ("7z", "6z"):
        script.play(", ".join(f"{seat} discard {tile}" for seat in "ESWN"))
    assert "discard 5z" in script.pass_all().legal("E") and "ready 5z" not in script.legal("E")


def test_a_draw_keeps_the_dealer_and_raises_the_streak():
    position = replace(RULES.first_position(), streak=1)
    script = (
        Script("taiwanese", position=position, left=0, E=JUNK, draws="1z").play("E discard 1z").pass_all()
    )
    assert RULES.next_position(script.hand) == replace(position, streak=2)


def test_eight_pairs_are_as_far_away_as_a_search_finds():
    chance = Random(1)
    for _ in range(100):
        counts = count_kinds(chance.sample([*KINDS[: chance.choice([6, 10, 34])]] * 4, 16))
        usable = max(
            min(counts[kind], 3) + sum(sorted(pairs, reverse=True)[:7])
            for kind in KINDS
            for pairs in [[n for k in KINDS if k != kind for n in (min(counts[k], 2), max(counts[k] - 2, 0))]]
        )
        assert EIGHT_PAIRS.missing(counts, 5) == 17 - usable


@pytest.mark.parametrize(
    ("text", "value", "payments"),
    [
        ("3 tai from=W", 3, (0, 8, -8, 0)),
        ("5台 自摸 連二拉二", 5, (-15, 35, -10, -10)),
        ("門清一摸三 自摸", 3, (-9, 25, -8, -8)),
        ("門清 自摸 正花", 4, (-10, 28, -9, -9)),
        ("碰碰胡 湊一色 西家放槍", 8, (0, 13, -13, 0)),
        ("五暗刻", 13, (-19, 19, 0, 0)),
        ("八仙過海", 8, (-14, 40, -13, -13)),
    ],
)
def test_a_win_is_read_as_players_say_it(text, value, payments):
    outcome = score(RULES, text).outcome
    assert (outcome.value, outcome.payments) == (value, payments)


def test_each_seat_replaces_all_its_dealt_flowers_before_the_next():
    script = Script("taiwanese", E="1f", S="2f", draws="1z", back="3f1m2m")
    assert [aside.seat for aside in script.hand.happened(SetAside)] == [0, 0, 1]
