"""A short hand on a prepared wall, which a learner wins by following the coach."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from engine.play.actions import DISCARD, PASS, WIN, Action
from engine.play.deal import Deal
from engine.play.events import Won
from engine.play.referee import Decision, Referee
from engine.players.coach import Advice, advise
from engine.rule_set import RuleSet
from engine.tiles import EAST, Tile, suit_of
from engine.written.verdict import score_text

LEARNER = EAST
WANTED = 3  # tiles that the dealt hand lacks
FEWEST_MOVES, MOST_MOVES = 4, 8
CHOOSY_FOR = 30  # walls, in the hope of one with a call or a declaration
MOST_WALLS = 200


class GuidedHand(NamedTuple):
    rules: RuleSet
    deal: Deal
    steps: tuple[Advice, ...]

    def after(self, steps: int) -> Referee:
        """At the learner's next decision, or the end."""
        referee = Referee(self.rules, self.deal)
        _play_others(referee)
        for step in self.steps[:steps]:
            referee.answer(LEARNER, step.action)
            _play_others(referee)
        return referee


@cache
def guided_hand(game: type[RuleSet]) -> GuidedHand:
    """Rules differ too much for one script, so it tries walls until the coach wins on one."""
    rules = game()
    wins = (score_text(rules, text).win for text in (rules.example, *rules.examples.values()))
    plain = next(w for w in wins if len(w.tiles) > rules.hand_size and rules.wild_tile(w) not in w.tiles)
    target = [tile for tile in plain.tiles if tile not in rules.flower_kinds]
    for seed in range(MOST_WALLS):
        deal = _prepared(rules, target, Random(seed))
        steps, won = _follow_coach(rules, deal)
        is_on_plan = _suits(won) == _suits(target)  # or the coach has changed its mind on the way
        verbs = [step.action.verb for step in steps]
        is_rich = verbs.count(PASS.verb) < 2 and set(verbs) - {DISCARD, PASS.verb, WIN.verb}
        if len(steps) >= FEWEST_MOVES and ((is_rich and is_on_plan) or seed >= CHOOSY_FOR):
            return GuidedHand(rules, deal, steps)
    raise LookupError(f"the coach won on no prepared wall of {game.id}")


def _prepared(rules: RuleSet, target: list[Tile], chance: Random) -> Deal:
    """The learner is dealt most of the target, and the rest comes within three rounds of draws."""
    deal = rules.shuffle(rules.first_position(), chance)
    rest, target = list(deal.wall), chance.sample(target, len(target))
    for tile in target:
        rest.remove(tile)
    flowers = [tile for tile in rest if tile in rules.flower_kinds]
    rest = [tile for tile in rest if tile not in rules.flower_kinds]
    rest[-20:-20] = flowers  # out of reach from either end
    wall = [*target[WANTED:], *rest]
    first_draw = rules.seat_count * rules.hand_size
    places = sorted(chance.sample(range(first_draw + 1, first_draw + 3 * rules.seat_count + 1), WANTED))
    for place, tile in zip(places, target, strict=False):
        wall.insert(place, tile)
    return Deal(deal.position, tuple(wall), deal.dice)


def _follow_coach(rules: RuleSet, deal: Deal) -> tuple[tuple[Advice, ...], Sequence[Tile]]:
    """Its moves and the winning tiles; or nothing, unless it wins soon."""
    referee, steps = Referee(rules, deal), list[Advice]()
    while _play_others(referee) and len(steps) < MOST_MOVES:
        steps.append(advise(rules, referee.decision(LEARNER))[0])
        referee.answer(LEARNER, steps[-1].action)
    for won in referee.hand.happened(Won):
        if won.win.seat == LEARNER and won.win.tile is not None:
            return tuple(steps), won.win.tiles
    return (), ()


def _suits(tiles: Sequence[Tile]) -> set[int]:
    return set(map(suit_of, tiles))


def _play_others(referee: Referee) -> bool:
    """Until the learner has something to decide, which is True, or the hand is over."""
    referee.run_on()
    while not referee.over:
        seat = max(referee.waiting)
        decision = referee.decision(seat)
        if seat == LEARNER and (len(decision.legal) > 1 or WIN in decision.legal):
            return True
        referee.answer(seat, _harmless(decision))
        referee.run_on()
    return False


def _harmless(decision: Decision) -> Action:
    if PASS in decision.legal:
        return PASS
    return decision.legal[-1] if decision.fallback == WIN else decision.fallback
