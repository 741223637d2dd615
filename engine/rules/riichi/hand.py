"""Where riichi's flow differs from the common one. Its subjects are in dora, kans, draws and legality."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NoReturn

from engine.notation import Word
from engine.play.actions import WIN, Action, Answers, Flow, Offer, Origin
from engine.play.events import Deposited, Discarded, Marked
from engine.play.hand import Over, Turn
from engine.rules.riichi.draws import Draws
from engine.rules.riichi.legality import DECLARE_RIICHI, NINE_TERMINALS, RiichiLegality
from engine.rules.riichi.qualifying import FOUL_TO_WIN, NO_YAKU
from engine.rules.riichi.state import Draw
from engine.rules.riichi.words import DOUBLE_RIICHI, NAGASHI, PAO, RIICHI, STICKS, URA
from engine.rules.riichi.worth import NAGASHI_MANGAN
from engine.scoring import Score
from engine.scoring.words import STREAK
from engine.text import Refusal, Text
from engine.tiles import EAST, KIND, SEATS, Meld, Seat, seats_after, tile_name


class RiichiHand(RiichiLegality, Draws):
    liable_word = PAO
    claimants: Sequence[Seat] = ()  # those who have declared a win, and on what
    claimed: Offer | None = None

    def play(self) -> Flow[None]:
        yield from super().play()
        # Either ending can still call for decisions, so both come after the loop.
        with suppress(Over):
            if self.claimants:
                yield from self.pay_claimants()
            elif not self.drawn_by:
                yield from self.exhaust()

    def deal(self) -> Flow[None]:
        self.turn_opening_indicators()
        yield from super().deal()
        for seat in seats_after(EAST):
            self.reconsider(seat)

    # A turn

    def take_turn(self, turn: Turn) -> Flow[Turn]:
        if self.kan_unfinished:
            yield from self.finish_kan()
        self.change_dora()
        return (yield from super().take_turn(turn))

    def act(self, seat: Seat, action: Action) -> Flow[Turn]:
        if action == NINE_TERMINALS:
            self.show(seat, Text("Nine terminals"))
            self.end_drawn(Draw.NINE_TERMINALS)
        if action.verb != DECLARE_RIICHI:
            return (yield from super().act(seat, action))
        is_first_turn = not self.seats[seat].river and not self.call_made()
        self.statuses[seat].riichi = DOUBLE_RIICHI if is_first_turn else RIICHI
        self.locks[seat] = Text("after riichi your hand cannot change")
        self.emit(Marked(seat, DECLARE_RIICHI.key, DECLARE_RIICHI.label))
        return (yield from self.discard(Discarded(seat, action.tiles[0], sideways=True)))

    def discard(self, discarded: Discarded) -> Flow[Turn]:
        if self.rules.kan_dora_on_ron:
            self.turn_owed_indicator()
        return (yield from super().discard(discarded))

    def after_discard(self, discarded: Discarded) -> None:
        status = self.statuses[discarded.seat]
        status.barred, status.ippatsu = set(), discarded.sideways
        if discarded.sideways or not status.riichi:
            status.passed_a_wait = False
            self.reconsider(discarded.seat)

    def after_claims(self, offer: Offer, legal: Mapping[Seat, Sequence[Action]], granted: Answers) -> None:
        if WIN in granted.values():
            return
        for seat in seats_after(offer.source):
            if KIND[offer.tile] in self.statuses[seat].waits and WIN in self.possible(seat, offer):
                self.statuses[seat].passed_a_wait = True
                self.tell_of_furiten(seat)
        if offer.origin is Origin.DISCARD:
            self.turn_owed_indicator()
            if self.seats[offer.source].river[-1].sideways:
                self.emit(Deposited(offer.source, self.rules.deposit))
            self.abort_if_due()
            self.abort_on_kans("after-discard")

    def call(self, seat: Seat, action: Action, offer: Offer) -> Turn:
        self.end_ippatsu()
        if len(action.tiles) == 2:
            self.statuses[seat].barred = self.swapped_kinds(action, offer)
        return super().call(seat, action, offer)

    def complete_kan(self, seat: Seat, kan: Meld) -> None:
        self.end_ippatsu()
        self.statuses[seat].barred = set()
        super().complete_kan(seat, kan)

    def end_ippatsu(self) -> None:
        for status in self.statuses:
            status.ippatsu = False

    # What a seat is told of its own hand

    def reconsider(self, seat: Seat) -> None:
        """Works out a changed hand's waits, and tells its owner what stands in their way."""
        self.statuses[seat].waits = self.waits_without(seat)
        self.tell_of_furiten(seat)
        self.tell(seat, "no-yaku", self.yaku_advice(seat))

    def yaku_advice(self, seat: Seat) -> Text | None:
        rules, honba = self.rules, self.position.streak
        if rules.bare_riichi_risks_foul and self.has_bare_riichi(seat):
            return Text("**Too few han** on every wait: under bare-riichi, that risks a foul.")
        outcomes = {kind: self.plain_outcome(seat, kind, honba) for kind in self.statuses[seat].waits}
        barred = {kind: why for kind, why in outcomes.items() if not isinstance(why, Score)}
        tiles = list(map(tile_name, barred))
        for why in barred.values():
            if why != NO_YAKU:
                return Text("**No win** on a discard of {tiles}: {why}.", tiles=tiles, why=why)
        if tiles and self.is_closed(seat) and rules.tsumo_alone and rules.han_needed(honba) == 1:
            return Text("**No yaku** on {tiles}: it takes riichi or a self-draw.", tiles=tiles)
        return Text("**No yaku** on {tiles}.", tiles=tiles) if tiles else None

    def tell_of_furiten(self, seat: Seat) -> None:
        why = self.furiten(seat)
        self.tell(seat, "furiten", why and Text("**Furiten:** {why}. Only a self-draw can win.", why=why))

    def tell(self, seat: Seat, key: str, words: Text | None) -> None:
        if self.seats[seat].secrets.get(key) != words:
            self.emit(Marked(seat, key, words, secret=True))

    # The end

    def run_out(self) -> NoReturn:
        raise Over

    def declare_wins(self, seats: Sequence[Seat], offer: Offer | None) -> Turn:
        self.hear_winners(seats)
        self.claimed = offer
        raise Over

    def hear_winners(self, seats: Sequence[Seat]) -> None:
        if len(seats) == 3 and self.aborts_on_three_rons:
            self.show_ready(seats)
            self.end_drawn(Draw.THREE_RONS)
        self.claimants = seats

    def pay_claimants(self) -> Flow[None]:
        suspects = [*self.claimants] if self.rules.bare_riichi in FOUL_TO_WIN else []
        if self.rules.bare_riichi in ("must-win", "foul"):
            suspects += [seat for seat in SEATS if seat not in self.claimants]
        self.charge_bare_riichi(suspects)
        self.turn_indicators_for_win(self.claimed)
        ura = yield from self.take_ura(self.claimants)
        for seat in self.claimants:
            win = self.win_for(seat, self.claimed)
            self.pay_for(replace(win, words={**win.words, URA: ura[seat], **self.sticks_for(seat)}))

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
        self.pay_for_draw(ready, earners)

    @property
    def aborts(self) -> Mapping[str, Text]:
        rules = self.rules
        names = {
            Draw.NINE_TERMINALS: Text("Nine terminals"),
            Draw.FOUR_WINDS: Text("Four winds discarded"),
            Draw.FOUR_RIICHI: Text("Four riichi"),
            Draw.FOUR_KANS: Text("Four kans among several players"),
            Draw.FIFTH_KAN: Text("A fifth kan"),
            Draw.THREE_RONS: Text("Three winners"),
        }
        is_played = {
            Draw.FOUR_KANS: rules.four_kan_abort != "off",
            Draw.FIFTH_KAN: rules.fifth_kan_after_solo_four.startswith("abort"),
            Draw.THREE_RONS: self.aborts_on_three_rons,
        }
        played = [how for how in names if rules.abortive_draws and is_played.get(how, True)]
        return {how.name: names[how] for how in played}

    def record_abort(self, reason: str) -> None:
        if Draw[reason] is not Draw.FOUR_RIICHI:
            self.refuse_after_four_riichi()
        elif not self.four_riichi:
            raise Refusal(Text("enter all four deposits first"))
        self.end_drawn(Draw[reason])

    def refuse_after_four_riichi(self) -> None:
        if self.four_riichi:
            raise Refusal(Text("four riichi abort the hand; if the last was won on, it paid no deposit"))

    def record_false_win(self, seat: Seat, reason: str) -> None:
        if self.rules.fine:
            self.fined = seat
            self.deal_again()
        self.end_in_foul([seat])
