"""Hands that nobody wins: aborts, the empty wall, and fouls."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum
from typing import NoReturn

from engine.play.actions import Action, Flow, Verb
from engine.play.events import Announced, Deposited, Discarded, Paid
from engine.play.hand import Hand
from engine.play.view import Event, View
from engine.rules.riichi.house import RiichiHouse
from engine.rules.riichi.scoring import MANGAN, NAGASHI_MANGAN, is_bare_riichi, plainly_won
from engine.scoring import Score
from engine.scoring.words import STREAK
from engine.shapes import is_complete
from engine.text import Text
from engine.tiles import EAST, KIND, KINDS, ORPHANS, WINDS, Seat, Tile, count_kinds

SHOW_READY = Action(
    Verb("show-ready", Text("Show: ready"), Text("A ready hand is paid by those that are not."))
)
HIDE_READY = Action(
    Verb(
        "hide-ready", Text("Hide: not ready"), Text("You pay as if unready, and a dealer gives up the deal.")
    )
)

NOT_READY_STAKE = 1000  # the unready pay this in all for each seat but one


class DepositsReturned(Event):
    def apply(self, view: View) -> None:
        view.deposits = view.position.deposits


class Draw(Enum):
    EXHAUSTIVE = Text("Nobody won: the wall ran out.")
    NAGASHI = Text("Nagashi mangan: only 1s, 9s and honours discarded, and none called.")
    NINE_TERMINALS = Text("The hand is aborted: nine terminals and honours.")
    FOUR_WINDS = Text("The hand is aborted: four of one wind were discarded first.")
    FOUR_RIICHI = Text("The hand is aborted: all four declared riichi.")
    FOUR_KANS = Text("The hand is aborted: four kans.")
    FIFTH_KAN = Text("The hand is aborted: a fifth kan.")
    THREE_RONS = Text("The hand is aborted: three players won on one tile.")
    FOUL = Text("The hand is dealt again after a foul (chombo).")


def is_closed(hand: Hand, seat: Seat) -> bool:
    return all(meld.concealed for meld in hand.seats[seat].melds)


def plain_outcome(hand: Hand, seat: Seat, kind: Tile, honba: int) -> Score | Text:
    """What a seat that is between turns would score on a discard, with no luck."""
    win = plainly_won(hand.win_for(seat, None), kind)
    return hand.rules.score(replace(win, words={**win.words, STREAK: honba}))


# Aborts


def four_riichi(rules: RiichiHouse, hand: Hand) -> bool:
    return rules.abortive_draws and hand.full_view.deposits == hand.position.deposits + 4


def abort_if_due(rules: RiichiHouse, hand: Hand) -> None:
    if not rules.abortive_draws:
        return
    if four_riichi(rules, hand):
        show_ready(hand, rules.seats)
        hand.end(Draw.FOUR_RIICHI.value)
    if len(hand.seats[EAST].river) > 1:
        return
    discards = [discard.tile for seat in hand.seats for discard in seat.river]
    is_one_lap = len(discards) == len(hand.seats) == 4 and not hand.call_made()
    if is_one_lap and len(set(discards)) == 1 and discards[0] in WINDS:
        hand.end(Draw.FOUR_WINDS.value)


def played_aborts(rules: RiichiHouse) -> Mapping[str, Text]:
    names = {
        Draw.NINE_TERMINALS: Text("Nine terminals"),
        Draw.FOUR_WINDS: Text("Four winds discarded"),
        Draw.FOUR_RIICHI: Text("Four riichi"),
        Draw.FOUR_KANS: Text("Four kans among several players"),
        Draw.FIFTH_KAN: Text("A fifth kan"),
        Draw.THREE_RONS: Text("Three winners"),
    }
    is_played = {
        Draw.FOUR_KANS: rules.four_kan_abort != "off",
        Draw.FIFTH_KAN: rules.fifth_kan_after_solo_four.startswith("abort"),
        Draw.FOUR_WINDS: rules.seat_count == 4,
        Draw.FOUR_RIICHI: rules.seat_count == 4,
        Draw.THREE_RONS: rules.seat_count == 4 and rules.aborts_on_three_rons,
    }
    played = [how for how in names if rules.abortive_draws and is_played.get(how, True)]
    return {how.name: names[how] for how in played}


# The empty wall


def _is_ready(rules: RiichiHouse, hand: Hand, seat: Seat) -> bool:
    honba, waits = hand.position.streak, _live_waits(rules, hand, seat)
    if not rules.formal_tenpai_two_han and rules.han_needed(honba) > 1:
        weighed_at = honba
    elif rules.formal_tenpai == "off" or (rules.formal_tenpai == "closed" and not is_closed(hand, seat)):
        weighed_at = 0
    else:
        return bool(waits)
    return any(isinstance(plain_outcome(hand, seat, kind, weighed_at), Score) for kind in waits)


def _live_waits(rules: RiichiHouse, hand: Hand, seat: Seat) -> list[Tile]:
    mine, rule = hand.seats[seat], rules.empty_tenpai
    gone = [] if rule == "on" else list(mine.standing)
    if rule == "unless-in-hand-or-melds":
        gone += [tile for meld in mine.melds for tile in meld.tiles]
    elif rule == "off":
        gone += [
            *hand.full_view.tiles_on_show(),
            *(t for tiles in hand.full_view.displays.values() for t in tiles),
        ]
    copies = [KIND[tile] for tile in gone].count
    return [k for k in KINDS if copies(k) < 4 and is_complete(hand.shapes, count_kinds([*mine.standing, k]))]


def declare_ready(rules: RiichiHouse, hand: Hand) -> Flow[list[Seat]]:
    """The ready seats that show it. A seat with no choice takes its turn too, so as not to tell."""
    ready = [seat for seat in rules.seats if _is_ready(rules, hand, seat)]
    if rules.hide_tenpai == "off":
        show_ready(hand, ready)
        return ready
    shown = []
    for seats in _declaring_order(rules, hand):
        legal = {
            seat: (SHOW_READY, HIDE_READY) for seat in seats if seat in ready and _may_hide(rules, hand, seat)
        }
        question = Text("The wall is empty, and your hand is ready. Show it?")
        answers = yield from hand.ask_together(legal, Text("Declaring ready hands"), question, secret=True)
        for seat in seats:
            if seat in ready and answers.get(seat) != HIDE_READY:
                shown.append(seat)
                show_ready(hand, [seat])
            hand.emit(Announced(Text("ready") if seat in shown else Text("not ready"), seat))
    return shown


def _may_hide(rules: RiichiHouse, hand: Hand, seat: Seat) -> bool:
    is_bare = len(hand.seats[seat].standing) == 1 and rules.hide_tenpai == "unless-one-tile"
    return not (seat in hand.locks or is_bare)  # only riichi locks a hand


def _declaring_order(rules: RiichiHouse, hand: Hand) -> list[Sequence[Seat]]:
    rule, last = rules.tenpai_order, hand.happened(Discarded)[-1].seat
    if rule == "together":
        return [rules.seats]
    orders = {
        "dealer": list(rules.seats),
        "riichi-then-dealer": sorted(rules.seats, key=lambda seat: seat not in hand.locks),
        "last-discarder": [last, *rules.seats_after(last)],
        "after-last-discarder": [*rules.seats_after(last), last],
    }
    return [[seat] for seat in orders[rule]]


def show_ready(hand: Hand, seats: Sequence[Seat]) -> None:
    for seat in seats:
        hand.show(seat, Text("Ready hand"))


def nagashi_earners(hand: Hand) -> list[Seat]:
    rivers = {seat: hand.seats[seat].river for seat in hand.rules.seats if hand.seats[seat].river}
    return [seat for seat, river in rivers.items() if all(d.tile in ORPHANS and not d.called for d in river)]


def pay_for_draw(rules: RiichiHouse, hand: Hand, ready: Sequence[Seat], nagashi: Sequence[Seat]) -> NoReturn:
    for seat in nagashi:
        hand.emit(Paid(rules.paid_to(seat, rules.self_draw_shares(seat, MANGAN)), NAGASHI_MANGAN))
    if not nagashi and 0 < len(ready) < len(hand.seats):
        total = NOT_READY_STAKE * (len(hand.seats) - 1)
        gain, loss = total // len(ready), total // (len(hand.seats) - len(ready))
        hand.emit(
            Paid(tuple(gain if seat in ready else -loss for seat in hand.rules.seats), Text("Ready hands"))
        )
    hand.end((Draw.NAGASHI if nagashi else Draw.EXHAUSTIVE).value)


# Fouls


def charge_bare_riichi(rules: RiichiHouse, hand: Hand, seats: Sequence[Seat]) -> None:
    if fouled := [seat for seat in seats if is_bare_riichi(rules, hand.win_for(seat, None))]:
        for seat in fouled:
            hand.show(seat, Text("Riichi with too few han"))
        end_in_foul(rules, hand, fouled)


def end_in_foul(rules: RiichiHouse, hand: Hand, seats: Sequence[Seat]) -> NoReturn:
    for seat in seats:
        reverse = {other: -share for other, share in rules.self_draw_shares(seat, MANGAN).items()}
        hand.emit(Paid(hand.rules.paid_to(seat, reverse), Text("Foul (chombo)")))
    deal_again(hand)


def deal_again(hand: Hand) -> NoReturn:
    if staked := [deposit.seat for deposit in hand.happened(Deposited)]:
        returned = tuple(hand.rules.deposit * staked.count(seat) for seat in hand.rules.seats)
        hand.emit(Paid(returned, Text("Deposits returned")))
        hand.emit(DepositsReturned())
    hand.end(Draw.FOUL.value)
