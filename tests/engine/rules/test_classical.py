"""The flow of the fu-counting games, which the scored cases do not reach."""

from dataclasses import replace

import pytest

from engine.notation import read_tiles
from engine.play.actions import DISCARD, WIN
from engine.play.events import Rolled, Shown, Won
from engine.rules import rule_set
from engine.text import Refusal
from engine.tiles import SEAT_LETTERS, Meld, write_tiles
from engine.written.verdict import score_text
from tests.support.walls import Script

# None of these has fu, a claim on an honour, or anything to declare on the deal.
QUIET = {
    "E": "1245m1245p1245s1z",
    "S": "1289m2589p1258s2z",
    "W": "3679m3679p3679s3z",
    "N": "3568m1368p3469s4z",
}
READY = "234m567p345s23s88m"  # waits on 1s and 4s
UNCONNECTED = "147m258p369s1357z"
NINE_LONE = "19m19p19s234z2233m"


def play(rules, house="", streak=0, **tiles):
    position = replace(rule_set(rules).first_position(), streak=streak)
    return Script(rules, dict(rule.split("=") for rule in house.split()), position, **QUIET | tiles)


def why_not(script, seat, verb, tiles=""):
    with pytest.raises(Refusal) as refusal:
        script.referee.find(SEAT_LETTERS.index(seat), verb, read_tiles(tiles))
    return str(refusal.value)


def afterwards(script):
    """Who deals next, and their streak."""
    assert script.referee.over
    position = script.rules.next_position(script.hand)
    return SEAT_LETTERS[position.seating[0]], position.streak


def lay_down(script, seat, sets):
    """Turns standing tiles into called sets, as if earlier turns had been played."""
    mine = script.hand.seats[SEAT_LETTERS.index(seat)]
    for tiles in map(read_tiles, sets.split()):
        mine.give_up(tiles)
        mine.melds.append(Meld(tiles))
    return script


# The wall


@pytest.mark.parametrize(("rules", "left", "throws"), [("ningbo", 69, 1), ("classical", 77, 2)])
def test_fourteen_tiles_are_dead_and_dice_are_thrown(rules, left, throws):
    hand = play(rules).hand
    assert (hand.wall.left, len(hand.happened(Rolled)), hand.seats[0].score) == (left, throws, 2000)


def test_the_dealers_throw_picks_who_throws_next():
    assert [roll.seat for roll in play("classical", dice=(3, 4)).hand.happened(Rolled)] == [0, 2]


def test_flowers_are_replaced_from_the_front_and_spoil_no_heavenly_hand():
    script = play("classical", E="234m567p345s23s8m1f", draws="8m2f4s", back="7z").play("E win")
    assert write_tiles(script.hand.seats[0].flowers) == "12f"
    assert script.patterns == {"天和": 1000}


def test_a_flower_with_no_replacement_draws_the_hand():
    script = play("classical", draws="7z1f", left=1).play("E discard 7z")
    assert script.referee.over and script.hand.payments == (0, 0, 0, 0)


def test_the_last_discard_can_only_be_won_on():
    script = play("classical", S="77z", W=READY, N="", draws="7z", left=0)
    assert script.play("E discard 7z").referee.over
    script = play("classical", W=READY, draws="7z7z4s", S="4s", N="", left=1)
    assert "河底撈魚" in script.play("E discard 7z, S discard 4s, W win").patterns


def test_only_the_nearest_of_two_winners_wins():
    script = play("wufantou", S="", W=READY, N="678m111p789s56s55z", draws="4s")
    assert script.play("E discard 4s, N win, W win").hand.winners == [2]


def test_an_added_kan_can_be_robbed_and_a_concealed_one_cannot():
    tiles = {"S": "44s1z", "W": "234m567p789s35s88m", "N": "", "draws": "7z7z7z6z4s"}
    script = play("ningbo", **tiles).pass_all().play("E discard 4s, W pass, S pon 44s, S discard 1z")
    script.play("W discard 7z, N discard 7z, E discard 6z, S kan 4s, W win")
    assert script.patterns == {"嵌張": 2, "金雞奪食": 4}
    script = play("ningbo", **tiles | {"E": "4444s", "S": "", "draws": "7z"}).pass_all().play("E kan 4444s")
    assert script.referee.waiting == [0]


