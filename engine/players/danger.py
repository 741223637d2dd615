"""What each discard risks, from the waits that each opponent could still have."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.strategy.tactics import Tactics
from engine.tiles import KIND, KINDS, SUITED, Seat, Tile

LEAST_THREAT = 0.2
# How often players choose each sort of wait, for each way of holding its tiles.
TWO_SIDED, ONE_SIDED, PAIR, SINGLE = 1.0, 0.24, 0.55, 0.2
HONOUR_LIKING = 1.6
OWN_DISCARD = 0.3  # few wait on what they have thrown away, even where they may
OFF_SUIT = 0.35


class Danger(NamedTuple):
    losses: Sequence[float]  # what discarding each kind takes from a move's value
    readiness: float  # how many opponents are expected to be ready
    feared: Seat | None
    chances: Sequence[float]  # that each kind is the feared seat's winning tile, if it is ready


def danger(tactics: Tactics, unseen: Sequence[int]) -> Danger:
    losses, readiness, worst = [0.0] * len(KINDS), 0.0, 0.0
    feared, feared_chances = None, losses
    for seat in tactics.rules.seats_after(tactics.seat):
        ready, cost = tactics.threat(seat)
        readiness += ready
        if ready >= LEAST_THREAT and cost > 0:
            chances = _wait_chances(tactics, seat, unseen)
            stake = ready * cost * tactics.caution
            losses = [loss + stake * chance for loss, chance in zip(losses, chances, strict=True)]
            if ready * cost > worst:
                worst, feared, feared_chances = ready * cost, seat, chances
    for tile, factor in tactics.bonuses.items():
        if tile in KINDS:
            losses[tile] *= factor
    return Danger(losses, readiness, feared, feared_chances)


def _wait_chances(tactics: Tactics, seat: Seat, unseen: Sequence[int]) -> list[float]:
    other, safe = tactics.view.seats[seat], tactics.safe_against(seat)
    thrown = {KIND[discard.tile] for discard in other.river}
    likely = [0 if kind in safe else OWN_DISCARD if kind in thrown else 1.0 for kind in KINDS]
    suits = {meld.kind // 9 for meld in other.melds if meld.kind in SUITED}
    if len(suits) == 1 and len(other.melds) >= 2:
        likely = [
            each * OFF_SUIT if k in SUITED and k // 9 not in suits else each for k, each in enumerate(likely)
        ]

    ways, total = [0.0] * len(KINDS), 0.0

    def add(weight: float, *waits: Tile) -> None:
        nonlocal total
        total += weight
        for kind in waits:
            ways[kind] += weight

    for kind in KINDS:
        left, rank = unseen[kind], kind % 9
        alike = PAIR * left * (left - 1) / 2 + SINGLE * left
        add(alike * likely[kind] * (1 if kind in SUITED else HONOUR_LIKING), kind)
        if kind not in SUITED or rank == 8:
            continue
        side_by_side = left * unseen[kind + 1]
        if rank in (0, 7):
            edge = kind + 2 if rank == 0 else kind - 1
            add(ONE_SIDED * side_by_side * likely[edge], edge)
        else:
            add(TWO_SIDED * side_by_side * min(likely[kind - 1], likely[kind + 2]), kind - 1, kind + 2)
        if rank < 7:
            add(ONE_SIDED * left * unseen[kind + 2] * likely[kind + 1], kind + 1)
    return [way / (total or 1) for way in ways]
