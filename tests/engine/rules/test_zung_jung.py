"""The flow of play, which the scored cases do not reach."""

import pytest

from engine.play.actions import KAN
from engine.play.events import Won
from engine.tiles import write_tiles
from engine.written.verdict import score_text
from tests.engine.rules.test_hong_kong import JUNK, why_not
from tests.support.deals import position_at
from tests.support.walls import Script

FIFTY = "123456789m56p99s"  # on 4p or 7p


def play(house="", **tiles):
    return Script("zung-jung", dict(rule.split("=") for rule in house.split()), **tiles)


def payments(script):
    """Also checks that the win, written out, is paid the same."""
    (won,) = script.hand.happened(Won)
    assert score_text(script.rules, str(won.win)).outcome.payments == script.hand.payments
    return script.hand.payments


@pytest.mark.parametrize(("house", "left"), [("", 69), ("flowers=on", 77)])
def test_fourteen_tiles_are_never_drawn(house, left):
    hand = play(house).hand
    assert ([len(seat.standing) for seat in hand.seats], hand.wall.left) == ([14, 13, 13, 13], left)


def test_only_the_next_seat_may_chi_and_a_pon_comes_first_and_must_discard():
    script = play(E=JUNK, S="23m", W="4456m7777z", draws="9p").play("E discard 4m")
    assert "chi 56m" not in script.legal("W")
    script.play("S chi 23m, W pon 44m")
    assert {move.split()[0] for move in script.legal("W")} == {"discard"}


def test_only_the_nearest_of_rival_winners_wins():
    script = play(E="123456789p2225z", W="123456789m3335z", draws="9s5z")
    assert script.play("E discard 9s, S discard 5z, E win, W win").hand.winners == [2]


def test_a_concealed_kan_is_shown_and_replaced_and_not_even_thirteen_orphans_robs_it():
    script = play(E="111m", S="9m19p19s12345677z", draws="1m", back="5p").play("E kan 1111m")
    assert script.legal("S") == [] and script.hand.wall.left == 68
    assert write_tiles(script.referee.view(1).seats[0].melds[0].tiles) == "1111m"
    assert write_tiles([script.hand.seats[0].drawn]) == "5p"


def test_passing_bars_no_pon():
    script = play(E="77z", S="7z", W="7z", draws="9p8p7p")
    assert "pon 77z" in script.play("E discard 9p, S discard 7z, E pass, W discard 7z").legal("E")


def test_at_the_end_of_the_wall_there_is_no_kan_and_no_call():
    script = play(E="1111m7z", S="77z", draws="9p", left=0)
    assert why_not(script, "E", KAN) == "no tile is left to replace a kan"
    script.play("E discard 7z")
    assert script.referee.over and script.hand.payments == (0, 0, 0, 0)
    assert not script.hand.dealer_stays()


def test_the_last_discard_and_a_last_draw_that_replaces_a_kan():
    assert (
        "河底撈魚" in play(E=FIFTY, draws="1z7p", left=1).play("E discard 1z, S discard 7p, E win").patterns
    )
    script = play(E="111m345m67p678s99s", draws="1m", back="8p", left=1).play("E kan 1111m, E win")
    assert script.patterns == {"門前清": 5, "一槓": 5, "海底撈月": 10, "嶺上開花": 10}


@pytest.mark.parametrize(("passes", "ends"), [(0, False), (14, False), (15, True)])
def test_the_deal_passes_even_when_the_dealer_wins_and_a_match_is_sixteen_hands(passes, ends):
    script = play(position=position_at(passes=passes), E=FIFTY, draws="7p").play("E win")
    assert script.patterns["天和"] == 155
    assert script.rules.next_position(script.hand).seating == (1, 2, 3, 0)
    assert script.rules.ends_match(script.hand, script.rules.match_rounds) == ends


@pytest.mark.parametrize(("kan", "earthly"), [("", True), ("E kan 1111z, ", False)])
def test_the_dealers_kan_rules_out_the_earthly_hand(kan, earthly):
    script = play(E="1111z", S=FIFTY, draws="7p").play(f"{kan}E discard 7p, S win")
    assert ("地和" in script.patterns) == earthly


