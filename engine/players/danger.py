"""What each discard risks: who is ready, what they could be waiting on, and what it would cost."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import log
from statistics import fmean
from typing import NamedTuple

from engine.players.layout import MIDDLES, two_sided_waits
from engine.players.models import Models, Traits
from engine.players.places import Places
from engine.shapes.shape import as_bits
from engine.strategy.tactics import Tactics
from engine.tiles import DRAGONS, EAST, HONOURS, KIND, KINDS, SUITED, WINDS, Seat, Tile

LEAST_READY = 0.03  # below this chance, a seat's waits are not worth working out
LEAST_FEARED = 0.2
_IS_MIDDLE = [MIDDLES >> kind & 1 for kind in range(max(KIND) + 1)].__getitem__


class Danger(NamedTuple):
    """The rows are by kind, and filled in only for the kinds that the seat holds."""

    losses: Sequence[float]  # what a discard can be expected to cost
    deal_ins: Sequence[float]  # the chance that someone wins on it
    readiness: float  # how many opponents are expected to be ready
    stakes: float  # the same, with each weighed by what its win would cost
    feared: Mapping[Seat, Sequence[float]]  # the chance that it is that seat's winning tile, if it is ready
    caution: float = 1  # what the seat's place in the match multiplies a loss by; the rows are without it


def danger(tactics: Tactics, models: Models, unseen: Sequence[int], places: Places | None = None) -> Danger:
    losses, deal_ins = [0.0] * len(KINDS), [0.0] * len(KINDS)
    readiness, stakes, feared = 0.0, 0.0, {}
    held = {KIND[tile] for tile in tactics.mine.standing if KIND[tile] in KINDS}
    weights: list[tuple[float, float]] = []
    for opponent in opponents(tactics, unseen):
        ready = models.ready.chance(opponent.traits)
        readiness += ready
        if places:
            cost = models.cost.amount(opponent.traits)
            weights.append((places.of_deal_in(opponent.seat, cost), ready + LEAST_FEARED))
        if ready < LEAST_READY:
            continue
        stake = ready * models.cost.amount(opponent.traits)
        stakes += stake
        chances = [0.0] * len(KINDS)
        for kind in held - opponent.safe:
            chances[kind] = models.wait.chance(opponent.wait_traits(kind))
            deal_ins[kind] += ready * chances[kind] * (1 - deal_ins[kind])
            losses[kind] += stake * chances[kind] * tactics.bonuses.get(kind, 1)
        if ready >= LEAST_FEARED:
            feared[opponent.seat] = chances
    caution = fmean(*zip(*weights, strict=True)) if weights else 1
    return Danger(losses, deal_ins, readiness, stakes, feared, caution)


def opponents(tactics: Tactics, unseen: Sequence[int]) -> list["Opponent"]:
    """Those that the rules would let win on a discard."""
    everyone = (Opponent(tactics, seat, unseen) for seat in tactics.rules.seats_after(tactics.seat))
    return [opponent for opponent in everyone if opponent.threat.ready]


class Opponent:
    """What can be seen of another seat. The order of the traits is that of the weights."""

    def __init__(self, tactics: Tactics, seat: Seat, unseen: Sequence[int]) -> None:
        self.tactics, self.seat, self.unseen = tactics, seat, unseen
        self.threat, other = tactics.threat(seat), tactics.view.seats[seat]
        self.river = river = [kind for discard in other.river if (kind := KIND[discard.tile]) in KINDS]
        melds = [meld for meld in other.melds if meld.kind in KINDS]
        self.laid_suits = {meld.kind // 9 for meld in melds if meld.kind in SUITED}
        self.suits = [kind // 9 for kind in river]
        self.one_suit = min(len(melds), 3) / 3 * (len(self.laid_suits) == 1)
        self.all_pons = min(len(melds), 3) / 3 * (not any(meld.is_run for meld in melds))
        self.declared = tactics.has_declared(seat)
        turns, calls, bonuses = len(other.river) / 10, len(other.melds), tactics.bonuses
        chosen = [KIND[discard.tile] for discard in other.river if discard.sideways or not discard.just_drawn]
        self.last_chosen = chosen[-1] if chosen and chosen[-1] in SUITED else None
        valued = (*DRAGONS, WINDS[seat], WINDS[tactics.view.position.round])
        self.traits: Traits = (
            1,
            self.declared,
            self.threat.ready,
            log(max(self.threat.cost, 0.1)),
            turns,
            log(turns + 0.1),
            calls > 0,
            calls / 2,
            self.one_suit,
            self.all_pons,
            sum([meld.kind in HONOURS for meld in melds]) / 2,
            sum([meld.is_kan for meld in other.melds]),
            sum([discard.just_drawn for discard in other.river[-3:]]) / 3,
            sum(map(_IS_MIDDLE, river[-5:])) / 3,
            self.one_suit and self.one_suit * sum([suit in self.laid_suits for suit in self.suits[-4:]]),
            (len(other.flowers) + len(other.aside)) / 2,
            seat == EAST,
            tactics.seat == EAST,
            bool(other.river) and other.river[-1].sideways,
            sum([unseen[tile] for tile in bonuses if tile in KINDS]) / 4,
            not bonuses.keys().isdisjoint([discard.tile for discard in other.river[-4:]]),
            bool(melds) and any(meld.kind in valued for meld in melds),
            sum(map(_IS_MIDDLE, chosen)) / 3,
        )

    @cached_property
    def safe(self) -> set[Tile]:
        return self.tactics.safe_against(self.seat)

    @cached_property
    def passed(self) -> set[Tile]:
        return self.safe.union(self.river)

    @cached_property
    def room(self) -> float:
        """The fewer two-sided waits it could still have, the likelier is each."""
        return log((two_sided_waits(~as_bits(self.passed)) + 3) / 15)

    def wait_traits(self, kind: Tile) -> Traits:
        unseen, river, passed = self.unseen, self.river, self.passed
        left, rank, suit, is_honour = unseen[kind], kind % 9, kind // 9, kind >= len(SUITED)
        open_sides = shut_sides = one_sided = early_near = late_near = 0
        if not is_honour:
            for step, room in ((-1, rank), (1, 8 - rank)):
                if room >= 2:
                    ways = unseen[kind + step] * unseen[kind + 2 * step]
                    if room == 2:
                        one_sided += ways
                    elif kind + 3 * step in passed:
                        shut_sides += ways
                    else:
                        open_sides += ways
                if room:
                    early_near += kind + step in river[:6]
                    late_near += kind + step in river[6:]
            one_sided += unseen[kind - 1] * unseen[kind + 1] if 0 < rank < 8 else 0
        alike = left * (left + 1) / 2
        bonuses, last = self.tactics.bonuses, self.last_chosen
        from_last = abs(kind - last) if last is not None and last // 9 == suit else 0
        inward = 0 if is_honour or rank == 4 else 1 if rank < 4 else -1
        is_off_suit = not is_honour and suit not in self.laid_suits
        return (
            1,
            log(0.05 + (open_sides + 0.3 * (one_sided + shut_sides) + alike) / 16),
            open_sides / 16,
            open_sides > 0,
            shut_sides / 16,
            one_sided / 16,
            alike / 6,
            not left,
            is_honour,
            is_honour and not left,
            is_honour * alike / 6,
            not is_honour and rank in (0, 8),
            kind in river,
            early_near,
            late_near,
            0 if is_honour else 3 * self.suits.count(suit) / (len(river) + 2),
            0 if is_honour else self.suits[:6].count(suit) / 2,
            not is_honour and suit not in self.suits,
            self.one_suit * is_off_suit,
            self.one_suit * (not is_honour),
            is_off_suit and len(self.laid_suits) == 1,
            not is_honour and suit in self.laid_suits and len(self.laid_suits) > 1,
            self.all_pons * alike / 6,
            self.all_pons * open_sides / 16,
            len(passed) / 15,
            self.declared,
            self.room,
            self.room * (open_sides > 0),
            kind in bonuses,
            not is_honour and any(0 < abs(tile - kind) <= 2 and tile // 9 == suit for tile in bonuses),
            from_last in (1, 2),
            from_last == 3,
            bool(inward) and (kind + inward in river[:5] or kind + 2 * inward in river[:5]),
            not is_honour and rank in (1, 7),
            not is_honour and rank in (2, 6),
        )
