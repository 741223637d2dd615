"""Hong Kong mahjong (香港麻雀, 清章)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NoReturn

from engine.notation import Words
from engine.options import Choice, Number, Option, Switch
from engine.play.actions import PASS, WIN, Action, Flow, Offer, Origin
from engine.play.deal import Wall
from engine.play.events import Melded, Paid
from engine.play.hand import Turn
from engine.play.view import View
from engine.rules.cantonese import (
    DOUBLE_KAN,
    CantoneseHand,
    CantoneseRules,
    headline,
    impossible_words,
    plans,
    too_few,
)
from engine.rules.flower_wins import FLOWER_QUESTION
from engine.rules.hong_kong.guide import EXAMPLES, NAMING, NICKNAMES, SHORT_EXAMPLE, summary
from engine.rules.hong_kong.patterns import (
    CHICKEN,
    FLOWER_FAAN,
    FLOWER_WIN,
    FLOWER_WINS,
    LATE_FRESH,
    LIABLE,
    PATTERNS,
    PaymentTable,
    flower_faan,
    flush_sets,
)
from engine.scoring import Line, Pattern, Reading, Score, Stated, Win, sum_of
from engine.scoring.words import AFTER_KAN, COMMON_WORDS, ROBBED_KAN
from engine.shapes import SEVEN_PAIRS, STANDARD, THIRTEEN_ORPHANS, Shape
from engine.strategy.plan import Plan
from engine.text import Refusal, Text
from engine.tiles import (
    DRAGONS,
    EAST,
    FLOWERS,
    NO_MIDDLE_CHARACTERS,
    SEAT_NAMES,
    WINDS,
    Meld,
    Seat,
    Tile,
    Tiles,
    count_kinds,
)

# Play


class HongKongHand(CantoneseHand):
    rules: "HongKong"
    offender: Seat | None = None  # who declared a false win

    def build_wall(self, tiles: Tiles) -> Wall:
        return Wall(tiles, dead=(16 if self.rules.flowers else 14) if self.rules.dead_wall else 0)

    def dealer_stays(self) -> bool:
        return super().dealer_stays() and self.offender != EAST

    def after_flower(self, seat: Seat) -> Flow[None]:
        may_win = len(self.seats[seat].flowers) >= 7
        if may_win and (yield from self.ask(seat, [WIN, PASS], FLOWER_QUESTION)) == WIN:
            win = self.win_for(seat, None)
            # In the deal, a flower that is still to be set aside is no part of the hand.
            held = tuple(tile for tile in win.held if tile not in self.rules.flower_kinds)
            self.win([replace(win, held=held, words={FLOWER_WIN: True})])

    def may_rob_concealed_kan(self, seat: Seat, offer: Offer) -> bool:
        return bool(THIRTEEN_ORPHANS.splits(count_kinds([*self.seats[seat].standing, offer.tile])))

    # False wins

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        if action == WIN and self.may_risk_win(seat, offer):
            return None
        return super().objection(seat, action, offer)

    def may_risk_win(self, seat: Seat, offer: Offer | None) -> bool:
        """Whether the player counts their own faan, and this is a moment for a win at all."""
        return self.rules.allows_false_wins and (offer is not None or self.seats[seat].drawn is not None)

    def is_false_win(self, seat: Seat, offer: Offer | None) -> bool:
        return self.may_risk_win(seat, offer) and bool(self.win_objection(self.win_for(seat, offer)))

    def priority(self, seat: Seat, action: Action, offer: Offer) -> int:
        # A true win comes before a false one, which then goes unpunished.
        return super().priority(seat, action, offer) + (action == WIN and not self.is_false_win(seat, offer))

    def fallback(self, seat: Seat, legal: list[Action], offer: Offer | None) -> Action:
        if WIN in legal and self.is_false_win(seat, offer):
            legal = [action for action in legal if action != WIN]
        return super().fallback(seat, legal, offer)

    def declare_wins(self, seats: Sequence[Seat], offer: Offer | None) -> Turn:
        if self.is_false_win(seats[0], offer):
            self.punish(seats[0], self.win_objection(self.win_for(seats[0], offer)))
        return super().declare_wins(seats, offer)

    def record_false_win(self, seat: Seat, reason: str) -> None:
        """Real tiles cannot refuse one, so it costs the usual shares unless the house says `total`."""
        self.punish(seat, Text("the hand was not a win"))

    def punish(self, seat: Seat, why: Text | None) -> NoReturn:
        self.offender = seat
        shares = self.rules.seat_count - 1 if self.rules.false_win == "total" else 1
        fine = self.rules.price(self.rules.limit, 2 * shares)
        owed = dict.fromkeys(self.rules.seats_after(seat), -fine)
        self.emit(Paid(self.rules.paid_to(seat, owed), Text("False win")))
        self.end(Text("{seat} declared a false win (詐糊): {why}.", seat=SEAT_NAMES[seat], why=why))

    # What a win's tiles do not show

    def circumstances(self, seat: Seat, offer: Offer | None) -> Words:
        discard = offer is not None and offer.origin is Origin.DISCARD
        fresh = offer is not None and list(self.full_view.tiles_on_show()).count(offer.tile) == 1
        return super().circumstances(seat, offer) | {
            DOUBLE_KAN: not offer and self.kans_running >= 2,
            LATE_FRESH: discard and fresh and self.wall.left <= 5,
        }

    def win_for(self, seat: Seat, offer: Offer | None) -> Win:
        win = super().win_for(seat, offer)
        deciding = self.rules.deciding_sets(win)
        if self.rules.kan_decides(win):
            kans = [made.meld for made in self.happened(Melded) if made.seat == seat and made.meld.is_kan]
            if kans[-1].added is None:  # whoever fed a pon did not feed the kan that it later became
                deciding.append(kans[-1])
        feeders = [meld.feeder for meld in deciding if meld.feeder is not None]
        return replace(win, words={**win.words, LIABLE: feeders[-1]}) if feeders else win


# The rule set

FLOWER_WORTHS = Text("a flower win is 3 faan for seven flowers, or 8 for all eight")


class HongKong(CantoneseRules):
    id = "hong-kong"
    most_value = 30
    name = Text("Hong Kong")
    example = "123m78m55z (777z) (666z) +9m"
    words = (*COMMON_WORDS, LIABLE, LATE_FRESH, DOUBLE_KAN, FLOWER_WIN)
    declared_patterns = PATTERNS
    nicknames = NICKNAMES
    naming = NAMING
    examples = EXAMPLES
    hand_type = HongKongHand

    common_options = (
        *("min-faan", "limit", "payment", "scale", "table", "players", "flowers"),
        *("seven-pairs", "flowers-count", "concealed-hand", "false-win"),
    )

    min_faan = Number(Text("The fewest faan that win (起糊); no more than the limit."), 3, range(14))
    limit = Number(Text("The most faan that count."), 10, range(3, 14))
    payment = Choice(
        Text("On a discard: full (全銃), the discarder pays all; half (半銃), half."), "full", "half"
    )
    scale = Choice(
        Text("Above 4 faan, payments double every two faan (半辣上) or every faan (辣辣上)."),
        *("half-spicy", "full-spicy"),
    )
    table = PaymentTable(
        Text("Your own payments: what a discard win collects at each faan, from the minimum to the limit.")
    )
    players = Number(Text("How many play. With three there is no North seat."), 4, (4, 3))
    three_tiles = Choice(
        Text("With three players: leave out the 2 to 8 of characters and call no runs, or keep both."),
        *("short", "full"),
    )
    flowers = Switch(Text("Play with the eight flowers. Off: no flower faan, not even 無花."), True)
    seven_pairs = Option(Text("Seven different pairs win, for this many faan."), {"off": 0, "3": 3, "4": 4})
    flowers_count = Switch(Text("Flower faan help a hand reach the minimum."), True)
    concealed_hand = Choice(
        Text("Whether a concealed hand (門前清) scores; auto means only without flowers."),
        "auto",
        "on",
        "off",
    )
    false_win = Choice(
        Text("A false win (詐糊) is refused, or pays everyone one share or the total of a limit self-draw."),
        *("refuse", "share", "total"),
    )
    system = Choice(
        Text("3-3 is usual. Otherwise 對對糊 and 混一色 are 2, and 清一色 is 4 (2-2) or 5 (2-2-5)."),
        *("3-3", "2-2", "2-2-5"),
    )
    dead_wall = Switch(Text("The last 16 tiles (14 without flowers) are never drawn."), False)
    last_discard = Switch(Text("河底撈魚: a faan for winning on the last discard."), False)
    human_hand = Switch(Text("人糊: a non-dealer's first-turn self-draw is a limit hand."), False)
    small_winds = Choice(Text("The worth of small winds (小四喜)."), "6", "9", "limit")
    stack_limits = Switch(Text("Several limit hands at once are each paid."), False)
    rob_payment = Choice(
        Text("A robbed kan: its maker pays a whole self-draw, all share one, or it is a discard."),
        *("liable", "shared", "discard"),
    )
    bao_nine_discard = Switch(
        Text("九張包出銃: dealing into a flush with three sets down pays it all."), True
    )
    bao_last_five = Switch(
        Text("五子包生: with a dead wall, a fresh discard in the last five pays it all."), False
    )
    bao_nine_self_draw = Switch(Text("九張包自摸: feeding a flush's third set pays its self-draw."), False)
    bao_twelve = Switch(Text("十二張包自摸: feeding a flush's fourth set pays its self-draw."), True)
    bao_dragons = Switch(Text("大三元包: feeding the third dragon set pays its self-draw."), True)
    bao_winds = Switch(Text("大四喜包: feeding the fourth wind set pays its self-draw."), True)
    bao_kongs = Switch(Text("十八羅漢包: feeding the fourth kan pays its self-draw."), True)
    bao_kong_draw = Switch(Text("明槓包槓上摸: feeding a kan pays for a win on its replacement."), True)
    bao_share = Switch(Text("A feeder of dragons, winds or kans also pays half of a discard win."), False)

    def __init__(self, house: Mapping[str, str] | None = None) -> None:
        super().__init__(house)
        self.seat_count = self.match_rounds = self.players
        self.limit_keys = {
            p.key for p in PATTERNS if p.limit or (p.key, self.small_winds) == ("小四喜", "limit")
        }
        self.allows_false_wins = self.false_win != "refuse"
        if self.players == 3 and self.three_tiles == "short":
            self.has_chi = False
            self.tile_kinds, self.example = NO_MIDDLE_CHARACTERS, SHORT_EXAMPLE
        self.summary = summary(self.has_chi, self.min_faan, self.table)

    def contradiction(self) -> Text | None:
        if self.min_faan > self.limit:
            return Text("min-faan cannot be above the limit of {limit}", limit=self.limit)
        if self.table and len(self.table) != (needed := self.limit - self.min_faan + 1):
            return Text(
                "the table needs {needed} amounts, one a faan from {least} to {limit}, and has {count}",
                needed=needed,
                least=self.min_faan,
                limit=self.limit,
                count=len(self.table),
            )
        if self.table and self.scale == "full-spicy":
            return Text("a table of your own replaces the scale, so choose one or the other")
        return None

    @property
    def goal(self) -> Text:
        if not self.min_faan:
            return Text("Make four sets and a pair. Any such hand wins, and each faan raises its payment.")
        return Text(
            "Make four sets and a pair worth {least} faan or more. "
            "One suit with honours, or all triplets, is the usual way.",
            least=self.min_faan,
        )

    @property
    def bonus_tiles(self) -> Sequence[Tile]:
        return FLOWERS if self.flowers else ()

    @cached_property
    def shapes(self) -> Sequence[Shape]:
        return (STANDARD, THIRTEEN_ORPHANS, *([SEVEN_PAIRS] if self.seven_pairs else []))

    @cached_property
    def patterns(self) -> Sequence[Pattern]:
        played = {
            "門前清": self.concealed_hand == "on" or (self.concealed_hand == "auto" and not self.flowers),
            "河底撈魚": self.last_discard,
            "七對子": self.seven_pairs > 0,
            "人糊": self.human_hand,
            **dict.fromkeys((*FLOWER_FAAN, "花糊", "大花糊"), self.flowers),
        }
        worths = {"七對子": self.seven_pairs, "小四喜": 9 if self.small_winds == "9" else 6}
        if self.system != "3-3":
            worths |= {"對對糊": 2, "混一色": 2, "清一色": 4 if self.system == "2-2" else 5}
        worths |= dict.fromkeys(self.limit_keys, self.limit)
        return self.amended(played, worth=worths, limit=dict.fromkeys(self.limit_keys, True))

    def plans(self, view: View) -> Sequence[Plan]:
        assert view.viewer is not None
        flowers = tuple(view.seats[view.viewer].flowers)
        in_hand = flower_faan(flowers, view.viewer) if self.flowers and self.flowers_count else 0
        return plans(self, self.min_faan - in_hand, view)

    def needs_shape(self, win: Win) -> bool:
        return not win[FLOWER_WIN]

    def impossibility(self, win: Win) -> Text | None:
        return impossible_words(win, LIABLE)

    def score(self, win: Win) -> Score | Text:
        if not win[FLOWER_WIN]:
            return super().score(win)
        if not (pattern := FLOWER_WINS.get(len(win.flowers))):
            return Text("a flower win needs seven flowers, not {count}", count=len(win.flowers))
        return self._flower_win(win, pattern)

    @property
    def named_values(self) -> Mapping[str, int]:
        return dict.fromkeys(("limit", "mangan"), self.limit)  # 滿貫 is the limit here

    def score_named(self, win: Win, stated: Stated) -> Score | Text:
        for pattern in FLOWER_WINS.values():
            if pattern in dict(stated.patterns):
                return self._flower_win(win, pattern)
        if win[FLOWER_WIN]:
            raise Refusal(FLOWER_WORTHS)
        return super().score_named(win, stated)

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        if win[FLOWER_WIN]:
            for pattern in FLOWER_WINS.values():
                if value in (pattern.worth, min(pattern.worth, self.limit)):
                    return self._flower_win(win, pattern)
            raise Refusal(FLOWER_WORTHS)
        if value < self.min_faan:
            return too_few(value, self.min_faan)
        limits, rest = divmod(value, self.limit)
        return self._price(win, value, limits=0 if rest else limits)

    def _flower_win(self, win: Win, pattern: Pattern) -> Score:
        score = self._price(Win((), None, seat=win.seat), pattern.worth)  # as a self-draw, with nobody liable
        return replace(score, lines=[pattern.line])

    def score_lines(self, win: Win, lines: Sequence[Line], reading: Reading | None = None) -> Score | Text:
        total = sum_of(lines)
        counted = sum(line.worth for line in lines if self.flowers_count or line.key not in FLOWER_FAAN)
        if counted < self.min_faan:
            if counted == total:
                return too_few(total, self.min_faan)
            return Text(
                "{faan} faan without flowers; this table needs {least}", faan=counted, least=self.min_faan
            )
        score = self._price(win, total, limits=sum(line.key in self.limit_keys for line in lines))
        return replace(score, lines=[line for line in lines if line.worth] or [CHICKEN.line], reading=reading)

    # Payments. Liability (包) never changes what the winner gets.

    def _price(self, win: Win, total: int, limits: int = 0) -> Score:
        """`limits` is how many limit hands make up the total."""
        faan, times = min(total, self.limit), max(limits, 1) if self.stack_limits else 1
        owed, notes = self.shares(win)
        payments = self.paid_to(
            win.seat, {seat: self.price(faan, share) * times for seat, share in owed.items()}
        )
        return Score(faan * times, headline(faan * times, total), [], payments, notes=notes)

    def price(self, faan: int, units: int) -> int:
        """What so many units come to. A discard win collects one for each seat."""
        if self.table:  # only a flower win can be below the minimum
            return -(-units * self.table[max(faan - self.min_faan, 0)] // self.seat_count)
        if faan <= 4 or self.scale == "full-spicy":
            return units << faan
        doubles, half_step = divmod(faan - 4, 2)
        return units * (24 if half_step else 16) << doubles

    def shares(self, win: Win) -> tuple[dict[Seat, int], list[Text]]:
        """The units that each seat owes, and a note if someone is liable."""
        others, source = self.seats_after(win.seat), win.source
        drawn, given = 2 * len(others), self.seat_count  # in all
        liable = win[LIABLE] if self.binds_feeder(win) else None
        if source is None:
            return (dict.fromkeys(others, 2), []) if liable is None else ({liable: drawn}, liability(liable))
        if win[ROBBED_KAN] and self.rob_payment != "discard":
            return {source: drawn} if self.rob_payment == "liable" else dict.fromkeys(others, 2), []
        if liable is not None:
            return {source: given} if liable == source else {source: given - 2, liable: 2}, liability(liable)
        if self.payment == "full":
            return {source: given}, []
        nine_tiles = self.bao_nine_discard and len(flush_sets(win)) >= 3
        if nine_tiles or (self.bao_last_five and self.dead_wall and win[LATE_FRESH]):
            return {source: given}, liability(source)
        return dict.fromkeys(others, 1) | {source: 2}, []

    def binds_feeder(self, win: Win) -> bool:
        if not win.tiles:  # there are no sets to check the claim against
            return win.self_draw or self.bao_share
        return bool(self.deciding_sets(win)) or self.kan_decides(win)

    def deciding_sets(self, win: Win) -> list[Meld]:
        """The laid-down sets whose feeder would be liable for this win, earliest first."""
        deciding: list[Meld] = []
        if win.self_draw or self.bao_share:
            deciding += [meld for meld in win.melds if meld.kind in DRAGONS and self.bao_dragons][2:]
            deciding += [meld for meld in win.melds if meld.kind in WINDS and self.bao_winds][3:]
        if win.self_draw:
            deciding += flush_sets(win)[2:3] if self.bao_nine_self_draw else ()
            deciding += flush_sets(win)[3:] if self.bao_twelve else ()
        return sorted(deciding, key=win.melds.index)

    def kan_decides(self, win: Win) -> bool:
        """Whether a seat that fed the winner's latest kan would be liable."""
        kans = [meld for meld in win.melds if meld.is_kan]
        four_kans = self.bao_kongs and len(kans) == 4 and (win.self_draw or self.bao_share)
        replacement = self.bao_kong_draw and win.self_draw and win[AFTER_KAN]
        return four_kans or (replacement and not all(kan.concealed for kan in kans))


def liability(seat: Seat) -> list[Text]:
    return [Text("{seat} is liable (包).", seat=SEAT_NAMES[seat])]
