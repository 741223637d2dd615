"""The hands that reach the minimum, for a computer player to aim at.

A frame is a hand's main pattern. One that is worth too little is planned with something more: no
honours, no calls or a valued triplet.
"""

from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple

from engine.play.view import View
from engine.rules.mcr.patterns import PAIRS_OR_FOURS
from engine.rules.mcr.shapes import HONOURS_AND_KNIT, KNITS
from engine.shapes import ALL_RUNS, ALL_TRIPLETS, STANDARD, THIRTEEN_ORPHANS, Counts
from engine.shapes.shape import UNREACHABLE, Kinds, as_bits, at_least, lowering
from engine.strategy.plan import IrregularPlan, Needs, Plan
from engine.strategy.tactics import Tactics
from engine.text import Text
from engine.tiles import (
    DRAGONS,
    HONOURS,
    KINDS,
    ORPHANS,
    SUITED,
    WINDS,
    Meld,
    Tile,
    Tiles,
    count_kinds,
    suit_kinds,
)

BASE = 24  # what a win on a discard is paid besides its fan
CORES_KEPT = 8  # weighing them all would make each decision slow
LUCK = 2  # the fan that a self-draw, a wait or a link may add unplanned
EFFORT_PER_LUCKY_FAN = 0.7

_SUITED = frozenset(SUITED)
_SIMPLES = _SUITED - ORPHANS
_ALL_TYPES = Text("all five types: each suit, a wind and a dragon")

HonourFan = tuple[tuple[Tile, int], ...]  # the honours that could make a triplet, each with its fan


class Frame(NamedTuple):
    plan: Plan
    fan: int


