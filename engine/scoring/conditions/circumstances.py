"""Conditions on how the hand was won."""

from engine.scoring.patterns import means
from engine.scoring.reading import Reading
from engine.scoring.words import AFTER_KAN, FIRST_TURN, LAST_COPY, LAST_TILE, ROBBED_KAN
from engine.tiles import EAST, KIND


@means("The winner drew the tile")
def self_draw(hand: Reading) -> bool:
    return hand.win.self_draw


@means("Nothing called, and self-drawn")
def closed_self_draw(hand: Reading) -> bool:
    return hand.closed and hand.win.self_draw


@means("Nothing called, and won on another's tile")
def closed_discard_win(hand: Reading) -> bool:
    return hand.closed and not hand.win.self_draw


@means("Four called sets, and won on another's tile")
def all_called(hand: Reading) -> bool:
    return 0 < sum(not meld.concealed for meld in hand.win.melds) == hand.sets and not hand.win.self_draw


@means("The other three copies of the winning tile lie among the discards and called sets")
def last_copy(hand: Reading) -> bool:
    win = hand.win
    if win.tile is None:
        return win[LAST_COPY]
    if win.counts[KIND[win.tile]] > 1:
        return False
    return win[LAST_COPY] or win.tile_kinds.count(KIND[win.tile]) == 4


@means("Won on a tile that was being made into a kan")
def robbed_kan(hand: Reading) -> bool:
    return hand.win[ROBBED_KAN]


@means("Self-draw of a kan's replacement tile")
def kan_replacement(hand: Reading) -> bool:
    return hand.win[AFTER_KAN] and hand.win.self_draw


@means("Self-draw of the last tile")
def last_draw(hand: Reading) -> bool:
    return hand.win[LAST_TILE] and hand.win.self_draw


@means("Won on the last discard")
def last_discard(hand: Reading) -> bool:
    return hand.win[LAST_TILE] and not hand.win.self_draw and not hand.win[ROBBED_KAN]


@means("The dealer wins on the deal, with no kan")
def dealt_win(hand: Reading) -> bool:
    return hand.win[FIRST_TURN] and hand.win.self_draw and hand.win.seat == EAST and not hand.win.melds


@means("Another seat wins on the dealer's first discard")
def first_discard_win(hand: Reading) -> bool:
    return hand.win[FIRST_TURN] and hand.win.source == EAST and not hand.win[ROBBED_KAN]


@means("A seat other than the dealer wins on its first draw, before any call")
def first_draw_win(hand: Reading) -> bool:
    return hand.win[FIRST_TURN] and hand.win.self_draw and hand.win.seat != EAST and not hand.win.melds


@means("Nothing called; concealed kans and a win on another's tile are fine")
def closed(hand: Reading) -> bool:
    return hand.closed


@means("A seat other than the dealer wins before its first discard, and before any call")
def first_turn_win(hand: Reading) -> bool:
    return hand.win[FIRST_TURN] and hand.win.seat != EAST


@means("Self-draw of the last tile, unless it is a kan's replacement")
def last_wall_draw(hand: Reading) -> bool:
    return hand.win[LAST_TILE] and hand.win.self_draw and not hand.win[AFTER_KAN]
