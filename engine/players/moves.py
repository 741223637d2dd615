"""What every level of player needs to know about its moves."""

from dataclasses import replace

from engine.play.actions import DISCARD, PASS, Action, Offer
from engine.play.referee import Decision
from engine.play.view import SeatView, View
from engine.scoring import Scorer
from engine.tiles import KIND, KINDS, Meld, Tile, in_order


def plain_discards(decision: Decision) -> list[Action]:
    """The discards worth weighing, on an ordinary turn."""
    if PASS in decision.legal:
        return []
    discards = [a for a in decision.legal if a.verb == DISCARD and KIND[a.tiles[0]] in KINDS]
    # A wild tile does whatever another tile could, so it goes only when nothing else may.
    return [action for action in discards if action.tiles[0] != decision.view.wild] or discards


def copies_to_come(rules: Scorer, view: View) -> list[int]:
    """For each kind, how many the viewer could still get."""
    return [left * (kind in rules.kinds) for kind, left in enumerate(view.unseen())]


def after_call(mine: SeatView, call: Action, offer: Offer | None) -> tuple[list[Tile], tuple[Meld, ...]]:
    """The standing tiles and the laid-down sets that a chi, pon or kan would leave."""
    standing = list(mine.standing)
    for tile in call.tiles:
        standing.remove(tile)
    if offer:
        return standing, (
            *mine.melds,
            Meld(in_order([*call.tiles, offer.tile]), False, offer.source, offer.tile),
        )
    if len(call.tiles) == 4:
        return standing, (*mine.melds, Meld(call.tiles, concealed=True))
    [added] = call.tiles
    return standing, tuple(
        meld
        if meld.is_run or meld.kind != KIND[added]
        else replace(meld, tiles=(*meld.tiles, added), added=added)
        for meld in mine.melds
    )
