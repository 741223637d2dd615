"""Taiwanese mahjong (台灣十六張麻將): five sets and a pair, paid as a base and so much a tai."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from engine.notation import Words
from engine.options import Amount, Choice, Number, Option, Preset, Switch
from engine.play.actions import DISCARD, KAN, WIN, Action, Answers, Flow, Offer, Verb
from engine.play.deal import Deal
from engine.play.events import Discarded, Marked, Melded
from engine.play.hand import Turn
from engine.play.moves import swapped_kinds
from engine.play.view import View
from engine.rules.flower_wins import AFTER_FLOWER, FLOWER_WIN, FlowerWinHand, FlowerWinRules, in_tai, too_few
from engine.rules.taiwanese.guide import EXAMPLES, NAMING, NICKNAMES, SUMMARY
from engine.rules.taiwanese.patterns import (
    EIGHT_PAIRS,
    PATTERNS,
    PLAIN_WIN,
    READY,
    league_ping_hu,
    ping_hu,
    single_wait,
)
from engine.scoring import Pattern, Score, Stated, Win
from engine.scoring.conditions.flowers import count_own_flowers, full_series
from engine.scoring.words import COMMON_WORDS, STREAK
from engine.shapes import ALL_TRIPLETS, STANDARD, Shape, distance, is_complete
from engine.strategy.plan import Plan
from engine.strategy.tactics import Tactics
from engine.text import Text
from engine.tiles import DRAGONS, EAST, FLOWERS, HONOURS, WINDS, Seat, Tile, count_kinds, suit_kinds

# Play: a passed win (過水), limits on kans, and the early ready

DECLARE_READY = Verb("ready", Text("Declare ready"), Text("An early ready is 8 tai, but fixes your hand."))
EARLY_DISCARDS = 8
PASSED = Text("you let a win go (過水), and must first discard a tile that would not have won")


class TaiwaneseHand(FlowerWinHand):
    rules: "Taiwanese"
    dead_tiles = 16
    draw_keeps_deal = True
    replaces_flowers_in_rounds = False
    face_down_kans = True
    robs_earlier_flower = True

    def __init__(self, rules: "Taiwanese", deal: Deal) -> None:
        super().__init__(rules, deal)
        self.several_winners = rules.multiple_winners != "off"
        self.banned: set[Seat] = set()  # from winning, for having let a win go

    def grant(self, offer: Offer, answers: Answers) -> Answers:
        granted = super().grant(offer, answers)
        is_cut = len(granted) == 2 and self.rules.multiple_winners == "three-only"
        return dict(list(granted.items())[:1]) if is_cut else granted

    def barred_after(self, call: Action, offer: Offer) -> set[Tile]:
        return swapped_kinds(call, offer)

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        if action.verb == DECLARE_READY:
            return self.ready_objection(seat)
        if self.rules.kong_limits and action.verb == KAN and offer and seat == self.seat_after(offer.source):
            return Text("you cannot kan the discard of the player before you")
        if self.rules.kong_limits and action == WIN and not offer and self.kans_running:
            kan = self.happened(Melded)[-1].meld
            if kan.feeder is not None and kan.added is None:
                return Text("the replacement for a kan of a discard cannot win")
        return super().objection(seat, action, offer)

    def act(self, seat: Seat, action: Action) -> Flow[Turn]:
        if not is_complete(self.shapes, count_kinds(self.seats[seat].standing)):
            self.set_ban(seat, False)  # whatever it now gives up would not have won
        elif action != WIN and not self.objection(seat, WIN, None):
            self.set_ban(seat, True)
        if action.verb != DECLARE_READY:
            return (yield from super().act(seat, action))
        self.locks[seat] = Text("you have declared ready, so your hand cannot change")
        self.emit(Marked(seat, DECLARE_READY.key, Text("Early ready")))
        return (yield from self.discard(Discarded(seat, action.tiles[0], sideways=True)))

    # A passed win

    def after_claims(self, offer: Offer, legal: Mapping[Seat, Sequence[Action]], granted: Answers) -> None:
        for seat in () if WIN in granted.values() else legal:
            if WIN in legal[seat]:
                self.set_ban(seat, True)
            elif seat in granted and granted[seat].verb == KAN and WIN not in self.possible(seat, offer):
                self.set_ban(seat, False)

    def set_ban(self, seat: Seat, is_banned: bool) -> None:
        if self.rules.pass_win_ban != "off" and is_banned != (seat in self.banned):
            self.banned ^= {seat}
            words = Text("**Passed win:** {why}.", why=PASSED) if is_banned else None
            self.emit(Marked(seat, "passed-win", words, secret=True))

    def win_objection(self, win: Win) -> Text | None:
        is_banned = win.seat in self.banned and (self.rules.pass_win_ban == "on" or not win.self_draw)
        return PASSED if is_banned else super().win_objection(win)

    # An early ready

    def possible_on_turn(self, seat: Seat) -> list[Action]:
        moves = super().possible_on_turn(seat)
        if not self.rules.migi or distance(self.shapes, count_kinds(self.seats[seat].standing)) > 0:
            return moves
        ready = [move for move in moves if move.verb == DISCARD and self.waits_without(seat, move.tiles)]
        return [*moves, *(Action(DECLARE_READY, move.tiles) for move in ready)]

    def ready_objection(self, seat: Seat) -> Text | None:
        if self.call_made() or sum(len(each.river) for each in self.seats) >= EARLY_DISCARDS:
            return Text("an early ready comes in the table's first eight discards, before any call")
        return self.locks.get(seat)

    def circumstances(self, seat: Seat, offer: Offer | None) -> Words:
        return super().circumstances(seat, offer) | {READY: seat in self.locks}


class TaiwaneseTactics(Tactics):
    rules: "Taiwanese"

    @cached_property
    def promising(self) -> Mapping[Tile, float]:
        return dict(self.rules.valued(self.seat, self.view.position.round))

    def has_declared(self, seat: Seat) -> bool:
        return DECLARE_READY.key in self.view.seats[seat].marks


# The rule set


class Taiwanese(FlowerWinRules):
    id = "taiwanese"
    name = Text("Taiwanese")
    example = "234m111567p34578s99s +6s self-draw"
    hand_size = 16
    words = (*COMMON_WORDS, AFTER_FLOWER, READY, FLOWER_WIN)
    declared_patterns = PATTERNS
    plain_win = PLAIN_WIN
    nicknames = NICKNAMES
    naming = NAMING
    summary = SUMMARY
    examples = EXAMPLES
    declarations = eager = (DECLARE_READY,)
    hand_type = TaiwaneseHand
    tactics_type = TaiwaneseTactics

    # The defaults are a northern home table's.
    base = Amount(Text("What each payer owes for any win, before its tai (底)."), 0, 5, 3, 30, 50, 100, 300)
    per_tai = Amount(Text("What each tai adds to a payment."), 1, 1, 10, 20, 50, 100)
    style = Preset(
        Text("North (正花正字): your own flowers and winds. South (無花見字): no flowers, and any wind."),
        {"north": {}, "south": {"flowers": "off", "winds": "any"}},
    )
    min_tai = Number(Text("The fewest tai that win."), 0, range(4))
    limit = Option(Text("The most tai that count, apart from the dealer's."), {"none": 0, "16": 16, "24": 24})
    flowers = Choice(
        Text("Your own flowers score, or any does (見花), or there are none."), "own", "any", "off"
    )
    winds = Choice(Text("Your own wind and the round's score, or any wind does (見字)."), "own", "any")
    ping_hu = Choice(
        Text("All runs (平胡) bars honours and flowers; or, as leagues play, allows them but must be open."),
        *("strict", "league"),
    )
    multiple_winners = Choice(
        Text("All who claim a tile win, or only the nearest (攔胡), or all only when three do."),
        *("off", "on", "three-only"),
    )
    pass_win_ban = Choice(
        Text(
            "過水: after letting a win go, you cannot win until you discard a tile that would not have won."
        ),
        *("on", "claims-only", "off"),
    )
    kong_limits = Switch(
        Text("No kan of the previous seat's discard, and no win on the replacement for a discard's kan."),
        True,
    )
    heavenly = Number(Text("The worth of a heavenly hand (天胡)."), 24, (24, 16))
    all_honours = Number(Text("The worth of all honours (字一色)."), 16, (16, 8))
    last_discard = Switch(Text("河底撈魚: a tai for winning on the last discard."), False)
    half_begging = Switch(Text("半求人: a tai for a self-draw with five called sets."), False)
    kong_tai = Switch(Text("An open kan is 1 tai, and a concealed one 2."), False)
    eight_pairs = Switch(Text("嚦咕嚦咕: seven pairs and a triplet win, for 8 tai."), False)
    migi = Switch(Text("地聽: declare ready in the table's first eight discards, for 8 tai."), False)

    @cached_property
    def shapes(self) -> Sequence[Shape]:
        return (STANDARD, EIGHT_PAIRS) if self.eight_pairs else (STANDARD,)

    @cached_property
    def patterns(self) -> Sequence[Pattern]:
        is_played = {
            **dict.fromkeys(("門風", "圈風"), self.winds == "own"),
            **dict.fromkeys(("正花", "花槓"), self.flowers == "own"),
            **dict.fromkeys(("八仙過海", "七搶一"), self.flowers != "off"),
            **dict.fromkeys(("明槓", "暗槓"), self.kong_tai),
            "風牌": self.winds == "any",
            "花牌": self.flowers == "any",
            "河底撈魚": self.last_discard,
            "半求人": self.half_begging,
            "嚦咕嚦咕": self.eight_pairs,
            "地聽": self.migi,
        }
        worths = {"天胡": self.heavenly, "字一色": self.all_honours}
        tests = {
            "獨聽": single_wait(*self.shapes),
            "平胡": league_ping_hu if self.ping_hu == "league" else ping_hu,
        }
        return self.amended(is_played, worth=worths, condition=tests)

    @property
    def goal(self) -> Text:
        if self.min_tai:
            return Text("Make five sets and a pair worth {least} tai or more.", least=self.min_tai)
        return Text("Make five sets and a pair. Any hand wins, and each tai adds to what it is paid.")

    @property
    def bonus_tiles(self) -> Sequence[Tile]:
        return () if self.flowers == "off" else FLOWERS

    def impossibility(self, win: Win) -> Text | None:
        if self.migi and win[READY] and not all(meld.is_kan for meld in win.melds):
            return Text("an early ready hand is fixed, so it has no chi or pon")
        if win[AFTER_FLOWER] and self.flowers == "off":
            return Text("these rules are played without flowers")
        return super().impossibility(win)

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        if value < self.min_tai:
            return too_few(value, self.min_tai)
        tai, streak_tai = min(value, self.limit or value), 2 * win[STREAK]
        payers = self.seats_after(win.seat) if win.source is None else [win.source]
        owed = {
            seat: self.base + self.per_tai * (tai + (1 + streak_tai) * (EAST in (seat, win.seat)))
            for seat in payers
        }
        notes = [Text("A payment is {base}, and {each} for each tai.", base=self.base, each=self.per_tai)]
        if EAST in (win.seat, *payers):
            with_streak = Text(
                "One with the dealer adds 1 tai (莊家), and {tai} for the streak (連莊拉莊).", tai=streak_tai
            )
            notes.append(with_streak if streak_tai else Text("One with the dealer adds 1 tai (莊家)."))
        return Score(tai, in_tai(tai, value), [], self.paid_to(win.seat, owed), notes=notes)

    # For computer players

    def plans(self, view: View) -> Sequence[Plan]:
        assert view.viewer is not None
        mine, valued = view.seats[view.viewer], self.valued(view.viewer, view.position.round)
        flowers, held = tuple(mine.flowers), [*mine.standing, *(t for meld in mine.melds for t in meld.tiles)]
        own = count_own_flowers(flowers, view.viewer) + full_series(flowers)
        sure = len(flowers) if self.flowers == "any" else own
        sure += sum(tai for kind, tai in valued.items() if held.count(kind) >= 3)
        frames = [
            (Plan(), 0),
            (Plan(closed=True, effort=0.8), 1),
            (Plan(ALL_TRIPLETS, effort=1.5), 4),
            *((Plan(kinds=frozenset([*suit_kinds(suit), *HONOURS]), effort=0.5), 4) for suit in range(3)),
            *((Plan(sets=((k,) * 3,), effort=0.6), tai) for k, tai in valued.items() if held.count(k) == 2),
        ]
        if self.eight_pairs:
            frames.append(
                (Plan(EIGHT_PAIRS, closed=True, effort=1, name=Text("seven pairs and a triplet")), 9)
            )
        plans = []
        for plan, tai in frames:
            # A self-draw is a tai, and two with a concealed hand.
            if (short := self.min_tai - sure - tai) <= 1 + plan.closed:
                paid = (self.base + self.per_tai * (tai + 1)) / (self.base + self.per_tai)
                worth, effort = paid**0.7 * (0.6 if short > 0 else 1), plan.effort + 1.3 * (short > 0)
                plans.append(replace(plan, worth=worth, effort=effort, needs_luck=short > 0))
        return plans

    def valued(self, seat: Seat, round_wind: Seat) -> Counter[Tile]:
        """The tai for a triplet of each honour that has any."""
        return Counter([*DRAGONS, *(WINDS if self.winds == "any" else (WINDS[seat], WINDS[round_wind]))])
