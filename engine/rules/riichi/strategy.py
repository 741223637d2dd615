"""The hands that have a yaku, and what else a computer player should know of riichi."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from engine.notation import Word
from engine.play.actions import DISCARD, Action
from engine.play.view import View
from engine.rules.riichi.house import RiichiHouse
from engine.rules.riichi.patterns import DORA, RIICHI, dora_kinds
from engine.rules.riichi.play import ABORT_ON_KANS, DECLARE_RIICHI, NINE_TERMINALS, PLAY_ON
from engine.rules.riichi.scoring import is_bare_riichi
from engine.rules.riichi.wall import DORA_LABEL
from engine.scoring import Win
from engine.scoring.words import STREAK
from engine.shapes import ALL_TRIPLETS, SEVEN_PAIRS, THIRTEEN_ORPHANS, distance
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


def plans(rules: RiichiHouse, view: View) -> Iterator[Plan]:
    assert view.viewer is not None
    mine, valued = view.seats[view.viewer], _valued(view)
    held = [*mine.standing, *(tile for meld in mine.melds for tile in meld.tiles)]
    # Each valued triplet adds a han to whatever else the hand is.
    han = sum(1 if held.count(kind) > 2 else 0.5 for kind in valued if held.count(kind) >= 2)
    for plan in (*_PLANS, *(_FLUSHES[suit] for suit in rules.whole_suits)):
        if plan.kinds == _SIMPLES and not (plan.closed or rules.open_tanyao):
            continue
        gains = han and plan.kinds.issuperset(HONOURS) and plan.shape is not SEVEN_PAIRS
        yield (
            replace(plan, worth=plan.worth * (1.15 if plan.closed else DORA_WORTH) ** han) if gains else plan
        )
    for kind in dict.fromkeys(valued):
        if (count := held.count(kind)) >= 2:
            worth = 0.43 * DORA_WORTH ** (han - (1 if count > 2 else 0.5))
            yield Plan(sets=((kind,) * 3,), effort=0.2 if count > 2 else 0.8, worth=worth)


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


def _valued(view: View) -> list[Tile]:
    """A wind that is both the seat's and the round's is listed twice."""
    assert view.viewer is not None
    return [*DRAGONS, WINDS[view.viewer], WINDS[view.position.round]]


class RiichiTactics(Tactics):
    rules: RiichiHouse
    greed = 0.85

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
        """A closed hand is taken to declare riichi, and to find some ura dora."""
        closed = all(meld.concealed for meld in win.melds)
        if not (gain := self.gain(replace(win, words={**win.words, RIICHI: closed}))):
            return Prize(0, 0)
        points = gain / (1.5 if self.seat == EAST else 1)
        if closed:
            points += min(0.45 * points + 400, 2000)
        worth = ((points + SPARED) / (USUAL_WIN + SPARED)) ** self.greed
        return Prize(worth, worth * (1.15 if closed else 1))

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
