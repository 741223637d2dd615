"""The flow of play, which the scored cases do not reach."""

import pytest

from engine.notation import read_settings, read_tiles
from engine.play.actions import CHI, DISCARD, KAN, PON, WIN
from engine.play.deal import Position
from engine.rules import rule_set
from engine.text import Refusal
from engine.tiles import SEAT_LETTERS, write_tiles
from engine.written.verdict import score_text
from tests.support.deals import position_at
from tests.support.walls import Script

JUNK = "147m258p369s1234z"
FLUSH = "123456789m1155z"  # waits on 1z and 5z
CHEAP = "123m456p789s23s99p"  # two faan on 1s or 4s


def play(house="", **tiles):
    return Script("hong-kong", dict(rule.split("=") for rule in house.split()), **tiles)


def why_not(script, seat, verb, tiles=""):
    with pytest.raises(Refusal) as refusal:
        script.referee.find(SEAT_LETTERS.index(seat), verb, read_tiles(tiles))
    return str(refusal.value)


def test_flowers_are_replaced_from_the_back_in_seat_order_lap_by_lap():
    hand = play(E="1f", S="2f", draws="9s", back="3f7z6z").hand
    assert [write_tiles(seat.flowers) for seat in hand.seats] == ["13f", "2f", "", ""]
    assert [write_tiles(seat.standing[-1:]) for seat in hand.seats[:2]] == ["6z", "7z"]
    assert [len(seat.standing) for seat in hand.seats] == [14, 13, 13, 13]
    assert hand.wall.left == 144 - 53 - 3


@pytest.mark.parametrize(
    ("house", "left"), [("", 91), ("dead-wall=on", 75), ("dead-wall=on flowers=off", 69)]
)
def test_the_dead_wall_is_not_drawable(house, left):
    assert play(house).hand.wall.left == left


def test_only_the_next_seat_may_chi_and_a_pon_comes_first():
    script = play(E=JUNK, S="23m", W="44m56m", draws="9p").play("E discard 4m")
    assert "chi 23m" in script.legal("S")
    assert why_not(script, "W", CHI, "56m") == "you can call a run only from the player before you"
    script.play("S chi 23m, W pon 44m")
    assert [len(seat.melds) for seat in script.hand.seats] == [0, 0, 1, 0]
    assert script.referee.waiting == [2]


def test_a_pon_does_not_wait_for_a_chi_but_does_for_a_win():
    assert play(E=JUNK, S="23m", W="44m", draws="9p").play("E discard 4m, W pon 44m").hand.seats[2].melds
    script = play(E="3m", W="33m", N="12456789m11122z", draws="9p")
    script.play("E discard 3m, W pon 33m")
    assert not script.hand.seats[2].melds
    assert script.play("N win").hand.winners == [3]


def test_after_a_pon_the_caller_can_only_discard():
    script = play(E=JUNK, S="11z9999m", draws="9p").play("E discard 1z, S pon 11z")
    assert {move.split()[0] for move in script.legal("S")} == {"discard"}
    assert why_not(script, "S", KAN) == "after calling a set you must discard"


def test_a_hand_below_the_minimum_is_told_by_how_much():
    script = play(E="7z", S=CHEAP, W="4s", draws="6z6z6z").play("E discard 6z, S discard 6z, W discard 4s")
    assert "2 faan; this table needs 3" in why_not(script, "S", WIN.verb)
    assert script.referee.view(0).seats[1].note is None


@pytest.mark.parametrize(
    ("house", "winners", "payments"),
    [("", [2], (0, -96, 96, 0)), ("multiple-winners=on", [2, 0], (64, -160, 96, 0))],
)
def test_rival_wins(house, winners, payments):
    script = play(house, E="123456789p2225z", W="123456789m3335z", draws="9s5z")
    script.play("E discard 9s, S discard 5z, E win, W win")
    assert (script.hand.winners, script.hand.payments) == (winners, payments)
    assert script.hand.dealer_stays() == (0 in winners)


def test_an_added_kan_can_be_robbed_and_stays_a_pon():
    script = play(E="3m", S="33m6z", N="12456789m11122z", draws="9p7z7z7z3m")
    script.play(
        "E discard 3m, S pon 33m, S discard 6z, W discard 7z, N discard 7z, E discard 7z, S kan 3m, N win"
    )
    assert script.patterns == {"混一色": 3, "圈風": 1, "無花": 1, "搶槓": 1}
    assert script.hand.payments == (0, -192, 0, 192)
    assert write_tiles(script.hand.seats[1].melds[0].tiles) == "333m"


