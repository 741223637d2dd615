"""What a computer player should know of Fuzhou: a pair of golds is worth several plain wins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from engine.notation import Word
from engine.rules.fuzhou.scoring import GOLD, GOLD_DISCARDED, FuzhouScoring
from engine.scoring import Win
from engine.shapes import STANDARD, Counts, Shape, Split
from engine.shapes.shape import Kinds
from engine.strategy.plan import Plan
from engine.strategy.tactics import Prize, Tactics
from engine.text import Text
from engine.tiles import HONOURS, SUITED, Tile

USUAL_WIN = 30
GOLD_PAIR_WORTH = 5


@dataclass(frozen=True, slots=True)
class SetsBesideGolds(Shape):
    """No hand holds an honour, so a pair of those can stand in for the golds."""

    gold: Tile

    def _plain(self, counts: Counts) -> bytearray:
        row = bytearray(counts)
        row[self.gold], row[HONOURS.start] = 0, 2
        return row

    def splits(self, counts: Counts) -> list[Split]:
        return STANDARD.splits(counts)

    def missing(self, counts: Counts, sets: int) -> int:
        return STANDARD.missing(self._plain(counts), sets)

    def helpful(self, counts: Counts, sets: int) -> tuple[int, Kinds]:
        return STANDARD.helpful(self._plain(counts), sets)

    def spare(self, counts: Counts, sets: int) -> Kinds:
        return STANDARD.spare(self._plain(counts), sets) & ~(1 << HONOURS.start)


class FuzhouTactics(Tactics):
    rules: FuzhouScoring
    greed = 0.9

    def finer_plans(self) -> Sequence[Plan]:
        if (gold := self.view.wild) is None or self.mine.standing.count(gold) != 2:
            return ()
        name = Text("five sets, with your two golds as the pair")
        return [Plan(SetsBesideGolds(gold), frozenset(SUITED), worth=GOLD_PAIR_WORTH, name=name)]

    @cached_property
    def words(self) -> Mapping[Word[Any], Any]:
        gold = self.view.wild
        return {GOLD: gold, GOLD_DISCARDED: any(discard.tile == gold for discard in self.mine.river)}

    @cached_property
    def bonuses(self) -> Mapping[Tile, float]:
        return {} if self.view.wild is None else {self.view.wild: 1.3}

    def prize(self, win: Win) -> Prize:
        """Some tiles win only if drawn, and a self-draw doubles the flowers alone, so both are scored."""
        usual = USUAL_WIN * (self.rules.base or 1)
        return Prize(*[(self.gain(each) / usual) ** self.greed for each in (win, replace(win, source=None))])
