"""Self-play that keeps what `strong` saw at each decision, beside what was true and what came of it."""

from collections import defaultdict
from random import Random
from typing import NamedTuple

import numpy as np

from engine.play.actions import DISCARD, WIN, Offer
from engine.play.events import Ended, Won
from engine.play.referee import Referee
from engine.players.danger import opponents
from engine.players.strong import Judge
from engine.rules import rule_set
from engine.tiles import KIND, KINDS

WHIM = 0.06  # the spread of the noise on each move's prospect, so that second-best moves get tried too
WATCHED = 0.4  # the share of turns on which the opponents' hands are looked into
WAY_TRAITS = 49  # a ready hand has fewer, and is padded


class Outcome(NamedTuple):
    """How one seat's hand ended."""

    gain: int  # from its wins
    payment: int
    dealt_in: bool
    drawn: bool  # the wall ran out
    ready: bool


def play(rules_id, models, seeds):
    """Tables of numbers, by name. A step's `trail` is its row of `outcomes`, and a way's `step` its step."""
    rules, tables = rule_set(rules_id), defaultdict(list)
    for seed in seeds:
        _play_hand(rules, models, Random(seed), tables)
    return {name: np.array(rows, np.float32) for name, rows in tables.items()}


def _play_hand(rules, models, chance, tables):
    referee, trails = Referee(rules, rules.shuffle(rules.first_position(), chance)), defaultdict(list)
    referee.run_on()
    while not referee.over:
        decision = referee.decision(seat := referee.waiting[0])
        move = decision.fallback
        if move != WIN:
            judge, weighed = Judge(rules, decision, models), None
            if judge.contenders:
                weighed = max(
                    judge.contenders, key=lambda w: w.value + chance.gauss(0, WHIM) * w.prospect.value
                )
            move = rules.prefer(decision.view, decision.legal, weighed.action if weighed else move)
            if weighed:
                is_discard = weighed.action.verb == DISCARD
                risk = judge.danger.losses[KIND[weighed.action.tiles[0]]] if is_discard else 0
                deposit = rules.deposit * (is_discard and move != weighed.action)
                trails[seat].append(
                    (weighed.prospect, judge.exposure_traits(weighed.prospect), risk, deposit)
                )
                if is_discard and chance.random() < WATCHED:
                    _watch(referee.hand, judge, tables)
        referee.answer(seat, move)
        referee.run_on()
    for seat, trail in trails.items():
        for prospect, exposure, risk, deposit in trail:
            step = len(tables["steps"])
            tables["steps"].append((len(tables["outcomes"]), risk, deposit))
            tables["gain"].append(prospect.traits)
            tables["exposure"].append(exposure)
            tables["ways"] += [(step, n, *way, *[0] * (WAY_TRAITS - len(way))) for n, way in prospect.ways]
            tables["look"] += [(step, *prospect.look)] * bool(prospect.look)
        tables["outcomes"].append(_outcome(referee.hand, seat))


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
            tables["wait"] += [(kind in costs, *opponent.wait_traits(kind)) for kind in held - opponent.safe]


def _outcome(hand, seat):
    wins = hand.happened(Won)
    return Outcome(
        sum(won.score.payments[seat] for won in wins if won.win.seat == seat),
        hand.payments[seat],
        any(won.win.source == seat for won in wins),
        bool(hand.happened(Ended)),
        len(hand.seats[seat].standing) % 3 == 1 and bool(hand.waits_without(seat)),
    )
