"""Random hands and house rules, and a player that is random but still finishes hands."""

from hypothesis import strategies as st

from engine.play.actions import DISCARD, PASS
from engine.players.normal import choose
from engine.rules import RULE_SETS
from engine.text import Refusal
from engine.tiles import count_kinds


def hands_of(kinds, size):
    """Counts of that many tiles, from four of each kind."""
    tiles = st.sampled_from([(kind, copy) for kind in kinds for copy in range(4)])
    chosen = st.lists(tiles, min_size=size, max_size=size, unique=True)
    return chosen.map(lambda hand: count_kinds(kind for kind, _ in hand))


def random_rules(rules_id, chance):
    options = RULE_SETS[rules_id].options().values()
    while True:
        house = {o.name: chance.choice(list(o.values)) for o in options if chance.random() < 0.5}
        try:
            return RULE_SETS[rules_id](house)
        except Refusal:
            continue


def erratic(rules, decision, chance):
    """Takes most calls, declines some wins, and otherwise mostly discards well."""
    calls = [action for action in decision.legal if action.verb != DISCARD and action != PASS]
    if calls and chance.random() < 0.4:
        return chance.choice(calls)
    return chance.choice(decision.legal) if chance.random() < 0.25 else choose(rules, decision)
