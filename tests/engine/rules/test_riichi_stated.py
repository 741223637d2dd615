"""Riichi wins given with no tiles, and the scorepad that is kept from them."""

import json
from pathlib import Path

import pytest

from engine.records.scorepad import Note, tally
from engine.rules import rule_set, score
from engine.rules.riichi.guide import NICKNAMES
from engine.scoring import Score, Stated
from engine.text import Refusal

RULES = rule_set("riichi")


def test_stating_a_hands_han_and_fu_pays_what_its_tiles_do():
    cases = (Path(__file__).parents[2] / "cases" / "riichi.jsonl").read_text(encoding="utf-8").splitlines()
    wins = [score(RULES, case["hand"]) for case in map(json.loads, cases) if case["expect"].get("win")]
    assert len(wins) > 200
    for verdict in wins:
        stated = Stated(
            [],
            verdict.outcome.value,
            verdict.outcome.fu,
            "yakuman" * any(line.worth >= 13 for line in verdict.outcome.lines),
        )
        assert verdict.rules.score_stated(verdict.win, stated).payments == verdict.outcome.payments


@pytest.mark.parametrize(
    ("text", "han", "gain"),
    [
        ("3 han 40 fu dealer", 3, 7700),
        ("1 han 32 fu", 1, 1300),
        ("6 han tsumo 2 honba sticks=1", 6, 13600),
        ("26 han", 26, 32000),
        ("double yakuman", 26, 64000),
        ("riichi tsumo pinfu dora 2", 5, 8000),
        ("立直 門前清自摸和 平和", 3, 2700),
        ("riichi menzen tsumo 30 fu", 2, 2000),
        ("double riichi chiitoitsu", 4, 6400),
        ("honitsu haku 30 fu", 4, 7700),
        ("honitsu haku open tsumo 30 fu", 3, 4000),
        ("chinitsu honitsu", 6, 12000),
        ("daisangen tsuuiisou toitoi", 26, 64000),
        ("tanyao houtei 40 fu", 2, 2600),
    ],
)
def test_a_value_or_named_yaku_give_the_payment(text, han, gain):
    verdict = score(RULES, text)
    assert (verdict.outcome.value, verdict.outcome.payments[verdict.win.seat]) == (han, gain)


def test_every_nickname_is_read_as_its_yaku():
    for key, names in NICKNAMES.items():
        how = "self-draw" * (key in ("門前清自摸和", "地和", "天和", "海底摸月", "嶺上開花"))
        for name in names.split(","):
            assert (
                key in score(RULES, f"{name} ; 立直 清一色 {how} renhou=mangan kanburi=on").written.patterns
            )


@pytest.mark.parametrize("text", ["0 han", "30 fu dora 3"])
def test_dora_alone_are_no_win(text):
    assert not isinstance(score(RULES, text).outcome, Score)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("3 han", "fu matter"),
        ("2 han 20 fu", "self-drawn pinfu"),
        ("1 han 25 fu", "seven pairs"),
        ("2 han 500 fu", "20 to"),
        ("pinfu 40 fu", "30 fu"),
        ("pinfu open", "closed"),
        ("tanyao ippatsu 30 fu", "needs riichi"),
        ("chiihou", "self-draw"),
        ("tanyao dora=3m 30 fu", "count the dora"),
    ],
)
def test_what_is_missing_or_impossible_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        score(RULES, text)


DRAW = [Note("deposit", 1), Note("draw", numbers=(1,))]


def test_a_recorded_draw_pays_the_ready_and_moves_an_unready_dealer_on():
    after = tally(RULES, DRAW).position
    assert (after.scores, after.passes, after.streak, after.deposits) == (
        (24000, 27000, 24000, 24000),
        1,
        1,
        1,
    )
    assert tally(RULES, [Note("draw", numbers=(0,))]).position.passes == 0


def test_only_the_first_of_two_recorded_winners_takes_honba_and_deposits():
    wins = [Note("win", 3, giver=2, text="5 han"), Note("win", 1, giver=2, text="5 han", shared=True)]
    after = tally(RULES, DRAW + wins).position
    assert (after.scores, after.passes, after.streak, after.deposits) == (
        (24000, 39000, 3700, 33300),
        1,
        2,
        0,
    )


def test_a_false_win_pays_a_mangan_and_the_hand_is_dealt_again():
    after = tally(RULES, [*DRAW, Note("deposit", 3), Note("false-win", 2)]).position
    assert (after.scores, after.passes, after.streak, after.deposits) == (
        (26000, 31000, 16000, 26000),
        1,
        1,
        1,
    )


def test_nagashi_mangan_is_paid_as_a_self_draw_with_no_sticks_and_is_no_win_on_a_pad():
    assert score(RULES, "nagashi mangan streak=2 sticks=1").outcome.payments == (-4000, 8000, -2000, -2000)
    for text, why in [
        ("nagashi mangan preset=ema", "not played"),
        ("nagashi baiman", "write nagashi mangan"),
        (f"{RULES.example} nagashi", "write nagashi mangan"),
    ]:
        with pytest.raises(Refusal, match=why):
            score(RULES, text)
    with pytest.raises(Refusal, match="keeps count of nagashi"):
        tally(RULES, [Note("win", 1, text="nagashi mangan")])
