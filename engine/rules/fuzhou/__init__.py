"""Fuzhou mahjong (福州麻将)."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from engine.options import Choice, Number, Switch
from engine.play.view import View
from engine.rule_set import RuleSet
from engine.rules.fuzhou.guide import EXAMPLES, NAMING, NICKNAMES, SUMMARY
from engine.rules.fuzhou.patterns import (
    BARE_BONUS,
    BARE_HAND,
    COUNTED_AS_FLOWERS,
    FLOWER,
    GOLD,
    GOLD_DISCARDED,
    GOLDS,
    ONE_FLOWER,
    ROBBED_GOLD,
    ROBBING,
    SPECIAL_HANDS,
    gold_pair,
    gold_triplet,
    golds_held,
    shape_with,
    wins_by_three_golds,
)
from engine.rules.fuzhou.play import FuzhouHand, FuzhouTactics
from engine.scoring import (
    Line,
    Pattern,
    Reading,
    Score,
    Stated,
    Wait,
    Win,
    find_lines,
    in_points,
    keep_lines,
    sum_of,
)
from engine.scoring.words import COMMON_WORDS, STREAK
from engine.shapes import Shape, Split
from engine.strategy.plan import Plan
from engine.text import Refusal, Text
from engine.tiles import CODES, EAST, FLOWERS, HONOURS, SUITED, Seat, Tile

GOLD_WAS_DISCARDED = Text("after discarding a gold, only a self-draw can win")


class Fuzhou(RuleSet):
    id = "fuzhou"
    name = Text("Fuzhou")
    example = "1234569m23479p4588s 5z2f +6s gold=9m"
    goal = Text("Make five sets and a pair. The gold, marked with a star, stands for any tile in your hand.")
    summary = SUMMARY
    examples = EXAMPLES
    match_rounds = 1
    has_round_wind = False
    hand_type = FuzhouHand
    tactics_type = FuzhouTactics
    hand_size = 16
    bonus_tiles = FLOWERS
    flower_kinds = range(HONOURS.start, FLOWERS.stop)
    words = (*COMMON_WORDS, GOLD, ROBBED_GOLD, GOLD_DISCARDED)
    declared_patterns = (*COUNTED_AS_FLOWERS, *SPECIAL_HANDS, BARE_BONUS)
    nicknames = NICKNAMES

    discard_pays = Choice(
        Text("Who pays for a win on a discard: all three, or the discarder alone, once or twice over."),
        *("all", "discarder", "discarder-double"),
    )
    gold_flowers = Switch(Text("Each gold counts as a flower."), False)
    extra_hands = Switch(
        Text("Gold triplet (金龙) and one flower (一张花) score, and three golds may be kept."), False
    )
    base = Number(Text("Every payment is multiplied by this."), 1, range(1001))
    idle_gold_self_draw = Switch(Text("Another player's tile cannot win by pairing with a gold."), True)

    @cached_property
    def patterns(self) -> Sequence[Pattern]:
        return self.amended({"金": self.gold_flowers, "金龙": self.extra_hands, "一张花": self.extra_hands})

    def plans(self, view: View) -> Sequence[Plan]:
        return [Plan(shape_with(view.wild), frozenset(SUITED), name=Text("five sets and a pair"))]

    def wild_tile(self, win: Win) -> Tile | None:
        return win[GOLD]

    def shapes_for(self, win: Win) -> Sequence[Shape]:
        return (shape_with(win[GOLD]),)

    def impossibility(self, win: Win) -> Text | None:
        if any(meld.kind in HONOURS for meld in win.melds):
            return Text("honours are flowers here, and make no sets; write them without brackets")
        if win[ROBBED_GOLD] and win.tiles and (win.tile is None or win.tile != win[GOLD]):
            return Text("robbed-gold needs the gold as the winning tile, such as +5m gold=5m")
        if (gold := win[GOLD]) is not None and golds_held(win) > 3:
            return Text("four copies of {code}, but one of them is the turned gold", code=CODES[gold])
        return None

    def score(self, win: Win) -> Score | Text:
        if any(win[GOLD] in meld.tiles for meld in win.melds):
            return Text("a gold cannot be part of a chi, pon or kan")
        if _giver(win) is not None and win.tile is not None and win.tile == win[GOLD]:
            return Text("nobody can claim a gold")
        if _is_barred_by_a_discarded_gold(win) and win[ROBBED_GOLD]:
            return GOLD_WAS_DISCARDED
        outcome = super().score(win)
        if isinstance(outcome, Text) and wins_by_three_golds(win):
            ungrouped = Reading(win, shape_with(win[GOLD]), Split(), Wait.SINGLE, win.standing[-1])
            return self.score_reading(ungrouped)
        return outcome

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text:
        if _is_barred_by_a_discarded_gold(win):
            return GOLD_WAS_DISCARDED
        needs_more = _giver(win) is not None and self.idle_gold_self_draw
        if needs_more and not (found := [r for r in found if not _pairs_with_a_gold(r)]):
            return Text("a tile that only pairs with a gold has to be self-drawn")
        # No other pattern asks how the tiles are grouped, so one reading of each sort is enough.
        sorts: dict[tuple[int, int], Reading] = {}
        for reading in found:
            sorts.setdefault((gold_pair.test(reading), gold_triplet.test(reading)), reading)
        return max(map(self.score_reading, sorts.values()), key=lambda score: score.value)

    def score_reading(self, reading: Reading) -> Score:
        return self.score_lines(reading.win, find_lines(self.patterns, reading)[0], reading)

    def score_named(self, win: Win, stated: Stated) -> Score | Text:
        met = dict(NAMING.met(self.patterns, win, stated))
        if ROBBING in met and not win.self_draw:
            win = replace(win, words={**win.words, ROBBED_GOLD: True})
        if _is_barred_by_a_discarded_gold(win):
            return GOLD_WAS_DISCARDED
        if {p: met[p] for p in COUNTED_AS_FLOWERS if p in met and p is not GOLDS} == {FLOWER: 1}:
            met[ONE_FLOWER] = 1
        return self.score_lines(win, keep_lines([(p, met[p]) for p in self.patterns if p in met])[0])

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        if _is_barred_by_a_discarded_gold(win):
            return GOLD_WAS_DISCARDED
        if not value:
            raise Refusal(Text("no win is worth 0: with no flower and no kan it is 平胡, for 30"))
        # Flowers alone hardly ever reach the worth of a special hand.
        is_special = value >= min(p.worth for p in SPECIAL_HANDS if p in self.patterns)
        return self._price(win, value, _times(win, is_special))

    def score_lines(self, win: Win, lines: Sequence[Line], reading: Reading | None = None) -> Score:
        flowers, special = _among(lines, COUNTED_AS_FLOWERS), _among(lines, SPECIAL_HANDS)[:1]
        if special and special[0].key != BARE_HAND.key:
            special += _among(lines, [BARE_BONUS])
        times = _times(win, bool(special))
        value = times * sum_of(flowers) + sum_of(special)
        score = self._price(win, value, times)
        notes = [Text("Flowers and kans count twice.")] if flowers and times == 2 else []
        return replace(score, lines=flowers + special, reading=reading, notes=[*notes, *score.notes])

    def _price(self, win: Win, value: int, times: int) -> Score:
        streak = times * win[STREAK]
        owed = {
            seat: share * self.base * (value + streak * (EAST in (seat, win.seat)))
            for seat, share in self._shares(win).items()
        }
        notes = []
        if streak and (win.seat == EAST or EAST in owed):
            notes.append(Text("The dealer's streak adds {points} to a share.", points=self.base * streak))
        return Score(value, in_points(value), [], self.paid_to(win.seat, owed), notes=notes)

    def _shares(self, win: Win) -> dict[Seat, int]:
        if (giver := _giver(win)) is None or self.discard_pays == "all":
            return dict.fromkeys(self.seats_after(win.seat), 1)
        return {giver: 2 if self.discard_pays == "discarder-double" else 1}


def _among(lines: Sequence[Line], patterns: Sequence[Pattern]) -> list[Line]:
    return [line for line in lines if any(line.key == pattern.key for pattern in patterns)]


def _times(win: Win, is_special: bool) -> int:
    """How often the flowers and the streak count."""
    return 2 if is_special or _giver(win) is None else 1


def _is_barred_by_a_discarded_gold(win: Win) -> bool:
    """It leaves only a win by a draw, and the turned gold is not drawn."""
    return win[GOLD_DISCARDED] and (_giver(win) is not None or win[ROBBED_GOLD])


def _giver(win: Win) -> Seat | None:
    return None if win[ROBBED_GOLD] else win.source


def _pairs_with_a_gold(reading: Reading) -> bool:
    return reading.wait is Wait.PAIR and (reading.pair, reading.win[GOLD]) in reading.split.faces
