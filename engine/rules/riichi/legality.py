"""What riichi forbids and adds: furiten, kuikae, the locked hand, and the two declarations."""

from typing import Any

from engine.notation import Word
from engine.play.actions import CHI, DISCARD, KAN, PON, WIN, Action, Offer, Origin, Verb
from engine.rules.riichi.dora import TAKE_URA
from engine.rules.riichi.draws import SHOW_READY
from engine.rules.riichi.kans import PLAY_ON, Kans, is_open
from engine.rules.riichi.qualifying import BARE_RIICHI_FOUL
from engine.rules.riichi.words import DORA, DOUBLE_RIICHI, IPPATSU, KAN_PAO, PAO, RIICHI, STICKS
from engine.scoring.words import AFTER_KAN, FIRST_TURN, LAST_TILE, ROBBED_KAN
from engine.shapes import distance
from engine.text import Text
from engine.tiles import DRAGONS, KIND, ORPHANS, WINDS, Seat, Tile, count_kinds, suit_of, tile_name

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


class RiichiLegality(Kans):
    def furiten(self, seat: Seat) -> Text | None:
        status = self.statuses[seat]
        for discard in self.seats[seat].river:
            if KIND[discard.tile] in status.waits:
                return Text("you have discarded {tile}, which you wait on", tile=tile_name(discard.tile))
        if status.passed_a_wait and status.riichi:
            return Text("you let a winning tile pass after riichi")
        return (
            Text("you have let a winning tile pass since your last discard") if status.passed_a_wait else None
        )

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
        status = self.statuses[seat]
        if action.verb == DECLARE_RIICHI:
            return self.riichi_objection(seat)
        if action.verb == KAN and (why := self.kan_objection(seat, offer)):
            return why
        if action.verb == KAN and not offer and self.seats[seat].drawn is None and self.rules.kan_after_call:
            return None if self.wall.left else self.empty_wall_objection(action, offer)
        if action.verb == DISCARD and KIND[action.tiles[0]] in status.barred:
            return Text("you cannot discard a tile that would make the set you just called (kuikae)")
        if offer and action.verb in (CHI, PON):
            if self.kans_will_abort:
                return Text("after the fourth kan, the discard can be claimed only to win")
            left = {kind for kind, count in enumerate(self.counts_without(seat, action.tiles)) if count}
            if left <= self.swapped_kinds(action, offer):
                return Text("that call would leave you nothing that you may discard (kuikae)")
        why = super().objection(seat, action, offer)
        return None if why is BARE_RIICHI_FOUL else why  # it can be declared, and is then charged

    def swapped_kinds(self, call: Action, offer: Offer) -> set[Tile]:
        """Of the kinds that would have made a set with the same two tiles, those that kuikae bars."""
        if self.rules.kuikae == "on":
            return set()
        low, high = sorted(KIND[tile] for tile in call.tiles)
        ends = {kind for kind in (low - 1, high + 1) if kind >= 0 and suit_of(kind) == suit_of(low)}
        return ends if high == low + 1 and self.rules.kuikae == "off" else {KIND[offer.tile]}

    def riichi_objection(self, seat: Seat) -> Text | None:
        if self.statuses[seat].riichi:
            return Text("you have already declared riichi")
        if not self.is_closed(seat):
            return Text("riichi needs a closed hand")
        if self.rules.busting and self.seats[seat].score < self.rules.deposit:
            return Text("riichi needs {points} points for its deposit", points=self.rules.deposit)
        if self.rules.riichi_without_draw:
            return None if self.wall.left else Text("riichi needs a tile left in the wall")
        return Text("riichi needs four tiles left to draw") if self.wall.left < 4 else None

    def locked_hand_may_kan(self, seat: Seat, kan: Action, offer: Offer | None) -> bool:
        return len(kan.tiles) == 4 and super().locked_hand_may_kan(seat, kan, offer)

    def win_objection(self, seat: Seat, offer: Offer | None) -> Text | None:
        if offer and (why := self.furiten(seat)):
            return Text("furiten: {why}", why=why)
        return super().win_objection(seat, offer)

    def fallback(self, seat: Seat, legal: list[Action], offer: Offer | None) -> Action:
        for usual in (TAKE_URA, PLAY_ON, SHOW_READY):
            if usual in legal:
                return usual
        is_foul = WIN in legal and self.win_objection(seat, offer)
        return super().fallback(seat, [move for move in legal if not (is_foul and move == WIN)], offer)

    def circumstances(self, seat: Seat, offer: Offer | None) -> dict[Word[Any], Any]:
        status, words = self.statuses[seat], super().circumstances(seat, offer)
        if offer and offer.origin is Origin.CONCEALED_KAN:
            words |= dict.fromkeys([ROBBED_KAN, AFTER_KAN, LAST_TILE, FIRST_TURN], False)
        return words | {
            RIICHI: status.riichi is RIICHI,
            DOUBLE_RIICHI: status.riichi is DOUBLE_RIICHI,
            IPPATSU: status.ippatsu,
            DORA: self.indicator_tiles(),
            STICKS: self.full_view.deposits,
            PAO: None if self.rules.pao == "off" else self.liable_for(seat),
            KAN_PAO: None if offer else self.kan_feeder(seat),
        }

    def liable_for(self, seat: Seat) -> Seat | None:
        for honours in (DRAGONS, WINDS):
            sets = [meld for meld in self.seats[seat].melds if meld.kind in honours]
            if len(sets) == len(honours) and sets[-1].feeder is not None:
                return sets[-1].feeder
        kans = [kan for maker, kan in self.kans if maker == seat]
        is_fed = self.rules.pao == "four-kans-too" and len(kans) == 4 and is_open(kans[-1])
        return kans[-1].feeder if is_fed else None
