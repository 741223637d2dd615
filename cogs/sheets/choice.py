"""Which of a table's possible layouts is the right one: that whose sums come out."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from cogs.sheets import headings as words
from cogs.sheets import points
from cogs.sheets.blocks import Block, Column
from cogs.sheets.cells import read_number
from cogs.sheets.entries import read_score
from cogs.sheets.layouts import Draft, Layout, sticks_column
from engine.rule_set import RuleSet
from engine.text import Refusal, Text

TRIED = 50  # games of each


class _Trial(NamedTuple):
    layout: Layout
    right: float  # the share of its games whose sums are
    has_results: bool  # most of those are 0
    games: list[list[Decimal]]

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
    # Even a column whose sums are wrong is more likely to be the score than one that only follows the places.
    has_scores = any(
        not each.is_by_place and (each.right or words.SCORE.search(each.heading)) for each in trials
    )
    trials = [
        each for each in trials if each.right and not (has_scores and each.is_by_place and each.layout.others)
    ]
    if not trials:
        return None
    # Results are taken over final scores, even if a slip spoils one of them.
    trials = [
        each for each in trials if each.has_results and 2 * each.right > max(t.right for t in trials)
    ] or trials
    first = max(trials, key=lambda each: each.right)
    rivals = [
        each
        for each in trials
        if 2 * each.right > first.right
        and each.layout.others == first.layout.others
        and (each is first or not set(each.layout.scores) & set(first.layout.scores))
    ]
    return _one_of(rivals).layout


def _try(layout: Layout, column: Column | None, seated: Callable[[int], RuleSet]) -> _Trial:
    drafts, games, results, finals = list(islice(layout.drafts(), TRIED)), [], 0, 0
    for draft in drafts:
        with suppress(Refusal):
            games.append(values := list(map(read_score, draft)))
            rules, sticks = seated(len(draft)), sticks_in(draft, column)
            results += points.with_sticks(rules, values, sticks) is not None
            finals += points.final_scale(rules, values, sticks) is not None
    is_unused = (
        not any(map(any, games)) and layout.others and not words.SCORE.search(layout.scores[0].heading)
    )
    return _Trial(
        layout, 0 if is_unused or not drafts else (results + finals) / len(drafts), results > finals, games
    )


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
