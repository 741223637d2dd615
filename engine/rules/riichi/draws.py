"""Hands that nobody wins: aborts, the empty wall, and fouls."""

from collections.abc import Sequence
from typing import NoReturn

from engine.play.actions import Action, Flow, Verb
from engine.play.events import Announced, Deposited, Discarded, Paid
from engine.play.view import Event, View
from engine.rules.riichi.payments import self_draw_shares
from engine.rules.riichi.qualifying import is_bare_riichi
from engine.rules.riichi.state import Draw, RiichiState
from engine.rules.riichi.worth import MANGAN, NAGASHI_MANGAN
from engine.scoring import Score, paid_to
from engine.shapes import is_complete
from engine.text import Text
from engine.tiles import EAST, KIND, KINDS, ORPHANS, SEATS, WINDS, Seat, Tile, count_kinds, seats_after

SHOW_READY = Action(
    Verb("show-ready", Text("Show: ready"), Text("A ready hand is paid by those that are not."))
)
HIDE_READY = Action(
    Verb(
        "hide-ready", Text("Hide: not ready"), Text("You pay as if unready, and a dealer gives up the deal.")
    )
)

NOT_READY_TOTAL = 3000


class DepositsReturned(Event):
    def apply(self, view: View) -> None:
        view.deposits = view.position.deposits


class Draws(RiichiState):
    ready: Sequence[Seat] = ()  # at an exhaustive draw

    @property
    def aborted(self) -> bool:
        return self.drawn_by not in (None, Draw.EXHAUSTIVE, Draw.NAGASHI)

    def dealer_stays(self) -> bool:
        return self.aborted or EAST in self.ready or EAST in self.winners

    @property
    def aborts_on_three_rons(self) -> bool:
        return self.rules.abortive_draws and self.rules.multiple_ron == "two"

    @property
    def four_riichi(self) -> bool:
        return self.rules.abortive_draws and len(self.happened(Deposited)) == 4

    def abort_if_due(self) -> None:
        if not self.rules.abortive_draws:
            return
        if self.four_riichi:
            self.show_ready(SEATS)
            self.end_drawn(Draw.FOUR_RIICHI)
        discards = [discard.tile for seat in self.seats for discard in seat.river]
        if discards == discards[:1] * 4 and discards[0] in WINDS and not self.call_made():
            self.end_drawn(Draw.FOUR_WINDS)

    def show_ready(self, seats: Sequence[Seat]) -> None:
        for seat in seats:
            self.show(seat, Text("Ready hand"))

    # The empty wall

    def exhaust(self) -> Flow[None]:
        if self.rules.bare_riichi in ("must-win", "foul-on-draw", "foul"):
            self.charge_bare_riichi(SEATS)
        ready = yield from self.declare_ready(list(filter(self.is_ready, SEATS)))
        self.pay_for_draw(ready, list(filter(self.has_nagashi, SEATS)) if self.rules.nagashi_mangan else [])

    def pay_for_draw(self, ready: Sequence[Seat], nagashi: Sequence[Seat]) -> NoReturn:
        self.ready = ready
        for seat in nagashi:
            self.emit(Paid(paid_to(seat, self_draw_shares(seat, MANGAN)), NAGASHI_MANGAN))
        if not nagashi and 0 < len(ready) < 4:
            gain, loss = NOT_READY_TOTAL // len(ready), NOT_READY_TOTAL // (4 - len(ready))
            self.emit(Paid(tuple(gain if seat in ready else -loss for seat in SEATS), Text("Ready hands")))
        self.end_drawn(Draw.NAGASHI if nagashi else Draw.EXHAUSTIVE)

    def has_nagashi(self, seat: Seat) -> bool:
        river = self.seats[seat].river
        return bool(river) and all(discard.tile in ORPHANS and not discard.called for discard in river)

    def is_ready(self, seat: Seat) -> bool:
        rules, honba = self.rules, self.position.streak
        if not rules.formal_tenpai_two_han and rules.han_needed(honba) > 1:
            weighed_at = honba
        elif rules.formal_tenpai == "off" or (rules.formal_tenpai == "closed" and not self.is_closed(seat)):
            weighed_at = 0
        else:
            return bool(self.live_waits(seat))
        return any(
            isinstance(self.plain_outcome(seat, kind, weighed_at), Score) for kind in self.live_waits(seat)
        )

    def live_waits(self, seat: Seat) -> list[Tile]:
        mine, rule = self.seats[seat], self.rules.empty_tenpai
        gone = [] if rule == "on" else list(mine.standing)
        if rule == "unless-in-hand-or-melds":
            gone += [tile for meld in mine.melds for tile in meld.tiles]
        elif rule == "off":
            gone += [
                *self.full_view.tiles_on_show(),
                *(t for tiles in self.full_view.displays.values() for t in tiles),
            ]
        copies = [KIND[tile] for tile in gone].count
        return [
            k for k in KINDS if copies(k) < 4 and is_complete(self.shapes, count_kinds([*mine.standing, k]))
        ]

    def declare_ready(self, ready: list[Seat]) -> Flow[list[Seat]]:
        """The ready seats that show it. A seat with no choice takes its turn too, so as not to tell."""
        if self.rules.hide_tenpai == "off":
            self.show_ready(ready)
            return ready
        shown = []
        for seats in self.declaring_order():
            legal = {
                seat: (SHOW_READY, HIDE_READY) for seat in seats if seat in ready and self.may_hide(seat)
            }
            question = Text("The wall is empty, and your hand is ready. Show it?")
            answers = yield from self.choose(legal, Text("Declaring ready hands"), question, secret=True)
            for seat in seats:
                if seat in ready and answers.get(seat) != HIDE_READY:
                    shown.append(seat)
                    self.show_ready([seat])
                self.emit(Announced(Text("ready") if seat in shown else Text("not ready"), seat))
        return shown

    def may_hide(self, seat: Seat) -> bool:
        is_bare = len(self.seats[seat].standing) == 1 and self.rules.hide_tenpai == "unless-one-tile"
        return not (self.statuses[seat].riichi or is_bare)

    def declaring_order(self) -> list[Sequence[Seat]]:
        rule, last = self.rules.tenpai_order, self.happened(Discarded)[-1].seat
        if rule == "together":
            return [SEATS]
        orders = {
            "dealer": list(SEATS),
            "riichi-then-dealer": sorted(SEATS, key=lambda seat: not self.statuses[seat].riichi),
            "last-discarder": [last, *seats_after(last)],
            "after-last-discarder": [*seats_after(last), last],
        }
        return [[seat] for seat in orders[rule]]

    # Fouls

    def has_bare_riichi(self, seat: Seat) -> bool:
        return is_bare_riichi(self.rules, self.win_for(seat, None))

    def charge_bare_riichi(self, seats: Sequence[Seat]) -> None:
        if fouled := list(filter(self.has_bare_riichi, seats)):
            for seat in fouled:
                self.show(seat, Text("Riichi with too few han"))
            self.end_in_foul(fouled)

    def end_in_foul(self, seats: Sequence[Seat]) -> NoReturn:
        for seat in seats:
            reverse = {other: -share for other, share in self_draw_shares(seat, MANGAN).items()}
            self.emit(Paid(paid_to(seat, reverse), Text("Foul (chombo)")))
        self.deal_again()

    def deal_again(self) -> NoReturn:
        if staked := [deposit.seat for deposit in self.happened(Deposited)]:
            returned = tuple(self.rules.deposit * staked.count(seat) for seat in SEATS)
            self.emit(Paid(returned, Text("Deposits returned")))
            self.emit(DepositsReturned())
        self.end_drawn(Draw.FOUL)
