"""Where Taiwanese play differs: a passed win (過水), limits on kans, and the early ready."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from engine.notation import Word
from engine.play.actions import DISCARD, KAN, WIN, Action, Answers, Flow, Offer, Verb
from engine.play.deal import Deal, Wall
from engine.play.events import Discarded, Marked, Melded
from engine.play.hand import Turn
from engine.play.moves import swapped_kinds
from engine.play.view import View
from engine.rules.flower_wins import FlowerWinHand
from engine.rules.taiwanese.patterns import EIGHT_PAIRS, READY, TaiwaneseHouse
from engine.scoring import Win
from engine.scoring.conditions.flowers import count_own_flowers, full_series
from engine.shapes import ALL_TRIPLETS, distance, is_complete
from engine.strategy.plan import Plan
from engine.strategy.tactics import Tactics
from engine.text import Text
from engine.tiles import DRAGONS, EAST, HONOURS, WINDS, Seat, Tile, Tiles, count_kinds, suit_kinds

DECLARE_READY = Verb("ready", Text("Declare ready"), Text("An early ready is 8 tai, but fixes your hand."))
EARLY_DISCARDS = 8
PASSED = Text("you let a win go (過水), and must first discard a tile that would not have won")


class TaiwaneseHand(FlowerWinHand):
    rules: TaiwaneseHouse
    replaces_flowers_in_rounds = False
    face_down_kans = True
    robs_earlier_flower = True

    def __init__(self, rules: TaiwaneseHouse, deal: Deal) -> None:
        super().__init__(rules, deal)
        self.several_winners = rules.multiple_winners != "off"
        self.banned: set[Seat] = set()  # from winning, for having let a win go

    def build_wall(self, tiles: Tiles) -> Wall:
        return Wall(tiles, dead=16)

    def dealer_stays(self) -> bool:
        return EAST in self.winners or not self.winners

    def grant(self, offer: Offer, answers: Answers) -> Answers:
        granted = super().grant(offer, answers)
        is_cut = len(granted) == 2 and self.rules.multiple_winners == "three-only"
        return dict(list(granted.items())[:1]) if is_cut else granted

    def barred_after(self, call: Action, offer: Offer) -> set[Tile]:
        return swapped_kinds(call, offer)

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        if action.verb == DECLARE_READY:
            return self.ready_objection(seat)
        if self.rules.kong_limits and action.verb == KAN and offer and seat == self.seat_after(offer.source):
            return Text("you cannot kan the discard of the player before you")
        if self.rules.kong_limits and action == WIN and not offer and self.kans_running:
            kan = self.happened(Melded)[-1].meld
            if kan.feeder is not None and kan.added is None:
                return Text("the replacement for a kan of a discard cannot win")
        return super().objection(seat, action, offer)

    def act(self, seat: Seat, action: Action) -> Flow[Turn]:
        if not is_complete(self.shapes, count_kinds(self.seats[seat].standing)):
            self.set_ban(seat, False)  # whatever it now gives up would not have won
        elif action != WIN and not self.objection(seat, WIN, None):
            self.set_ban(seat, True)
        if action.verb != DECLARE_READY:
            return (yield from super().act(seat, action))
        self.locks[seat] = Text("you have declared ready, so your hand cannot change")
        self.emit(Marked(seat, DECLARE_READY.key, Text("Early ready")))
        return (yield from self.discard(Discarded(seat, action.tiles[0], sideways=True)))

    # A passed win

    def after_claims(self, offer: Offer, legal: Mapping[Seat, Sequence[Action]], granted: Answers) -> None:
        for seat in () if WIN in granted.values() else legal:
            if WIN in legal[seat]:
                self.set_ban(seat, True)
            elif seat in granted and granted[seat].verb == KAN and WIN not in self.possible(seat, offer):
                self.set_ban(seat, False)

    def set_ban(self, seat: Seat, is_banned: bool) -> None:
        if self.rules.pass_win_ban != "off" and is_banned != (seat in self.banned):
            self.banned ^= {seat}
            words = Text("**Passed win:** {why}.", why=PASSED) if is_banned else None
            self.emit(Marked(seat, "passed-win", words, secret=True))

    def win_objection(self, win: Win) -> Text | None:
        is_banned = win.seat in self.banned and (self.rules.pass_win_ban == "on" or not win.self_draw)
        return PASSED if is_banned else super().win_objection(win)

    # An early ready

    def possible_on_turn(self, seat: Seat) -> list[Action]:
        moves = super().possible_on_turn(seat)
        if not self.rules.migi or distance(self.shapes, count_kinds(self.seats[seat].standing)) > 0:
            return moves
        ready = [move for move in moves if move.verb == DISCARD and self.waits_without(seat, move.tiles)]
        return [*moves, *(Action(DECLARE_READY, move.tiles) for move in ready)]

    def ready_objection(self, seat: Seat) -> Text | None:
        if self.call_made() or sum(len(each.river) for each in self.seats) >= EARLY_DISCARDS:
            return Text("an early ready comes in the table's first eight discards, before any call")
        return self.locks.get(seat)

    def circumstances(self, seat: Seat, offer: Offer | None) -> dict[Word[Any], Any]:
        return super().circumstances(seat, offer) | {READY: seat in self.locks}


# For computer players


def plans(rules: TaiwaneseHouse, view: View) -> Iterator[Plan]:
    assert view.viewer is not None
    mine = view.seats[view.viewer]
    flowers = tuple(mine.flowers)
    sure = (
        len(flowers)
        if rules.flowers == "any"
        else count_own_flowers(flowers, view.viewer) + full_series(flowers)
    )
    held = [*mine.standing, *(tile for meld in mine.melds for tile in meld.tiles)]
    valued = _valued(rules, view)
    sure += sum(held.count(kind) >= 3 for kind in valued)
    frames = [
        (Plan(), 0),
        (Plan(closed=True, effort=0.8), 1),
        (Plan(ALL_TRIPLETS, effort=1.5), 4),
        *((Plan(kinds=frozenset([*suit_kinds(suit), *HONOURS]), effort=0.5), 4) for suit in range(3)),
        *(
            (Plan(sets=((k,) * 3,), effort=0.6), valued.count(k))
            for k in dict.fromkeys(valued)
            if held.count(k) == 2
        ),
        *[(Plan(EIGHT_PAIRS, closed=True, effort=1, name=Text("seven pairs and a triplet")), 9)]
        * rules.eight_pairs,
    ]
    for plan, tai in frames:
        # A self-draw is a tai, and two with a concealed hand.
        if (short := rules.min_tai - sure - tai) <= 1 + plan.closed:
            paid = (rules.base + rules.per_tai * (tai + 1)) / (rules.base + rules.per_tai)
            worth, effort = paid**0.7 * (0.6 if short > 0 else 1), plan.effort + 1.3 * (short > 0)
            yield replace(plan, worth=worth, effort=effort, needs_luck=short > 0)


def _valued(rules: TaiwaneseHouse, view: View) -> list[Tile]:
    """A wind that is both the seat's and the round's is listed twice."""
    assert view.viewer is not None
    return [*DRAGONS, *(WINDS if rules.winds == "any" else (WINDS[view.viewer], WINDS[view.position.round]))]


class TaiwaneseTactics(Tactics):
    rules: TaiwaneseHouse

    @cached_property
    def promising(self) -> Mapping[Tile, float]:
        valued = _valued(self.rules, self.view)
        return {kind: valued.count(kind) for kind in valued}

    def has_declared(self, seat: Seat) -> bool:
        return DECLARE_READY.key in self.view.seats[seat].marks
