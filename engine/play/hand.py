"""The one game loop. A rule set's own hand replaces whichever short steps differ."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, NoReturn, TypeVar

from engine.notation import Word
from engine.play.actions import CHI, DISCARD, KAN, PASS, PON, WIN, Action, Answers, Ask, Flow, Offer, Origin
from engine.play.deal import Deal, Wall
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
from engine.play.moves import claims_on, moves_on_turn
from engine.play.view import Event, View
from engine.scoring import Payments, Score, Scorer, Win
from engine.scoring.scorer import NO_CHI
from engine.scoring.words import AFTER_KAN, FIRST_TURN, LAST_COPY, LAST_TILE, ROBBED_KAN, STREAK
from engine.shapes import Shape, is_complete, waits
from engine.text import Refusal, Text
from engine.tiles import (
    EAST,
    KIND,
    SOUTH,
    Meld,
    Seat,
    Tile,
    Tiles,
    count_kinds,
    in_order,
    kinds_of,
    tile_name,
)

E = TypeVar("E", bound=Event)


class Over(Exception):
    """Unwinds the flow from however deep the hand has ended."""


class Turn(NamedTuple):
    seat: Seat
    draws: bool = True


class Hand:
    dead_tiles = 0  # at the end of the wall, which are never drawn
    draw_keeps_deal = False
    bans_passed_wins = False  # on the same tile
    bans_passed_pons = False
    bans_end_with: type[Drew | Discarded] = Drew  # of the seat's own
    several_winners = False
    wins_come_together = True  # several winners are always on one and the same tile
    hides_forced_moves = False  # a player makes even their only move, as its speed would tell a secret
    deals_first_draw = True  # the dealer's extra tile comes with the deal, ahead of `before_play`
    replaces_flowers_from_back = True
    replaces_flowers_in_rounds = True  # in the deal, a replacement that is a flower waits for the other seats
    face_down_kans = False  # a concealed kan does not show what it is

    def __init__(self, rules: Scorer, deal: Deal) -> None:
        self.rules = rules
        self.position = deal.position
        self.wall = self.build_wall(deal.wall)
        self.full_view = View(deal.position)  # every event, with nothing masked
        self.seats = self.full_view.seats
        self.kans_running = 0  # kans made this turn, with no flower since
        self.locks: dict[Seat, Text] = {}  # hands that may no longer change, and why
        self.passed_wins: list[list[Win]] = [[] for _ in self.rules.seats]
        self.passed_pons: list[set[Tile]] = [set() for _ in self.rules.seats]
        self.barred: set[Tile] = set()  # kinds that the seat which has just called may not discard
        self.dice = iter(deal.dice)
        self._refusals: dict[Win, Text | None] = {}  # a ready hand's waits are weighed after every move
        self._waits: list[tuple[object, list[Tile]]] = [(None, []) for _ in self.rules.seats]
        self._happened: dict[type, tuple[list[Any], int]] = {}  # with how many events have been searched

    @property
    def shapes(self) -> Sequence[Shape]:
        return self.rules.shapes

    def build_wall(self, tiles: Tiles) -> Wall:
        return Wall(tiles, self.dead_tiles)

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
        for seat in self.rules.seats if self.face_down_kans else ():
            melds = tuple(self.seats[seat].melds)
            if seat not in self.winners and any(meld.concealed for meld in melds):
                self.emit(Shown(seat, (), melds, (), Text("Concealed kan")))

    # The deal and the draw

    def deal(self) -> Flow[None]:
        for seat in self.rules.seats:
            self.emit(Dealt(seat, in_order(self.wall.draw(seat) for _ in range(self.rules.hand_size))))
        if self.deals_first_draw:
            self.draw(EAST)
        while any(map(self.flowers_held, self.rules.seats)):
            for seat in self.rules.seats:
                while flowers := self.flowers_held(seat):
                    for flower in flowers:
                        yield from self.replace_flower(seat, flower)
                    if self.replaces_flowers_in_rounds:
                        break

    def draw(self, seat: Seat, replacement: bool = False) -> None:
        if self.wall.left <= 0:
            self.run_out()
        self.take(seat, self.wall.replacement(seat) if replacement else self.wall.draw(seat))

    def take(self, seat: Seat, tile: Tile) -> None:
        self.barred = set()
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
        return self.rules.seats_after(seat)[0]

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
        else:
            self.barred = self.barred_after(action, offer)
        return Turn(seat, draws=False)

    def barred_after(self, call: Action, offer: Offer) -> set[Tile]:
        """The kinds that may not be discarded straight after this chi or pon."""
        return set()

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
        for seat in self.rules.seats_after(offer.source):
            if not (possible := self.possible(seat, offer)):
                continue
            objections = {action: self.objection(seat, action, offer) for action in possible}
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
            seat
            for seat in self.rules.seats_after(offer.source)
            if seat in ranks and ranks[seat] == max(ranks.values())
        ]
        return {seat: answers[seat] for seat in (best if self.several_winners else best[:1])}

    def priority(self, seat: Seat, action: Action, offer: Offer) -> int:
        return 3 if action == WIN else 1 if action.verb == CHI else 2

    def after_claims(self, offer: Offer, legal: Mapping[Seat, Sequence[Action]], granted: Answers) -> None:
        """Remembers what each seat let pass. A pon that lost to a win was not let pass."""
        for seat, claims in legal.items():
            declined = WIN in claims and granted.get(seat) != WIN
            if declined and not self.win_objection(win := self.win_for(seat, offer)):
                self.passed_wins[seat].append(win)
            if WIN not in granted.values() and any(c.verb == PON and c != granted.get(seat) for c in claims):
                self.passed_pons[seat].add(KIND[offer.tile])

    # What a seat may do. Every move that the tiles allow is put to `objection`, and those that pass
    # are the legal ones. So a rule that forbids a move is written once, with its reason.

    def legal(self, seat: Seat, offer: Offer | None = None) -> list[Action]:
        """The moves of a seat's own turn or, given an offer, its claims on that tile."""
        return [action for action in self.possible(seat, offer) if not self.objection(seat, action, offer)]

    def possible(self, seat: Seat, offer: Offer | None) -> list[Action]:
        if offer and offer.tile in self.rules.flower_kinds:
            return []
        if offer and offer.origin is Origin.CONCEALED_KAN and not self.may_rob_concealed_kan(seat, offer):
            return []  # not even a refusal, which would tell a waiting player what a face-down kan is
        mine = self.seats[seat]
        if offer:
            moves, wins = claims_on(mine, offer), KIND[offer.tile] in self.waits(seat)
        else:
            moves, wins = self.possible_on_turn(seat), is_complete(self.shapes, count_kinds(mine.standing))
        return [WIN, *moves] if wins else moves

    def possible_on_turn(self, seat: Seat) -> list[Action]:
        return moves_on_turn(self.seats[seat])

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        """Why a move that the tiles allow is against the rules, if it is."""
        if not offer and self.seats[seat].drawn is None and action.verb in (WIN.verb, KAN):
            return Text("after calling a set you must discard")
        if action.verb == CHI and not self.rules.has_chi:
            return NO_CHI
        if action == WIN:
            return self.win_objection(self.win_for(seat, offer))
        if seat in self.locks and not self.keeps_lock(seat, action, offer):
            return self.locks[seat]
        if offer and action.verb in (CHI, PON) and (why := self._call_objection(seat, action, offer)):
            return why
        if self.barred and action.verb == DISCARD and KIND[action.tiles[0]] in self.barred:
            return Text("you cannot discard a tile that would make the set you just called (kuikae)")
        return None if self.wall.left > 0 else self.empty_wall_objection(action, offer)

    def _call_objection(self, seat: Seat, call: Action, offer: Offer) -> Text | None:
        if call.verb == PON and self.bans_passed_pons and KIND[offer.tile] in self.passed_pons[seat]:
            return Text("you have just let a pon of {tile} pass", tile=tile_name(offer.tile))
        if call.verb == CHI and seat != self.seat_after(offer.source):
            return Text("you can call a run only from the player before you")
        if barred := self.barred_after(call, offer):
            left = self.counts_without(seat, call.tiles)
            if sum(left) == sum(left[kind] for kind in barred):
                return Text("that call would leave you nothing that you may discard (kuikae)")
        return None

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

    def waits(self, seat: Seat) -> list[Tile]:
        """Asked at every discard, so they are kept until the seat's tiles change."""
        now = self.shapes, *self.seats[seat].standing
        if self._waits[seat][0] != now:
            self._waits[seat] = now, self.waits_without(seat)
        return self._waits[seat][1]

    def waits_without(self, seat: Seat, tiles: Tiles = ()) -> list[Tile]:
        return waits(self.shapes, self.counts_without(seat, tiles))

    def win_objection(self, win: Win) -> Text | None:
        if win not in self._refusals:
            self._refusals[win] = None if isinstance(outcome := self.rules.score(win), Score) else outcome
        if refusal := self._refusals[win]:
            return refusal
        for passed in () if win.self_draw else self.passed_wins[win.seat]:
            if self.bars(passed, win):
                return Text("you have just let a win on {tile} pass", tile=tile_name(passed.standing[-1]))
        return None

    def bars(self, passed: Win, win: Win) -> bool:
        """Whether having let one win go by forbids this one, on another player's tile."""
        return self.bans_passed_wins and passed.tile == win.tile

    def may_rob_concealed_kan(self, seat: Seat, offer: Offer) -> bool:
        return False

    def fallback(self, seat: Seat, legal: list[Action], offer: Offer | None) -> Action:
        """The move to make when time runs out: a win if there is one, else something harmless."""
        if WIN in legal:
            return WIN
        if PASS in legal:
            return PASS
        discards, drawn = [move for move in legal if move.verb == DISCARD] or legal, self.seats[seat].drawn
        return next((move for move in discards if drawn in move.tiles), discards[-1])

    def win_for(self, seat: Seat, offer: Offer | None) -> Win:
        """The seat's hand, finished with the offered tile or else the one that it drew."""
        mine = self.seats[seat]
        held, tile = list(mine.standing), offer.tile if offer else mine.drawn
        if not offer and tile is not None:
            held.remove(tile)
        return Win(
            in_order(held),
            tile,
            tuple(mine.melds),
            in_order(mine.flowers),
            seat,
            self.position.round,
            offer.source if offer else None,
            self.circumstances(seat, offer),
        )

    def circumstances(self, seat: Seat, offer: Offer | None) -> dict[Word[Any], Any]:
        """The notation words that would be true of a win now."""
        robbed = offer is not None and offer.is_of_kan
        tile = offer.tile if offer else self.seats[seat].drawn
        on_show = 0 if tile is None else kinds_of(self.full_view.tiles_on_show()).count(KIND[tile])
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
        if isinstance(event, self.bans_end_with):
            self.passed_wins[event.seat].clear()
            self.passed_pons[event.seat].clear()

    def happened(self, sort: type[E]) -> list[E]:
        events, (found, searched) = self.full_view.events, self._happened.get(sort, ([], 0))
        found += [event for event in events[searched:] if isinstance(event, sort)]
        self._happened[sort] = found, len(events)
        return list(found)

    @property
    def winners(self) -> list[Seat]:
        return [won.win.seat for won in self.happened(Won)]

    @property
    def payments(self) -> Payments:
        """Each seat's net change so far."""
        position = self.position
        return tuple(
            self.seats[seat].score - position.scores[position.seating[seat]] for seat in self.rules.seats
        )

    def dealer_stays(self) -> bool:
        return EAST in self.winners if self.winners else self.draw_keeps_deal

    def next_dealer(self) -> Seat:
        return EAST if self.dealer_stays() else SOUTH
