"""What every level of player needs to know about its moves."""

from collections.abc import Sequence
from dataclasses import replace

from engine.play.actions import DISCARD, PASS, Action, Offer
from engine.play.referee import Decision
from engine.play.view import SeatView, View
from engine.scoring import Scorer
from engine.shapes import ALL_RUNS, STANDARD
from engine.shapes.wild import WildSets
from engine.strategy.plan import Plan
from engine.tiles import KIND, KINDS, SUITED, Meld, Tile, in_order

_NEAR = [[k for k in SUITED if k // 9 == kind // 9 and 0 < abs(k - kind) <= 2] for kind in KINDS]


def plain_discards(decision: Decision) -> list[Action]:
    """The discards worth weighing, on an ordinary turn."""
    if PASS in decision.legal:
        return []
    discards = [a for a in decision.legal if a.verb == DISCARD and KIND[a.tiles[0]] in KINDS]
    # A wild tile does whatever another tile could, so it goes only when nothing else may.
    return [action for action in discards if action.tiles[0] != decision.view.wild] or discards


def copies_to_come(rules: Scorer, view: View) -> list[int]:
    """For each kind, how many the viewer could still get."""
    return [left * (kind in rules.kinds) for kind, left in enumerate(view.unseen())]


def changed(counts: bytes, kind: Tile, by: int) -> bytes:
    row = bytearray(counts)
    row[kind] += by
    return bytes(row)


def company(counts: Sequence[int], kind: Tile) -> int:
    """How many other tiles in the hand could share a set with one of this kind."""
    return counts[kind] - 1 + sum([counts[near] for near in _NEAR[kind]])


def promise(plan: Plan, counts: Sequence[int], unseen: Sequence[int], kind: Tile) -> float:
    """How readily a tile could grow into a set of the plan: about 1 for a lone middle tile."""
    if kind not in plan.kinds:
        return 0
    has_runs = plan.shape in (STANDARD, ALL_RUNS) or isinstance(plan.shape, WildSets)
    near = [k for k in _NEAR[kind] if has_runs and k in plan.kinds]
    joiners = unseen[kind] + sum([unseen[k] * (3 - abs(k - kind)) for k in near])
    return joiners / 27 + 0.5 * (counts[kind] == 2) + 0.3 * any(counts[k] for k in near)


def after_call(mine: SeatView, call: Action, offer: Offer | None) -> tuple[list[Tile], tuple[Meld, ...]]:
    """The standing tiles and the laid-down sets that a chi, pon or kan would leave."""
    standing = list(mine.standing)
    for tile in call.tiles:
        standing.remove(tile)
    if offer:
        return standing, (
            *mine.melds,
            Meld(in_order([*call.tiles, offer.tile]), False, offer.source, offer.tile),
        )
    if len(call.tiles) == 4:
        return standing, (*mine.melds, Meld(call.tiles, concealed=True))
    [added] = call.tiles
    return standing, tuple(
        meld
        if meld.is_run or meld.kind != KIND[added]
        else replace(meld, tiles=(*meld.tiles, added), added=added)
        for meld in mine.melds
    )
