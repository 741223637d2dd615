"""What every rule set makes of a written hand's counted flowers and robbed kan."""

from dataclasses import replace
from itertools import combinations

import pytest

from engine.rules import RULE_SETS, rule_set
from engine.text import Refusal
from engine.tiles import COMPASS, FLOWERS
from engine.written.judging import unlike_flowers
from engine.written.verdict import score_text

WITH_FLOWERS = [
    rules
    for rules in (rule_set(each) for each in RULE_SETS)
    for rules in [rules.with_house({"flowers": "on"}) if rules.values.get("flowers") == "off" else rules]
    if FLOWERS[0] in rules.tile_set
]


@pytest.mark.parametrize("rules", WITH_FLOWERS, ids=lambda rules: rules.id)
def test_a_few_choices_of_flowers_give_every_value_that_any_choice_does(rules):
    won = score_text(rules, rules.example).win

    def values(seat, choices):
        scores = [rules.score(replace(won, seat=seat, source=None, flowers=some)) for some in choices]
        return {getattr(score, "value", None) for score in scores}

    for seat in COMPASS:
        for count in range(1, 9):
            few = unlike_flowers(count, seat)
            assert len(few) <= 5 and values(seat, few) == values(seat, combinations(FLOWERS, count))


@pytest.mark.parametrize("rules_id", RULE_SETS)
@pytest.mark.parametrize("rest", ["345s 567p", "(345s) 567p"])
def test_nobody_robs_a_kan_of_a_tile_that_they_hold(rules_id, rest):
    rules = rule_set(rules_id)
    with pytest.raises(Refusal, match="all four 4s"):
        score_text(rules, f"23s 789p 22p {rest} {'123p' * (rules.hand_size > 13)} +4s robbed-kong")


@pytest.mark.parametrize(
    ("rules_id", "hand", "kind"),
    [
        ("riichi", "34m406m567p789p22p +5m", "5m"),
        ("riichi", "34m456m567p789p22p +0m", "5m"),
        ("hong-kong", "19m19p19s1234567z +1z", "1z"),
    ],
)
def test_a_red_five_or_an_orphan_is_a_copy_too(rules_id, hand, kind):
    with pytest.raises(Refusal, match=f"all four {kind}"):
        score_text(rule_set(rules_id), f"{hand} robbed-kong")


@pytest.mark.parametrize(
    ("rules_id", "hand"),
    [("fuzhou", "23m359m123567789p22s +4m gold=9m"), ("hong-kong", "19m19p19s2234567z +1z")],
)
def test_a_gold_that_stands_for_the_tile_is_no_copy_and_orphans_may_rob(rules_id, hand):
    assert score_text(rule_set(rules_id), f"{hand} robbed-kong").outcome.value > 0


@pytest.mark.parametrize("dora", ["dora=11111m", "dora=111m ura=11m", "dora-tile=11111m"])
def test_no_tile_is_turned_more_often_than_the_set_has_it(dora):
    rules, hand = rule_set("riichi"), "234m067p34588s67s +8s riichi"
    assert score_text(rules, f"{hand} dora=1111m9p").outcome.value == 8
    with pytest.raises(Refusal, match="5 copies of 1m"):
        score_text(rules, f"{hand} {dora}")
