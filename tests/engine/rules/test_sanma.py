"""What the lock step with riichienv does not reach: house rules, results, and hands without tiles."""

from dataclasses import replace
from random import Random

import pytest

from engine.players import PLAYERS
from engine.records.scorepad import Note, new_hand, tally
from engine.rules import rule_set
from engine.rules.sanma.play import SET_NORTH_ASIDE
from engine.text import Refusal
from engine.written.verdict import score_text
from tests.support import sanma_hands
from tests.support.walls import Script

RULES = rule_set("sanma")


def test_made_up_wins_score_as_in_jansou_and_riichienv():
    wins, differences = sanma_hands.compare(300)
    assert wins > 250 and differences == {"jansou": [], "riichienv": []}


@pytest.mark.parametrize(
    ("text", "payments"),
    [
        ("1 han 30 fu self-draw tsumo-loss=off", (-700, 1200, -500)),
        ("mangan self-draw streak=2", (-4200, 6400, -2200)),
        ("nagashi mangan", (-4000, 6000, -2000)),
        ("立直 平和 kita=3", (-8000, 8000, 0)),
        ("riichi pinfu 3 kita", (-8000, 8000, 0)),
        ("riichi pinfu 3 nukidora", (-8000, 8000, 0)),
        ("リーチ ピンフ 抜きドラ3", (-8000, 8000, 0)),
        ("234067p234s55s78s +6s 立直 拔北1", (-8000, 8000, 0)),
    ],
)
def test_wins_are_read_as_players_write_them(text, payments):
    assert score_text(RULES, text).outcome.payments == payments


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("riichi pinfu kita=5", "5 copies of 4z"),
        ("234567p234s55s78s +6s dora=5m", "without 5m"),
    ],
)
def test_what_cannot_be_so_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        score_text(RULES, text)


@pytest.mark.parametrize(
    ("preset", "points"), [("tenhou", [45000, -5000, -40000]), ("mahjong-soul", [30000, 0, -30000])]
)
def test_the_result_has_each_presets_uma_and_oka(preset, points):
    rules = rule_set("sanma", {"preset": preset})
    assert rules.conclude(replace(rules.first_position(), scores=(50000, 35000, 20000))).points == points


def test_eight_replacements_leave_the_indicators_alone():
    script = Script("sanma", E="1111m9999m1111p4z", draws="4z", back="44z999p9p1s2s")
    script.play("E kita 4z, " * 4 + "E kan 1111m, E kan 9999m, E kan 1111p, E kan 9999p")
    assert script.hand.wall.left == 54 - 8 and script.hand.indicators == 5
    assert not script.referee.over


def test_a_north_cannot_be_set_aside_after_a_pon():
    script = Script("sanma", E="1z", S="114z").play("E discard 1z, S pon 11z")
    assert "discard 4z" in script.legal("S") and "kita 4z" not in script.legal("S")


@pytest.mark.parametrize("level", ["normal", "strong"])
@pytest.mark.parametrize(
    ("hand", "sets_aside"),
    [("147p258s19m12344z", True), ("123456789p23s44z", False), ("19m19p19s1234567z", False)],
)
def test_a_computer_sets_a_north_aside_unless_its_ready_hand_needs_it(level, hand, sets_aside):
    decision = Script("sanma", E=hand, draws="7s").referee.decision(0)
    assert (PLAYERS[level](RULES, decision, Random(1)) == SET_NORTH_ASIDE) == sets_aside


def test_a_scorepad_has_three_deposits_two_aborts_and_a_draw_of_2000():
    notes = [*(Note("deposit", player) for player in range(3)), Note("draw", numbers=(0,))]
    assert tally(RULES, notes).scores == (36000, 33000, 33000)
    assert list(new_hand(RULES, RULES.first_position()).aborts) == ["NINE_TERMINALS", "FOUR_KANS"]
