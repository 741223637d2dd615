"""Fuzhou mahjong (福州麻将)."""

from collections.abc import Sequence

from engine.play.deal import Deal
from engine.play.view import View
from engine.rule_set import RuleSet
from engine.rules.fuzhou.guide import EXAMPLES, SUMMARY
from engine.rules.fuzhou.play import FuzhouHand
from engine.rules.fuzhou.scoring import FuzhouScoring, shape_with
from engine.scoring import Win
from engine.strategy.plan import Plan
from engine.strategy.tactics import Prize, Tactics
from engine.text import Text
from engine.tiles import SUITED


class Fuzhou(FuzhouScoring, RuleSet):
    id = "fuzhou"
    name = Text("Fuzhou")
    example = "1234569m23479p4588s 5z2f +6s gold=9m"
    summary = SUMMARY
    examples = EXAMPLES
    match_rounds = 1
    has_round_wind = False

    @property
    def goal(self) -> Text:
        return Text(
            "Make five sets and a pair. The gold, marked with a star, stands for any tile in your hand."
        )

    def hand(self, deal: Deal) -> FuzhouHand:
        return FuzhouHand(self, deal)

    def plans(self, view: View) -> Sequence[Plan]:
        return [Plan(shape_with(view.wild), frozenset(SUITED), name=Text("five sets and a pair"))]

    def tactics(self, view: View) -> Tactics:
        return FuzhouTactics(self, view)


class FuzhouTactics(Tactics):
    def prize(self, win: Win) -> Prize:
        """Flowers make most of a win's value, whatever its shape, so only speed counts."""
        gold = self.view.wild
        may_claim = win.tile != gold and all(discard.tile != gold for discard in self.mine.river)
        return Prize(may_claim, 1.3)
