"""A hand's prospects, in a beginner's words."""

from collections.abc import Sequence

from engine.players.prospects import Prospect
from engine.shapes import ALL_RUNS, ALL_TRIPLETS, THIRTEEN_ORPHANS, SevenPairs
from engine.shapes.shape import kinds_in
from engine.strategy.plan import Plan
from engine.text import Text
from engine.tiles import HONOURS, KIND, ORPHANS, SUIT_NAMES, SUITED, Tile, suit_kinds, suit_of, tile_name

MOST_NAMED = 3
_SHAPES = {
    ALL_RUNS: Text("all runs"),
    ALL_TRIPLETS: Text("all triplets"),
    THIRTEEN_ORPHANS: Text("one of each 1, 9 and honour"),
}


def progress(prospect: Prospect, unseen: Sequence[int]) -> Text:
    kinds = sorted((kind for kind in kinds_in(prospect.helpful) if unseen[kind]), key=lambda k: -unseen[k])
    if not kinds:
        return Text("No tile that is left would then bring you nearer a win.")
    left, tiles = sum(unseen[kind] for kind in kinds), listed(kinds)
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


def compared(prospect: Prospect, best: Prospect, unseen: Sequence[int]) -> Text:
    """How a second choice differs from the first."""
    if prospect.plan != best.plan or prospect.missing == 1 or not prospect.helpful:
        return progress(prospect, unseen)
    if prospect.missing != best.missing:
        return Text(
            "You are then {missing} tiles from a win, not {fewer}.",
            missing=prospect.missing,
            fewer=best.missing,
        )
    left, most = (sum(unseen[kind] for kind in kinds_in(each.helpful)) for each in (prospect, best))
    if left > most:
        return Text(
            "More tiles help then ({left}, not {most}), though I rate the first a little higher.",
            left=left,
            most=most,
        )
    if lost := [kind for kind in kinds_in(best.helpful & ~prospect.helpful) if unseen[kind]]:
        if left < most:
            return Text(
                "You lose the chance of {tiles}: useful tiles go from {most} to {left}.",
                tiles=listed(lost),
                left=left,
                most=most,
            )
        gained = kinds_in(prospect.helpful & ~best.helpful)
        return Text("{gained} would help in place of {tiles}.", gained=listed(gained), tiles=listed(lost))
    return Text("It leaves you just as near.")


def place_in_hand(
    tile: Tile, standing: Sequence[Tile], plan: Plan, unseen: Sequence[int], is_first_choice: bool = True
) -> Text:
    """What a tile that might be discarded is doing in the hand. Only a first choice names the plan."""
    kind, name = KIND[tile], tile_name(tile)
    others = [KIND[each] for each in standing]
    others.remove(kind)
    near = sorted(
        {k for k in others if kind in SUITED and suit_of(k) == suit_of(kind) and 0 < abs(k - kind) <= 2}
    )
    if is_first_choice and kind in SUITED and plan.kinds.isdisjoint(suit_kinds(suit_of(kind))):
        count = sum(suit_of(each) == suit_of(kind) for each in standing)
        return Text("{tile} is of a suit that you are giving up, with {count} to go.", tile=name, count=count)
    if is_first_choice and kind not in (ORPHANS if plan.shape is THIRTEEN_ORPHANS else plan.kinds):
        return Text("{tile} has no place in the hand that you are making.", tile=name)
    if kind in others:
        return Text(
            "You hold {tile} ×{count}, with {left} more unseen.",
            count=others.count(kind) + 1,
            tile=name,
            left=unseen[kind],
        )
    if near:
        return Text("{tile} connects with {near}.", tile=name, near=list(map(tile_name, near)))
    if kind in SUITED:
        return Text("{tile} has no neighbour within two numbers.", tile=name)
    return Text(
        "{tile} is alone, and only another like it could join it ({left} unseen).",
        tile=name,
        left=unseen[kind],
    )


def describe(plan: Plan) -> Text:
    words = plan.name or _outline(plan)
    if plan.closed and not isinstance(plan.shape, SevenPairs) and plan.shape is not THIRTEEN_ORPHANS:
        words = Text("{plan}, with no calls", plan=words)
    return Text("{plan}, plus luck such as a self-draw", plan=words) if plan.needs_luck else words


def _outline(plan: Plan) -> Text:
    is_pairs = isinstance(plan.shape, SevenPairs)
    words = Text("seven pairs") if is_pairs else _SHAPES.get(plan.shape, Text("sets and a pair"))
    suits = {kind // 9 for kind in plan.kinds if kind in SUITED}
    if len(suits) == 1 and plan.kinds.issuperset(HONOURS):
        words = Text("{shape} in {suit} and honours", shape=words, suit=SUIT_NAMES[min(suits)])
    elif len(suits) == 1:
        words = Text("{shape} in {suit} alone", shape=words, suit=SUIT_NAMES[min(suits)])
    elif plan.kinds.isdisjoint(ORPHANS):
        words = Text("{shape} of 2s to 8s", shape=words)
    sets = [
        Text("three of {tile}", tile=tile_name(tiles[0]))
        if tiles[0] in HONOURS
        else Text("{tiles}", tiles=list(map(tile_name, tiles)))
        for tiles in plan.sets
    ]
    return Text("{shape}, including {sets}", shape=words, sets=sets) if sets else words


def both(first: Text, second: Text) -> Text:
    return Text("{first} {second}", first=first, second=second)


def listed(kinds: Sequence[Tile]) -> Text:
    """The likeliest few by name."""
    if len(kinds) <= MOST_NAMED + 1:
        return Text("{tiles}", tiles=list(map(tile_name, sorted(kinds))))
    named = list(map(tile_name, sorted(kinds[:MOST_NAMED])))
    return Text("{tiles} and {count} more", tiles=named, count=len(kinds) - MOST_NAMED)
