"""The one game loop. A rule set's own hand replaces whichever short steps differ."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, NoReturn, TypeVar

from engine.notation import Word
from engine.play.actions import CHI, KAN, PASS, PON, WIN, Action, Answers, Ask, Flow, Offer, Origin
from engine.play.events import (
    Dealt,
    Deposited,
    Discarded,
    Drew,
    Ended,
    Melded,
    Noted,
    Paid,
    Robbed,
    Rolled,
    SetAside,
    Shown,
    Staged,
    Won,
)
from engine.play.legality import Legality
from engine.play.view import Event
from engine.scoring import Payments, Score, Win
from engine.scoring.words import STREAK
from engine.text import Refusal, Text
from engine.tiles import EAST, KIND, SEATS, SOUTH, Meld, Seat, Tile, in_order, seats_after, tile_name

E = TypeVar("E", bound=Event)


class Over(Exception):
    """Unwinds the flow from however deep the hand has ended."""


class Turn(NamedTuple):
    seat: Seat
    draws: bool = True


class Hand(Legality):
    several_winners = False
    wins_come_together = True  # several winners are always on one and the same tile
    hides_forced_moves = False  # a player makes even their only move, as its speed would tell a secret
    deals_first_draw = True  # the dealer's extra tile comes with the deal, ahead of `before_play`
    replaces_flowers_from_back = True
    face_down_kans = False  # a concealed kan does not show what it is

    def play(self) -> Flow[None]:
        with suppress(Over):
            yield from self.deal()
            yield from self.before_play()
            turn = Turn(EAST, draws=not self.deals_first_draw)
            while True:
                turn = yield from self.take_turn(turn)
        self.settle()

    def before_play(self) -> Flow[None]:
        yield from ()

    def settle(self) -> None:
        """Whatever is shown or paid once the hand is over, however it ended."""

    # The deal and the draw

    def deal(self) -> Flow[None]:
        for seat in SEATS:
            self.emit(Dealt(seat, in_order(self.wall.draw(seat) for _ in range(self.rules.hand_size))))
        if self.deals_first_draw:
            self.draw(EAST)
        while any(map(self.flowers_held, SEATS)):
            for seat in SEATS:
                for flower in self.flowers_held(seat):
                    yield from self.replace_flower(seat, flower)

    def draw(self, seat: Seat, replacement: bool = False) -> None:
        if self.wall.left <= 0:
            self.run_out()
        self.take(seat, self.wall.replacement(seat) if replacement else self.wall.draw(seat))

    def take(self, seat: Seat, tile: Tile) -> None:
        self.emit(Drew(seat, tile, self.wall.left))

    def flowers_held(self, seat: Seat) -> list[Tile]:
        return [tile for tile in self.seats[seat].standing if tile in self.rules.flower_kinds]

    def replace_flower(self, seat: Seat, flower: Tile) -> Flow[None]:
        self.emit(SetAside(seat, flower))
        self.kans_running = 0
        yield from self.after_flower(seat)
        self.draw(seat, replacement=self.replaces_flowers_from_back)

    def after_flower(self, seat: Seat) -> Flow[None]:
        yield from ()

    # A turn

    def take_turn(self, turn: Turn) -> Flow[Turn]:
        seat = turn.seat
        if turn.draws:
            self.kans_running = 0
            self.draw(seat)
        action = yield from self.decide(seat)
        return (yield from self.act(seat, action))

    def decide(self, seat: Seat) -> Flow[Action]:
        while flowers := self.flowers_held(seat):
            yield from self.replace_flower(seat, flowers[0])
        return (yield from self.ask(seat, self.legal(seat)))

    def ask(self, seat: Seat, legal: Sequence[Action], question: Text | None = None) -> Flow[Action]:
        answers = yield Ask({seat: legal}, question=question)
        return answers[seat]

    def ask_together(
        self, legal: Mapping[Seat, Sequence[Action]], stage: Text, question: Text, secret: bool = False
    ) -> Flow[Answers]:
        """Answers come in any order, unseen. If it is `secret`, leave out the seats that have no choice."""
        self.emit(Staged(stage))
        answers = yield Ask(legal, secret=secret, question=question)
        self.emit(Staged(None))
        return answers

    def roll(self, seat: Seat, count: int) -> tuple[int, ...]:
        dice = tuple(islice(self.dice, count))
        self.emit(Rolled(seat, dice))
        return dice

    def seat_after(self, seat: Seat) -> Seat:
        return (seat + 1) % 4

    def act(self, seat: Seat, action: Action) -> Flow[Turn]:
        if action == WIN:
            return self.declare_wins([seat], None)
        if action.verb == KAN:
            return (yield from self.own_kan(seat, action))
        return (yield from self.discard(Discarded(seat, action.tiles[0])))

    def discard(self, discarded: Discarded) -> Flow[Turn]:
        self.emit(discarded)
        self.after_discard(discarded)
        offer = Offer(discarded.seat, discarded.tile)
        claims = {} if discarded.face_down else (yield from self.hear_claims(offer))
        if WIN in claims.values():
            return self.declare_wins(list(claims), offer)
        self.kans_running = 0
        for seat, action in claims.items():
            return self.call(seat, action, offer)
        return Turn(self.seat_after(discarded.seat))

    def after_discard(self, discarded: Discarded) -> None:
        """The place to take stock of the discarder's hand, before anyone claims the tile."""

    def call(self, seat: Seat, action: Action, offer: Offer) -> Turn:
        meld = Meld(in_order([*action.tiles, offer.tile]), feeder=offer.source, called=offer.tile)
        self.emit(Melded(seat, meld))
        if meld.is_kan:
            self.complete_kan(seat, meld)
        return Turn(seat, draws=False)

    def own_kan(self, seat: Seat, action: Action) -> Flow[Turn]:
        tile = action.tiles[-1]
        if len(action.tiles) == 4:
            kan, origin = Meld(action.tiles, concealed=True), Origin.CONCEALED_KAN
        else:
            pon = next(meld for meld in self.seats[seat].melds if not meld.is_run and meld.kind == KIND[tile])
            kan, origin = replace(pon, tiles=in_order([*pon.tiles, tile]), added=tile), Origin.ADDED_KAN
        self.emit(Melded(seat, kan, face_down=kan.concealed and self.face_down_kans))
        offer = Offer(seat, tile, origin)
        if robbers := (yield from self.hear_claims(offer)):
            self.emit(Robbed(seat, kan, tile))
            return self.declare_wins(list(robbers), offer)
        self.complete_kan(seat, kan)
        return Turn(seat, draws=False)

    def complete_kan(self, seat: Seat, kan: Meld) -> None:
        self.kans_running += 1
        self.draw(seat, replacement=True)

    # Claims

    def hear_claims(self, offer: Offer) -> Flow[Answers]:
        """The claims that prevail, in turn order. It asks even if nobody can claim, so as not to tell."""
        legal = {}
        for seat in seats_after(offer.source):
            objections = {
                action: self.objection(seat, action, offer) for action in self.possible(seat, offer)
            }
            if why := objections.get(WIN):
                self.emit(
                    Noted(seat, Text("You cannot win on {tile}: {why}", tile=tile_name(offer.tile), why=why))
                )
            if claims := [action for action, objection in objections.items() if not objection]:
                legal[seat] = [*claims, PASS]
        granted = yield Ask(legal, partial(self.grant, offer), offer, secret=True)
        self.after_claims(offer, legal, granted)
        return granted

    def grant(self, offer: Offer, answers: Answers) -> Answers:
        ranks = {
            seat: self.priority(seat, action, offer) for seat, action in answers.items() if action != PASS
        }
        best = [
            seat for seat in seats_after(offer.source) if seat in ranks and ranks[seat] == max(ranks.values())
        ]
        return {seat: answers[seat] for seat in (best if self.several_winners else best[:1])}

    def priority(self, seat: Seat, action: Action, offer: Offer) -> int:
        return 3 if action == WIN else 1 if action.verb == CHI else 2

    def after_claims(self, offer: Offer, legal: Mapping[Seat, Sequence[Action]], granted: Answers) -> None:
        """Remembers what each seat let pass. A pon that lost to a win was not let pass."""
        for seat, claims in legal.items():
            if WIN in claims and granted.get(seat) != WIN and not self.win_objection(seat, offer):
                self.passed_wins[seat].append(self.win_for(seat, offer))
            if WIN not in granted.values() and any(c.verb == PON and c != granted.get(seat) for c in claims):
                self.passed_pons[seat].add(KIND[offer.tile])

    # The end

    def declare_wins(self, seats: Sequence[Seat], offer: Offer | None) -> Turn:
        """Returns the next turn, in a game that goes on after a win."""
        self.win([self.win_for(seat, offer) for seat in seats])

    def win(self, wins: Iterable[Win]) -> NoReturn:
        for win in wins:
            self.pay_for(win)
        raise Over

    def pay_for(self, win: Win) -> None:
        score = self.rules.score(win)
        assert isinstance(score, Score), "only a legal win is ever offered"
        self.emit(Won(win, score))
        self.emit(Paid(score.payments))

    def show(self, seat: Seat, caption: Text, score: Score | None = None) -> None:
        mine = self.seats[seat]
        self.emit(Shown(seat, in_order(mine.standing), tuple(mine.melds), tuple(mine.aside), caption, score))

    def run_out(self) -> NoReturn:
        self.end(Text("Nobody won: the wall ran out."))

    def end(self, reason: Text) -> NoReturn:
        self.emit(Ended(reason))
        raise Over

    # For a hand played with real tiles, of which only the outcome is known

    liable_word: Word[Seat | None] | None = None  # names who pays for a self-draw, if the rules price that
    fined: Seat | None = None  # who owes the rule set's `fine`

    @property
    def plays_on(self) -> bool:
        """Someone has won, and the others are still playing."""
        return False

    @property
    def aborts(self) -> Mapping[str, Text]:
        """The ways in which it can be called off, each under a key that scorepads store."""
        return {}

    @property
    def draw_bonus(self) -> Text | None:
        """The name of what a player can earn at a draw, other than by being ready."""
        return None

    def record_winners(self, seats: Sequence[Seat]) -> None:
        """All who win on one tile, in turn order, before any is paid. It may `end` the hand instead."""

    def recorded_words(self, seat: Seat) -> dict[Word[Any], Any]:
        """What is true of the seat's win, whatever its tiles."""
        return {STREAK: self.position.streak}

    def record_deposit(self, seat: Seat) -> None:
        if any(made.seat == seat for made in self.happened(Deposited)):
            raise Refusal(Text("a player puts down only one deposit in a hand"))
        self.emit(Deposited(seat, self.rules.deposit))

    def record_draw(self, ready: Sequence[Seat], earners: Sequence[Seat]) -> None:
        """`earners` have earned the `draw_bonus`."""
        self.end(Text("Nobody won."))

    def record_abort(self, reason: str) -> None:
        self.end(self.aborts[reason])

    def record_false_win(self, seat: Seat, reason: str) -> None:
        """It ends the hand only by calling `end`. `reason` is a key of the rule set's `false_win_reasons`."""
        raise Refusal(Text("these rules set no penalty for a false win; enter yours under Other payments"))

    # What has happened

    def emit(self, event: Event) -> None:
        self.full_view.add(event)
        if isinstance(event, Drew | Discarded) and isinstance(event, self.bans_end_with):
            self.passed_wins[event.seat].clear()
            self.passed_pons[event.seat].clear()

    def happened(self, sort: type[E]) -> list[E]:
        return [event for event in self.full_view.events if isinstance(event, sort)]

    @property
    def winners(self) -> list[Seat]:
        return [won.win.seat for won in self.happened(Won)]

    @property
    def payments(self) -> Payments:
        """Each seat's net change so far."""
        position = self.position
        return tuple(self.seats[seat].score - position.scores[position.seating[seat]] for seat in SEATS)

    def dealer_stays(self) -> bool:
        return EAST in self.winners

    def next_dealer(self) -> Seat:
        return EAST if self.dealer_stays() else SOUTH
