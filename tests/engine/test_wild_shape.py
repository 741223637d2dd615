"""Wild tiles, against a search of everything that they could stand for."""

from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.notation import read_tiles
from engine.rules import rule_set, score
from engine.scoring import Win, readings
from engine.shapes import WildSets, distance, waits
from engine.tiles import KINDS, SUITED, count_kinds, write_tiles
from tests.support.random_play import hands_of

SETS = [(kind,) * 3 for kind in KINDS] + [(k, k + 1, k + 2) for k in SUITED if k % 9 < 7]


def near_wins(chance, count):
    """Complete hands, crowded into few kinds, with up to three tiles made wild and often one spoilt."""
    for _ in range(count):
        pool = chance.choice([range(9), range(5, 14), range(22, 31)])
        sets = chance.choices([each for each in SETS if each[0] in pool], k=chance.randint(0, 5))
        tiles = [*sum(sets, ()), *[chance.choice(pool)] * 2]
        wild = chance.choice(pool)
        for place in chance.sample(range(len(tiles)), chance.randint(0, 2)):
            tiles[place] = wild
        tiles[chance.randrange(len(tiles))] = chance.choice([wild, tiles[0], chance.choice(pool)])
        if tiles.count(wild) <= 3:
            yield tiles, wild


def outline(split):
    return tuple(tuple(sorted(kinds)) for kinds in (split.runs, split.triplets, split.pairs))


def plain_outlines(tiles, runs=(), triplets=(), pairs=()):
    """Takes any group off the front of the sorted tiles. Unlike the engine, it allows six alike."""
    if not tiles:
        yield from [(runs, triplets, pairs)] if len(pairs) == 1 else []
        return
    low = tiles[0]
    for group, outline_so_far in (
        ((low, low + 1, low + 2), ((*runs, low), triplets, pairs)),
        ((low,) * 3, (runs, (*triplets, low), pairs)),
        ((low,) * 2, (runs, triplets, (*pairs, low))),
    ):
        if (group in SETS if len(group) == 3 else not pairs) and Counter(group) <= Counter(tiles):
            yield from plain_outlines(sorted((Counter(tiles) - Counter(group)).elements()), *outline_so_far)


def test_splits_have_every_pair_that_some_substitution_gives():
    complete = incomplete = 0
    for tiles, wild in near_wins(Random(1), 150):
        plain = [tile for tile in tiles if tile != wild]
        near = [kind for kind in KINDS if min(tiles) - 2 <= kind <= max(tiles) + 2]
        expected = {
            each
            for stand_ins in combinations_with_replacement(near, len(tiles) - len(plain))
            for each in plain_outlines(sorted([*plain, *stand_ins]))
        }
        splits = WildSets(wild).splits(count_kinds(tiles))
        found = set(map(outline, splits))
        # A group of wild tiles alone could be anything, and is reported just once.
        all_wild = any(set(faces) == {wild} for split in splits for faces in split.faces)
        assert found <= expected and bool(found) == bool(expected)
        assert all_wild or {pairs for *_, pairs in found} == {pairs for *_, pairs in expected}
        for split in splits:
            assert sorted(sum(split.faces, ())) == sorted(tiles)
            assert all(f in (k, wild) for group in split.groups() for k, f in zip(*group, strict=True))
        complete, incomplete = complete + bool(found), incomplete + (not found)
    assert complete > 50 and incomplete > 10


POOL = range(5, 12)
TWO_SETS_AND_A_PAIR = [
    count_kinds([*a, *b, pair, pair])
    for a, b in combinations_with_replacement([each for each in SETS if 3 <= each[0] <= 11] + [(27,) * 3], 2)
    for pair in (*POOL, 27)
]


@given(st.sampled_from(POOL), hands_of([*POOL, 27], 7) | hands_of([*POOL, 27], 8))
def test_distance_equals_a_search_of_every_winning_hand(wild, hand):
    plain = [0 if kind == wild else count for kind, count in enumerate(hand)]
    fewest = min(
        sum(want - have for want, have in zip(goal, plain, strict=True) if want > have)
        for goal in TWO_SETS_AND_A_PAIR
    )
    assert distance([WildSets(wild)], hand) == max(fewest - hand[wild], 0) - 1


@given(st.sampled_from(SUITED).map(WildSets), hands_of(SUITED, 16))
def test_in_a_full_hand_the_best_draw_is_exactly_one_nearer(shape, hand):
    drawn = [[n + (k == kind) for k, n in enumerate(hand)] for kind in SUITED]
    assert min(distance([shape], after) for after in drawn) == distance([shape], hand) - 1


def test_every_reading_pictures_each_tile_once_with_the_winning_one_last():
    for tiles, wild in near_wins(Random(4), 100):
        for reading in readings(Win(tuple(tiles[:-1]), tiles[-1]), [WildSets(wild)]):
            groups = reading.groups()
            assert sorted(sum(groups, ())) == sorted(tiles) and groups[-1][-1] == tiles[-1]


def test_a_wild_tile_lies_where_it_stands():
    win = Win(read_tiles("9m79p4588s"), *read_tiles("6s"))
    (reading,) = readings(win, [WildSets(*read_tiles("9m"))])
    assert list(map(write_tiles, reading.groups())) == ["7p9m9p", "88s", "456s"]


def test_a_wild_tile_may_be_a_fifth_copy_and_pairs_only_with_tiles_that_are_played():
    shape = WildSets(*read_tiles("9s"), honours=False)
    assert shape.splits(count_kinds(read_tiles("1111m9s")))
    assert waits([shape], count_kinds(read_tiles("123m9s"))) == list(SUITED)


@pytest.mark.parametrize(
    ("words", "keys"), [("", ["金雀", "无花无杠"]), ("extra-hands=on", ["金龙", "无花无杠"])]
)
def test_a_hand_with_hundreds_of_splits_is_read_in_few_ways_and_scores_its_best(words, keys):
    verdict = score(rule_set("fuzhou"), f"999p11122233344455m gold=9p self-draw {words}")
    assert [line.key for line in verdict.outcome.lines] == keys
    assert len(list(readings(verdict.win, verdict.rules.shapes_for(verdict.win)))) < 50


def test_waits_are_found_without_splitting_the_hand(monkeypatch):
    monkeypatch.setattr(WildSets, "splits", None)
    shape = WildSets(*read_tiles("9p"), honours=False)
    assert waits([shape], count_kinds(read_tiles("3334444555667m999p"))) == [
        kind for kind in SUITED if kind not in read_tiles("4m")
    ]
