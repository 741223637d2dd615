"""Shanxi koudian's house rules."""

from engine.options import Switch
from engine.rules.void_suit import (
    VoidSuitRules,
)
from engine.text import Text


class KoudianHouse(VoidSuitRules):
    multiple_winners = Switch(Text("Everyone who claims a tile wins, and the nearest deals next."), False)
    all_triplets_double = Switch(Text("All triplets (碰碰胡) doubles the hand."), False)
    free_void = Switch(Text("Any suit that you hold may be your void, and not only the shortest."), False)
    absent_void = Switch(Text("A suit that you were not dealt may be your void, with no tile laid."), False)
