"""What a hand is worth between turns: its chance of winning, times what the win would bring.

A hand moves on a tile at a time, in a race with the end of the deal. If tiles that help come at a rate
`width` and the deal ends at a rate `hazard`, the next step is made with chance width / (width + hazard).
The last two steps are tried tile by tile and scored by the rule set; earlier ones are estimated.
"""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from engine.players.usefulness import company
from engine.shapes.shape import Kinds, as_bits, kinds_in
from engine.strategy.plan import Needs, Plan
from engine.strategy.tactics import Tactics
from engine.tiles import KIND, KINDS, SUITED, Meld, Tile, Tiles

# How many draws' worth of chances the other seats' discards add.
PON_CHANCES = 1.6
CHI_CHANCES = 0.55
WIN_CHANCES = (*(2.6, 2.2, 1.9, 1.7, 1.7, 1.7, 1.9, 2.2, 2.6) * 3, *(3.0,) * 7)

USUAL_WIDTH = 4.5  # unseen tiles for each one that is missing
NARROWNESS_KEPT = 0.35  # beyond `width_kept`, as a narrow hand stays so, while loose tiles widen one step
HURRY = 0.8  # the hazard for each missing tile, when one draw is left
ANY_SHAPE = Plan(worth=0)  # only its exact scores count, which finds the wins that no plan foresaw

Step = tuple[float, float]  # what the hand would then be worth, and the width of the step


class Prospect(NamedTuple):
    value: float
    plan: Plan  # the one that gives the most
    missing: int
    helpful: Kinds
    rough: bool = False  # it is two tiles from some win, so a closer look would tell more
    must_draw: bool = False  # it is ready, but no discard would win


