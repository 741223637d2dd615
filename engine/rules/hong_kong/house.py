"""Hong Kong's house rules and notation words."""

import re
from itertools import pairwise
from unicodedata import normalize

from engine.notation import flag, seat_word
from engine.options import Amount, Choice, Number, Option, Switch
from engine.rules.cantonese import CantoneseHouse
from engine.text import Refusal, Text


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


class HongKongHouse(CantoneseHouse):
    common_options = (
        *("min-faan", "limit", "payment", "scale", "table", "players", "flowers"),
        *("seven-pairs", "flowers-count", "concealed-hand", "false-win"),
    )

    min_faan = Number(Text("The fewest faan that win (起糊); no more than the limit."), 3, range(14))
    limit = Number(Text("The most faan that count."), 10, range(3, 14))
    payment = Choice(
        Text("On a discard: full (全銃), the discarder pays all; half (半銃), half."), "full", "half"
    )
    scale = Choice(
        Text("Above 4 faan, payments double every two faan (半辣上) or every faan (辣辣上)."),
        *("half-spicy", "full-spicy"),
    )
    table = PaymentTable(
        Text("Your own payments: what a discard win collects at each faan, from the minimum to the limit.")
    )
    players = Number(Text("How many play. With three there is no North seat."), 4, (4, 3))
    three_tiles = Choice(
        Text("With three players: leave out the 2 to 8 of characters and call no runs, or keep both."),
        *("short", "full"),
    )
    flowers = Switch(Text("Play with the eight flowers. Off: no flower faan, not even 無花."), True)
    seven_pairs = Option(Text("Seven different pairs win, for this many faan."), {"off": 0, "3": 3, "4": 4})
    flowers_count = Switch(Text("Flower faan help a hand reach the minimum."), True)
    concealed_hand = Choice(
        Text("Whether a concealed hand (門前清) scores; auto means only without flowers."),
        "auto",
        "on",
        "off",
    )
    false_win = Choice(
        Text("A false win (詐糊) is refused, or pays everyone one share or the total of a limit self-draw."),
        *("refuse", "share", "total"),
    )
    system = Choice(
        Text("3-3 is usual. Otherwise 對對糊 and 混一色 are 2, and 清一色 is 4 (2-2) or 5 (2-2-5)."),
        *("3-3", "2-2", "2-2-5"),
    )
    dead_wall = Switch(Text("The last 16 tiles (14 without flowers) are never drawn."), False)
    last_discard = Switch(Text("河底撈魚: a faan for winning on the last discard."), False)
    human_hand = Switch(Text("人糊: a non-dealer's first-turn self-draw is a limit hand."), False)
    small_winds = Choice(Text("The worth of small winds (小四喜)."), "6", "9", "limit")
    stack_limits = Switch(Text("Several limit hands at once are each paid."), False)
    rob_payment = Choice(
        Text("A robbed kan: its maker pays a whole self-draw, all share one, or it is a discard."),
        *("liable", "shared", "discard"),
    )
    bao_nine_discard = Switch(
        Text("九張包出銃: dealing into a flush with three sets down pays it all."), True
    )
    bao_last_five = Switch(
        Text("五子包生: with a dead wall, a fresh discard in the last five pays it all."), False
    )
    bao_nine_self_draw = Switch(Text("九張包自摸: feeding a flush's third set pays its self-draw."), False)
    bao_twelve = Switch(Text("十二張包自摸: feeding a flush's fourth set pays its self-draw."), True)
    bao_dragons = Switch(Text("大三元包: feeding the third dragon set pays its self-draw."), True)
    bao_winds = Switch(Text("大四喜包: feeding the fourth wind set pays its self-draw."), True)
    bao_kongs = Switch(Text("十八羅漢包: feeding the fourth kan pays its self-draw."), True)
    bao_kong_draw = Switch(Text("明槓包槓上摸: feeding a kan pays for a win on its replacement."), True)
    bao_share = Switch(Text("A feeder of dragons, winds or kans also pays half of a discard win."), False)

    def contradiction(self) -> Text | None:
        if self.min_faan > self.limit:
            return Text("min-faan cannot be above the limit of {limit}", limit=self.limit)
        if self.table and len(self.table) != (needed := self.limit - self.min_faan + 1):
            return Text(
                "the table needs {needed} amounts, one a faan from {least} to {limit}, and has {count}",
                needed=needed,
                least=self.min_faan,
                limit=self.limit,
                count=len(self.table),
            )
        if self.table and self.scale == "full-spicy":
            return Text("a table of your own replaces the scale, so choose one or the other")
        return None


LIABLE = seat_word(
    "liable", Text("Who fed the deciding set. Ignored unless a bao- rule that is on fits the hand.")
)
LATE_FRESH = flag("late-fresh", Text("No copy of the discard was on show, with five or fewer tiles left."))
DOUBLE_KAN = flag("double-kong", Text("With self-draw after-kong: the turn's second kan or later."))
FLOWER_WIN = flag(
    "flower-win", Text("The win is by seven or eight flowers. Only the flowers need be written.")
)
