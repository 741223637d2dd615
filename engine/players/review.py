"""A finished hand played again from one seat, with the coach's opinion of each decision."""

from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

from engine.play.actions import DISCARD, WIN, Action, Offer
from engine.play.events import Discarded, Melded, SetAside, Won
from engine.play.referee import Decision, Referee
from engine.players.coach import FALSE_WIN, SURE_WIN, recommended
from engine.players.mistakes import Fault, fault_in, fresh_worth, never_thrown, share_lost, weighed_as
from engine.players.strong import Judge
from engine.players.wording import progress
from engine.rule_set import RuleSet
from engine.text import Text
from engine.tiles import Seat

LEAST_SHARE = 0.25  # of the better move's value
LEAST_SHARE_IF_READY = 0.15  # a ready hand's value is scored, not estimated
LEAST_COST = 0.15  # of a newly dealt hand's, so that a hopeless hand's slips are left alone
LEAST_RISK = 0.05  # the same for a risk, which a hopeless hand has least excuse for
PRECIOUS_SHARE = 0.3  # of a hand's value, for a wild tile or a red five


class Mistake(NamedTuple):
    events: int  # how many had happened
    offer: Offer | None
    made: Action
    better: Action
    fault: Fault
    cost: float
    dealt_in: Seat | None = None  # who won on it, if it was too risky


@dataclass
class HandReview:
    decisions: int = 0  # those with a choice, which the player made themselves
    agreed: int = 0
    by_proxy: int = 0  # choices that were made for them
    deal_ins: int = 0
    mistakes: list[Mistake] = field(default_factory=list)


def review_hand(rules: RuleSet, played: Referee, seat: Seat, rounds: int | None = None) -> HandReview:
    """`rounds` is the length of the match, if it had one."""
    review, referee = HandReview(), Referee(rules, played.deal)
    for index, (mover, move) in enumerate(played.moves):
        referee.run_on()
        if mover == seat and len(referee.legal(seat)) > 1:
            if index in played.by_proxy:
                review.by_proxy += 1
            else:
                decision = replace(referee.decision(seat), rounds=rounds)
                _weigh(review, rules, decision, move, len(referee.hand.full_view.events))
        referee.answer(mover, move)
    deal_ins = _deal_ins(played, seat)
    review.deal_ins = len(deal_ins)
    for index, each in enumerate(review.mistakes):
        winners = deal_ins.get(_next_move(played, seat, each.events), ()) if each.fault.risks else ()
        foreseen = next((winner for winner in winners if winner in each.fault.risks), None)
        review.mistakes[index] = each._replace(dealt_in=foreseen)
    return review


def _weigh(review: HandReview, rules: RuleSet, decision: Decision, move: Action, events: int) -> None:
    judge = Judge(rules, decision)
    better = recommended(judge)
    review.decisions += 1
    if move in (better, WIN if better == WIN else judge.choice()):
        review.agreed += 1
    elif found := _mistake(judge, move, better):
        review.mistakes.append(Mistake(events, decision.offer, move, better, *found))


def _mistake(judge: Judge, move: Action, better: Action) -> tuple[Fault, float] | None:
    """With its cost, in newly dealt hands."""
    rules = judge.rules
    if better == WIN:
        # A kan or a flower draws again, and may be made in the hope of a larger win.
        is_given_up = move.verb == DISCARD or not move.tiles
        return (Fault(SURE_WIN, Text("Your hand wins. Take it.")), inf) if is_given_up else None
    if move.tiles == better.tiles and {move.verb, better.verb} == {DISCARD, judge.tactics.declaration}:
        return None  # whether to declare is a matter of style
    best, made = weighed_as(judge, better), weighed_as(judge, move)
    if move == WIN:
        instead = progress(best.prospect, judge.unseen) if best else Text("Keep your hand as it is.")
        return (Fault(FALSE_WIN, instead), inf) if rules.allows_false_wins else None
    if not best:
        return None
    if made:
        least = LEAST_SHARE_IF_READY if best.prospect.missing == 1 else LEAST_SHARE
        fault = fault_in(judge, made, best) if share_lost(made, best) >= least else None
        lost = best.value - made.value
    elif move.verb == DISCARD and (why := never_thrown(judge, move.tiles[0], best)):
        fault, lost = Fault(why, progress(best.prospect, judge.unseen)), best.prospect.value * PRECIOUS_SHARE
    else:
        return None
    if not fault:
        return None
    cost = lost / fresh_worth(type(rules), tuple(rules.house.items()))
    return (fault, cost) if cost >= (LEAST_RISK if fault.risks else LEAST_COST) else None


def _next_move(played: Referee, seat: Seat, after: int) -> int:
    """Where the seat's next discard is among the events. A declaration may come first."""
    later = enumerate(played.hand.full_view.events[after:], after)
    return next(index for index, event in later if isinstance(event, Discarded) and event.seat == seat)


def _deal_ins(played: Referee, seat: Seat) -> dict[int, list[Seat]]:
    """For each of the seat's tiles that was won on: where it is among the events, and who won."""
    found, moved_at = dict[int, list[Seat]](), 0
    for index, event in enumerate(played.hand.full_view.events):
        if isinstance(event, Discarded | Melded | SetAside) and event.seat == seat:
            moved_at = index
        elif isinstance(event, Won) and event.win.source == seat:
            found.setdefault(moved_at, []).append(event.win.seat)
    return found
