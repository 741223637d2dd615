"""Singaporean mahjong (新加坡麻将): animals, a low limit, and payments in the middle of a hand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from engine.notation import Words
from engine.options import Choice, Number, Switch
from engine.play.actions import PON, Action, Flow, Offer, Origin
from engine.play.deal import Deal, Wall
from engine.play.events import Discarded, Paid
from engine.play.hand import Turn
from engine.play.view import View
from engine.rules.cantonese import plans
from engine.rules.flower_wins import AFTER_FLOWER, FLOWER_WIN, FlowerWinHand, FlowerWinRules, in_tai, too_few
from engine.rules.singaporean.guide import EXAMPLES, NAMING, NICKNAMES, SUMMARY
from engine.rules.singaporean.patterns import (
    CHICKEN,
    DEALT,
    DOUBLE_KAN,
    LATE_FRESH,
    LIABLE,
    PATTERNS,
    bonus_tai,
    earnings,
    kan_price,
    valued_honours,
)
from engine.scoring import Line, Pattern, Reading, Score, Stated, Win, sum_of
from engine.scoring.words import AFTER_KAN, COMMON_WORDS
from engine.shapes import STANDARD, THIRTEEN_ORPHANS
from engine.strategy.plan import Plan
from engine.text import Text
from engine.tiles import (
    BONUS_TILES,
    DRAGONS,
    EAST,
    SEAT_NAMES,
    WINDS,
    Meld,
    Seat,
    Tile,
    Tiles,
    count_kinds,
    in_order,
    suit_of,
    tile_name,
)

# Play: payments made at once, same-turn bans, and paying for all (包)

FRESH_WINS_FROM, FRESH_KANS_FROM = 5, 7  # tiles left to draw


class Liability(NamedTuple):
    feeder: Seat
    needs_flush: bool  # it holds only if the winning hand is all of one suit, or all honours


class SingaporeanHand(FlowerWinHand):
    rules: "Singaporean"
    bans_passed_pons = True
    robs_earlier_flower = False
    liable_word = LIABLE

    def __init__(self, rules: "Singaporean", deal: Deal) -> None:
        super().__init__(rules, deal)
        self.is_dealing = True
        self.dealt: list[list[Tile]] = [[] for _ in rules.seats]  # the bonus tiles that came with the deal
        self.thrown: list[set[Tile]] = [set() for _ in rules.seats]  # since the seat last drew
        self.liabilities: list[list[Liability]] = [[] for _ in rules.seats]  # earliest first
        self.had_kan = False

    def build_wall(self, tiles: Tiles) -> Wall:
        return Wall(tiles, dead=15)

    def before_play(self) -> Flow[None]:
        self.is_dealing = False
        return super().before_play()

    def may_rob_concealed_kan(self, seat: Seat, offer: Offer) -> bool:
        return THIRTEEN_ORPHANS.is_made(count_kinds([*self.seats[seat].standing, offer.tile]))

    def dealer_stays(self) -> bool:
        if self.winners:
            return EAST in self.winners
        return {"stays": True, "passes": False, "unless-kong": not self.had_kan}[self.rules.draw_dealer]

    # Paid at once

    def after_flower(self, seat: Seat) -> Flow[None]:
        aside = self.seats[seat].flowers
        if self.is_dealing:
            self.dealt[seat].append(aside[-1])
        for reason, tiles, each in earnings(aside, self.dealt[seat], seat):
            if aside[-1] in tiles:
                self.pay_at_once(seat, each, reason)
        return super().after_flower(seat)

    def complete_kan(self, seat: Seat, kan: Meld) -> None:
        self.had_kan = True
        is_fresh = self.rules.bao_fresh and self.wall.left <= FRESH_KANS_FROM and self.is_fresh(kan.kind)
        feeder_pays = kan.added is None and (self.rules.payment == "full" or is_fresh)
        self.pay_at_once(seat, kan_price(kan), Text("Kan"), kan.feeder if feeder_pays else None)
        super().complete_kan(seat, kan)

    def pay_at_once(self, seat: Seat, each: int, reason: Text, sole_payer: Seat | None = None) -> None:
        others = self.rules.seats_after(seat)
        owed = dict.fromkeys(others, each) if sole_payer is None else {sole_payer: each * len(others)}
        if self.rules.instant:
            self.emit(Paid(self.rules.paid_to(seat, owed), reason))

    # Until a seat draws again, it cannot claim what it has thrown or let go

    def take(self, seat: Seat, tile: Tile) -> None:
        self.thrown[seat].clear()
        super().take(seat, tile)

    def after_discard(self, discarded: Discarded) -> None:
        self.thrown[discarded.seat].add(discarded.tile)

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        if offer and action.verb == PON and offer.tile in self.thrown[seat]:
            return _just_thrown(offer.tile)
        return super().objection(seat, action, offer)

    def win_objection(self, win: Win) -> Text | None:
        if not win.self_draw and win.standing[-1] in self.thrown[win.seat]:
            return _just_thrown(win.standing[-1])
        return super().win_objection(win)

    def bars(self, passed: Win, win: Win) -> bool:
        return passed.tile == win.tile

    # Paying for all

    def call(self, seat: Seat, action: Action, offer: Offer) -> Turn:
        self.liabilities[seat] += self.incurred(seat, offer)
        return super().call(seat, action, offer)

    def incurred(self, seat: Seat, offer: Offer) -> Iterator[Liability]:
        """What the discarder is liable for, if the seat takes this tile."""
        rules, mine, kind = self.rules, self.seats[seat], offer.tile
        laid = [meld.kind for meld in mine.melds]
        if rules.bao_flush and sum(suit_of(each) == suit_of(kind) for each in laid) >= 3:
            yield Liability(offer.source, needs_flush=True)
        valued = valued_honours(seat, self.position.round)
        on_show = bonus_tai(tuple(mine.flowers), seat) + sum(map(valued.count, laid))
        lifts = mine.standing.count(kind) >= 2 and on_show < rules.limit <= on_show + valued.count(kind)
        families = [DRAGONS] * rules.bao_dragons + [WINDS] * rules.bao_winds
        is_last_honour = any(set(family) - set(laid) == {kind} for family in families)
        if is_last_honour or (rules.bao_limit and lifts):
            yield Liability(offer.source, needs_flush=False)

    def is_fresh(self, kind: Tile) -> bool:
        """Whether its latest discard is its first."""
        return sum(discard.tile == kind for each in self.seats for discard in each.river) == 1

    def lasting_circumstances(self, seat: Seat) -> Words:
        feeders = [each.feeder for each in self.liabilities[seat] if not each.needs_flush]
        return {DEALT: in_order(self.dealt[seat]), LIABLE: feeders[-1] if feeders else None}

    def circumstances(self, seat: Seat, offer: Offer | None) -> Words:
        mine, liabilities, is_late_fresh = self.seats[seat], list(self.liabilities[seat]), False
        if offer and offer.origin is Origin.DISCARD:
            liabilities += self.incurred(seat, offer)
            is_late_fresh = self.wall.left <= FRESH_WINS_FROM and self.is_fresh(offer.tile)
        kinds = [*mine.standing, *(meld.kind for meld in mine.melds), *([offer.tile] if offer else [])]
        is_flush = len(set(map(suit_of, kinds))) == 1
        feeders = [each.feeder for each in liabilities if is_flush or not each.needs_flush]
        return super().circumstances(seat, offer) | {
            DOUBLE_KAN: not offer and self.kans_running >= 2,
            LATE_FRESH: is_late_fresh,
            LIABLE: feeders[-1] if feeders else None,
        }

    # With real tiles

    @property
    def aborts(self) -> Mapping[str, Text]:
        return {"kan": Text("Drawn, after a kan")} if self.rules.draw_dealer == "unless-kong" else {}

    def record_abort(self, reason: str) -> None:
        self.had_kan = True
        super().record_abort(reason)


def _just_thrown(tile: Tile) -> Text:
    return Text("you have just discarded {tile} yourself", tile=tile_name(tile))


# The rule set


class Singaporean(FlowerWinRules):
    id = "singaporean"
    name = Text("Singaporean")
    example = "234m567p78s99s (111p) 12a +6s"
    shapes = STANDARD, THIRTEEN_ORPHANS
    bonus_tiles = BONUS_TILES
    flower_kinds: Sequence[Tile] = BONUS_TILES
    words = (*COMMON_WORDS, AFTER_FLOWER, DOUBLE_KAN, DEALT, LIABLE, LATE_FRESH, FLOWER_WIN)
    lasting_words = (DEALT, LIABLE)
    declared_patterns = PATTERNS
    nicknames = NICKNAMES
    naming = NAMING
    summary = SUMMARY
    examples = EXAMPLES
    hand_type = SingaporeanHand

    min_tai = Number(Text("The fewest tai that win."), 1, range(3))
    limit = Number(Text("The most tai that count."), 5, range(1, 14))
    payment = Choice(Text("On a discard: full, the shooter pays all; half, half."), "full", "half")
    instant = Switch(Text("Bites (咬), sets of flowers and kans are paid for at once."), True)
    concealed_hand = Switch(Text("门清: a tai for a self-draw with no calls."), True)
    human_hand = Switch(Text("人胡: winning on a discard before your first draw is a limit hand."), False)
    draw_dealer = Choice(
        Text("After a drawn hand the dealer stays unless anyone made a kan; or always, or never."),
        *("unless-kong", "stays", "passes"),
    )
    bao_dragons = Switch(Text("包三元: feeding the third dragon pays for all."), True)
    bao_winds = Switch(Text("包四喜: feeding the fourth wind pays for all."), True)
    bao_limit = Switch(Text("包满贯: feeding an honour that puts the limit on show pays for all."), True)
    bao_flush = Switch(
        Text("包清一色: feeding three sets of one suit pays for all, if a full flush wins."), True
    )
    bao_fresh = Switch(Text("包生: a fresh discard near the end pays for all of its win or kan."), True)

    def contradiction(self) -> Text | None:
        if self.min_tai > self.limit:
            return Text("the fewest tai cannot be above the limit of {limit}", limit=self.limit)
        return None

    @cached_property
    def patterns(self) -> Sequence[Pattern]:
        is_played = {"门清": self.concealed_hand, "人胡": self.human_hand}
        played = [pattern for pattern in PATTERNS if is_played.get(pattern.key, True)]
        return [replace(pattern, worth=self.limit) if pattern.limit else pattern for pattern in played]

    @property
    def goal(self) -> Text:
        return Text(
            "Make four sets and a pair worth {least} tai or more. Any animal, or your own flower, is one.",
            least=self.min_tai,
        )

    @property
    def named_values(self) -> Mapping[str, int]:
        return dict.fromkeys(("limit", "mangan"), self.limit)  # 满贯 is the limit here

    def plans(self, view: View) -> Sequence[Plan]:
        assert view.viewer is not None
        aside = tuple(view.seats[view.viewer].flowers)
        # Four runs are 4 tai only until a bonus tile is drawn, as one often is.
        return plans(self, self.min_tai - bonus_tai(aside, view.viewer), view, runs=1 if aside else 3)

    def impossibility(self, win: Win) -> Text | None:
        if win[LIABLE] == win.seat:
            return Text("liable names the winner's own seat")
        has_two_kans = not win.tiles or sum(meld.is_kan for meld in win.melds) >= 2
        if win[DOUBLE_KAN] and not (win.self_draw and win[AFTER_KAN] and has_two_kans):
            return Text("double-kong needs self-draw, after-kong and two kans in the hand")
        if win[AFTER_FLOWER] and win[AFTER_KAN]:
            return Text("only the last replacement counts, so give after-flower or after-kong")
        if not set(win[DEALT]) <= set(win.flowers):
            return Text("dealt lists only flowers and animals that are written with the hand")
        return super().impossibility(win)

    def score_lines(self, win: Win, lines: Sequence[Line], reading: Reading | None = None) -> Score | Text:
        # The table has one animal's worth, and all four earn a tai more.
        lines = [each._replace(worth=5) if (each.key, each.worth) == ("动物", 4) else each for each in lines]
        lines = [line for line in lines if line.worth]
        score = self._priced(win, sum_of(lines), as_drawn=any(line.key == "十三幺" for line in lines))
        lines = lines or [CHICKEN.line]
        return replace(score, lines=lines, reading=reading) if isinstance(score, Score) else score

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        return self._priced(win, value, as_drawn=False)

    def _priced(self, win: Win, total: int, as_drawn: bool) -> Score | Text:
        """`as_drawn` is for a hand that collects a self-draw's total however it is won."""
        if total < self.min_tai:
            return too_few(total, self.min_tai)
        shares = dict.fromkeys(self.seats_after(win.seat), 2)
        if win.source is not None and not as_drawn:
            shares = dict.fromkeys(shares, 1) | {win.source: 2}
        liable = win.source if win[LATE_FRESH] and self.bao_fresh and not win.self_draw else win[LIABLE]
        notes = [] if liable is None else [Text("{seat} is liable (包).", seat=SEAT_NAMES[liable])]
        shooter = win.source if self.payment == "full" or win[FLOWER_WIN] else None
        if (payer := shooter if liable is None else liable) is not None:
            shares = {payer: sum(shares.values())}
        if instant := self.instant_total(win):
            notes.append(
                Text("Bites, sets of flowers and kans earned {points} more, paid at once.", points=instant)
            )
        tai = min(total, self.limit)
        payments = self.paid_to(win.seat, {seat: share << tai for seat, share in shares.items()})
        return Score(tai, in_tai(tai, total), [], payments, notes=notes, instant=instant)

    def instant_total(self, win: Win) -> int:
        each = sum(earning.each for earning in earnings(win.flowers, win[DEALT], win.seat))
        each += sum(kan_price(meld) for meld in win.melds if meld.is_kan)
        return each * (self.seat_count - 1) if self.instant else 0
