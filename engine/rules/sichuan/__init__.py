"""Sichuan mahjong (血战到底), by the Mahjong International League's competition rules."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NoReturn

from engine.notation import Words
from engine.options import Choice, Number, Switch
from engine.play.actions import PON, Action, Flow, Offer, Verb
from engine.play.deal import Deal, Wall
from engine.play.events import Announced, Dealt, Discarded, Drew, Marked, Noted, Paid, PassedOn, PutAside, Won
from engine.play.hand import Over, Turn
from engine.rules.sichuan.patterns import (
    DRAWN,
    EXAMPLES,
    HELD,
    KAN_FROM,
    MOST_PIG_FAN,
    NAMING,
    NICKNAMES,
    OUT,
    PATTERNS,
    PLAIN_WIN,
    READY_CHECK,
    SAME_TILE,
    TWO_SUIT_EXAMPLE,
    KanSource,
    kan_shares,
    summary,
    uncapped_fan,
)
from engine.rules.void_suit import (
    VOID,
    VOID_CHOICES,
    WITH_KANS,
    VoidSuitHand,
    VoidSuitRules,
    VoidSuitTactics,
    of_suit,
)
from engine.scoring import Payments, Score, Stated, Win, added_up
from engine.scoring.words import AFTER_KAN, COMMON_WORDS, ROBBED_KAN
from engine.shapes import is_complete, waits
from engine.strategy.tactics import Threat
from engine.text import Text
from engine.tiles import EAST, SUITED, Meld, Seat, Tile, Tiles, count_kinds, in_order, tile_name

# Play: the swap, playing on after a win, and the ready check

SWAP = Verb(
    "swap",
    Text("Swap"),
    Text("Pass on tiles of your shortest suit, edges first: you will likely give that suit up."),
)
SWAP_NEWS = {
    1: Text("Everyone passed three tiles to the next seat"),
    2: Text("Everyone passed three tiles to the seat opposite"),
    -1: Text("Everyone passed three tiles to the seat before"),
}


class FrontOnlyWall(Wall):
    def replacement(self, seat: Seat) -> Tile:
        return self.draw(seat)


class SichuanHand(VoidSuitHand):
    rules: "Sichuan"
    several_winners = True
    wins_come_together = False

    def __init__(self, rules: "Sichuan", deal: Deal) -> None:
        super().__init__(rules, deal)
        self.wins: list[Won] = []  # kept back until the end, as each shows a hand
        self.first_win_shared = False

    def build_wall(self, tiles: Tiles) -> Wall:
        return FrontOnlyWall(tiles)

    @property
    def winners(self) -> list[Seat]:
        return [won.win.seat for won in self.wins or self.happened(Won)]  # a scorepad keeps none back

    @property
    def active(self) -> list[Seat]:
        return [seat for seat in self.rules.seats if self.rules.blood_river or seat not in self.winners]

    def next_dealer(self) -> Seat:
        wins = [won.win for won in self.wins or self.happened(Won)]
        if not wins:
            return EAST
        shared = self.first_win_shared or any(second[SAME_TILE] for second in wins[1:2])
        return wins[0].source if shared and wins[0].source is not None else wins[0].seat

    @property
    def plays_on(self) -> bool:
        return bool(self.winners) and len(self.active) > 1

    def recorded_words(self, seat: Seat) -> Words:
        return {OUT: tuple(other for other in self.rules.seats if other not in self.active)}

    # Before play

    def before_play(self) -> Flow[None]:
        if self.rules.swap_three:
            yield from self.swap_three()
        if len(self.rules.whole_suits) == 2:  # the suit that is left out serves as everyone's void
            self.voids = dict.fromkeys(self.rules.seats, 0)
            return
        answers = yield from self.ask_together(
            dict.fromkeys(self.rules.seats, VOID_CHOICES),
            Text("Everyone is choosing a void suit"),
            Text("Choose your void suit. You must discard it first, and cannot win with it."),
        )
        for seat in self.rules.seats:
            self.set_void(seat, VOID_CHOICES.index(answers[seat]))

    def swap_three(self) -> Flow[None]:
        answers = yield from self.ask_together(
            {seat: self.swaps(seat) for seat in self.rules.seats},
            Text("Everyone is choosing three tiles to swap"),
            Text("Choose three tiles of one suit to pass on."),
        )
        ways = list(SWAP_NEWS) if len(self.seats) == 4 else [1, -1]
        steps = ways[(self.roll(EAST, 1)[0] - 1) * len(ways) // 6]
        self.emit(Announced(SWAP_NEWS[steps]))
        for seat in self.rules.seats:
            tiles = answers[(seat - steps) % len(self.seats)].tiles
            self.emit(PassedOn(seat, answers[seat].tiles))
            self.emit(Dealt(seat, tiles[:-1]))
            self.take(seat, tiles[-1])  # the dealer needs a newest tile, to win or make a kan at once
            self.emit(Noted(seat, Text("You were passed {tiles}.", tiles=list(map(tile_name, tiles)))))

    def swaps(self, seat: Seat) -> list[Action]:
        held = in_order(self.seats[seat].standing)
        threes = (three for suit in range(3) for three in combinations(of_suit(held, suit), 3))
        return [Action(SWAP, three) for three in dict.fromkeys(threes)]

    # Turns and claims

    def seat_after(self, seat: Seat) -> Seat:
        return self.rules.still_in(seat, self.winners)[0]

    def decide(self, seat: Seat) -> Flow[Action]:
        # Until a seat discards another suit, nobody else knows whether a void tile is its last.
        river = [discard.tile for discard in self.seats[seat].river]
        self.hides_forced_moves = seat not in self.locks and of_suit(river, self.voids[seat]) == river
        return super().decide(seat)

    def possible(self, seat: Seat, offer: Offer | None) -> list[Action]:
        return super().possible(seat, offer) if seat in self.active else []

    def empty_wall_objection(self, action: Action, offer: Offer | None) -> Text | None:
        return super().empty_wall_objection(action, None)  # the last discard bars only a kan

    def circumstances(self, seat: Seat, offer: Offer | None) -> Words:
        return super().circumstances(seat, offer) | self.recorded_words(seat)

    def owed_for_kan(self, seat: Seat, kan: Meld) -> dict[Seat, int]:
        source: KanSource = DRAWN if kan.added == self.happened(Drew)[-1].tile else HELD
        if kan.added is None and kan.feeder is not None:
            source = kan.feeder
        return kan_shares(kan, source, self.rules.still_in(seat, self.winners))

    # A passed win

    def bars(self, passed: Win, win: Win) -> bool:
        was_discard = not passed[ROBBED_KAN]
        return was_discard and uncapped_fan(self.rules.score(win)) <= uncapped_fan(self.rules.score(passed))

    def after_discard(self, discarded: Discarded) -> None:
        seat = discarded.seat
        if self.completes(seat, discarded.tile):
            self.passed_wins[seat].append(self.win_for(seat, Offer(seat, discarded.tile)))

    def call(self, seat: Seat, action: Action, offer: Offer) -> Turn:
        turn = super().call(seat, action, offer)
        if action.verb == PON and not self.completes(seat):
            self.passed_wins[seat].clear()
        return turn

    def completes(self, seat: Seat, *more: Tile) -> bool:
        tiles = [*self.seats[seat].standing, *more]
        return not of_suit(tiles, self.voids[seat]) and is_complete(self.shapes, count_kinds(tiles))

    # Wins

    def declare_wins(self, seats: Sequence[Seat], offer: Offer | None) -> Turn:
        wins = [self.win_for(seat, offer) for seat in seats]
        first, river = wins[0], self.rules.blood_river
        self.first_win_shared |= len(seats) > 1 and not self.wins
        assert first.tile is not None
        self.emit(PutAside(first.seat, first.tile, face_down=not (offer or river), source=first.source))
        for win in wins:
            self.record_win(win)
        if offer and first[AFTER_KAN]:
            self.forfeit_latest_kan(first.seat)
        if len(self.active) == 1:
            raise Over
        return Turn(self.seat_after(seats[-1]))

    def record_win(self, win: Win) -> None:
        seat, score = win.seat, self.rules.score(win)
        assert isinstance(score, Score) and win.tile is not None
        self.wins.append(Won(win, score))
        how = Text("by self-draw") if win.self_draw else Text("on {tile}", tile=tile_name(win.tile))
        if self.rules.blood_river:
            self.locks[seat] = Text("you have won, so your hand can no longer change")
            self.emit(Marked(seat, "won", Text("Won ×{count}", count=self.winners.count(seat))))
            self.emit(Announced(Text("wins {value} {how}", value=score.headline, how=how), seat))
            self.emit(Paid(score.payments))
        else:
            self.emit(Marked(seat, "won", Text("Won, out")))
            self.emit(Announced(Text("wins {how}", how=how), seat))
            self.emit(Noted(seat, Text("You won {value}, paid when the hand ends.", value=score.headline)))

    def forfeit_latest_kan(self, winner: Seat) -> None:
        owner, income = self.kan_income.pop()
        if self.rules.kong_transfer:
            self.pay(self.rules.paid_to(winner, {owner: income[owner]}), Text("Kan transfer"))
        else:
            self.refund(income)

    def refund(self, income: Payments) -> None:
        self.pay(tuple(-change for change in income), Text("Kan refund"))

    # The end

    def run_out(self) -> NoReturn:
        if self.wins:
            self.end(Text("The wall ran out."))
        super().run_out()

    def settle(self) -> None:
        for won in self.wins:
            self.emit(won)
            if not self.rules.blood_river:
                self.emit(Paid(won.score.payments))
        if len(self.active) == 1:
            self.show(self.active[0], Text("Did not win"))
        else:
            self.settle_drawn_hand()

    def settle_drawn_hand(self) -> None:
        ready = {seat: s for seat in self.active if isinstance(s := self.best_wait(seat), Score)}
        for owner, income in self.kan_income:
            if owner in self.active and owner not in ready:
                self.refund(income)
        for seat in self.active:
            if seat in ready:
                self.show(seat, Text("Ready for {value}", value=ready[seat].headline))
            elif self.rules.pig_pays_cap and self.void_tiles(seat):
                clear = [other for other in self.rules.seats_after(seat) if not self.void_tiles(other)]
                prices = dict.fromkeys(clear, -(2**self.rules.max_fan))
                self.show(seat, Text("Flower pig"))
                self.pay(self.rules.paid_to(seat, prices), Text("Flower pig"))
            else:
                prices = {other: -(2**score.value) for other, score in ready.items()}
                self.show(seat, Text("Not ready"))
                self.pay(self.rules.paid_to(seat, prices), Text("Ready check"))

    def best_wait(self, seat: Seat) -> Score | Text:
        mine = self.seats[seat]
        words: Words = {VOID: self.voids[seat], READY_CHECK: True}
        return self.rules.score(Win(in_order(mine.standing), None, tuple(mine.melds), seat=seat, words=words))


class SichuanTactics(VoidSuitTactics):
    rules: "Sichuan"

    def threat(self, seat: Seat) -> Threat:
        """A winner either plays on with a ready hand, or is out."""
        threat, has_won = super().threat(seat), "won" in self.view.seats[seat].marks
        return threat._replace(ready=self.rules.blood_river) if has_won else threat


# The rule set


class Sichuan(VoidSuitRules):
    id = "sichuan"
    most_value = 15
    name = Text("Sichuan")
    example = "88p99m (555m) (666m) (777p) +9m void=s"
    words = (*COMMON_WORDS, VOID, OUT, READY_CHECK, WITH_KANS, KAN_FROM, SAME_TILE)
    declared_patterns = PATTERNS
    plain_win = PLAIN_WIN
    nicknames = NICKNAMES
    naming = NAMING
    examples = EXAMPLES
    declarations = (SWAP, *(choice.verb for choice in VOID_CHOICES))
    most_dice = 1  # for the direction of the swap
    tactics_type = SichuanTactics
    hand_type = SichuanHand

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

    def __init__(self, house: Mapping[str, str] | None = None) -> None:
        super().__init__(house)
        self.seat_count = self.players
        self.summary = summary(self.players)
        if self.players == 3:
            self.tile_kinds, self.example = SUITED[9:], TWO_SUIT_EXAMPLE

    @property
    def goal(self) -> Text:
        if self.players == 3:
            return Text("Make four sets and a pair, or seven pairs. Play goes on after a win.")
        return Text(
            "Make four sets and a pair, or seven pairs, without your void suit. Play goes on after a win."
        )

    def usual_source(self, seat: Seat, words: Words) -> Seat:
        others = self.still_in(seat, words.get(OUT, ()))
        return others[-1] if others else super().usual_source(seat, words)

    def impossibility(self, win: Win) -> Text | None:
        others = self.still_in(win.seat, win[OUT])
        givers = [seat for seat in (win.source, *win[KAN_FROM]) if isinstance(seat, Seat)]
        if not set(win[OUT]) <= set(self.seats):
            return Text("with three players there is no North seat")
        if not others or (win.seat in win[OUT] and not self.blood_river):
            return Text("out must leave the winner and one other seat in play")
        if not set(givers) <= set(others):
            return Text("`from` and `kong-from` must name other seats that are not out")
        if len(win[KAN_FROM]) > sum(meld.is_kan and not meld.concealed for meld in win.melds):
            return Text("kong-from lists more open kans than the hand has")
        if win[READY_CHECK] and win.tile is not None:
            return Text("ready-check takes 13 tiles, with no winning tile")
        return None

    def score(self, win: Win) -> Score | Text:
        return self.score_best_wait(win) if win[READY_CHECK] else super().score(win)

    def score_best_wait(self, win: Win) -> Score | Text:
        """As a win on a discard, with nothing for how the tile came."""
        payer = self.usual_source(win.seat, dict(win.words)) if win.source is None else win.source
        words: Words = {w: v for w, v in win.words.items() if w in (VOID, OUT, WITH_KANS, KAN_FROM)}
        outcomes = {
            tile: self.score(replace(win, tile=tile, source=payer, words=words))
            for tile in waits(self.shapes, win.counts)
        }
        if not outcomes:
            return Text("the hand is not ready")
        tile = max(outcomes, key=lambda tile: uncapped_fan(outcomes[tile]))
        if not isinstance(best := outcomes[tile], Score):
            return best
        return replace(best, reading=None, notes=[Text("The best wait is {tile}.", tile=tile_name(tile))])

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        fan = min(value, self.max_fan)
        shares = [self.win_shares(win, fan), *(self.written_kan_shares(win) if win[WITH_KANS] else ())]
        headline = Text("{fan} fan (the limit)", fan=fan) if value > fan else Text("{fan} fan", fan=fan)
        return Score(fan, headline, [], added_up(self.paid_to(win.seat, owed) for owed in shares))

    def still_in(self, seat: Seat, winners: Collection[Seat]) -> list[Seat]:
        """The other seats that still play and pay, in turn order."""
        return [other for other in self.seats_after(seat) if self.blood_river or other not in winners]

    def win_shares(self, win: Win, fan: int) -> dict[Seat, int]:
        price: int = 2**fan
        if win.source is not None:
            return {win.source: price}
        bonus = {"point": 1, "double": price, "none": 0}[self.self_draw_bonus]
        return dict.fromkeys(self.still_in(win.seat, win[OUT]), price + bonus)

    def written_kan_shares(self, win: Win) -> Iterator[dict[Seat, int]]:
        sources, payers = iter(win[KAN_FROM]), self.still_in(win.seat, win[OUT])
        for meld in win.melds:
            if meld.is_kan:
                yield kan_shares(meld, DRAWN if meld.concealed else next(sources, DRAWN), payers)