@dataclass(frozen=True)
class AllTypes(IrregularPlan):
    """A set in each suit, the one honour triplet in `sets`, and a pair of the other sort of honour."""

    def allows(self, meld: Meld) -> bool:
        return meld.kind in SUITED or meld.kind == self.sets[0][0]

    def missing(self, counts: Counts, melds: Sequence[Meld]) -> int:
        laid = {meld.kind // 9 for meld in melds}
        if len(laid) < len(melds):
            return UNREACHABLE
        honour, row = self.sets[0][0], bytes(counts)
        pair = max(row[31:] if honour in WINDS else row[27:31])
        lacking = max(2 - pair, 0) + (0 if 3 in laid else max(3 - row[honour], 0))
        return lacking + sum(_short_of_set(row[9 * suit : 9 * suit + 9]) for suit in {0, 1, 2} - laid)

    def needs(self, counts: Counts, melds: Sequence[Meld]) -> Needs:
        if (missing := self.missing(counts, melds)) == UNREACHABLE:
            return Needs(missing, 0)
        honour, row, laid = self.sets[0][0], bytes(counts), {meld.kind // 9 for meld in melds}
        others = DRAGONS if honour in WINDS else WINDS
        pair = max(row[others.start : others.stop])
        helpful = as_bits([kind for kind in others if row[kind] == pair < 2])
        helpful |= (3 not in laid and row[honour] < 3) << honour
        for suit in {0, 1, 2} - laid:
            helpful |= _towards_set(row[9 * suit : 9 * suit + 9]) << 9 * suit
        return Needs(missing, helpful)


@lru_cache(maxsize=1 << 14)
def _towards_set(suit: bytes) -> Kinds:
    return lowering(lambda row: _short_of_set(bytes(row)), suit, range(9))[1]


@lru_cache(maxsize=1 << 14)
def _short_of_set(suit: bytes) -> int:
    return min(max(3 - max(suit), 0), *(suit[low : low + 3].count(0) for low in range(7)))


def _cores() -> Iterator[Frame]:
    """The patterns of three sets."""

    def runs(fan: int, *lows: Tile) -> Frame:
        return Frame(Plan(sets=tuple((low, low + 1, low + 2) for low in lows)), fan)

    for a, b, c in permutations((0, 9, 18)):
        yield runs(8, a, b + 3, c + 6)
        yield from (runs(6, a + low, b + low + 1, c + low + 2) for low in range(5))
    yield from (runs(8, low, low + 9, low + 18) for low in range(7))
    for step in (1, 2, 3):
        lows = [suit + low for suit in (0, 9, 18) for low in range(7 - 2 * step)]
        yield from (runs(16, low, low + step, low + 2 * step) for low in lows)
    yield from (Frame(Plan(sets=(knit[:3], knit[3:6], knit[6:])), 12) for knit in KNITS)


def _whole_hands() -> Iterator[Frame]:
    yield Frame(Plan(), 0)
    yield Frame(Plan(ALL_RUNS, _SIMPLES, closed=True), 6)
    yield Frame(Plan(ALL_TRIPLETS, effort=0.5), 6)
    yield Frame(Plan(PAIRS_OR_FOURS, effort=0.8), 24)
    yield Frame(Plan(HONOURS_AND_KNIT, effort=-0.3, name=Text("lone honours and knitted tiles")), 12)
    yield Frame(Plan(THIRTEEN_ORPHANS, effort=1), 88)
    for numbers, name in ((range(4), Text("only 1s to 4s")), (range(5, 9), Text("only 6s to 9s"))):
        yield Frame(Plan(kinds=frozenset(kind for kind in SUITED if kind % 9 in numbers), name=name), 12)
    for kinds in map(suit_kinds, range(3)):
        yield Frame(Plan(kinds=frozenset(kinds)), 24)
        yield Frame(Plan(kinds=frozenset([*kinds, *HONOURS]), effort=-0.2), 6)


_CORES = tuple(_cores())
_CORE_KINDS = [as_bits(sum(frame.plan.sets, ())) for frame in _CORES]
_WHOLE_HANDS = tuple(_whole_hands())


def plans(minimum: int, view: View) -> Iterator[Plan]:
    assert view.viewer is not None
    mine = view.seats[view.viewer]
    held = count_kinds([*mine.standing, *(tile for meld in mine.melds for tile in meld.tiles)])
    standing, shown = count_kinds(mine.standing), count_kinds(view.tiles_on_show())
    unseen = [4 - standing[kind] - shown[kind] for kind in KINDS]

    winds = [WINDS[view.viewer], WINDS[view.position.round]]
    honour_fan = {
        kind: 2 if kind in DRAGONS else 2 * winds.count(kind) or 1
        for kind in HONOURS
        if held[kind] >= 2 and held[kind] + unseen[kind] >= 3
    }
    extras = tuple(honour_fan.items())
    for frame in (*_WHOLE_HANDS, *_nearest_cores(standing, mine.melds, unseen)):
        yield from _frame_plans(frame, minimum, extras if frame.fan < minimum else ())
    yield from _honour_plans(minimum, extras)


@lru_cache(maxsize=1 << 12)
def _frame_plans(frame: Frame, minimum: int, honour_fan: HonourFan) -> Sequence[Plan]:
    return tuple(_priced(_topped_up(frame, minimum, honour_fan), minimum))


@lru_cache(maxsize=1 << 8)
def _honour_plans(minimum: int, honour_fan: HonourFan) -> Sequence[Plan]:
    frames = [
        Frame(AllTypes(sets=(_triplet(kind),), effort=-0.3, name=_ALL_TYPES), 6 + fan)
        for kind, fan in honour_fan
    ]
    for dragons in combinations([kind for kind, _ in honour_fan if kind in DRAGONS], 2):
        frames.append(Frame(Plan(sets=tuple(map(_triplet, dragons))), 6))
    return tuple(_priced(frames, minimum))


def _priced(frames: Iterable[Frame], minimum: int) -> Iterator[Plan]:
    for plan, fan in frames:
        if fan >= minimum:
            yield replace(plan, worth=((fan + BASE) / (minimum + BASE)) ** Tactics.greed)
        elif fan + LUCK >= minimum:
            short = minimum - fan
            yield replace(
                plan, effort=plan.effort + EFFORT_PER_LUCKY_FAN * short, worth=0.7**short, needs_luck=True
            )


def _nearest_cores(standing: Counts, melds: Sequence[Meld], unseen: Counts) -> list[Frame]:
    """Those that the laid-down sets allow and that need no tile which has run out."""
    laid = [meld.tiles[:3] for meld in melds]
    absent = ~(at_least(standing, 1) | as_bits(kind for tiles in laid for kind in tiles))
    near: list[tuple[float, int, float]] = []
    for least, number in sorted([((kinds & absent).bit_count(), n) for n, kinds in enumerate(_CORE_KINDS)]):
        if len(near) >= CORES_KEPT and near[CORES_KEPT - 1][0] < 1.09 * least:
            break  # every absent kind counts for 1.1 or more
        sets = _CORES[number].plan.sets
        done = [tiles for tiles in sets if tiles in laid]
        if len(laid) - len(done) > 1:
            continue
        needs = [kind for tiles in sets if tiles not in done for kind in tiles]
        lacks = {kind: short for kind in needs if (short := needs.count(kind) - standing[kind]) > 0}
        if all(short <= unseen[kind] for kind, short in lacks.items()):
            # Each lack is of one exact tile, so it is harder to fill than most, and more so as copies go.
            effort = sum([0.1 + 0.1 * (4 - unseen[kind]) for kind in lacks])
            insort(near, (sum(lacks.values()) + effort, number, effort))
    return [_core(number, effort) for _, number, effort in near[:CORES_KEPT]]


@lru_cache(maxsize=1 << 12)
def _core(number: int, effort: float) -> Frame:
    return Frame(replace(_CORES[number].plan, effort=effort), _CORES[number].fan)


def _topped_up(frame: Frame, minimum: int, honour_fan: HonourFan) -> Iterator[Frame]:
    yield frame
    plan, fan = frame
    if fan >= minimum or plan.closed:
        return
    if plan.shape is STANDARD:
        yield Frame(replace(plan, closed=True, effort=plan.effort + 0.5), fan + 2)
    if len(plan.kinds) == len(KINDS):
        if plan.shape is STANDARD:
            yield Frame(replace(plan, shape=ALL_RUNS, kinds=_SUITED), fan + 2)
        if all(map(_SIMPLES.issuperset, plan.sets)):
            yield Frame(replace(plan, kinds=_SIMPLES), fan + 2)
    for kind, more in honour_fan:
        yield Frame(replace(plan, sets=(*plan.sets, _triplet(kind))), fan + more)


def _triplet(kind: Tile) -> Tiles:
    return (kind,) * 3
