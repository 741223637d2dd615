"""A hand that is put together one tap at a time."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.notation import Written
from engine.notation.groups import is_set
from engine.rule_set import RuleSet
from engine.tiles import KIND, KINDS, Meld, Tile, Tiles, in_order
from engine.written.verdict import Verdict, score_if_possible

STANDING, CHI, PON, KAN, CONCEALED_KAN = range(5)
MOST_PICKS = 26  # so that they fit in a button's id
_FIRST_MARK = ord("A")


class Pick(NamedTuple):
    tile: Tile  # for a chi, its lowest
    sort: int = STANDING

    @property
    def tiles(self) -> Tiles:
        kind = KIND[self.tile]
        others = {STANDING: (), CHI: (kind + 1, kind + 2), PON: (kind,) * 2}.get(self.sort, (kind,) * 3)
        return (self.tile, *others)


@dataclass(frozen=True)
class Picked:
    rules: RuleSet
    picks: tuple[Pick, ...] = ()

    @classmethod
    def read(cls, rules: RuleSet, marks: str) -> "Picked":
        picks, sort = [], STANDING
        for mark in marks:
            if mark.isdigit():
                sort = int(mark)
            else:
                picks.append(Pick(ord(mark) - _FIRST_MARK, sort))
                sort = STANDING
        return cls(rules, tuple(picks))

    def __str__(self) -> str:
        """A letter for each pick, after a digit if it is a set."""
        return "".join(f"{pick.sort or ''}{chr(_FIRST_MARK + pick.tile)}" for pick in self.picks)

    @property
    def written(self) -> Written:
        sets = [pick for pick in self.picks if pick.sort]
        melds = [Meld(in_order(pick.tiles), concealed=pick.sort == CONCEALED_KAN) for pick in sets]
        written = Written([pick.tile for pick in self.picks if not pick.sort], melds)
        if not self.room:
            last = max(at for at, tile in enumerate(written.standing) if tile not in self.rules.flower_kinds)
            written.winning = written.standing.pop(last)
        return written

    @property
    def room(self) -> int:
        """How many more tiles make a whole hand."""
        held = [pick for pick in self.picks if pick.tile not in self.rules.flower_kinds]
        return self.rules.hand_size + 1 - sum(3 if pick.sort else 1 for pick in held)

    @property
    def verdict(self) -> Verdict | None:
        """From when it is one tile short."""
        return score_if_possible(self.rules, self.written)

    def allows(self, pick: Pick) -> bool:
        rules, is_flower = self.rules, pick.tile in self.rules.flower_kinds
        if pick.sort and (is_flower or self.room <= 3 or not self._can_lay(pick)):
            return False
        if is_flower and len(self.picks) + self.room >= MOST_PICKS:
            return False
        tiles = [tile for each in (*self.picks, pick) for tile in each.tiles]
        kinds, stock = Counter(KIND[tile] for tile in tiles), Counter(KIND[tile] for tile in rules.tile_set)
        rare = [tile for tile in tiles if tile not in KINDS]  # a plain five may stand for the red one
        return bool(self.room) and kinds <= stock and Counter(rare) <= Counter(rules.tile_set)

    def _can_lay(self, pick: Pick) -> bool:
        return pick.sort != CHI or (self.rules.has_chi and pick.tiles[-1] in KINDS and is_set(pick.tiles))

    def plus(self, pick: Pick) -> "Picked":
        return replace(self, picks=(*self.picks, pick)) if self.allows(pick) else self

    def undone(self) -> "Picked":
        return replace(self, picks=self.picks[:-1])
