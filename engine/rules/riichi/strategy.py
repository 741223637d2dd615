"""The hands that have a yaku, and what else a computer player should know of riichi."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from engine.notation import Word
from engine.play.actions import DISCARD, Action
from engine.play.view import View
from engine.rules.riichi.house import RiichiHouse
from engine.rules.riichi.patterns import DORA, RIICHI, dora_kinds
from engine.rules.riichi.play import ABORT_ON_KANS, DECLARE_RIICHI, NINE_TERMINALS, PLAY_ON
from engine.rules.riichi.scoring import MANGAN, is_bare_riichi
from engine.rules.riichi.wall import DORA_LABEL
from engine.scoring import Win
from engine.scoring.words import STREAK
from engine.shapes import ALL_TRIPLETS, SEVEN_PAIRS, THIRTEEN_ORPHANS, distance
from engine.shapes.shape import as_bits
from engine.strategy.plan import Plan
from engine.strategy.tactics import Prize, Tactics, Threat
from engine.tiles import (
    DRAGONS,
    EAST,
    HONOURS,
    KIND,
    KINDS,
    ORPHANS,
    RED_FIVES,
    WINDS,
    Meld,
    Seat,
    Tile,
    Tiles,
    count_kinds,
    suit_kinds,
)

USUAL_WIN = 5000
SPARED = 1500  # any win also saves what the hand would have cost otherwise
DORA_WORTH = 1.3
ORPHANS_WORTH_TRYING = 11
LUCKY_HAN = (0.6, 0.29, 0.11)  # the chances that ura dora and ippatsu add none, one and two

# A closed hand can always declare riichi, so an open one has to be clearly nearer.
_SIMPLES = frozenset(KINDS) - ORPHANS
_PLANS = (
    Plan(closed=True, worth=0.85),
    Plan(SEVEN_PAIRS, closed=True, effort=0.4, worth=0.85),
    Plan(THIRTEEN_ORPHANS, closed=True, effort=1, worth=3),
    Plan(kinds=_SIMPLES, effort=0.75, worth=0.43),
    Plan(kinds=_SIMPLES, closed=True, effort=0.75, worth=1.05),
    Plan(ALL_TRIPLETS, effort=1, worth=0.65),
)
_FLUSHES = [Plan(kinds=frozenset([*suit_kinds(suit), *HONOURS]), effort=0.5, worth=0.75) for suit in range(3)]
# The mixed triple runs and the straights, each with the kinds that it needs.
_THREE_RUNS = [
    (as_bits(kind for run in runs for kind in run), runs)
    for lows in [*(range(rank, 27, 9) for rank in range(7)), *(range(one, one + 9, 3) for one in (0, 9, 18))]
    for runs in [tuple((low, low + 1, low + 2) for low in lows)]
]
RUN_TILES_WORTH_TRYING = 7


def plans(rules: RiichiHouse, view: View) -> Sequence[Plan]:
    held, valued = _held(view), _valued(view)
    paired = [kind for kind in valued if held.count(kind) >= 2]
    return _remembered_plans(rules, tuple([(kind, held.count(kind) > 2) for kind in paired]))


@lru_cache(maxsize=1 << 9)
def _remembered_plans(rules: RiichiHouse, valued: tuple[tuple[Tile, bool], ...]) -> Sequence[Plan]:
    return tuple(_plans(rules, valued))


def _plans(rules: RiichiHouse, valued: tuple[tuple[Tile, bool], ...]) -> Iterator[Plan]:
    """`valued` has each valued honour of which a pair is held, and whether a third is."""
    # Each valued triplet adds a han to whatever else the hand is.
    han = sum(1 if is_made else 0.5 for _, is_made in valued)
    for plan in (*_PLANS, *(_FLUSHES[suit] for suit in rules.whole_suits)):
        if plan.kinds == _SIMPLES and not (plan.closed or rules.open_tanyao):
            continue
        gains = han and plan.kinds.issuperset(HONOURS) and plan.shape is not SEVEN_PAIRS
        yield (
            replace(plan, worth=plan.worth * (1.15 if plan.closed else DORA_WORTH) ** han) if gains else plan
        )
    for kind, is_made in dict.fromkeys(valued):
        worth = 0.43 * DORA_WORTH ** (han - (1 if is_made else 0.5))
        yield Plan(sets=((kind,) * 3,), effort=0.2 if is_made else 0.8, worth=worth)


@lru_cache(maxsize=1 << 4)
def _with_runs(runs: tuple[Tiles, ...]) -> Sequence[Plan]:
    return Plan(sets=runs, closed=True, worth=1.35), Plan(sets=runs, effort=0.75, worth=0.45)


def prefer(rules: RiichiHouse, view: View, legal: Sequence[Action], planned: Action) -> Action:
    assert view.viewer is not None
    if NINE_TERMINALS in legal:
        orphans = ORPHANS.intersection(view.seats[view.viewer].standing)
        return planned if len(orphans) >= ORPHANS_WORTH_TRYING else NINE_TERMINALS
    if planned == PLAY_ON and distance(rules.shapes, count_kinds(view.seats[view.viewer].standing)) > 1:
        return ABORT_ON_KANS
    declared = Action(DECLARE_RIICHI, planned.tiles)
    may_declare = planned.verb == DISCARD and declared in legal
    return declared if may_declare and not _risks_foul(rules, view, planned.tiles[0]) else planned


def _risks_foul(rules: RiichiHouse, view: View, discard: Tile) -> bool:
    assert view.viewer is not None
    mine, position = view.seats[view.viewer], view.position
    held = list(mine.standing)
    held.remove(discard)
    words: dict[Word[Any], Any] = {RIICHI: True, STREAK: position.streak}
    waiting = Win(tuple(held), None, tuple(mine.melds), (), view.viewer, position.round, None, words)
    return rules.bare_riichi_risks_foul and is_bare_riichi(rules, waiting)


def _held(view: View) -> list[Tile]:
    assert view.viewer is not None
    mine = view.seats[view.viewer]
    return [*mine.standing, *(tile for meld in mine.melds for tile in meld.tiles)]


def _with_a_han(points: float) -> float:
    """For a non-dealer. From a mangan up, about every second han reaches the next limit."""
    return min(2 * points, 4 * MANGAN) if points < 4 * MANGAN else points + 2300


@lru_cache(maxsize=1 << 8)
def _worth(points: float, declared: bool) -> float:
    expected = 0.0
    for chance in LUCKY_HAN if declared else (1,):
        expected, points = expected + chance * points, _with_a_han(points)
    return float(((expected + SPARED) / (USUAL_WIN + SPARED)) ** RiichiTactics.greed)


def _valued(view: View) -> list[Tile]:
    """A wind that is both the seat's and the round's is listed twice."""
    assert view.viewer is not None
    return [*DRAGONS, WINDS[view.viewer], WINDS[view.position.round]]


class RiichiTactics(Tactics):
    rules: RiichiHouse
    greed = 0.85
    kan_fear = 0.08
    steadiness = 0.04
    long_shot, shortlist, close_call = 0.13, 0.65, 0.1
    declaration = DECLARE_RIICHI
    declares = True

    @cached_property
    def undeclared(self) -> Tactics:
        quiet = copy(self)
        quiet.declares = False
        return quiet

    def finer_plans(self) -> Sequence[Plan]:
        held = as_bits([KIND[tile] for tile in _held(self.view)])
        near = (runs for kinds, runs in _THREE_RUNS if (held & kinds).bit_count() >= RUN_TILES_WORTH_TRYING)
        return [
            plan
            for runs in near
            if all(run[1] in self.rules.kinds for run in runs)
            for plan in _with_runs(runs)
        ]

    @cached_property
    def words(self) -> Mapping[Word[Any], Any]:
        return {DORA: tuple(self.view.displays.get(DORA_LABEL, ()))}

    @cached_property
    def bonuses(self) -> Mapping[Tile, float]:
        dora = [*dora_kinds(self.words[DORA], self.rules.dora_from_indicator, self.rules.kinds), *RED_FIVES]
        return {tile: DORA_WORTH ** dora.count(tile) for tile in dora}

    @cached_property
    def promising(self) -> Mapping[Tile, float]:
        valued = _valued(self.view)
        return {kind: valued.count(kind) for kind in valued}

    def prizes(self, held: Tiles, melds: tuple[Meld, ...], waits: Sequence[Tile]) -> list[Prize]:
        prizes = super().prizes(held, melds, waits)
        is_furiten = any(KIND[discard.tile] in waits for discard in self.mine.river)
        return [prize._replace(on_discard=0) for prize in prizes] if is_furiten else prizes

    def prize(self, win: Win) -> Prize:
        """To save scoring twice, a closed self-draw is taken to add a han to a win on a discard."""
        closed = all(meld.concealed for meld in win.melds)
        declared, dealing = closed and self.declares, 1.5 if self.seat == EAST else 1
        points = self.gain(replace(win, words={**win.words, RIICHI: True}) if declared else win) / dealing
        if not points:
            drawn = closed and self.gain(replace(win, source=None)) / dealing
            return Prize(0, drawn and _worth(drawn, False))
        return Prize(_worth(points, declared), _worth(_with_a_han(points) if closed else points, declared))

    def points(self, worth: float) -> float:
        points = max(float(worth ** (1 / self.greed)) * (USUAL_WIN + SPARED) - SPARED, 1000)
        return points * (1.5 if self.seat == EAST else 1)

    def runs_on(self, scores: Sequence[float]) -> bool:
        return self.rules.west_round and max(scores) < self.rules.target

    def has_declared(self, seat: Seat) -> bool:
        return DECLARE_RIICHI.key in self.view.seats[seat].marks

    def threat(self, seat: Seat) -> Threat:
        # Worth is counted in a non-dealer's points, so a dealer's own stakes make others' look smaller.
        stakes = (1.4 if seat == EAST else 1) / (1.4 if self.seat == EAST else 1)
        if self.has_declared(seat):
            return Threat(1, stakes)
        melds, ready = self.view.seats[seat].melds, super().threat(seat).ready
        shown = 1.0
        for tile in (tile for meld in melds for tile in meld.tiles):
            shown *= self.bonuses.get(tile, 1)
        # A closed hand that was ready would most likely have said so.
        return Threat(ready if melds else ready / 3, stakes * min(0.5 * shown, 1.4))

    def safe_against(self, seat: Seat) -> set[Tile]:
        return super().safe_against(seat) | {KIND[discard.tile] for discard in self.view.seats[seat].river}
