"""Where Singaporean play differs: payments made at once, same-turn bans, and paying for all (包)."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from engine.notation import Word
from engine.play.actions import PON, Action, Flow, Offer, Origin
from engine.play.deal import Deal, Wall
from engine.play.events import Discarded, Paid
from engine.play.hand import Turn
from engine.rules.flower_wins import FlowerWinHand
from engine.rules.singaporean.patterns import (
    DEALT,
    DOUBLE_KAN,
    LATE_FRESH,
    LIABLE,
    SingaporeanHouse,
    bonus_tai,
    earnings,
    kan_price,
    valued_honours,
)
from engine.scoring import Win
from engine.shapes import THIRTEEN_ORPHANS
from engine.text import Text
from engine.tiles import (
    DRAGONS,
    EAST,
    WINDS,
    Meld,
    Seat,
    Tile,
    Tiles,
    count_kinds,
    in_order,
    suit_of,
    tile_name,
)

FRESH_WINS_FROM, FRESH_KANS_FROM = 5, 7  # tiles left to draw


class Liability(NamedTuple):
    feeder: Seat
    needs_flush: bool  # it holds only if the winning hand is all of one suit, or all honours


class SingaporeanHand(FlowerWinHand):
    rules: SingaporeanHouse
    bans_passed_pons = True
    robs_earlier_flower = False
    liable_word = LIABLE

    def __init__(self, rules: SingaporeanHouse, deal: Deal) -> None:
        super().__init__(rules, deal)
        self.is_dealing = True
        self.dealt: list[list[Tile]] = [[] for _ in rules.seats]  # the bonus tiles that came with the deal
        self.thrown: list[set[Tile]] = [set() for _ in rules.seats]  # since the seat last drew
        self.liabilities: list[list[Liability]] = [[] for _ in rules.seats]  # earliest first
        self.had_kan = False

    def build_wall(self, tiles: Tiles) -> Wall:
        return Wall(tiles, dead=15)

    def before_play(self) -> Flow[None]:
        self.is_dealing = False
        return super().before_play()

    def may_rob_concealed_kan(self, seat: Seat, offer: Offer) -> bool:
        return THIRTEEN_ORPHANS.is_made(count_kinds([*self.seats[seat].standing, offer.tile]))

    def dealer_stays(self) -> bool:
        if self.winners:
            return EAST in self.winners
        return {"stays": True, "passes": False, "unless-kong": not self.had_kan}[self.rules.draw_dealer]

    # Paid at once

    def after_flower(self, seat: Seat) -> Flow[None]:
        aside = self.seats[seat].flowers
        if self.is_dealing:
            self.dealt[seat].append(aside[-1])
        for reason, tiles, each in earnings(aside, self.dealt[seat], seat):
            if aside[-1] in tiles:
                self.pay_at_once(seat, each, reason)
        return super().after_flower(seat)

    def complete_kan(self, seat: Seat, kan: Meld) -> None:
        self.had_kan = True
        is_fresh = self.rules.bao_fresh and self.wall.left <= FRESH_KANS_FROM and self.is_fresh(kan.kind)
        feeder_pays = kan.added is None and (self.rules.payment == "full" or is_fresh)
        self.pay_at_once(seat, kan_price(kan), Text("Kan"), kan.feeder if feeder_pays else None)
        super().complete_kan(seat, kan)

    def pay_at_once(self, seat: Seat, each: int, reason: Text, sole_payer: Seat | None = None) -> None:
        others = self.rules.seats_after(seat)
        owed = dict.fromkeys(others, each) if sole_payer is None else {sole_payer: each * len(others)}
        if self.rules.instant:
            self.emit(Paid(self.rules.paid_to(seat, owed), reason))

    # Until a seat draws again, it cannot claim what it has thrown or let go

    def take(self, seat: Seat, tile: Tile) -> None:
        self.thrown[seat].clear()
        super().take(seat, tile)

    def after_discard(self, discarded: Discarded) -> None:
        self.thrown[discarded.seat].add(discarded.tile)

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        if offer and action.verb == PON and offer.tile in self.thrown[seat]:
            return _just_thrown(offer.tile)
        return super().objection(seat, action, offer)

    def win_objection(self, win: Win) -> Text | None:
        if not win.self_draw and win.standing[-1] in self.thrown[win.seat]:
            return _just_thrown(win.standing[-1])
        return super().win_objection(win)

    def bars(self, passed: Win, win: Win) -> bool:
        return passed.tile == win.tile

    # Paying for all

    def call(self, seat: Seat, action: Action, offer: Offer) -> Turn:
        self.liabilities[seat] += self.incurred(seat, offer)
        return super().call(seat, action, offer)

    def incurred(self, seat: Seat, offer: Offer) -> Iterator[Liability]:
        """What the discarder is liable for, if the seat takes this tile."""
        rules, mine, kind = self.rules, self.seats[seat], offer.tile
        laid = [meld.kind for meld in mine.melds]
        if rules.bao_flush and sum(suit_of(each) == suit_of(kind) for each in laid) >= 3:
            yield Liability(offer.source, needs_flush=True)
        valued = valued_honours(seat, self.position.round)
        on_show = bonus_tai(tuple(mine.flowers), seat) + sum(map(valued.count, laid))
        lifts = mine.standing.count(kind) >= 2 and on_show < rules.limit <= on_show + valued.count(kind)
        families = [DRAGONS] * rules.bao_dragons + [WINDS] * rules.bao_winds
        is_last_honour = any(set(family) - set(laid) == {kind} for family in families)
        if is_last_honour or (rules.bao_limit and lifts):
            yield Liability(offer.source, needs_flush=False)

    def is_fresh(self, kind: Tile) -> bool:
        """Whether its latest discard is its first."""
        return sum(discard.tile == kind for each in self.seats for discard in each.river) == 1

    def lasting_circumstances(self, seat: Seat) -> dict[Word[Any], Any]:
        feeders = [each.feeder for each in self.liabilities[seat] if not each.needs_flush]
        return {DEALT: in_order(self.dealt[seat]), LIABLE: feeders[-1] if feeders else None}

    def circumstances(self, seat: Seat, offer: Offer | None) -> dict[Word[Any], Any]:
        mine, liabilities, is_late_fresh = self.seats[seat], list(self.liabilities[seat]), False
        if offer and offer.origin is Origin.DISCARD:
            liabilities += self.incurred(seat, offer)
            is_late_fresh = self.wall.left <= FRESH_WINS_FROM and self.is_fresh(offer.tile)
        kinds = [*mine.standing, *(meld.kind for meld in mine.melds), *([offer.tile] if offer else [])]
        is_flush = len(set(map(suit_of, kinds))) == 1
        feeders = [each.feeder for each in liabilities if is_flush or not each.needs_flush]
        return super().circumstances(seat, offer) | {
            DOUBLE_KAN: not offer and self.kans_running >= 2,
            LATE_FRESH: is_late_fresh,
            LIABLE: feeders[-1] if feeders else None,
        }

    # With real tiles

    @property
    def aborts(self) -> Mapping[str, Text]:
        return {"kan": Text("Drawn, after a kan")} if self.rules.draw_dealer == "unless-kong" else {}

    def record_abort(self, reason: str) -> None:
        self.had_kan = True
        super().record_abort(reason)


def _just_thrown(tile: Tile) -> Text:
    return Text("you have just discarded {tile} yourself", tile=tile_name(tile))
