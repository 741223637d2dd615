"""The moves that a seat's tiles allow, whatever the rules then say of them."""

from functools import lru_cache
from itertools import combinations

from engine.play.actions import CHI, DISCARD, KAN, PON, Action, Offer, Origin
from engine.play.view import SeatView
from engine.tiles import KIND, KINDS, SUITED, Tile, Tiles, in_order, kinds_of, suit_of

_TILES = range(len(KIND))
_DISCARDS = [Action(DISCARD, (tile,)) for tile in _TILES]
_IN_REACH = [  # for each tile, those that could share a set with it
    {t for t in _TILES if abs(KIND[t] - kind) <= 2 * (kind in SUITED) and suit_of(t) == suit_of(kind)}
    for kind in KIND
]


def moves_on_turn(mine: SeatView) -> list[Action]:
    standing = in_order(mine.standing)
    pons = {meld.kind for meld in mine.melds if not meld.is_run}
    kinds = kinds_of(standing)
    kans = [
        Action(KAN, tuple(tile for tile in standing if KIND[tile] == kind))
        for kind in dict.fromkeys(kinds)
        if kind in pons or (kinds.count(kind) == 4 and kind in KINDS)
    ]
    return [*kans, *[_DISCARDS[tile] for tile in dict.fromkeys(standing)]]


def claims_on(mine: SeatView, offer: Offer) -> list[Action]:
    if offer.origin is not Origin.DISCARD:
        return []
    reach = _IN_REACH[offer.tile]
    near = [tile for tile in mine.standing if tile in reach]
    return list(_claims(KIND[offer.tile], in_order(near))) if len(near) >= 2 else []


@lru_cache(maxsize=1 << 12)
def _claims(kind: Tile, near: Tiles) -> list[Action]:
    alike = tuple(tile for tile in near if KIND[tile] == kind)
    claims = [Action(KAN, alike)] if len(alike) == 3 else []
    claims += [Action(PON, pair) for pair in dict.fromkeys(combinations(alike, 2))]
    for pair in dict.fromkeys(combinations(near, 2)):
        low, middle, high = sorted([kind, *kinds_of(pair)])
        if low + 1 == middle == high - 1:
            claims.append(Action(CHI, pair))
    return claims


def swapped_kinds(call: Action, offer: Offer) -> set[Tile]:
    """Every kind that would make a set with the same two tiles as a chi or pon."""
    low, high = sorted(KIND[tile] for tile in call.tiles)
    ends = {kind for kind in (low - 1, high + 1) if kind >= 0 and suit_of(kind) == suit_of(low)}
    return ends if high == low + 1 else {KIND[offer.tile]}
