"""Singaporean mahjong (新加坡麻将): animals, a low limit, and payments in the middle of a hand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from engine.notation import Words, flag, seat_word, tiles_word
from engine.options import Choice, Number, Switch
from engine.play.actions import PON, Action, Flow, Offer, Origin
from engine.play.deal import Deal
from engine.play.events import Discarded, Paid
from engine.play.hand import Turn
from engine.play.view import View
from engine.rules.cantonese import DOUBLE_KAN, impossible_words, plans
from engine.rules.flower_wins import (
    AFTER_FLOWER,
    ALL_EIGHT,
    FLOWER_WIN,
    SEVEN_ROB_ONE,
    FlowerWinHand,
    FlowerWinRules,
    in_tai,
    too_few,
)
from engine.rules.singaporean.guide import NAMING, NICKNAMES, OWN_EXAMPLES, SUMMARY
from engine.scoring import Condition, Line, Pattern, Reading, Score, Stated, Win, conditions, means, sum_of
from engine.scoring.conditions.examples import examples_for
from engine.scoring.conditions.flowers import SERIES, count_own_flowers, full_series
from engine.scoring.conditions.waiting import had_one_wait
from engine.scoring.words import AFTER_KAN, COMMON_WORDS, ROBBED_KAN
from engine.shapes import ALL_RUNS, STANDARD, THIRTEEN_ORPHANS
from engine.strategy.plan import Plan
from engine.text import Text
from engine.tiles import (
    ANIMALS,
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

# Notation and patterns

DEALT = replace(tiles_word("dealt", Text("The flowers and animals that came with the deal.")), example="12a")
LIABLE = seat_word("liable", Text("Who pays for all (包). It is taken on trust."))
LATE_FRESH = flag(
    "late-fresh", Text("No copy of the discard was thrown before, with five or fewer tiles left.")
)


def count_animals(aside: Tiles) -> int:
    return sum(tile in ANIMALS for tile in aside)


def bonus_tai(aside: Tiles, seat: Seat) -> int:
    animals = count_animals(aside)
    return animals + (animals == 4) + count_own_flowers(aside, seat) + full_series(aside)


def valued_honours(seat: Seat, round_wind: Seat) -> list[Tile]:
    """A wind that is both the seat's and the round's is listed twice."""
    return [*DRAGONS, WINDS[seat], WINDS[round_wind]]


@means("Each animal, whatever the seat; all four make 5")
def animals(hand: Reading) -> int:
    return count_animals(hand.win.flowers)


def _plain_runs(hand: Reading) -> bool:
    win = hand.win
    if len(hand.runs) < 4 or len(win.melds) == 4 or hand.pair in valued_honours(win.seat, win.round):
        return False
    return win.self_draw or not had_one_wait(win, [ALL_RUNS])


@means("Four runs, not all called; a pair worth no tai; two waits or a self-draw; no flower or animal")
def ping_hu(hand: Reading) -> bool:
    return not hand.win.flowers and _plain_runs(hand)


@means("All runs (平胡), but with a flower or an animal")
def lesser_ping_hu(hand: Reading) -> bool:
    return bool(hand.win.flowers) and _plain_runs(hand)


# Shared conditions lend their names to other games, where 门清 and 杠上 mean something wider.
concealed_self_draw = Condition(conditions.closed_self_draw.test, Text("Self-drawn with no call"))
kan_replacement = Condition(conditions.kan_replacement.test, Text("Self-draw of the replacement for a kan"))


@means("Self-draw of the replacement for a flower or an animal")
def flower_replacement(hand: Reading) -> bool:
    return hand.win[AFTER_FLOWER]


@means("Self-draw of the last tile, unless it is a replacement")
def last_draw(hand: Reading) -> bool:
    return bool(conditions.last_wall_draw.test(hand)) and not hand.win[AFTER_FLOWER]


@means("Only the 2, 3, 4, 6 and 8 of bamboo, with some green dragons")
def all_green(hand: Reading) -> bool:
    return hand.has_honours and bool(conditions.all_green.test(hand))


@means("Four concealed triplets or kans, self-drawn")
def hidden_treasure(hand: Reading) -> bool:
    return len(hand.concealed_triplets) == 4 and hand.win.self_draw


@means("Self-draw of the replacement for a second kan in one turn")
def kan_on_kan(hand: Reading) -> bool:
    return hand.win[DOUBLE_KAN]


@means("Another seat wins on the dealer's first discard or its own first draw, before any call")
def earthly_hand(hand: Reading) -> bool:
    return bool(conditions.first_discard_win.test(hand) or conditions.first_draw_win.test(hand))


@means("Won on any later discard before the winner's first draw, and before any call")
def human_hand(hand: Reading) -> bool:
    is_later = hand.win.source not in (None, EAST) and not (hand.win[ROBBED_KAN] or hand.win.melds)
    return is_later and bool(conditions.first_turn_win.test(hand))


def _limit(key: str, name: Text, condition: Condition) -> Pattern:
    return Pattern(key, name, 5, condition, limit=True)


CHICKEN = Pattern("鸡胡", Text("Chicken hand"), 0, conditions.no_other_pattern)
PATTERNS = (
    CHICKEN,
    Pattern("动物", Text("Animal"), 1, animals),
    Pattern("正花", Text("Own flower"), 1, conditions.own_flowers),
    Pattern("一台花", Text("Flower series"), 1, conditions.flower_series),
    Pattern("三元牌", Text("Dragon triplet"), 1, conditions.dragon_triplets),
    Pattern("门风", Text("Seat wind"), 1, conditions.seat_wind),
    Pattern("圈风", Text("Round wind"), 1, conditions.round_wind),
    Pattern("门清", Text("Concealed self-draw"), 1, concealed_self_draw),
    Pattern("花上", Text("Flower replacement"), 1, flower_replacement),
    Pattern("杠上", Text("Kan replacement"), 1, kan_replacement),
    Pattern("抢杠", Text("Robbing a kan"), 1, conditions.robbed_kan),
    Pattern("海底捞月", Text("Last draw"), 1, last_draw),
    Pattern("臭平胡", Text("Lesser all runs"), 1, lesser_ping_hu),
    Pattern("对对胡", Text("All triplets"), 2, conditions.all_triplets),
    Pattern("混一色", Text("Half flush"), 2, conditions.half_flush),
    Pattern("混幺九", Text("Terminals and honours"), 2, conditions.all_orphans),
    Pattern("小四喜", Text("Small winds"), 2, conditions.small_winds),
    Pattern("小三元", Text("Small dragons"), 3, conditions.small_dragons, replaces="三元牌"),
    Pattern("平胡", Text("All runs"), 4, ping_hu),
    Pattern("清一色", Text("Full flush"), 4, conditions.full_flush),
    Pattern("绿一色", Text("All green"), 4, all_green, replaces="混一色"),
    _limit("大三元", Text("Big dragons"), conditions.big_dragons),
    _limit("大四喜", Text("Big winds"), conditions.big_winds),
    _limit("字一色", Text("All honours"), conditions.all_honours),
    _limit("清幺九", Text("All terminals"), conditions.all_terminals),
    _limit("坎坎胡", Text("Hidden treasure"), hidden_treasure),
    _limit("十八罗汉", Text("Four kans"), conditions.four_kans),
    _limit("杠上杠", Text("Kan on kan"), kan_on_kan),
    _limit("九莲宝灯", Text("Nine gates"), conditions.nine_gates),
    _limit("十三幺", Text("Thirteen wonders"), conditions.thirteen_orphans),
    _limit("天胡", Text("Heavenly hand"), conditions.dealt_win),
    _limit("地胡", Text("Earthly hand"), earthly_hand),
    _limit("人胡", Text("Human hand"), human_hand),
    _limit("八仙过海", Text("Eight flowers"), ALL_EIGHT),
    _limit("七抢一", Text("Seven rob one"), SEVEN_ROB_ONE),
)


# What is paid at once


class Earning(NamedTuple):
    reason: Text
    tiles: Sequence[Tile]  # that earn it, once all are set aside
    each: int  # what each other seat pays


def earnings(aside: Sequence[Tile], dealt: Sequence[Tile], seat: Seat) -> list[Earning]:
    pairs = [
        (Text("Cat bites rat"), ANIMALS[:2]),
        (Text("Rooster bites centipede"), ANIMALS[2:]),
        (Text("Both own flowers"), [series[seat] for series in SERIES]),
    ]
    possible = [
        *(Earning(reason, pair, 4 if set(pair) <= set(dealt) else 2) for reason, pair in pairs),
        *(Earning(Text("Flower series"), series, 4) for series in SERIES),
        Earning(Text("All four animals"), ANIMALS, 4),
    ]
    return [earning for earning in possible if set(earning.tiles) <= set(aside)]


def kan_price(kan: Meld) -> int:
    """For each other seat."""
    return 4 if kan.concealed else 2


# Play: payments made at once, same-turn bans, and paying for all (包)

FRESH_WINS_FROM, FRESH_KANS_FROM = 5, 7  # tiles left to draw


class Liability(NamedTuple):
    feeder: Seat
    needs_flush: bool  # it holds only if the winning hand is all of one suit, or all honours


class SingaporeanHand(FlowerWinHand):
    rules: "Singaporean"
    dead_tiles = 15
    bans_passed_wins = True
    bans_passed_pons = True
    robs_earlier_flower = False
    liable_word = LIABLE

    def __init__(self, rules: "Singaporean", deal: Deal) -> None:
        super().__init__(rules, deal)
        self.is_dealing = True
        self.dealt: list[list[Tile]] = [[] for _ in rules.seats]  # the bonus tiles that came with the deal
        self.thrown: list[set[Tile]] = [set() for _ in rules.seats]  # since the seat last drew
        self.liabilities: list[list[Liability]] = [[] for _ in rules.seats]  # earliest first
        self.draw_keeps_deal = rules.draw_dealer != "passes"

    def before_play(self) -> Flow[None]:
        self.is_dealing = False
        return super().before_play()

    def may_rob_concealed_kan(self, seat: Seat, offer: Offer) -> bool:
        return THIRTEEN_ORPHANS.is_made(count_kinds([*self.seats[seat].standing, offer.tile]))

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
        self.draw_keeps_deal = self.rules.draw_dealer == "stays"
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
        self.draw_keeps_deal = False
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
    examples = examples_for(PATTERNS, OWN_EXAMPLES)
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
        return self.amended(is_played, worth={each.key: self.limit for each in PATTERNS if each.limit})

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
        if impossible := impossible_words(win, LIABLE):
            return impossible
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
