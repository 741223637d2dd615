"""What a ready hand waits on, and whether each of those tiles would win."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from engine.play.actions import DISCARD, KAN, WIN, Action, Offer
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
    outlooks, waits = [], hand.waits(seat)
    unseen = view.unseen() if waits else []
    for kind in waits:
        offer = Offer(hand.rules.seats_after(seat)[-1], kind)
        if kind in hand.rules.kinds and WIN in hand.possible(seat, offer):
            win = hand.win_for(seat, offer)
            win = replace(win, words={word: value for word, value in win.words.items() if word not in LUCK})
            claimed, drawn = (not hand.win_objection(each) for each in (win, replace(win, source=None)))
            outlooks.append(WaitOutlook(kind, unseen[kind], claimed, drawn))
    return outlooks


def declared_waits(hand: Hand, view: View, legal: Iterable[Action]) -> dict[Action, dict[Tile, int]]:
    """For each declaration that gives up one tile for a ready hand, its waits and their unseen copies."""
    seat = view.viewer
    assert seat is not None
    in_turn = len(view.seats[seat].standing) % 3 == 2 and not view.stage and not hand.flowers_held(seat)
    declared = [
        move for move in legal if in_turn and len(move.tiles) == 1 and move.verb not in (DISCARD, KAN)
    ]
    found = {move: hand.waits_without(seat, move.tiles) for move in declared}
    in_play, unseen = hand.rules.kinds, view.unseen() if found else []
    return {move: {k: unseen[k] for k in kinds if k in in_play} for move, kinds in found.items() if kinds}
