"""What a ready hand waits on, and whether each of those tiles would win."""

from copy import copy
from dataclasses import replace
from typing import NamedTuple

from engine.play.actions import WIN, Offer
from engine.play.legality import Legality
from engine.play.view import View
from engine.scoring.words import AFTER_KAN, FIRST_TURN, LAST_COPY, LAST_TILE, ROBBED_KAN
from engine.tiles import Seat, Tile

LUCK = (LAST_TILE, AFTER_KAN, ROBBED_KAN, LAST_COPY, FIRST_TURN)


class WaitOutlook(NamedTuple):
    tile: Tile
    left: int  # copies that the seat has not seen
    on_discard: bool
    self_drawn: bool


def wait_outlooks(hand: Legality, view: View) -> list[WaitOutlook]:
    """Puts each wait to the hand's own rules, on a copy of it that knows only the seat's view."""
    seat = view.viewer
    assert seat is not None
    mine = view.seats[seat]
    # Until the first discard, what a win depends on may still be unsettled: a void suit, a wild tile.
    if len(mine.standing) % 3 != 1 or not any(other.river for other in view.seats):
        return []
    kinds = [kind for kind in hand.waits_without(seat) if kind in hand.rules.tile_set]
    if not kinds:
        return []
    trial, unseen, outlooks = copy(hand), view.unseen(), []
    trial.full_view, trial.ignored_words, trial.kans_running = view, LUCK, 0
    for kind in kinds:
        trial.seats = list(view.seats)
        on_discard = _wins(trial, seat, Offer((seat - 1) % 4, kind))
        trial.seats[seat] = replace(mine, standing=[*mine.standing, kind], drawn=kind)
        if WIN in trial.possible(seat, None):
            outlooks.append(WaitOutlook(kind, unseen[kind], on_discard, _wins(trial, seat, None)))
    return outlooks


def _wins(hand: Legality, seat: Seat, offer: Offer | None) -> bool:
    return WIN in hand.possible(seat, offer) and not hand.win_objection(seat, offer)
