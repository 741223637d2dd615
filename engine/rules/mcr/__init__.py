"""Chinese Official mahjong (国标麻将), the competition rules of 1998."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from engine.options import Number, Switch
from engine.play.actions import Action, Flow, Offer, Verb
from engine.play.deal import Conclusion, Position
from engine.play.events import Paid, Won
from engine.play.hand import Hand
from engine.play.view import Event, View
from engine.rule_set import RuleSet
from engine.rules.mcr.guide import EXAMPLES, NAMING, NICKNAMES, SUMMARY
from engine.rules.mcr.patterns import (
    CHICKEN,
    FLOWER,
    KANS_LISTED_APART,
    PAIRS_OR_FOURS,
    PATTERNS,
    best_counts,
    counted_lines,
)
from engine.rules.mcr.shapes import HONOURS_AND_KNIT, KNITTED_STRAIGHT
from engine.rules.mcr.strategy import plans
from engine.scoring import Line, Pattern, Reading, Score, Stated, Win, sum_of
from engine.scoring.words import LAST_TILE, ROBBED_KAN
from engine.shapes import STANDARD, THIRTEEN_ORPHANS
from engine.strategy.plan import Plan
from engine.text import Refusal, Text
from engine.tiles import FLOWERS, Seat, Tile

# Play

REPLACE = Verb(
    "replace",
    Text("Replace flower"),
    Text("A flower is a free point, and you draw another tile in its place."),
)
FALSE_WINS = {
    "few-fan": Text("Too few fan: 10 to each player"),
    "no-shape": Text("Not a complete hand: 20 to each player"),
}


class McrHand(Hand):
    face_down_kans = True
    offenders: tuple[Seat, ...] = ()  # who declared a false win

    def dealer_stays(self) -> bool:
        return False

    # A drawn flower is replaced or discarded, as its owner chooses

    def decide(self, seat: Seat) -> Flow[Action]:
        while self.flowers_held(seat):
            action = yield from self.ask(seat, self.legal(seat), Text("Replace your flower, or discard it?"))
            if action.verb != REPLACE:
                return action
            yield from self.replace_flower(seat, action.tiles[0])
        return (yield from super().decide(seat))

    def possible_on_turn(self, seat: Seat) -> list[Action]:
        return [*self.replacements(seat), *super().possible_on_turn(seat)]

    def replacements(self, seat: Seat) -> list[Action]:
        return [Action(REPLACE, (flower,)) for flower in self.flowers_held(seat)]

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        if (flowers := self.flowers_held(seat)) and list(action.tiles) != flowers:
            return Text("replace or discard your flower first")
        return super().objection(seat, action, offer)

    def fallback(self, seat: Seat, legal: list[Action], offer: Offer | None) -> Action:
        return next(iter(self.replacements(seat)), None) or super().fallback(seat, legal, offer)

    # A false win, which only real tiles allow: play goes on, but its maker cannot win

    def record_false_win(self, seat: Seat, reason: str) -> None:
        if reason not in FALSE_WINS:
            raise Refusal(Text("say whether the hand had too few fan or was not complete"))
        self.offenders += (seat,)
        fine = 10 if reason == "few-fan" else 20
        owed = dict.fromkeys(self.rules.seats_after(seat), -fine)
        self.emit(Paid(self.rules.paid_to(seat, owed), Text("False win")))

    def emit(self, event: Event) -> None:
        if isinstance(event, Won) and event.win.seat in self.offenders:
            raise Refusal(Text("a player who has declared a false win cannot win that hand"))
        super().emit(event)


SEATINGS = ("ABCD", "BADC", "CDBA", "DCAB")  # as each round begins, from East
TABLE_POINTS = (4, 2, 1, 0)


def reseat(seating: Sequence[int], new_round: Seat) -> tuple[int, ...]:
    """Four passes of the deal have brought everyone back to where the last round began."""
    players = dict(zip(SEATINGS[new_round - 1], seating, strict=True))
    return tuple(players[letter] for letter in SEATINGS[new_round])


def table_points(places: Sequence[int]) -> list[Text]:
    """By player. Those who tie share the points of the places that they cover."""
    shares = [TABLE_POINTS[place - 1 :][: places.count(place)] for place in places]
    return [Text("table points: {points}", points=f"{sum(share) / len(share):.3g}") for share in shares]


# The rule set

BASE = 8  # what every loser pays, whatever the hand


class Mcr(RuleSet):
    id = "mcr"
    table_points = TABLE_POINTS
    name = Text("Chinese Official")
    example = "123m456p78s55p (234s) +9s"
    bonus_tiles: Sequence[Tile] = FLOWERS
    shapes = (STANDARD, PAIRS_OR_FOURS, THIRTEEN_ORPHANS, KNITTED_STRAIGHT, HONOURS_AND_KNIT)
    declared_patterns = PATTERNS
    nicknames = NICKNAMES
    summary = SUMMARY
    examples = EXAMPLES
    declarations = (REPLACE,)
    false_win_reasons = FALSE_WINS
    hand_type: ClassVar[type[Hand]] = McrHand

    min_fan = Number(Text("The fewest fan that win, flowers aside. Lower it for beginners."), 8, range(9))
    mixed_kongs = Number(
        Text("The worth of one open and one concealed kan. At 3 they are listed as 明杠 and 暗杠."),
        5,
        (3, 5, 6),
    )
    fully_concealed = Switch(
        Text("A self-drawn hand that is always concealed, such as 七对, scores 不求人 and not 自摸."), False
    )
    terminal_triple_pung = Switch(Text("All terminals (清幺九) may add triple triplet (三同刻)."), True)

    @property
    def goal(self) -> Text:
        return Text(
            "Make a hand worth {least} fan or more, flowers aside. "
            "Three runs that match or step up across the suits are the usual way.",
            least=self.min_fan,
        )

    @cached_property
    def patterns(self) -> Sequence[Pattern]:
        excluded = {each.key: each.replaces for each in PATTERNS}
        if self.fully_concealed:
            excluded = {key: keys.replace(" 不求人", "") for key, keys in excluded.items()}
        if not self.terminal_triple_pung:
            excluded["清幺九"] += " 三同刻"
        is_apart = self.mixed_kongs == 3
        worths, tests = {"明暗杠": self.mixed_kongs}, KANS_LISTED_APART if is_apart else {}
        return self.amended({"明暗杠": not is_apart}, worth=worths, condition=tests, replaces=excluded)

    def impossibility(self, win: Win) -> Text | None:
        if win[ROBBED_KAN] and win[LAST_TILE]:
            return Text("robbed-kong and last-tile cannot both be true: an empty wall allows no kan")
        return None

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text:
        count = best_counts(self.patterns, found)[0]
        return self._price(win, count.fan, count.lines, count.reading)

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        return self._price(win, value, [])

    def score_named(self, win: Win, stated: Stated) -> Score | Text:
        met = dict(NAMING.met(self.patterns, win, stated))
        lines = counted_lines(list(met), met.__getitem__)
        if any(line.key not in (CHICKEN.key, FLOWER.key) for line in lines):
            lines = [line for line in lines if line.key != CHICKEN.key]
        return self._price(win, sum_of(lines), lines)

    def _price(
        self, win: Win, total: int, lines: Sequence[Line], reading: Reading | None = None
    ) -> Score | Text:
        flowers = sum(line.worth for line in lines if line.key == FLOWER.key)
        if (fan := total - flowers) < self.min_fan:
            if flowers:
                return Text(
                    "{fan} fan without flowers; this table needs {least}", fan=fan, least=self.min_fan
                )
            return Text("{fan} fan; this table needs {least}", fan=fan, least=self.min_fan)
        owed = {seat: BASE + total * (win.source in (None, seat)) for seat in self.seats_after(win.seat)}
        return Score(total, Text("{fan} fan", fan=total), lines, self.paid_to(win.seat, owed), reading)

    def plans(self, view: View) -> Sequence[Plan]:
        return list(plans(self.min_fan, view))

    def next_position(self, hand: Hand) -> Position:
        position = super().next_position(hand)
        if position.passes % self.seat_count:
            return position
        return replace(position, seating=reseat(position.seating, position.round))

    def conclude(self, position: Position) -> Conclusion:
        conclusion = super().conclude(position)
        return conclusion._replace(remarks=table_points(conclusion.places))
