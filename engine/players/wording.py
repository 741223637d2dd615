"""A hand's prospects, in a beginner's words."""

from collections.abc import Sequence

from engine.players.prospects import Prospect
from engine.shapes import ALL_RUNS, ALL_TRIPLETS, THIRTEEN_ORPHANS, SevenPairs
from engine.shapes.shape import kinds_in
from engine.strategy.plan import Plan
from engine.text import Text
from engine.tiles import HONOURS, ORPHANS, SUIT_NAMES, SUITED, Tile, tile_name, write_tiles

MOST_NAMED = 3
_SHAPES = {
    ALL_RUNS: Text("all runs"),
    ALL_TRIPLETS: Text("all triplets"),
    THIRTEEN_ORPHANS: Text("one of each 1, 9 and honour"),
}


def progress(prospect: Prospect, unseen: Sequence[int]) -> Text:
    kinds = sorted((kind for kind in kinds_in(prospect.helpful) if unseen[kind]), key=lambda k: -unseen[k])
    if not kinds:
        return Text("No hand that would win is within reach.")
    left, tiles = sum(unseen[kind] for kind in kinds), _listed(kinds)
    if prospect.must_draw:
        return Text(
            "You are then ready, but must draw {tiles} yourself ({left} unseen).", tiles=tiles, left=left
        )
    if prospect.missing == 1:
        return Text("You are then ready, waiting on {tiles} ({left} unseen).", tiles=tiles, left=left)
    return Text(
        "Aim for {plan}: {missing} tiles from a win. Helped by {tiles} ({left} unseen).",
        plan=describe(prospect.plan),
        missing=prospect.missing,
        tiles=tiles,
        left=left,
    )


def describe(plan: Plan) -> Text:
    words = plan.name or _outline(plan)
    if plan.closed and not isinstance(plan.shape, SevenPairs) and plan.shape is not THIRTEEN_ORPHANS:
        words = Text("{plan}, with no calls", plan=words)
    return Text("{plan}, plus luck such as a self-draw", plan=words) if plan.needs_luck else words


def _outline(plan: Plan) -> Text:
    is_pairs = isinstance(plan.shape, SevenPairs)
    words = Text("seven pairs") if is_pairs else _SHAPES.get(plan.shape, Text("four sets and a pair"))
    suits = {kind // 9 for kind in plan.kinds if kind in SUITED}
    if len(suits) == 1 and plan.kinds.issuperset(HONOURS):
        words = Text("{shape} in {suit} and honours", shape=words, suit=SUIT_NAMES[min(suits)])
    elif len(suits) == 1:
        words = Text("{shape} in {suit} alone", shape=words, suit=SUIT_NAMES[min(suits)])
    elif plan.kinds.isdisjoint(ORPHANS):
        words = Text("{shape} of 2s to 8s", shape=words)
    sets = [
        Text("three of {tile}", tile=tile_name(tiles[0])) if tiles[0] in HONOURS else write_tiles(tiles)
        for tiles in plan.sets
    ]
    return Text("{shape}, including {sets}", shape=words, sets=sets) if sets else words


def _listed(kinds: Sequence[Tile]) -> Text:
    """The likeliest few by name."""
    if len(kinds) <= MOST_NAMED + 1:
        return Text("{tiles}", tiles=list(map(tile_name, sorted(kinds))))
    named = list(map(tile_name, sorted(kinds[:MOST_NAMED])))
    return Text("{tiles} and {count} more", tiles=named, count=len(kinds) - MOST_NAMED)
