"""What would you discard? A position from self-play in which one tile is plainly the best."""

from dataclasses import dataclass
from random import Random

from engine.play.actions import DISCARD
from engine.play.deal import Position
from engine.play.referee import Decision, Referee
from engine.play.view import Event
from engine.players import normal
from engine.players.coach import recommended
from engine.players.mistakes import fault_in, never_thrown, share_lost, weighed_as
from engine.players.moves import company
from engine.players.strong import Judge
from engine.rule_set import RuleSet
from engine.shapes import distance
from engine.text import Text
from engine.tiles import KIND, Seat, Tile, count_kinds

LEAST_SHARE = 0.1  # of the best move's value, that every other gives up
FEWEST_DISCARDS = 3  # by the seat so far
FEWEST_CHOICES = 6
CHOOSY_FOR, MOST_HANDS = 8, 60


@dataclass(frozen=True)
class Puzzle:
    position: Position
    seat: Seat
    events: list[Event]  # unmasked
    best: Tile
    reasons: dict[Tile, Text]  # for every tile that may be discarded


def find_puzzle(rules: RuleSet, chance: Random) -> Puzzle | None:
    """For choice, one in which counting the tiles to a win does not settle it."""
    easy = None
    for hand in range(MOST_HANDS):
        if easy and hand >= CHOOSY_FOR:
            break
        referee = Referee(rules, rules.shuffle(rules.first_position(), chance))
        referee.run_on()
        while not referee.over:
            decision = referee.decision(seat := referee.waiting[0])
            if _is_plain_turn(rules, decision) and (reasons := _reasons(judge := Judge(rules, decision))):
                events = list(referee.hand.full_view.events)
                puzzle = Puzzle(referee.deal.position, seat, events, next(iter(reasons)), reasons)
                if judge.ranking[1].prospect.missing <= judge.ranking[0].prospect.missing:
                    return puzzle
                easy = easy or puzzle
            referee.answer(seat, normal.choose(rules, decision))
            referee.run_on()
    return easy


def _is_plain_turn(rules: RuleSet, decision: Decision) -> bool:
    """Near a win, with nothing to do but discard, whether or not with a declaration."""
    assert decision.view.viewer is not None
    mine = decision.view.seats[decision.view.viewer]
    counts = count_kinds(mine.standing)
    discards = {move.tiles for move in decision.legal if move.verb == DISCARD}
    return (
        len(mine.river) >= FEWEST_DISCARDS
        and len(discards) >= FEWEST_CHOICES
        and all(m.tiles in discards and m.verb in (DISCARD, *rules.declarations) for m in decision.legal)
        and all(company(counts, KIND[tile]) for [tile] in discards)  # one that fits nothing is no puzzle
        and distance(rules.shapes, counts) <= 1
    )


def _reasons(judge: Judge) -> dict[Tile, Text] | None:
    """The best tile's first. None unless every other has a fault that can be shown."""
    best = weighed_as(judge, recommended(judge))
    if not best or KIND[best.action.tiles[0]] not in best.prospect.plan.kinds:
        return None
    others = [each for each in judge.ranking if each is not best]
    if not others or any(share_lost(each, best) < LEAST_SHARE for each in others):
        return None
    faults = {}
    for other in others:
        if not (fault := fault_in(judge, other, best)):
            return None
        faults[other.action.tiles[0]] = fault
    closest = next(iter(faults.values()))
    reasons = {best.action.tiles[0]: closest.instead} | {tile: fault.why for tile, fault in faults.items()}
    for tile in (move.tiles[0] for move in judge.decision.legal if move.tiles[0] not in reasons):
        if not (why := reasons.get(KIND[tile]) if KIND[tile] in faults else never_thrown(judge, tile, best)):
            return None
        reasons[tile] = why
    return reasons