class Prospects:
    """For hands with these laid-down sets that are a discard or so from `tiles`."""

    def __init__(
        self,
        tactics: Tactics,
        plans: Sequence[Plan],
        tiles: Sequence[Tile],
        melds: tuple[Meld, ...],
        unseen: Sequence[int],
        hazard: float,
    ) -> None:
        self.tactics, self.melds, self.unseen = tactics, melds, unseen
        self.reds = {KIND[tile]: tile for tile in tiles if tile != KIND[tile]}
        self.is_open = any(not meld.concealed for meld in melds)
        self.plans = plans
        self.live = as_bits(kind for kind in KINDS if unseen[kind])
        draws, pool = max(tactics.view.left, 0) / len(tactics.view.seats), sum(unseen) or 1
        self.hazards = [pool * (hazard + HURRY * missing / (draws + 0.3)) for missing in range(20)]
        self.ready_worth = tactics.ready_worth * (1 - hazard) ** (1.5 * draws)
        self.wins_scored = 0
        self._wins: dict[tuple[bytes, Kinds], tuple[list[Step], Kinds]] = {}

    def of(self, counts: bytes, closely: bool = False) -> Prospect:
        wants = [(plan, plan.needs(counts, self.melds)) for plan in self.plans]
        chances, bonuses = self._call_chances(counts), self._bonuses(counts)
        drawn: dict[Tile, float] = {}
        called: dict[Tile, float] = {}
        best, waits = Prospect(0, wants[0][0], wants[0][1].missing, 0), 0
        for plan, needs in wants:
            if needs.missing <= 1:
                waits |= needs.helpful
            elif plan.worth and (kinds := kinds_in(needs.helpful & self.live)):
                calls = {} if plan.closed else chances
                after, value = self._estimate(plan, needs, kinds, calls)
                bonus = prod([factor for kind, factor in bonuses if kind in plan.kinds]) if bonuses else 1
                after *= bonus
                if value * bonus > best.value:
                    best = Prospect(value * bonus, plan, needs.missing, needs.helpful)
                if closely and needs.missing == 2:
                    continue
                for kind in kinds:
                    if after > drawn.get(kind, 0):
                        drawn[kind] = after
                    if kind in calls and after > called.get(kind, 0):
                        called[kind] = after
        near = [(plan, needs) for plan, needs in wants if needs.missing == 2]
        if closely and (found := self._look_ahead(counts, near, drawn, called)):
            likeliest = max(drawn, key=drawn.__getitem__)
            if best.missing == 2 or found >> likeliest & 1:
                best = Prospect(0, best.plan if best.missing == 2 else near[0][0], 2, found)
        steps = [(after, float(self.unseen[kind])) for kind, after in drawn.items()]
        steps += [(after, self.unseen[k] * chances[k]) for k, after in called.items() if k in chances]
        wins, winning = self._winning_steps(counts, waits) if waits else ([], 0)
        if wins:
            ready = (plan for plan, needs in wants if needs.missing <= 1 and needs.helpful & winning)
            best = Prospect(0, max(ready, key=lambda plan: plan.worth), 1, winning)
        value = _race(steps + wins, self.hazards[min(best.missing, 19)]) + self.ready_worth * bool(waits)
        must_draw = bool(wins) and not any(worth for worth, _ in wins[1::2])
        return best._replace(value=value, rough=bool(near) and not (wins or closely), must_draw=must_draw)

    def _estimate(
        self, plan: Plan, needs: Needs, kinds: Tiles, calls: dict[Tile, float]
    ) -> tuple[float, float]:
        """What the plan is worth after its next step, and before it."""
        unseen, missing = self.unseen, needs.missing
        width = sum([unseen[kind] for kind in kinds])
        with_calls = width + sum([unseen[kind] * calls[kind] for kind in kinds if kind in calls])
        ratio = width / missing / USUAL_WIDTH
        each = USUAL_WIDTH * ratio ** (self.tactics.width_kept + NARROWNESS_KEPT * (ratio < 1))
        after = plan.worth * 3 * each / (3 * each + self.hazards[1])
        for step in range(2, missing):
            later = step * each * (0.9 + 0.1 * step) * with_calls / width
            after *= later / (later + self.hazards[step])
        for kind in kinds_in(needs.vital):
            after *= min(unseen[kind] * (1 + calls.get(kind, 0) / 2) / 4.5, 1) ** 0.5
        return after, after * with_calls / (with_calls + self.hazards[missing])

    def _look_ahead(
        self,
        counts: bytes,
        near: list[tuple[Plan, Needs]],
        drawn: dict[Tile, float],
        called: dict[Tile, float],
    ) -> Kinds:
        """Raises each tile's value to that of the best ready hand that it makes. Returns those tiles."""
        helpful, found = 0, 0
        for _, needs in near:
            helpful |= needs.helpful
        for kind in kinds_in(helpful & self.live):
            helped = [plan for plan, needs in near if needs.helpful >> kind & 1]
            fuller, waits = changed(counts, kind, 1), dict[bytes, Kinds]()
            for plan in helped:
                for spare in kinds_in(plan.spare(fuller, self.melds)):
                    ready = changed(fuller, spare, -1)
                    waits[ready] = waits.get(ready, 0) | plan.needs(ready, self.melds).helpful
            widest = sorted(waits, key=lambda ready: -sum([self.unseen[k] for k in kinds_in(waits[ready])]))
            races = (
                _race(self._winning_steps(ready, waits[ready])[0], self.hazards[1]) for ready in widest[:3]
            )
            value = max(races, default=0)
            found |= (value > 0) << kind
            drawn[kind] = max(drawn.get(kind, 0), value + self.ready_worth)
            # The scores were for a hand that made no call, so the plans say what one would cost.
            open_worth = max((plan.worth for plan in helped if not plan.closed), default=0)
            share = 1 if self.is_open else open_worth / (max(plan.worth for plan in helped) or 1)
            called[kind] = max(called.get(kind, 0), (value + self.ready_worth) * share)
        return found

    def _winning_steps(self, counts: bytes, waits: Kinds) -> tuple[list[Step], Kinds]:
        """For each live wait, its self-draw and then its discard; and those waits."""
        if (counts, waits) not in self._wins:
            held = [kind for kind in KINDS for _ in range(counts[kind])]
            for kind, red in self.reds.items():
                if counts[kind]:
                    held[held.index(kind)] = red
            kinds, steps, winning = kinds_in(waits), [], 0
            self.wins_scored += len(kinds)
            for kind, prize in zip(kinds, self.tactics.prizes(tuple(held), self.melds, kinds), strict=True):
                if (left := self.unseen[kind]) and any(prize):
                    steps += [(prize.self_drawn, float(left)), (prize.on_discard, left * WIN_CHANCES[kind])]
                    winning |= 1 << kind
            self._wins[counts, waits] = steps, winning
        return self._wins[counts, waits]

    def _call_chances(self, counts: bytes) -> dict[Tile, float]:
        chances = {}
        if self.tactics.rules.has_chi:
            for low in _RUN_LOWS:
                if (run := counts[low : low + 3]).count(0) == 1:
                    chances[low + run.index(0)] = CHI_CHANCES
        return chances | {kind: PON_CHANCES for kind in KINDS if counts[kind] >= 2}

    def _bonuses(self, counts: bytes) -> list[tuple[Tile, float]]:
        """A tile that has nothing to join counts for less, as it may yet have to go."""
        found = []
        for tile, factor in self.tactics.bonuses.items():
            kind = KIND[tile]
            held = counts[kind] if tile == kind else int(counts[kind] > 0 and kind in self.reds)
            laid = sum(tile in (each, KIND[each]) for meld in self.melds for each in meld.tiles)
            if held or laid:
                found.append((kind, factor ** (laid + held * (1 if company(counts, kind) else 0.5))))
        return found


_RUN_LOWS = [kind for kind in SUITED if kind % 9 < 7]


def changed(counts: bytes, kind: Tile, by: int) -> bytes:
    row = bytearray(counts)
    row[kind] += by
    return bytes(row)


def _race(steps: list[Step], hazard: float) -> float:
    """The hand's value if it takes every step that is worth more than waiting for a better one."""
    gain, width = 0.0, hazard
    for after, chances in sorted(steps, reverse=True):
        if after * width <= gain:
            break
        gain += after * chances
        width += chances
    return gain / width
