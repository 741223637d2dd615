"""Sichuan's notation words and fan table, what a kan earns, and what teaches the game."""

from engine.notation import Word, flag
from engine.notation.words import read_seat
from engine.rules import suited_examples as suited
from engine.rules.void_suit import given_after_kan
from engine.scoring import Pattern, Reading, Score, conditions, means, sum_of
from engine.scoring.naming import Naming
from engine.scoring.words import LAST_TILE
from engine.text import Text
from engine.tiles import SEAT_LETTERS, Meld, Seat

MOST_PIG_FAN = 20  # no hand comes near a high cap, but a pig pays the cap itself


KanSource = Seat | str  # who discarded an open kan's tile, or how its owner came by the one that was added
DRAWN, HELD = "drawn", "held"

OUT: Word[tuple[Seat, ...]] = Word(
    "out",
    Text("Seats that have won and left. They pay nothing, and the default `from` skips them."),
    (),
    lambda text: tuple(map(read_seat, text.split(","))),
    lambda seats: ",".join(SEAT_LETTERS[seat] for seat in seats),
    "W,N",
)
READY_CHECK = flag(
    "ready-check", Text("Score 13 tiles by their best wait, as in a drawn hand; the discarder pays.")
)
KAN_FROM: Word[tuple[KanSource, ...]] = Word(
    "kong-from",
    Text("For with-kongs, each open kan in order: its discarder or, if added, `drawn` or `held`."),
    (),
    lambda text: tuple(each if each in (DRAWN, HELD) else read_seat(each) for each in text.split(",")),
    lambda sources: ",".join(each if isinstance(each, str) else SEAT_LETTERS[each] for each in sources),
    "W,N",
)
SAME_TILE = flag("same-tile", Text("On a scorepad: won on the same discard as the win before it."))


@means("No other pattern")
def nothing_else(hand: Reading) -> bool:
    return not any(pattern.condition.test(hand) for pattern in PATTERNS if pattern.worth)


@means("Each kan")
def each_kan(hand: Reading) -> int:
    return len(hand.kans)


@means("Four sets laid down, concealed kans included, and a single tile")
def golden_hook(hand: Reading) -> bool:
    return len(hand.win.melds) == 4


@means("Won on the last draw, or on a discard after it")
def last_tile(hand: Reading) -> bool:
    return hand.win[LAST_TILE]


PLAIN_WIN = Pattern("平和", Text("Plain hand"), 0, nothing_else)
PATTERNS: tuple[Pattern, ...] = (
    PLAIN_WIN,
    Pattern("杠", Text("Kan"), 1, each_kan),
    Pattern("根", Text("Root"), 1, conditions.tile_hogs),
    Pattern("大对子", Text("All triplets"), 1, conditions.all_triplets),
    Pattern("金钩钓", Text("Golden hook"), 1, golden_hook),
    Pattern("清一色", Text("Full flush"), 2, conditions.full_flush),
    Pattern("七对", Text("Seven pairs"), 2, conditions.seven_pairs),
    Pattern("杠上花", Text("Kan replacement"), 1, conditions.kan_replacement),
    Pattern("杠上炮", Text("Discard after a kan"), 1, given_after_kan),
    Pattern("抢杠", Text("Robbing a kan"), 1, conditions.robbed_kan),
    Pattern("海底", Text("Last tile"), 1, last_tile),
)


def uncapped_fan(outcome: Score | Text) -> int:
    """-1 for a hand that does not win."""
    return sum_of(outcome.lines) if isinstance(outcome, Score) else -1


def kan_shares(kan: Meld, source: KanSource, payers: list[Seat]) -> dict[Seat, int]:
    if kan.concealed:
        return dict.fromkeys(payers, 2)
    if isinstance(source, Seat):
        return {source: 2}
    return {} if source == HELD else dict.fromkeys(payers, 1)


# Names and examples


TWO_SUIT_EXAMPLE = "88p99s (555s) (666s) (777p) +9s"


def summary(players: int) -> tuple[Text, ...]:
    tiles = (
        Text("There are only the three suits, and no chi. You may pon or kan anyone's discard."),
        Text("Everyone picks a void suit. Discard all of it first; you cannot win while you hold any."),
    )
    two_suits = Text("There are only dots and bamboo, and no chi. You may pon or kan anyone's discard.")
    return (
        *(tiles if players == 4 else [two_suits]),
        Text("A win costs 1, doubled for each fan, usually up to 3 fan. One suit or seven pairs is 2 fan."),
        Text("The discarder pays. On a self-draw everyone still playing pays, and a point more."),
        Text("Kans are paid for at once, and each is a fan too."),
        Text("A winner leaves, and the rest play on until one is left or the wall runs out."),
        Text(
            "If it runs out, hands that are not ready pay those that are, "
            "and give back what their kans earned."
        ),
    )


EXAMPLES = {
    "平和": suited.PLAIN,
    "杠": suited.WITH_KAN,
    "根": "123m2345578p (222m) +9p",
    "大对子": suited.ALL_TRIPLETS,
    "金钩钓": suited.ALL_LAID_DOWN,
    "清一色": suited.FULL_FLUSH,
    "七对": suited.SEVEN_PAIRS,
    "杠上花": f"{suited.WITH_KAN} self-draw after-kong",
    "杠上炮": f"{suited.PLAIN} after-kong",
    "抢杠": f"{suited.PLAIN} robbed-kong",
    "海底": f"{suited.PLAIN} last-tile",
}

NAMING = Naming(
    by_words="杠上花 杠上炮 抢杠 海底",
    drawn="杠上花",
    given="杠上炮 抢杠",
    rivals=("七对 大对子", "七对 杠"),
    most={"杠": 4, "根": 3},
    brings={"金钩钓": "大对子", "杠上花": "杠"},
)

NICKNAMES = {
    "平和": "素番,ping hu",
    "杠": "kong,gang",
    "根": "带根,gen",
    "大对子": "da dui zi",
    "金钩钓": "金钩胡,大单钓,jin gou diao",
    "七对": "暗七对,小七对",
}
