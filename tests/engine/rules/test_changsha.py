"""The flow of play and the house rules, which the scored cases do not reach."""

from random import Random

import pytest

from engine.notation import read_settings, read_tiles
from engine.play.events import Rolled, Won
from engine.players import PLAYERS
from engine.players.selfplay import play_matches
from engine.rules import rule_set
from engine.rules.changsha.play import StackedWall, winning_draws
from engine.text import Refusal
from engine.tiles import EAST, NORTH, SOUTH, WEST, write_tiles
from engine.written.verdict import score_text
from tests.support.walls import Script

# None of these is ready or holds an opening win.
JUNK = {"E": "1478m1379p13469s", "S": "1478m1379p12479s", "W": "2467m2379p12479s", "N": "2467m1279p12469s"}
READY = "123m456p67s55m345s"  # a small hand on 2s, 5s or 8s
KAN = {**JUNK, "E": "9999m123m456p67s8p", "draws": "8p"}  # ready on 5s or 8s once the kan is down
WAITING = "345m456p67s22p123s"  # on 5s or 8s


def play(house="bird-count=0", **tiles):
    return Script("changsha", read_settings(house), **{**JUNK, "draws": "8p", **tiles})


def shown(script, seat):
    return write_tiles(script.referee.view(None).seats[seat].exposed)


def test_the_deal_leaves_55_tiles_and_the_dealer_moves_without_drawing():
    script = play()
    assert [len(seat.standing) for seat in script.hand.seats] == [14, 13, 13, 13]
    assert (script.hand.wall.left, script.referee.waiting) == (55, [EAST])


def test_opening_wins_are_paid_from_the_dealer_on_with_dice_for_birds():
    script = play("", **KAN, dice=(1, 2, 3, 3)).play("E opening")
    assert script.hand.payments == (16, -8, -4, -4) and "discard 8p" in script.legal("E")
    script = play("", **{**KAN, "W": "333m555p168s1289p"}, dice=(1, 2, 3, 3)).play("W opening, E opening")
    assert script.hand.happened(Rolled) == [Rolled(EAST, (1, 2)), Rolled(WEST, (3, 3))]
    assert script.hand.payments == (8, -12, 12, -8)


@pytest.mark.parametrize(
    ("dealt", "proof"),
    [
        ("5555m123p456p678s", "5555m"),
        ("555m888p3m46p3578s", "555m888p"),
        ("3369m3446p33677s", "3369m3446p33677s"),
        ("235569m2455688p", "235569m2455688p"),
    ],
)
def test_the_proof_is_no_more_than_the_opening_win_needs(dealt, proof):
    assert shown(play(S=dealt).play("S opening"), SOUTH) == proof


def test_the_proof_is_shown_until_the_second_draw_less_what_is_discarded():
    script = play(S="5555m123p456p678s", draws="8p8p8p8p9m9m").play("S opening, E discard 8p, S discard 5m")
    assert shown(script.play("W discard 8p, N discard 8p"), SOUTH) == "555m"
    assert shown(script.play("E discard 9m").pass_all(), SOUTH) == ""


def test_an_opening_win_may_end_the_hand_and_its_first_declarer_deals():
    hands = {"S": "5555m123p456p678s", "N": "3369m3446p33677s"}
    script = play("opening-ends-hand=on", **hands).play("N opening, S opening")
    assert script.referee.over and script.hand.next_dealer() == SOUTH
    assert not play("opening-ends-hand=on", **hands).pass_all().referee.over


def test_the_dealt_tiles_and_a_first_turn_are_big_hands():
    assert play(E=READY, draws="8s").play("E win").patterns == {"天胡": 6}
    assert play(S=READY, draws="8s").play("E discard 8s, S win").patterns == {"地胡": 6}


def test_a_pon_beats_a_chi_and_its_caller_can_only_discard():
    script = play(S="1478m1367p12479s", W="5555m88p236p3578s").play("E discard 8p, S chi 67p, W pon 88p")
    assert not script.hand.seats[SOUTH].melds
    assert {move.split()[0] for move in script.legal("W")} == {"discard"}
    assert script.play("W discard 2p").pass_all().referee.waiting == [NORTH]


def test_several_winners_share_the_birds_and_the_giver_deals():
    script = play("", S=READY, W=WAITING, draws="8p8p8p8s9m8m")
    script.play("E discard 8p, S discard 8p, W discard 8p, N discard 8s, W win, S win")
    assert script.hand.payments == (0, 2, 2, -4)
    assert script.hand.next_dealer() == NORTH and script.referee.view(None).left == 50


