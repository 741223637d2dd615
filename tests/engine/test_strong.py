"""The strong player's weights, the yardstick that measures it, and the short cuts that make it quick."""

import json
from random import Random

import pytest

from engine.notation import read_tiles
from engine.play.actions import WIN
from engine.players import PLAYERS
from engine.players.danger import opponents
from engine.players.duplicate import Lead, lead_in, lead_on_wall, numbered_deal, rotations
from engine.players.layout import Layout, counter, three_apart, two_sided_waits
from engine.players.models import GENERAL, WEIGHTS, Net, models_for
from engine.players.selfplay import play_hand
from engine.players.strong import Judge
from engine.rules import RULE_SETS, rule_set
from engine.rules.riichi.patterns import Sketch, sketch
from engine.scoring import readings
from engine.shapes.shape import as_bits
from engine.tiles import count_kinds
from engine.written.verdict import score_text
from tests.cogs.test_console import command


def judged(rules_id, seed):
    """Each judgement of one hand, while the view is still as it was judged."""
    rules, found = rule_set(rules_id), []

    def strong(rules, decision, chance):
        judge = Judge(rules, decision)
        found.append((judge, judge.choice(), judge.ranking, opponents(judge.tactics, judge.unseen)))
        return PLAYERS["strong"](rules, decision, chance)

    play_hand(rules, numbered_deal(rules, seed), [strong] * rules.seat_count, Random(seed))
    return found


def test_riichi_has_a_weight_for_each_trait_and_no_file_has_more():
    sizes = {}
    for _, _, ranking, others in judged("riichi", 2) + judged("riichi", 3):
        for _, _, prospect, exposure, _ in ranking:
            sizes |= {"gain": len(prospect.traits), "exposure": len(exposure), "draw": len(prospect.draw)}
            sizes |= [("ways", len(traits)) for group, traits in prospect.ways if group]
            sizes |= {"look": len(prospect.look)} if prospect.look else {}
        for other in others:
            sizes |= {
                "ready": len(other.traits),
                "cost": len(other.traits),
                "wait": len(other.wait_traits(0)),
            }
    for path in WEIGHTS.iterdir():
        assert path.stem in (GENERAL, *RULE_SETS)
        models = models_for(path.stem)
        found = {name: len(net.linear) for name, net in models._asdict().items() if isinstance(net, Net)}
        found["ways"] = len(models.ways[0])
        assert all(size <= sizes[name] for name, size in found.items()), path.name
        assert found == sizes or path.stem != "riichi"
        assert models.written() == path.read_text()


def test_a_net_gives_the_sum_that_multiplying_out_would():
    net = Net([1, -2], [[3, 1], [-1, 0]], [0.5, 7])
    assert net.sum((2, True, 99)) == pytest.approx(0 + 0.5 * 7 + 0)


def test_a_rule_set_with_no_weights_of_its_own_plays_by_the_general_ones():
    assert models_for("newly-added").written() == models_for(GENERAL).written()
    assert models_for(GENERAL).written() != models_for("hong-kong").written()


def test_the_ranking_puts_the_choice_first_and_leaves_out_no_kind():
    for judge, choice, ranking, _ in judged("hong-kong", 1):
        assert ranking[0].action == choice
        assert {each.action for each in ranking} == set(judge.decision.legal) - {WIN}


def test_a_layout_joins_no_tiles_across_suits():
    def kinds(text):
        return as_bits(read_tiles(text))

    layout = Layout(bytes(count_kinds(read_tiles("129m1457p99s12z"))))
    assert layout.lone == kinds("9m1p12z")
    assert layout.fills_run == kinds("3m36p")
    assert layout.two_sided == kinds("4p")
    assert three_apart(kinds("4m17p9s1z")) == kinds("17m4p")
    assert two_sided_waits(kinds("147m9m3p14z")) == 2
    assert counter(count_kinds(read_tiles("11112m77z")))(kinds("13m7z")) == 6


@pytest.mark.parametrize("rules_id", ["riichi", "sanma"])
def test_a_sketch_rules_out_no_yaku_that_a_hand_has(rules_id):
    rules = rule_set(rules_id)
    for text in rules.examples.values():
        for hand in readings(score_text(rules, text).win, rules.shapes):
            met = {pattern.key for pattern in rules.declared_patterns if pattern.condition.test(hand)}
            assert met.isdisjoint(Sketch(*sketch(hand)).rules_out()), text


def test_each_player_sits_in_each_chair_equally_often():
    assert rotations("abab") == [tuple("abab"), tuple("baba")]
    assert [seated.index("a") for seated in rotations("abb")] == [0, 2, 1]


def test_a_lead_leaves_out_deposits_that_nobody_won():
    assert lead_in((-1000, 0, -1000, 0), "abab", "a") == -500
    assert Lead.over([1, 3] * 50) == pytest.approx((2, 0.1995), abs=1e-3)
    assert Lead.over([1, 3]).margin == pytest.approx(12.71, rel=0.01)


def test_duplicate_play_gives_the_lead_of_the_first_player_named(tmp_path):
    arguments = "selfplay --duplicate --hands 13 --seed 4 --json --players normal,random,normal,random"
    given = json.loads(command(tmp_path, *arguments.split())[1])
    lead, margin = Lead.over([lead_on_wall(rule_set(), ["normal", "random"] * 2, n) for n in range(4, 10)])
    assert given == {"hands": 12, "walls": 6, "lead": lead, "margin": margin} and lead > 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [("--hands 3", "at least 4"), ("--hands 8 --players easy,easy,easy,easy", "two or more")],
)
def test_duplicate_play_refuses_what_could_show_nothing(tmp_path, arguments, words):
    status, _, err = command(tmp_path, "selfplay", "--duplicate", *arguments.split())
    assert status == 2 and words in err
