"""The flow of play, and the house rules, which the scored cases do not reach."""

import pytest

from engine.play.actions import KAN
from engine.rules import rule_set
from engine.text import Refusal
from engine.tiles import write_tiles
from engine.written.verdict import score_text
from tests.engine.rules.test_hong_kong import JUNK, why_not
from tests.support.walls import Script

RUNS = "345m123p67p678s99s"  # two faan on 5p or 8p


def play(house="", **tiles):
    return Script("cantonese-new", dict(rule.split("=") for rule in house.split()), **tiles)


def score(text):
    return score_text(rule_set("cantonese-new"), text).outcome


@pytest.mark.parametrize(("house", "left"), [("", 69), ("dead-wall=off", 83)])
def test_the_dead_wall_is_not_drawable(house, left):
    assert play(house).hand.wall.left == left


def test_a_concealed_kan_is_shown_and_not_even_thirteen_orphans_robs_it():
    script = play(E="111m", S="9m19p19s12345677z", draws="1m").play("E kan 1111m")
    assert script.legal("S") == []
    assert write_tiles(script.referee.view(1).seats[0].melds[0].tiles) == "1111m"


def test_a_concealed_kan_keeps_the_hand_concealed_but_is_no_heavenly_hand():
    script = play(E="111p345m67p678s99s", draws="1p", back="8p").play("E kan 1111p, E win")
    assert script.patterns == {"不求人": 3, "槓上開花": 1}


def test_a_robbed_kan_is_paid_as_a_discard():
    script = play(S="88p6z", N=RUNS, draws="8p7z7z7z8p")
    script.play("E discard 8p, S pon 88p, S discard 6z, W discard 7z, N discard 7z, E discard 7z, S kan 8p")
    assert script.play("N win").patterns == {"平和": 1, "門前清": 1, "搶槓": 1}
    assert script.hand.payments == (0, -60, 0, 60)


def test_feeding_the_third_dragon_brings_no_liability():
    script = play(E="5z", W="6z", N="7z", S="556677z147s789m1z", draws="9p9p8p9p2p2p2p1z")
    script.play("E discard 5z, S pon 55z, S discard 1s, W discard 6z, S pon 66z, S discard 4s, W discard 8p")
    script.play("N discard 7z, S pon 77z, S discard 7s, W discard 2p, N discard 2p, E discard 2p, S win")
    assert script.patterns["大三元"] == 10
    assert script.hand.payments == (-67, 201, -67, -67)  # 17 faan


def test_a_hand_below_the_minimum_is_refused_and_play_goes_on():
    script = play("min-faan=3", E=RUNS, draws="7z8p").play("E discard 7z, S discard 8p").pass_all()
    assert "2 faan; this table needs 3" in str(script.referee.view(0).seats[0].note)
    assert script.referee.waiting == [2] and script.hand.payments == (0, 0, 0, 0)


def test_wins_on_the_first_turn():
    assert play(E=RUNS, draws="8p").play("E win").patterns == {"天和": 20, "平和": 1}
    assert "地和" in play(S=RUNS, draws="7z8p").play("E discard 7z, S win").patterns
    assert "地和" in play(N=RUNS, draws="7z8p").play("E discard 7z, S discard 8p, N win").patterns
    script = play(S="77z8p", N=RUNS, draws="7z").play("E discard 7z, S pon 77z, S discard 8p, N win")
    assert "地和" not in script.patterns


def test_only_the_last_draw_earns_a_faan_and_the_last_tile_makes_no_kan():
    assert "海底撈月" in play(S=RUNS, draws="7z8p", left=1).play("E discard 7z, S win").patterns
    script = play(E=RUNS, S="1111m", draws="7z8p", left=1).play("E discard 7z")
    assert why_not(script, "S", KAN) == "no tile is left to replace a kan"
    assert script.play("S discard 8p, E win").patterns == {"平和": 1, "門前清": 1}


@pytest.mark.parametrize(("house", "winners"), [("", [2]), ("multiple-winners=on", [2, 0])])
def test_rival_wins(house, winners):
    script = play(house, E=RUNS, W=RUNS, draws="7z8p").play("E discard 7z, S discard 8p, E win, W win")
    assert (script.hand.winners, script.hand.dealer_stays()) == (winners, 0 in winners)


@pytest.mark.parametrize(("house", "again"), [("", False), ("pass-win-ban=off", True)])
def test_a_passed_win_bars_that_tile(house, again):
    script = play(house, E=RUNS, draws="7z8p8p").play("E discard 7z, S discard 8p, E pass, W discard 8p")
    assert ("win" in script.legal("E")) == again


@pytest.mark.parametrize(("house", "again"), [("", False), ("pass-pon-ban=off", True)])
def test_a_passed_pon_bars_that_pon(house, again):
    script = play(house, E="77z", draws="9p7z7z").play("E discard 9p, S discard 7z, E pass, W discard 7z")
    assert ("pon 77z" in script.legal("E")) == again


@pytest.mark.parametrize(("house", "passes"), [("", 0), ("draw-dealer=passes", 1)])
def test_the_deal_after_a_drawn_hand(house, passes):
    script = play(house, E=JUNK, draws="7z", left=0).play("E discard 7z")
    assert script.rules.next_position(script.hand).passes == passes


def test_a_kind_that_the_winner_holds_all_four_of_is_not_a_second_wait():
    assert "獨聽" in [line.key for line in score("345m67p99s678s (5555p) +8p").lines]
    assert "獨聽" not in [line.key for line in score("345m67p99s678s (555p) +8p").lines]


def test_stakes_and_the_limit_are_any_whole_numbers():
    assert score(f"{RUNS} +8p base=1234 per-faan=777 limit=1 min-faan=2").payments == (-2011, 2011, 0, 0)
    assert score(f"{RUNS} +8p base=0 limit=none").payments == (-20, 20, 0, 0)


@pytest.mark.parametrize("rule", ["per-faan=0", "limit=0", "base=none", "base=1000000", "base=1.5"])
def test_a_stake_out_of_range_is_refused(rule):
    with pytest.raises(Refusal):
        score(f"{RUNS} +8p {rule}")
