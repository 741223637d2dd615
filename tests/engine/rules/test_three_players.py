"""Four-player games with `players=3`, and how a game names its form for three."""

from random import Random

import pytest

from engine.notation import read_settings
from engine.play.events import Announced
from engine.players import PLAYERS
from engine.players.selfplay import play_matches
from engine.rules import RULE_SETS, rule_set, with_seats
from engine.scoring import Score
from engine.text import Refusal
from engine.tiles import write_tiles
from engine.written.verdict import score_text
from tests.support.random_play import random_rules
from tests.support.walls import Script

THREE = {"players": "3"}
GAMES = pytest.mark.parametrize("rules_id", ["hong-kong", "sichuan"])
FLUSH = "123567p78p33z (999p) 1f +6p"  # 3 faan, so the unit is 8
DRAGONS = "78p22s (555z) (666z) (777z) 1f +9p"  # 8 faan, so the unit is 64


@pytest.mark.parametrize(
    ("text", "payments"),
    [
        (FLUSH, (-24, 24, 0)),
        (f"{FLUSH} seat=E", (48, 0, -48)),
        (f"{FLUSH} payment=half", (-16, 24, -8)),
        ("3 faan self-draw", (-16, 32, -16)),
        ("3 faan self-draw liable=W", (0, 32, -32)),
        ("3 faan robbed-kong limit=3", (-32, 32, 0)),
        (f"{DRAGONS} liable=W bao-share=on", (-64, 192, -128)),
        (f"{FLUSH} limit=4 table=30,60", (-30, 30, 0)),
    ],
)
def test_hong_kong_payers_owe_what_they_would_with_four(text, payments):
    assert score_text(rule_set("hong-kong", THREE), text).outcome.payments == payments


@pytest.mark.parametrize(("tiles", "count", "may_chi"), [("short", 116, False), ("full", 144, True)])
def test_hong_kong_leaves_out_characters_and_chi_together(tiles, count, may_chi):
    script = Script("hong-kong", THREE | {"three-tiles": tiles}, E="4p", S="23p").play("E discard 4p")
    assert (len(script.rules.tile_set), "chi 23p" in script.legal("S")) == (count, may_chi)
    assert isinstance(score_text(script.rules, "567p78p33z (123p) (999p) +6p").outcome, Score) == may_chi


def test_a_false_win_pays_the_two_others():
    house = THREE | {"false-win": "total"}
    script = Script("hong-kong", house, E="1z", S="111m456p789s23s99p", draws="2z3z4s")
    script.play("E discard 1z, S discard 3z, W discard 4s, S win")
    assert script.hand.payments == (512, -1024, 512)


@GAMES
@pytest.mark.parametrize("words", ["seat=N", "from=N", "+5m"])
def test_there_is_no_north_seat_and_no_middle_character(rules_id, words):
    with pytest.raises(Refusal, match=r"no North seat|without 5m"):
        score_text(rule_set(rules_id, THREE), f"123456789p1122s {words}")


@pytest.mark.parametrize(("die", "received"), [(3, "789s"), (4, "456p")])
def test_sichuan_swaps_left_or_right_and_nobody_chooses_a_void(die, received):
    script = Script("sichuan", THREE | {"swap-three": "on"}, dice=[die], E="123p", S="456p", W="789s")
    script.play("E swap 123p, S swap 456p, W swap 789s")
    assert write_tiles(script.hand.seats[0].standing[-3:]) == received
    assert len(script.hand.happened(Announced)) == 1 and script.hand.wall.left == 72 - 40
    assert any(move.startswith("discard") for move in script.legal("E"))


def test_sichuan_ends_when_two_have_won():
    script = Script("sichuan", THREE, E="5s", S="123456789p1146s", W="123456789p2267s")
    script.play("E discard 5s, S win, W win")
    assert script.referee.over and script.hand.payments == (-2, 1, 1)


@GAMES
def test_computers_play_a_whole_match_and_the_example_wins(rules_id):
    rules = rule_set(rules_id, THREE)
    match = next(play_matches(rules, [PLAYERS["normal"]] * 3, 100, Random(1)))
    assert rules.next_position(match[-1].hand).passes == {"hong-kong": 9, "sichuan": 6}[rules_id]
    assert isinstance(score_text(rules, rules.example).outcome, Score)


@pytest.mark.parametrize(
    ("rules_id", "house", "three_id", "kept"),
    [
        ("hong-kong", "min-faan=1", "hong-kong", "min-faan=1 players=3"),
        ("sichuan", "", "sichuan", "players=3"),
        ("riichi", "preset=mahjong-soul kiriage=on uma=30-10", "sanma", "preset=mahjong-soul kiriage=on"),
        ("riichi", "red-fives=0 dead-wall=6", "sanma", "red-fives=0"),
    ],
)
def test_the_form_for_three_keeps_the_house_rules_that_carry_over(rules_id, house, three_id, kept):
    three = with_seats(rule_set(rules_id, read_settings(house)), 3)
    assert (three.id, three.house) == (three_id, read_settings(kept))
    assert with_seats(three, 4).id == rules_id


def test_a_preset_that_three_cannot_play_carries_over_as_its_rules():
    three = with_seats(rule_set("riichi", {"preset": "wrc"}), 3)
    assert (three.kiriage, three.red_fives, three.start_score) == (True, 0, 35000)


@pytest.mark.parametrize("rules_id", RULE_SETS)
def test_a_game_has_a_form_for_three_under_all_house_rules_or_none(rules_id):
    chance, has_one = Random(1), with_seats(rule_set(rules_id), 3) is not None
    for _ in range(5):
        assert (with_seats(random_rules(rules_id, chance), 3) is not None) == has_one


def test_historical_games_are_listed_last():
    flags = [rules.historical for rules in RULE_SETS.values()]
    assert flags == sorted(flags) and any(flags)
