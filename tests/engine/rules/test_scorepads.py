"""Scorepads, which follow each rule set as a table does. Player 0 deals first."""

import pytest

from engine.records.scorepad import Note, most_points, tally, tally_finals
from engine.rules import RULE_SETS, rule_set
from engine.text import Refusal

DRAW = Note("draw")


def win(player, text, giver=None, shared=False):
    return Note("win", player, giver, text=text, shared=shared)


def pad(game, *notes, **house):
    return tally(rule_set(game, {name.replace("_", "-"): value for name, value in house.items()}), notes)


@pytest.mark.parametrize(
    ("game", "notes", "dealer"),
    [
        ("hong-kong", [win(2, "3", 1)], 1),
        ("hong-kong", [DRAW], 0),
        ("mcr", [win(0, "8")], 1),
        ("mcr", [DRAW], 1),
        ("mcr", [DRAW] * 4, 1),  # the seats have changed
        ("changsha", [win(2, "1", 1)], 2),
        ("changsha", [win(2, "1", 1), win(3, "6", 1, shared=True)], 1),
        ("changsha", [DRAW], 0),
        ("sichuan", [win(2, "1", 1)], 2),
        ("sichuan", [win(2, "1", 1), win(3, "1", 1, shared=True)], 2),
        ("sichuan", [win(2, "1", 1), win(3, "1 fan same-tile", 1, shared=True)], 1),
        ("sichuan", [DRAW], 0),
        ("shanxi-koudian", [win(3, "2", 1)], 3),
        ("shanxi-koudian", [DRAW], 1),
        ("shanxi-traditional", [win(0, "9", 1)], 0),
        ("shanxi-traditional", [win(2, "9", 1)], 1),
        ("shanxi-traditional", [DRAW], 0),
        ("fuzhou", [win(2, "3", 1)], 1),
        ("fuzhou", [DRAW], 0),
    ],
)
def test_who_deals_next(game, notes, dealer):
    assert pad(game, *notes).position.seating[0] == dealer


@pytest.mark.parametrize(
    ("game", "winners", "dealer"), [("hong-kong", (2, 0), 0), ("shanxi-koudian", (0, 3), 3)]
)
def test_a_second_winner_needs_the_house_rule(game, winners, dealer):
    notes = win(winners[0], "3", 1), win(winners[1], "3", 1, shared=True)
    assert pad(game, *notes, multiple_winners="on").position.seating[0] == dealer
    with pytest.raises(Refusal):
        pad(game, *notes)


def test_a_hong_kong_false_win_is_fined_by_the_house_rule_and_costs_a_dealer_the_deal():
    after = pad("hong-kong", Note("false-win", 0), false_win="share")
    assert (after.scores, after.position.seating[0]) == ((-768, 256, 256, 256), 1)
    assert pad("hong-kong", Note("false-win", 2), false_win="total").position.seating[0] == 0
    assert pad("hong-kong", Note("false-win", 0)).scores == after.scores


@pytest.mark.parametrize(("reason", "fine"), [("few-fan", 10), ("no-shape", 20)])
def test_an_mcr_false_win_is_fined_and_play_goes_on_without_its_maker(reason, fine):
    false_win = Note("false-win", 1, text=reason)
    after = pad("mcr", false_win)
    assert (after.scores, after.position.passes) == ((fine, -3 * fine, fine, fine), 0)
    assert len(pad("mcr", false_win, win(2, "8")).hands) == 1
    with pytest.raises(Refusal, match="cannot win"):
        pad("mcr", false_win, win(1, "8"))


def test_a_sichuan_winner_is_out_unless_it_is_blood_river():
    first, second = win(1, "0", 0), win(2, "1", shared=True)
    assert pad("sichuan", first, second).scores == (-4, 1, 6, -3)
    assert pad("sichuan", first, second, blood_river="on").scores == (-4, -2, 9, -3)
    with pytest.raises(Refusal):
        pad("sichuan", first, win(1, "1", shared=True))


def test_a_changsha_opening_win_leaves_the_hand_in_play_unless_it_ends_it():
    after = pad("changsha", win(2, "四喜"))
    assert (after.scores, after.position.seating[0], after.position.passes) == ((-2, -1, 4, -1), 0, 0)
    both = win(3, "四喜"), win(2, "1 point opening", shared=True)
    assert pad("changsha", *both, opening_ends_hand="on").position.seating[0] == 2


def test_a_fuzhou_draw_adds_to_the_streak_that_the_next_win_pays():
    assert pad("fuzhou", DRAW, win(1, "10")).scores == (-12, 32, -10, -10)


RONS = [win(player, "mangan", 0, shared=player > 1) for player in (1, 2, 3)]
FOUR_DEPOSITS = [Note("deposit", player) for player in range(4)]
DOWN_TO_700 = [Note("payment", numbers=(-24300, 24300, 0, 0)), Note("deposit", 0)]
KAN = Note("payment", numbers=(-2, 0, 4, -2))


