"""The things that happen in a hand, what each hides, and what each changes."""

from dataclasses import dataclass, replace
from functools import cache

from engine.play.view import Event, View, shared_discard
from engine.scoring import Payments, Score, Win
from engine.text import Text
from engine.tiles import HIDDEN, Meld, Seat, Tile, Tiles


@dataclass(frozen=True)
class Dealt(Event):
    seat: Seat
    tiles: Tiles

    def seen_by(self, viewer: Seat | None) -> Event:
        return self if viewer == self.seat else replace(self, tiles=(HIDDEN,) * len(self.tiles))

    def apply(self, view: View) -> None:
        view.seats[self.seat].standing += self.tiles


@dataclass(frozen=True)
class PassedOn(Event):
    """Tiles leave a hand unseen, to be dealt to another."""

    seat: Seat
    tiles: Tiles

    def seen_by(self, viewer: Seat | None) -> Event:
        return self if viewer == self.seat else replace(self, tiles=(HIDDEN,) * len(self.tiles))

    def apply(self, view: View) -> None:
        view.seats[self.seat].give_up(self.tiles)


@dataclass(frozen=True)
class Drew(Event):
    seat: Seat
    tile: Tile
    left: int

    def seen_by(self, viewer: Seat | None) -> Event:
        return self if viewer == self.seat else _shared_draw(self.seat, HIDDEN, self.left)

    def apply(self, view: View) -> None:
        seat = view.seats[self.seat]
        seat.standing.append(self.tile)
        view.left = self.left
        # A flower's replacement in the deal does not make it that seat's turn.
        if len(seat.standing) % 3 == 2:
            seat.drawn = self.tile
            view.turn = self.seat


_shared_draw = cache(Drew)  # four views of every hand hold each unseen draw


@dataclass(frozen=True)
class SetAside(Event):
    seat: Seat
    tile: Tile

    def apply(self, view: View) -> None:
        view.seats[self.seat].give_up([self.tile])
        view.seats[self.seat].flowers.append(self.tile)


@dataclass(frozen=True)
class PutAside(Event):
    """A tile goes out of play beside a seat: from its own hand, or from the end of another's river."""

    seat: Seat
    tile: Tile
    face_down: bool = False
    source: Seat | None = None

    def seen_by(self, viewer: Seat | None) -> Event:
        return replace(self, tile=HIDDEN) if self.face_down and viewer != self.seat else self

    def apply(self, view: View) -> None:
        if self.source is None:
            view.seats[self.seat].give_up([self.tile])
        else:
            view.seats[self.source].lose_last_discard()
        view.seats[self.seat].aside.append(self.tile)


@dataclass(frozen=True)
class Discarded(Event):
    seat: Seat
    tile: Tile
    sideways: bool = False
    face_down: bool = False  # nobody else sees it, so nobody can claim it
    just_drawn: bool = False  # in a game whose players watch for that

    def seen_by(self, viewer: Seat | None) -> Event:
        return replace(self, tile=HIDDEN) if self.face_down and viewer != self.seat else self

    def apply(self, view: View) -> None:
        seat = view.seats[self.seat]
        seat.give_up([self.tile])
        seat.river.append(shared_discard(self.tile, False, self.sideways, self.just_drawn))
        seat.note = None
        view.last_discarder = self.seat


@dataclass(frozen=True)
class Melded(Event):
    """A chi, a pon or any kan."""

    seat: Seat
    meld: Meld
    face_down: bool = False

    def seen_by(self, viewer: Seat | None) -> Event:
        hidden = self.face_down and viewer != self.seat
        return replace(self, meld=replace(self.meld, tiles=(HIDDEN,) * 4)) if hidden else self

    def apply(self, view: View) -> None:
        seat, meld = view.seats[self.seat], self.meld
        view.turn, view.last_discarder = self.seat, None
        if meld.added is not None:
            seat.give_up([meld.added])
            seat.melds = [meld if not old.is_run and old.kind == meld.kind else old for old in seat.melds]
            return
        if meld.feeder is not None:
            seat.standing.append(view.seats[meld.feeder].lose_last_discard())
        seat.give_up(meld.tiles)
        seat.melds.append(meld)