def test_a_passed_win_bars_no_better_one_and_ends_with_a_discard():
    script = play(S=READY, draws="8p8p8s5s8s9m5s")
    script.play("E discard 8p, S discard 8p, W discard 8s, S pass, N discard 5s")
    assert "win" not in script.legal("S")
    script.play("E discard 8s, S discard 9m, W discard 5s, S win")
    assert script.hand.next_dealer() == SOUTH

    script = play(S=READY, N=KAN["E"], draws="8p8p8s8p", back="3m3m6p5s")
    script.play("E discard 8p, S discard 8p, W discard 8s, S pass, N dice-kan 9999m, N pass, S win")
    assert script.patterns == {"杠上炮": 6}


def test_a_passed_win_never_bars_a_self_draw():
    script = play(S=READY, draws="8s5s").play("E discard 8s, S pass")
    assert "win" in script.legal("S")


def test_a_plain_kan_takes_the_tail_tile_for_an_ordinary_win_and_locks_nothing():
    script = play(**KAN, back="5s").play("E kan 9999m")
    assert "discard 1m" in script.legal("E") and script.hand.payments == (0, 0, 0, 0)
    assert script.play("E win").patterns == {"平胡": 1}


def test_a_dice_kan_turns_up_the_counted_stack():
    script = play(**KAN, back="3m3m6p6p8p5s", dice=(1, 2)).play("E dice-kan 9999m, E win")
    assert script.patterns == {"杠上开花": 6} and script.hand.payments == (21, -7, -7, -7)


def test_a_dice_kan_needs_a_hand_that_is_ready_with_the_right_pair():
    moves = play(E="9999m123m456p67s1p", draws="1p").pass_all().legal("E")
    assert "kan 9999m" in moves and "dice-kan 9999m" not in moves
    assert "dice-kan 9999m" in play("pair-258=off", E="9999m123m456p67s1p", draws="1p").pass_all().legal("E")


def test_a_tile_of_which_all_four_are_held_is_no_wait():
    win = score_text(rule_set("changsha"), "13m55p (2222m) (123s) (789s)").win
    assert winning_draws(rule_set("changsha"), win.held, win.melds) == []


def test_the_count_skips_empty_stacks_wraps_round_and_makes_up_a_lone_tile():
    wall = StackedWall(read_tiles("123456789m"))  # 1, 23, 45, 67, 89
    counts = [(2, 1), (2, 1), (2, 1), (6, 2), (2, 2), (2, 2)]
    assert [write_tiles(wall.take_counted(*count)) for count in counts] == [
        "6m",
        "7m",
        "4m",
        "52m",
        "31m",
        "89m",
    ]


def test_a_turned_tile_that_wins_for_nobody_is_a_discard_and_the_hand_is_locked():
    script = play(**{**KAN, "draws": "8p3m3m8p"}, back="3m6p6p8m").play("E dice-kan 9999m")
    assert write_tiles(discard.tile for discard in script.hand.seats[EAST].river) == "8m"
    script.play("S discard 3m, W discard 3m, N discard 8p")
    assert not script.hand.seats[EAST].melds[1:] and len(script.legal("E")) == 1
    assert "chi 78m" in play(**KAN, back="3m3m6p6m").play("E dice-kan 9999m").legal("S")


@pytest.mark.parametrize(("held", "kans"), [("555m45p67s88p", 1), ("55567m45p88p", 0)])
def test_a_locked_hand_makes_only_a_dice_kan_that_keeps_its_waits(held, kans):
    script = play(E=f"9999m{held}", draws="6p5m", back="3m3m3m9s")
    script.play("E dice-kan 9999m, S discard 5m")
    assert [move for move in script.legal("E") if "kan" in move or "pon" in move] == ["dice-kan 555m"] * kans


@pytest.mark.parametrize(("kan", "patterns"), [("kan", {"平胡": 1}), ("dice-kan", {"抢杠胡": 6})])
def test_an_added_tile_is_robbed_and_the_pon_stays(kan, patterns):
    script = play(S="88s123m456p67p22p9m", W="345m456p67s55m123s", N="2467m1179p12469s", draws="8s3m3m9m8s")
    script.play("E discard 8s, S pon 88s, S discard 9m, W discard 3m, N discard 3m, E discard 9m")
    script.play(f"S {kan} 8s, W win")
    assert script.patterns == patterns and str(script.hand.seats[SOUTH].melds[0]) == "(888s)"


def test_a_concealed_kan_is_face_up_and_cannot_be_robbed():
    script = play(E="8888s123m456p68m2p", S=READY).play("E kan 8888s")
    assert (
        script.referee.waiting == [EAST] and str(script.referee.view(None).seats[EAST].melds[0]) == "[8888s]"
    )


@pytest.mark.parametrize(("stack", "worth"), [("5s8s", 12), ("5s8m", 6)])
def test_each_of_two_turned_tiles_counts_once(stack, worth):
    script = play("kong-tiles=2", **KAN, back=f"3m3m{stack}").play("E dice-kan 9999m, E win")
    assert script.patterns == {"杠上开花": worth}
    script = play("kong-tiles=2", **{**KAN, "W": WAITING}, back=f"3m3m{stack}")
    assert script.play("E dice-kan 9999m, E pass, W win").patterns == {"杠上炮": worth, "地胡": 6}


