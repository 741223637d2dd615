"""What the void-suit games share: 108 tiles, no chi, a suit that each seat gives up, kans paid at once."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import ClassVar

from engine.notation import Word, Words, flag
from engine.play.actions import DISCARD, KAN, PON, Action, Offer, Verb
from engine.play.deal import Deal
from engine.play.events import Marked, Paid
from engine.play.hand import Hand
from engine.play.view import View
from engine.rule_set import RuleSet
from engine.scoring import Payments, Reading, Score, Scorer, Win, means
from engine.scoring.words import AFTER_KAN
from engine.shapes import STANDARD, SevenPairs
from engine.strategy.plan import Plan
from engine.strategy.tactics import Tactics
from engine.text import Text
from engine.tiles import SUITED, SUITS, Meld, Seat, Tile, rank_of, suit_kinds, suit_of

VOID: Word[int | None] = Word(
    "void",
    Text("The winner's void suit: m, p or s. If not given, any suit that the hand lacks."),
    None,
    tuple(SUITS).index,
    lambda suit: SUITS[suit or 0],
    "p",
)
WITH_KANS = flag("with-kongs", Text("Add what the winner's own kans earned to the payments."))

VOID_LABELS = (Text("Void Characters"), Text("Void Dots"), Text("Void Bamboo"))
_GIVING_UP = Text("You cannot win with your void suit, so give up the one that you hold least of.")
VOID_CHOICES = tuple(
    Action(Verb(f"void-{SUITS[suit]}", label, _GIVING_UP, suit_kinds(suit)))
    for suit, label in enumerate(VOID_LABELS)
)
PAIRS = SevenPairs(fours=True)


@means("Won on the tile that a player gave up straight after a kan")
def given_after_kan(hand: Reading) -> bool:
    return hand.win[AFTER_KAN] and not hand.win.self_draw


def of_suit(tiles: Iterable[Tile], suit: int) -> list[Tile]:
    return [tile for tile in tiles if suit_of(tile) == suit]


def usefulness(tiles: Sequence[Tile], held: Sequence[Tile]) -> tuple[int, int]:
    """For choosing what to part with, among tiles of one suit: a short suit first, and then its edges."""
    return len(of_suit(held, suit_of(tiles[0]))), -sum(abs(rank_of(tile) - 5) for tile in tiles)


def known_void(view: View, seat: Seat) -> int | None:
    label = (view.seats[seat].marks | view.seats[seat].secrets).get(VOID.name)
    return VOID_LABELS.index(label) if label else None


class VoidSuitTactics(Tactics):
    kan_liking = 1.6  # it is paid at once

    @cached_property
    def words(self) -> Words:
        return {VOID: known_void(self.view, self.seat)}

    def barred_to(self, seat: Seat) -> set[Tile]:
        void = known_void(self.view, seat)
        return set(() if void is None else suit_kinds(void))


class VoidSuitHand(Hand):
    def __init__(self, rules: Scorer, deal: Deal) -> None:
        super().__init__(rules, deal)
        self.voids: dict[Seat, int] = {}
        self.kan_income: list[tuple[Seat, Payments]] = []  # each kan's owner, and who paid for it

    def set_void(self, seat: Seat, suit: int, secret: bool = False) -> None:
        self.voids[seat] = suit
        self.emit(Marked(seat, VOID.name, VOID_LABELS[suit], secret))

    def void_tiles(self, seat: Seat) -> list[Tile]:
        return of_suit(self.seats[seat].standing, self.voids[seat])

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        is_void = bool(of_suit(action.tiles, self.voids[seat]))
        if action.verb in (PON, KAN) and is_void:
            return Text("tiles of your void suit make no pon or kan")
        if action.verb == DISCARD and not is_void and self.void_tiles(seat):
            return Text("tiles of your void suit must be discarded first")
        return super().objection(seat, action, offer)

    def fallback(self, seat: Seat, legal: list[Action], offer: Offer | None) -> Action:
        if self.voids:
            return super().fallback(seat, legal, offer)
        held = self.seats[seat].standing
        return min(
            legal, key=lambda action: usefulness(action.tiles or suit_kinds(VOID_CHOICES.index(action)), held)
        )

    def circumstances(self, seat: Seat, offer: Offer | None) -> Words:
        return super().circumstances(seat, offer) | {VOID: self.voids[seat]}

    def complete_kan(self, seat: Seat, kan: Meld) -> None:
        payments = self.rules.paid_to(seat, self.owed_for_kan(seat, kan))
        self.kan_income.append((seat, payments))
        self.pay(payments, Text("Kan"))
        super().complete_kan(seat, kan)

    @abstractmethod
    def owed_for_kan(self, seat: Seat, kan: Meld) -> dict[Seat, int]: ...

    def pay(self, payments: Payments, reason: Text) -> None:
        if any(payments):
            self.emit(Paid(payments, reason))


class VoidSuitRules(RuleSet):
    match_rounds = 2
    every_hand_counts = True
    has_round_wind = False
    has_chi = False
    tile_kinds: Sequence[Tile] = SUITED
    shapes = (STANDARD, PAIRS)
    tactics_type: ClassVar[type[Tactics]] = VoidSuitTactics

    def score(self, win: Win) -> Score | Text:
        suits = set(map(suit_of, win.kinds))
        if win[VOID] in suits:
            return Text("the hand holds tiles of its void suit")
        if len(suits) == 3:
            return Text("the hand holds all three suits")
        return super().score(win)

    def plans(self, view: View) -> Sequence[Plan]:
        assert view.viewer is not None
        void = known_void(view, view.viewer)
        kept = [frozenset(suit_kinds(suit)) for suit in self.whole_suits if suit != void]
        kinds = frozenset[Tile]().union(*kept)
        return [
            Plan(kinds=kinds),
            Plan(PAIRS, kinds, effort=0.5, worth=2),
            *(Plan(kinds=k, effort=-0.7, worth=2.1) for k in kept),
        ]
