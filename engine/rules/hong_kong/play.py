"""Where Hong Kong play differs from the common flow: bans, flower wins, false wins and liability."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NoReturn

from engine.notation import Word
from engine.play.actions import PASS, WIN, Action, Flow, Offer, Origin
from engine.play.deal import Wall
from engine.play.events import Melded, Paid
from engine.play.hand import Turn
from engine.rules.cantonese import CantoneseHand
from engine.rules.flower_wins import FLOWER_QUESTION
from engine.rules.hong_kong.house import DOUBLE_KAN, FLOWER_WIN, LATE_FRESH, LIABLE, HongKongHouse
from engine.rules.hong_kong.patterns import deciding_sets, kan_decides, price
from engine.scoring import Win
from engine.shapes import THIRTEEN_ORPHANS
from engine.text import Text
from engine.tiles import EAST, SEAT_NAMES, Seat, Tiles, count_kinds


class HongKongHand(CantoneseHand):
    rules: HongKongHouse
    offender: Seat | None = None  # who declared a false win

    def build_wall(self, tiles: Tiles) -> Wall:
        return Wall(tiles, dead=(16 if self.rules.flowers else 14) if self.rules.dead_wall else 0)

    def dealer_stays(self) -> bool:
        return super().dealer_stays() and self.offender != EAST

    def after_flower(self, seat: Seat) -> Flow[None]:
        if (
            len(self.seats[seat].flowers) >= 7
            and (yield from self.ask(seat, [WIN, PASS], FLOWER_QUESTION)) == WIN
        ):
            win = self.win_for(seat, None)
            # In the deal, a flower that is still to be set aside is no part of the hand.
            held = tuple(tile for tile in win.held if tile not in self.rules.flower_kinds)
            self.win([replace(win, held=held, words={FLOWER_WIN: True})])

    def may_rob_concealed_kan(self, seat: Seat, offer: Offer) -> bool:
        return bool(THIRTEEN_ORPHANS.splits(count_kinds([*self.seats[seat].standing, offer.tile])))

    # False wins

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        if action == WIN and self.rules.false_win != "refuse" and self.may_risk_win(seat, offer):
            return None
        return super().objection(seat, action, offer)

    def may_risk_win(self, seat: Seat, offer: Offer | None) -> bool:
        """Whether this is a moment for a win at all; counting the faan is then up to the player."""
        return offer is not None or self.seats[seat].drawn is not None

    def is_false_win(self, seat: Seat, offer: Offer | None) -> bool:
        by_flowers = not offer and self.seats[seat].drawn is None
        return (
            self.rules.false_win != "refuse"
            and not by_flowers
            and bool(self.win_objection(self.win_for(seat, offer)))
        )

    def priority(self, seat: Seat, action: Action, offer: Offer) -> int:
        # A true win comes before a false one, which then goes unpunished.
        return super().priority(seat, action, offer) + (action == WIN and not self.is_false_win(seat, offer))

    def fallback(self, seat: Seat, legal: list[Action], offer: Offer | None) -> Action:
        if WIN in legal and self.is_false_win(seat, offer):
            legal = [action for action in legal if action != WIN]
        return super().fallback(seat, legal, offer)

    def declare_wins(self, seats: Sequence[Seat], offer: Offer | None) -> Turn:
        if self.is_false_win(seats[0], offer):
            self.punish(seats[0], self.win_objection(self.win_for(seats[0], offer)))
        return super().declare_wins(seats, offer)

    def record_false_win(self, seat: Seat, reason: str) -> None:
        """Real tiles cannot refuse one, so it costs the usual shares unless the house says `total`."""
        self.punish(seat, Text("the hand was not a win"))

    def punish(self, seat: Seat, why: Text | None) -> NoReturn:
        self.offender = seat
        shares = self.rules.seat_count - 1 if self.rules.false_win == "total" else 1
        fine = price(self.rules, self.rules.limit, 2 * shares)
        self.emit(
            Paid(
                self.rules.paid_to(seat, dict.fromkeys(self.rules.seats_after(seat), -fine)),
                Text("False win"),
            )
        )
        self.end(Text("{seat} declared a false win (詐糊): {why}.", seat=SEAT_NAMES[seat], why=why))

    # What a win's tiles do not show

    def circumstances(self, seat: Seat, offer: Offer | None) -> dict[Word[Any], Any]:
        discard = offer is not None and offer.origin is Origin.DISCARD
        fresh = offer is not None and list(self.full_view.tiles_on_show()).count(offer.tile) == 1
        return super().circumstances(seat, offer) | {
            DOUBLE_KAN: not offer and self.kans_running >= 2,
            LATE_FRESH: discard and fresh and self.wall.left <= 5,
        }

    def win_for(self, seat: Seat, offer: Offer | None) -> Win:
        win = super().win_for(seat, offer)
        deciding = deciding_sets(self.rules, win)
        if kan_decides(self.rules, win):
            latest = [made.meld for made in self.happened(Melded) if made.seat == seat and made.meld.is_kan][
                -1
            ]
            # Whoever fed a pon did not feed the kan that it later became.
            deciding += [latest] if latest.added is None else []
        feeders = [meld.feeder for meld in deciding if meld.feeder is not None]
        return replace(win, words={**win.words, LIABLE: feeders[-1]}) if feeders else win
