from itertools import combinations_with_replacement
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.notation import read_tiles
from engine.rules import rule_set, score
from engine.rules.mcr.shapes import HONOURS_AND_KNIT
from engine.shapes import (
    ALL_RUNS,
    SEVEN_PAIRS,
    STANDARD,
    THIRTEEN_ORPHANS,
    SevenPairs,
    Shape,
    distance,
    is_complete,
    waits,
)
from engine.shapes.tables import _within_four, suit, table
from engine.text import Refusal
from engine.tiles import KINDS, ORPHANS, count_kinds, write_tiles
from tests.support.random_play import hands_of

SHAPES = [STANDARD, SEVEN_PAIRS, THIRTEEN_ORPHANS]


def counts(text):
    return count_kinds(read_tiles(text))


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("1112345678999m", "123456789m"),
        ("19m19p19s1234567z", "19m19p19s1234567z"),
        ("2345m", "25m"),
        ("1133m2277p44s115z", "5z"),
        ("123456789m123p45s77z", "36s"),
        ("89m11p", "7m"),
        ("12z55m", ""),
        ("1111m234p567p789s", ""),
    ],
)
def test_waits(hand, expected):
    assert write_tiles(waits(SHAPES, counts(hand))) == expected


def test_hundreds_of_one_tile_are_refused_before_any_shape_is_asked():
    with pytest.raises(Refusal):
        score(rule_set("riichi"), "1" * 300 + "m")


def test_three_triplets_in_a_row_split_two_ways():
    assert len(STANDARD.splits(counts("111222333m55z"))) == 2


def test_four_alike_are_two_pairs_only_where_allowed():
    hand = counts("1111m2277p44s1155z")
    assert not SEVEN_PAIRS.splits(hand)
    assert SevenPairs(fours=True).splits(hand)


SETS = [(k, k, k) for k in range(9)] + [(k, k + 1, k + 2) for k in range(7)]
TWO_SETS_AND_A_PAIR = [
    goal
    for a, b in combinations_with_replacement(SETS, 2)
    for pair in range(10)
    if max(goal := count_kinds([*a, *b, pair, pair])) <= 4
]


@given(hands_of(range(9), 7))
def test_distance_in_one_suit_equals_a_search_of_every_winning_hand(hand):
    fewest = min(
        sum(max(want - have, 0) for want, have in zip(goal, hand, strict=True))
        for goal in TWO_SETS_AND_A_PAIR
    )
    assert distance([STANDARD], hand) == fewest - 1


@pytest.mark.parametrize(("runs", "triplets"), [(True, True), (True, False), (False, True), (False, False)])
def test_a_row_that_is_worked_out_with_no_limit_on_copies_never_gains_by_it(runs, triplets):
    chance = Random(1)
    for _ in range(300):
        row = bytes(count_kinds(chance.sample([*range(9)] * chance.randint(2, 4), chance.randint(0, 17)))[:9])
        assert suit(runs, triplets, False).tables[row] is table(_within_four(row, 0, 0, runs, triplets))


@pytest.mark.parametrize("shape", [*SHAPES, SevenPairs(fours=True)])
@given(pool=st.sampled_from([KINDS, range(9), range(20, 34)]), data=st.data())
def test_some_draw_always_brings_a_hand_exactly_one_nearer(shape, pool, data):
    size = data.draw(st.sampled_from([4, 7, 13, 16])) if shape is STANDARD else 13
    hand = data.draw(hands_of(pool, size))
    drawn = [[n + (k == kind) for k, n in enumerate(hand)] for kind in KINDS if hand[kind] < 4]
    assert min(distance([shape], after) for after in drawn) == distance([shape], hand) - 1
    assert all(is_complete([shape], after) == (distance([shape], after) == -1) for after in drawn)


@pytest.mark.parametrize("shape", [*SHAPES, SevenPairs(fours=True), ALL_RUNS, HONOURS_AND_KNIT], ids=repr)
def test_a_shape_finds_the_same_helpful_and_spare_kinds_as_trying_each(shape):
    chance = Random(1)
    for _ in range(60):
        pool = chance.choice([KINDS, chance.sample(KINDS, chance.randint(4, 9)), sorted(ORPHANS)])
        hand = count_kinds(chance.sample([*pool] * 4, chance.choice([13, 14])))
        assert shape.helpful(hand, 4) == Shape.helpful(shape, hand, 4)
        assert shape.spare(hand, 4) == Shape.spare(shape, hand, 4)