def test_two_kans_in_a_turn_are_a_limit_hand_even_with_a_flower_between():
    tiles = {"E": "5555z666z234m78m9s", "draws": "9s6z", "back": "1f9m"}
    script = play("classical", **tiles).play("E kan 5555z, E kan 6666z, E win")
    assert script.patterns == {"槓上槓": 1000}


# The opening


def test_nine_lone_terminals_void_the_hand_before_the_dealer_draws():
    script = play("ningbo", streak=2, S=NINE_LONE, N="")
    assert script.legal("S") == ["redeal", "pass"] and script.referee.ask.secret
    assert len(script.hand.seats[0].standing) == 13 and script.referee.view(None).left == 70
    script.play("S redeal").pass_all()
    assert afterwards(script) == ("E", 2) and script.hand.payments == (0, 0, 0, 0)
    assert [shown.seat for shown in script.hand.happened(Shown)] == [1]


@pytest.mark.parametrize(
    ("rules", "house", "tiles", "offered"),
    [
        ("wufantou", "", NINE_LONE, True),
        ("wufantou", "", "19m19p19s2344z223m", False),
        ("wufantou", "nine-terminals=off", NINE_LONE, False),
        ("classical", "", NINE_LONE, False),
        ("cantonese-old", "nine-terminals=on", NINE_LONE, True),
    ],
)
def test_a_redeal_needs_its_house_rule_and_nine_unpaired_kinds(rules, house, tiles, offered):
    assert ("redeal" in play(rules, house, S=tiles).legal("S")) == offered


def test_a_declined_redeal_is_played():
    script = play("ningbo", S=NINE_LONE).play("S pass")
    assert script.referee.waiting == [0] and len(script.hand.seats[0].standing) == 14


def test_ningbos_dealt_win_beats_a_redeal_and_goes_to_the_first_seat():
    script = play("ningbo", S=NINE_LONE, W=UNCONNECTED, N="369m147p258s1467z")
    script.play("S redeal, N win, W win")
    assert script.patterns == {"十三不搭": 200} and script.hand.payments == (-400, -200, 800, -200)


@pytest.mark.parametrize(("rules", "worth"), [("wufantou", 300), ("twenty-two", 300), ("cantonese-old", 6)])
def test_thirteen_unconnected_wins_on_a_first_draw(rules, worth):
    assert play(rules, S=UNCONNECTED, draws="6z7z").play("E discard 6z, S win").patterns == {
        "十三不搭": worth
    }
    assert play(rules, E=UNCONNECTED, draws="7z").play("E win").patterns == {"十三不搭": worth}


def test_thirteen_unconnected_does_not_win_on_a_discard_after_a_call_or_in_other_games():
    assert "win" not in play("wufantou", S=UNCONNECTED, draws="7z6z").play("E discard 7z").legal("S")
    script = play("wufantou", S="66z2z", W=UNCONNECTED, N="", draws="6z7z")
    script.play("E discard 6z, S pon 66z, S discard 2z").pass_all()
    assert "discard 7z" in script.legal("W") and "win" not in script.legal("W")
    assert "win" not in play("classical", E=UNCONNECTED, draws="7z").legal("E")


# The original call


def test_an_original_call_locks_the_hand_and_doubles_its_win():
    script = play("classical", E="555z567p345s23s88m", draws="7z6z6z6z5z1s").play("E ready 7z")
    script.play("S discard 6z, W discard 6z, N discard 6z")
    assert script.legal("E") == ["discard 5z"]
    assert "original call" in why_not(script, "E", DISCARD, "8m")
    assert script.play("E discard 5z, S discard 1s, E win").patterns["起叫"] == 1


def test_only_a_closed_hands_first_discard_can_be_an_original_call():
    script = play("classical", E=READY, draws="7z6z6z6z7z")
    assert [move for move in script.legal("E") if "ready" in move] == ["ready 7z"]
    script.play("E discard 7z, S discard 6z, W discard 6z, N discard 6z")
    assert "discard 7z" in script.legal("E") and "ready 7z" not in script.legal("E")
    script = play("classical", S="234m567p23s88m77z2z", W=READY, N="", draws="7z6z")
    script.play("E discard 7z, S pon 77z")
    assert "ready 2z" not in script.legal("S")
    assert "ready 6z" in script.play("S discard 2z").pass_all().legal("W")


