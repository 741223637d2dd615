"""Where riichi's play differs from the common one: what a seat may do, a turn, and each ending."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NoReturn

from engine.notation import Word
from engine.play.actions import CHI, DISCARD, KAN, PON, WIN, Action, Answers, Flow, Offer, Origin, Verb
from engine.play.deal import Deal
from engine.play.events import Deposited, Discarded, Marked, Turned
from engine.play.hand import Hand, Over, Turn
from engine.play.moves import swapped_kinds
from engine.rules.riichi.draws import (
    HIDE_READY,
    SHOW_READY,
    Draw,
    abort_if_due,
    charge_bare_riichi,
    deal_again,
    declare_ready,
    end_in_foul,
    four_riichi,
    is_closed,
    nagashi_earners,
    pay_for_draw,
    plain_outcome,
    played_aborts,
    show_ready,
)
from engine.rules.riichi.house import RiichiHouse
from engine.rules.riichi.patterns import (
    DORA,
    DOUBLE_RIICHI,
    IPPATSU,
    KAN_PAO,
    NAGASHI,
    PAO,
    RIICHI,
    STICKS,
    URA,
)
from engine.rules.riichi.scoring import BARE_RIICHI_FOUL, FOUL_TO_WIN, NAGASHI_MANGAN, NO_YAKU, is_bare_riichi
from engine.rules.riichi.wall import URA_LABEL, Dora, Kans, RiichiWall
from engine.scoring import Score, Win
from engine.scoring.words import AFTER_KAN, FIRST_TURN, LAST_TILE, ROBBED_KAN, STREAK
from engine.shapes import THIRTEEN_ORPHANS, distance, is_complete
from engine.text import Refusal, Text
from engine.tiles import (
    DRAGONS,
    EAST,
    KIND,
    ORPHANS,
    WINDS,
    Meld,
    Seat,
    Tile,
    Tiles,
    count_kinds,
    tile_name,
)

DECLARE_RIICHI = Verb(
    "riichi", Text("Riichi"), Text("Riichi is a yaku and adds points, but stakes 1,000 and fixes your hand.")
)
NINE_TERMINALS = Action(
    Verb(
        "abort",
        Text("Abort: nine terminals"),
        Text("So many lone 1s, 9s and honours seldom win. This deals again."),
    )
)
TAKE_URA = Action(Verb("take-ura", Text("Take ura"), Text("Ura dora can only add to your win.")))
REFUSE_URA = Action(Verb("refuse-ura", Text("Refuse ura"), Text("A smaller win may keep the match going.")))
PLAY_ON = Action(
    Verb("play-on", Text("Play on"), Text("You are near enough to a win to keep this hand going."))
)
ABORT_ON_KANS = Action(
    Verb(
        "abort-kans", Text("Abort: four kans"), Text("This deals again, before others can use the new dora.")
    )
)
_CHOICES = (TAKE_URA, REFUSE_URA, PLAY_ON, ABORT_ON_KANS, SHOW_READY, HIDE_READY)
DECLARATIONS = (DECLARE_RIICHI, NINE_TERMINALS.verb, *(choice.verb for choice in _CHOICES))


@dataclass
class Status:
    """What the rules remember of one seat."""

    riichi: Word[bool] | None = None
    ippatsu: bool = False
    passed_a_wait: bool = False


class RiichiHand(Hand):
    rules: RiichiHouse
    wall: RiichiWall
    liable_word = PAO

    def __init__(self, rules: RiichiHouse, deal: Deal) -> None:
        super().__init__(rules, deal)
        self.several_winners = rules.multiple_ron != "first"
        self.statuses = [Status() for _ in self.rules.seats]
        self.dora = Dora(rules, self.wall, self.full_view)
        self.kans = Kans(rules, self.dora)
        self.ura_turned: list[int] = []
        self.choices: list[Action] = []  # the answers to `ask_together`, in order
        self.drawn_by: Draw | None = None
        self.ready: Sequence[Seat] = ()  # at an exhaustive draw
        self.claimants: Sequence[Seat] = ()  # those who have declared a win, and on what
        self.claimed: Offer | None = None

    def build_wall(self, tiles: Tiles) -> RiichiWall:
        return RiichiWall(tiles, self.rules.dead_wall, self.rules.replacements)

    @property
    def indicators(self) -> int:
        return self.dora.indicators

    def play(self) -> Flow[None]:
        yield from super().play()
        # Either ending can still call for decisions, so both come after the loop.
        with suppress(Over):
            if self.claimants:
                yield from self.pay_claimants()
            elif not self.drawn_by:
                yield from self.exhaust()

    def deal(self) -> Flow[None]:
        self.dora.turn_opening_indicators(self.roll(EAST, 2) if self.rules.rolls_for_indicators else ())
        yield from super().deal()
        for seat in self.rules.seats_after(EAST):
            self.reconsider(seat)

    def ask_together(
        self, legal: Mapping[Seat, Sequence[Action]], stage: Text, question: Text, secret: bool = False
    ) -> Flow[Answers]:
        """Only house rules call for these decisions. A record has no line for them, so they are kept."""
        answers = yield from super().ask_together(legal, stage, question, secret)
        self.choices += [answers[seat] for seat in legal]
        return answers

    # What a seat may do

    def possible(self, seat: Seat, offer: Offer | None) -> list[Action]:
        may_rob_fifth = self.rules.fifth_kan_after_solo_four != "abort"
        if offer and offer.is_of_kan and not may_rob_fifth and self.kans.is_fifth_that_aborts(offer.source):
            return []
        return super().possible(seat, offer)

    def possible_on_turn(self, seat: Seat) -> list[Action]:
        moves, mine = super().possible_on_turn(seat), self.seats[seat]
        if distance(self.rules.shapes, count_kinds(mine.standing)) <= 0:
            moves += [
                Action(DECLARE_RIICHI, move.tiles)
                for move in moves
                if move.verb == DISCARD
                and distance(self.rules.shapes, self.counts_without(seat, move.tiles)) == 0
            ]
        may_abort = self.rules.abortive_draws and not mine.river and not self.call_made()
        if may_abort and len(ORPHANS.intersection(mine.standing)) >= 9:
            moves.append(NINE_TERMINALS)
        return moves

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        if action.verb == DECLARE_RIICHI:
            return self.riichi_objection(seat)
        if action.verb == KAN:
            if why := self.kans.objection(seat, self.kans_running > 0 and not offer):
                return why
            if not offer and self.seats[seat].drawn is None and self.rules.kan_after_call:
                return None if self.wall.left else self.empty_wall_objection(action, offer)
        if offer and action.verb in (CHI, PON) and self.kans.will_abort:
            return Text("after the fourth kan, the discard can be claimed only to win")
        why = super().objection(seat, action, offer)
        return None if why is BARE_RIICHI_FOUL else why  # it can be declared, and is then charged

    def riichi_objection(self, seat: Seat) -> Text | None:
        if self.statuses[seat].riichi:
            return Text("you have already declared riichi")
        if not is_closed(self, seat):
            return Text("riichi needs a closed hand")
        if self.rules.busting and self.seats[seat].score < self.rules.deposit:
            return Text("riichi needs {points} points for its deposit", points=self.rules.deposit)
        if self.rules.riichi_without_draw:
            return None if self.wall.left else Text("riichi needs a tile left in the wall")
        too_late = self.wall.left < len(self.seats)
        return Text("riichi needs {count} tiles left to draw", count=len(self.seats)) if too_late else None

    def win_objection(self, win: Win) -> Text | None:
        if not win.self_draw and (why := self.furiten(win.seat)):
            return Text("furiten: {why}", why=why)
        return super().win_objection(win)

    def furiten(self, seat: Seat) -> Text | None:
        status, waits = self.statuses[seat], self.waits(seat)
        for discard in self.seats[seat].river if waits else ():
            if KIND[discard.tile] in waits:
                return Text("you have discarded {tile}, which you wait on", tile=tile_name(discard.tile))
        if status.passed_a_wait and status.riichi:
            return Text("you let a winning tile pass after riichi")
        return (
            Text("you have let a winning tile pass since your last discard") if status.passed_a_wait else None
        )

    def locked_hand_may_kan(self, seat: Seat, kan: Action, offer: Offer | None) -> bool:
        return len(kan.tiles) == 4 and super().locked_hand_may_kan(seat, kan, offer)

    def empty_wall_objection(self, action: Action, offer: Offer | None) -> Text | None:
        if action.verb == KAN and not self.rules.kan_cutoff:
            return None
        return super().empty_wall_objection(action, offer)

    def may_rob_concealed_kan(self, seat: Seat, offer: Offer) -> bool:
        return self.rules.ron_on_concealed_kan or (
            self.rules.orphans_rob_concealed_kan
            and is_complete([THIRTEEN_ORPHANS], count_kinds([*self.seats[seat].standing, offer.tile]))
        )

    def fallback(self, seat: Seat, legal: list[Action], offer: Offer | None) -> Action:
        if legal[0] in (TAKE_URA, PLAY_ON, SHOW_READY):
            return legal[0]
        if WIN in legal and self.win_objection(self.win_for(seat, offer)):  # it would be a foul
            legal = [move for move in legal if move != WIN]
        return super().fallback(seat, legal, offer)

    def call_made(self) -> bool:
        return any(seat.melds for seat in self.seats)

    # A turn

    def take_turn(self, turn: Turn) -> Flow[Turn]:
        if self.kans.unfinished:
            yield from self.finish_kan()
        self.dora.change()
        return (yield from super().take_turn(turn))

    def act(self, seat: Seat, action: Action) -> Flow[Turn]:
        if action == NINE_TERMINALS:
            self.show(seat, Text("Nine terminals"))
            self.end(Draw.NINE_TERMINALS.value)
        if action.verb != DECLARE_RIICHI:
            return (yield from super().act(seat, action))
        is_first_turn = not self.seats[seat].river and not self.call_made()
        self.statuses[seat].riichi = DOUBLE_RIICHI if is_first_turn else RIICHI
        self.locks[seat] = Text("after riichi your hand cannot change")
        self.emit(Marked(seat, DECLARE_RIICHI.key, DECLARE_RIICHI.label))
        return (yield from self.discard(Discarded(seat, action.tiles[0], sideways=True)))

    def discard(self, discarded: Discarded) -> Flow[Turn]:
        if self.rules.kan_dora_on_ron:
            self.dora.turn_owed_indicator()
        if discarded.tile == self.seats[discarded.seat].drawn:
            discarded = replace(discarded, just_drawn=True)
        return (yield from super().discard(discarded))

    def after_discard(self, discarded: Discarded) -> None:
        status = self.statuses[discarded.seat]
        status.ippatsu = discarded.sideways
        if discarded.sideways or not status.riichi:
            status.passed_a_wait = False
            self.reconsider(discarded.seat)

    def after_claims(self, offer: Offer, legal: Mapping[Seat, Sequence[Action]], granted: Answers) -> None:
        if WIN in granted.values():
            return
        for seat in self.rules.seats_after(offer.source):
            if KIND[offer.tile] in self.waits(seat) and WIN in self.possible(seat, offer):
                self.statuses[seat].passed_a_wait = True
                self.tell_of_furiten(seat)
        if offer.origin is Origin.DISCARD:
            self.dora.turn_owed_indicator()
            if self.seats[offer.source].river[-1].sideways:
                self.emit(Deposited(offer.source, self.rules.deposit))
            abort_if_due(self.rules, self)
            self.abort_on_kans("after-discard")

    def call(self, seat: Seat, action: Action, offer: Offer) -> Turn:
        self.end_ippatsu()
        return super().call(seat, action, offer)

    def barred_after(self, call: Action, offer: Offer) -> set[Tile]:
        if self.rules.kuikae == "off":
            return swapped_kinds(call, offer)
        return {KIND[offer.tile]} if self.rules.kuikae == "other-end" else set()

    def end_ippatsu(self) -> None:
        for status in self.statuses:
            status.ippatsu = False

    # A kan

    def complete_kan(self, seat: Seat, kan: Meld) -> None:
        """The rest is left for `finish_kan`, which may have to ask a question."""
        self.end_ippatsu()
        self.kans.made.append((seat, kan))
        self.kans_running += 1
        self.kans.unfinished = True

    def finish_kan(self) -> Flow[None]:
        (seat, kan), rules = self.kans.made[-1], self.rules
        self.kans.unfinished = False
        if self.kans.is_fifth_that_aborts(seat):
            self.end(Draw.FIFTH_KAN.value)
        if self.kans.made_by(seat) == 4 and rules.fifth_kan_after_solo_four == "four-kans-win":
            self.declare_wins([seat], None)
        if len(self.kans) == 4 and self.kans.made_by(seat) < 4:
            self.kans.will_abort = yield from self.fourth_kan_aborts(seat)
        self.abort_on_kans("after-kan")

        self.wall.extend_dead(self.kans.live_tiles_lost(len(self.kans) - 1))
        self.dora.turn_owed_indicator()
        self.dora.indicator_owed = True
        if kan.concealed or rules.kan_dora_timing == "immediate":
            self.dora.turn_owed_indicator()
        self.take(seat, self.wall.replacement(seat))

        if (
            self.kans.will_abort
            and rules.four_kan_abort_timing == "after-replacement"
            and WIN in self.legal(seat)
        ):
            question = Text("The replacement completes your hand. Win, or the hand is aborted.")
            if (yield from self.ask(seat, [WIN, ABORT_ON_KANS], question)) == WIN:
                self.declare_wins([seat], None)
        self.abort_on_kans("after-replacement")

    def fourth_kan_aborts(self, seat: Seat) -> Flow[bool]:
        if self.rules.four_kan_abort != "declarer-chooses":
            return self.rules.abortive_draws and self.rules.four_kan_abort == "on"
        question = Text("Yours is the fourth kan. Play on, or abort the hand?")
        answers = yield from self.ask_together(
            {seat: (PLAY_ON, ABORT_ON_KANS)}, Text("The fourth kan"), question
        )
        return answers[seat] == ABORT_ON_KANS

    def abort_on_kans(self, moment: str) -> None:
        if self.kans.will_abort and self.rules.four_kan_abort_timing == moment:
            self.end(Draw.FOUR_KANS.value)

    # What a seat is told of its own hand

    def reconsider(self, seat: Seat) -> None:
        """Tells the owner of a changed hand what stands in the way of its waits."""
        self.tell_of_furiten(seat)
        self.tell(seat, "no-yaku", self.yaku_advice(seat))

    def yaku_advice(self, seat: Seat) -> Text | None:
        rules, honba = self.rules, self.position.streak
        if rules.bare_riichi_risks_foul and is_bare_riichi(rules, self.win_for(seat, None)):
            return Text("**Too few han** on every wait: under bare-riichi, that risks a foul.")
        if not (waits := self.waits(seat)):
            return None
        outcomes = {kind: plain_outcome(self, seat, kind, honba) for kind in waits}
        barred = {kind: why for kind, why in outcomes.items() if not isinstance(why, Score)}
        tiles = list(map(tile_name, barred))
        for why in barred.values():
            if why != NO_YAKU:
                return Text("**No win** on a discard of {tiles}: {why}.", tiles=tiles, why=why)
        if tiles and is_closed(self, seat) and rules.tsumo_alone and rules.han_needed(honba) == 1:
            return Text("**No yaku** on {tiles}: it takes riichi or a self-draw.", tiles=tiles)
        return Text("**No yaku** on {tiles}.", tiles=tiles) if tiles else None

    def tell_of_furiten(self, seat: Seat) -> None:
        why = self.furiten(seat)
        self.tell(seat, "furiten", why and Text("**Furiten:** {why}. Only a self-draw can win.", why=why))

    def tell(self, seat: Seat, key: str, words: Text | None) -> None:
        if self.seats[seat].secrets.get(key) != words:
            self.emit(Marked(seat, key, words, secret=True))

    # A win

    def declare_wins(self, seats: Sequence[Seat], offer: Offer | None) -> Turn:
        self.hear_winners(seats)
        self.claimed = offer
        raise Over

    def hear_winners(self, seats: Sequence[Seat]) -> None:
        if len(seats) == 3 and self.rules.aborts_on_three_rons:
            show_ready(self, seats)
            self.end(Draw.THREE_RONS.value)
        self.claimants = seats

    def pay_claimants(self) -> Flow[None]:
        suspects = [*self.claimants] if self.rules.bare_riichi in FOUL_TO_WIN else []
        if self.rules.bare_riichi in ("must-win", "foul"):
            suspects += [seat for seat in self.rules.seats if seat not in self.claimants]
        charge_bare_riichi(self.rules, self, suspects)
        self.dora.turn_indicators_for_win(self.claimed)
        ura = yield from self.take_ura(self.claimants)
        for seat in self.claimants:
            win = self.win_for(seat, self.claimed)
            self.pay_for(replace(win, words={**win.words, URA: ura[seat], **self.sticks_for(seat)}))

    def circumstances(self, seat: Seat, offer: Offer | None) -> dict[Word[Any], Any]:
        status, words = self.statuses[seat], super().circumstances(seat, offer)
        if offer and offer.origin is Origin.CONCEALED_KAN:
            words |= dict.fromkeys([ROBBED_KAN, AFTER_KAN, LAST_TILE, FIRST_TURN], False)
        has_drawn = not offer and self.seats[seat].drawn is not None
        return words | {
            RIICHI: status.riichi is RIICHI,
            DOUBLE_RIICHI: status.riichi is DOUBLE_RIICHI,
            IPPATSU: status.ippatsu,
            DORA: self.dora.indicator_tiles(),
            STICKS: self.full_view.deposits,
            PAO: None if self.rules.pao == "off" else self.liable_for(seat),
            KAN_PAO: self.kans.replacement_feeder(self.kans_running) if has_drawn else None,
        }

    def liable_for(self, seat: Seat) -> Seat | None:
        for honours in (DRAGONS, WINDS):
            sets = [meld for meld in self.seats[seat].melds if meld.kind in honours]
            if len(sets) == len(honours) and sets[-1].feeder is not None:
                return sets[-1].feeder
        return self.kans.fourth_feeder(seat)

    def sticks_for(self, seat: Seat) -> dict[Word[Any], Any]:
        """The honba and deposits that go to one of the claimants."""
        first, *later = self.claimants
        staked = [deposit.seat for deposit in self.happened(Deposited)]
        sharing = later if self.rules.multiple_ron_sticks == "each" else []
        if seat == first:
            unreturned = sum(each not in sharing for each in staked)
            return {STREAK: self.position.streak, STICKS: self.position.deposits + unreturned}
        if seat in sharing:
            return {STREAK: self.position.streak, STICKS: staked.count(seat)}
        return {STREAK: 0, STICKS: 0}

    # Ura, which are looked at only once a win is declared, so that they can sway nothing before it

    def take_ura(self, winners: Sequence[Seat]) -> Flow[dict[Seat, Tiles]]:
        """The ura indicators that count for each winner. Two decide together, so neither sees more."""
        taken: dict[Seat, Tiles] = dict.fromkeys(winners, ())
        deciding = [seat for seat in winners if self.statuses[seat].riichi]
        mode, stacks = self.rules.ura_refusal_mode, self.stacks_with_ura()
        lots = [stacks] if mode in ("unseen", "all-or-none") else [[number] for number in stacks]
        for lot in lots:
            if not (deciding and lot):
                break
            if not mode.startswith("unseen"):
                self.turn_ura(stacks if mode == "any" else lot)
            takers = (
                (yield from self.ask_for_ura(deciding, lot, stacks)) if self.rules.ura_refusal else deciding
            )
            for seat in takers:
                taken[seat] += self.turn_ura(lot)
            if mode not in ("each", "any"):
                deciding = takers
        return taken

    def stacks_with_ura(self) -> list[int]:
        if not self.rules.ura_dora or len(self.kans) > 4:
            return []
        return [n for n in range(self.indicators) if self.rules.kan_ura or n not in self.dora.kan_indicators]

    def ask_for_ura(self, seats: Sequence[Seat], lot: list[int], stacks: list[int]) -> Flow[list[Seat]]:
        question = Text("Take the ura dora?")
        if lot != stacks:
            question = Text(
                "Take ura indicator {number} of {count}?", number=stacks.index(lot[0]) + 1, count=len(stacks)
            )
        legal = dict.fromkeys(seats, (TAKE_URA, REFUSE_URA))
        answers = yield from self.ask_together(
            legal, Text("The hand is won; the ura may be refused"), question
        )
        return [seat for seat in seats if answers[seat] == TAKE_URA]

    def turn_ura(self, stacks: Sequence[int]) -> Tiles:
        for number in stacks:
            if number not in self.ura_turned:
                self.ura_turned.append(number)
                self.emit(Turned(URA_LABEL, self.wall.ura_tile(number)))
        return tuple(map(self.wall.ura_tile, stacks))

    # Any other ending

    def run_out(self) -> NoReturn:
        raise Over

    def exhaust(self) -> Flow[None]:
        if self.rules.bare_riichi in ("must-win", "foul-on-draw", "foul"):
            charge_bare_riichi(self.rules, self, self.rules.seats)
        self.ready = yield from declare_ready(self.rules, self)
        pay_for_draw(self.rules, self, self.ready, nagashi_earners(self) if self.rules.nagashi_mangan else [])

    def end(self, reason: Text) -> NoReturn:
        """Every ending but a win is a `Draw`."""
        self.drawn_by = Draw(reason)
        super().end(reason)

    @property
    def aborted(self) -> bool:
        return self.drawn_by not in (None, Draw.EXHAUSTIVE, Draw.NAGASHI)

    def dealer_stays(self) -> bool:
        return self.aborted or EAST in self.ready or EAST in self.winners

    # With real tiles

    def recorded_words(self, seat: Seat) -> dict[Word[Any], Any]:
        return self.sticks_for(seat) | {NAGASHI: False}  # it is entered as a draw

    def record_winners(self, seats: Sequence[Seat]) -> None:
        self.refuse_after_four_riichi()
        self.hear_winners(seats)

    def record_deposit(self, seat: Seat) -> None:
        if why := self.riichi_objection(seat):
            raise Refusal(why)
        super().record_deposit(seat)

    @property
    def draw_bonus(self) -> Text | None:
        return NAGASHI_MANGAN if self.rules.nagashi_mangan else None

    def record_draw(self, ready: Sequence[Seat], earners: Sequence[Seat]) -> None:
        self.refuse_after_four_riichi()
        self.ready = ready
        pay_for_draw(self.rules, self, ready, earners)

    @property
    def aborts(self) -> Mapping[str, Text]:
        return played_aborts(self.rules)

    def record_abort(self, reason: str) -> None:
        if Draw[reason] is not Draw.FOUR_RIICHI:
            self.refuse_after_four_riichi()
        elif not four_riichi(self.rules, self):
            raise Refusal(Text("enter all four deposits first"))
        self.end(Draw[reason].value)

    def refuse_after_four_riichi(self) -> None:
        if four_riichi(self.rules, self):
            raise Refusal(Text("four riichi abort the hand; if the last was won on, it paid no deposit"))

    def record_false_win(self, seat: Seat, reason: str) -> None:
        if self.rules.false_win == "after-uma":
            self.fined = seat
            deal_again(self)
        end_in_foul(self.rules, self, [seat])
