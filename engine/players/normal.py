"""A player that heads for the nearest hand that its rule set would let win."""

from collections.abc import Sequence

from engine.play.actions import CHI, KAN, PON, WIN, Action
from engine.play.referee import Decision
from engine.players.moves import after_call, copies_to_come, plain_discards
from engine.rule_set import RuleSet
from engine.shapes import Counts
from engine.shapes.shape import kinds_in
from engine.strategy.plan import Plan, allowing
from engine.tiles import KIND, SUITED, Meld, Tile, count_kinds, rank_of, suit_of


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
        self.decision = decision
        self.mine = view.seats[view.viewer]
        self.counts = count_kinds(self.mine.standing)
        self.unseen = copies_to_come(rules, view)
        self.plans = allowing(rules.plans(view), self.mine.melds) or [Plan()]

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
        now = {plan: plan.missing(self.counts, self.mine.melds) + plan.effort for plan in self.plans}
        near = sorted((plan for plan in now if now[plan] <= min(now.values()) + 1), key=now.__getitem__)[:6]
        steps = {action: _steps(near, self._without(action.tiles), self.mine.melds) for action in discards}
        best = [action for action in discards if steps[action] == min(steps.values())]
        return max(best, key=lambda action: (self._promise(near, action), -self._use(action.tiles[0])))

    def _promise(self, plans: Sequence[Plan], discard: Action) -> float:
        """The unseen tiles that would then help, weighted towards the nearest plans."""
        counts, melds = self._without(discard.tiles), self.mine.melds
        promise = 0.0
        for plan in plans:
            missing, helpful, _ = plan.needs(counts, melds)
            promise += sum(self.unseen[kind] for kind in kinds_in(helpful)) * 0.15 ** (missing + plan.effort)
        return round(promise, 12)

    def _use(self, tile: Tile) -> int:
        """A rough worth, to settle ties: middle tiles with neighbours, and red fives, are kept."""
        kind = KIND[tile]
        if kind not in SUITED:
            return 3 * self.counts[kind] + self.unseen[kind]
        neighbours = sum(self.counts[k] for k in SUITED if abs(k - kind) <= 2 and suit_of(k) == suit_of(kind))
        return 3 * neighbours + 8 - abs(rank_of(tile) - 5) + 5 * (tile != kind)

    def _without(self, tiles: Sequence[Tile]) -> list[int]:
        counts = list(self.counts)
        for tile in tiles:
            counts[KIND[tile]] -= 1
        return counts


def _steps(plans: Sequence[Plan], counts: Counts, melds: Sequence[Meld]) -> float:
    return min((plan.missing(counts, melds) + plan.effort for plan in plans), default=float("inf"))
