"""The easy player: follows the one plan that looks nearest, and counts neither tiles nor risks."""

from random import Random

from engine.play.actions import CHI, KAN, PON, WIN, Action
from engine.play.referee import Decision
from engine.players.moves import after_call, company, plain_discards
from engine.rule_set import RuleSet
from engine.strategy.plan import Plan, allowing
from engine.tiles import KIND, count_kinds

OVERLOOKS = 0.5  # the share of useful calls that it misses
MUDDLES = 0.4  # the share of turns on which it goes by the look of the tiles, and not by its plan


def choose(rules: RuleSet, decision: Decision, chance: Random) -> Action:
    if decision.fallback == WIN or len(decision.legal) == 1:
        return decision.fallback
    return rules.prefer(decision.view, decision.legal, _planned(rules, decision, chance))


def _planned(rules: RuleSet, decision: Decision, chance: Random) -> Action:
    view = decision.view
    assert view.viewer is not None
    mine, discards = view.seats[view.viewer], plain_discards(decision)
    if not discards and (not decision.offer or chance.random() < OVERLOOKS):
        return decision.fallback
    counts = bytes(count_kinds(mine.standing))
    plans = allowing(rules.plans(view), mine.melds) or [Plan()]
    plan = min(plans, key=lambda plan: plan.missing(counts, mine.melds) + plan.effort)
    missing = plan.missing(counts, mine.melds)
    for call in decision.legal:
        if call.verb in (KAN, PON, CHI):
            tiles, melds = after_call(mine, call, decision.offer)
            if plan.allows(melds[-1]) and plan.missing(count_kinds(tiles), melds) < missing + (
                call.verb == KAN
            ):
                return call
    if not discards:
        return decision.fallback
    if missing > 1 and chance.random() < MUDDLES:
        return min(discards, key=lambda move: company(counts, KIND[move.tiles[0]]) + 3 * chance.random())
    spare = plan.spare(counts, mine.melds)
    return chance.choice([move for move in discards if spare >> KIND[move.tiles[0]] & 1] or discards)
