"""For people and computers: the main points, examples, names, and the hands to aim at."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from engine.rules import suited_examples as suited
from engine.rules.changsha.patterns import ANY_SEVEN_PAIRS, LOOSE_258
from engine.scoring.naming import Naming
from engine.shapes import ALL_TRIPLETS, STANDARD, Counts
from engine.strategy.plan import IrregularPlan, Needs, Plan
from engine.text import Text
from engine.tiles import HONOURS, SUITED, TWO_FIVE_EIGHT, Meld, suit_kinds

SUMMARY = (
    Text(
        "There are only the three suits. You may chi, pon and kan, and several players can win on one tile."
    ),
    Text("A small hand is 1 point. Each big hand, such as one suit or seven pairs, is 6, and they add up."),
    Text("Some dealt hands, such as one with no 2, 5 or 8, are paid at once, and play goes on."),
    Text("A ready hand may throw dice for a kan's tile. Winning on it is a big hand, but your hand locks."),
    Text("The last tile is offered round the table. Take it and you may win, or pay whoever does."),
    Text("After a win, birds are turned up. Each that points at the winner or a payer doubles that payment."),
    Text(
        "The discarder pays, or all three for a self-draw. The dealer's stakes are higher; the winner deals."
    ),
)

EXAMPLES = {
    "四喜": "111145m2379p468s opening",
    "板板胡": "13469m3479p1467s opening",
    "缺一色": "1245789m235689p opening",
    "六六顺": "11145m33379p468s opening",
    "平胡": suited.PLAIN,
    "碰碰胡": suited.ALL_TRIPLETS,
    "将将胡": "22588m2558p2258s +8s self-draw",
    "清一色": suited.FULL_FLUSH,
    "七小对": suited.SEVEN_PAIRS,
    "豪华七小对": suited.FOUR_ALIKE_IN_PAIRS,
    "全求人": "5p (123m) (777m) (234p) (678s) +5p",
    "海底捞月": f"{suited.PLAIN} self-draw last-tile",
    "海底炮": f"{suited.PLAIN} last-tile",
    "杠上开花": f"{suited.WITH_KAN} self-draw after-kong",
    "杠上炮": f"{suited.PLAIN} after-kong",
    "抢杠胡": f"{suited.PLAIN} robbed-kong",
    "天胡": f"{suited.PLAIN} self-draw first-turn seat=E",
    "地胡": f"{suited.PLAIN} first-turn",
}

NAMING = Naming(
    by_words="海底捞月 海底炮 杠上开花 杠上炮 抢杠胡 天胡 地胡",
    drawn="海底捞月 杠上开花 天胡",
    given="海底炮 杠上炮 抢杠胡",
    rivals=("海底捞月 海底炮 杠上开花 杠上炮 抢杠胡", "天胡 地胡", "碰碰胡 七小对", "碰碰胡 豪华七小对"),
    most={"豪华七小对": 3, "杠上开花": 2, "杠上炮": 2},
)

NICKNAMES = {
    "四喜": "大四喜,si xi",
    "板板胡": "ban ban hu",
    "缺一色": "que yi se",
    "六六顺": "liu liu shun",
    "平胡": "小胡,ping hu,small hand",
    "将将胡": "jiang jiang hu",
    "七小对": "小七对",
    "豪华七小对": "豪华七对,豪七,龙七对",
    "全求人": "quan qiu ren",
}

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


def plans(pair_258: bool, melds: Sequence[Meld]) -> Iterator[Plan]:
    any_pair = not pair_258 or len(melds) == 4
    small = SmallHandPlan(kinds=EVERY_KIND, name=Text("four sets and a pair of 2s, 5s or 8s"))
    yield Plan(kinds=EVERY_KIND) if any_pair else small
    yield Plan(ALL_TRIPLETS, EVERY_KIND, effort=0.4, worth=BIG)
    yield Plan(ANY_SEVEN_PAIRS, EVERY_KIND, effort=0.5, worth=BIG)
    yield Plan(LOOSE_258, TWO_FIVE_EIGHT, effort=0.5, worth=BIG, name=Text("nothing but 2s, 5s and 8s"))
    for suit in range(3):
        yield Plan(kinds=frozenset(suit_kinds(suit)), worth=BIG)
