"""Finds the weights for a tile's promise, and riichi's caution, from seeded self-play.

Four `strong` play riichi with neutral values (no promise, and a caution of 1), so the result does not depend
on the values in use. Give a number to play that many hands.
"""

import sys
from copy import copy
from dataclasses import replace
from math import log, sqrt
from random import Random
from statistics import fmean, pstdev
from time import process_time
from unittest.mock import patch

from engine.play.actions import DISCARD, WIN, Action
from engine.play.events import Discarded, Drew
from engine.play.view import SeatView
from engine.players.selfplay import play_hand
from engine.players.strong import Judge
from engine.players.usefulness import WEIGHTS, traits
from engine.rules import rule_set
from engine.rules.riichi.strategy import RiichiTactics
from engine.tiles import KIND, KINDS, count_kinds

RULES = rule_set("riichi")
HANDS = 600
FIRST_SEED = 1_000_000  # far from the benchmarks' seeds
RIVALS = 3  # discards compared in one position
CLOSE = 0.8  # the least that each is worth, beside the best
BLOCKS, STUDENT = 10, 2.26  # for 95% intervals


def least_squares(rows):
    """Each row is its inputs and then its outcome. A slight pull to 0 settles an input that never varies."""
    size = len(rows[0]) - 1
    table = [[sum(r[i] * r[j] for r in rows) + 1e-6 * (i == j) for j in range(size + 1)] for i in range(size)]
    for i in range(size):
        pivot = [cell / table[i][i] for cell in table[i]]
        table = [[cell - row[i] * by for cell, by in zip(row, pivot, strict=True)] for row in table]
        table[i] = pivot
    return [row[-1] for row in table]


def rates(hands):
    """What each later input costs in units of the first, with a jackknife interval over hands."""

    def without(block):
        rows = [row for number, hand in enumerate(hands) if number % BLOCKS != block for row in hand]
        unit, *others = least_squares(rows)
        return [-other / unit for other in others]

    spreads = map(pstdev, zip(*map(without, range(BLOCKS)), strict=True))
    return [
        (rate, STUDENT * sqrt(BLOCKS - 1) * each) for rate, each in zip(without(None), spreads, strict=True)
    ]


def snapshot(view):
    """A copy that later events leave alone. A deep copy would take longer than the judging."""
    twin = copy(view)
    twin.events, twin.displays = list(view.events), {label: list(t) for label, t in view.displays.items()}
    twin.seats = [SeatView(**{name: copy(part) for name, part in vars(seat).items()}) for seat in view.seats]
    return twin


def after_a_draw(judge, discard):
    """What the hand is worth a turn after the discard, on average over every tile that it could draw."""
    total, seat = 0.0, judge.tactics.seat
    for kind in filter(judge.unseen.__getitem__, KINDS):
        view = snapshot(judge.decision.view)
        view.add(Discarded(seat, discard))
        view.add(Drew(seat, kind, view.left - 4))
        legal = [Action(DISCARD, (tile,)) for tile in dict.fromkeys(view.seats[seat].standing)]
        later = Judge(RULES, replace(judge.decision, view=view, legal=legal))
        total += judge.unseen[kind] * max(each.prospect.value for each in later.ranking)
    return total / sum(judge.unseen)


def rivals(judge):
    """Discards that look about as good as each other, where safety has no say and no draw would win."""
    best = judge.ranking[0].prospect
    if judge.danger.feared is not None or best.missing < 2 or best.value <= 0 or judge.tactics.view.left < 12:
        return []
    return [e for e in judge.ranking if e.action.verb == DISCARD and e.prospect.value >= CLOSE * best.value]


def promise_rows(judges, chance):
    """From one position: each rival's value and traits, and its value a turn later, less their means."""
    if not (judges := [judge for judge in judges if len(rivals(judge)) >= RIVALS]):
        return []
    judge, rows = chance.choice(judges), []
    counts = count_kinds(judge.mine.standing)
    for _, action, prospect in chance.sample(rivals(judge), RIVALS):
        kind = KIND[action.tiles[0]]
        has = traits(judge.tactics, counts, kind, judge.unseen[kind])
        later = after_a_draw(judge, action.tiles[0])
        rows.append([log(prospect.value), *(has.get(name, 0) for name in WEIGHTS), log(later)])
    means = list(map(fmean, zip(*rows, strict=True)))
    return [[cell - mean for cell, mean in zip(row, means, strict=True)] for row in rows]


def caution_rows(judges, payments):
    """For each discard: the value that it kept, the risk that it ran, and what its seat got in the end."""
    return [
        [prospect.value, judge.danger.losses[KIND[action.tiles[0]]], judge.danger.readiness, 1, paid]
        for judge in judges
        for (_, action, prospect), paid in [(judge.ranking[0], payments[judge.tactics.seat])]
    ]


def play(seed):
    """The judgement behind each free discard of one hand, and its payments."""
    judges, chance = [], Random(seed)

    def strong(rules, decision, chance):
        if decision.fallback == WIN or len(decision.legal) == 1:
            return decision.fallback
        judge = Judge(rules, replace(decision, view=snapshot(decision.view)))
        if judge.ranking and judge.ranking[0].action.verb == DISCARD:
            judges.append(judge)
        return judge.choice()

    hand = play_hand(RULES, RULES.shuffle(RULES.first_position(), chance), [strong] * 4, chance).hand
    return judges, hand.payments


def fit(hands):
    promise, caution = [], []
    with patch.dict(WEIGHTS, dict.fromkeys(WEIGHTS, 0)), patch.object(RiichiTactics, "caution", 1):
        for seed in range(FIRST_SEED, FIRST_SEED + hands):
            judges, payments = play(seed)
            promise.append(promise_rows(judges, Random(seed)))
            caution.append(caution_rows(judges, payments))
    return dict(zip(WEIGHTS, rates(promise), strict=True)) | {"caution": rates(caution)[0]}


def main():
    for name, (value, half) in fit(int(sys.argv[1]) if sys.argv[1:] else HANDS).items():
        print(f"  {name:20}{value:+7.3f} ± {half:.3f}")
    print(f"{process_time():.0f} s in all")


if __name__ == "__main__":
    main()
