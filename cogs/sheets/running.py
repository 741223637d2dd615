"""Running totals add up as games do. With no title to say so, only the way that they move gives them away."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

Player = TypeVar("Player")

# The change from row to row, over the size of the two rows. It is about 0.7 among games, and falls towards 0
# as totals build up. With only a few rows, either can come out anywhere.
CLOSE = 0.55


def stay_close(rows: Sequence[Mapping[Player, float]]) -> bool:
    """Whether most rows, of scores by player, follow their players' last, and differ little from it."""
    latest: dict[Player, Mapping[Player, float]] = {}
    followers, change, size = 0, 0.0, 0.0
    for row in rows:
        before = latest.get(next(iter(row)), {})
        if before.keys() == row.keys() and all(latest[each] is before for each in row):
            followers += 1
            if before != row:  # the same again may be a drawn game, or a game entered twice
                change += sum(abs(row[each] - before[each]) for each in row)
                size += sum(abs(row[each]) + abs(before[each]) for each in row)
        latest |= dict.fromkeys(row, row)
    return 2 * followers >= len(rows) and change < CLOSE * size