@pytest.mark.parametrize(("house", "wins"), [("", True), ("min-points=5", False)])
def test_a_minimum_refuses_the_chicken_hand(house, wins):
    script = play(house, S="333m78m789p5566s1z", draws="6s9m")
    script.play("E discard 6s, S pon 66s, S discard 1z, W discard 9m")
    assert ("win" in script.legal("S")) == wins


def test_a_flowers_replacement_is_not_a_kans_and_flowers_alone_never_win():
    script = play("flowers=on", E="111m345m67p678s99s", draws="1m", back="1f8p").play("E kan 1111m, E win")
    assert script.patterns == {"門前清": 5, "一槓": 5, "正花": 4}
    script = play("flowers=on", S="12345678f")
    assert len(script.hand.seats[1].flowers) == 8 and script.referee.waiting == [0]


# Same-turn immunity. East waits on 4p and 7p, and everyone discards what they draw.


def discards(tiles, house="", **hands):
    script = play(house, **{"E": FIFTY, **hands}, draws=tiles.replace(" ", ""))
    return script.play(",".join(f"{'ESWN'[n % 4]} discard {tile}" for n, tile in enumerate(tiles.split())))


@pytest.mark.parametrize(
    ("tiles", "paid"),
    [
        pytest.param("1z 2z 3z 7p", (150, -25, -25, -100), id="the discarder"),
        pytest.param("1z 7p 3z 7p", (150, -100, -25, -25), id="an earlier discard"),
        pytest.param("1z 4p 4p 4p", (150, -100, -25, -25), id="the first of several"),
        pytest.param("1z 4p 3z 7p", (150, -25, -25, -100), id="another winning tile is no cover"),
        pytest.param("7p 2z 7p", (150, -50, -50, -50), id="the winner's own"),
        pytest.param("4p 4p 4p", (150, -50, -50, -50), id="the winner's own and then another's"),
        pytest.param("1z 7p 3z 4z 1z 2z 7p", (150, -25, -100, -25), id="another's, a turn ago"),
        pytest.param("7p 2z 3z 4z 1z 2z 7p", (150, -25, -100, -25), id="the winner's own, a turn ago"),
    ],
)
def test_the_first_to_discard_the_tile_in_this_turn_is_responsible(tiles, paid):
    assert payments(discards(tiles).play("E win")) == paid


def test_a_winner_who_has_not_discarded_looks_back_to_the_first_discard():
    script = discards("7p 2z 7p", E="", N=FIFTY).play("N win")
    assert payments(script) == (-100, -25, -25, 150)


def test_a_discard_that_was_called_still_counts():
    script = discards("1z 7p", W="789p").play("W chi 89p, W discard 7p, E win")
    assert payments(script) == (150, -100, -25, -25)


def test_the_winners_call_starts_a_new_turn():
    script = play(E="123456789m99p77z", draws="1z7z9p7z")
    script.play("E discard 1z, S discard 7z, W discard 9p, E pon 99p, E discard 7z, S discard 7z, E win")
    assert payments(script) == (120, -40, -40, -40)


def test_a_robbed_kan_is_a_discard_by_its_maker():
    script = play(E=FIFTY, S="44p6z", draws="4p3z4z1z4p")
    script.play("E discard 4p, S pon 44p, S discard 6z, W discard 3z, N discard 4z, E discard 1z, S kan 4p")
    assert script.play("E win").patterns["搶槓"] == 10
    assert payments(script) == (180, -130, -25, -25)


def test_a_robbed_kans_maker_is_covered_by_whoever_fed_the_pon_in_the_same_turn():
    script = play(E=FIFTY, S="66z7z", W="44p6z", draws="1z4p4p")
    script.play("E discard 1z, S discard 4p, W pon 44p, W discard 6z, S pon 66z, S discard 7z, W kan 4p")
    assert payments(script.play("E win")) == (180, -130, -25, -25)


def test_a_self_draw_and_a_uniform_payoff_ignore_immunity():
    assert payments(discards("1z 7p 3z 7p", "payoff=uniform").play("E win")) == (150, -50, -50, -50)
    script = play(E=FIFTY, draws="1z7p3z4z7p").play("E discard 1z, S discard 7p, W discard 3z")
    assert payments(script.play("N discard 4z, E win")) == (150, -50, -50, -50)
