"""What each discard risks: who is ready, what they could be waiting on, and what it would cost."""

from collections.abc import Sequence
from functools import cached_property
from math import log
from typing import NamedTuple

from engine.players.models import Models, Traits
from engine.strategy.tactics import Tactics
from engine.tiles import EAST, HONOURS, KIND, KINDS, SUITED, Seat, Tile

LEAST_READY = 0.03  # below this chance, a seat's waits are not worth working out
LEAST_FEARED = 0.2


class Danger(NamedTuple):
    """The rows are by kind, and filled in only for the kinds that the seat holds."""

    losses: Sequence[float]  # what a discard can be expected to cost
    deal_ins: Sequence[float]  # the chance that someone wins on it
    readiness: float  # how many opponents are expected to be ready
    stakes: float  # the same, with each weighed by what its win would cost
    feared: Seat | None
    chances: Sequence[float]  # that it is the feared seat's winning tile, if that seat is ready


def danger(tactics: Tactics, models: Models, unseen: Sequence[int]) -> Danger:
    losses, deal_ins, feared_chances = ([0.0] * len(KINDS) for _ in range(3))
    readiness, stakes, worst, feared = 0.0, 0.0, 0.0, None
    held = {KIND[tile] for tile in tactics.mine.standing if KIND[tile] in KINDS}
    for opponent in opponents(tactics, unseen):
        ready = models.ready.chance(opponent.traits)
        readiness += ready
        if ready < LEAST_READY:
            continue
        stake = ready * models.cost.amount(opponent.traits)
        stakes += stake
        chances = [0.0] * len(KINDS)
        for kind in held - opponent.safe:
            chances[kind] = models.wait.chance(opponent.wait_traits(kind))
            deal_ins[kind] += ready * chances[kind] * (1 - deal_ins[kind])
            losses[kind] += stake * chances[kind] * tactics.bonuses.get(kind, 1)
        if ready >= LEAST_FEARED and stake > worst:
            worst, feared, feared_chances = stake, opponent.seat, chances
    return Danger(losses, deal_ins, readiness, stakes, feared, feared_chances)


def opponents(tactics: Tactics, unseen: Sequence[int]) -> list["Opponent"]:
    """Those that the rules would let win on a discard."""
    everyone = (Opponent(tactics, seat, unseen) for seat in tactics.rules.seats_after(tactics.seat))
    return [opponent for opponent in everyone if opponent.threat.ready]


class Opponent:
    """What can be seen of another seat. The order of the traits is that of the weights."""

    def __init__(self, tactics: Tactics, seat: Seat, unseen: Sequence[int]) -> None:
        self.tactics, self.seat, self.unseen = tactics, seat, unseen
        self.threat, other = tactics.threat(seat), tactics.view.seats[seat]
        self.river = river = [KIND[discard.tile] for discard in other.river if KIND[discard.tile] in KINDS]
        melds = [meld for meld in other.melds if meld.kind in KINDS]
        self.laid_suits = {meld.kind // 9 for meld in melds if meld.kind in SUITED}
        self.suits = [kind // 9 for kind in river]
        self.one_suit = min(len(melds), 3) / 3 * (len(self.laid_suits) == 1)
        self.all_pons = min(len(melds), 3) / 3 * (not any(meld.is_run for meld in melds))
        self.declared = tactics.has_declared(seat)
        turns, calls = len(other.river) / 10, len(other.melds)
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
            sum([2 <= kind % 9 <= 6 and kind in SUITED for kind in river[-5:]]) / 3,
            self.one_suit * sum([suit in self.laid_suits for suit in self.suits[-4:]]),
            (len(other.flowers) + len(other.aside)) / 2,
            seat == EAST,
            tactics.seat == EAST,
        )

    @cached_property
    def safe(self) -> set[Tile]:
        return self.tactics.safe_against(self.seat)

    @cached_property
    def passed(self) -> set[Tile]:
        return self.safe.union(self.river)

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
        )
