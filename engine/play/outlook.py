"""What a ready hand waits on, and whether each of those tiles would win."""

from dataclasses import replace
from typing import NamedTuple

from engine.play.actions import WIN, Offer
from engine.play.hand import Hand
from engine.play.view import View
from engine.scoring.words import AFTER_KAN, FIRST_TURN, LAST_COPY, LAST_TILE, ROBBED_KAN
from engine.tiles import Tile

LUCK = (LAST_TILE, AFTER_KAN, ROBBED_KAN, LAST_COPY, FIRST_TURN)


class WaitOutlook(NamedTuple):
    tile: Tile
    left: int  # copies that the seat has not seen
    on_discard: bool
    self_drawn: bool


def wait_outlooks(hand: Hand, view: View) -> list[WaitOutlook]:
    """Puts each wait to the hand's own rules, without any luck: that could turn on hidden tiles."""
    seat = view.viewer
    assert seat is not None
    # Until the first discard, what a win depends on may still be unsettled: a void suit, a wild tile.
    if len(view.seats[seat].standing) % 3 != 1 or not any(other.river for other in view.seats):
        return []
    outlooks = []
    for kind in hand.waits_without(seat):
        offer = Offer(hand.rules.seats_after(seat)[-1], kind)
        if kind in hand.rules.tile_set and WIN in hand.possible(seat, offer):
            win = hand.win_for(seat, offer)
            win = replace(win, words={word: value for word, value in win.words.items() if word not in LUCK})
            claimed, drawn = (not hand.win_objection(each) for each in (win, replace(win, source=None)))
            outlooks.append(WaitOutlook(kind, view.unseen()[kind], claimed, drawn))
    return outlooks
