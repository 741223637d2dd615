"""Shanxi koudian (扣点点): each seat's void suit is a secret, pledged with a face-down tile."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from math import prod

from engine.options import Switch
from engine.play.actions import DISCARD, KAN, Action, Flow, Offer, Verb
from engine.play.deal import Deal
from engine.play.events import PutAside, Won
from engine.rules import suited_examples as suited
from engine.rules.void_suit import (
    VOID,
    VOID_CHOICES,
    VOID_LABELS,
    WITH_KANS,
    VoidSuitHand,
    VoidSuitRules,
    given_after_kan,
    of_suit,
)
from engine.scoring import (
    Line,
    Pattern,
    Reading,
    Score,
    Scorer,
    Stated,
    Win,
    added_up,
    conditions,
    find_lines,
    in_points,
    keep_lines,
    means,
)
from engine.scoring.naming import Naming
from engine.scoring.words import COMMON_WORDS
from engine.text import Refusal, Text
from engine.tiles import EAST, SOUTH, Meld, Seat, in_order, suit_of, tile_name

# Patterns


@means("Every win")
def any_win(hand: Reading) -> bool:
    return True


@means("Four sets and a pair, with at least one run")
def has_run(hand: Reading) -> bool:
    return bool(hand.runs)


ADDED = (
    Pattern("扣点", Text("Face-down tile"), 1, any_win),
    Pattern("杠上开花", Text("Kan replacement"), 1, conditions.kan_replacement),
    Pattern("海底捞月", Text("Last draw"), 1, conditions.last_draw),
)
MULTIPLIED = (
    Pattern("平胡", Text("Plain hand"), 1, has_run),
    Pattern("碰碰胡", Text("All triplets"), 1, conditions.all_triplets),
    Pattern("七对", Text("Seven pairs"), 2, conditions.seven_pairs),
    Pattern("清一色", Text("Full flush"), 2, conditions.full_flush),
    Pattern("自摸", Text("Self-draw"), 2, conditions.self_draw),
    Pattern("抢杠", Text("Robbing a kan"), 2, conditions.robbed_kan, replaces="杠上炮"),
    Pattern("杠上炮", Text("Discard after a kan"), 2, given_after_kan),
)
ADDED_KEYS = {pattern.key for pattern in ADDED}


def factors(lines: Sequence[Line]) -> list[int]:
    """The base point with all that is added to it, and then each multiplier."""
    base = 1 + sum(line.worth for line in lines if line.key in ADDED_KEYS)
    return [base, *(line.worth for line in lines if line.key not in ADDED_KEYS)]


# Names and examples

NAMING = Naming(
    by_words="扣点 杠上开花 海底捞月 自摸 抢杠 杠上炮",
    drawn="杠上开花 海底捞月",
    given="抢杠 杠上炮",
    rivals=("平胡 碰碰胡 七对",),
)

NICKNAMES = {"扣点": "kou dian", "平胡": "ping hu"}

SUMMARY = (
    Text("There are only the three suits, and no chi. You may pon or kan anyone's discard."),
    Text("Lay a tile of your shortest suit face down. That is your void suit, and it stays secret."),
    Text("Discard your void tiles first, and any that you draw. They make no pon, kan or win."),
    Text("A plain win is 2 points. Seven pairs, one suit and a self-draw each double it."),
    Text("The discarder pays; on a self-draw all three do. The winner deals next."),
    Text("Each of the others pays 1 for a kan at once, or 2 if it is concealed."),
)

EXAMPLES = {
    "扣点": suited.PLAIN,
    "杠上开花": f"{suited.WITH_KAN} self-draw after-kong",
    "海底捞月": f"{suited.PLAIN} self-draw last-tile",
    "平胡": suited.PLAIN,
    "碰碰胡": suited.ALL_TRIPLETS,
    "七对": suited.SEVEN_PAIRS,
    "清一色": suited.FULL_FLUSH,
    "自摸": f"{suited.PLAIN} self-draw",
    "抢杠": f"{suited.PLAIN} robbed-kong",
    "杠上炮": f"{suited.PLAIN} after-kong",
}

# Play

LAY = Verb(
    "lay",
    Text("Lay face down"),
    Text("You cannot win with this tile's suit, so lay an edge tile of your shortest."),
)


def kan_shares(rules: Scorer, seat: Seat, kan: Meld) -> dict[Seat, int]:
    return dict.fromkeys(rules.seats_after(seat), 2 if kan.concealed else 1)


class KoudianHand(VoidSuitHand):
    rules: "ShanxiKoudian"
    hides_forced_moves = True

    def __init__(self, rules: "ShanxiKoudian", deal: Deal) -> None:
        super().__init__(rules, deal)
        self.several_winners = rules.multiple_winners

    def before_play(self) -> Flow[None]:
        answers = yield from self.ask_together(
            {seat: self.void_choices(seat) for seat in self.rules.seats},
            Text("Everyone is laying a tile face down"),
            Text("Lay a tile face down. Its suit is your secret void suit, which you cannot win with."),
        )
        for seat in self.rules.seats:
            if laid := answers[seat].tiles:
                self.emit(PutAside(seat, laid[0], face_down=True))
                self.draw(seat)
            self.set_void(seat, suit_of(laid[0]) if laid else VOID_CHOICES.index(answers[seat]), secret=True)

    def void_choices(self, seat: Seat) -> list[Action]:
        held = in_order(self.seats[seat].standing)
        lengths = [len(of_suit(held, suit)) for suit in range(3)]
        fewest = min(filter(None, lengths))
        tiles = [tile for tile in held if self.rules.free_void or lengths[suit_of(tile)] == fewest]
        absent = [VOID_CHOICES[suit] for suit in range(3) if self.rules.absent_void and not lengths[suit]]
        return [*(Action(LAY, (tile,)) for tile in dict.fromkeys(tiles)), *absent]

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        mine = self.seats[seat]
        # The dealer's refill belongs to the deal: that first turn has no draw.
        has_drawn = not offer and (seat != EAST or mine.river or mine.melds)
        must_go = has_drawn and mine.drawn in self.void_tiles(seat)
        if must_go and action.verb in (DISCARD, KAN) and action.tiles != (mine.drawn,):
            return Text("you drew a tile of your void suit, and must discard it")
        return super().objection(seat, action, offer)

    def owed_for_kan(self, seat: Seat, kan: Meld) -> dict[Seat, int]:
        return kan_shares(self.rules, seat, kan)

    def settle(self) -> None:
        for seat, suit in self.voids.items():
            void, laid = VOID_LABELS[suit], self.seats[seat].aside
            self.set_void(seat, suit)
            self.show(seat, Text("{void}, laid {tile}", void=void, tile=tile_name(laid[0])) if laid else void)

    def next_dealer(self) -> Seat:
        wins = [won.win for won in self.happened(Won)]  # a scorepad has them in any order
        nearest = min(wins, key=lambda win: (win.seat - (win.source or 0)) % len(self.seats), default=None)
        return nearest.seat if nearest else SOUTH


# The rule set


class ShanxiKoudian(VoidSuitRules):
    id = "shanxi-koudian"
    name = Text("Shanxi koudian")
    example = "114477p2255889s +9s void=m self-draw"
    goal = Text("Make four sets and a pair, or seven pairs, without the suit of your face-down tile.")
    words = (*COMMON_WORDS, VOID, WITH_KANS)
    declared_patterns = (*ADDED, *MULTIPLIED)
    nicknames = NICKNAMES
    naming = NAMING
    summary = SUMMARY
    examples = EXAMPLES
    declarations = (LAY, *(choice.verb for choice in VOID_CHOICES))
    hand_type = KoudianHand

    multiple_winners = Switch(Text("Everyone who claims a tile wins, and the nearest deals next."), False)
    all_triplets_double = Switch(Text("All triplets (碰碰胡) doubles the hand."), False)
    free_void = Switch(Text("Any suit that you hold may be your void, and not only the shortest."), False)
    absent_void = Switch(Text("A suit that you were not dealt may be your void, with no tile laid."), False)

    @cached_property
    def patterns(self) -> Sequence[Pattern]:
        return self.amended({}, worth={"碰碰胡": 2 if self.all_triplets_double else 1})

    def worth_in_words(self, pattern: Pattern) -> Text:
        if pattern.key in ADDED_KEYS:
            return Text("+{worth}", worth=pattern.worth)
        return Text("×{worth}", worth=pattern.worth)

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score:
        lines, reading = max(
            ((find_lines(self.patterns, reading)[0], reading) for reading in found),
            key=lambda scored: (prod(factors(scored[0])), len(scored[1].triplets)),
        )
        return self.score_lines(win, lines, reading)

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        least = prod(factors(keep_lines(NAMING.met(self.patterns, win, stated))[0]))
        if value < least:
            raise Refusal(Text("such a win is worth {least} points or more", least=least))
        return self._price(win, value)

    def score_lines(self, win: Win, lines: Sequence[Line], reading: Reading | None = None) -> Score:
        base, *multipliers = factors(lines)
        value = base * prod(multipliers)
        working = Text("(1 + {added}) × {times} = {value}", added=base - 1, times=value // base, value=value)
        return replace(self._price(win, value), lines=lines, reading=reading, notes=[working])

    def _price(self, win: Win, value: int) -> Score:
        shares = [dict.fromkeys(self.seats_after(win.seat) if win.source is None else [win.source], value)]
        shares += [kan_shares(self, win.seat, meld) for meld in win.melds if meld.is_kan and win[WITH_KANS]]
        payments = added_up(self.paid_to(win.seat, owed) for owed in shares)
        return Score(value, in_points(value), [], payments)
