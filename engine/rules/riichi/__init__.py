"""Japanese riichi: its tiles, what a win scores, and how a match goes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from types import MappingProxyType
from typing import Any, ClassVar

from engine.notation import Word
from engine.play.actions import Action, Verb
from engine.play.deal import Conclusion, Position
from engine.play.hand import Hand
from engine.play.view import View
from engine.rule_set import RuleSet
from engine.rules.riichi.draws import Draw
from engine.rules.riichi.guide import EXAMPLES, NICKNAMES
from engine.rules.riichi.house import RiichiHouse
from engine.rules.riichi.patterns import (
    DORA,
    DORA_TILE,
    DOUBLE_RIICHI,
    FOUR_KANS,
    IPPATSU,
    KAN_PAO,
    NAGASHI,
    OPEN,
    PAO,
    PATTERNS,
    RIICHI,
    RIICHI_WORDS,
    URA,
    URA_TILE,
    YAKUMAN,
    Yaku,
    dora_kinds,
)
from engine.rules.riichi.play import DECLARATIONS, RiichiHand
from engine.rules.riichi.scoring import MANGAN, NAGASHI_MANGAN, priced, qualified, stated_worth, worth_of
from engine.rules.riichi.strategy import RiichiTactics, plans, prefer
from engine.scoring import Pattern, Reading, Score, Stated, Win, keep_lines
from engine.scoring.words import AFTER_KAN, COMMON_WORDS, LAST_TILE
from engine.shapes import SEVEN_PAIRS, STANDARD, THIRTEEN_ORPHANS
from engine.strategy.plan import Plan
from engine.strategy.tactics import Tactics
from engine.text import Refusal, Text
from engine.tiles import CODES, DRAGONS, EAST, KIND, RED_FIVES, WINDS

_NAGASHI_ALONE = Text("write nagashi mangan, with no tiles or other yaku")


def _has_four_kans(win: Win) -> bool:
    return sum(meld.is_kan for meld in win.melds) == 4


def _share(points: int, among: int, order: int) -> int:
    """In hundreds, with any that are over going to the earlier seats."""
    each, over = divmod(points // 100, among)
    return 100 * (each + (order < over))


class Riichi(RiichiHouse, RuleSet):
    id = "riichi"
    name = Text("Riichi")
    example = "234m067p34588s67s +8s riichi dora=1m"
    goal = Text(
        "Make four sets and a pair, with at least one yaku. "
        "The simplest: make no calls, and declare riichi when one tile from winning."
    )
    shapes = STANDARD, SEVEN_PAIRS, THIRTEEN_ORPHANS
    declared_patterns: ClassVar[Sequence[Yaku]] = PATTERNS
    examples = EXAMPLES
    summary: Sequence[Text] = (
        Text("A hand needs a **yaku** to win. Easy ones are riichi, only 2s to 8s, or a triplet of dragons."),
        Text("A chi, pon or open kan **opens** your hand. Some yaku are then lost, or worth less."),
        Text("Closed and one tile from winning? Declare **riichi**: stake 1,000, and your hand is fixed."),
        Text("**Furiten:** if you have discarded any tile that you wait on, only a self-draw can win."),
        Text("**Dora** follow the turned indicator. Each adds a han, as does a red five, but is no yaku."),
        Text("Each han about doubles the payment, up to 8,000 at 5 han. A dealer wins half as much again."),
        Text("The discarder pays alone, and all share a self-draw. At a draw, the unready pay the ready."),
    )
    match_rounds = 2
    forfeit = 30000
    tournament_house = MappingProxyType({"tied-places": "shared"})
    pays_for_ready = True
    declarations: ClassVar[Sequence[Verb]] = DECLARATIONS
    most_value = 99
    counts_fu = True
    words: ClassVar[Sequence[Word[Any]]] = (*COMMON_WORDS, *RIICHI_WORDS)
    nicknames = NICKNAMES
    hand_type: ClassVar[type[Hand]] = RiichiHand
    tactics_type: ClassVar[type[Tactics]] = RiichiTactics

    def __init__(self, house: Mapping[str, str] | None = None) -> None:
        super().__init__(house)
        self.start_score = self.start_points
        self.most_dice = 2 if self.rolls_for_indicators else 0
        self.fine = 20000 if self.false_win == "after-uma" else 0
        tiles = [*self.tile_kinds] * 4
        for red in RED_FIVES[len(RED_FIVES) - self.red_fives :]:
            tiles[tiles.index(KIND[red])] = red
        self.tile_set = tuple(tiles)

    # For computer players

    def plans(self, view: View) -> Sequence[Plan]:
        return list(plans(self, view))

    def prefer(self, view: View, legal: Sequence[Action], planned: Action) -> Action:
        return prefer(self, view, legal, planned)

    # Scoring

    def worth_in_words(self, pattern: Pattern) -> Text:
        assert isinstance(pattern, Yaku)
        yakuman = Text("double yakuman") if pattern.worth > YAKUMAN else Text("yakuman")
        worth = yakuman if pattern.limit else pattern.worth
        if not pattern.open_worth:
            return Text("{worth}, closed only", worth=worth)
        if pattern.open_worth != pattern.worth:
            return Text("{worth}, or {less} if open", worth=worth, less=pattern.open_worth)
        return Text("{worth}", worth=worth)

    @property
    def named_values(self) -> Mapping[str, int]:
        return {
            "mangan": 5,
            "haneman": 6,
            "baiman": 8,
            "sanbaiman": 11,
            "yakuman": YAKUMAN,
            "double-yakuman": 2 * YAKUMAN,
        }

    def needs_shape(self, win: Win) -> bool:
        return not (
            win.tile is None and self.fifth_kan_after_solo_four == "four-kans-win" and _has_four_kans(win)
        )

    def impossibility(self, win: Win) -> Text | None:
        declared, called = win[RIICHI] or win[DOUBLE_RIICHI], not all(meld.concealed for meld in win.melds)
        if declared and (called or win[OPEN]):
            return Text("riichi needs a closed hand; write a concealed kan like [1111m]")
        if win[OPEN] and win.tiles and not called:
            return Text("an open hand has a called set, written like (123m)")
        if win[NAGASHI] and not self.nagashi_mangan:
            return Text("{pattern} is not played under these house rules", pattern=NAGASHI_MANGAN)
        if win[NAGASHI] and win.tiles:
            return _NAGASHI_ALONE
        if win[IPPATSU] and not declared:
            return Text("ippatsu needs riichi")
        turned = win[DORA] + win[URA]
        for indicator in turned:
            if KIND[indicator] > DRAGONS[-1]:
                return Text("{code} cannot be a dora indicator", code=CODES[indicator])
        for tiles in (turned, win[DORA_TILE], win[URA_TILE]):
            if len(tiles) > 4:
                [(kind, copies)] = Counter(KIND[tile] for tile in tiles).most_common(1)
                if copies > 4:
                    return Text(
                        "{copies} copies of {code}; the set has {most}",
                        copies=copies,
                        code=CODES[kind],
                        most=4,
                    )
        for indicators, named, steps in (
            (win[DORA], win[DORA_TILE], self.dora_from_indicator),
            (win[URA], win[URA_TILE], self.ura_from_indicator),
        ):
            if indicators and not {KIND[tile] for tile in named} <= set(
                dora_kinds(indicators, steps, self.kinds)
            ):
                return Text("the dora that are named do not follow from the indicators")
        return self._impossible_pao(win)

    def _impossible_pao(self, win: Win) -> Text | None:
        if win.seat in (win[PAO], win[KAN_PAO]):
            return Text("pao names the winner's own seat")
        if win[KAN_PAO] is not None and not (self.rinshan_pao != "off" and win[AFTER_KAN] and win.self_draw):
            return Text("kan-pao needs after-kong, self-draw and the house rule rinshan-pao")
        if win[PAO] is not None and self.pao == "off":
            return Text("these house rules have no pao")
        if win[PAO] is not None and win.tiles and not (self.pao == "four-kans-too" and _has_four_kans(win)):
            kinds = [KIND[tile] for tile in win.tiles]
            if not any(all(kinds.count(kind) >= 3 for kind in honours) for honours in (DRAGONS, WINDS)):
                return Text("pao needs three dragon sets or four wind sets")
        return None

    def score(self, win: Win) -> Score | Text:
        if self.needs_shape(win):
            return super().score(self._as_paid(win))
        return priced(self, win, worth_of(self, YAKUMAN, 0, True), keep_lines([(FOUR_KANS, 1)])[0])

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text:
        best = qualified(self, win, found)
        return best if isinstance(best, Text) else priced(self, win, *best)

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        return self.score_named(win, stated)

    def score_named(self, win: Win, stated: Stated) -> Score | Text:
        if win[NAGASHI]:
            if stated.named != "mangan":
                raise Refusal(_NAGASHI_ALONE)
            payments = self.paid_to(win.seat, self.self_draw_shares(win.seat, MANGAN))
            return Score(self.named_values["mangan"], NAGASHI_MANGAN, [], payments)
        win = self._as_paid(win)
        worth = stated_worth(self, win, stated)
        return worth if isinstance(worth, Text) else priced(self, win, *worth)

    def _as_paid(self, win: Win) -> Win:
        """A replacement tile may count as the discard of whoever fed the kan."""
        if self.rinshan_pao_as == "tsumo" or win[KAN_PAO] is None:
            return win
        return replace(win, source=win[KAN_PAO], words={**win.words, LAST_TILE: False})

    # A match

    def next_position(self, hand: Hand) -> Position:
        assert isinstance(hand, RiichiHand)
        position = super().next_position(hand)
        if hand.drawn_by is Draw.FOUL:
            return replace(position, streak=hand.position.streak)
        return position if hand.winners else replace(position, streak=hand.position.streak + 1)

    def ends_match(self, hand: Hand, rounds: int | None) -> bool:
        assert isinstance(hand, RiichiHand)
        after = self.next_position(hand)
        if self.busting and min(after.scores) < 0:
            return True
        if rounds is None or hand.position.passes < self.seat_count * rounds - 1:
            return False
        decided = max(after.scores) >= self.target or not self.west_round
        if not hand.dealer_stays():
            return decided or after.passes >= self.seat_count * (rounds + 1)
        leaders = self._ranking(after)[0]
        return self.dealer_stop and decided and not hand.aborted and leaders == [after.seating[EAST]]

    def conclude(self, position: Position) -> Conclusion:
        upper = [1000 * each for each in self.uma]
        bonuses = [*upper, *[0] * (self.seat_count % 2), *(-each for each in reversed(upper))]
        bonuses[0] += self.seat_count * (self.return_points - self.start_points)  # oka
        scores, places, points, above = list(position.scores), [0] * self.seat_count, [0] * self.seat_count, 0
        for tied in self._ranking(position):
            deposits = 0 if above else self.deposit * position.deposits
            bonus = sum(bonuses[above : above + len(tied)])
            for order, player in enumerate(tied):
                scores[player] += _share(deposits, len(tied), order)
                points[player] = scores[player] - self.return_points + _share(bonus, len(tied), order)
                places[player] = above + 1
            above += len(tied)
        remarks = [Text("result {result}", result=f"{each / 1000:+.1f}") for each in points]
        return Conclusion(scores, places, points, remarks)

    def _ranking(self, position: Position) -> list[list[int]]:
        """The players in each place, best first. Unless shared, a tie goes to the earlier first seat."""
        order = sorted(self.seats, key=lambda player: -position.scores[player])
        if self.tied_places == "shared":
            return [list(tied) for _, tied in groupby(order, key=position.scores.__getitem__)]
        return [[player] for player in order]
