"""Changsha's house rules."""

from engine.options import Choice, Number, Switch
from engine.rule_set import RuleSet
from engine.text import Text


class ChangshaHouse(RuleSet):
    bird_count = Number(Text("How many birds (扎鸟) follow a win."), 2, range(5))
    bird_effect = Choice(
        Text("Each bird that hits doubles a payment, or adds it once more."), "double", "add"
    )
    dealer_bonus = Switch(Text("The dealer pays and receives a point more for each small or big hand."), True)
    kong_tiles = Number(Text("How many tiles a dice kan turns up."), 1, (1, 2))
    birds_from = Choice(Text("The seat that a bird of 1, 5 or 9 points at."), "dealer", "winner")
    big_hand_stacking = Choice(
        Text("Each big hand after the first adds 6 points, or doubles the value."), "add", "double"
    )
    pair_258 = Switch(Text("A small hand needs a pair of 2s, 5s or 8s."), True)
    all_258_on_discard = Switch(Text("All 2-5-8 (将将胡) also counts on another player's tile."), False)
    last_tile_needs_ready = Switch(Text("Only ready hands are offered the last tile."), False)
    opening_ends_hand = Switch(
        Text("An opening win ends the hand, and its first declarer deals next."), False
    )
