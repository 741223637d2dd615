"""What a seat may do in a hand as it stands, and why not.

Every move that the tiles allow is put to `objection`; those that pass are the legal ones. So a rule
that forbids a move is written once, with its reason.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from engine.notation import Word
from engine.play.actions import CHI, DISCARD, KAN, PASS, PON, WIN, Action, Offer, Origin
from engine.play.deal import Deal, Wall
from engine.play.events import Discarded, Drew
from engine.play.view import View
from engine.scoring import Score, Scorer, Win
from engine.scoring.words import AFTER_KAN, FIRST_TURN, LAST_COPY, LAST_TILE, ROBBED_KAN, STREAK
from engine.shapes import Shape, is_complete, waits
from engine.text import Text
from engine.tiles import KIND, SEATS, SUITED, Seat, Tile, Tiles, count_kinds, in_order, suit_of, tile_name


class Legality:
    bans_passed_pons = False
    bans_end_with: type[Drew | Discarded] = Drew  # of the seat's own
    ignored_words: Sequence[Word[Any]] = ()  # for weighing a win without its luck

    def __init__(self, rules: Scorer, deal: Deal) -> None:
        self.rules = rules
        self.position = deal.position
        self.wall = self.build_wall(deal.wall)
        self.full_view = View(deal.position)  # every event, with nothing masked
        self.seats = self.full_view.seats
        self.kans_running = 0  # kans made this turn, with no flower since
        self.locks: dict[Seat, Text] = {}  # hands that may no longer change, and why
        self.passed_wins: list[list[Win]] = [[] for _ in SEATS]
        self.passed_pons: list[set[Tile]] = [set() for _ in SEATS]
        self.dice = iter(deal.dice)

    @property
    def shapes(self) -> Sequence[Shape]:
        return self.rules.shapes

    def build_wall(self, tiles: Tiles) -> Wall:
        return Wall(tiles)

    def legal(self, seat: Seat, offer: Offer | None = None) -> list[Action]:
        """The moves of a seat's own turn or, given an offer, its claims on that tile."""
        return [action for action in self.possible(seat, offer) if not self.objection(seat, action, offer)]

    def possible(self, seat: Seat, offer: Offer | None) -> list[Action]:
        if offer and offer.tile in self.rules.flower_kinds:
            return []
        if offer and offer.origin is Origin.CONCEALED_KAN and not self.may_rob_concealed_kan(seat, offer):
            return []  # not even a refusal, which would tell a waiting player what a face-down kan is
        moves = self.possible_claims(seat, offer) if offer else self.possible_on_turn(seat)
        tiles = [*self.seats[seat].standing, offer.tile] if offer else self.seats[seat].standing
        return [WIN, *moves] if is_complete(self.shapes, count_kinds(tiles)) else moves

    def possible_on_turn(self, seat: Seat) -> list[Action]:
        standing = in_order(self.seats[seat].standing)
        pons = {meld.kind for meld in self.seats[seat].melds if not meld.is_run}
        kans = [
            Action(KAN, alike)
            for kind, count in enumerate(count_kinds(standing))
            if count == 4 or (count and kind in pons)
            for alike in [tuple(tile for tile in standing if KIND[tile] == kind)]
        ]
        return [*kans, *(Action(DISCARD, (tile,)) for tile in dict.fromkeys(standing))]

    def possible_claims(self, seat: Seat, offer: Offer) -> list[Action]:
        if offer.origin is not Origin.DISCARD:
            return []
        kind = KIND[offer.tile]
        near = in_order(
            t for t in self.seats[seat].standing if abs(KIND[t] - kind) <= 2 and suit_of(t) == suit_of(kind)
        )
        alike = tuple(tile for tile in near if KIND[tile] == kind)
        claims = [Action(KAN, alike)] if len(alike) == 3 else []
        claims += [Action(PON, pair) for pair in dict.fromkeys(combinations(alike, 2))]
        if kind in SUITED:
            for pair in dict.fromkeys(combinations(near, 2)):
                low, middle, high = sorted([kind, KIND[pair[0]], KIND[pair[1]]])
                if low + 1 == middle == high - 1:
                    claims.append(Action(CHI, pair))
        return claims

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        """Why a move that the tiles allow is against the rules, if it is."""
        if action.verb in (WIN.verb, KAN) and not offer and self.seats[seat].drawn is None:
            return Text("after a chi or pon you must discard")
        if action == WIN:
            return self.win_objection(seat, offer)
        if seat in self.locks and not self.keeps_lock(seat, action, offer):
            return self.locks[seat]
        if (
            offer
            and action.verb == PON
            and self.bans_passed_pons
            and KIND[offer.tile] in self.passed_pons[seat]
        ):
            return Text("you have just let a pon of {tile} pass", tile=tile_name(offer.tile))
        if action.verb == CHI and offer and seat != (offer.source + 1) % 4:
            return Text("you can chi only from the player before you")
        return None if self.wall.left > 0 else self.empty_wall_objection(action, offer)

    def empty_wall_objection(self, action: Action, offer: Offer | None) -> Text | None:
        if offer:
            return Text("the last discard can be claimed only to win")
        return Text("no tile is left to replace a kan") if action.verb == KAN else None

    def keeps_lock(self, seat: Seat, action: Action, offer: Offer | None) -> bool:
        """A locked hand discards the tile that it drew, or makes a kan of the new tile if it may."""
        if offer is None and self.seats[seat].drawn not in action.tiles:
            return False
        return action.verb == DISCARD or (
            action.verb == KAN and self.locked_hand_may_kan(seat, action, offer)
        )

    def locked_hand_may_kan(self, seat: Seat, kan: Action, offer: Offer | None) -> bool:
        drawn = self.seats[seat].drawn
        return self.waits_without(seat, kan.tiles) == self.waits_without(
            seat, () if drawn is None else (drawn,)
        )

    def counts_without(self, seat: Seat, tiles: Tiles) -> list[int]:
        counts = count_kinds(self.seats[seat].standing)
        for tile in tiles:
            counts[KIND[tile]] -= 1
        return counts

    def waits_without(self, seat: Seat, tiles: Tiles = ()) -> list[Tile]:
        return waits(self.shapes, self.counts_without(seat, tiles))

    def win_objection(self, seat: Seat, offer: Offer | None) -> Text | None:
        win = self.win_for(seat, offer)
        if not isinstance(outcome := self.rules.score(win), Score):
            return outcome
        for passed in self.passed_wins[seat] if offer else ():
            if self.bars(passed, win):
                return Text("you have just let a win on {tile} pass", tile=tile_name(passed.standing[-1]))
        return None

    def bars(self, passed: Win, win: Win) -> bool:
        """Whether having let one win go by forbids this one, on another player's tile."""
        return False

    def may_rob_concealed_kan(self, seat: Seat, offer: Offer) -> bool:
        return False

    def fallback(self, seat: Seat, legal: list[Action], offer: Offer | None) -> Action:
        """The move to make when time runs out: a win if there is one, else something harmless."""
        if WIN in legal:
            return WIN
        if PASS in legal:
            return PASS
        discards = [action for action in legal if action.verb == DISCARD] or legal
        return next((action for action in discards if self.seats[seat].drawn in action.tiles), discards[-1])

    def win_for(self, seat: Seat, offer: Offer | None) -> Win:
        """The seat's hand, finished with the offered tile or else the one that it drew."""
        mine = self.seats[seat]
        held, tile = list(mine.standing), offer.tile if offer else mine.drawn
        if not offer and tile is not None:
            held.remove(tile)
        words = self.circumstances(seat, offer)
        return Win(
            in_order(held),
            tile,
            tuple(mine.melds),
            in_order(mine.flowers),
            seat,
            self.position.round,
            offer.source if offer else None,
            {word: value for word, value in words.items() if word not in self.ignored_words},
        )

    def circumstances(self, seat: Seat, offer: Offer | None) -> dict[Word[Any], Any]:
        """The notation words that would be true of a win now."""
        robbed = offer is not None and offer.origin is not Origin.DISCARD
        tile = offer.tile if offer else self.seats[seat].drawn
        on_show = (
            sum(KIND[shown] == KIND[tile] for shown in self.full_view.tiles_on_show())
            if tile is not None
            else 0
        )
        return {
            LAST_TILE: not self.wall.left,
            AFTER_KAN: self.kans_running > 0,
            ROBBED_KAN: robbed,
            LAST_COPY: on_show == (4 if offer else 3),
            FIRST_TURN: not self.seats[seat].river and not self.call_made(),
            STREAK: self.position.streak,
        }

    def call_made(self) -> bool:
        return any(not meld.concealed for seat in self.seats for meld in seat.melds)
