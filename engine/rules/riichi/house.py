"""Riichi's house rules. The defaults are Tenhou's ranked game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

from engine.options import Choice, Number, Option, Preset, Switch
from engine.rules.riichi.patterns import YAKUMAN, Sketch, Yaku, dora, last_plain_discard, ura_dora
from engine.scoring import Pattern, Payments, Reading, Score, Win, conditions
from engine.shapes import Shape
from engine.shapes.tables import Memo
from engine.text import Text
from engine.tiles import EAST, Seat, Tile, Tiles

_COMPETITION = {
    "tied-places": "shared",
    "multiple-ron": "first",
    "abortive-draws": "off",
    "nagashi-mangan": "off",
    "kan-dora-timing": "immediate",
    "counted-yakuman": "off",
    "busting": "off",
    "dealer-stop": "off",
    "west-round": "off",
}
_INTERNATIONAL = _COMPETITION | {
    "start-points": "30000",
    "uma": "15-5",
    "red-fives": "0",
    "stacked-yakuman": "off",
    "renhou": "mangan",
    "false-win": "after-uma",
}
PRESETS: dict[str, dict[str, str]] = {
    "tenhou": {},
    "mahjong-soul": {
        "return-points": "25000",
        "uma": "15-5",
        "multiple-ron": "three",
        "double-yakuman": "on",
        "orphans-rob-concealed-kan": "on",
        "pao": "own-yakuman",
    },
    "ema": _INTERNATIONAL
    | {"multiple-ron": "three", "multiple-ron-sticks": "each", "pao-honba": "discarder"},
    "wrc": _INTERNATIONAL | {"kiriage": "on"},
    "m-league": _COMPETITION
    | {
        "uma": "30-10",
        "kiriage": "on",
        "double-wind-fu": "2",
        "pao": "four-kans-too",
        "riichi-without-draw": "on",
    },
}

# An option, the one that it refines, and the value of that one which leaves it nothing to refine.
_REFINEMENTS = (
    ("ura-from-indicator", "ura-dora", "off"),
    ("ura-refusal", "ura-dora", "off"),
    ("ura-refusal-mode", "ura-refusal", "off"),
    ("dora-change-trigger", "dora-change", "off"),
    ("dora-change-dead-wall", "dora-change", "off"),
    ("dora-change-limit", "dora-change", "off"),
    ("kan-without-indicator", "kan-dora", "off"),
    ("kan-dora-on-rinshan", "kan-dora", "off"),
    ("kan-dora-on-chankan", "kan-dora", "off"),
    ("kan-dora-on-ron", "kan-dora-timing", "immediate"),
    ("four-kan-abort-timing", "four-kan-abort", "off"),
    ("four-kan-abort-timing", "abortive-draws", "off"),
    ("rinshan-pao-as", "rinshan-pao", "off"),
    ("rinshan-pao-overlap", "rinshan-pao", "off"),
    ("rinshan-pao-overlap", "pao", "off"),
    ("bare-riichi", "min-han", "one"),
    ("tsumo-is-fixed", "min-han", "one"),
    ("formal-tenpai-two-han", "min-han", "one"),
    ("concealed-kan-before-yakuhai", "call-order", "free"),
    ("yakuhai-kan-is-late", "call-order", "free"),
    ("tenpai-order", "hide-tenpai", "off"),
)
_STEPS = {"next": (1,), "same": (0,), "both": (0, 1)}  # from an indicator to its dora
_TWO_FROM = {"two-from-4": 4, "two-from-5": 5, "two-from-7": 7}
_DOUBLED = ("国士無双十三面", "四暗刻単騎", "純正九蓮宝燈", "大四喜")


def rounded(points: int) -> int:
    return -(-points // 100) * 100


class RiichiHouse:
    """A table's rules, as scoring, play and strategy read them. Menus list the options in this order."""

    # `Riichi` imports those modules, so they know it only by this class. It supplies these.
    values: dict[str, str]
    options: Callable[[], dict[str, Option[object]]]
    declared_patterns: ClassVar[Sequence[Yaku]]
    seat_count: int
    seats: range
    hand_size: int
    tile_set: Tiles
    kinds: frozenset[Tile]
    whole_suits: Sequence[int]
    flower_kinds: Sequence[Tile]
    shapes: Sequence[Shape]
    has_chi: bool
    seats_after: Callable[[Seat], list[Seat]]
    paid_to: Callable[[Seat, Mapping[Seat, int]], Payments]
    score: Callable[[Win], Score | Text]

    deposit = 1000
    replacements = 4  # that lie at the end of the wall
    target = 30000  # that someone must reach, under west-round

    # The presets, and the rules on which tables most often differ

    preset = Preset(Text("A well-known rule book to start from. Any other house rule overrides it."), PRESETS)
    red_fives = Number(Text("How many red fives there are: one in each suit, or none."), 3, (3, 0))
    open_tanyao = Switch(Text("All simples counts after a call (kuitan)."), True)
    kuikae = Choice(
        Text("After a call, you may discard the tile at the run's other end, or (on) the called kind too."),
        *("off", "other-end", "on"),
    )
    multiple_ron = Choice(
        Text("How many may win on one tile: two (three abort the hand), all three, or the first in turn."),
        *("two", "three", "first"),
    )
    multiple_ron_sticks = Choice(
        Text("The first of several winners takes all sticks, or each gets the honba and their own deposit."),
        *("first", "each"),
    )
    abortive_draws = Switch(
        Text("Nine terminals, four winds, four riichi, four kans or three winners abort the hand."), True
    )
    nagashi_mangan = Switch(
        Text("At a draw, discarding only uncalled 1s, 9s and honours earns a mangan."), True
    )
    kiriage = Switch(Text("4 han 30 fu and 3 han 60 fu round up to a mangan."), False)
    counted_yakuman = Switch(Text("13 han or more is paid as a yakuman. If off, as a sanbaiman."), True)
    stacked_yakuman = Switch(Text("Different yakuman in one hand add up."), True)
    double_yakuman = Switch(
        Text("Big four winds, pure nine gates, and orphans or four concealed won on the pair count twice."),
        False,
    )
    renhou = Choice(
        Text("What a win on a discard is worth before your first draw and any call."),
        *("off", "mangan", "yakuman"),
    )
    double_wind_fu = Number(
        Text("The fu for a pair that is both the seat wind and the round wind."), 4, (4, 2)
    )
    pao = Choice(
        Text(
            "Feeding big dragons or winds costs the whole hand, or just that yakuman; or four kans count too."
        ),
        *("whole-hand", "own-yakuman", "four-kans-too", "off"),
    )
    pao_honba = Choice(
        Text("Who pays the honba when a hand with pao wins on a discard."), "liable", "discarder"
    )
    false_win = Choice(
        Text(
            "A false win on a scorepad pays a mangan in reverse, or costs 20,000 after uma, paid to nobody."
        ),
        *("reverse-mangan", "after-uma"),
    )
    riichi_without_draw = Switch(Text("Riichi needs only one tile left in the wall, and not four."), False)
    kanburi = Switch(Text("A win on the discard after a kan is worth one more han."), False)

    # How a match starts, ends and is settled

    start_points = Number(Text("Each player's points at the start."), 25000, (25000, 30000, 20000))
    return_points = Number(
        Text("What is taken from each final score. First place gets the excess over the start (oka)."),
        30000,
        (30000, 25000, 20000),
    )
    uma = Option[tuple[int, ...]](
        Text("The thousands that first place gets from fourth, and second from third."),
        {"20-10": (20, 10), "15-5": (15, 5), "30-10": (30, 10), "10-5": (10, 5), "none": (0, 0)},
    )
    tied_places = Choice(
        Text("A tie goes to the seat nearer the first dealer, or the place and its bonuses are shared."),
        *("seat-order", "shared"),
    )
    busting = Switch(Text("A score below zero ends the match, and riichi needs its 1,000 points."), True)
    west_round = Switch(
        Text("If nobody has 30,000 at the end, play on for up to a round until someone has."), True
    )
    dealer_stop = Switch(
        Text("In the last hand, a dealer who stays and leads (with 30,000, if west-round) ends the match."),
        True,
    )

    # Dora and their indicators

    ura_dora = Switch(Text("A riichi winner also counts the indicators underneath."), True)
    kan_dora = Switch(Text("Each kan turns a new indicator."), True)
    kan_ura = Switch(Text("There are ura under a kan's indicator too."), True)
    kan_dora_timing = Choice(
        Text("An open or added kan turns its indicator with the next discard, or at once."),
        *("open-after-discard", "immediate"),
    )
    kan_dora_on_rinshan = Switch(
        Text("A delayed indicator is turned for a win on that kan's replacement."), False
    )
    kan_dora_on_ron = Switch(
        Text("A delayed indicator is turned for a win on the discard after the kan."), True
    )
    kan_dora_on_chankan = Switch(Text("A kan that is robbed still turns an indicator."), False)
    kan_without_indicator = Switch(Text("A kan is allowed when no indicator is left to turn for it."), True)
    opening_indicators = Choice(
        Text(
            "Indicators at the deal: one, two, or a second only when the dice show a double. "
            "doubles-1-6 needs double 1 or 6; doubles-three turns three on double 1."
        ),
        *("one", "two", "doubles", "doubles-1-6", "doubles-three"),
    )
    dora_from_indicator = Option(
        Text("Dora is the tile after the indicator, the same tile, or both."), _STEPS
    )
    ura_from_indicator = Option(
        Text("Ura dora is the tile after its indicator, the same tile, or both."), _STEPS
    )
    ura_refusal = Switch(Text("A riichi winner may refuse the ura."), False)
    ura_refusal_mode = Choice(
        Text(
            "How much a winner sees before refusing ura, and how much a refusal gives up. "
            "unseen: all, before looking. unseen-rest: the rest, before each is turned. "
            "seen-and-rest: the one just turned and the rest. each: the one just turned. "
            "all-or-none: all, having seen all. any: any, having seen all."
        ),
        *("unseen", "unseen-rest", "seen-and-rest", "each", "all-or-none", "any"),
    )
    dora_change = Switch(Text("A new indicator is turned once all four of a dora have appeared."), False)
    dora_change_trigger = Choice(
        Text("For dora-change, the four must be discarded, in view anywhere, or in view outside sets."),
        *("discarded", "visible", "visible-unmelded"),
    )
    dora_change_dead_wall = Option(
        Text("Each dora-change adds nothing, two tiles or one tile to the dead wall."),
        {"same": 0, "plus-stack": 2, "plus-tile": 1},
    )
    dora_change_limit = Choice(Text("How often dora-change can happen in a hand."), "unlimited", "once")

    # Kans and the dead wall

    orphans_rob_concealed_kan = Switch(Text("Thirteen orphans may rob a concealed kan."), False)
    ron_on_concealed_kan = Switch(
        Text("Any hand may win on a concealed kan's tile, as on a discard: robbing a kan does not score."),
        False,
    )
    consecutive_kan = Choice(
        Text("A second kan may be made before discarding; or not straight after a kan of a discard."),
        *("on", "not-after-open", "off"),
    )
    kan_after_call = Switch(
        Text("A concealed or added kan may come between a chi or pon and its discard."), False
    )
    kan_cutoff = Option(
        Text("No kan when the wall is empty, has at most one tile left, or at most three; or no limit."),
        {"last-tile": 1, "one-left": 2, "three-left": 4, "none": 0},  # the tiles that must be left
    )
    four_kan_abort = Choice(
        Text("Four kans among several players abort the hand, or the maker of the fourth decides."),
        *("on", "off", "declarer-chooses"),
    )
    four_kan_abort_timing = Choice(
        Text("That abort comes once nobody wins on the next discard, on the replacement, or on the kan."),
        *("after-discard", "after-replacement", "after-kan"),
    )
    fifth_kan = Switch(
        Text("If four kans do not abort, more may follow. They draw the ura tiles, and ura are then lost."),
        False,
    )
    fifth_kan_after_solo_four = Choice(
        Text(
            "Once one player has four kans: no more, they win at once, a fifth aborts, or more may follow. "
            "With abort, the fifth cannot be robbed."
        ),
        *("off", "four-kans-win", "abort", "abort-unless-robbed", "on"),
    )
    fourth_kan_after_solo_three = Choice(
        Text("Who may kan once one player has three."), "anyone", "holder-only"
    )
    rinshan_pao = Choice(
        Text("Whoever feeds a kan pays for a win on its replacement; if chained, after further kans too."),
        *("off", "direct", "chained"),
    )
    rinshan_pao_as = Choice(
        Text("A win under rinshan-pao is scored as a self-draw or a discard."), "tsumo", "ron"
    )
    rinshan_pao_overlap = Choice(
        Text("Who pays when one seat fed the kan and another the yakuman. If split, honba go with the kan."),
        *("split", "kan-feeder", "yakuman-feeder"),
    )
    dead_wall = Number(Text("How many tiles are in the dead wall before any kan."), 14, range(6, 25))
    dead_wall_on_kan = Choice(
        Text("A kan leaves the dead wall the same, 1 smaller, 1 larger, or 2 larger from the second kan on."),
        *("same", "shrinks", "grows", "grows-from-second"),
    )
    last_replacement = Choice(
        Text(
            "Which last-tile yaku a replacement allows when it is the final draw. "
            "never-last: a kan takes no tile from the live wall, so that it cannot be."
        ),
        *("houtei-only", "both", "neither", "never-last"),
    )

    # What qualifies a hand to win

    min_han = Choice(
        Text("Han needed without dora or ippatsu: two from so many honba, or one more for every five."),
        *("one", *_TWO_FROM, "rising"),
    )
    bare_riichi = Choice(
        Text(
            "Riichi with too few han on every wait: allowed, good only for a self-draw, or a foul. "
            "must-win: a foul unless it wins. foul-on-win: if it wins. foul-on-draw: then, or if the wall "
            "runs out. foul: then, or if another player wins."
        ),
        *("on", "tsumo-only", "must-win", "foul-on-win", "foul-on-draw", "foul"),
    )
    tsumo_is_fixed = Switch(Text("When two han are needed, closed self-draw may be one of them."), True)
    yaku_certainty = Choice(
        Text(
            "How far the yaku must be settled before the winning tile comes (atozuke). "
            "every-wait: each wait has some yaku. one-fixed: one is common to all waits. fixed-only: and "
            "only those score. all-fixed: the best reading has the same yaku on each wait. "
            "all-fixed-strict: every reading has."
        ),
        *("off", "every-wait", "one-fixed", "fixed-only", "all-fixed", "all-fixed-strict"),
    )
    call_order = Choice(
        Text(
            "Whether a call that is no part of a yaku stands in the way of a win. "
            "yaku-first: a yaku called for after one cannot qualify the hand. related-or-honour-set: and "
            "one needs a concealed dragon or scoring wind triplet. related-only: one bars the win."
        ),
        *("free", "yaku-first", "related-or-honour-set", "related-only"),
    )
    concealed_kan_before_yakuhai = Switch(
        Text("Under call-order, a dragon or wind pon still qualifies after an unrelated concealed kan."), True
    )
    yakuhai_kan_is_late = Switch(
        Text("Under call-order, an open kan of a concealed dragon or wind triplet counts as a late call."),
        False,
    )
    tsumo_alone = Switch(Text("Closed self-draw is enough as the only yaku."), True)
    haitei_alone = Switch(Text("The last draw is enough as the only yaku."), True)
    houtei_alone = Choice(
        Text("The last discard is enough as the only yaku, or is for a closed hand."), "on", "closed", "off"
    )
    chankan_alone = Choice(
        Text("Robbing a kan is enough as the only yaku, or is for a closed hand."), "on", "closed", "off"
    )
    rinshan_alone = Switch(Text("A kan's replacement is enough as the only yaku."), True)
    kanburi_alone = Choice(
        Text("Kanburi is played and is enough as the only yaku, or is for a closed hand."),
        *("off", "closed", "on"),
    )

    # Hands that nobody wins

    formal_tenpai = Choice(
        Text("At a draw, a hand with no yaku on any wait is ready, or is if it is closed."),
        *("on", "closed", "off"),
    )
    formal_tenpai_two_han = Switch(
        Text("At a draw when two han are needed, a hand that has them on no wait is still ready."), True
    )
    empty_tenpai = Choice(
        Text(
            "A wait with no copies left is ready: unless all four are in your hand (or sets), "
            "always, or never."
        ),
        *("unless-in-hand", "unless-in-hand-or-melds", "on", "off"),
    )
    hide_tenpai = Choice(
        Text("At a draw, a ready player without riichi may say they are not; or unless down to one tile."),
        *("off", "on", "unless-one-tile"),
    )
    tenpai_order = Choice(
        Text("Under hide-tenpai, all choose together, or in turn starting from this seat."),
        *("together", "dealer", "riichi-then-dealer", "last-discarder", "after-last-discarder"),
    )

    def contradiction(self) -> Text | None:
        for name, refined, value in _REFINEMENTS:
            if self.values[name] != self.options()[name].default and self.values[refined] == value:
                idle, other = self.options()[name], self.options()[refined]
                said = {"name": idle.title, "other": other.title, "value": other.value_name(value)}
                return Text("{name} means nothing while {other} is {value}", **said)
        if self.return_points < self.start_points:
            return Text("return-points cannot be less than start-points")
        if self.dead_wall < (least := self.replacements + 2 * self.most_opening_indicators):
            return Text("the opening indicators need a dead-wall of at least {least}", least=least)
        if not self.abortive_draws and (
            self.four_kan_abort == "declarer-chooses" or self.fifth_kan_after_solo_four.startswith("abort")
        ):
            return Text("a kan cannot abort the hand while abortive-draws is off")
        if self.fifth_kan and self.abortive_draws and self.four_kan_abort == "on":
            return Text("there can be no fifth-kan while four-kan-abort is on")
        if self.last_replacement == "never-last" and (
            self.dead_wall_on_kan.startswith("grows") or not self.kan_cutoff
        ):
            return Text("last-replacement=never-last rules out a growing dead wall and kan-cutoff=none")
        return None

    # What follows from the options

    @property
    def most_opening_indicators(self) -> int:
        return {"one": 1, "doubles-three": 3}.get(self.opening_indicators, 2)

    @property
    def rolls_for_indicators(self) -> bool:
        return self.opening_indicators.startswith("doubles")

    @property
    def aborts_on_three_rons(self) -> bool:
        return self.abortive_draws and self.multiple_ron == "two"

    @property
    def bare_riichi_risks_foul(self) -> bool:
        return self.bare_riichi not in ("on", "tsumo-only")

    @property
    def honba_worth(self) -> int:
        return 100 * (self.seat_count - 1)

    def self_draw_shares(self, winner: Seat, base: int) -> dict[Seat, int]:
        return {
            seat: rounded(base * (2 if EAST in (seat, winner) else 1)) for seat in self.seats_after(winner)
        }

    def han_needed(self, honba: int) -> int:
        if self.min_han in _TWO_FROM:
            return 1 + (honba >= _TWO_FROM[self.min_han])
        return 1 + honba // 5 if self.min_han == "rising" else 1

    @cached_property
    def patterns(self) -> Sequence[Yaku]:
        is_played = {
            "赤ドラ": self.red_fives > 0,
            "裏ドラ": self.ura_dora,
            "人和": self.renhou != "off",
            "槓振り": self.kanburi or self.kanburi_alone != "off",
        }
        return [self._adjusted(yaku) for yaku in self.declared_patterns if is_played.get(yaku.key, True)]

    def _adjusted(self, yaku: Yaku) -> Yaku:
        match yaku.key:
            case "断幺九" if not self.open_tanyao:
                return replace(yaku, open_worth=0)
            case "人和" if self.renhou == "yakuman":
                return replace(yaku, worth=YAKUMAN, limit=True)
            case "海底摸月" if self.last_replacement == "both":
                return replace(yaku, condition=conditions.last_draw)
            case "河底撈魚" if self.last_replacement == "neither":
                return replace(yaku, condition=last_plain_discard)
            case "ドラ":
                return replace(yaku, condition=dora(self.dora_from_indicator, self.kinds))
            case "裏ドラ":
                return replace(yaku, condition=ura_dora(self.ura_from_indicator, self.kinds))
            case key if key in _DOUBLED and self.double_yakuman:
                return replace(yaku, worth=2 * yaku.worth, open_worth=2 * yaku.open_worth)
        return yaku

    @cached_property
    def open_patterns(self) -> Sequence[Pattern]:
        return [replace(yaku, worth=yaku.open_worth) for yaku in self.patterns if yaku.open_worth]

    def playable(self, hand: Reading) -> Sequence[Pattern]:
        return self.patterns if hand.closed else self.open_patterns

    @cached_property
    def tests(self) -> Memo[tuple[Any, ...], list[tuple[Pattern, Callable[[Reading], int]]]]:
        """The playable patterns that are worth testing for."""

        def worth_testing(fields: tuple[Any, ...]) -> list[tuple[Pattern, Callable[[Reading], int]]]:
            sketch = Sketch(*fields)
            playable, ruled_out = self.patterns if sketch.closed else self.open_patterns, sketch.rules_out()
            return [(pattern, pattern.condition.test) for pattern in playable if pattern.key not in ruled_out]

        return Memo(worth_testing)
