"""The fu in a hand's tiles, what one reading comes to, and the hands that called sets warn of."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.rules.classical.rows import Unit
from engine.scoring import Line, Reading, Wait, Win
from engine.scoring.fu import pair_fu, set_fu
from engine.shapes import STANDARD, Split
from engine.text import Text
from engine.tiles import DRAGONS, KINDS, SUITED, WINDS, Meld, Seat, Tile, suit_of, tile_name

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