@dataclass(frozen=True)
class Robbed(Event):
    """A kan is undone, and the tile that made it lies in its owner's river."""

    seat: Seat
    kan: Meld
    tile: Tile

    def apply(self, view: View) -> None:
        seat, rest = view.seats[self.seat], list(self.kan.tiles)
        rest.remove(self.tile)
        if self.kan.concealed:
            seat.melds.remove(self.kan)
            seat.standing += rest
        else:
            seat.melds[seat.melds.index(self.kan)] = replace(self.kan, tiles=tuple(rest), added=None)
        seat.river.append(shared_discard(self.tile))
        view.last_discarder = self.seat


@dataclass(frozen=True)
class Noted(Event):
    """Something that only one seat is told. Nobody else learns that it happened."""

    seat: Seat
    note: Text

    def seen_by(self, viewer: Seat | None) -> Event | None:
        return self if viewer == self.seat else None

    def apply(self, view: View) -> None:
        view.seats[self.seat].note = self.note


@dataclass(frozen=True)
class Marked(Event):
    """Gives a seat a mark or, with no label, takes it away."""

    seat: Seat
    key: str
    label: Text | None
    secret: bool = False

    def seen_by(self, viewer: Seat | None) -> Event | None:
        return None if self.secret and viewer != self.seat else self

    def apply(self, view: View) -> None:
        marks = view.seats[self.seat].secrets if self.secret else view.seats[self.seat].marks
        if self.label:
            marks[self.key] = self.label
        else:
            marks.pop(self.key, None)


@dataclass(frozen=True)
class Turned(Event):
    """A tile of the wall is turned up for all to see. It goes to no seat."""

    label: Text
    tile: Tile
    wild: bool = False

    def apply(self, view: View) -> None:
        if self.wild:
            view.wild = self.tile
        view.displays.setdefault(self.label, []).append(self.tile)


@dataclass(frozen=True)
class Deposited(Event):
    seat: Seat
    points: int

    def apply(self, view: View) -> None:
        view.seats[self.seat].score -= self.points
        view.deposits += 1


@dataclass(frozen=True)
class Shown(Event):
    """A hand that did not win is laid open: all its standing tiles, or none and just its sets."""

    seat: Seat
    tiles: Tiles
    melds: tuple[Meld, ...]
    aside: Tiles
    caption: Text
    score: Score | None = None  # in a game that scores losing hands

    def apply(self, view: View) -> None:
        view.seats[self.seat].aside = list(self.aside)
        view.seats[self.seat].standing[: len(self.tiles)] = self.tiles
        view.seats[self.seat].melds = list(self.melds)


@dataclass(frozen=True)
class Won(Event):
    win: Win
    score: Score

    def apply(self, view: View) -> None:
        view.deposits = 0
        seat = view.seats[self.win.seat]
        if any(HIDDEN in meld.tiles for meld in seat.melds):
            seat.melds = list(self.win.melds)


@dataclass(frozen=True)
class Paid(Event):
    payments: Payments
    reason: Text | None = None  # None for the payment of a win, which its score explains

    def apply(self, view: View) -> None:
        for seat, change in zip(view.seats, self.payments, strict=True):
            seat.score += change


@dataclass(frozen=True)
class Exposed(Event):
    """A seat shows some of its standing tiles and keeps them; with none, it hides them again."""

    seat: Seat
    tiles: Tiles

    def apply(self, view: View) -> None:
        view.seats[self.seat].exposed = self.tiles


@dataclass(frozen=True)
class Rolled(Event):
    seat: Seat
    dice: tuple[int, ...]

    def apply(self, view: View) -> None:
        view.dice = self.dice


@dataclass(frozen=True)
class Staged(Event):
    """Names what the table is waiting for, in place of whose turn it is; with no label, turns go on."""

    label: Text | None

    def apply(self, view: View) -> None:
        view.stage = self.label


@dataclass(frozen=True)
class Announced(Event):
    """News for everyone, which changes nothing by itself."""

    news: Text
    seat: Seat | None = None  # whom it is about


@dataclass(frozen=True)
class Ended(Event):
    """The hand is over for a reason other than a win."""

    reason: Text
