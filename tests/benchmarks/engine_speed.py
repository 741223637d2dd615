"""Riichi scoring and distance-to-win, beside other libraries on the same seeded hands.

Each library is given its own form of input ready-made, and builds its own objects inside the timing.
"""

import platform
from collections import Counter
from random import Random
from time import process_time

import MahjongGB
import riichienv
from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.meld import Meld as TheirMeld
from mahjong.shanten import Shanten

from engine.rules import rule_set
from engine.rules.riichi.patterns import DORA, RIICHI
from engine.scoring import Score, Win
from engine.shapes import distance
from engine.tiles import KINDS, Meld, count_kinds

HANDS = 20_000
RULES = rule_set("riichi")
TENHOU = OptionalRules(has_open_tanyao=True, has_double_yakuman=False)
GB_CODES = [f"{suit}{n}" for suit in "WBT" for n in range(1, 10)] + ["F1", "F2", "F3", "F4", "J3", "J2", "J1"]


def numbered(kinds, used):
    """As numbers below 136, which tell the four copies apart."""
    tiles = []
    for kind in kinds:
        tiles.append(4 * kind + 3 - used[kind])
        used[kind] += 1
    return tiles


class Case:
    """A random complete hand: of any tiles, or of one suit and honours, or of 1s, 9s and their runs."""

    def __init__(self, chance):
        pool = chance.choice(
            [KINDS, KINDS, KINDS, [*range(9), *range(27, 34)], [0, 6, 8, 9, 15, 17, 18, 24, 27, 33]]
        )
        while True:
            lows = chance.choices(pool, k=4)
            sets = [
                (k, k + 1, k + 2) if k < 27 and k % 9 < 7 and chance.random() < 0.75 else (k,) * 3
                for k in lows
            ]
            called = chance.choice([0, 0, 0, 1, 2, 3])
            self.melds, standing = sets[:called], [*sum(sets[called:], ()), *[chance.choice(pool)] * 2]
            if max(count_kinds([*standing, *sum(self.melds, ())])) <= 4:
                break
        chance.shuffle(standing)
        self.held, self.tile = tuple(standing[:-1]), standing[-1]
        self.self_draw, self.riichi = chance.random() < 0.4, not called and chance.random() < 0.7
        self.seat, self.indicator = chance.randrange(4), chance.choice(KINDS)
        used = Counter()
        self.standing_136 = numbered(standing, used)
        self.melds_136 = [numbered(meld, used) for meld in self.melds]


def score_ours(case):
    source, words = (
        None if case.self_draw else (case.seat + 1) % 4,
        {RIICHI: case.riichi, DORA: (case.indicator,)},
    )
    score = RULES.score(
        Win(case.held, case.tile, tuple(map(Meld, case.melds)), (), case.seat, 0, source, words)
    )
    return score.payments[case.seat] if isinstance(score, Score) else 0


def score_mahjong(case):
    melds = [TheirMeld(TheirMeld.PON if t[0] // 4 == t[1] // 4 else TheirMeld.CHI, t) for t in case.melds_136]
    config = HandConfig(
        is_tsumo=case.self_draw,
        is_riichi=case.riichi,
        player_wind=27 + case.seat,
        round_wind=27,
        options=TENHOU,
    )
    tiles = sum(case.melds_136, case.standing_136)
    result = HandCalculator.estimate_hand_value(
        tiles, case.standing_136[-1], melds, [4 * case.indicator], config
    )
    return result.cost["total"] if result.cost else 0


def score_riichienv(case):
    sorts = riichienv.MeldType
    melds = [
        riichienv.Meld(sorts.Pon if t[0] // 4 == t[1] // 4 else sorts.Chi, t, True) for t in case.melds_136
    ]
    conditions = riichienv.Conditions(tsumo=case.self_draw, riichi=case.riichi, player_wind=case.seat)
    evaluator = riichienv.HandEvaluator(case.standing_136[:-1], melds)
    return evaluator.calc(case.standing_136[-1], [4 * case.indicator], conditions)


def timed(function, inputs):
    start = process_time()
    answers = list(map(function, inputs))
    return (process_time() - start) / len(inputs) * 1e6, answers


def report(title, ours, theirs, natives):
    """Each entry is a function and two batches of input. The second is new to caches warmed by the first."""
    print(f"\n{title}, µs a hand: first {HANDS} hands, next {HANDS}, those again")
    runs = {
        name: [timed(function, batch) for batch in [*batches, batches[1]]]
        for name, (function, batches) in {"this engine": ours, "mahjong": theirs, **natives}.items()
    }
    for name, passes in runs.items():
        print(f"  {name:12}", *(f"{micros:8.1f}" for micros, _ in passes))
    pairs = list(zip(runs["this engine"], runs["mahjong"], strict=True))
    print("  times as fast as mahjong:", *(f"{their[0] / our[0]:.1f}" for our, their in pairs))
    print(
        "  answers that differ:",
        sum(a != b for our, their in pairs for a, b in zip(our[1], their[1], strict=True)),
    )


def main():
    print(platform.platform(), "Python", platform.python_version())
    chance = Random(1)
    cases = [[Case(chance) for _ in range(HANDS)] for _ in range(2)]
    report(
        "Riichi scoring", (score_ours, cases), (score_mahjong, cases), {"riichienv": (score_riichienv, cases)}
    )

    dealt = [[chance.sample(range(136), 13) for _ in range(HANDS)] for _ in range(2)]
    counts = [[count_kinds(tile // 4 for tile in hand) for hand in batch] for batch in dealt]
    codes = [[tuple(GB_CODES[tile // 4] for tile in hand) for hand in batch] for batch in dealt]
    natives = {
        "riichienv": (riichienv.calculate_shanten, dealt),
        "PyMahjongGB": (lambda hand: MahjongGB.MahjongShanten((), hand), codes),
    }
    shapes = RULES.shapes
    report(
        "Distance to a win",
        (lambda hand: distance(shapes, hand), counts),
        (Shanten.calculate_shanten, counts),
        natives,
    )


if __name__ == "__main__":
    main()
