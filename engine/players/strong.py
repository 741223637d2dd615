"""The strong player: gives each move a value, which is what the hand may win less what it risks."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from math import log
from typing import NamedTuple

from engine.play.actions import CHI, DISCARD, KAN, PASS, PON, WIN, Action
from engine.play.referee import Decision
from engine.players.danger import danger
from engine.players.models import Models, Traits, models_for
from engine.players.moves import after_call, changed, copies_to_come, plain_discards, promise
from engine.players.prospects import ANY_SHAPE, HOPELESS, Prospect, Prospects, Situation
from engine.rule_set import RuleSet
from engine.strategy.plan import allowing
from engine.tiles import KIND, KINDS, Meld, Tile, count_kinds

PROMISE = 0.06  # the share of a hand's value that a lone middle tile is taken to add

# These bound the time that a decision takes. They count work, so a seed always gives the same game.
MOST_PLANS = 7
CLOSE_LOOKS = 3
CLOSE = 0.25  # the share of the best discard's prospect within which another is its rival
SETBACK = 0.4  # the share of its prospect that a hand loses, at the least, by going a tile back
LEADING = 0.3  # the odds, beside the best plan's, from which a plan has a say in what is discarded
MOST_WINS_SCORED = 60


class Weighed(NamedTuple):
    value: float  # in average wins
    action: Action
    prospect: Prospect  # of the hand that the move leaves


def choose(rules: RuleSet, decision: Decision) -> Action:
    if decision.fallback == WIN or len(decision.legal) == 1:
        return decision.fallback
    return Judge(rules, decision).choice()


class Judge:
    def __init__(self, rules: RuleSet, decision: Decision, models: Models | None = None) -> None:
        self.rules, self.decision = rules, decision
        self.models = models or models_for(rules.id)
        self.tactics = rules.tactics(decision.view)
        self.mine = self.tactics.mine
        self.unseen = copies_to_come(rules, decision.view)
        self.plans = rules.plans(decision.view)
        self.danger = danger(self.tactics, self.models, self.unseen)
        self.situation = Situation(self.tactics, self.models, self.unseen, self.danger)
        self._put_off: list[Callable[[], Weighed]] = []
        self.contenders = sorted(self._weigh_all(), key=lambda each: -each.value)

    def choice(self) -> Action:
        planned = self._settled(self.contenders)[0].action if self.contenders else self.decision.fallback
        return self.rules.prefer(self.decision.view, self.decision.legal, planned)

    @cached_property
    def ranking(self) -> list[Weighed]:
        """Best first, and with the discards that were never in the running."""
        if not self.contenders:
            return []
        best, *_ = weighed = self._settled(self.contenders)
        others = self._settled([weigh() for weigh in self._put_off])
        weighed += [each._replace(value=min(each.value, best.value)) for each in others]
        # Every move bears some later risk. Only what it bears beyond the best one is counted against it.
        shared = self._later_risk(best.prospect)
        return sorted((each._replace(value=each.value + shared) for each in weighed), key=lambda e: -e.value)

    def _settled(self, moves: Sequence[Weighed]) -> list[Weighed]:
        """Best first. The models see little of what a spare tile may grow into, so that is added."""
        aim = self.contenders[0].prospect
        if aim.missing == 1 or self.contenders[0].action.verb != DISCARD:
            return list(moves)
        counts = count_kinds(self.mine.standing)

        def cost(move: Action) -> float:
            return PROMISE * aim.value * promise(aim.plan, counts, self.unseen, KIND[move.tiles[0]])

        # Promise only orders the discards. Beside a kan it must take nothing from the best of them.
        least = min(cost(each.action) for each in self.contenders if each.action.verb == DISCARD)
        settled = [
            e._replace(value=e.value + least - cost(e.action)) if e.action.verb == DISCARD else e
            for e in moves
        ]
        return sorted(settled, key=lambda each: -each.value)

    def _weigh_all(self) -> list[Weighed]:
        """Nothing, for a decision that is neither a turn nor a claim."""
        decision, melds = self.decision, tuple(self.mine.melds)
        calls = [action for action in decision.legal if action.verb in (CHI, PON, KAN)]
        if decision.offer and PASS in decision.legal and len(self.mine.standing) % 3 == 1:
            others = self.rules.seats_after(self.tactics.seat)
            head_start = (others.index(decision.offer.source) + 1) / len(others)
            prospect = self._waiting(self.mine.standing, melds, head_start)
            weighed = [Weighed(prospect.value - self._later_risk(prospect), PASS, prospect)]
        elif discards := plain_discards(decision):
            weighed = self._weigh_discards(discards, self.mine.standing, melds)
        else:
            return []
        return weighed + list(map(self._weigh_call, calls))

    def _weigh_call(self, call: Action) -> Weighed:
        tiles, melds = after_call(self.mine, call, self.decision.offer)
        if call.verb == KAN:
            kan = self._waiting(tiles, melds, head_start=1)
            return Weighed(kan.value * self.tactics.kan_liking - self._later_risk(kan), call, kan)
        # Throwing away the kind that was just called would undo the call.
        kept = [t for t in dict.fromkeys(tiles) if t not in (melds[-1].called, self.decision.view.wild)]
        discards = [Action(DISCARD, (tile,)) for tile in kept or tiles]
        best = max(self._weigh_discards(discards, tiles, melds, calling=True), key=lambda each: each.value)
        return best._replace(action=call)

    def _waiting(self, tiles: Sequence[Tile], melds: tuple[Meld, ...], head_start: float) -> Prospect:
        return self._prospects(tiles, melds, head_start).of(bytes(count_kinds(tiles)))

    def _weigh_discards(
        self,
        discards: Sequence[Action],
        tiles: Sequence[Tile],
        melds: tuple[Meld, ...],
        calling: bool = False,
    ) -> list[Weighed]:
        """All are estimated, and the best few then looked at closely if there is little between them."""
        counts, prospects = bytes(count_kinds(tiles)), self._prospects(tiles, melds)
        choices = {action.tiles[0] for action in discards}
        # A red five never goes while a plain one could.
        kinds = {a: KIND[t] for a in discards if (t := a.tiles[0]) == KIND[t] or KIND[t] not in choices}

        def weigh(action: Action) -> Weighed:
            prospect = prospects.of(changed(counts, kind := kinds[action], -1))
            kept = prospect.value * (1 - self.danger.deal_ins[kind])
            return Weighed(kept - self.danger.losses[kind] - self._later_risk(prospect), action, prospect)

        # A discard that sets back every leading plan is in the running only for its safety.
        spare = prospects.spare(counts)
        natural = [action for action, kind in kinds.items() if spare >> kind & 1] or list(kinds)
        weighed = list(map(weigh, natural))
        best = max(weighed, key=lambda each: each.value)
        risk = self.danger.losses[kinds[best.action]] + self._later_risk(best.prospect)
        for action, kind in kinds.items():
            if action in natural:
                continue
            if (
                risk - self.danger.losses[kind] > SETBACK * best.prospect.value
                and self.danger.feared is not None
            ):
                weighed.append(weigh(action))
            elif not calling:
                self._put_off.append(partial(weigh, action))
        weighed.sort(key=lambda each: -each.value)
        looks = 0 if calling else CLOSE_LOOKS
        least = weighed[0].value - CLOSE * weighed[0].prospect.value
        rivals = {
            n: each for n, each in enumerate(weighed[:looks]) if each.prospect.rough and each.value > least
        }
        closer = {
            n: prospects.closely(changed(counts, kinds[action], -1), prospect)
            for n, (_, action, prospect) in rivals.items()
            if len(rivals) > 1 and prospects.wins_scored < MOST_WINS_SCORED
        }
        # A look only reorders the rivals: the best of them stands as before beside the moves that had none.
        values = {n: rivals[n].value + closer[n].value - rivals[n].prospect.value for n in closer}
        for n, value in values.items():
            shift = rivals[min(values)].value - max(values.values())
            weighed[n] = Weighed(value + shift, rivals[n].action, closer[n])
        return weighed

    def _later_risk(self, prospect: Prospect) -> float:
        return self.models.exposure.amount(self.exposure_traits(prospect))

    def exposure_traits(self, prospect: Prospect) -> Traits:
        """A good hand goes on taking risks, where a poor one soon gives up."""
        is_ready = prospect.missing == 1 and bool(prospect.helpful)
        return (
            1,
            self.situation.time,
            log(self.danger.stakes + 0.1),
            self.danger.stakes,
            log(prospect.value + 0.02) / 2,
            min(prospect.missing, HOPELESS) / 3,
            is_ready,
            is_ready and not prospect.calls,
            prospect.calls / 2,
        )

    def _prospects(self, tiles: Sequence[Tile], melds: tuple[Meld, ...], head_start: float = 0) -> Prospects:
        """With the few plans that are nearest for their worth."""
        counts = bytes(count_kinds(tiles))
        odds = [(p.worth * 0.35 ** p.missing(counts, melds), p) for p in allowing(self.plans, melds)]
        odds.sort(key=lambda each: -each[0])
        plans = [plan for chance, plan in odds[:MOST_PLANS] if chance > max(0.1 * odds[0][0], 1e-9)]
        covered = any(p.shape is ANY_SHAPE.shape and not p.sets and len(p.kinds) == len(KINDS) for p in plans)
        if not plans or (not covered and ANY_SHAPE.missing(counts, melds) <= 2):
            plans.append(ANY_SHAPE)
        leading = sum([chance >= LEADING * odds[0][0] for chance, _ in odds]) or 1
        return Prospects(self.situation, plans, leading, tiles, melds, head_start)
