"""Self-play that keeps what `strong` saw at each decision, beside what was true and what came of it."""

from collections import defaultdict
from itertools import islice
from operator import itemgetter
from random import Random
from typing import NamedTuple

import numpy as np

from engine.play.actions import DISCARD, WIN, Offer
from engine.play.events import Deposited, Ended, Won
from engine.play.referee import Referee
from engine.players.danger import opponents
from engine.players.strong import Judge
from engine.rules import rule_set
from engine.tiles import EAST, KIND, KINDS

WHIM = 0.06  # the spread of the noise on each move's prospect, so that second-best moves get tried too
WATCHED = 0.4  # the share of turns on which the opponents' hands are looked into
QUIET = 0.1  # the share of declarations that are put off, to learn what that is worth
WAY_TRAITS = 59  # a ready hand has fewer, and is padded


class Outcome(NamedTuple):
    """How one seat's hand ended."""

    gain: int  # from its wins
    payment: int  # without its deposit
    dealt_in: bool
    drawn: bool  # the wall ran out
    ready: bool


def play(rules_id, models, seeds):
    """Tables of numbers, by name. A step's `trail` is its row of `outcomes`, and a way's `step` its step."""
    rules, tables = rule_set(rules_id), defaultdict(list)
    for seed in seeds:
        _play_hand(rules, models, Random(seed), tables)
    return {name: np.array(rows, np.float32) for name, rows in tables.items() if rows}


def _play_hand(rules, models, chance, tables):
    referee, trails = Referee(rules, rules.shuffle(rules.first_position(), chance)), defaultdict(list)
    lucks = {}
    referee.run_on()
    while not referee.over:
        decision = referee.decision(seat := referee.waiting[0])
        move, drawn = decision.fallback, decision.view.seats[seat].drawn
        if trails[seat] and drawn is not None and not decision.offer:
            helpful = trails[seat][-1][0].prospect.helpful
            lucks.setdefault((seat, len(trails[seat]) - 1), _luck(referee.hand.wall, drawn, helpful))
        if move != WIN:
            weighed = _whim(judge := Judge(rules, decision, models), chance)
            move = judge.move_for(weighed)
            if weighed:
                is_discard, risk, deal_in = weighed.action.verb == DISCARD, 0, 0
                if is_discard:
                    kind = KIND[weighed.action.tiles[0]]
                    risk, deal_in = judge.danger.losses[kind], judge.danger.deal_ins[kind]
                deposit = rules.deposit * (move.verb == judge.tactics.declaration)
                trails[seat].append((weighed, risk, deposit, deal_in, *_outlook(judge)))
                if is_discard and chance.random() < WATCHED:
                    _watch(referee.hand, judge, tables)
        referee.answer(seat, move)
        referee.run_on()
    for seat, trail in filter(itemgetter(1), trails.items()):
        for number, ((_, _, prospect, exposure, _), *facts) in enumerate(trail):
            step = len(tables["steps"])
            tables["steps"].append((len(tables["outcomes"]), *facts))
            tables["gain"].append(prospect.traits)
            tables["luck"].append((lucks.get((seat, number), 0), prospect.missing))
            tables["exposure"].append(exposure)
            tables["draw"] += [prospect.draw] * bool(prospect.draw)
            tables["ways"] += [(step, n, *way, *[0] * (WAY_TRAITS - len(way))) for n, way in prospect.ways]
            tables["look"] += [(step, *prospect.look)] * bool(prospect.look)
        tables["outcomes"].append(_outcome(referee.hand, seat))


def _whim(judge, chance):
    def noisy(weighed):
        return weighed.value + chance.gauss(0, WHIM) * weighed.prospect.value

    best = max(judge.contenders, key=noisy, default=None)
    if not (best and (other := best.otherwise)):
        return best
    is_turned = noisy(other) > noisy(best) or (best.prospect.declared and chance.random() < QUIET)
    return other if is_turned else best


def _luck(wall, drawn, helpful):
    """Whether the draw helped, less the chance that it would. On average it is nothing."""
    tiles = [drawn, *(tile for tile in islice(wall.tiles, max(wall.left, 0)) if KIND[tile] in KINDS)]
    helps = [helpful >> KIND[tile] & 1 for tile in tiles]
    return helps[0] - sum(helps) / len(helps)


def _outlook(judge):
    """What tells how much a seat will lose if it neither wins nor deals in."""
    dealing, stakes = judge.tactics.seat == EAST, judge.danger.stakes
    return 1, dealing, stakes, dealing * stakes, judge.danger.readiness, judge.situation.draws / 10


def _watch(hand, judge, tables):
    """Each row is what was true, and then the traits."""
    seat = judge.tactics.seat
    held = {KIND[tile] for tile in judge.mine.standing if KIND[tile] in KINDS}
    for opponent in opponents(judge.tactics, judge.unseen):
        waits = hand.waits_without(opponent.seat) if len(hand.seats[opponent.seat].standing) % 3 == 1 else []
        offers = [Offer(seat, kind) for kind in waits if kind in hand.rules.kinds]
        wins = [
            hand.win_for(opponent.seat, each) for each in offers if WIN in hand.legal(opponent.seat, each)
        ]
        costs = {win.tile: -hand.rules.score(win).payments[seat] for win in wins}
        tables["ready"].append((bool(costs), *opponent.traits))
        if costs:
            tables["cost"].append((sum(costs.values()) / len(costs), *opponent.traits))
            tables["outlook"].append(_outlook(judge))
            tables["wait"] += [(kind in costs, *opponent.wait_traits(kind)) for kind in held - opponent.safe]


def _outcome(hand, seat):
    wins = hand.happened(Won)
    return Outcome(
        sum(won.score.payments[seat] for won in wins if won.win.seat == seat),
        hand.payments[seat]
        + hand.rules.deposit * sum(each.seat == seat for each in hand.happened(Deposited)),
        any(won.win.source == seat for won in wins),
        bool(hand.happened(Ended)),
        len(hand.seats[seat].standing) % 3 == 1 and bool(hand.waits_without(seat)),
    )
