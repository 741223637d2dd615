"""Ningbo (想定寧波): the oldest form, with few doubles and a name for each wait."""

from dataclasses import replace

from engine.rules.classical import FuGame, guide, rows
from engine.rules.classical.guide import NINGBO_EXAMPLES
from engine.rules.classical.play import FuHand
from engine.rules.classical.rows import DEALT, LOSERS, fu, is_unconnected, table_of_rows
from engine.rules.classical.scoring import unfinished_reading
from engine.scoring import Condition, Reading, Score, Wait, Win, means
from engine.scoring.conditions.examples import examples_for
from engine.scoring.words import ROBBED_KAN
from engine.text import Text
from engine.tiles import EAST


def won_by(wait: Wait, meaning: Text) -> Condition:
    return Condition(lambda hand: hand.wait is wait, meaning)


pair_wait = won_by(Wait.PAIR, Text("The winning tile completes the pair"))
middle_wait = won_by(Wait.MIDDLE, Text("The winning tile is the middle of a run"))
edge_wait = won_by(Wait.EDGE, Text("The winning tile is the 3 of 123 or the 7 of 789"))
triplet_wait = won_by(
    Wait.TRIPLET, Text("The winning tile completes a triplet, whatever else the hand was waiting on")
)


@means("Robbing a kan with 嵌張 or 邊張")
def golden_rooster(hand: Reading) -> bool:
    return hand.win[ROBBED_KAN] and hand.wait in (Wait.MIDDLE, Wait.EDGE)


@means("The 13 dealt tiles hold no pair, and no two of a suit within 2")
def dealt_unconnected(hand: Reading) -> bool:
    return hand.win[DEALT] and is_unconnected(hand.win.counts)


class NingboHand(FuHand):
    wins_on_the_deal = True

    def throw_dice(self) -> None:
        self.roll(EAST, 2)


class Ningbo(FuGame):
    id = "ningbo"
    name = Text("Ningbo")
    example = "234m777m8m444z (777z) +8m seat=N"
    summary = (
        Text("A win starts with 10 fu. A self-draw or a narrow wait adds 2, and all triplets 4."),
        guide.FU,
        guide.DOUBLES,
        guide.ALL_PAY,
        guide.LOSERS_SETTLE,
        Text("Dealt tiles that are wholly unconnected win the limit at once."),
    )
    has_round_wind = False
    most_dice = 2
    hand_type = NingboHand

    limit = FuGame.limit.by_default("200")
    base_fu = FuGame.base_fu.by_default("10")
    wait_fu = FuGame.wait_fu.by_default("pure")
    concealed_discard = FuGame.concealed_discard.by_default("off")
    nine_terminals = FuGame.nine_terminals.by_default("on")

    declared_patterns = table_of_rows(
        fu("單釣", Text("Pair wait"), 2, pair_wait, narrow_wait=True),
        fu("嵌張", Text("Middle wait"), 2, middle_wait, narrow_wait=True),
        fu("邊張", Text("Edge wait"), 2, edge_wait, narrow_wait=True),
        fu("雙碰", Text("Two-pair wait"), 2, triplet_wait),
        fu("金雞奪食", Text("Golden rooster"), 4, golden_rooster, narrow_wait=True),
        *(row.in_fu(4) for row in (rows.ALL_TRIPLETS, rows.KAN_REPLACEMENT, rows.LAST_DRAW)),
        *FuGame.loser_patterns,
        rows.HALF_FLUSH,
        rows.ALL_HONOURS.in_doubles(3),
        rows.HALF_EARTHLY_HAND,
        rows.NINE_GATES,
        rows.FOUR_WINDS,
        rows.limit("十三不搭", Text("Thirteen unconnected"), dealt_unconnected),
    )
    examples = examples_for(declared_patterns, NINGBO_EXAMPLES)

    def score(self, win: Win) -> Score | Text:
        if win[DEALT] and is_unconnected(win.counts):
            # It is paid as a self-draw, and comes before anything else could have happened.
            dealt = replace(win, source=None, words={DEALT: True, LOSERS: win[LOSERS]})
            return self.score_readings(dealt, [unfinished_reading(dealt)])
        return super().score(win)