def test_only_thirteen_orphans_robs_a_concealed_kan():
    script = play(E="111m", S="9m19p19s12345677z", W="23456789m22233z", draws="1m").play("E kan 1111m")
    assert (script.legal("S"), script.legal("W")) == (["win", "pass"], [])
    assert script.play("S win").patterns == {"十三么": 10}


@pytest.mark.parametrize(
    ("back", "pattern"), [("5z", "槓上開花"), ("2f5z", "正花")], ids=["replacement", "a flower comes between"]
)
def test_a_kan_replacement_scores_unless_a_flower_comes_between(back, pattern):
    script = play(E=JUNK, S="999m123456m666z5z", draws="9p9m", back=back)
    script.play("E discard 9p, S kan 9999m, S win")
    assert set(script.patterns) - {"無花"} == {"混一色", "三元牌", "自摸", pattern}


def test_a_second_kan_in_one_turn_is_kan_on_kan():
    script = play(E="1111m999p23456s5z", draws="9p", back="5z7s").play("E kan 1111m, E kan 9999p, E win")
    assert script.patterns == {"連槓開花": 8, "無花": 1}


@pytest.mark.parametrize(("house", "again"), [("", False), ("pass-win-ban=off", True)])
def test_a_passed_win_bars_that_tile_until_the_next_draw(house, again):
    script = play(house, E="123456789m2225z", S="5z", W="5z", N="5z", draws="9p8p7p6p5p4p")
    script.play("E discard 9p, S discard 5z, E pass, W discard 5z")
    assert ("win" in script.legal("E")) == again
    script.play("N discard 6p, E discard 5p, S discard 4p").pass_all()
    script.play(f"W {script.legal('W')[-1]}, N discard 5z")
    assert "win" in script.legal("E")


def test_a_passed_win_leaves_other_tiles_open():
    script = play(E=FLUSH, S="5z", W="1z", draws="9p8p7p").play(
        "E discard 9p, S discard 5z, E pass, W discard 1z"
    )
    assert "win" in script.legal("E")


@pytest.mark.parametrize(("house", "again"), [("", False), ("pass-pon-ban=off", True)])
def test_a_passed_pon_bars_that_pon(house, again):
    script = play(house, E="77z", S="7z", W="7z", draws="9p8p7p")
    script.play("E discard 9p, S discard 7z, E pass, W discard 7z")
    assert ("pon 77z" in script.legal("E")) == again


def test_at_the_end_of_the_wall_there_is_no_kan_and_no_call():
    script = play("flowers=off", E="1111m7z", S="77z", draws="9p", left=0)
    assert why_not(script, "E", KAN) == "no tile is left to replace a kan"
    script.play("E discard 7z")
    assert script.referee.over and script.hand.payments == (0, 0, 0, 0)


def test_the_last_draw_and_the_last_discard():
    script = play("flowers=off", S=FLUSH, draws="9p5z", left=1)
    assert "海底撈月" in script.play("E discard 9p, S win").patterns
    script = play("flowers=off last-discard=on", E=FLUSH, draws="9p5z", left=1)
    assert "河底撈魚" in script.play("E discard 9p, S discard 5z, E win").patterns


def test_a_flower_that_cannot_be_replaced_ends_the_hand():
    script = play(E=JUNK, draws="9p1f", left=1).play("E discard 9p").pass_all()
    assert script.referee.over and script.hand.seats[1].flowers and not script.hand.winners


@pytest.mark.parametrize("house", ["", "false-win=share"])
def test_seven_flowers_may_win_or_play_on_for_the_eighth(house):
    assert play(house, S="1234567f").play("S win").hand.payments == (-16, 48, -16, -16)
    script = play(house, S="12345678f")
    assert script.referee.decision(1).fallback == WIN
    assert script.play("S pass, S win").patterns == {"大花糊": 8}
    assert play(house, S="12345678f").play("S win").patterns == {"花糊": 3}


def test_wins_on_the_first_turn():
    assert play(E=CHEAP, draws="1s").play("E win").patterns == {"天糊": 10}
    assert play(S=CHEAP, draws="1s").play("E discard 1s, S win").patterns == {"地糊": 10}
    assert play("human-hand=on", S=CHEAP, draws="7z1s").play("E discard 7z, S win").patterns == {"人糊": 10}


@pytest.mark.parametrize(("house", "fine"), [("false-win=share", 256), ("false-win=total", 768)])
def test_a_false_win_pays_everyone_and_costs_the_dealer_the_deal(house, fine):
    script = play(house, E=CHEAP, draws="7z4s").play("E discard 7z, S discard 4s")
    assert script.referee.decision(0).fallback != WIN
    script.play("E win")
    assert script.hand.payments == (-3 * fine, fine, fine, fine)
    assert not script.hand.dealer_stays()


