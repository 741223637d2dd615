"""Sichuan's house rules and fan table, and who pays what for a win and for a kan."""

from collections.abc import Collection, Iterator

from engine.notation import Word, flag
from engine.notation.words import read_seat
from engine.options import Choice, Number, Switch
from engine.rules.void_suit import given_after_kan
from engine.scoring import Pattern, Reading, Score, Scorer, Win, conditions, means, sum_of
from engine.scoring.words import LAST_TILE
from engine.text import Text
from engine.tiles import SEAT_LETTERS, Meld, Seat

MOST_PIG_FAN = 20  # no hand comes near a high cap, but a pig pays the cap itself


class SichuanHouse(Scorer):
    max_fan = Number(Text("The most fan that count."), 3, range(101))
    players = Number(Text("How many play. Three (三人两房) use only dots and bamboo."), 4, (4, 3))
    swap_three = Switch(Text("换三张: before play, everyone passes on three tiles of one suit."), False)
    self_draw_bonus = Choice(
        Text("A self-draw costs each payer a point more, twice the price, or nothing more."),
        *("point", "double", "none"),
    )
    blood_river = Switch(Text("血流成河: winners stay in, with locked hands, and may win again."), False)
    kong_transfer = Switch(
        Text("呼叫转移: after 杠上炮, the kan's income goes to the nearest winner and not back."), False
    )
    pig_pays_cap = Switch(
        Text("查花猪: in a drawn hand, whoever holds void tiles pays the top price to all who hold none."),
        False,
    )

    def contradiction(self) -> Text | None:
        if self.pig_pays_cap and self.max_fan > MOST_PIG_FAN:
            return Text("with pig-pays-cap, max-fan cannot be above {most}", most=MOST_PIG_FAN)
        return None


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


PATTERNS: tuple[Pattern, ...] = (
    Pattern("平和", Text("Plain hand"), 0, nothing_else),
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


def still_in(rules: SichuanHouse, seat: Seat, winners: Collection[Seat]) -> list[Seat]:
    """The other seats that still play and pay, in turn order."""
    return [other for other in rules.seats_after(seat) if rules.blood_river or other not in winners]


def win_shares(rules: SichuanHouse, win: Win, fan: int) -> dict[Seat, int]:
    price: int = 2**fan
    if win.source is not None:
        return {win.source: price}
    bonus = {"point": 1, "double": price, "none": 0}[rules.self_draw_bonus]
    return dict.fromkeys(still_in(rules, win.seat, win[OUT]), price + bonus)


def kan_shares(kan: Meld, source: KanSource, payers: list[Seat]) -> dict[Seat, int]:
    if kan.concealed:
        return dict.fromkeys(payers, 2)
    if isinstance(source, Seat):
        return {source: 2}
    return {} if source == HELD else dict.fromkeys(payers, 1)


def written_kan_shares(rules: SichuanHouse, win: Win) -> Iterator[dict[Seat, int]]:
    sources, payers = iter(win[KAN_FROM]), still_in(rules, win.seat, win[OUT])
    for meld in win.melds:
        if meld.is_kan:
            yield kan_shares(meld, DRAWN if meld.concealed else next(sources, DRAWN), payers)
