"""From the patterns that a hand meets to its han and base points."""

from typing import NamedTuple

from engine.rules.riichi.house import RiichiHouse
from engine.rules.riichi.yaku import BONUS_KEYS, YAKUMAN, Met
from engine.scoring import Line, keep_lines
from engine.text import Text

MANGAN, YAKUMAN_BASE = 2000, 8000
NAGASHI_MANGAN = Text("Nagashi mangan")
_LIMITS = (
    (13, YAKUMAN_BASE, Text("counted yakuman")),
    (11, 6000, Text("sanbaiman")),
    (8, 4000, Text("baiman")),
    (6, 3000, Text("haneman")),
    (5, MANGAN, Text("mangan")),
)
_NEARLY_MANGAN = 1920


class Worth(NamedTuple):
    """In the order in which readings are compared."""

    base: int
    is_yakuman: bool
    han: int
    fu: int

    @property
    def headline(self) -> Text:
        if self.is_yakuman:
            times = self.base // YAKUMAN_BASE
            return Text("Yakuman × {times}", times=times) if times > 1 else Text("Yakuman")
        for _, base, name in _LIMITS:
            if base == self.base:
                return Text("{han} han, {limit}", han=self.han, limit=name)
        return Text("{han} han {fu} fu", han=self.han, fu=self.fu)


def scoring_lines(rules: RiichiHouse, met: Met) -> tuple[list[Line], bool]:
    """The lines that score, and whether they are yakuman."""
    lines, is_yakuman = keep_lines(met)
    if is_yakuman:
        return (lines if rules.stacked_yakuman else [max(lines, key=lambda line: line.worth)]), True
    # As a mangan, renhou adds to nothing: the hand is worth that or its other yaku, whichever is more.
    for renhou in (line for line in lines if line.key == "人和"):
        rest = [line for line in lines if line is not renhou]
        is_more = sum(line.worth for line in rest) > renhou.worth
        return (rest if is_more and any(line.key not in BONUS_KEYS for line in rest) else [renhou]), False
    return lines, False


def worth_of(rules: RiichiHouse, han: int, fu: int, is_yakuman: bool) -> Worth:
    if is_yakuman:
        han = han if rules.stacked_yakuman else min(han, YAKUMAN * (1 + rules.double_yakuman))
        return Worth(han // YAKUMAN * YAKUMAN_BASE, True, han, fu)
    for least, base, _ in _LIMITS if rules.counted_yakuman else _LIMITS[1:]:
        if han >= least:
            return Worth(base, False, han, fu)
    base = fu << han + 2
    return Worth(MANGAN if base >= (_NEARLY_MANGAN if rules.kiriage else MANGAN) else base, False, han, fu)
