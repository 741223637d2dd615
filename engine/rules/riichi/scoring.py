"""What a riichi hand is worth."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from engine.rules.riichi.house import RiichiHouse
from engine.rules.riichi.names import NICKNAMES
from engine.rules.riichi.payments import owed, self_draw_shares
from engine.rules.riichi.played import played_yaku
from engine.rules.riichi.qualifying import NO_YAKU, qualified, shortfall, yaku_objection
from engine.rules.riichi.stated import checked_fu, fixed_fu, named_and_implied, without_tiles
from engine.rules.riichi.words import (
    DORA,
    DOUBLE_RIICHI,
    IPPATSU,
    KAN_PAO,
    NAGASHI,
    OPEN,
    PAO,
    RIICHI,
    RIICHI_WORDS,
    STICKS,
    URA,
)
from engine.rules.riichi.worth import MANGAN, NAGASHI_MANGAN, YAKUMAN_BASE, Worth, scoring_lines, worth_of
from engine.rules.riichi.yaku import FOUR_KANS, PATTERNS, YAKUMAN, Yaku
from engine.scoring import Line, Pattern, Reading, Score, Stated, Win, keep_lines, paid_to
from engine.scoring.words import AFTER_KAN, COMMON_WORDS, LAST_TILE, STREAK
from engine.shapes import SEVEN_PAIRS, STANDARD, THIRTEEN_ORPHANS, Shape
from engine.text import Refusal, Text
from engine.tiles import CODES, DRAGONS, KIND, RED_FIVES, SEAT_NAMES, WINDS, Tiles

_NAGASHI_ALONE = Text("write nagashi mangan, with no tiles or other yaku")


def _has_four_kans(win: Win) -> bool:
    return sum(meld.is_kan for meld in win.melds) == 4


class RiichiScoring(RiichiHouse):
    most_value = 99
    words = (*COMMON_WORDS, *RIICHI_WORDS)
    declared_patterns = PATTERNS
    nicknames = NICKNAMES

    @property
    def tile_set(self) -> Tiles:
        tiles = list(super().tile_set)
        for red in RED_FIVES[: self.red_fives]:
            tiles[tiles.index(KIND[red])] = red
        return tuple(tiles)

    @property
    def shapes(self) -> Sequence[Shape]:
        return STANDARD, SEVEN_PAIRS, THIRTEEN_ORPHANS

    @cached_property
    def patterns(self) -> Sequence[Yaku]:
        return played_yaku(self)

    @cached_property
    def open_patterns(self) -> Sequence[Pattern]:
        return [replace(yaku, worth=yaku.open_worth) for yaku in self.patterns if yaku.open_worth]

    def playable(self, hand: Reading) -> Sequence[Pattern]:
        return self.patterns if hand.closed else self.open_patterns

    def worth_in_words(self, pattern: Pattern) -> Text:
        assert isinstance(pattern, Yaku)
        yakuman = Text("double yakuman") if pattern.worth > YAKUMAN else Text("yakuman")
        worth = yakuman if pattern.limit else pattern.worth
        if not pattern.open_worth:
            return Text("{worth}, closed only", worth=worth)
        if pattern.open_worth != pattern.worth:
            return Text("{worth}, or {less} if open", worth=worth, less=pattern.open_worth)
        return Text("{worth}", worth=worth)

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
        for indicator in win[DORA] + win[URA]:
            if KIND[indicator] > DRAGONS[-1]:
                return Text("{code} cannot be a dora indicator", code=CODES[indicator])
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
        return self._paid(win, worth_of(self, YAKUMAN, 0, True), keep_lines([(FOUR_KANS, 1)])[0])

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text:
        best = qualified(self, win, found)
        return best if isinstance(best, Text) else self._paid(win, *best)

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

    def score_stated(self, win: Win, stated: Stated) -> Score | Text:
        if impossible := self.impossibility(win):
            raise Refusal(impossible)
        if win[NAGASHI]:
            if stated.named != "mangan":
                raise Refusal(_NAGASHI_ALONE)
            payments = paid_to(win.seat, self_draw_shares(win.seat, MANGAN))
            return Score(self.named_values["mangan"], NAGASHI_MANGAN, [], payments)
        win, fu = self._as_paid(win), stated.fu
        if stated.value is None:
            hand = without_tiles(win)
            met = named_and_implied(hand, stated.patterns, self.playable(hand))
            (lines, is_yakuman), fu = scoring_lines(self, met), fixed_fu(win, met, fu)
            han, objection = sum(line.worth for line in lines), yaku_objection(self, hand, met, met)
        else:
            lines, han, is_yakuman = [], stated.value, "yakuman" in stated.named
            objection = shortfall(self, win, han) if han else NO_YAKU
        if win[PAO] is not None and not is_yakuman:
            raise Refusal(Text("pao needs a yakuman"))
        return objection or self._paid(win, worth_of(self, han, checked_fu(win, han, fu), is_yakuman), lines)

    def _as_paid(self, win: Win) -> Win:
        """A replacement tile may count as the discard of whoever fed the kan."""
        if self.rinshan_pao_as == "tsumo" or win[KAN_PAO] is None:
            return win
        return replace(win, source=win[KAN_PAO], words={**win.words, LAST_TILE: False})

    def _paid(self, win: Win, worth: Worth, lines: list[Line], reading: Reading | None = None) -> Score:
        liable_base = worth.base
        if self.pao == "own-yakuman" and lines:
            fed = sum(line.worth for line in lines if line.key in ("大三元", "大四喜"))
            liable_base = fed // YAKUMAN * YAKUMAN_BASE
        payments = list(paid_to(win.seat, owed(self, win, worth.base, liable_base)))
        payments[win.seat] += self.deposit * win[STICKS]
        notes = self._notes(win)
        return Score(worth.han, worth.headline, lines, tuple(payments), reading, notes, worth.fu or None)

    def _notes(self, win: Win) -> list[Text]:
        notes = []
        if win[STREAK]:
            notes.append(Text("That includes {points} for honba.", points=f"{300 * win[STREAK]:,}"))
        if win[STICKS]:
            notes.append(
                Text("The winner also takes {points} in deposits.", points=f"{self.deposit * win[STICKS]:,}")
            )
        if (liable := win[PAO]) is not None:
            notes.append(Text("{seat} is liable (pao).", seat=SEAT_NAMES[liable]))
        if (feeder := win[KAN_PAO]) is not None:
            notes.append(Text("{seat} fed the kan, and is liable.", seat=SEAT_NAMES[feeder]))
        return notes
