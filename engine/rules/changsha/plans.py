"""The hands that may win, for a computer player to aim at."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from engine.rules.changsha.house import ChangshaHouse
from engine.rules.changsha.shapes import ANY_SEVEN_PAIRS, LOOSE_258
from engine.shapes import ALL_TRIPLETS, STANDARD, Counts
from engine.strategy.plan import IrregularPlan, Needs, Plan
from engine.text import Text
from engine.tiles import HONOURS, SUITED, TWO_FIVE_EIGHT, Meld, suit_kinds

EVERY_KIND = frozenset(SUITED)
BIG = 3  # a big hand's worth beside a small one


class SmallHandPlan(IrregularPlan):
    def missing(self, counts: Counts, melds: Sequence[Meld]) -> int:
        # With an honour standing in as the pair, the standard shape counts only what the sets lack.
        row, sets = list(counts), sum(counts) // 3
        row[HONOURS[0]] = 2
        fewest = 2 + STANDARD.missing(row, sets)
        for kind in TWO_FIVE_EIGHT:
            if paired := min(counts[kind], 2):
                row[kind] -= paired
                fewest = min(fewest, 2 - paired + STANDARD.missing(row, sets))
                row[kind] += paired
        return fewest

    def needs(self, counts: Counts, melds: Sequence[Meld]) -> Needs:
        """As trying each tile would find, but faster."""
        row, sets = list(counts), sum(counts) // 3
        row[HONOURS[0]] = 2
        missing, helpful = STANDARD.helpful(row, sets)
        found = []
        for kind in TWO_FIVE_EIGHT:
            if paired := min(counts[kind], 2):
                row[kind] -= paired
                lacking, kinds = STANDARD.helpful(row, sets)
                row[kind] += paired
                found.append((lacking + 2 - paired, kinds | (paired < 2) << kind))
            else:
                found.append((missing + 2, helpful | 1 << kind))
        fewest, suited = min(found)[0], (1 << len(SUITED)) - 1
        return Needs(fewest, suited & reduce(or_, [kinds for lacking, kinds in found if lacking == fewest]))


def plans(rules: ChangshaHouse, melds: Sequence[Meld]) -> Iterator[Plan]:
    any_pair = not rules.pair_258 or len(melds) == 4
    small = SmallHandPlan(kinds=EVERY_KIND, name=Text("four sets and a pair of 2s, 5s or 8s"))
    yield Plan(kinds=EVERY_KIND) if any_pair else small
    yield Plan(ALL_TRIPLETS, EVERY_KIND, effort=0.4, worth=BIG)
    yield Plan(ANY_SEVEN_PAIRS, EVERY_KIND, effort=0.5, worth=BIG)
    yield Plan(LOOSE_258, TWO_FIVE_EIGHT, effort=0.5, worth=BIG, name=Text("nothing but 2s, 5s and 8s"))
    for suit in range(3):
        yield Plan(kinds=frozenset(suit_kinds(suit)), worth=BIG)
