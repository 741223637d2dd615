"""The strong player: gives each move a value, which is what the hand may win less what it risks."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from math import log, sqrt
from operator import mul
from typing import NamedTuple

from engine.play.actions import CHI, DISCARD, KAN, PASS, PON, WIN, Action
from engine.play.referee import Decision
from engine.players.danger import danger
from engine.players.layout import HONOUR_KINDS
from engine.players.models import Models, Traits, models_for
from engine.players.moves import after_call, changed, copies_to_come, plain_discards, promise
from engine.players.places import Places
from engine.players.prospects import ANY_SHAPE, HOPELESS, STEP, Prospect, Prospects, Situation
from engine.rule_set import RuleSet
from engine.shapes.shape import Kinds, as_bits, at_least, kinds_in
from engine.strategy.plan import allowing
from engine.tiles import EAST, KIND, KINDS, Meld, Tile, count_kinds

PROMISE = 0.06  # the share of a hand's value that a lone middle tile is taken to add

# These bound the time that a decision takes. They count work, so a seed always gives the same game.
MOST_PLANS = 7
CLOSE_LOOKS = 3
SETBACK = 0.4  # the share of its prospect that a hand loses, at the least, by going a tile back
LEADING = 0.3  # the odds, beside the best plan's, from which a plan has a say in what is discarded
MOST_WINS_SCORED = 60

QUIET_DOUBT = 3  # a hand that puts off declaring is valued as for one turn, yet may do so turn after turn
FOLDING = (0.4, 0.3, 0.2, 0.1)  # how much each of the next few discards counts, in what a fold would risk


class Weighed(NamedTuple):
    value: float  # in average wins
    action: Action
    prospect: Prospect  # of the hand that the move leaves
    exposure: Traits  # what that hand's later risk is reckoned from
    otherwise: "Weighed | None" = None  # the same discard, with the other choice of whether to declare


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
        self.plans = [*rules.plans(decision.view), *self.tactics.finer_plans()]
        self.places = Places.at_stake(rules, self.tactics, self.models.unit, decision.rounds)
        self.danger = danger(self.tactics, self.models, self.unseen, self.places)
        self.situation = Situation(self.tactics, self.models, self.unseen, self.danger, self.places)
        self._declarable = {move.tiles for move in decision.legal if move.verb == self.tactics.declaration}
        self._stakes = (1, self.situation.time, log(self.danger.stakes + 0.1), self.danger.stakes)
        self._dead_honours = as_bits([kind for kind in kinds_in(HONOUR_KINDS) if self.unseen[kind] <= 1])
        self._put_off: list[Callable[[], Weighed]] = []
        self.contenders = sorted(self._weigh_all(), key=lambda each: -each.value)

    def choice(self) -> Action:
        return self.move_for(self._settled(self.contenders)[0] if self.contenders else None)

    def move_for(self, planned: Weighed | None) -> Action:
        """The rule set declares whenever it can, so it is not offered a declaration that was turned down."""
        decision, legal = self.decision, self.decision.legal
        if planned and planned.action.tiles in self._declarable and not planned.prospect.declared:
            legal = [move for move in legal if move.verb != self.tactics.declaration]
        return self.rules.prefer(decision.view, legal, planned.action if planned else decision.fallback)

    @cached_property
    def ranking(self) -> list[Weighed]:
        """Best first, and with the moves that were never in the running."""
        if not self.contenders:
            return []
        best, *_ = weighed = self._settled(self.contenders)
        others = self._settled([weigh() for weigh in self._put_off])
        weighed += [each._replace(value=min(each.value, best.value)) for each in others]
        # Every move bears some later risk. Only what it bears beyond the best one is counted against it.
        shared = self._later_risk(best.prospect, best.exposure)
        return sorted((each._replace(value=each.value + shared) for each in weighed), key=lambda e: -e.value)

    def _settled(self, moves: Sequence[Weighed]) -> list[Weighed]:
        """Best first. The models see little of what a spare tile may grow into, so that is added."""
        aim = self.contenders[0].prospect
        if aim.missing == 1 or self.contenders[0].action.verb != DISCARD:
            return list(moves)
        counts = count_kinds(self.mine.standing)
        costs = {
            move: PROMISE * aim.value * promise(aim.plan, counts, self.unseen, KIND[move.tiles[0]])
            for _, move, *_ in (moves if moves is self.contenders else [*self.contenders, *moves])
            if move.verb == DISCARD
        }
        # Promise only orders the discards. Beside a kan it must take nothing from the best of them.
        least = min([costs[each.action] for each in self.contenders if each.action in costs])
        settled = [
            e._replace(value=e.value + least - costs[e.action]) if e.action in costs else e for e in moves
        ]
        return sorted(settled, key=lambda each: -each.value)

    def _weigh_all(self) -> list[Weighed]:
        """Nothing, for a decision that is neither a turn nor a claim."""
        decision, melds = self.decision, tuple(self.mine.melds)
        calls = [action for action in decision.legal if action.verb in (CHI, PON, KAN)]
        if decision.offer and PASS in decision.legal and len(self.mine.standing) % 3 == 1:
            others = self.rules.seats_after(self.tactics.seat)
            head_start = (others.index(decision.offer.source) + 1) / len(others)
            passed = self._waiting(PASS, self.mine.standing, melds, head_start)
            weighed = [self._doubted(passed) if passed.prospect.calls else passed]
        elif discards := plain_discards(decision):
            weighed = self._weigh_discards(discards, self.mine.standing, melds)
        else:
            return []
        for call in calls:
            if self._is_idle(call, weighed[0].prospect):
                self._put_off.append(partial(self._weigh_call, call))
            else:
                weighed.append(self._weigh_call(call))
        return weighed

    def _is_idle(self, call: Action, now: Prospect) -> bool:
        """A chi or pon must bring some plan nearer, and not leave the hand much further from a win."""
        if call.verb == KAN or not self.tactics.shortlist:
            return False
        tiles, melds = after_call(self.mine, call, self.decision.offer)
        before, after = bytes(count_kinds(self.mine.standing)), bytes(count_kinds(tiles))
        formal = [ANY_SHAPE] * (ANY_SHAPE.missing(after, melds) <= 2)
        return not any(
            plan.missing(after, melds)
            < min(plan.missing(before, self.mine.melds), now.missing + 1 + (now.missing > 3))
            for plan in [*allowing(self.plans, melds), *formal]
        )

    def _weigh_call(self, call: Action) -> Weighed:
        tiles, melds = after_call(self.mine, call, self.decision.offer)
        if call.verb == KAN:
            kan = self._waiting(call, tiles, melds, head_start=1)
            gained = kan.prospect.value * (self.tactics.kan_liking - 1)
            return kan._replace(value=kan.value + gained - self.tactics.kan_fear * self.danger.stakes)
        # Throwing away the kind that was just called would undo the call.
        kept = [t for t in dict.fromkeys(tiles) if t not in (melds[-1].called, self.decision.view.wild)]
        discards = [Action(DISCARD, (tile,)) for tile in kept or tiles]
        best = max(self._weigh_discards(discards, tiles, melds, calling=True), key=lambda each: each.value)
        return best._replace(action=call)

    def _doubted(self, move: Weighed, times: int = 1) -> Weighed:
        """The best of many estimates is too hopeful, and most of all for a hand that is seldom played."""
        return move._replace(value=move.value - times * self.tactics.steadiness * move.prospect.value)

    def _waiting(
        self, move: Action, tiles: Sequence[Tile], melds: tuple[Meld, ...], head_start: float
    ) -> Weighed:
        prospects, counts = self._prospects(tiles, melds, head_start), bytes(count_kinds(tiles))
        exposure = self._exposure(prospects, prospect := prospects.of(counts), counts, None)
        return Weighed(prospect.value - self._later_risk(prospect, exposure), move, prospect, exposure)

    def _discarding(self, prospects: Prospects, counts: bytes, move: Action, declaring: bool) -> Weighed:
        danger, left = self.danger, changed(counts, kind := KIND[move.tiles[0]], -1)
        exposure = self._exposure(prospects, prospect := prospects.of(left, declaring), left, kind)
        value = prospect.value * (1 - danger.deal_ins[kind]) - danger.losses[kind] * danger.caution
        if declaring and self.models.unit:
            value -= self.situation.small_sum * self.rules.deposit / self.models.unit
        return Weighed(value - self._later_risk(prospect, exposure), move, prospect, exposure)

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
            plain = self._discarding(prospects, counts, action, False)
            if action.tiles not in self._declarable:
                return plain
            declared = self._discarding(prospects, counts, action, True)
            plain = self._doubted(plain, QUIET_DOUBT)
            better, worse = (declared, plain) if declared.value > plain.value else (plain, declared)
            return better._replace(otherwise=worse)

        # A discard that sets back every leading plan is in the running only for its safety.
        natural = [action for action, kind in kinds.items() if prospects.spare >> kind & 1] or list(kinds)
        losses, caution = self.danger.losses, self.danger.caution
        if self.tactics.shortlist and len(natural) > CLOSE_LOOKS and (calling or not self.danger.feared):
            odds = [prospects.odds(changed(counts, kinds[action], -1)) for action in natural]
            least = self.tactics.shortlist * max(odds)
            natural = [action for action, each in zip(natural, odds, strict=True) if each >= least]
        weighed = list(map(weigh, natural))
        nearest = min([each.prospect.missing for each in weighed])
        weighed = [self._doubted(each) if each.prospect.missing > nearest else each for each in weighed]
        best = max(weighed, key=lambda each: each.value)
        risk = losses[kinds[best.action]] * caution + self._later_risk(best.prospect, best.exposure)
        for action, kind in kinds.items():
            if action in natural:
                continue
            if risk - losses[kind] * caution > SETBACK * best.prospect.value and self.danger.feared:
                weighed.append(weigh(action))
            elif not calling:
                self._put_off.append(partial(weigh, action))
        weighed.sort(key=lambda each: -each.value)
        looks = 0 if calling else CLOSE_LOOKS
        least = weighed[0].value - self.tactics.close_call * weighed[0].prospect.value
        rivals = {
            n: each for n, each in enumerate(weighed[:looks]) if each.prospect.rough and each.value > least
        }
        closer = {
            n: prospects.closely(changed(counts, kinds[action], -1), prospect)
            for n, (_, action, prospect, *_) in rivals.items()
            if len(rivals) > 1 and prospects.wins_scored < MOST_WINS_SCORED
        }
        # A look only reorders the rivals: the best of them stands as before beside the moves that had none.
        values = {n: rivals[n].value + closer[n].value - rivals[n].prospect.value for n in closer}
        for n, value in values.items():
            shift = rivals[min(values)].value - max(values.values())
            weighed[n] = rivals[n]._replace(value=value + shift, prospect=closer[n])
        return weighed

    def _later_risk(self, prospect: Prospect, exposure: Traits) -> float:
        """It was learnt from play for points. A hand that is still free will take more care if it must."""
        caution = self.danger.caution
        return self.models.exposure.amount(exposure) * (caution if prospect.declared else sqrt(caution))

    def _exposure(self, prospects: Prospects, prospect: Prospect, counts: bytes, gone: Tile | None) -> Traits:
        """A good hand goes on taking risks. A poor one soon gives up, and then needs safe tiles."""
        is_ready = prospect.missing == 1 and bool(prospect.helpful)
        traits = (
            *self._stakes,
            log(prospect.value + 0.02) / 2,
            min(prospect.missing, HOPELESS) / 3,
            is_ready,
            is_ready and not prospect.calls,
            prospect.calls / 2,
        )
        if len(traits) == len(self.models.exposure.linear):
            return traits
        held = at_least(counts, 1) * (not prospect.declared)
        safe = [min((held & river).bit_count(), 3) for river in self.situation.rivers]
        fold = push = 0.0
        if self.danger.stakes and not prospect.declared:
            fold = self._fold(counts, held, gone)
            if prospect.missing > 1 and (unwanted := kinds_in(prospects.spare & held)):
                push = sum([self.danger.losses[kind] for kind in unwanted]) / len(unwanted)
        return (
            *traits,
            prospect.declared,
            prospect.declared * self.danger.stakes,
            self.danger.readiness,
            prospects.head_start,
            self.tactics.seat == EAST,
            self.situation.bonus_kinds.bit_count() - 1 + prospects.kans,
            20 * fold,
            log(1 + 200 * fold),
            sum(safe) / 6,
            safe.count(0) / 3,
            min((held & HONOUR_KINDS).bit_count(), 3) / 2,
            min((held & self._dead_honours).bit_count(), 2) / 2,
            20 * push,
        )

    def _fold(self, counts: bytes, held: Kinds, gone: Tile | None) -> float:
        """What the hand's safest tiles risk, each. Once a tile has passed, its other copies are safe."""
        losses = self.danger.losses
        risks: list[float] = []
        for kind in kinds_in(held):
            risks += [(kind != gone) * losses[kind] / counts[kind]] * counts[kind]
        return float(sum(map(mul, FOLDING, sorted(risks))))

    def _prospects(self, tiles: Sequence[Tile], melds: tuple[Meld, ...], head_start: float = 0) -> Prospects:
        """With the few plans that are nearest for their worth."""
        counts = bytes(count_kinds(tiles))
        odds = [(p.worth * STEP ** p.missing(counts, melds), p) for p in allowing(self.plans, melds)]
        odds.sort(key=lambda each: -each[0])
        least = max(self.tactics.long_shot * odds[0][0], 1e-9) if odds else 0
        plans = [plan for chance, plan in odds[:MOST_PLANS] if chance > least]
        covered = any(p.shape is ANY_SHAPE.shape and not p.sets and len(p.kinds) == len(KINDS) for p in plans)
        if not plans or (not covered and ANY_SHAPE.missing(counts, melds) <= 2):
            plans.append(ANY_SHAPE)
        leading = sum([chance >= LEADING * odds[0][0] for chance, _ in odds]) or 1
        return Prospects(self.situation, plans, leading, tiles, melds, head_start)