def test_a_true_win_comes_before_a_nearer_false_one():
    script = play("false-win=share", W=CHEAP, N="23456789s11122z", draws="7z4s")
    assert script.play("E discard 7z, S discard 4s, W win, N win").hand.winners == [3]


def fed(house, a, b, c, rest, draws):
    """South pons from East, West and then North."""
    script = play(house, E=a, W=b, N=c, S=f"{a * 2}{b * 2}{c * 2}147s{rest}", draws=f"9p8p9p8p{draws}")
    script.play(f"E discard {a}, S pon {a[0]}{a}, S discard 1s, W discard {b}, S pon {b[0]}{b}, S discard 4s")
    return script.play(f"W discard 9p, N discard {c}, S pon {c[0]}{c}, S discard 7s")


@pytest.mark.parametrize(
    ("house", "sets", "payers"),
    [
        ("", ("5z", "6z", "7z"), [3]),
        ("bao-dragons=off", ("5z", "6z", "7z"), [0, 2, 3]),
        ("", ("2m", "6z", "7z"), [0, 2, 3]),
        ("bao-nine-self-draw=on", ("2m", "4m", "6m"), [3]),
        ("bao-nine-self-draw=on", ("2z", "6z", "7z"), [3]),
        ("bao-nine-self-draw=on", ("2m", "6z", "7z"), [0, 2, 3]),
        ("bao-nine-self-draw=on", ("2m", "4m", "7z"), [0, 2, 3]),
    ],
)
def test_whoever_fed_the_third_set_may_pay_for_the_self_draw(house, sets, payers):
    script = fed(house, *sets, "789m1z", "2p2p2p1z").play("W discard 2p, N discard 2p, E discard 2p, S win")
    assert [seat for seat, change in enumerate(script.hand.payments) if change < 0] == payers


@pytest.mark.parametrize(
    ("house", "sets", "payers"),
    [
        ("", "2m 4m 6m 9m", [0]),
        ("", "2m 4m 6m 2z", [0, 2, 3]),
        ("", "2m 4m 2z 9m", [0, 2, 3]),
        ("", "5z 6z 7z 9m", [3]),
        ("", "5z 6z 7z 2z", [0]),
        ("bao-nine-self-draw=on", "2m 4m 6m 2z", [3]),
        ("bao-nine-self-draw=on", "2m 4m 2z 9m", [0]),
    ],
)
def test_the_latest_feeder_of_a_deciding_set_is_liable_and_families_count_apart(house, sets, payers):
    *three, last = sets.split()
    script = fed(house, *three, f"{last * 2}1z2s", f"2p2p{last}2p3p3p1z")
    script.play(f"W discard 2p, N discard 2p, E discard {last}, S pon {last[0]}{last}, S discard 2s")
    script.play("W discard 2p, N discard 3p, E discard 3p, S win")
    assert [seat for seat, change in enumerate(script.hand.payments) if change < 0] == payers


def test_the_feeder_of_the_fourth_wind_is_liable():
    script = fed("bao-twelve=off", "1z", "2z", "3z", "44z1m2s", "4z2p2p2p1m")
    script.play("W discard 4z, S pon 44z, S discard 2s, W discard 2p, N discard 2p, E discard 2p, S win")
    assert script.hand.payments == (0, 768, -768, 0)


def test_a_bound_feeder_shares_a_discard_win():
    script = fed("bao-share=on", "5z", "6z", "7z", "789m1z", "1z").play("W discard 1z, S win")
    assert script.hand.payments == (0, 512, -256, -256)


@pytest.mark.parametrize(
    ("house", "payments"), [("", (-144, 144, 0, 0)), ("bao-kong-draw=off", (-48, 144, -48, -48))]
)
def test_the_feeder_of_a_kan_pays_for_its_replacement(house, payments):
    script = play(house, S="999m123p555z777z1s", draws="9m", back="1s").play(
        "E discard 9m, S kan 999m, S win"
    )
    assert script.hand.payments == payments


@pytest.mark.parametrize(
    ("house", "payments"), [("", (0, 768, -768, 0)), ("bao-kongs=off", (-256, 768, -256, -256))]
)
def test_the_feeder_of_the_fourth_kan_is_liable(house, payments):
    script = play(house, S="111m222p333s444s5z", draws="1m4s7z7z7z5z", back="2p3s6z6z")
    script.play("E discard 1m, S kan 111m, S kan 2222p, S kan 3333s, S discard 6z, W discard 4s, S kan 444s")
    script.play("S discard 6z, W discard 7z, N discard 7z, E discard 7z, S win")
    assert script.hand.payments == payments


