"""Which of a table's possible layouts is the right one: that whose sums come out."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import combinations, islice
from typing import NamedTuple

from cogs.sheets import headings as words
from cogs.sheets import points
from cogs.sheets.blocks import Block, Column
from cogs.sheets.cells import fold, read_number
from cogs.sheets.entries import read_score
from cogs.sheets.layouts import SEATS, Draft, Layout, sticks_column
from engine.rule_set import RuleSet
from engine.text import Refusal, Text

TRIED = 50  # games of each


class _Trial(NamedTuple):
    layout: Layout
    right: float  # the share of its games whose sums are
    has_results: bool  # most of those are 0
    games: list[list[Decimal]]
    names: list[list[str]]
    playable: int  # how many are right, and have as many players as a table seats

    @property
    def merit(self) -> tuple[float, ...]:
        sizes = Counter(map(len, self.games))
        return self.right, self.playable / len(self.games), max(sizes.values()) / len(self.games)

    @property
    def heading(self) -> str:
        return self.layout.scores[0].heading

    @property
    def is_by_place(self) -> bool:
        """Like uma or league points, it gives nearly every game the same numbers."""
        return len(self.games) > 1 and 2 * len({tuple(sorted(game)) for game in self.games}) <= len(
            self.games
        )

    @property
    def proportions(self) -> list[Decimal]:
        values = [value for game in self.games for value in game]
        largest = max(values) or 1
        return [round(value / largest, 6) for value in values]


def sticks_in(draft: Draft, column: Column | None) -> Decimal:
    texts = [entry.row.cells.get(column.index, "") for entry in draft] if column else []
    return max((abs(read_number(text) or Decimal()) for text in texts), default=Decimal())


def best_layout(block: Block, layouts: Sequence[Layout], seated: Callable[[int], RuleSet]) -> Layout | None:
    trials = [_try(layout, sticks_column(block), seated) for layout in layouts]
    trials = [each for each in trials if not any(_runs_on(each, t) > _runs_on(t, each) for t in trials)]
    # Even a column whose sums are wrong is more likely to be the score than one that only follows the places.
    has_scores = any(
        not each.is_by_place and (each.right or words.SCORE.search(each.heading)) for each in trials
    )
    trials = [
        each for each in trials if each.right and not (has_scores and each.is_by_place and each.layout.others)
    ]
    if not any(each.playable for each in trials):
        return None
    # Results are taken over final scores, even if a slip spoils one of them.
    trials = [
        each for each in trials if each.has_results and 2 * each.right > max(t.right for t in trials)
    ] or trials
    first = max(trials, key=lambda each: each.merit)
    rivals = [
        each
        for each in trials
        if 2 * each.right > first.right
        and each.layout.others == first.layout.others
        and (each is first or not set(each.layout.scores) & set(first.layout.scores))
    ]
    return _one_of(rivals).layout


def _try(layout: Layout, column: Column | None, seated: Callable[[int], RuleSet]) -> _Trial:
    drafts, games, names = list(islice(layout.drafts(), TRIED)), [], []
    results = finals = crowded = 0
    for draft in drafts:
        with suppress(Refusal):
            games.append(values := list(map(read_score, draft)))
            names.append([fold(entry.name) for entry in draft])
            # With too many players it is no game; but to leave one out would only hide why.
            if len(draft) > max(SEATS) and not layout.others:
                crowded += not sum(values)
            rules, sticks = seated(len(draft)), sticks_in(draft, column)
            results += points.with_sticks(rules, values, sticks) is not None
            finals += points.final_scale(rules, values, sticks) is not None
    is_unused = (
        not any(map(any, games)) and layout.others and not words.SCORE.search(layout.scores[0].heading)
    )
    right = 0 if is_unused or not drafts else (results + finals + crowded) / len(drafts)
    return _Trial(layout, right, results + crowded > finals, games, names, results + finals)


def _runs_on(totals: _Trial, scores: _Trial) -> int:
    """How strongly one looks like running totals of the other: its steps follow that better than it does."""
    if (
        not scores.right
        or totals.names != scores.names
        or set(totals.layout.scores) & set(scores.layout.scores)
    ):
        return 0
    games, best = list(zip(totals.names, totals.games, scores.games, strict=True)), 0
    for in_order in (games, games[::-1]):
        so_far: dict[str, Decimal] = {}
        fits = []
        for names, values, scored in in_order:
            if so_far.keys() >= set(names):
                steps = [value - so_far[name] for name, value in zip(names, values, strict=True)]
                fits.append((_likeness(steps, scored), _likeness(values, scored)))
            so_far.update(zip(names, values, strict=True))
        # They may begin again each night, and then a total is its game's score.
        better = [step for step, whole in fits if step > whole]
        if 4 * len(better) >= len(fits) and 5 * fits.count((0, 0)) <= len(fits):
            best = max(best, sum(better))
    return best


def _likeness(one: list[Decimal], other: list[Decimal]) -> int:
    """2 if they are equal, and 1 if they only place the players alike, as before and after uma."""
    pairs = combinations(zip(one, other, strict=True), 2)
    return (one == other) + all(a.compare(b) == x.compare(y) for (a, x), (b, y) in pairs)


def _one_of(rivals: list[_Trial]) -> _Trial:
    """Two sets of scores may both add up, as they do before and after uma."""
    if all(each.proportions == rivals[0].proportions for each in rivals):
        return max(rivals, key=lambda each: bool(words.SCORE.search(each.heading)))
    first, *others = [each for each in rivals if words.RESULT.search(each.heading)] or rivals
    for other in others:
        if other.proportions != first.proportions:
            raise Refusal(
                Text(
                    'both "{one}" and "{other}" could be the result; delete the columns that are not',
                    one=first.layout.scores[0].label,
                    other=other.layout.scores[0].label,
                )
            )
    return first
