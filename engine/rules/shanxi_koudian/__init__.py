"""Shanxi koudian (扣点点): each seat's void suit is a secret, pledged with a face-down tile."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from math import prod

from engine.play.deal import Deal
from engine.rules.shanxi_koudian.examples import EXAMPLES, SUMMARY
from engine.rules.shanxi_koudian.hand import LAY, KoudianHand, kan_shares
from engine.rules.shanxi_koudian.house import KoudianHouse
from engine.rules.shanxi_koudian.names import NAMING, NICKNAMES
from engine.rules.shanxi_koudian.patterns import ADDED, ADDED_KEYS, MULTIPLIED, TRIPLETS, factors
from engine.rules.void_suit import (
    VOID,
    VOID_CHOICES,
    WITH_KANS,
)
from engine.scoring import (
    Line,
    Pattern,
    Reading,
    Score,
    Stated,
    Win,
    added_up,
    find_lines,
    in_points,
    keep_lines,
    paid_to,
)
from engine.scoring.naming import refuse_fu
from engine.scoring.words import COMMON_WORDS
from engine.text import Refusal, Text
from engine.tiles import seats_after


class ShanxiKoudian(KoudianHouse):
    id = "shanxi-koudian"
    name = Text("Shanxi koudian")
    example = "114477p2255889s +9s void=m self-draw"
    words = (*COMMON_WORDS, VOID, WITH_KANS)
    declared_patterns = (*ADDED, *MULTIPLIED)
    nicknames = NICKNAMES
    summary = SUMMARY
    examples = EXAMPLES
    declarations = (LAY, *(choice.verb for choice in VOID_CHOICES))

    @property
    def goal(self) -> Text:
        return Text("Make four sets and a pair, or seven pairs, without the suit of your face-down tile.")

    @cached_property
    def patterns(self) -> Sequence[Pattern]:
        triplets = replace(TRIPLETS, worth=2) if self.all_triplets_double else TRIPLETS
        return [triplets if pattern is TRIPLETS else pattern for pattern in self.declared_patterns]

    def worth_in_words(self, pattern: Pattern) -> Text:
        if pattern.key in ADDED_KEYS:
            return Text("+{worth}", worth=pattern.worth)
        return Text("×{worth}", worth=pattern.worth)

    def hand(self, deal: Deal) -> KoudianHand:
        return KoudianHand(self, deal)

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score:
        lines, reading = max(
            ((find_lines(self.patterns, reading)[0], reading) for reading in found),
            key=lambda scored: (prod(factors(scored[0])), len(scored[1].triplets)),
        )
        return replace(self._add_up(win, lines), reading=reading)

    def score_stated(self, win: Win, stated: Stated) -> Score:
        refuse_fu(stated)
        named = self._add_up(win, keep_lines(NAMING.met(self.patterns, win, stated))[0])
        if stated.value is None:
            return named
        if stated.value < named.value:
            raise Refusal(Text("such a win is worth {least} points or more", least=named.value))
        return self._price(win, stated.value)

    def _add_up(self, win: Win, lines: Sequence[Line]) -> Score:
        base, *multipliers = factors(lines)
        value = base * prod(multipliers)
        working = Text("(1 + {added}) × {times} = {value}", added=base - 1, times=value // base, value=value)
        return replace(self._price(win, value), lines=lines, notes=[working])

    def _price(self, win: Win, value: int) -> Score:
        shares = [dict.fromkeys(seats_after(win.seat) if win.source is None else [win.source], value)]
        shares += [kan_shares(win.seat, meld) for meld in win.melds if meld.is_kan and win[WITH_KANS]]
        payments = added_up(paid_to(win.seat, owed) for owed in shares)
        return Score(value, in_points(value), [], payments)
