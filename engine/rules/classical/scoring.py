"""What every fu-counting game can vary, what one reading comes to, and who pays whom."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import ceil
from typing import ClassVar, NamedTuple

from engine.options import Choice, Number, Switch
from engine.rules.classical.rows import FRESH, LOSERS, NO_CHOICE, Row, Unit
from engine.scoring import Line, Payments, Reading, Score, Scorer, Wait, Win
from engine.scoring.fu import pair_fu, set_fu
from engine.shapes import STANDARD, Split
from engine.text import Text
from engine.tiles import DRAGONS, EAST, KINDS, SEAT_NAMES, SUITED, WINDS, Meld, Seat, Tile, suit_of, tile_name


class FuHouse(Scorer):
    limit = Number(
        Text("The most that a hand is worth, before the dealer's doubling."), 300, (200, 300, 500, 1000)
    )
    losers_settle = Switch(
        Text("The losers score their hands too, and pay each other the differences."), True
    )
    liability = Choice(
        Text("Dealing into a plainly big hand pays for everyone (包); fresh: only with a tile not yet seen."),
        *("on", "fresh", "off"),
    )
    seven_pairs = Switch(Text("Seven different pairs win."), False)
    nine_terminals = Switch(
        Text("Nine lone 1s, 9s and honours in the deal may void it (九種幺九倒牌)."), False
    )
    draw_keeps_deal = Switch(Text("The dealer stays after a drawn hand."), False)

    declared_patterns: ClassVar[tuple[Row, ...]]
    bystander_share: ClassVar[Fraction] = Fraction(1)  # of a discard win, for a loser who did not discard

    @property
    @abstractmethod
    def discarder_covers_all(self) -> bool: ...

    @abstractmethod
    def dealer_stake(self, win: Win) -> Fraction:
        """What every payment to or from the dealer is multiplied by."""

    @abstractmethod
    def score_loser(self, hand: Win) -> Score: ...


FLOWER_FU = 4
BASE_KEY = "副底"
FU_NEEDED = Text("below a limit hand the fu are needed too, as in 32 fu")


@dataclass(frozen=True)
class Tally:
    reading: Reading
    points: int  # before the limit caps them
    lines: Sequence[Line]
    workings: Sequence[Line] = ()
    fu: int | None = None  # None for a hand with a fixed value
    times: int = 0  # what the fu are multiplied by
    is_limit: bool = False
    notes: Sequence[Text] = ()

    @property
    def rank(self) -> tuple[bool, int, int]:
        return self.is_limit, self.points, self.times

    def headline(self, limit: int) -> Text:
        if self.is_limit:
            return Text("{points} points (the limit)", points=limit)
        if self.fu is None:
            return Text("{points} points", points=self.points)
        product = Text("{fu} fu × {times}", fu=self.fu, times=self.times)
        if self.points > limit:
            return Text("{points} points (the limit; {product})", points=limit, product=product)
        return Text("{points} points ({product})", points=self.points, product=product)


def fu_line(name: Text, worth: int, key: str = "") -> Line:
    return Line(key, name, worth, Unit.FU.spell(worth))


def tile_fu(hand: Reading, round_wind: bool) -> Iterator[Line]:
    """The fu that a hand holds whether or not it wins."""
    for kind in hand.triplets:
        if kind in hand.concealed_triplets:
            sort = Text("Concealed kan") if kind in hand.kans else Text("Concealed triplet")
        else:
            sort = Text("Open kan") if kind in hand.kans else Text("Open triplet")
        yield fu_line(Text("{sort} of {tile}", sort=sort, tile=tile_name(kind)), set_fu(hand, kind))
    for kind in hand.split.pairs:
        if worth := pair_fu(hand, kind, round_wind):
            yield fu_line(Text("Pair of {tile}", tile=tile_name(kind)), worth)
    if flowers := len(hand.win.flowers):
        yield fu_line(Text("Flowers × {count}", count=flowers), FLOWER_FU * flowers)


def unfinished_reading(hand: Win) -> Reading:
    """Thirteen tiles, read for their triplets and pairs alone."""
    split = Split(
        triplets=tuple(kind for kind in KINDS if hand.counts[kind] >= 3),
        pairs=tuple(kind for kind in KINDS if hand.counts[kind] == 2),
    )
    return Reading(hand, STANDARD, split, Wait.SINGLE, hand.held[0])


class Transfer(NamedTuple):
    payer: Seat
    payee: Seat
    points: int


def threatened(melds: Iterable[Meld], tile: Tile) -> tuple[str, ...]:
    """The big hands that these sets warn the table not to complete with this tile."""
    called = [meld.kind for meld in melds if not meld.concealed]
    if tile in SUITED:
        return ("清一色",) if sum(suit_of(kind) == suit_of(tile) for kind in called) >= 3 else ()
    family, hands = (DRAGONS, ("大三元",)) if tile in DRAGONS else (WINDS, ("四喜和", "小四喜", "大四喜"))
    return hands if set(family).difference(called) == {tile} else ()


def is_liable(rules: FuHouse, hand: Reading) -> bool:
    win = hand.win
    if win.source is None or win.tile is None or win[NO_CHOICE]:
        return False
    if rules.liability == "off" or (rules.liability == "fresh" and not win[FRESH]):
        return False
    # The tiles decide, as a limit hand may keep the pattern off the score.
    keys = threatened(win.melds, win.tile)
    return any(row.condition.test(hand) for row in rules.patterns if row.key in keys)


def settle(rules: FuHouse, hand: Reading, value: int) -> tuple[list[Transfer], list[Text]]:
    """Every payment for a win, with the notes that explain them."""
    win, liable = hand.win, is_liable(rules, hand)
    losers = [seat for seat in rules.seats if seat != win.seat]
    transfers = [
        _transfer(
            rules, win, seat, win.seat, value * (1 if win.source in (None, seat) else rules.bystander_share)
        )
        for seat in losers
    ]
    notes = []
    if win.source is not None and (liable or rules.discarder_covers_all):
        transfers = [Transfer(win.source, win.seat, sum(each.points for each in transfers))]
        notes += [Text("{seat} is liable (包).", seat=SEAT_NAMES[win.source])] if liable else []
    if rules.losers_settle and not liable and any(win[LOSERS].values()):
        values = {seat: min(win[LOSERS].get(seat, 0), rules.limit) for seat in losers}
        for lower, higher in combinations(sorted(losers, key=values.__getitem__), 2):
            transfers.append(_transfer(rules, win, lower, higher, values[higher] - values[lower]))
        hands = [Text("{seat} {value}", seat=SEAT_NAMES[seat], value=values[seat]) for seat in losers]
        notes.append(Text("The losers pay each other the differences: {hands}.", hands=hands))
    if (stake := rules.dealer_stake(win)) != 1:
        notes.append(Text("The dealer pays and receives × {stake}.", stake=f"{float(stake):g}"))
    return [each for each in transfers if each.points], notes


def net(rules: Scorer, transfers: Sequence[Transfer]) -> Payments:
    return tuple(
        sum(points * ((payee == seat) - (payer == seat)) for payer, payee, points in transfers)
        for seat in rules.seats
    )


def _transfer(rules: FuHouse, win: Win, payer: Seat, payee: Seat, points: Fraction | int) -> Transfer:
    return Transfer(payer, payee, ceil(points * (rules.dealer_stake(win) if EAST in (payer, payee) else 1)))
