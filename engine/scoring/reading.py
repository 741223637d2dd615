"""The ways to read a winning hand: a split of its tiles, and a place for the winning one."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from engine.scoring.win import Win
from engine.shapes import Shape, Split
from engine.tiles import DRAGONS, KIND, WINDS, Tile, Tiles, in_order

_HONOURS = 3
_SUIT = bytes(min(kind // 9, _HONOURS) for kind in range(256))


class Wait(Enum):
    """What the winning tile completed."""

    PAIR = auto()
    TRIPLET = auto()
    MIDDLE = auto()  # the 5 of 456
    EDGE = auto()  # the 3 of 123, or the 7 of 789
    SIDES = auto()
    SINGLE = auto()  # a tile that stands alone, as among thirteen orphans


class Reading:
    """The facts that patterns ask about. Sets are named by their lowest kind, and kans are triplets."""

    def __init__(self, win: Win, shape: Shape, split: Split, wait: Wait, completed: Tile) -> None:
        self.win = win
        self.shape = shape
        self.split = split
        self.wait = wait
        self.completed = completed  # the lowest kind of the group that the winning tile is in
        self.kinds = win.kinds
        self.suits = set(win.tile_kinds.translate(_SUIT))
        self.has_honours = _HONOURS in self.suits
        self.suits.discard(_HONOURS)
        self.sets = len(win.standing) // 3 + len(win.melds)  # that a hand of this size is made of
        self.pair = split.pairs[0] if len(split.pairs) == 1 else None

        self.runs, self.triplets = list(split.runs), list(split.triplets)
        self.concealed_triplets = list(split.triplets)
        self.kans: list[Tile] = []
        self.closed = True  # nothing was called; concealed kans are fine
        if wait is Wait.TRIPLET and not win.self_draw:
            self.concealed_triplets.remove(completed)
        for meld in win.melds:
            (self.runs if meld.is_run else self.triplets).append(kind := meld.kind)
            if meld.is_kan:
                self.kans.append(kind)
            if meld.concealed:
                self.concealed_triplets.append(kind)
            else:
                self.closed = False
        self.runs.sort()
        self.triplets.sort()
        first_dragon = bisect_left(self.triplets, DRAGONS.start)
        self.dragon_triplets = len(self.triplets) - first_dragon
        self.wind_triplets = first_dragon - bisect_left(self.triplets, WINDS.start)

    def groups(self) -> list[Tiles]:
        """The standing tiles as this reading groups them, with the winning tile last of all."""
        groups = sorted(self.split.groups())
        if sum(len(faces) for _, faces in groups) < len(self.win.standing) or self.win.tile is None:
            return [(*in_order(self.win.held), *self.win.standing[len(self.win.held) :])]
        winning = KIND[self.win.tile]
        last = next(group for group in groups if (self.wait, self.completed) in _places_in(*group, winning))
        groups.remove(last)
        rest = list(last[1])
        rest.remove(winning)
        unplaced = sorted(self.win.held)

        def place(kind: Tile) -> Tile:
            return unplaced.pop([KIND[tile] for tile in unplaced].index(kind))

        return [*(tuple(map(place, faces)) for _, faces in groups), (*map(place, rest), self.win.tile)]


def readings(win: Win, shapes: Iterable[Shape]) -> Iterator[Reading]:
    if win.tile is None:
        return
    kind, counts = KIND[win.tile], bytes(bytearray(win.counts))
    for shape in shapes:
        for split in shape.splits(counts):
            for wait, completed in _places(split, kind) or [(Wait.SINGLE, kind)]:
                yield Reading(win, shape, split, wait, completed)


def _places(split: Split, kind: Tile) -> list[tuple[Wait, Tile]]:
    if split.faces:
        return list(dict.fromkeys(place for group in split.groups() for place in _places_in(*group, kind)))
    places = [(_run_wait(low, kind), low) for low in (kind - 2, kind - 1, kind) if low in split.runs]
    if kind in split.pairs:
        places.append((Wait.PAIR, kind))
    if kind in split.triplets:
        places.append((Wait.TRIPLET, kind))
    return places


def _places_in(kinds: Tiles, faces: Tiles, winning: Tile) -> list[tuple[Wait, Tile]]:
    """Where the winning tile lies in one group. A wild one completes whatever it stands for."""
    low = kinds[0]
    alike = Wait.PAIR if len(kinds) == 2 else Wait.TRIPLET
    return [
        (alike if low == kinds[1] else _run_wait(low, kind), low)
        for kind, face in zip(kinds, faces, strict=True)
        if face == winning
    ]


def _run_wait(low: Tile, kind: Tile) -> Wait:
    if kind == low + 1:
        return Wait.MIDDLE
    return Wait.EDGE if (low % 9, kind % 9) in ((0, 2), (6, 6)) else Wait.SIDES
