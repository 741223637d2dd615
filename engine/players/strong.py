"""The strong player: gives each move a value, which is what the hand may win less what it risks."""

from collections.abc import Sequence
from math import exp
from typing import NamedTuple

from engine.play.actions import CHI, DISCARD, KAN, PASS, PON, WIN, Action
from engine.play.referee import Decision
from engine.players.danger import danger
from engine.players.moves import after_call, copies_to_come, plain_discards
from engine.players.prospects import ANY_SHAPE, Prospect, Prospects, changed
from engine.players.usefulness import promise
from engine.rule_set import RuleSet
from engine.strategy.plan import allowing
from engine.tiles import KIND, KINDS, Meld, Tile, count_kinds

HAZARD_PER_READY = 0.08
KAN_FEAR = 0.4  # of a kan, while others are ready
IDLE_CALL_COST = 0.15  # for a call that brings the hand no nearer

# These bound the time that a decision takes. They count work, so a seed always gives the same game.
MOST_PLANS = 7
CLOSE_LOOKS = 4
MOST_WINS_SCORED = 50


class Weighed(NamedTuple):
    value: float
    action: Action
    prospect: Prospect  # of the hand that the move leaves


def choose(rules: RuleSet, decision: Decision) -> Action:
    if decision.fallback == WIN or len(decision.legal) == 1:
        return decision.fallback
    return Judge(rules, decision).choice()


class Judge:
    def __init__(self, rules: RuleSet, decision: Decision) -> None:
        self.rules, self.decision = rules, decision
        self.tactics = rules.tactics(decision.view)
        self.mine = self.tactics.mine
        self.unseen = copies_to_come(rules, decision.view)
        self.plans = rules.plans(decision.view)
        self.danger = danger(self.tactics, self.unseen)
        self.ranking = sorted(self._weigh_all(), key=lambda weighed: -weighed.value)

    def choice(self) -> Action:
        planned = self.ranking[0].action if self.ranking else self.decision.fallback
        return self.rules.prefer(self.decision.view, self.decision.legal, planned)

    def _weigh_all(self) -> list[Weighed]:
        """Nothing, for a decision that is neither a turn nor a claim."""
        decision, melds = self.decision, tuple(self.mine.melds)
        calls = [action for action in decision.legal if action.verb in (CHI, PON, KAN)]
        if decision.offer and PASS in decision.legal and len(self.mine.standing) % 3 == 1:
            weighed = [self._weigh_waiting(PASS, self.mine.standing, melds)]
        elif discards := plain_discards(decision):
            weighed = self._weigh_discards(discards, self.mine.standing, melds, CLOSE_LOOKS)
        else:
            return []
        return weighed + [self._weigh_call(call, weighed[0].prospect) for call in calls]

    def _weigh_call(self, call: Action, now: Prospect) -> Weighed:
        tiles, melds = after_call(self.mine, call, self.decision.offer)
        if call.verb == KAN:
            kan = self._weigh_waiting(call, tiles, melds)
            liking = self.tactics.kan_liking / (1 + KAN_FEAR * self.danger.readiness**2)
            # Against a discard, it is charged for the safest tile that could follow it.
            risk = 0 if self.decision.offer else min(self.danger.losses[KIND[tile]] for tile in tiles)
            return kan._replace(value=kan.value * liking - risk)
        # Throwing away the kind that was just called would undo the call.
        kept = [t for t in dict.fromkeys(tiles) if t not in (melds[-1].called, self.decision.view.wild)]
        discards = [Action(DISCARD, (tile,)) for tile in kept or tiles]
        best = max(self._weigh_discards(discards, tiles, melds, 2, calling=True), key=lambda each: each.value)
        is_idle = best.prospect.plan == now.plan and best.prospect.missing >= now.missing
        cost = self.tactics.call_cost + IDLE_CALL_COST * is_idle
        return best._replace(action=call, value=best.value - abs(best.value) * cost)

    def _weigh_waiting(self, action: Action, tiles: Sequence[Tile], melds: tuple[Meld, ...]) -> Weighed:
        prospect = self._prospects(tiles, melds).of(bytes(count_kinds(tiles)), closely=True)
        return Weighed(prospect.value, action, prospect)

    def _weigh_discards(
        self,
        discards: Sequence[Action],
        tiles: Sequence[Tile],
        melds: tuple[Meld, ...],
        looks: int,
        calling: bool = False,
    ) -> list[Weighed]:
        """All are estimated, and the best few then looked at closely."""
        counts, prospects = bytes(count_kinds(tiles)), self._prospects(tiles, melds)
        choices = {action.tiles[0] for action in discards}
        # A red five never goes while a plain one could.
        kinds = {a: KIND[t] for a in discards if (t := a.tiles[0]) == KIND[t] or KIND[t] not in choices}
        seen = {action: prospects.of(changed(counts, kind, -1)) for action, kind in kinds.items()}
        shares = {
            a: exp(-promise(self.tactics, counts, kind, self.unseen[kind])) for a, kind in kinds.items()
        }
        if calling or any(action.verb == KAN for action in self.decision.legal):
            # Promise only orders the discards. Beside another sort of move it must add nothing.
            top = shares[max(kinds, key=lambda action: seen[action].value * shares[action])]
            shares = {action: share / top for action, share in shares.items()}

        def value(action: Action) -> float:
            return seen[action].value * shares[action] - self.danger.losses[kinds[action]]

        likely = sorted(kinds, key=value, reverse=True)[: looks + 2]
        closer = {
            action: prospects.of(changed(counts, kinds[action], -1), closely=True)
            for action in [action for action in likely if seen[action].rough][:looks]
            if prospects.wins_scored < MOST_WINS_SCORED
        }
        if closer:
            # Estimates that were not checked are taken to be as hopeful as those that were.
            hoped = max(seen[action].value for action in closer)
            scale = min(max(max(each.value for each in closer.values()) / (hoped or 1), 0.6), 1)
            seen |= {a: p._replace(value=p.value * scale) for a, p in seen.items() if p.missing > 1} | closer
        return [Weighed(value(action), action, seen[action]) for action in kinds]

    def _prospects(self, tiles: Sequence[Tile], melds: tuple[Meld, ...]) -> Prospects:
        """With the few plans that are nearest for their worth."""
        counts = bytes(count_kinds(tiles))
        odds = {p: p.worth * 0.35 ** p.missing(counts, melds) for p in allowing(self.plans, melds)}
        least = max(0.12 * max(odds.values(), default=0), 1e-9)
        plans = sorted((p for p in odds if odds[p] > least), key=odds.__getitem__, reverse=True)[:MOST_PLANS]
        covered = any(p.shape is ANY_SHAPE.shape and not p.sets and len(p.kinds) == len(KINDS) for p in plans)
        if not plans or (not covered and ANY_SHAPE.missing(counts, melds) <= 2):
            plans.append(ANY_SHAPE)
        hazard = self.tactics.hazard + HAZARD_PER_READY * self.danger.readiness
        return Prospects(self.tactics, plans, tiles, melds, self.unseen, hazard)
