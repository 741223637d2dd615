"""Hong Kong's notation words, its faan table, and a table of payments of one's own."""

import re
from itertools import pairwise
from unicodedata import normalize

from engine.notation import flag, seat_word
from engine.options import Amount, Option
from engine.rules.cantonese import DOUBLE_KAN
from engine.scoring import Condition, Pattern, Reading, Win, conditions, means
from engine.scoring.conditions.flowers import count_own_flowers, full_series
from engine.text import Refusal, Text
from engine.tiles import HONOURS, SUITED, Meld, Seat, Tiles, suit_of

LIABLE = seat_word(
    "liable", Text("Who fed the deciding set. Ignored unless a bao- rule that is on fits the hand.")
)
LATE_FRESH = flag("late-fresh", Text("No copy of the discard was on show, with five or fewer tiles left."))
FLOWER_WIN = flag(
    "flower-win", Text("The win is by seven or eight flowers. Only the flowers need be written.")
)


def lone_own_flowers(flowers: Tiles, seat: Seat) -> int:
    return count_own_flowers(flowers, seat) - full_series(flowers)


def flower_faan(flowers: Tiles, seat: Seat) -> int:
    return 2 * full_series(flowers) + lone_own_flowers(flowers, seat) if flowers else 1


@means("Nothing laid down, not even a concealed kan")
def concealed(hand: Reading) -> bool:
    return not hand.win.melds


@means("Flowers are in play and the winner has none")
def no_flowers(hand: Reading) -> bool:
    return not hand.win.flowers


@means("Each flower of the winner's seat, unless its series is complete")
def own_flowers(hand: Reading) -> int:
    return lone_own_flowers(hand.win.flowers, hand.win.seat)


@means("Four triplets, none laid down or completed by a discard")
def concealed_triplets(hand: Reading) -> bool:
    return len(hand.concealed_triplets) == 4 and not hand.win.melds


@means("Self-draw of the replacement for a second kan in one turn")
def kan_on_kan(hand: Reading) -> bool:
    return hand.win[DOUBLE_KAN] and hand.win.self_draw


def _limit(key: str, name: Text, condition: Condition) -> Pattern:
    return Pattern(key, name, 10, condition, limit=True)


CHICKEN = Pattern("雞糊", Text("Chicken hand"), 0, conditions.no_other_pattern)
# No reading shows these: the scorer awards them.
_SEVEN = Condition(lambda hand: False, Text("Taken on setting aside a seventh flower"))
_EIGHT = Condition(lambda hand: False, Text("Taken on setting aside the eighth"))
FLOWER_WINS = {
    7: Pattern("花糊", Text("Seven flowers"), 3, _SEVEN),
    8: Pattern("大花糊", Text("Eight flowers"), 8, _EIGHT),
}
FLOWER_FAAN = ("無花", "正花", "一台花")
PATTERNS = (
    CHICKEN,
    Pattern("平糊", Text("All runs"), 1, conditions.all_runs),
    Pattern("自摸", Text("Self-draw"), 1, conditions.self_draw),
    Pattern("門前清", Text("Concealed hand"), 1, concealed),
    Pattern("三元牌", Text("Dragon triplet"), 1, conditions.dragon_triplets),
    Pattern("門風", Text("Seat wind"), 1, conditions.seat_wind),
    Pattern("圈風", Text("Round wind"), 1, conditions.round_wind),
    Pattern("無花", Text("No flowers"), 1, no_flowers),
    Pattern("正花", Text("Own flower"), 1, own_flowers),
    Pattern("一台花", Text("Flower series"), 2, conditions.flower_series),
    Pattern("搶槓", Text("Robbing a kan"), 1, conditions.robbed_kan),
    Pattern("槓上開花", Text("Kan replacement"), 1, conditions.kan_replacement),
    Pattern("海底撈月", Text("Last draw"), 1, conditions.last_draw),
    Pattern("河底撈魚", Text("Last discard"), 1, conditions.last_discard),
    Pattern("花么九", Text("Terminals and honours"), 1, conditions.all_orphans),
    Pattern("對對糊", Text("All triplets"), 3, conditions.all_triplets),
    Pattern("混一色", Text("Half flush"), 3, conditions.half_flush),
    Pattern("七對子", Text("Seven pairs"), 3, conditions.seven_pairs, replaces="門前清"),
    Pattern("小三元", Text("Small dragons"), 5, conditions.small_dragons, replaces="三元牌"),
    Pattern("小四喜", Text("Small winds"), 6, conditions.small_winds, replaces="混一色"),
    Pattern("清一色", Text("Full flush"), 7, conditions.full_flush),
    Pattern("大三元", Text("Big dragons"), 8, conditions.big_dragons, replaces="三元牌"),
    Pattern("坎坎糊", Text("Concealed triplets"), 8, concealed_triplets, replaces="對對糊 門前清 自摸"),
    Pattern("連槓開花", Text("Kan on kan"), 8, kan_on_kan, replaces="槓上開花 自摸"),
    *FLOWER_WINS.values(),
    _limit("字一色", Text("All honours"), conditions.all_honours),
    _limit("清么九", Text("All terminals"), conditions.all_terminals),
    _limit("九子連環", Text("Nine gates"), conditions.nine_gates),
    _limit("十三么", Text("Thirteen orphans"), conditions.thirteen_orphans),
    _limit("大四喜", Text("Big winds"), conditions.big_winds),
    _limit("十八羅漢", Text("Four kans"), conditions.four_kans),
    _limit("天糊", Text("Heavenly hand"), conditions.dealt_win),
    _limit("地糊", Text("Earthly hand"), conditions.first_discard_win),
    _limit("人糊", Text("Human hand"), conditions.first_draw_win),
)


class PaymentTable(Option[tuple[int, ...]]):
    """Amounts that never fall, such as `8,16,24,32`; or `off`, which is read as none."""

    is_open = True

    def __init__(self, meaning: Text) -> None:
        super().__init__(meaning, {"off": ()})

    @property
    def allowed(self) -> Text:
        return Text("off, or amounts such as 8,16,24,32")

    def spelt(self, text: str) -> str:
        return super().spelt(",".join(re.findall(r"[^\s,;/、]+", normalize("NFKC", text))))

    def read(self, text: str) -> tuple[int, ...]:
        if not text[:1].isdecimal():
            return super().read(text)
        for each in text.split(","):
            if not (each.isdecimal() and len(each) <= len(str(Amount.MOST)) and int(each)):
                raise Refusal(
                    Text('"{text}" is not a whole number from 1 to {most}', text=each, most=Amount.MOST)
                )
        amounts = tuple(map(int, text.split(",")))
        for lower, higher in pairwise(amounts):
            if higher < lower:
                raise Refusal(
                    Text(
                        "more faan cannot pay less, but the table has {higher} after {lower}",
                        higher=higher,
                        lower=lower,
                    )
                )
        return amounts


def flush_sets(win: Win) -> list[Meld]:
    """A flush's laid-down sets of one family (同門): those of its suit or of honours, whichever are more."""
    if len({suit_of(kind) for kind in win.kinds if kind in SUITED}) > 1:
        return []
    return max(([meld for meld in win.melds if meld.kind in family] for family in (SUITED, HONOURS)), key=len)
