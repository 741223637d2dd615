"""Wins without tiles, and the scorepad, in the fu-counting games, Cantonese new style and Zung Jung."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from engine.records.scorepad import Note, tally
from engine.rules import rule_set, score
from engine.scoring import Score, Stated
from engine.text import Refusal

FU_GAMES = [
    "ningbo",
    "wufantou",
    "twenty-two",
    "classical",
    "shanghai-classical",
    "japanese-classical",
    "cantonese-old",
]
GAMES = [*FU_GAMES, "cantonese-new", "zung-jung"]


def wins(rules_id):
    """The case file's wins in which no tile decides who pays."""
    for line in (Path(__file__).parents[2] / "cases" / f"{rules_id}.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        if case.get("expect", {}).get("win"):
            verdict = score(rule_set(rules_id), case["hand"])
            if not (rules_id in FU_GAMES and verdict.rules.is_liable(verdict.outcome.reading)):
                yield verdict


@pytest.mark.parametrize("rules_id", GAMES)
def test_a_stated_value_or_list_of_patterns_pays_as_the_tiles_do(rules_id):
    verdicts = list(wins(rules_id))
    assert verdicts
    for verdict in verdicts:
        rules, won = verdict.rules, verdict.outcome
        words = {word: value for word, value in verdict.win.words.items() if word.name != "dealt"}
        bare = replace(verdict.win, held=(), tile=None, melds=(), flowers=(), words=words)
        played = {pattern.key: pattern for pattern in rules.patterns}
        named = [(played[line.key], line.worth // (played[line.key].worth or 1) or 1) for line in won.lines]
        for stated in (Stated([], won.value, None), Stated(named, None, won.fu)):
            assert rules.score_stated(bare, stated).payments == won.payments, (str(verdict.win), stated.value)


@pytest.mark.parametrize(
    ("rules", "text", "value", "payments"),
    [
        ("ningbo", "10 points losers=E:4,W:64,N:0", 10, (-132, 40, 174, -82)),
        ("ningbo", "地和 from=E", 100, (-200, 400, -100, -100)),
        ("ningbo", "999 points", 200, (-400, 800, -200, -200)),
        ("wufantou", "大三元 混一色 seat=E", 300, (1800, -600, -600, -600)),
        ("twenty-two", "0 doubles 20 fu", 22, (-44, 88, -22, -22)),
        ("classical", "2 doubles 32 fu", 128, (-256, 512, -128, -128)),
        ("classical", "混一色 三元刻 三元刻 30 fu 海底撈月", 480, (-960, 1920, -480, -480)),
        ("classical", "起叫 tsumo 24 fu", 96, (-192, 384, -96, -96)),
        ("shanghai-classical", "七對子 混一色 自摸", 100, (-200, 400, -100, -100)),
        ("japanese-classical", "1 han 32 fu from=W", 80, (0, 320, -320, 0)),
        ("cantonese-old", "3 fan 30 fu from=W", 90, (-90, 225, -90, -45)),
        ("cantonese-old", "七對子 tsumo", 200, (-400, 800, -200, -200)),
        ("cantonese-old", "平和 自摸 self-draw 22 fu seat=E streak=1", 44, (330, -110, -110, -110)),
        ("cantonese-new", "4 faan self-draw", 4, (-24, 72, -24, -24)),
        ("cantonese-new", "平糊 門前清 自摸", 4, (-24, 72, -24, -24)),
        ("cantonese-new", "小三元 三元牌 三元牌 limit=4", 4, (-70, 70, 0, 0)),
        ("cantonese-new", "一條龍", 3, (-60, 60, 0, 0)),
        ("classical", "一筒撈月", 1000, (-2000, 4000, -1000, -1000)),
        ("zung-jung", "70 points liable=W", 70, (-25, 210, -160, -25)),
        ("zung-jung", "字一色 大四喜 對對和 self-draw", 400, (-400, 1200, -400, -400)),
        ("zung-jung", "350 points self-draw", 320, (-320, 960, -320, -320)),
        ("zung-jung", "all sequences, two identical sequences", 15, (-15, 45, -15, -15)),
        ("zung-jung", "雞和", 1, (-1, 3, -1, -1)),
    ],
)
def test_a_win_without_tiles_is_paid(rules, text, value, payments):
    won = score(rule_set(rules), text).outcome
    assert (won.value, won.payments, won.reading) == (value, payments, None)


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ("cantonese-old", "0 fan 30 fu"),
        ("cantonese-old", "40 points min-fan=3"),
        ("cantonese-new", "2 faan min-faan=3"),
        ("zung-jung", "雞和 min-points=5"),
        ("zung-jung", "1 point min-points=5"),
    ],
)
def test_a_stated_win_must_reach_the_minimum(rules, text):
    assert not isinstance(score(rule_set(rules), text).outcome, Score)


@pytest.mark.parametrize(
    ("rules", "text", "reason"),
    [
        ("classical", "混一色", "fu are needed"),
        ("cantonese-old", "混一色", "fu are needed"),
        ("classical", "3 doubles", "add the fu"),
        ("classical", "1 double 12 fu", "at least 20 fu"),
        ("classical", "64 points 32 fu", "64 doubles"),
        ("classical", "32 points loser", "13 tiles"),
        ("cantonese-new", "3 faan 30 fu", "no fu"),
        ("cantonese-new", "不求人", "self-draw"),
        ("zung-jung", "混一色 清一色", "both"),
        ("zung-jung", "0 points", "1 point"),
    ],
)
def test_what_is_missing_or_impossible_is_refused(rules, text, reason):
    with pytest.raises(Refusal, match=reason):
        score(rule_set(rules), text)


@pytest.mark.parametrize(
    ("rules_id", "after_a_dealers_win", "after_a_draw"),
    [
        *(
            (rules_id, (0, 1), (1, 0))
            for rules_id in ("ningbo", "wufantou", "twenty-two", "japanese-classical")
        ),
        *((rules_id, (0, 1), (0, 0)) for rules_id in ("classical", "shanghai-classical")),
        *((rules_id, (0, 1), (0, 1)) for rules_id in ("cantonese-old", "cantonese-new")),
        ("zung-jung", (1, 0), (1, 0)),
    ],
)
def test_the_scorepad_follows_the_dealer_and_their_streak(rules_id, after_a_dealers_win, after_a_draw):
    def after(*notes):
        position = tally(rule_set(rules_id), notes).position
        return position.seating[0], position.streak

    assert after(Note("win", 0, text="40")) == after_a_dealers_win
    assert after(Note("win", 2, giver=0, text="40")) == (1, 0)
    assert after(Note("draw")) == after_a_draw


def test_the_scorepad_raises_a_cantonese_dealers_stake():
    notes = [Note("draw"), Note("win", 0, text="2 fan 20 fu")]
    assert tally(rule_set("cantonese-old"), notes).scores == (2300, 1900, 1900, 1900)


def test_the_scorepad_settles_the_losers():
    notes = [Note("win", 1, giver=2, text="10 points losers=E:4,W:64")]
    assert tally(rule_set("ningbo"), notes).scores == (1868, 2040, 2174, 1918)


def test_the_dealer_stays_as_the_second_of_two_winners():
    notes = [Note("win", 3, giver=2, text="1"), Note("win", 0, giver=2, text="2", shared=True)]
    pad = tally(rule_set("cantonese-new", {"multiple-winners": "on"}), notes)
    assert (pad.scores, pad.position.seating[0]) == ((50, 0, -90, 40), 0)