@pytest.mark.parametrize(
    ("game", "house", "notes", "why"),
    [
        ("riichi", {"preset": "wrc"}, RONS[:2], "only one winner"),
        ("riichi", {}, DOWN_TO_700, "needs 1000 points"),
        ("riichi", {}, [Note("win", 1, liable=2, text="mangan")], "pao needs a yakuman"),
        ("riichi", {"pao": "off"}, [Note("win", 1, liable=2, text="大三元")], "no pao"),
        ("riichi", {"preset": "ema"}, [Note("abort", text="FOUR_WINDS")], "cannot end that way"),
        ("riichi", {"preset": "ema"}, [Note("draw", earners=(1,))], "cannot end that way"),
        ("riichi", {}, [Note("abort", text="FOUR_RIICHI")], "all four deposits"),
        ("riichi", {}, [*FOUR_DEPOSITS, RONS[0]], "four riichi abort"),
        ("riichi", {}, [*FOUR_DEPOSITS, DRAW], "four riichi abort"),
        ("changsha", {}, [win(2, "1"), win(3, "1", shared=True)], "same discard"),
        ("sichuan", {}, [win(1, "1", 0), Note("end"), win(2, "1", shared=True)], "no further winner"),
        ("mcr", {}, [win(1, "9999")], "gains or loses more than"),
        ("hong-kong", {}, [Note("payment", numbers=(9000, -9000, 0, 0))] * 2, "more than 12,288"),
    ],
)
def test_what_the_rules_do_not_allow_is_refused(game, house, notes, why):
    with pytest.raises(Refusal, match=why):
        pad(game, *notes, **house)


def test_three_winners_abort_the_hand_unless_all_are_paid():
    after = pad("riichi", Note("deposit", 1), *RONS).position
    assert (after.scores, after.passes, after.streak, after.deposits) == (
        (25000, 24000, 25000, 25000),
        0,
        1,
        1,
    )
    assert pad("riichi", *RONS, multiple_ron="three").scores == (1000, 33000, 33000, 33000)


def test_under_ema_each_winner_has_the_honba_and_their_own_deposit():
    notes = [Note("draw", numbers=(0, 1, 2, 3)), Note("deposit", 2), Note("deposit", 3), *RONS[:2]]
    assert pad("riichi", *notes, preset="ema").scores == (13400, 39300, 38300, 29000)


def test_pao_costs_what_the_house_rule_says():
    note = Note("win", 1, liable=2, text="大三元 字一色")
    assert pad("riichi", note, pao="own-yakuman").scores == (9000, 89000, -15000, 17000)
    assert pad("riichi", note).scores == (25000, 89000, -39000, 25000)


def test_without_busting_a_deposit_may_go_below_zero():
    assert pad("riichi", *DOWN_TO_700, busting="off").scores[0] == -300


def test_four_riichi_keep_the_dealer_and_leave_the_deposits():
    after = pad("riichi", *FOUR_DEPOSITS, Note("abort", text="FOUR_RIICHI")).position
    assert (after.scores, after.passes, after.streak, after.deposits) == ((24000,) * 4, 0, 1, 4)


def test_a_sichuan_hand_goes_on_through_payments_until_it_is_over():
    after = pad("sichuan", win(1, "1", 0), KAN, win(2, "1", shared=True))
    assert (after.scores, len(after.hands)) == ((-7, 2, 10, -5), 1)
    assert len(pad("sichuan", win(1, "1", 0), Note("end"), KAN).hands) == 2
    three = [win(player, "1", 0, shared=player > 1) for player in (1, 2, 3)]
    assert len(pad("sichuan", *three, KAN).hands) == 2


@pytest.mark.parametrize("game", RULE_SETS)
def test_final_scores_have_a_limit(game):
    rules, most = rule_set(game), most_points(game)
    start = rules.first_position().scores[0]
    assert 1000 <= most <= 400_000
    assert not tally_finals(rules, [start + most, start - most, start, start][: rules.seat_count]).refusal
    assert f"{most:,}" in str(
        tally_finals(rules, [start + most + 1, start - most, start - 1, start][: rules.seat_count]).refusal
    )


def test_the_limit_is_as_documented_and_follows_the_house_rules():
    assert [most_points(game) for game in ("hong-kong", "riichi", "sichuan")] == [12288, 384000, 1000]
    assert most_points("hong-kong", (("limit", "13"),)) == 2304 * 16


@pytest.mark.parametrize(
    ("game", "winner", "giver", "points", "value"),
    [
        ("riichi", 1, 2, "3900", "3 han 30 fu"),
        ("riichi", 0, 2, "１２，０００点", "mangan"),
        ("riichi", 1, None, "2000/4000", "mangan"),
        ("riichi", 1, None, "700-400", "2 han 20 fu"),
        ("riichi", 1, None, "8,000", "mangan"),
        ("riichi", 0, None, "6000オール", "haneman"),
        ("riichi", 2, 1, "64000", "double yakuman"),
        ("hong-kong", 1, 2, "192", "7"),
        ("hong-kong", 1, None, "16 each", "3"),
    ],
)
def test_points_as_they_are_said_aloud_pay_as_their_value_does(game, winner, giver, points, value):
    stays = win(0, "5", 3)  # so that there is a honba
    assert (
        pad(game, stays, win(winner, points, giver)).scores
        == pad(game, stays, win(winner, value, giver)).scores
    )


@pytest.mark.parametrize(
    ("note", "why"),
    [
        (win(1, "4000", 2), "no such win"),
        (win(1, "2000/4000", 2), "no such win"),
        (win(0, "6000"), "the total"),
    ],
)
def test_points_that_fit_no_win_or_two_are_refused(note, why):
    with pytest.raises(Refusal, match=why):
        pad("riichi", note)
