"""Which patterns a win has when they are named, with no tiles to check them against."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.scoring.patterns import Pattern
from engine.scoring.reading import Reading, Wait
from engine.scoring.win import Win
from engine.shapes import STANDARD, Split
from engine.text import Refusal, Text


class Stated(NamedTuple):
    """What a win is said to be worth, with no tiles to show for it: a value, or patterns to add up."""

    patterns: Sequence[tuple[Pattern, int]] = ()  # each with how many times
    value: int | None = None
    fu: int | None = None
    named: str = ""  # if the value was given by a name, such as mangan


@dataclass(frozen=True)
class Naming:
    """What a rule set knows of its patterns without tiles. Keys have spaces between them."""

    by_words: str = ""  # the words alone meet their conditions, so they count unnamed
    drawn: str = ""  # only by self-draw
    given: str = ""  # only on another's tile
    closed: str = ""  # naming one shows that nothing was called
    rivals: Sequence[str] = ()  # a hand has at most one of each group
    most: Mapping[str, int] = field(default_factory=dict)  # for those that count more than once
    brings: Mapping[str, str] = field(default_factory=dict)  # the patterns that always come with one
    by_flowers: str = ""  # the flowers alone meet their conditions
    spoilt: Mapping[str, str] = field(default_factory=dict)  # what a pattern becomes beside any flower

    def with_flowers(self, keys: Sequence[str], patterns: Sequence[Pattern], win: Win) -> list[str]:
        """The keys that were named, and those that the win's flowers add."""
        no_tiles = Reading(win, STANDARD, Split(), Wait.SINGLE, 0)
        shown = {p.key: int(p.condition.test(no_tiles)) for p in patterns if p.key in self.by_flowers.split()}
        return list((Counter(self.spoilt.get(key, key) for key in keys) | Counter(shown)).elements())

    def met(self, patterns: Sequence[Pattern], win: Win, stated: Stated) -> list[tuple[Pattern, int]]:
        """Each pattern and how many times, in the table's order. Raises Refusal if they cannot be so."""
        times = {pattern.key: self._checked(pattern.key, count, win) for pattern, count in stated.patterns}
        no_tiles = Reading(win, STANDARD, Split(), Wait.SINGLE, 0)
        no_tiles.closed = any(key in times for key in self.closed.split())
        for pattern in patterns:
            if pattern.key in self.by_words.split() and (count := pattern.condition.test(no_tiles)):
                times[pattern.key] = max(count, times.get(pattern.key, 0))
        times = {brought: 1 for key in times for brought in self.brings.get(key, "").split()} | times
        for group in self.rivals:
            if len(both := [key for key in group.split() if key in times]) > 1:
                raise Refusal(Text("no hand has both {one} and {other}", one=both[0], other=both[1]))
        return [(pattern, times[pattern.key]) for pattern in patterns if pattern.key in times]

    def _checked(self, key: str, count: int, win: Win) -> int:
        if key in self.drawn.split() and not win.self_draw:
            raise Refusal(Text("{pattern} is always self-drawn, so add self-draw", pattern=key))
        if key in self.given.split() and win.self_draw:
            raise Refusal(Text("{pattern} cannot be self-drawn", pattern=key))
        if count > 1 and key not in self.most and key not in self.by_words.split():
            # Most likely the number was meant for the next name, which would silently lose it.
            raise Refusal(
                Text("{pattern} counts once; put a number after the name that it counts", pattern=key)
            )
        if count > self.most.get(key, count):
            raise Refusal(Text("{pattern} counts at most {most} times", pattern=key, most=self.most[key]))
        return count if key in self.most else 1
