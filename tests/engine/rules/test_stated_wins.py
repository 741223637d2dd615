"""Wins given by their value or their patterns, in Hong Kong, Chinese Official and the regional games."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from engine.rules import rule_set, score
from engine.rules.hong_kong.patterns import LIABLE
from engine.rules.void_suit import WITH_KANS
from engine.scoring import Score, Stated
from engine.text import Refusal

GAMES = ("hong-kong", "mcr", "changsha", "sichuan", "shanxi-koudian", "shanxi-traditional", "fuzhou")


def wins_in_cases(game):
    for line in (Path(__file__).parents[2] / f"cases/{game}.jsonl").read_text(encoding="utf-8").splitlines():
        if (case := json.loads(line)).get("expect", {}).get("win"):
            yield score(rule_set(game), case["hand"])


def tiles_decide_who_pays(verdict):
    win, rules = verdict.win, verdict.rules
    if rules.id == "hong-kong":
        return win[LIABLE] is not None or (rules.payment == "half" and len(win.melds) >= 3)
    return win[WITH_KANS] or (rules.id == "shanxi-traditional" and any(meld.is_kan for meld in win.melds))


@pytest.mark.parametrize("game", GAMES)
def test_stating_a_hands_value_pays_as_its_tiles_do(game):
    verdicts = [verdict for verdict in wins_in_cases(game) if not tiles_decide_who_pays(verdict)]
    assert len(verdicts) > 10
    for verdict in verdicts:
        bare = replace(verdict.win, held=(), tile=None, melds=(), flowers=())
        stated = verdict.rules.score_stated(bare, Stated([], verdict.outcome.value, None))
        assert stated.payments == verdict.outcome.payments, str(verdict.written)


@pytest.mark.parametrize("game", GAMES)
def test_naming_a_hands_patterns_pays_as_its_tiles_do(game):
    for verdict in wins_in_cases(game):
        if tiles_decide_who_pays(verdict):
            continue
        played = {pattern.key: pattern for pattern in verdict.rules.patterns}
        named = [
            (played[line.key], line.worth // (played[line.key].worth or 1) - (line.key == "豪华七小对") or 1)
            for line in verdict.outcome.lines
        ]
        bare = replace(verdict.win, held=(), tile=None, melds=(), flowers=())
        stated = verdict.rules.score_stated(bare, Stated(named, None, None))
        assert stated.payments == verdict.outcome.payments, str(verdict.written)


@pytest.mark.parametrize(
    ("game", "text", "value", "payments"),
    [
        ("hong-kong", "7番", 7, (-192, 192, 0, 0)),
        ("hong-kong", "15 faan payment=half", 10, (-256, 512, -128, -128)),
        ("hong-kong", "混一色 對對糊 自摸", 7, (-96, 288, -96, -96)),
        ("hong-kong", "half flush, all pungs, tsumo", 7, (-96, 288, -96, -96)),
        ("hong-kong", "混一色 自摸 self-draw", 4, (-32, 96, -32, -32)),
        ("hong-kong", "小三元 紅中 發財", 5, (-96, 96, 0, 0)),
        ("hong-kong", "3 faan self-draw liable=W", 3, (0, 48, -48, 0)),
        ("hong-kong", "花糊 min-faan=5", 3, (-16, 48, -16, -16)),
        ("mcr", "12 fan", 12, (-20, 36, -8, -8)),
        ("mcr", "七对 不求人 自摸 花牌 2", 27, (-35, 105, -35, -35)),
        ("mcr", "碰碰和 last-copy", 10, (-18, 34, -8, -8)),
        ("changsha", "清一色 碰碰胡 birds=2", 12, (-28, 28, 0, 0)),
        ("changsha", "四喜 缺一色", 2, (-4, 8, -2, -2)),
        ("changsha", "平胡 last-tile", 6, (-7, 7, 0, 0)),
        ("sichuan", "5 fan self-draw out=W", 3, (-9, 18, 0, -9)),
        ("sichuan", "金钩钓", 2, (-4, 4, 0, 0)),
        ("sichuan", "平和 after-kong self-draw", 2, (-5, 15, -5, -5)),
        ("shanxi-koudian", "七对 清一色 自摸", 16, (-16, 48, -16, -16)),
        ("shanxi-traditional", "七对 点数 9 from=W", 29, (0, 87, -87, 0)),
        ("shanxi-traditional", "9 points from=W open-kongs=S2m", 9, (0, 33, -33, 0)),
        ("fuzhou", "花 3 暗杠 自摸 streak=2", 10, (-14, 34, -10, -10)),
        ("fuzhou", "金雀 平胡", 70, (-70, 210, -70, -70)),
        ("fuzhou", "花 extra-hands=on", 17, (-17, 51, -17, -17)),
        ("fuzhou", "抢金 discard-pays=discarder", 30, (-30, 90, -30, -30)),
    ],
)
def test_a_stated_win_is_paid(game, text, value, payments):
    outcome = score(rule_set(game), text).outcome
    assert (outcome.value, outcome.payments) == (value, payments)


@pytest.mark.parametrize(
    ("game", "text", "why"),
    [
        ("hong-kong", "2 faan", "needs 3"),
        ("hong-kong", "平糊 自摸 無花 flowers-count=off", "without flowers"),
        ("mcr", "碰碰和 花牌 2", "without flowers"),
        ("changsha", "将将胡", "only by self-draw"),
        ("shanxi-traditional", "24 points", "only by self-draw"),
        ("fuzhou", "4 points gold-discarded", "only a self-draw"),
    ],
)
def test_a_stated_hand_that_does_not_win_says_why(game, text, why):
    outcome = score(rule_set(game), text).outcome
    assert not isinstance(outcome, Score) and why in str(outcome)


@pytest.mark.parametrize(
    ("game", "text", "why"),
    [
        *((game, "6 points 30 fu", "no fu") for game in GAMES),
        ("hong-kong", "混一色 清一色", "no hand has both"),
        ("hong-kong", "三元牌 4", "at most 3"),
        ("hong-kong", "5 faan flower-win", "seven flowers"),
        ("hong-kong", "5 faan self-draw liable=S", "own seat"),
        ("mcr", "不求人 清龙", "add self-draw"),
        ("mcr", "全求人 自摸", "cannot be self-drawn"),
        ("changsha", "7 points", "no win is worth 7"),
        ("changsha", "四喜 清一色", "paid apart"),
        ("sichuan", "1 fan from=W out=W", "not out"),
        ("shanxi-koudian", "2 points self-draw", "4 points or more"),
        ("shanxi-traditional", "七对", "winning tile's points"),
        ("shanxi-traditional", "15 points", "no win is worth 15"),
        ("fuzhou", "金雀 3", "counts once"),
        ("fuzhou", "0 points", "no win is worth 0"),
    ],
)
def test_what_cannot_be_so_is_refused(game, text, why):
    with pytest.raises(Refusal, match=why):
        score(rule_set(game), text)


@pytest.mark.parametrize("game", GAMES)
def test_every_nickname_is_of_a_declared_pattern(game):
    rules = rule_set(game)
    assert set(rules.nicknames) <= {pattern.key for pattern in rules.declared_patterns}
