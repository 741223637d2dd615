"""Schedules in which no pair meets twice, for sizes at which a quick search finds too few rounds.

Each is one round that a backtracking search found. Players stand in rings, as long as there are rounds,
and each later round turns every ring on by one; the rest keep their seats.
"""

from collections.abc import Iterator

# By seats and players: how many rounds, how many rings, and the first round, table by table.
_FIRST_ROUNDS = {
    (3, 9): (3, 3, "2 5 1 6 7 0 8 3 4"),
    (3, 12): (4, 3, "2 9 1 6 7 0 8 4 3 11 10 5"),
    (3, 15): (7, 2, "12 9 1 6 0 2 7 14 5 8 13 3 11 4 10"),
    (3, 18): (7, 2, "17 9 1 6 0 4 7 15 5 11 10 13 14 2 12 16 3 8"),
    (3, 21): (9, 2, "17 9 1 6 7 11 18 15 4 14 8 19 5 2 0 16 10 12 3 20 13"),
    (4, 16): (5, 3, "12 9 1 15 6 7 0 2 11 4 13 3 14 5 10 8"),
    (4, 20): (5, 4, "17 9 1 6 7 11 14 8 18 4 16 3 15 5 10 19 2 12 0 13"),
    (4, 24): (7, 3, "17 9 22 6 7 18 11 13 15 16 20 0 21 5 10 19 4 3 12 1 2 8 23 14"),
    (4, 28): (9, 3, "8 6 15 2 3 9 11 26 5 27 10 21 22 12 0 1 17 20 16 13 7 24 18 25 19 4 23 14"),
    (4, 32): (9, 3, "29 19 4 13 27 2 22 10 30 5 24 11 28 8 25 15 31 18 16 6 21 7 23 20 3 0 14 1 17 26 12 9"),
    (4, 36): (
        9,
        4,
        "19 24 35 14 23 32 7 5 34 21 29 10 18 25 3 6 2 12 15 28 30 33 1 31 16 22 8 27 26 17 20 13 4 0 9 11",
    ),
    (4, 40): (
        10,
        4,
        "8 5 34 13 16 23 18 35 27 33 2 29 7 28 19 6 0 4 38 14 15 12 37 11"
        " 24 31 39 32 20 17 21 30 10 26 22 3 36 9 1 25",
    ),
    (4, 44): (
        11,
        4,
        "3 12 11 22 43 28 26 0 33 36 42 20 40 21 39 19 37 1 24 4 9 15 27 23"
        " 18 6 35 5 16 41 25 30 2 29 13 8 14 32 10 17 7 34 31 38",
    ),
    (4, 48): (
        11,
        4,
        "25 14 32 15 23 26 5 24 13 44 27 1 18 45 30 35 11 40 7 37 21 41 34 3"
        " 22 36 42 8 33 12 17 4 39 16 38 31 6 46 29 20 10 2 19 9 47 28 0 43",
    ),
}


def known_rounds(seats: int, players: int) -> Iterator[list[int]]:
    """Each lists the players table by table."""
    rounds, rings, first = _FIRST_ROUNDS.get((seats, players), (0, 0, ""))
    for turn in range(rounds):
        yield [
            player - player % rounds + (player + turn) % rounds if player < rounds * rings else player
            for player in map(int, first.split())
        ]
