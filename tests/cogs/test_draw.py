"""Drawing a tournament's rounds, and its standings."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.table.state import Length, Pace, Setup
from cogs.tournament import schedules
from cogs.tournament.draw import draw_round
from cogs.tournament.standings import Played, standings
from cogs.tournament.state import Draw, Entrant, Penalty, Round, Seating, Tournament


def event_of(players, rules="hong-kong", seed=1, house=None, **more):
    setup, entrants = (
        Setup(rules, house or {}, Length.ROUND, Pace.NORMAL),
        [Entrant(n + 1) for n in range(players)],
    )
    return Tournament(1, 1, 1, None, "Open", "en-US", setup, False, seed, entrants=entrants, **more)


def draw(event, how=Draw.NO_REPEATS, rounds=1):
    for _ in range(rounds):
        event.rounds.append(draw_round(event, how, range(len(event.entrants)), 0, 0))
        event.tables_drawn += len(event.rounds[-1].tables)
    return [set(table.players) for table in event.rounds[-1].tables]


def repeats(event):
    met = Counter(
        pair for table in event.tables for pair in combinations(sorted(set(table.players) - {None}), 2)
    )
    return met.total() - len(met)


@pytest.mark.parametrize(
    ("players", "rounds"), [(16, 5), (20, 5), (24, 7), (28, 9), (32, 9), (26, 5), (200, 8)]
)
@pytest.mark.parametrize("seed", [1, 2])
def test_no_pair_meets_twice_and_winds_are_shared(players, rounds, seed):
    draw(event := event_of(players, seed=seed), rounds=rounds)
    winds = Counter(seat for table in event.tables for seat in enumerate(table.players))
    assert repeats(event) == 0 and max(winds.values()) <= -(-rounds // 4) + 1


@pytest.mark.parametrize(("seats", "players"), schedules._FIRST_ROUNDS)
def test_each_stored_schedule_seats_everyone_and_repeats_no_pair(seats, players):
    rounds = list(schedules.known_rounds(seats, players))
    pairs = [
        frozenset(p)
        for r in rounds
        for n in range(0, players, seats)
        for p in combinations(r[n : n + seats], 2)
    ]
    assert all(sorted(each) == list(range(players)) for each in rounds) and len(set(pairs)) == len(pairs) > 0


def test_swiss_gives_the_leader_the_best_whom_they_have_not_met_and_a_final_goes_by_rank():
    event = event_of(16)
    event.rounds = [Round(Draw.SWISS, [Seating(n, list(range(4 * n, 4 * n + 4))) for n in range(4)], [], 0)]
    assert draw(event, Draw.SWISS) == [{n, n + 4, n + 8, n + 12} for n in range(4)]
    assert draw(event, Draw.FINAL)[:2] == [{0, 1, 2, 3}, {4, 5, 6, 7}]


def test_swiss_repeats_as_few_as_it_must():
    draw(event := event_of(8), Draw.SWISS, 2)
    assert repeats(event) == 4


def test_computers_are_spread_over_the_tables():
    event = event_of(13, has_fillers=True)
    assert sum(None in table for table in draw(event)) == 3
    assert event.rounds[0].byes == []


@settings(max_examples=15)
@given(
    st.integers(5, 23),
    st.lists(st.tuples(st.sampled_from(["swiss", "no_repeats"]), st.integers(-1, 22)), max_size=5),
)
def test_whoever_comes_and_goes_all_are_placed_and_nobody_has_a_bye_ahead_of_their_turn(players, rounds):
    event = event_of(players)
    for how, change in rounds:
        if change < 0:
            event.entrants.append(Entrant(99))
        elif change < players and len(event.present) > 4:
            event.entrants[change].has_left = True
        had = Counter(each for past in event.rounds for each in past.byes)
        seated, byes = [each for table in draw(event, Draw(how)) for each in table], event.rounds[-1].byes
        assert sorted(seated + byes) == event.present and len(byes) < 4
        assert all(had[bye] <= had[player] for bye in byes for player in seated)


def ranked(event, *games, fouls=(0,) * 4, attendance=(1,) * 4):
    event.rounds = [Round(Draw.FINAL, [Seating(n, [0, 1, 2, 3])], [], 0) for n in range(len(games))]
    results = {n: Played(n, 0, points, fouls, attendance) for n, points in enumerate(games)}
    return [(line.entrant, line.place, line.table_points, line.points) for line in standings(event, results)]


def test_mcr_ranks_by_shared_table_points_and_then_by_score():
    assert ranked(event_of(4, "mcr"), (10, 10, 0, -20), (-5, -10, 1, 14), (2, 1, -303, 300)) == [
        (3, 1, 8, 294),
        (0, 2, 6, 7),
        (1, 3, 4, 1),
        (2, 4, 3, -302),
    ]


def test_a_tie_goes_to_the_better_average_place_and_a_penalty_benefits_nobody():
    event = event_of(4, penalties=[Penalty(2, 50)])
    assert ranked(event, (30, 1, 2, -33), (-20, 9, 8, 3)) == [
        (1, 1, 0, 10),
        (0, 2, 0, 10),
        (3, 3, 0, -30),
        (2, 4, 0, -40),
    ]


def test_a_no_show_gains_nothing_by_their_computer():
    assert ranked(event_of(4, "riichi"), (50000, 5000, -15000, -40000), attendance=(0, 1, 1, 0.2)) == [
        (1, 1, 0, 5000),
        (2, 2, 0, -15000),
        (0, 3, 0, -30000),
        (3, 4, 0, -40000),
    ]
    assert ranked(event_of(4), (90, -10, -30, -50), attendance=(0, 1, 1, 1))[-1] == (0, 4, 0, -50)