def test_the_declarer_picks_which_of_two_turned_tiles_may_be_claimed():
    script = (
        play("kong-tiles=2", **{**KAN, "W": WAITING}, back="3m3m5s6m").play("E dice-kan 9999m").pass_all()
    )
    assert script.legal("E") == ["offer 6m", "offer 5s"]
    script.play("E offer 6m, S chi 78m")
    assert [discard.called for discard in script.hand.seats[EAST].river] == [False, True]


def last_tile(house="", tile="8s", **hands):
    """West has passed a chi and is due to draw, and one tile is left."""
    script = play(house, **hands, draws="8p8p", back=tile, left=2)
    return script.play("E discard 8p, S discard 8p, W pass")


def test_the_last_tile_roams_and_stands_for_every_bird():
    script = last_tile(S=READY).play("W pass, N pass, E pass, S take, S win")
    assert script.patterns == {"海底捞月": 6} and script.hand.payments == (-7, 37, -6, -24)


def test_the_taker_of_the_last_tile_pays_whoever_wins_on_it():
    script = last_tile("bird-count=0", S=READY).play("N take, S win")
    assert script.patterns == {"海底炮": 6} and script.hand.payments == (0, 6, 0, -6)


def test_a_last_tile_that_wins_for_nobody_cannot_be_called_and_its_taker_deals():
    script = last_tile(tile="6m").play("E take")
    assert script.referee.over and script.hand.next_dealer() == EAST


def test_when_all_pass_the_first_offered_deals_and_only_opening_wins_are_paid():
    script = play(**{**KAN, "draws": "8p8p"}, left=2).play("E opening, E discard 8p, S discard 8p").pass_all()
    assert script.referee.over and script.hand.next_dealer() == WEST
    assert script.hand.payments == (6, -2, -2, -2)


def test_the_last_tile_may_be_kept_for_ready_hands_without_showing_whose():
    script = last_tile("last-tile-needs-ready=on", S=READY)
    assert script.referee.waiting == [SOUTH] and script.legal("S") == ["take", "pass"]
    assert script.referee.ask.secret and "South" not in str(script.referee.view(None).stage)
    assert script.pass_all().hand.next_dealer() == SOUTH


def test_a_kan_that_takes_the_last_tile_leaves_nothing_to_roam():
    script = play(**KAN, back="5s", left=1).play("E kan 9999m, E win")
    assert script.patterns == {"平胡": 1}
    script = play(S="5555m123p456p678s", W="2478m2379p12479s", draws="8p8p", back="6m", left=2)
    script.play("E discard 8p, S kan 5555m, S discard 6m")
    assert script.referee.over and script.hand.next_dealer() == SOUTH


@pytest.mark.parametrize(("count", "left", "birds"), [(4, 9, "9,3,6,3"), (4, 2, "9,3"), (1, 9, "9")])
def test_birds_come_from_the_front_as_far_as_the_wall_goes(count, left, birds):
    script = play(f"bird-count={count}", E=READY, draws="8s9m3m6p3m", left=left).play("E win")
    assert str(script.hand.happened(Won)[0].win).endswith(f"birds={birds}")


def test_a_match_is_eight_hands():
    assert len(next(play_matches(rule_set("changsha"), [PLAYERS["normal"]] * 4, 9, Random(2)))) == 8


@pytest.mark.parametrize(
    ("hand", "patterns"),
    [
        ("2m (222p) (555p) (888s) (888m) +5m self-draw", {"将将胡": 6}),
        ("2258m258p258s (123s) +5m self-draw", None),
        ("22558m2588p2558s +8s last-tile", None),
        ("22558m2588p2558s +8s last-tile self-draw", {"将将胡": 6, "海底捞月": 6}),
        ("123m456p67s88p [9999m] +8s after-kong last-tile", {"杠上炮": 6}),
        ("123m456p67s88p [9999m] +8s after-kong plain-kong last-tile", {"平胡": 1}),
        ("123m456p67s88p [9999m] +8s after-kong robbed-kong kong-wins=2", {"抢杠胡": 6}),
    ],
)
def test_patterns_that_shut_each_other_out(hand, patterns):
    lines = getattr(score_text(rule_set("changsha"), hand).outcome, "lines", None)
    assert (lines and {line.key: line.worth for line in lines}) == patterns


@pytest.mark.parametrize(
    ("hand", "named"),
    [
        ("123m456p67s11z999m +8s", "1z"),
        ("123m456p67s88p999m 1f +8s", "1f"),
        ("123m456p67s88p999m +8s birds=0", "birds=0"),
        ("1111m258m369p2477s opening", "13 of them"),
        ("1111m258m369p (234s) opening", "13 of them"),
    ],
)
def test_impossible_hands_are_refused(hand, named):
    with pytest.raises(Refusal, match=named):
        score_text(rule_set("changsha"), hand)