@pytest.mark.parametrize(("first", "payments"), [("9p", (64, -64, 0, 0)), ("5z", (64, -32, -16, -16))])
def test_a_fresh_discard_among_the_last_five_pays_alone(first, payments):
    house = "payment=half dead-wall=on bao-last-five=on flowers=off concealed-hand=off"
    script = play(house, E="123456789m6665z", draws=f"{first}5z", left=5)
    assert script.play(f"E discard {first}, S discard 5z, E win").hand.payments == payments


def test_the_dealer_stays_after_winning_and_otherwise_south_becomes_east():
    script = play(E=CHEAP, draws="1s").play("E win")
    assert script.rules.next_position(script.hand) == Position((0, 1, 2, 3), (768, -256, -256, -256), 0, 1)
    script = play(S=CHEAP, draws="1s").play("E discard 1s, S win")
    assert script.rules.next_position(script.hand) == Position((1, 2, 3, 0), (-512, 512, 0, 0), 1, 0)


@pytest.mark.parametrize(("house", "passes"), [("", 0), ("draw-dealer=passes", 1)])
def test_the_deal_after_a_drawn_hand(house, passes):
    script = play(f"flowers=off {house}", E=JUNK, draws="7z", left=0).play("E discard 7z")
    assert script.rules.next_position(script.hand).passes == passes


@pytest.mark.parametrize(("passes", "wind", "ends"), [(3, 1, False), (14, 3, False), (15, 0, True)])
def test_the_round_wind_moves_every_four_deals_and_a_match_is_four_rounds(passes, wind, ends):
    script = play(position=position_at(passes=passes), S=CHEAP, draws="1s").play("E discard 1s, S win")
    assert script.rules.next_position(script.hand).round == wind
    assert script.rules.ends_match(script.hand, script.rules.match_rounds) == ends


def test_a_typed_move_is_found_from_some_of_its_tiles_or_said_to_be_ambiguous():
    script = play(E=JUNK, S="2356m19p19s56677z", draws="9p")
    assert why_not(script, "E", DISCARD, "7z") == "you do not hold Red Dragon"
    script.play("E discard 4m")
    assert why_not(script, "S", CHI) == "there is more than one way to do that; choose from 23m, 35m, 56m"
    assert why_not(script, "S", PON) == "those tiles make no Pon with 4 of Characters"
    assert str(script.referee.find(1, CHI, read_tiles("456m"))) == "chi 56m"
    assert str(script.referee.find(1, CHI, read_tiles("2m"))) == "chi 23m"


def paid(text, house):
    return score_text(rule_set("hong-kong", read_settings(house)), text).outcome.payments


OWN_TABLE = "limit=6 table=10,20,30,45"


@pytest.mark.parametrize(
    ("text", "house", "payments"),
    [
        ("7 faan", "limit=5", (-96, 96, 0, 0)),
        ("3 faan", OWN_TABLE, (-10, 10, 0, 0)),
        ("9 faan", OWN_TABLE, (-45, 45, 0, 0)),
        ("6 faan self-draw", OWN_TABLE, (-23, 69, -23, -23)),
        ("4 faan payment=half", OWN_TABLE, (-10, 20, -5, -5)),
        ("1234567f flower-win", "min-faan=5 limit=6 table=10,20", (-5, 15, -5, -5)),
    ],
)
def test_a_table_may_set_its_own_limit_and_payments(text, house, payments):
    assert paid(text, house) == payments


@pytest.mark.parametrize(
    ("house", "cause"),
    [
        ({"table": "8,16"}, "needs 8 amounts"),
        ({"table": "8,16,12", "limit": "5"}, "12 after 16"),
        ({"table": "8,1.5"}, '"1.5" is not a whole number'),
        ({"table": "0"}, '"0" is not a whole number'),
        ({"table": "lots"}, "amounts such as"),
        ({"table": "8", "limit": "3", "scale": "full-spicy"}, "replaces the scale"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(house, cause):
    with pytest.raises(Refusal, match=cause):
        rule_set("hong-kong", house)


def test_a_table_may_be_typed_with_any_separators():
    assert rule_set("hong-kong", {"limit": "6", "table": "８， 16、24 / 32,"}).house["table"] == "8,16,24,32"


def test_a_refusal_calls_a_chi_what_the_table_does():
    script = play(E=JUNK, S="23m", draws="9p").play("E discard 4m")
    assert why_not(script, "S", CHI, "19s") == "those tiles make no Chi with 4 of Characters"
