"""Who pays for the win, and for everybody's kans."""

from collections.abc import Iterator

from engine.rules.shanxi_traditional.patterns import points
from engine.rules.shanxi_traditional.words import CLOSED_KANS, DISCARDER_READY, OPEN_KANS
from engine.scoring import Payments, Win, added_up, paid_to
from engine.text import Text
from engine.tiles import EAST, SEAT_NAMES, Seat, seats_after


def settle(win: Win, value: int, dealer_points: int) -> tuple[Payments, list[Text]]:
    """The net payments, and the notes that explain them."""
    liable = None if win[DISCARDER_READY] else win.source
    notes = [] if liable is None else [Text("The discarder had not declared ready, and pays for everyone.")]

    def collect(owner: Seat, shares: dict[Seat, int]) -> Payments:
        return paid_to(owner, shares if liable is None else {liable: sum(shares.values())})

    paid = [collect(win.seat, _win_shares(win, value, dealer_points))]
    for owner, worth in _kans(win):
        if owner != liable:
            paid.append(collect(owner, dict.fromkeys(seats_after(owner), worth)))
            notes.append(
                Text("This includes {points} for a kan by {seat}.", points=3 * worth, seat=SEAT_NAMES[owner])
            )
    return added_up(paid), notes


def _win_shares(win: Win, value: int, dealer_points: int) -> dict[Seat, int]:
    shares = {}
    for seat in seats_after(win.seat):
        with_dealer = win.seat == EAST or (seat == EAST and win.source in (None, EAST))
        shares[seat] = (value + dealer_points * with_dealer) * (2 if win.self_draw else 1)
    return shares


def _kans(win: Win) -> Iterator[tuple[Seat, int]]:
    """Each kan's owner, and one share of its worth."""
    for meld in win.melds:
        if meld.is_kan:
            yield win.seat, points(meld.kind) * (2 if meld.concealed else 1)
    yield from ((seat, points(kind)) for seat, kind in win[OPEN_KANS])
    yield from ((seat, 2 * points(kind)) for seat, kind in win[CLOSED_KANS])
