"""What a hand is worth between turns: what it can expect to win.

Each plan is a way to win, and so are the waits of a ready hand, which the rule set scores. A fitted model
values each way from its traits, and another turns their sum into the value of the hand. The order of the
traits is that of the weights, so a change to them needs a new fit.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from math import exp, log, sqrt
from operator import mul, or_
from typing import NamedTuple

from engine.players.danger import Danger
from engine.players.layout import ENDS, HONOUR_KINDS, MIDDLES, Layout, counter, three_apart
from engine.players.models import Models, Traits
from engine.players.moves import changed
from engine.players.places import Places
from engine.shapes import ALL_RUNS, ALL_TRIPLETS, STANDARD, SevenPairs
from engine.shapes.shape import Kinds, as_bits, kinds_in
from engine.strategy.plan import Needs, Plan
from engine.strategy.tactics import Prize, Tactics
from engine.tiles import EAST, KIND, KINDS, Meld, Tile, count_kinds

ANY_SHAPE = Plan(worth=0)  # for the wins that no plan foresaw
STEP = 0.35  # roughly what each missing tile leaves of a plan's odds
FORMAL_WORTH = 0.2  # roughly that of a ready hand that cannot win, where a draw pays for it
FARTHEST = 5  # plans that lack more tiles share these weights
HOPELESS = 10  # tiles missing, beyond which a plan looks no worse
READY_HANDS_SCORED = 2  # for each useful draw, in a close look
# How far the first estimate still counts after one. A fit would trust it more, as it tells good hands from
# bad very well. Between two discards from one hand, what was counted and scored is the better guide.
ROUGH_SHARE = 0.4

Way = tuple[int, Traits]  # which weights it takes, and its traits
_LOG = [log(count + 0.5) for count in range(4 * len(KINDS) + 1)]


class Prospect(NamedTuple):
    value: float
    plan: Plan  # the one that gives the most
    missing: int
    helpful: Kinds
    rough: bool = False  # it is two tiles from some win, so a closer look would tell more
    must_draw: bool = False  # it is ready, but no discard would win
    calls: int = 0
    declared: bool = False  # it is ready, and valued with the rule set's declaration
    at_draw: float = 0  # the part of the value that is for being ready if the wall runs out
    ways: Sequence[Way] = ()  # these are what the models were given, and what fitting learns from
    traits: Traits = ()
    draw: Traits = ()
    look: Traits = ()


class Waits(NamedTuple):
    """The live tiles that would win. Each sum is of what they would bring, over their unseen copies."""

    kinds: Kinds
    self_drawn: float
    on_discard: float

    @property
    def worth(self) -> float:
        return self.self_drawn + 2 * self.on_discard


class Situation:
    """What all the moves of one decision have in common."""

    def __init__(
        self, tactics: Tactics, models: Models, unseen: Sequence[int], danger: Danger, places: Places | None
    ) -> None:
        self.tactics, self.models, self.unseen, self.danger = tactics, models, unseen, danger
        self.places, self.small_sum = places, places.of_small_sum() if places else 1
        self.width = counter(unseen)
        self.draws = max(tactics.view.left, 0) / len(tactics.view.seats)
        self.time = log((self.draws + 0.5) / 10)
        self.valued = as_bits(tactics.promising)
        self.rivers = [as_bits([KIND[each.tile] for each in seat.river]) for seat in tactics.view.seats]
        self.thrown = self.rivers.pop(tactics.seat)
        self.bonus_kinds = as_bits([tile for tile in tactics.bonuses if tile in KINDS])
        self.is_fixed = bool(tactics.declaration) and tactics.has_declared(tactics.seat)
        self.declarers = sum(map(tactics.has_declared, tactics.rules.seats_after(tactics.seat)))


class Prospects:
    """For hands with these laid-down sets that are a discard or so from `tiles`.

    The first `leading` plans are the likeliest, and `spare` is the kinds that one of them could do without.
    `head_start` is the share of a round that has already gone by, on the way to the hand's next draw.
    """

    def __init__(
        self,
        situation: Situation,
        plans: Sequence[Plan],
        leading: int,
        tiles: Sequence[Tile],
        melds: tuple[Meld, ...],
        head_start: float,
    ) -> None:
        self.situation, self.plans, self.melds = situation, plans, melds
        counts = bytes(count_kinds(tiles))
        self.spare = reduce(or_, [plan.spare(counts, melds) for plan in plans[:leading]])
        self.width, tactics, danger = situation.width, situation.tactics, situation.danger
        self.reds = {KIND[tile]: tile for tile in tiles if tile != KIND[tile]}
        self.calls = sum([not meld.concealed for meld in melds])
        laid = [tile for meld in melds for tile in meld.tiles]
        self.bonuses = [(tile, log(factor)) for tile, factor in tactics.bonuses.items()]
        self.laid_bonus = sum([by for tile, by in self.bonuses for t in laid if tile in (t, KIND[t])])
        self.laid_valued = sum([tactics.promising.get(meld.kind, 0) for meld in melds])
        self.head_start, self.kans = head_start, sum([meld.is_kan for meld in melds])
        self.setting = (1, situation.time, danger.readiness, head_start, self.calls / 2)
        self.standing = (
            *self.setting,
            1 / (situation.draws + 1),
            danger.stakes,
            tactics.seat == EAST,
            (len(tactics.mine.flowers) + len(tactics.mine.aside)) / 2,
            self.kans,
        )
        self.outlines = [(*self.setting, self._log_worth(plan), *_outline(plan)) for plan in plans]
        self.wins_scored = 0
        self._wants: dict[bytes, list[Needs]] = {}
        self._waits: dict[tuple[bytes, Kinds, bool], Waits] = {}

    def _log_worth(self, plan: Plan) -> float:
        places = self.situation.places
        return log((places.worth(plan.worth) if places else plan.worth) or 1)

    def _layout(self, counts: bytes) -> Layout:
        """A wild tile is no neighbour of the kinds that it happens to lie among."""
        wild = self.situation.tactics.view.wild
        return Layout(counts if wild is None else changed(counts, wild, -counts[wild]))

    def wants(self, counts: bytes) -> list[Needs]:
        if counts not in self._wants:
            self._wants[counts] = [plan.needs(counts, self.melds) for plan in self.plans]
        return self._wants[counts]

    def odds(self, counts: bytes) -> float:
        """Far rougher than `of`, and far quicker."""
        width, odds = self.width, 0.0
        for plan, (missing, helpful, _) in zip(self.plans, self.wants(counts), strict=True):
            odds += (plan.worth or FORMAL_WORTH) * STEP**missing * sqrt(width(helpful) + 2)
        return odds

    def of(self, counts: bytes, declaring: bool = False) -> Prospect:
        situation, layout, width = self.situation, self._layout(counts), self.width
        models, declared = situation.models, declaring or situation.is_fixed
        wants = self.wants(counts)
        nearest, completing, next_steps = min(wants).missing, 0, 0
        for missing, helpful, _ in wants:
            completing |= helpful if missing <= 1 else 0
            next_steps |= helpful if missing == nearest else 0
        waits = self.waits(counts, completing, declared) if completing else None
        winning = waits.kinds if waits else 0

        ways: list[Way] = []
        aims: list[tuple[Plan, Needs]] = []
        materials: dict[Kinds, Traits] = {}
        covered = 0
        for plan, outline, needs in zip(self.plans, self.outlines, wants, strict=True):
            if not winning or (needs.missing > 1 and not declared):
                if (kinds := plan.bits) not in materials:
                    materials[kinds] = self._material(counts, layout, kinds)
                material, steps = materials[kinds], self._steps(plan, needs, layout, covered, bool(winning))
                way = (*outline, *material, *steps)
                if len(way) < len(models.ways[0]):
                    way = (*way, *self._finer(plan, needs, layout, material[-2]))
                ways.append((min(max(needs.missing, 2), FARTHEST) - 1, way))
                aims.append((plan, needs))
                covered |= needs.helpful
        if waits and winning:
            ways.append((0, self._ready(waits, layout, declared)))
        worths = [exp(sum(map(mul, models.ways[group], traits))) for group, traits in ways]
        pooled = log(sum(worths))
        traits = (
            *self.standing,
            min(nearest, HOPELESS) / 3,
            _LOG[width(next_steps)] - 2.5,
            bool(completing),
            bool(winning),
            bool(completing) / (self.situation.draws + 1),
            min(self.situation.draws - nearest, 3) / 3,
            pooled,
            declared,
            declared * situation.danger.stakes,
            declared * situation.time,
            situation.declarers,
            situation.tactics.view.deposits / 2,
            situation.bonus_kinds.bit_count() - 1,
        )
        value, at_draw = exp(pooled + models.gain.sum(traits)), 0.0
        draw: Traits = ()
        if models.draw:
            draw = self._at_draw(nearest, next_steps, layout, declared, value)
            at_draw = models.draw.amount(draw) * situation.small_sum
        rest = (self.calls, declared, at_draw, ways, traits, draw)
        if waits and winning:
            pairs = zip(self.plans, wants, strict=True)
            ready = (plan for plan, needs in pairs if needs.missing <= 1 and needs.helpful & winning)
            plan = max(ready, key=lambda plan: plan.worth)
            return Prospect(value + at_draw, plan, 1, winning, False, not waits.on_discard, *rest)
        # What is named must be a hand that would win, and not one whose waits have just failed to.
        sound = [bool(plan.worth and needs.missing > 1 and width(needs.helpful)) for plan, needs in aims]
        is_sound, _, best = max(zip(sound, worths, range(len(aims)), strict=True))
        plan, needs = aims[best]
        rough = any(needs.missing == 2 for needs in wants)
        return Prospect(value + at_draw, plan, needs.missing, needs.helpful * is_sound, rough, False, *rest)

    def _at_draw(self, missing: int, helpful: Kinds, layout: Layout, declared: bool, gain: float) -> Traits:
        """Any ready shape will do here, whether or not it could win."""
        situation, short = self.situation, min(missing, FARTHEST) - 1
        return (
            *self.setting,
            situation.danger.stakes,
            situation.draws / 10,
            short / 2,
            not short,
            short * situation.time / 2,
            min(situation.draws - short, 2) / 2,
            bool(short) * (_LOG[self.width(helpful)] - 2.5),
            bool(short) * self.width(helpful & layout.pairs) / 4,
            (not short) * _LOG[self.width(helpful)] * situation.draws / 10,
            declared,
            log(gain + 0.02) / 2,
        )

    def _steps(self, plan: Plan, needs: Needs, layout: Layout, covered: Kinds, is_ready: bool) -> Traits:
        """How readily the plan's next tile will come."""
        width, situation, (missing, helpful, vital) = self.width, self.situation, needs
        useful = width(helpful)
        share = 1 / (useful or 1)
        may_call = not plan.closed and not isinstance(plan.shape, SevenPairs)
        may_chi = may_call and situation.tactics.rules.has_chi and plan.shape is not ALL_TRIPLETS
        return (
            _LOG[useful] - 2.5,
            useful / 20,
            may_call and width(helpful & layout.pairs) * share,
            may_chi and width(helpful & layout.fills_run) * share,
            helpful & ~covered and width(helpful & ~covered) * share,
            width(helpful & (HONOUR_KINDS | ENDS)) * share,
            width(helpful & situation.thrown) * share,
            vital.bit_count() / 2,
            sum([_LOG[situation.unseen[kind]] - _LOG[4] for kind in kinds_in(vital)]) if vital else 0,
            min(max(missing - FARTHEST, 0), HOPELESS - FARTHEST),
            missing <= 1,
            is_ready,
        )

    def _material(self, counts: bytes, layout: Layout, kinds: Kinds) -> Traits:
        """What the hand has of a plan's kinds, which tells how its later steps will go and what it scores."""
        width, valued = self.width, self.situation.valued & kinds
        pairs, lone = layout.pairs & ~layout.triplets & kinds, layout.lone & kinds
        joined, loose = self.laid_bonus, 0.0
        for tile, by in self.bonuses:
            if counts[kind := KIND[tile]] and kinds >> kind & 1 and (tile == kind or kind in self.reds):
                if lone >> kind & 1:
                    loose += by
                else:
                    joined += by * (counts[kind] if tile == kind else 1)
        return (
            not pairs,
            min(pairs.bit_count(), 2) / 2,
            width(pairs) / 4,
            width(pairs & (HONOUR_KINDS | ENDS)) / 4,
            (layout.triplets & kinds).bit_count() / 2,
            (layout.runs & kinds).bit_count() / 2,
            (layout.two_sided & kinds).bit_count() / 2,
            width(layout.fills_run & kinds) / 20,
            width(layout.beside & kinds) / 20,
            width(layout.near & kinds) / 20,
            width(layout.held & kinds) / 20,
            (layout.held & kinds & MIDDLES).bit_count() / 4,
            width(lone & HONOUR_KINDS) / 6,
            width(lone & valued) / 6,
            width(pairs & valued) / 2,
            (layout.triplets & valued).bit_count() + self.laid_valued,
            3 * joined,
            3 * loose,
        )

    def _finer(self, plan: Plan, needs: Needs, layout: Layout, bonus: float) -> Traits:
        """What only a long fit can weigh: how good the next step is, and how bonus tiles add up."""
        width, helpful, kinds, bonus_kinds = self.width, needs.helpful, plan.bits, self.situation.bonus_kinds
        share, has_runs = 1 / (width(helpful) or 1), plan.shape is STANDARD
        return (
            has_runs and width(helpful & ~(layout.fills_run | layout.pairs)) * share,
            has_runs and width(helpful & (layout.two_sided >> 1 | layout.two_sided << 2)) * share,
            has_runs and (layout.lone & kinds & MIDDLES).bit_count() / 2,
            has_runs and (layout.lone & kinds & ENDS).bit_count() / 2,
            helpful & bonus_kinds and width(helpful & bonus_kinds) * share,
            has_runs and width(layout.near & kinds & bonus_kinds) / 4,
            bonus * plan.closed,
            min(bonus, 4) ** 2 / 4,
            plan.closed and bool(layout.triplets),
            not plan.closed and not self.calls,
        )

    def _ready(self, waits: Waits, layout: Layout, declared: bool) -> Traits:
        situation, width, kinds = self.situation, self.width, waits.kinds
        live, time, readiness = width(kinds), situation.time, situation.danger.readiness
        breadth, worth, early = log(live / 4), log(waits.worth / (3 * live)), 2 * max(time, 0)
        honours, ends, middles, held, thrown = (
            width(kinds & each) / live
            for each in (HONOUR_KINDS, ENDS, MIDDLES, layout.held, reduce(or_, situation.rivers))
        )
        is_quiet = not (declared or self.calls)
        return (
            *self.setting,
            breadth,
            live / 4,
            worth,
            min(waits.worth / (3 * live), 6) / 2,
            not waits.on_discard,
            waits.on_discard / waits.worth,
            honours,
            ends,
            middles,
            held,
            breadth * time,
            not self.calls,
            declared,
            declared * breadth,
            declared * (honours + ends),
            declared * worth,
            declared * held,
            declared * width(kinds & three_apart(situation.thrown)) / live,
            thrown,
            width(kinds & situation.bonus_kinds) / live,
            len(kinds_in(kinds)) == 1,
            *(early * each for each in (early, breadth, worth, declared, thrown)),
            *(readiness * each for each in (breadth, worth, thrown)),
            thrown * middles,
            thrown * honours,
            breadth * (honours + ends),
            is_quiet * max(-worth, 0),  # a cheap hand will soon declare after all
        )

    def closely(self, counts: bytes, prospect: Prospect) -> Prospect:
        """Tries each draw that would make the hand ready, and has the rule set score the waits."""
        width, unseen, melds = self.width, self.situation.unseen, self.melds
        near = [each for each in zip(self.plans, self.wants(counts), strict=True) if each[1].missing == 2]
        helpful, layout = 0, self._layout(counts)
        for _, needs in near:
            helpful |= needs.helpful
        callable_kinds = layout.pairs | layout.fills_run * self.situation.tactics.rules.has_chi
        found, total, by_call, prizes, breadth = 0, 0.0, 0.0, 0.0, 0
        for kind in filter(unseen.__getitem__, kinds_in(helpful)):
            fuller, readies = changed(counts, kind, 1), dict[bytes, Kinds]()
            helped = [plan for plan, needs in near if needs.helpful >> kind & 1]
            for plan in helped:
                for spare in kinds_in(plan.spare(fuller, melds)):
                    ready = changed(fuller, spare, -1)
                    readies[ready] = readies.get(ready, 0) | plan.needs(ready, melds).helpful
            widest = sorted(readies.items(), key=lambda each: -width(each[1]))[:READY_HANDS_SCORED]
            options = [(waits, width(waits.kinds)) for each in widest for waits in [self.waits(*each, True)]]
            # Twice the waits do not win twice as often.
            worth, waits, live = max(
                ((w.worth / (n + 6), w, n) for w, n in options if n), default=(0, None, 0)
            )
            if waits:
                found |= 1 << kind
                total += unseen[kind] * worth
                prizes += unseen[kind] * waits.worth / (3 * live)
                breadth += unseen[kind] * live
                if callable_kinds >> kind & 1 and not all(plan.closed for plan in helped):
                    by_call += unseen[kind] * worth
        useful = width(found)
        look = (
            *self.setting,
            not found,
            *(
                (
                    log(total / 12),
                    log(useful / 12),
                    log(prizes / useful),
                    log(breadth / useful / 5),
                    by_call / total,
                )
                if found
                else (0,) * 5
            ),
        )
        gain = prospect.value - prospect.at_draw
        value = max(gain, 0) ** ROUGH_SHARE * self.situation.models.look.amount(look) + prospect.at_draw
        if found and prospect.missing == 2:
            return prospect._replace(value=value, helpful=found, rough=False, look=look)
        return prospect._replace(value=value, rough=False, look=look)

    def waits(self, counts: bytes, completing: Kinds, declared: bool) -> Waits:
        tactics, places = self.situation.tactics, self.situation.places
        if (key := (counts, completing, declared or not tactics.declaration)) not in self._waits:
            held = [kind for kind, count in enumerate(counts) if count for _ in range(count)]
            for kind, red in self.reds.items():
                if counts[kind]:
                    held[held.index(kind)] = red
            kinds, winning, self_drawn, on_discard = kinds_in(completing), 0, 0.0, 0.0
            self.wins_scored += len(kinds)
            prizes = (tactics if declared else tactics.undeclared).prizes(tuple(held), self.melds, kinds)
            if places:
                prizes = [
                    Prize(places.worth(claimed), places.worth(drawn, True)) for claimed, drawn in prizes
                ]
            for kind, prize in zip(kinds, prizes, strict=True):
                if (left := self.situation.unseen[kind]) and any(prize):
                    winning |= 1 << kind
                    self_drawn += left * prize.self_drawn
                    on_discard += left * prize.on_discard
            self._waits[key] = Waits(winning, self_drawn, on_discard)
        return self._waits[key]


@lru_cache(maxsize=1 << 8)
def _outline(plan: Plan) -> Traits:
    is_pairs = isinstance(plan.shape, SevenPairs)
    return (
        not plan.worth,
        plan.effort,
        plan.closed,
        plan.needs_luck,
        plan.shape is ALL_RUNS,
        plan.shape is ALL_TRIPLETS,
        is_pairs,
        not is_pairs and plan.shape is not STANDARD and plan.shape not in (ALL_RUNS, ALL_TRIPLETS),
        len(plan.kinds) <= 9,
        9 < len(plan.kinds) <= 16,
        16 < len(plan.kinds) < len(KINDS),
        len(plan.sets) in (1, 2),
        len(plan.sets) > 2,
    )
