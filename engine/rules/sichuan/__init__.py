"""Sichuan mahjong (血战到底), by the Mahjong International League's competition rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from engine.notation import Word
from engine.play.deal import Deal
from engine.play.view import View
from engine.rules.sichuan.guide import EXAMPLES, NAMING, NICKNAMES, TWO_SUIT_EXAMPLE, summary
from engine.rules.sichuan.play import SWAP, SichuanHand, SichuanTactics
from engine.rules.sichuan.scoring import (
    KAN_FROM,
    OUT,
    PATTERNS,
    READY_CHECK,
    SAME_TILE,
    SichuanHouse,
    still_in,
    uncapped_fan,
    win_shares,
    written_kan_shares,
)
from engine.rules.void_suit import VOID, VOID_CHOICES, WITH_KANS, VoidSuitRules
from engine.scoring import Line, Reading, Score, Stated, Win, added_up
from engine.scoring.words import COMMON_WORDS
from engine.shapes import waits
from engine.text import Text
from engine.tiles import Seat, Tiles, suit_kinds, tile_name


class Sichuan(SichuanHouse, VoidSuitRules):
    id = "sichuan"
    most_value = 15
    name = Text("Sichuan")
    example = "88p99m (555m) (666m) (777p) +9m void=s"
    words = (*COMMON_WORDS, VOID, OUT, READY_CHECK, WITH_KANS, KAN_FROM, SAME_TILE)
    declared_patterns = PATTERNS
    nicknames = NICKNAMES
    naming = NAMING
    examples = EXAMPLES
    declarations = (SWAP, *(choice.verb for choice in VOID_CHOICES))
    most_dice = 1  # for the direction of the swap

    def __init__(self, house: Mapping[str, str] | None = None) -> None:
        super().__init__(house)
        self.seat_count = self.players
        self.summary = summary(self.players)
        if self.players == 3:
            self.example = TWO_SUIT_EXAMPLE

    @property
    def tile_set(self) -> Tiles:
        return super().tile_set if self.players == 4 else (*suit_kinds(1), *suit_kinds(2)) * 4

    @property
    def goal(self) -> Text:
        if self.players == 3:
            return Text("Make four sets and a pair, or seven pairs. Play goes on after a win.")
        return Text(
            "Make four sets and a pair, or seven pairs, without your void suit. Play goes on after a win."
        )

    def tactics(self, view: View) -> SichuanTactics:
        return SichuanTactics(self, view)

    def hand(self, deal: Deal) -> SichuanHand:
        return SichuanHand(self, deal)

    def usual_source(self, seat: Seat, words: Mapping[Word[Any], Any]) -> Seat:
        others = still_in(self, seat, words.get(OUT, ()))
        return others[-1] if others else super().usual_source(seat, words)

    def impossibility(self, win: Win) -> Text | None:
        others = still_in(self, win.seat, win[OUT])
        givers = [seat for seat in (win.source, *win[KAN_FROM]) if isinstance(seat, Seat)]
        if not set(win[OUT]) <= set(self.seats):
            return Text("with three players there is no North seat")
        if not others or (win.seat in win[OUT] and not self.blood_river):
            return Text("out must leave the winner and one other seat in play")
        if not set(givers) <= set(others):
            return Text("`from` and `kong-from` must name other seats that are not out")
        if len(win[KAN_FROM]) > sum(meld.is_kan and not meld.concealed for meld in win.melds):
            return Text("kong-from lists more open kans than the hand has")
        if win[READY_CHECK] and win.tile is not None:
            return Text("ready-check takes 13 tiles, with no winning tile")
        return None

    def score(self, win: Win) -> Score | Text:
        return self.score_best_wait(win) if win[READY_CHECK] else super().score(win)

    def score_best_wait(self, win: Win) -> Score | Text:
        """As a win on a discard, with nothing for how the tile came."""
        payer = self.usual_source(win.seat, win.words) if win.source is None else win.source
        words: dict[Word[Any], Any] = {
            w: v for w, v in win.words.items() if w in (VOID, OUT, WITH_KANS, KAN_FROM)
        }
        outcomes = {
            tile: self.score(replace(win, tile=tile, source=payer, words=words))
            for tile in waits(self.shapes, win.counts)
        }
        if not outcomes:
            return Text("the hand is not ready")
        tile = max(outcomes, key=lambda tile: uncapped_fan(outcomes[tile]))
        if not isinstance(best := outcomes[tile], Score):
            return best
        return replace(best, reading=None, notes=[Text("The best wait is {tile}.", tile=tile_name(tile))])

    def score_lines(self, win: Win, lines: Sequence[Line], reading: Reading | None = None) -> Score | Text:
        return super().score_lines(win, [line for line in lines if line.worth] or lines, reading)

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        fan = min(value, self.max_fan)
        shares = [win_shares(self, win, fan), *(written_kan_shares(self, win) if win[WITH_KANS] else ())]
        headline = Text("{fan} fan (the limit)", fan=fan) if value > fan else Text("{fan} fan", fan=fan)
        return Score(fan, headline, [], added_up(self.paid_to(win.seat, owed) for owed in shares))