# The settlement


def test_losers_are_scored_shown_and_settled():
    script = play("ningbo", S=READY, W="2459m1368p6s7777z", draws="6z4s").play("E discard 6z, S win")
    shown = {shown.seat: shown.score.value for shown in script.hand.happened(Shown)}
    assert shown == {0: 0, 2: 16, 3: 0}
    assert script.hand.payments == (-24 - 32, 48, -12 + 32 + 16, -12 - 16)


def test_losers_keep_their_tiles_hidden_where_they_do_not_settle():
    script = play("ningbo", "losers-settle=off", S=READY, W="777z", draws="6z4s").pass_all()
    script.play("E discard 6z, S win")
    assert script.hand.payments == (-24, 48, -12, -12) and not script.hand.happened(Shown)


def deal_into_a_flush(rules, house="", moves="E discard 4s", **tiles):
    """North, who has called three sets of bamboo, wins on the 4. South holds a triplet of dragons."""
    tiles = {"S": "777z2589m2589p23z", "W": "3679m3679p23456z", "N": "123567678s2399s", "draws": "6z"} | tiles
    script = lay_down(play(rules, house, **tiles), "N", "123s 567s 678s").play(moves + ", N win")
    return script.hand


@pytest.mark.parametrize("rules", ["ningbo", "wufantou", "classical", "cantonese-old"])
def test_dealing_into_a_plain_flush_pays_for_everyone_and_stops_the_settlement(rules):
    hand = deal_into_a_flush(rules)
    assert hand.payments[0] == -hand.payments[3] and hand.payments[1:3] == (0, 0)
    assert not hand.happened(Shown)


@pytest.mark.parametrize(
    ("house", "play", "liable"),
    [
        ("liability=off", {}, False),
        ("", {"E": "1112234455889s", "draws": "9s"}, False),
        ("", {"E": "1112234455889s", "draws": "1z"}, True),
        ("liability=fresh", {"draws": "6z4s", "moves": "E discard 4s, N pass, S discard 4s"}, False),
        ("liability=on", {"draws": "6z4s", "moves": "E discard 4s, N pass, S discard 4s"}, True),
    ],
)
def test_the_excuses_for_liability(house, play, liable):
    assert (deal_into_a_flush("classical", house, **play).payments[2] == 0) == liable


DRAGONS = ("77z23488m555666z", "555z 666z", "7z")
WINDS = ("234m1z222333444z", "222z 333z 444z", "1z")


@pytest.mark.parametrize(
    ("rules", "hand", "liable"),
    [
        *(
            (rules, hand, True)
            for rules in ("ningbo", "classical", "cantonese-old")
            for hand in (DRAGONS, WINDS)
        ),
        ("classical", ("77z23488m555666z", "555z", "7z"), False),
        ("classical", ("234m1z222333444z", "222z 333z", "1z"), False),
        ("ningbo", ("234m4z111222333z", "111z 222z 333z", "4z"), False),  # North's wind is only the pair
        ("japanese-classical", DRAGONS, False),
    ],
)
def test_dealing_in_the_last_dragon_or_wind_pays_for_everyone(rules, hand, liable):
    north, called, tile = hand
    others = {"E": "1245m1245p12457s", "S": "1269m2589p12589s", "W": "3679m3679p36789s"}
    script = lay_down(
        play(rules, "discarder-pays-all=off" * ("japanese" in rules), **others, N=north, draws=tile),
        "N",
        called,
    )
    payments = script.play(f"E discard {tile}, N win").hand.payments
    assert (payments == (-payments[3], 0, 0, payments[3])) == liable


def test_an_original_call_excuses_later_discards_but_not_its_own():
    east = "123m456m123p78p11z"
    assert deal_into_a_flush("classical", E=east, draws="4s", moves="E ready 4s").payments[2] == 0
    moves = "E ready 6z, S discard 5z, W discard 5z, N discard 5z, E discard 4s"
    assert deal_into_a_flush("classical", E=east, draws="6z5z5z5z4s", moves=moves).payments[2] < 0


# The dealer


