"""The flow of play, which the scored cases do not reach."""

from random import Random

import pytest

from engine.notation import read_tiles
from engine.play.actions import DISCARD
from engine.play.events import Discarded, Won
from engine.players import PLAYERS
from engine.players.normal import choose
from engine.players.selfplay import play_hand
from engine.rules import rule_set, score
from engine.scoring import Score
from engine.text import Refusal
from engine.tiles import write_tiles
from engine.written.verdict import score_text
from tests.support.deals import position_at
from tests.support.walls import Script

# Nobody is near a win, and nobody holds the gold, which is 9m.
QUIET = {
    "E": "1478m11479p1134679s",
    "S": "2258m22588p2225589s",
    "W": "3367m33669p3346799s",
    "N": "1478m14477p1446778s",
}
READY = "123456m234789p5588s"  # on 5s and 8s
GOLD_PAIR = "12345699m234789p67s"  # on 5s and 8s too


def play(house="", draws="5p", back="9m", **hands):
    """Seats that are not named hold as much of their quiet hand as the named tiles leave."""
    taken = list(read_tiles(draws + back + "".join(v for k, v in hands.items() if k in QUIET)))
    spare = [tile for tile in range(27) for _ in range(4 - taken.count(tile)) if tile != 8]
    unnamed, lacking = {seat: [] for seat in QUIET if seat not in hands}, []
    for seat, tiles in unnamed.items():
        for tile in read_tiles(QUIET[seat]):
            if tile in spare:
                tiles.append(spare.pop(spare.index(tile)))
            else:
                lacking.append(tiles)
    for tiles in lacking:
        tiles.append(spare.pop(0))
    hands |= {seat: write_tiles(tiles) for seat, tiles in unnamed.items()}
    return Script("fuzhou", dict(rule.split("=") for rule in house.split()), draws=draws, back=back, **hands)


def test_the_deal_is_seventeen_and_sixteen_and_eighteen_tiles_are_never_played():
    hand = play().hand
    assert [len(seat.standing) for seat in hand.seats] == [17, 16, 16, 16]
    assert write_tiles([hand.gold]) == "9m" and hand.wall.left == hand.full_view.left == 144 - 65 - 18


def test_honours_and_flowers_are_replaced_lap_by_lap_and_a_turned_one_is_the_dealers():
    script = play(E="1478m11479p11346s1z1f", S="2258m22588p222558s7z", back="2z5m6m5p3f9m")
    east, south = script.hand.seats[:2]
    assert (write_tiles(east.flowers), write_tiles(south.flowers)) == ("1z1f2z3f", "7z")
    assert write_tiles([south.standing[-1], east.drawn, script.hand.gold]) == "6m5p9m"
    assert len(east.standing) == 17 and script.referee.view(None).left == 61 - 5


def test_three_dealt_golds_win_before_the_dealers_complete_hand():
    script = play(E=READY, W="147999m1479p134679s", draws="5s")
    assert script.hand.winners == [2] and script.patterns == {"三金倒": 40, "无花无杠": 10}


def test_the_dealer_may_win_on_the_deal():
    assert play(E=READY, draws="5s").play("E win").patterns == {"抢金": 30, "无花无杠": 10}


def test_there_is_no_kan_before_the_first_discard():
    script = play(E="1111m11479p1134679s", draws="5p5m5m6m6m")
    with pytest.raises(Refusal, match="before the dealer's first discard"):
        script.referee.find(0, script.hand.possible(0, None)[0].verb)
    script.play("E discard 5p, S discard 5m, W discard 5m, N discard 6m")
    assert "kan 1111m" in script.legal("E")


def test_the_gold_is_robbed_before_any_claim_and_by_the_dealer_last():
    script = play(E=READY, S="2278m55688p1223399s", N="123456m234789p1144s").play("E discard 5p")
    assert script.referee.ask.secret and script.referee.waiting == [3, 0]
    script.play("E win, N win")
    assert script.hand.payments == (-40, -40, -40, 120)
    assert play(E=READY).play("E discard 5p, E win").hand.winners == [0]


def test_a_dealer_who_discards_a_gold_cannot_rob_the_gold():
    assert play(E=READY, N="123456m234789p1144s", draws="9m").play("E discard 9m").referee.waiting == [3]


def test_the_chance_to_rob_the_gold_does_not_return():
    script = play(N=READY, draws="5p5p").play("E discard 5p, N pass, S discard 5p")
    assert "win" not in script.legal("N") and not script.referee.over


@pytest.mark.parametrize(("north", "winner"), [(GOLD_PAIR, 3), ("123456m234789p1167s", 2)])
def test_a_gold_pair_wins_ahead_of_a_nearer_hand(north, winner):
    script = play(W=READY, N=north, draws="8s").play("E discard 8s, W pass, N pass, N win")
    assert (script.play("W win") if script.legal("W") else script).hand.winners == [winner]


def test_a_pon_beats_a_chi_and_the_caller_must_discard():
    script = play(draws="6p", S="2258m22578p2225589s").play("E discard 6p, S chi 57p, W pon 66p")
    assert [len(seat.melds) for seat in script.hand.seats] == [0, 0, 1, 0]
    assert {move.split()[0] for move in script.legal("W")} == {"discard"}


