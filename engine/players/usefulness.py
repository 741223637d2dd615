"""What a tile may add later, beyond the steps that are counted: better waits and more points.

The weights come from self-play: `python -m tests.benchmarks.players_fit` prints them.
"""

from collections.abc import Sequence

from engine.strategy.tactics import Tactics
from engine.tiles import KIND, KINDS, SUITED, Tile

_NEAR = [[k for k in SUITED if k // 9 == kind // 9 and 0 < abs(k - kind) <= 2] for kind in KINDS]
WEIGHTS = {
    "bonus": 0.013,
    "lone honour": -0.062,
    "unseen": 0.0,
    "valued": 0.001,
    "one or nine": -0.019,
    "two or eight": -0.002,
    "alone": -0.031,
    "paired": 0.009,
    "two-sided": 0.019,
    "suit's share": -0.048,
    "near own discard": -0.022,
}


def company(counts: Sequence[int], kind: Tile) -> int:
    """How many other tiles in the hand could share a set with one of this kind."""
    return counts[kind] - 1 + sum([counts[near] for near in _NEAR[kind]])


def promise(tactics: Tactics, counts: Sequence[int], kind: Tile, unseen: int) -> float:
    """Roughly the share of its value that a hand gives up with the tile. Only differences matter."""
    return sum([WEIGHTS[name] * amount for name, amount in traits(tactics, counts, kind, unseen).items()])


def traits(tactics: Tactics, counts: Sequence[int], kind: Tile, unseen: int) -> dict[str, float]:
    bonus, alone = kind in tactics.bonuses, not company(counts, kind)
    if kind not in SUITED:
        valued = tactics.promising.get(kind, 0)
        if not alone:
            return {"bonus": bonus, "paired": 1}
        return {"bonus": bonus, "lone honour": 1, "unseen": unseen, "valued": valued * unseen * (unseen >= 2)}
    rank, near = kind % 9, _NEAR[kind]
    return {
        "bonus": bonus,
        "one or nine": rank in (0, 8),
        "two or eight": rank in (1, 7),
        "alone": alone,
        "paired": counts[kind] > 1,
        "two-sided": sum(
            counts[k] > 0 for k in near if abs(k - kind) == 1 and 0 < k % 9 < 8 and 0 < rank < 8
        ),
        "suit's share": sum(counts[kind - rank : kind - rank + 9]) / sum(counts),
        "near own discard": any(KIND[discard.tile] in near for discard in tactics.mine.river),
    }
