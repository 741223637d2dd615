"""A player that heads for the nearest hand that its rule set would let win."""

from collections.abc import Callable, Sequence
from functools import cached_property

from engine.play.actions import CHI, KAN, PON, WIN, Action
from engine.play.referee import Decision
from engine.players.layout import counter
from engine.players.moves import after_call, changed, company, copies_to_come, plain_discards
from engine.rule_set import RuleSet
from engine.shapes import Counts
from engine.shapes.shape import Kinds
from engine.strategy.plan import Plan, allowing
from engine.tiles import KIND, SUITED, Meld, Tile, count_kinds, rank_of


def choose(rules: RuleSet, decision: Decision) -> Action:
    # The fallback is a win only when the win is sound, even at a table that allows false ones.
    if decision.fallback == WIN:
        return WIN
    planner = Planner(rules, decision)
    planned = planner.best_call() or planner.best_discard() or decision.fallback
    return rules.prefer(decision.view, decision.legal, planned)


class Planner:
    def __init__(self, rules: RuleSet, decision: Decision) -> None:
        view = decision.view
        assert view.viewer is not None
        self.rules, self.decision = rules, decision
        self.mine = view.seats[view.viewer]
        self.counts = bytes(count_kinds(self.mine.standing))
        self.plans = allowing(rules.plans(view), self.mine.melds) or [Plan()]

    @cached_property
    def unseen(self) -> list[int]:
        return copies_to_come(self.rules, self.decision.view)

    def best_call(self) -> Action | None:
        """A chi or pon that brings the hand nearer, or a kan that costs it nothing."""
        calls = [action for action in self.decision.legal if action.verb in (KAN, PON, CHI)]
        if not calls:
            return None
        now = _steps(self.plans, self.counts, self.mine.melds)
        gains = {call: now - self._steps_after(call) for call in calls}
        best = max(calls, key=gains.__getitem__)
        return best if gains[best] > (-0.01 if best.verb == KAN else 0.3) else None

    def _steps_after(self, call: Action) -> float:
        tiles, melds = after_call(self.mine, call, self.decision.offer)
        return _steps(allowing(self.plans, melds), count_kinds(tiles), melds)

    def best_discard(self) -> Action | None:
        if not (discards := plain_discards(self.decision)):
            return None
        melds = self.mine.melds
        now = {plan: plan.missing(self.counts, melds) for plan in self.plans}
        ranked = sorted(now.items(), key=lambda each: each[1] + each[0].effort)
        reach = ranked[0][1] + ranked[0][0].effort + 1
        near = {plan: missing for plan, missing in ranked[:6] if missing + plan.effort <= reach}
        # A discard sets a plan back by one tile, unless the plan can spare it.
        spares = [(plan.spare(self.counts, melds), missing, plan.effort) for plan, missing in near.items()]
        steps = [
            min([missing + (not spare >> KIND[tile] & 1) + effort for spare, missing, effort in spares])
            for _, (tile,) in discards
        ]
        fewest = min(steps)
        best = [action for action, each in zip(discards, steps, strict=True) if each == fewest]
        if len(best) > 1:
            width = counter(self.unseen)
            promises = [self._promise(list(near), action, width) for action in best]
            most = max(promises)
            best = [action for action, each in zip(best, promises, strict=True) if each == most]
        return min(best, key=lambda action: self._use(action.tiles[0])) if len(best) > 1 else best[0]

    def _promise(self, plans: Sequence[Plan], discard: Action, width: Callable[[Kinds], int]) -> float:
        """The unseen tiles that would then help, weighted towards the nearest plans."""
        counts, melds = changed(self.counts, KIND[discard.tiles[0]], -1), self.mine.melds
        promise = 0.0
        for plan in plans:
            missing, helpful, _ = plan.needs(counts, melds)
            promise += width(helpful) * 0.15 ** (missing + plan.effort)
        return round(promise, 12)

    def _use(self, tile: Tile) -> int:
        """A rough worth, to settle ties: middle tiles with neighbours, and red fives, are kept."""
        kind = KIND[tile]
        if kind not in SUITED:
            return 3 * self.counts[kind] + self.unseen[kind]
        neighbours = company(self.counts, kind) + 1
        return 3 * neighbours + 8 - abs(rank_of(tile) - 5) + 5 * (tile != kind)


def _steps(plans: Sequence[Plan], counts: Counts, melds: Sequence[Meld]) -> float:
    return min((plan.missing(counts, melds) + plan.effort for plan in plans), default=float("inf"))