def test_a_gold_is_in_no_call_and_nobody_claims_one():
    script = play(S="2789m22588p2225589s", draws="7m").play("E discard 7m")
    assert not [move for move in script.legal("S") if move.startswith("chi")]
    script = play(S="1278m22588p2225589s", W=GOLD_PAIR, draws="9m").play("E discard 9m, W pass")
    assert script.referee.waiting == [1] and not script.referee.ask.offer


def test_after_discarding_a_gold_only_a_self_draw_wins():
    script = play(E=READY, draws="9m5s5p5p5s").play("E discard 9m, S discard 5s")
    assert "win" not in script.legal("E")
    assert script.play("W discard 5p, N discard 5p, E win").hand.winners == [0]


@pytest.mark.parametrize(("house", "wins"), [("", False), ("idle-gold-self-draw=off", True)])
def test_an_idle_gold_waits_for_a_self_draw(house, wins):
    script = play(house, W="1234569m234789p456s", draws="1s").play("E discard 1s, W pass")
    assert ("win" in script.legal("W")) == wins


def test_a_passed_win_bars_that_tile_alone_until_the_seat_discards():
    def passed(draws):
        return play(N=READY, draws=draws).play("E discard 5s, N pass, N pass")

    assert "win" not in passed("5s5s").play("S discard 5s").legal("N")
    assert "win" in passed("5s8s").play("S discard 8s").legal("N")
    script = passed("5s5p5p5p5s").play("S discard 5p, W discard 5p, N discard 5p, E discard 5s")
    assert "win" in script.legal("N")


def test_a_third_gold_wins_at_once_even_as_a_replacement():
    script = play(S="2599m22588p2225589s", draws="5p1z", back="9m9m").play("E discard 5p").pass_all()
    assert script.patterns == {"花": 1, "三金倒": 40}


def test_with_extra_hands_three_golds_may_be_kept_for_a_later_draw():
    script = play("extra-hands=on", S="147999m1479p134679s", draws="5p5p")
    assert script.referee.ask.secret and script.legal("S") == ["win", "pass"]
    assert script.play("S pass, E discard 5p, S win").patterns == {"三金倒": 40, "无花无杠": 10}


def test_only_an_added_kan_can_be_robbed_and_it_is_then_void():
    north = "123456m234789p1167s"
    script = play(S="2258m22588p2223488s", N=north, draws="8s5p5p5p8s")
    script.play("E discard 8s, N pass, S pon 88s, S discard 5m, W discard 5p, N discard 5p, E discard 5p")
    script.play("S kan 8s, N win")
    assert script.hand.happened(Won)[0].win.source == 1 and not script.hand.seats[1].melds[0].is_kan
    script = play(S="2258m22588p2228888s", N=north, draws="5p5p", back="9m6m")
    script.play("E discard 5p, N pass, S kan 8888s")
    assert script.referee.waiting == [1] and str(script.referee.view(None).seats[1].melds[0]) == "[8888s]"


def test_the_last_discard_is_not_called_and_a_drawn_hand_keeps_the_dealer():
    script = play(S="2258m22588p2228888s", draws="5p6p", left=1, position=position_at(streak=1))
    script.play("E discard 5p").pass_all()
    assert "kan 8888s" not in script.legal("S")
    assert script.play("S discard 6p").referee.over and script.hand.payments == (0, 0, 0, 0)
    assert script.rules.next_position(script.hand) == position_at(streak=2)


def test_a_flower_that_cannot_be_replaced_ends_the_hand():
    assert play(draws="5p1z", left=1).play("E discard 5p").pass_all().referee.over


def test_another_seats_win_collects_the_streak_and_ends_it():
    script = play(N=READY, draws="5s", position=position_at(streak=2)).play("E discard 5s, N pass, N win")
    after = script.rules.next_position(script.hand)
    assert script.hand.payments == (-34, -30, -30, 94) and (after.streak, after.seating[0]) == (0, 1)


def test_neither_a_timeout_nor_a_computer_gives_up_a_gold():
    script = play(draws="9m")
    decision = script.referee.decision(0)
    for move in (decision.fallback, choose(script.rules, decision)):
        assert move.verb == DISCARD and move.tiles != read_tiles("9m")
    for seed in range(8):
        deal = script.rules.shuffle(position_at(), Random(seed))
        hand = play_hand(script.rules, deal, [PLAYERS["normal"]] * 4, Random(seed)).hand
        assert hand.gold not in [discarded.tile for discarded in hand.happened(Discarded)]


@pytest.mark.parametrize(
    ("hand", "error"),
    [
        ("1239999m234789p456s +9s gold=9m", "four copies of 9m"),
        (f"{READY} +5s gold=9m robbed-gold", "needs the gold"),
        (f"{READY} +5s gold=1z", "gold=5m"),
        ("123m234789p5588s (111z) +5s", "honours are flowers"),
    ],
)
def test_impossible_hands_are_errors(hand, error):
    with pytest.raises(Refusal, match=error):
        score_text(rule_set("fuzhou"), hand)


def test_a_written_hand_cannot_rob_the_gold_after_discarding_one():
    hand = "123456789m123p45s9p9p +6s gold=6s robbed-gold"
    assert isinstance(score(rule_set("fuzhou"), hand).outcome, Score)
    assert not isinstance(score(rule_set("fuzhou"), f"{hand} gold-discarded").outcome, Score)