@pytest.mark.parametrize(
    ("rules", "house", "after_a_draw"),
    [
        ("ningbo", "", ("S", 0)),
        ("ningbo", "draw-keeps-deal=on", ("E", 3)),
        ("classical", "", ("E", 3)),
        ("japanese-classical", "", ("S", 0)),
        ("cantonese-old", "", ("E", 4)),
        ("cantonese-old", "draw-keeps-deal=off", ("S", 0)),
    ],
)
def test_who_deals_next_and_their_streak(rules, house, after_a_draw):
    assert afterwards(play(rules, house, 3, E=READY, draws="4s").play("E win")) == ("E", 4)
    assert afterwards(play(rules, house, 3, S=READY, draws="7z4s").play("E discard 7z, S win")) == ("S", 0)
    assert afterwards(play(rules, house, 3, draws="7z", left=0).play("E discard 7z")) == after_a_draw


@pytest.mark.parametrize(("streak", "value"), [(11, 120), (12, 1000)])
def test_the_dealers_thirteenth_win_is_a_limit_hand(streak, value):
    script = play("classical", streak=streak, E="234m567p345s23s88m", draws="7z4s")
    (won,) = script.play("E ready 7z, S discard 4s, E win").hand.happened(Won)
    assert won.score.value == value


@pytest.mark.parametrize(("house", "owed"), [("", 3500), ("streak-step=0", 2000), ("streak-step=1", 5000)])
def test_a_cantonese_streak_raises_the_stake(house, owed):
    script = play("cantonese-old", house, 3, E=READY, draws="4s").play("E win")
    assert script.hand.payments == (3 * owed, -owed, -owed, -owed)


# Japanese bans


def test_a_japanese_hand_cannot_win_on_its_own_discard_but_can_on_its_other_wait():
    script = play("japanese-classical", E=READY, draws="4s4s1s", W="", N="")
    script.play("E discard 4s, S discard 4s")
    assert "you have discarded 4 of Bamboo yourself" in why_not(script, "E", WIN.verb)
    assert script.play("W discard 1s, E win").hand.winners == [0]


@pytest.mark.parametrize(("rules", "banned"), [("japanese-classical", True), ("classical", False)])
def test_a_passed_win_bans_that_kind_until_the_next_discard(rules, banned):
    script = play(rules, E=READY, S="1s", W="1s", N="", draws="7z6z6z6z7z1s")
    script.play("E discard 7z, S discard 1s, E pass, W discard 1s")
    assert ("win" not in script.legal("E")) == banned
    assert script.play("N discard 6z, E discard 7z, S discard 1s, E win").hand.winners == [0]


def test_a_japanese_self_draw_is_never_banned():
    script = play("japanese-classical", E=READY, draws="4s6z6z6z4s", N="")
    script.play("E discard 4s, S discard 6z, W discard 6z, N discard 6z, E win")
    assert script.hand.winners == [0]


# Written hands


@pytest.mark.parametrize(
    ("rules", "hand", "value"),
    [
        ("shanghai-classical", "223344m556677p8s +8s self-draw", 100),  # the sets come to only 48
        ("shanghai-classical", "223344m556677m8m +8m", 480),
        ("ningbo", "1133m5577p2288s1z +1z seven-pairs=on first-turn from=E limit=300", 150),
        ("ningbo", "1m456p789p [2222m] (789s) +1m", 28),
        ("ningbo", "13m99p (2222p) (456s) (789s) +2m robbed-kong", 24),
        ("ningbo", "2345m (5555p) (456s) (789s) +2m", 18),  # 5m would have won too
        ("ningbo", "2345m (555m) (456s) (789s) +2m", 14),  # but here it holds every 5m
        ("twenty-two", "23m567p345s99s (678m) +4m rounding=up", 30),
        ("classical", "111z333z444z22z55z loser round=S", 30 * 4),
        ("classical", "222m444p666s888s1z loser", 32),
    ],
)
def test_the_corners_of_the_count(rules, hand, value):
    assert score_text(rule_set(rules), hand).outcome.value == value


@pytest.mark.parametrize(
    "words", ["loser", "dealt", "losers=S:4", "losers=E:-4", "losers=E:1,E:2", "losers=4"]
)
def test_words_that_cannot_be_true_are_refused(words):
    with pytest.raises(Refusal, match=words.split("=")[0]):
        score_text(rule_set("ningbo"), f"{READY} +4s {words}")
